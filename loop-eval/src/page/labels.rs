//! Values that a text labels: "Total: $5", "3 lives", a `<dt>`, a column's header, a heading.

use std::ops::Range;

use super::names::Query;
use super::{Page, Purpose, Spot, is_drawn};
use crate::text::garbage;
use crate::text::token::{Passage, Token};
use crate::text::word::{Word, words};

/// The most tokens in a line that is still read as a label with its value.
const LONGEST_LINE: usize = 28;
/// The most words in a label that stands on a line of its own.
const LONGEST_LABEL: usize = 5;
/// How much worse a sentence that mentions a name is than a label.
const MENTION: f32 = 2.0;

/// Whether a token can be a value: a number, or the garbage that stands in for one.
fn is_value(line: Passage<'_>, token: &Token) -> bool {
    token.quantity().is_some()
        || (token.is_word() && !garbage::find(line.of(token), None).is_empty())
}

/// A line's label and value, as ranges of its tokens, given the token that has the name.
fn split(line: Passage<'_>, at: usize) -> Option<(Range<usize>, Range<usize>)> {
    let tokens = line.tokens;
    let is_value = |index: usize| tokens.get(index).is_some_and(|token| is_value(line, token));
    let is_divider = |index: &usize| tokens[*index].is_any_of("|·•;,") || is_value(*index);
    let start = (0..at).rev().find(is_divider).map_or(0, |index| index + 1);
    // A remark in brackets belongs to the label, unless it is all that follows: "Cart (2)".
    let closing = |open: usize| (open..tokens.len()).find(|index| tokens[*index].is_any_of(")"));
    let mut end = at + 1;
    while end < tokens.len() && !is_divider(&end) && !tokens[end].is_any_of(":=") {
        let remark = closing(end)
            .filter(|close| tokens[end].is_any_of("(") && (close + 1..tokens.len()).any(is_value));
        end = remark.unwrap_or(end) + 1;
    }
    let has_colon = tokens.get(end).is_some_and(|token| token.is_any_of(":="));
    let number_leads =
        start > 0 && is_value(start - 1) && !has_colon && (is_value(0) || !is_value(end));
    if number_leads && at - start <= 2 {
        return Some((start..end, start - 1..start));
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
    /// Whether a spot shows a number, or garbage or a placeholder where one would be.
    pub(crate) fn shows_value(&self, spot: &Spot) -> bool {
        let value = self.value(spot);
        value.contains(|c: char| c.is_ascii_digit())
            || !garbage::find(value, None).is_empty()
            || !garbage::placeholders(value).is_empty()
    }

    /// Whether some text is a value and little else.
    pub(super) fn is_bare_value(&self, bytes: &Range<usize>) -> bool {
        let passage = self.passage().within(bytes).trimmed();
        passage.tokens.len() <= 3
            && passage.tokens.first().is_some_and(|token| is_value(passage, token))
    }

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
        if passage.tokens.len() > LONGEST_LINE || passage.lines().count() > 2 {
            return spot;
        }
        match Self::naming_token(query, passage).and_then(|at| split(passage, at)) {
            Some((_, value)) => Spot { value: passage.slice(value).span(), ..spot },
            None => spot,
        }
    }

    /// The values and sections that a text with the name labels.
    pub(super) fn labelled(
        &self,
        query: &Query,
        scope: &Range<usize>,
        purpose: Purpose,
    ) -> Vec<Spot> {
        let mut spots = Vec::new();
        for line in self
            .passage()
            .within(&self.bytes_of(scope))
            .lines()
            .filter(|line| line.tokens.len() <= LONGEST_LINE)
        {
            let Some(at) = Self::naming_token(query, line) else { continue };
            let Some(whole) = self.text_spot(line.span()) else { continue };
            let fit =
                |label: &str| query.fit(&label_words(label), || self.words_around(whole.entry));
            let inline = split(line, at).or_else(|| self.split_by_markup(line, at)).and_then(
                |(label, value)| Some((fit(line.slice(label).as_str())?, line.slice(value).span())),
            );
            let titles_section = purpose == Purpose::Container
                && !self.is_in_control(whole.entry)
                && line.tokens.len() <= 2 * LONGEST_LABEL;
            match (inline, fit(line.as_str())) {
                (Some((score, _)), _) if titles_section && self.is_title(whole.entry) => {
                    spots.push(Spot { score, ..self.section(&whole) });
                }
                (Some((score, value)), _) => {
                    let entry = self.holder(&value).unwrap_or(whole.entry);
                    spots.push(Spot { entry, value, score, ..whole });
                }
                (None, Some(score))
                    if label_words(line.as_str()).len() <= LONGEST_LABEL
                        && score > super::names::EXACT - 2.5 =>
                {
                    let led_to = self.led_to(&whole, purpose);
                    spots.extend(
                        led_to.into_iter().map(|spot| Spot { score: score + spot.score, ..spot }),
                    );
                }
                (None, Some(score)) => spots.push(Spot {
                    score: score - MENTION,
                    sure: self.is_heading(whole.entry),
                    ..whole
                }),
                (None, None) => {}
            }
        }
        spots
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
        let leads =
            self.entries[label].text.start <= line.span().start && !self.is_in_control(label);
        (leads && end <= LONGEST_LABEL && end < line.tokens.len())
            .then_some((0..end, end..line.tokens.len()))
    }

    /// Whether an entry heads what follows it.
    fn is_title(&self, index: usize) -> bool {
        self.upwards(index).take(3).any(|above| {
            self.is_heading(above)
                || matches!(self.tag(above), "legend" | "caption" | "header" | "summary")
        }) || self.upwards(index).take(3).any(|above| {
            self.entries[above].text.start == self.entries[index].text.start
                && self.text_of(above).lines().count() > 1
        })
    }

    /// What a label on a line of its own is the label of.
    fn led_to(&self, label: &Spot, purpose: Purpose) -> Vec<Spot> {
        if is_drawn(self.node(label.entry)) {
            let value = self.drawn_beside(label.entry).filter(|_| purpose != Purpose::Presence);
            return vec![value.map_or_else(|| label.clone(), |value| self.element_spot(value))];
        }
        if let Some(cells) = self.column_under(label.entry) {
            return cells.into_iter().map(|cell| self.element_spot(cell)).collect();
        }
        let is_link = self.is_in_control(label.entry);
        let neighbour =
            self.neighbour(label).filter(|value| !is_link || self.is_bare_value(&value.value));
        let is_heading = self.upwards(label.entry).take(3).any(|above| self.is_heading(above));
        let is_for_value = |value: &Spot| match purpose {
            Purpose::Container => false,
            Purpose::Control => self.is_field(value.entry),
            Purpose::Presence => {
                self.is_field(value.entry)
                    || (!is_heading && !is_link && self.is_bare_value(&value.value))
            }
            Purpose::Text | Purpose::Number => !is_heading || self.is_bare_value(&value.value),
        };
        match neighbour {
            Some(value) if is_for_value(&value) => vec![value],
            _ if is_link || matches!(purpose, Purpose::Control | Purpose::Presence) => {
                vec![label.clone()]
            }
            _ => vec![Spot { score: -0.5, ..self.section(label) }],
        }
    }

    /// The smallest ancestor of a label that holds something else as well.
    fn group_of(&self, label: &Spot) -> Option<usize> {
        self.upwards(label.entry).find(|above| {
            self.text_of(*above).len() > self.text[self.line_at(label.value.start)].trim().len()
                || self.subtree(*above).any(|inner| self.is_field(inner))
                || self
                    .children(*above)
                    .filter(|child| self.element(*child).is_some_and(|element| !element.inline))
                    .count()
                    > 1
        })
    }

    /// The value that goes with a label: the next thing in its group, or the one above it.
    fn neighbour(&self, label: &Spot) -> Option<Spot> {
        let group = self.group_of(label)?;
        let inside = self.subtree(group);
        let lines: Vec<Range<usize>> = self
            .passage()
            .within(&self.entries[group].text)
            .lines()
            .map(|line| line.span())
            .collect();
        let at = lines.iter().position(|line| line.end > label.value.start)?;
        let next_run = lines.get(at + 1).and_then(|line| self.runs_in(line).first().copied());
        let field = (label.entry..next_run.map_or(inside.end, |run| run + 1))
            .find(|index| self.is_field(*index) && self.node(*index).visible);
        let is_content = |line: &&Range<usize>| {
            self.holder(line).is_some_and(|holder| !self.is_in_control(holder))
        };
        let after = if self.tag(group) == "tr" {
            lines[at + 1..].iter().rfind(|line| self.is_bare_value(line))
        } else {
            None
        };
        let after = after.or_else(|| lines[at + 1..].iter().find(is_content));
        let above = lines[..at]
            .last()
            .filter(|line| self.is_bare_value(line) && (at == 1 || after.is_none()));
        let value = match field {
            Some(field) => self.element_spot(field),
            None => self.text_spot(above.or(after)?.clone())?,
        };
        // In a long group, a label is as likely to be an entry of a list as to label the next one.
        let is_pair = lines.len() <= 3
            || field.is_some()
            || self.shows_value(&value)
            || matches!(self.tag(group), "dl" | "tr");
        let scope = if lines.len() <= 3 { inside } else { value.scope.clone() };
        Some(Spot { scope, score: if is_pair { 0.0 } else { -1.0 }, ..value })
    }

    /// What a heading heads: the rest of its group, up to the next heading like it.
    fn section(&self, label: &Spot) -> Spot {
        let Some(mut group) = self.group_of(label) else { return label.clone() };
        // A title bar that holds only a count or a button beside the title is a part of the heading.
        let is_trimming = |line: Passage<'_>| {
            line.span().contains(&label.value.start)
                || self.is_bare_value(&line.span())
                || self.holder(&line.span()).is_some_and(|holder| self.is_in_control(holder))
        };
        let is_bar =
            self.children(group).all(|child| {
                self.subtree(child).len() <= 4
                    && !self.is_list(child)
                    && self.element(child).is_none_or(|_| !self.text_of(child).is_empty())
            }) && self.passage().within(&self.entries[group].text).lines().all(is_trimming);
        if let Some(parent) = self.parent(group).filter(|parent| {
            is_bar
                && self.children(*parent).find(|child| self.element(*child).is_some())
                    == Some(group)
        }) {
            let is_row_of_peers =
                self.children(parent).any(|other| other != group && self.are_alike(group, other));
            group = if is_row_of_peers { group } else { parent };
        }
        let heading = self
            .upwards(label.entry)
            .take(3)
            .find(|above| self.is_heading(*above))
            .unwrap_or(label.entry);
        let is_rival = |index: &usize| {
            self.is_heading(heading)
                && self.is_heading(*index)
                && self.tag(*index) <= self.tag(heading)
                && self.parent(*index) == self.parent(heading)
        };
        let inside = self.subtree(group);
        let end = (self.subtree(heading).end..inside.end).find(is_rival).unwrap_or(inside.end);
        let scope = if (inside.start..heading).any(|index| is_rival(&index)) || end < inside.end {
            heading..end
        } else {
            inside
        };
        let text_end = self.bytes_of(&scope).end;
        Spot {
            entry: if scope.start == heading { heading } else { group },
            scope,
            value: self.line_at(label.value.start).end.min(text_end)..text_end,
            ..label.clone()
        }
    }

    /// The cells below a column's header.
    pub(super) fn column_under(&self, label: usize) -> Option<Vec<usize>> {
        let header = self
            .upwards(label)
            .take(4)
            .find(|above| self.tag(*above) == "th" || self.role(*above) == "columnheader")?;
        let row = self.parent(header)?;
        let cells_of = |row: usize| self.children(row).filter(|cell| self.element(*cell).is_some());
        if cells_of(row).any(|cell| self.tag(cell) == "td" && !self.text_of(cell).is_empty()) {
            return None;
        }
        let table = self.upwards(row).find(|above| self.is_table(*above))?;
        let (position, width) =
            (cells_of(row).position(|cell| cell == header)?, cells_of(row).count());
        let rows = self
            .rows(&self.subtree(table))
            .into_iter()
            .filter(|row| cells_of(*row).count() == width);
        Some(rows.filter_map(|row| cells_of(row).nth(position)).collect())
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
