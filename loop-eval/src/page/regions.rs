//! What a title heads.

use std::ops::Range;

use super::fit::{Fit, Query};
use super::layers::PageLayer;
use super::lines::TextLine;
use super::{Page, Spot};
use crate::text::word::{Word, WordSet, words};

/// The most words in a title that is no heading.
const LONGEST_TITLE: usize = 6;

static DENIALS: WordSet = WordSet::new("not no non");

impl Page<'_> {
    /// A title's words, without the count that often follows them: "Reviews (2)".
    pub(super) fn title_words(&self, line: &TextLine) -> Vec<Word> {
        let text = self.read(line);
        let bare = text.trim_end_matches(|c: char| c.is_numeric() || "()/: ".contains(c));
        let is_count = text[bare.len()..].contains('(') || self.runs_in(&line.bytes).len() > 1;
        words(if is_count && !bare.is_empty() { bare } else { text })
    }

    /// Whether a line heads what follows it: a heading, or the short first line of a block.
    pub(super) fn is_title(&self, line: &TextLine) -> bool {
        let leads = || {
            let group = self.upwards(line.entry).take(5).find(|it| self.lines_of(*it).len() > 1);
            group.is_some_and(|it| self.lines_of(it)[0].bytes == line.bytes)
        };
        let is_caption = |it: usize| matches!(self.tag(it), "legend" | "caption" | "summary");
        self.heading_at(line.entry).is_some()
            || self.upwards(line.entry).take(3).any(is_caption)
            || self.words_of(line).len() <= LONGEST_TITLE
                && self.row_at(line.entry).is_none()
                && self.control_at(line.entry).is_none_or(|it| self.is_disclosure(it))
                && (leads() || self.heads_run(line) || self.is_like_first(line))
    }

    /// Whether a line stands among the items of a collection, just before the first.
    fn heads_run(&self, line: &TextLine) -> bool {
        let block = self.block_of(line);
        let next =
            block.filter(|it| self.collection_of(*it).is_none()).map(|it| self.subtree(it).end);
        let Some(next) = next.filter(|it| *it < self.entries.len()) else { return false };
        !self.is_bare_value(&line.bytes)
            && (self.collection_of(next).is_some() || self.is_list(next))
    }

    /// Whether a line is set as the one that opens its group, with links or buttons under each.
    fn is_like_first(&self, line: &TextLine) -> bool {
        let is_like = |own: usize| {
            let lines = self.lines_of(self.parent(own)?);
            let first = self.block_of(lines.first()?)?;
            let is_over_control = |block: usize| {
                let next =
                    lines.get(lines.partition_point(|it| it.entry < self.subtree(block).end));
                next.is_some_and(|it| self.is_in_control(it.entry))
            };
            Some(
                self.look(first) == self.look(own)
                    && is_over_control(first)
                    && is_over_control(own),
            )
        };
        self.block_of(line).and_then(is_like).unwrap_or(false)
    }

    /// What tells one rank of title from another.
    fn look(&self, index: usize) -> (&str, Option<&str>, Option<f32>) {
        let class = self.attribute(index, "class").and_then(|it| it.split_whitespace().next());
        (self.tag(index), class, self.element(index).map(|it| it.font_size))
    }

    /// The outermost element that holds a line and no other.
    fn block_of(&self, line: &TextLine) -> Option<usize> {
        self.upwards(line.entry).take_while(|it| self.lines_of(*it).len() == 1).last()
    }

    fn is_disclosure(&self, control: usize) -> bool {
        self.attribute(control, "aria-expanded").is_some() && self.role(control) != "combobox"
    }

    /// The parts of a scope whose titles have a name.
    pub(super) fn regions_called(&self, query: &Query, scope: &Range<usize>) -> Vec<Spot> {
        let called = |line: &TextLine| {
            let is_heading = self.heading_at(line.entry).is_some();
            let whole = query.fit(self.words_of(line), Vec::new).filter(|it| *it == Fit::Full);
            let title = self.title_words(line);
            let fit = match whole.or_else(|| query.fit(&title, || self.setting(line.entry)))? {
                Fit::Partial
                    if is_heading
                        && query.heads(&title)
                        && query.agrees_with(self.read(line))
                        && !DENIALS.any(&title) =>
                {
                    Fit::Implied
                }
                Fit::Full if !query.is_spelt(self.read(line)) => Fit::Implied,
                Fit::Partial if !is_heading => return None,
                // A badge on a card may read as a column's title does.
                Fit::Full if !is_heading => Fit::Near,
                fit => fit,
            };
            let is_over = matches!(self.layer_of(line.entry), PageLayer::Toast | PageLayer::Menu);
            let is_detail = !is_heading && self.record_at(line.entry, scope).is_some();
            let fit = if is_detail { fit.min(Fit::Implied) } else { fit };
            match self.card_subtitled(line, scope) {
                _ if is_over => None,
                Some(card) if !is_detail => {
                    Some(self.element_spot(card).fitting(fit.min(Fit::Implied)))
                }
                _ => self.is_title(line).then(|| self.region(line, scope).fitting(fit)),
            }
        };
        let lines = self.lines_in(&self.bytes_of(scope)).iter();
        lines.filter(|it| query.touches(self.words_of(it))).filter_map(called).collect()
    }

    /// The card whose heading a line follows, with nothing but single details after it.
    fn card_subtitled(&self, line: &TextLine, scope: &Range<usize>) -> Option<usize> {
        let card = self.card_at(line.entry, scope)?;
        let [title, own, rest @ ..] = self.lines_of(card) else { return None };
        let is_subtitle = own.bytes == line.bytes
            && self.heading_at(title.entry).is_some()
            && self.heading_at(own.entry).is_none();
        let is_plain = || {
            !rest.iter().any(|it| {
                self.is_title(it)
                    && !self.is_bare_value(&it.bytes)
                    && self.look(it.entry) == self.look(own.entry)
            })
        };
        (is_subtitle && rest.len() <= 6 && is_plain()).then_some(card)
    }

    /// The line that counts what a heading heads or a list holds: the "(5)" after the one, or the
    /// "Showing 2 jobs" before the other.
    pub(crate) fn tally_of(&self, spot: &Spot) -> Option<&str> {
        let line = match self.heading_at(spot.entry) {
            Some(heading) => {
                let bar = self.upwards(heading).take(3).find(|it| self.lines_of(*it).len() > 1)?;
                self.lines_of(bar).get(1).filter(|it| {
                    self.lines_of(bar).len() == 2
                        && !self.holds(heading, it.entry)
                        && self.is_figure(it)
                })?
            }
            None => self.lines_in(&(0..spot.value.start)).last().filter(|it| {
                self.has_list(&spot.scope)
                    && self.words_of(it).len() <= 6
                    && self.item_at(it.entry, &self.all()).is_none()
            })?,
        };
        Some(self.read(line)).filter(|it| it.contains(char::is_numeric))
    }

    /// What a title heads: its box, or else all up to the next title of its rank.
    pub(super) fn region(&self, title: &TextLine, within: &Range<usize>) -> Spot {
        let heading = self.heading_at(title.entry);
        let own = heading.unwrap_or(title.entry);
        let (previous, next) = self.rivals(title, heading);
        let is_alone = |it: &usize| {
            *it >= within.start
                && !matches!(self.tag(*it), "main" | "body")
                && [previous, next].iter().flatten().all(|rival| !self.holds(*it, *rival))
        };
        let around: Vec<usize> = self.upwards(own).take_while(is_alone).collect();
        // A title bar holds a count or a button beside the title.
        let body = |it: usize| {
            let lines = self.lines_of(it).iter().filter(|line| line.bytes != title.bytes);
            lines.filter(|it| !self.is_figure(it) && !self.is_in_control(it.entry)).take(3).count()
        };
        let is_box = |it: &&usize| {
            (self.is_box(**it) || matches!(self.tag(**it), "section" | "aside" | "fieldset"))
                && self.lines_of(**it).len() > 1
                && self.tag(**it) != "header"
        };
        let is_led =
            |it: &&usize| self.lines_of(**it).iter().take(3).any(|it| it.bytes == title.bytes);
        let is_small = |it: &&usize| self.text_of(**it).len() * 2 < self.text.len();
        let boxed = || {
            let led = || around.iter().filter(is_box).filter(is_led);
            let first = around.iter().filter(is_box).find(|it| body(**it) > 2);
            first.filter(is_led).or_else(|| led().rfind(is_small)).or(first)
        };
        let top = match heading {
            Some(_) => boxed(),
            None => around.iter().find(|it| body(**it) > 0 || self.lines_of(**it).len() > 3),
        };
        let is_flat = top.is_none() && around.last().is_none_or(|it| body(*it) < 2);
        let top = *top.or(around.last()).unwrap_or(&own);
        let end = match self.parent(top).filter(|_| is_flat) {
            Some(parent) => {
                let rival =
                    self.children(parent).find(|it| next.is_some_and(|next| self.holds(*it, next)));
                rival.unwrap_or(self.subtree(parent).end).max(self.subtree(top).end)
            }
            None => self.subtree(top).end,
        };
        let start = if self.is_box(top) && is_led(&&top) { top } else { own };
        let scope = start..end.min(within.end).max(start);
        let bytes = self.bytes_of(&scope);
        Spot { scope, value: title.bytes.end.min(bytes.end)..bytes.end, ..self.element_spot(top) }
    }

    /// The titles before and after one that are of its rank, or above it.
    fn rivals(&self, title: &TextLine, heading: Option<usize>) -> (Option<usize>, Option<usize>) {
        let own = heading.unwrap_or(title.entry);
        let look = |it: usize| self.look(it);
        let Some(heading) = heading else {
            let depth = |it: usize| self.upwards(it).count();
            let are_alike = |a: usize, b: usize| look(a) == look(b) && depth(a) == depth(b);
            let is_rival = |it: &&TextLine| {
                let blocks = self.block_of(it).zip(self.block_of(title));
                (are_alike(it.entry, own) || blocks.is_some_and(|(a, b)| are_alike(a, b)))
                    && self.is_title(it)
            };
            let after = self.lines_in(&(title.bytes.end..self.text.len()));
            return (None, after.iter().take(200).find(is_rival).map(|it| it.entry));
        };
        // Cards under a heading can have titles of its rank, but not its look.
        let is_rival =
            |it: &&usize| self.tag(**it) < self.tag(heading) || look(**it) == look(heading);
        let (before, after) =
            self.headings().split_at(self.headings().partition_point(|it| *it < heading));
        // A preview under its title has headings of its own.
        let next = self.lines_in(&(title.bytes.end..self.text.len())).first();
        let depth = |it: usize| self.upwards(it).count();
        let is_under = |it: usize| self.tag(it) < self.tag(heading) || depth(it) > depth(heading);
        let is_inside = next.and_then(|it| self.heading_at(it.entry)).is_some_and(is_under);
        let is_next = |it: &&usize| {
            if is_inside {
                look(**it) == look(heading) && depth(**it) <= depth(heading)
            } else {
                is_rival(it)
            }
        };
        (before.iter().rfind(is_rival).copied(), after.iter().skip(1).find(is_next).copied())
    }

    /// The heading of the nearest region that an entry is in, other than an item's title.
    pub(super) fn heading_over(&self, index: usize) -> Option<usize> {
        let before = &self.headings()[..self.headings().partition_point(|it| *it < index)];
        let is_over = |it: &&usize| {
            let line = self.lines_of(**it).first();
            !self.holds(**it, index)
                && self.record_at(**it, &self.all()).is_none()
                && line.is_some_and(|it| self.region(it, &self.all()).scope.contains(&index))
        };
        before.iter().rev().take(24).find(is_over).copied()
    }

    /// The words that say where an entry is: its ancestors' names, its item's text, the headings above it.
    pub(super) fn setting(&self, index: usize) -> Vec<Word> {
        let mut around = words(&self.around.location.title);
        for (level, above) in self.upwards(index).enumerate() {
            let names = self.names(above);
            around.extend(names.given.iter().chain(names.classes.iter()).flatten());
            let lines = self.lines_of(above);
            if level <= 1 && lines.len() <= 2 {
                around.extend(lines.iter().flat_map(|it| self.words_of(it)));
            }
        }
        let item = self.item_at(index, &self.all()).into_iter();
        around.extend(
            item.flat_map(|it| self.lines_of(it)).take(16).flat_map(|it| self.words_of(it)),
        );
        let before = &self.headings()[..self.headings().partition_point(|it| *it < index)];
        let first = before.iter().take(4).filter(|it| self.tag(**it) == "h1");
        around
            .extend(before.last().into_iter().chain(first).flat_map(|it| words(self.text_of(*it))));
        around
    }
}
