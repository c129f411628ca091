//! Values that a text labels: "Total: $5", "3 lives", a `<dt>`, a caption under a figure.

use std::ops::Range;

use super::fit::{Fit, Query};
use super::layers::PageLayer;
use super::lines::{TextLine, is_value};
use super::members::ADDING;
use super::{Page, SearchPurpose, Spot, is_drawn};
use crate::text::token::Passage;
use crate::text::word::{Word, words};

/// The most tokens in a line that is still read as a label with its value.
const LONGEST_LINE: usize = 28;
/// The most words in a label that stands on a line of its own.
const LONGEST_LABEL: usize = 5;

/// A line's label and value, as ranges of its tokens, given the token that has the name.
fn split(line: Passage<'_>, at: usize) -> Option<(Range<usize>, Range<usize>)> {
    let tokens = line.tokens;
    let is_value = |index: usize| tokens.get(index).is_some_and(|token| is_value(line, token));
    let is_divider = |index: &usize| tokens[*index].is_any_of("|·•;,") || is_value(*index);
    let start = (0..at).rev().find(is_divider).map_or(0, |index| index + 1);
    // A remark in brackets belongs to the label, unless it is a number and all that follows: "Cart (2)".
    let closing = |open: usize| (open..tokens.len()).find(|index| tokens[*index].is_any_of(")"));
    let mut end = at + 1;
    while end < tokens.len() && !is_divider(&end) && !tokens[end].is_any_of(":=") {
        let remark = closing(end).filter(|close| {
            tokens[end].is_any_of("(")
                && ((close + 1..tokens.len()).any(is_value)
                    || (end..*close).any(|it| tokens[it].is_word() && !is_value(it)))
        });
        end = remark.unwrap_or(end) + 1;
    }
    let has_colon = tokens.get(end).is_some_and(|token| token.is_any_of(":="));
    let number_leads =
        start > 0 && is_value(start - 1) && !has_colon && (is_value(0) || !is_value(end));
    if number_leads && at - start <= 2 {
        // "2 of 8 venues" is 2 of them.
        let is_share =
            start > 2 && is_value(start - 3) && matches!(line.of(&tokens[start - 2]), "of" | "/");
        return Some((start..end, start - if is_share { 3 } else { 1 }..start));
    }
    let mut first = end + usize::from(has_colon);
    if first >= tokens.len() || !(has_colon || is_value(first)) {
        return None;
    }
    let is_next_label = |index: &usize| {
        tokens[*index].is_any_of("|·•;")
            || (tokens[*index].is_word()
                && (tokens.get(index + 1).is_some_and(|next| next.is_any_of(":"))
                    || (is_value(first)
                        && line.of(&tokens[*index]).starts_with(char::is_uppercase)
                        && is_value(index + 1))))
    };
    let last = (first + 1..tokens.len()).find(is_next_label).unwrap_or(tokens.len());
    // The sign of "$NaN" is no part of a number, and is still a part of the value.
    while first > at + 1
        && tokens[first - 1].span.end == tokens[first].span.start
        && tokens[first - 1].is_symbol()
        && !tokens[first - 1].is_any_of(":=(")
    {
        first -= 1;
    }
    Some((start..end.min(first), first..last))
}

/// A label's words, without its remarks in brackets.
fn label_words(label: &str) -> Vec<Word> {
    let main = label.split('(').next().filter(|main| !main.trim().is_empty());
    words(main.unwrap_or(label))
}

impl Page<'_> {
    /// The token of a line that has a word of the name.
    fn naming_token(query: &Query, line: Passage<'_>) -> Option<usize> {
        let has_word = |at: usize| {
            let pair = line.slice(at..(at + 2).min(line.tokens.len()));
            line.tokens[at].is_word()
                && (query.words.contains(&Word::new(line.of(&line.tokens[at])))
                    || words(pair.as_str()).first().is_some_and(|word| query.words.contains(word)))
        };
        (0..line.tokens.len()).find(|at| has_word(*at))
    }

    /// Narrows the value of an element that holds its own label: `<p id="total">Total: $5</p>`.
    pub(super) fn without_label(&self, query: &Query, spot: Spot) -> Spot {
        let passage = self.passage().within(&spot.value);
        if passage.tokens.len() > LONGEST_LINE || self.lines_in(&spot.value).len() > 2 {
            return spot;
        }
        match Self::naming_token(query, passage).and_then(|at| split(passage, at)) {
            Some((_, value)) => Spot { value: passage.slice(value).span(), ..spot },
            None => spot,
        }
    }

    /// The values that a text with the name labels.
    pub(super) fn labelled(
        &self,
        query: &Query,
        scope: &Range<usize>,
        purpose: SearchPurpose,
    ) -> Vec<Spot> {
        let lines = self.lines_in(&self.bytes_of(scope)).iter();
        let lines = lines.filter(|it| query.touches(self.words_of(it)));
        lines.filter_map(|it| self.labelled_by(it, query, purpose)).flatten().collect()
    }

    fn labelled_by(
        &self,
        line: &TextLine,
        query: &Query,
        purpose: SearchPurpose,
    ) -> Option<Vec<Spot>> {
        let passage = self.passage().within(&line.bytes);
        let at =
            Self::naming_token(query, passage).filter(|_| passage.tokens.len() <= LONGEST_LINE)?;
        let whole = self.line_spot(line);
        let fit = |label: &str| {
            let own = query.fit(&words(label), Vec::new).filter(|it| *it == Fit::Full);
            let fit =
                own.or_else(|| query.fit(&label_words(label), || self.setting(line.entry)))?;
            Some(if query.is_spelt(label) { fit } else { fit.min(Fit::Implied) })
        };
        let is_passing = self.layer_of(line.entry) == PageLayer::Toast;
        let graded = |spot: Spot, fit: Fit| {
            let fit = fit.min(spot.fit).min(if is_passing { Fit::Implied } else { Fit::Full });
            Spot { sure: spot.sure && fit > Fit::Partial, fit, ..spot }
        };
        let alone = fit(self.read(line));
        let is_all_name = query.fit(self.words_of(line), Vec::new) == Some(Fit::Full);
        let parts = split(passage, at).or_else(|| self.split_by_markup(passage, at));
        if let Some((label, value)) = parts.filter(|_| !is_all_name)
            && let Some(fit) = fit(passage.slice(label).as_str())
        {
            let value = passage.slice(value).span();
            // The rate in "Tax (8%)" is a remark, if an amount follows.
            let is_remark =
                self.text[..value.start].ends_with('(') && !self.is_in_control(line.entry);
            let amount = || {
                self.beside(line, purpose).filter(|it| {
                    self.is_bare_value(&it.value)
                        && self.lines_in(&self.bytes_of(&it.scope)).len() == 2
                })
            };
            if let Some(amount) = is_remark.then(amount).flatten() {
                return Some(vec![graded(amount, fit)]);
            }
            let value = value.start
                ..value.end
                    - usize::from(
                        self.text[..value.start].ends_with('(')
                            && self.text[value.clone()].ends_with(')'),
                    );
            let entry = self.holder(&value).unwrap_or(line.entry);
            return Some(vec![graded(Spot { entry, value, ..whole }, fit)]);
        }
        let is_label = is_all_name || label_words(self.read(line)).len() <= LONGEST_LABEL;
        let found = if is_label { self.led_to(line, purpose) } else { vec![whole] };
        // What a heading is about is there, whatever else the heading says.
        let is_topic = purpose == SearchPurpose::Presence
            && self.heading_at(line.entry).is_some()
            && query.is_in(self.words_of(line))
            && !self.words_of(line).first().is_some_and(|it| ADDING.has(it));
        let fit = if is_topic { alone?.max(Fit::Implied) } else { alone? };
        Some(found.into_iter().map(|it| graded(it, fit)).collect())
    }

    /// A label and a value of words, which only their elements set apart: `<b>Status</b> <i>Idle</i>`.
    fn split_by_markup(
        &self,
        line: Passage<'_>,
        at: usize,
    ) -> Option<(Range<usize>, Range<usize>)> {
        let label = *self.runs_in(&line.tokens[at].span).first()?;
        let end =
            line.tokens.partition_point(|token| token.span.start < self.entries[label].text.end);
        let next = *self.runs_in(&line.tokens.get(end)?.span).first()?;
        let leads =
            self.entries[label].text.start <= line.span().start && !self.is_in_control(label);
        (leads && end <= LONGEST_LABEL && self.parent(label) != self.parent(next))
            .then_some((0..end, end..line.tokens.len()))
    }

    /// What a label on a line of its own is the label of.
    fn led_to(&self, line: &TextLine, purpose: SearchPurpose) -> Vec<Spot> {
        let label = self.line_spot(line);
        if is_drawn(self.node(line.entry)) {
            let value =
                self.drawn_beside(line.entry).filter(|_| purpose != SearchPurpose::Presence);
            return vec![value.map_or(label, |value| self.element_spot(value))];
        } else if let Some(cells) = self.column_under(line.entry) {
            return cells.into_iter().map(|it| it.fitting(Fit::Near)).collect();
        }
        let is_link = self.is_in_control(line.entry);
        // A cell under a header is a value, and no label of the next cell.
        let cells = self.row_at(line.entry).map(|it| self.headed_cells(it)).unwrap_or_default();
        if cells.iter().skip(2).any(|(_, cell)| self.holds(*cell, line.entry))
            && purpose == SearchPurpose::Number
        {
            return Vec::new();
        }
        let is_heading = self.heading_at(line.entry).is_some();
        let item = self.record_at(line.entry, &self.all()).filter(|it| {
            !self.read(line).ends_with(':')
                && self.lines_of(*it).len() > 3
                && self.title_of(*it).is_some_and(|it| it.bytes == line.bytes)
        });
        let is_for_value = |value: &Spot| match purpose {
            _ if self.is_settable(value.entry) => !is_link && !is_heading,
            SearchPurpose::Container | SearchPurpose::Control => false,
            SearchPurpose::Presence => !is_heading && !is_link && self.is_bare_value(&value.value),
            SearchPurpose::Text | SearchPurpose::Number => {
                item.is_none() && (!is_heading && !is_link || self.is_bare_value(&value.value))
            }
        };
        match (self.beside(line, purpose).filter(is_for_value), item) {
            // Words where a number is looked for may as well be the next label.
            (Some(value), _)
                if purpose == SearchPurpose::Number
                    && !self.shows_value(&value)
                    && !self.is_settable(value.entry)
                    && !self.value(&value).is_empty() =>
            {
                let is_pair = self.lines_in(&self.bytes_of(&value.scope)).len() == 2;
                vec![Spot { sure: is_pair, ..value }]
            }
            (Some(value), _) => vec![value],
            _ if matches!(purpose, SearchPurpose::Control | SearchPurpose::Presence) => vec![label],
            (_, Some(item)) => vec![self.element_spot(item).fitting(Fit::Near)],
            _ if is_link || !self.is_title(line) => {
                vec![Spot { sure: purpose != SearchPurpose::Number, ..label.fitting(Fit::Implied) }]
            }
            _ => {
                let region = self.region(line, &self.all());
                vec![Spot {
                    sure: purpose != SearchPurpose::Number
                        || self.lines_in(&region.value).len() <= 4
                        || self.has_list(&region.scope),
                    ..region.fitting(Fit::Implied)
                }]
            }
        }
    }

    /// The value that goes with a label: the next thing in its group, or the figure above it.
    pub(super) fn beside(&self, label: &TextLine, purpose: SearchPurpose) -> Option<Spot> {
        let own = self.control_at(label.entry);
        let mut found: Option<Spot> = None;
        for group in self.upwards(label.entry).take(6) {
            let lines = self.lines_of(group);
            let at = lines.partition_point(|it| it.bytes.start < label.bytes.start);
            let end = lines.get(at + 1).map_or(self.subtree(group).end, |it| it.entry + 1);
            let is_field = |it: &usize| {
                self.is_settable(*it) && (self.node(*it).visible || self.role(*it) == "combobox")
            };
            if let Some(field) = (label.entry..end).find(is_field).filter(|_| found.is_none()) {
                return Some(self.control_spot(field));
            }
            let hollow = self.hollow_after(label.entry, group);
            if lines.len() < 2 && hollow.is_none() {
                continue;
            } else if found.is_some() && (at > 0 || lines.len() > 4)
                || own.is_some_and(|it| it > group)
            {
                break;
            }
            let is_content =
                |it: &&TextLine| self.control_at(it.entry).is_none_or(|it| Some(it) == own);
            let is_value = |it: &&TextLine| self.is_bare_value(&it.bytes);
            let mut after = lines.iter().skip(at + 1).filter(is_content);
            let last = (self.tag(group) == "tr" && !self.read(label).ends_with(':'))
                .then(|| after.clone().rfind(is_value))
                .flatten();
            let next = last.or_else(|| after.clone().next());
            let leads = at % 2 == 1 && is_value(&&lines[0]);
            let above = lines[..at].last().filter(|it| is_value(it) && (leads || next.is_none()));
            // A tile may explain its title before it gives its figure.
            let only = after
                .find(is_value)
                .filter(|_| purpose == SearchPurpose::Number && lines.len() <= 4 && at == 0);
            let Some(line) = above.or(last).or(only).or(next) else {
                return found.or(hollow.map(|it| self.element_spot(it)));
            };
            let value = self.line_spot(line);
            // In a long group, a label is as likely to be an entry of a list as to label the next one.
            let is_pair = lines.len() <= 3
                || self.shows_value(&value)
                || matches!(self.tag(group), "dl" | "tr")
                || self.read(label).ends_with(':');
            let scope = if lines.len() <= 3 { self.subtree(group) } else { value.scope.clone() };
            let value =
                Spot { scope, ..value.fitting(if is_pair { Fit::Full } else { Fit::Implied }) };
            if purpose != SearchPurpose::Number || self.shows_value(&value) {
                return Some(value);
            }
            found.get_or_insert(value);
        }
        found
    }

    /// An element after a label that is kept for a value, and has none: no icon, and no rule.
    fn hollow_after(&self, label: usize, group: usize) -> Option<usize> {
        let next = self.children(group).find(|it| *it > label && self.element(*it).is_some())?;
        let is_hollow =
            self.subtree(next).len() <= 2 && self.text_of(next).is_empty() && !self.is_box(next);
        (is_hollow
            && matches!(
                self.tag(next),
                "div" | "span" | "p" | "dd" | "td" | "b" | "strong" | "output"
            )
            && self.subtree(next).all(|it| !matches!(self.tag(it), "svg" | "img" | "i"))
            && self.lines_of(group).len() == 1)
            .then_some(next)
    }

    /// The drawn text just right of a drawn label, or else just below it.
    fn drawn_beside(&self, label: usize) -> Option<usize> {
        let place = self.node(label).rect;
        let distance = |other: &usize| {
            let rect = self.node(*other).rect;
            let same_row =
                (rect.centre().1 - place.centre().1).abs() < place.height.max(rect.height) * 0.6;
            let same_column = rect.x < place.right() && place.x < rect.right();
            match (rect.x - place.right(), rect.y - place.bottom()) {
                (gap, _)
                    if same_row
                        && rect.x > place.x
                        && gap < place.height * 6.0
                        && self.is_bare_value(&self.entries[*other].text) =>
                {
                    Some(gap)
                }
                (_, gap) if same_column && rect.y > place.y && gap < place.height * 3.0 => {
                    Some(gap + place.height * 6.0)
                }
                _ => None,
            }
        };
        let others = self
            .runs
            .iter()
            .copied()
            .filter(|other| *other != label && is_drawn(self.node(*other)));
        others
            .filter_map(|other| Some((other, distance(&other)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(other, _)| other)
    }
}
