//! Where what is drawn differs from what the markup holds: text that is cut off or spelt by several
//! boxes, words that stand in for a value, and rows that a list has left out.

use std::ops::Range;

use loop_formula::Pattern;

use super::{Page, Spot};
use crate::scene::{Element, Node, TextSource};
use crate::text::pattern::Find;
use crate::text::token::{Passage, tokenise};

/// How much of a text an ellipsis, a line clamp, an edge or a cover has cut off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Truncation {
    None,
    /// Some of it, or what only may be hidden.
    Part,
    All,
}

/// The elements in which dev servers show an error over the page, by their tag or their id.
const ERROR_OVERLAYS: &[&str] = &[
    "nextjs-portal",
    "vite-error-overlay",
    "webpack-dev-server-client-overlay",
    "react-refresh-overlay",
    "rsbuild-error-overlay",
];

/// What a placeholder says before an example.
const EXAMPLES: &[&str] = &["e.g", "eg.", "eg:", "ex.", "ex:", "example", "such as"];

impl<'a> Page<'a> {
    /// What an attribute of a run's parent says of that run.
    pub(super) fn said_of(&self, run: &Node, parent: usize, attribute: &str) -> Option<&'a str> {
        self.attribute(parent, attribute)?.split(';').find_map(|part| {
            let (child, value) = part.split_once('=')?;
            let child = self.node(parent).children().get(child.parse::<usize>().ok()?)?;
            (*child == run.id).then_some(value)
        })
    }

    /// Runs the text that comes next on from the last, with this between them.
    pub(super) fn join(&mut self, joint: &str) {
        let Some(&last) = self.runs.last() else { return };
        let end = self.entries[last].text.end;
        self.text.truncate(end);
        self.text.push_str(joint);
        let mut around = Some(last);
        while let Some(entry) = around.map(|it| &mut self.entries[it]) {
            entry.text.end = entry.text.end.min(end);
            around = entry.parent;
        }
        let start = self.text.len();
        self.entries[last + 1..].iter_mut().for_each(|entry| entry.text = start..start);
    }

    /// Notes what is cut off of a run that starts at a byte and is the last so far.
    pub(super) fn note_cuts(&mut self, run: &Node, parent: usize, start: usize) {
        let [uncut, obscured] = ["uncut", "obscured"].map(|it| self.said_of(run, parent, it));
        let (text, end) = (&self.text[start..], self.text.len());
        let bytes = |characters: &str| {
            let byte = |at: &str| {
                Some(text.char_indices().nth(at.parse().ok()?).map_or(end, |it| start + it.0))
            };
            let (from, to) = characters.split_once('-')?;
            Some(byte(from)?..byte(to)?)
        };
        let mut cuts = Vec::new();
        if let Some(shown) = uncut.and_then(bytes) {
            cuts.extend([start..shown.start, shown.end.max(shown.start)..end]);
        }
        for part in obscured.into_iter().flat_map(|it| it.split(',')) {
            match part.strip_suffix('?') {
                Some(doubted) => self.doubts.extend(bytes(doubted)),
                None => cuts.extend(bytes(part)),
            }
        }
        cuts.retain(|cut| cut.start < cut.end);
        cuts.sort_by_key(|cut| cut.start);
        for cut in cuts {
            match self.cuts.last_mut() {
                _ if self.text[cut.clone()].trim().is_empty() => {}
                Some(last) if self.text[last.end.min(cut.start)..cut.start].trim().is_empty() => {
                    last.end = last.end.max(cut.end);
                }
                _ => self.cuts.push(cut),
            }
        }
    }

    /// The same for a field's value.
    pub(super) fn note_value_cuts(&mut self, field: &Element, start: usize) {
        let end = self.text.len();
        self.doubts.extend(field.attribute("doubted").map(|_| start..end));
        let fits = field.attribute("fits").and_then(|count| count.parse().ok());
        let first_cut = fits.and_then(|count| self.text[start..].char_indices().nth(count));
        self.cuts.extend(first_cut.map(|(at, _)| start + at..end));
    }

    /// How much of some bytes of the page's text is cut off.
    pub(crate) fn cut_of(&self, bytes: &Range<usize>) -> Truncation {
        match self.cuts.get(self.cuts.partition_point(|cut| cut.end <= bytes.start)) {
            Some(cut) if cut.start <= bytes.start && bytes.end <= cut.end => Truncation::All,
            Some(cut) if cut.start < bytes.end => Truncation::Part,
            _ if self.is_doubted(bytes) => Truncation::Part,
            _ => Truncation::None,
        }
    }

    /// Whether all of a spot's text can be read. Nothing if that was not seen: it has no text, it is
    /// in a field or on a canvas, or it holds words that are not drawn, perhaps on purpose.
    pub(crate) fn is_shown_in_full(&self, spot: &Spot) -> Option<bool> {
        if overlaps(&self.cuts, &spot.value).next().is_some() {
            return Some(false);
        }
        let is_plain =
            |run: &usize| self.node(*run).text().is_some_and(|it| it.source == TextSource::Dom);
        let is_undrawn = |it: usize| {
            let node = self.node(it);
            !node.visible && node.text().is_some_and(|it| !it.text.trim().is_empty())
        };
        let runs = self.runs_in(&spot.value);
        let is_all = self.value(spot) == self.text_of(spot.entry);
        let may_hide_words =
            self.is_doubted(&spot.value) || is_all && self.subtree(spot.entry).any(is_undrawn);
        (!runs.is_empty() && runs.iter().all(is_plain) && !may_hide_words).then_some(true)
    }

    /// Whether any of some bytes are under a cover or a mask that could not be read.
    pub(crate) fn is_doubted(&self, bytes: &Range<usize>) -> bool {
        overlaps(&self.doubts, bytes).next().is_some()
    }

    /// Whether all of an element is under such a one.
    pub(crate) fn may_be_hidden(&self, index: usize) -> bool {
        self.attribute(index, "doubted").is_some()
    }

    /// Whether a list has drawn its rows out of view, where scrolling would replace them.
    pub(super) fn is_astray(&self, list: usize) -> bool {
        self.lacks_rows(list, "astray")
    }

    pub(crate) fn is_in_stray_rows(&self, spot: &Spot) -> bool {
        self.upwards(spot.entry).any(|above| self.is_astray(above))
    }

    /// Whether a digit in some bytes of the page's text is cut off.
    pub(crate) fn has_cut_digits(&self, bytes: &Range<usize>) -> bool {
        let mut parts = overlaps(&self.cuts, bytes).chain(overlaps(&self.doubts, bytes));
        parts.any(|part| self.text[part].contains(char::is_numeric))
    }

    /// How much is cut off of the place in a spot where a pattern is best seen.
    pub(crate) fn cut_in(&self, pattern: &Pattern, spot: &Spot) -> Truncation {
        if self.cut_of(&spot.value) == Truncation::None {
            return Truncation::None;
        }
        let within = |bytes: &Range<usize>| {
            pattern.find(self.passage().within(bytes)).iter().map(|it| self.cut_of(it)).min()
        };
        within(&spot.value)
            .or_else(|| within(&self.bytes_of(&spot.scope)))
            .unwrap_or(Truncation::None)
    }

    /// The words that are drawn in place of what an entry lacks: a placeholder, or a broken image's.
    pub(crate) fn stand_in(&self, index: usize) -> Option<&'a str> {
        self.attribute(index, "stand-in").filter(|_| self.entries[index].is_visible)
    }

    /// The entries whose stand-in has a pattern, other than as an example of what to type.
    pub(crate) fn find_stand_ins(&self, pattern: &Pattern, scope: &Range<usize>) -> Vec<Spot> {
        let has = |index: &usize| {
            let Some(text) = self.stand_in(*index) else { return false };
            let is_example = |span: &Range<usize>| {
                let before = text[..span.start].to_lowercase();
                EXAMPLES.iter().any(|it| before.contains(it))
            };
            let is_garbage = matches!(pattern, Pattern::Garbage(_));
            places(pattern, text).iter().any(|it| is_garbage || !is_example(it))
        };
        scope.clone().filter(has).map(|index| self.element_spot(index)).collect()
    }

    /// What is drawn where a text was found: its line, or the stand-in that it is in.
    pub(crate) fn drawn_at(&self, spot: &Spot) -> &str {
        self.stand_in(spot.entry).unwrap_or_else(|| self.context(spot))
    }

    /// The value of a date or time field as scripts write it, which is not how it is drawn.
    pub(crate) fn coded_value(&self, index: usize) -> Option<&'a str> {
        self.attribute(index, "value")
    }

    /// The fields whose coded value has a pattern.
    pub(crate) fn find_coded(&self, pattern: &Pattern, scope: &Range<usize>) -> Vec<Spot> {
        let has = |index: &usize| {
            self.entries[*index].is_visible
                && self.coded_value(*index).is_some_and(|it| !places(pattern, it).is_empty())
        };
        scope.clone().filter(has).map(|index| self.element_spot(index)).collect()
    }

    /// The elements in a scope whose rows have others that are not drawn.
    pub(crate) fn partial_lists(&self, scope: &Range<usize>) -> impl Iterator<Item = usize> {
        self.partial_lists.iter().copied().filter(|it| scope.contains(it))
    }

    /// Whether rows that are not drawn come `"before"` or `"after"` those of a list, or leave them `"astray"`.
    pub(crate) fn lacks_rows(&self, list: usize, side: &str) -> bool {
        self.attribute(list, "undrawn").is_some_and(|it| it.contains(side))
    }

    /// Whether every list that leaves rows out has drawn each of them in turn, since the last input.
    pub(crate) fn has_drawn_all_rows(&self) -> bool {
        self.partial_lists.iter().all(|list| self.lacks_rows(*list, "seen"))
    }

    /// The overlay in which a dev server shows an error, if one has come up.
    pub(super) fn error_overlay(&self) -> Option<Spot> {
        let mut all = self.all().filter(|it| self.is_error_overlay(*it));
        all.find(|it| !self.text_of(*it).is_empty()).map(|index| self.element_spot(index))
    }

    pub(super) fn is_error_overlay(&self, index: usize) -> bool {
        let names = [self.tag(index), self.attribute(index, "id").unwrap_or("")];
        names.iter().any(|it| ERROR_OVERLAYS.contains(it))
    }
}

/// What some bytes share with each of some ranges, which are in order.
fn overlaps<'a>(
    all: &'a [Range<usize>],
    bytes: &'a Range<usize>,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let rest = all[all.partition_point(|it| it.end <= bytes.start)..].iter();
    rest.take_while(|it| it.start < bytes.end)
        .map(|it| it.start.max(bytes.start)..it.end.min(bytes.end))
}

fn places(pattern: &Pattern, text: &str) -> Vec<Range<usize>> {
    pattern.find(Passage { text, tokens: &tokenise(text) })
}
