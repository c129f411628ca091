//! From a description of a thing to the places on the page that fit it.

use std::ops::Range;

use super::Page;
use crate::text::pattern::Find;
use crate::text::token::{Passage, tokenise};
use crate::text::word::{content_words, words};
use loop_formula::Kind;
use loop_formula::{Named, Ordinal, Pattern, Pick, Thing, What};

/// Fits whose scores are this close are equally good.
const TIE: f32 = 0.45;
/// "Any" and "every" take in fits that are this much worse than the best.
const SPREAD: f32 = 1.3;
/// How many levels "the price of X" looks above X.
const REACH: usize = 4;

/// A place on the page that a description fits.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Spot {
    /// The element, or the drawn text, that it is or is in.
    pub(crate) entry: usize,
    /// What is inside it, with its label.
    pub(crate) scope: Range<usize>,
    /// The bytes of the page's text that are its value.
    pub(crate) value: Range<usize>,
    /// How well it fits.
    pub(crate) score: f32,
    /// False where it may only resemble the thing. Such a spot has properties, but proves no presence.
    pub(crate) sure: bool,
}

/// What a thing is wanted for, which tells between things of one name: the cart that holds
/// items is not the link to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Presence,
    Container,
    Text,
    Number,
    Control,
}

impl Page<'_> {
    pub(crate) fn element_spot(&self, index: usize) -> Spot {
        Spot {
            entry: index,
            scope: self.subtree(index),
            value: self.entries[index].text.clone(),
            score: 0.0,
            sure: true,
        }
    }

    pub(super) fn text_spot(&self, bytes: Range<usize>) -> Option<Spot> {
        let holder = self.holder(&bytes)?;
        Some(Spot { value: bytes, ..self.element_spot(holder) })
    }

    /// The places where a pattern is, in some entries.
    pub(crate) fn find_text(&self, pattern: &Pattern, scope: &Range<usize>) -> Vec<Spot> {
        let bytes = self.bytes_of(scope);
        let spans = match pattern {
            // The commonest search of all needs no tokens.
            Pattern::Garbage(kind) => crate::text::garbage::find(&self.text[bytes.clone()], *kind)
                .into_iter()
                .map(|(_, span)| span.start + bytes.start..span.end + bytes.start)
                .collect(),
            _ => pattern.find(self.passage().within(&bytes)),
        };
        let is_code = |spot: &Spot| {
            self.upwards(spot.entry).any(|up| matches!(self.tag(up), "code" | "kbd" | "samp"))
        };
        let spots = spans
            .into_iter()
            .filter_map(|span| self.text_spot(span))
            .filter(|spot| !self.blends_in(spot));
        spots.filter(|spot| *pattern != Pattern::Garbage(None) || !is_code(spot)).collect()
    }

    /// The whole page, as a place.
    pub(crate) fn whole(&self) -> Spot {
        Spot { entry: 0, scope: self.all(), value: 0..self.text.len(), score: 0.0, sure: true }
    }

    /// The places in these containers that fit what a thing is, for [`pick`] to choose from.
    pub(crate) fn fitting(
        &self,
        thing: &Thing,
        containers: &[Spot],
        purpose: Purpose,
    ) -> Vec<Spot> {
        let mut spots = Vec::new();
        for container in containers {
            let cell = match &thing.what {
                What::Named(Named {
                    name: Some(name),
                    kind: None | Some(Kind::Cell | Kind::Column),
                    saying: None,
                    ..
                }) if thing.within.is_some() => self.cell(container, name),
                _ => None,
            };
            let mut inside =
                cell.map_or_else(|| self.find_in(thing, &container.scope, purpose), |it| vec![it]);
            if inside.is_empty() && belongs_beside(thing) {
                inside = self.find_beside(thing, container, purpose);
            }
            spots.extend(
                inside.into_iter().map(|spot| Spot { sure: spot.sure && container.sure, ..spot }),
            );
        }
        if purpose == Purpose::Number {
            spots.iter_mut().for_each(|spot| self.leave_out_struck(spot));
        }
        spots
    }

    /// An old price that is struck out beside the new one is no part of the value.
    fn leave_out_struck(&self, spot: &mut Spot) {
        let is_current = |run: &&usize| {
            !self
                .upwards(**run)
                .take(3)
                .any(|above| self.element(above).is_some_and(|element| element.struck))
        };
        let mut current = self
            .runs_in(&spot.value)
            .iter()
            .filter(is_current)
            .filter(|run| !self.text_of(**run).is_empty());
        if let Some(first) = current.next() {
            let end = self.entries[*current.next_back().unwrap_or(first)].text.end;
            spot.value =
                self.entries[*first].text.start.max(spot.value.start)..end.min(spot.value.end);
        }
    }

    pub(super) fn find_in(
        &self,
        thing: &Thing,
        scope: &Range<usize>,
        purpose: Purpose,
    ) -> Vec<Spot> {
        match &thing.what {
            What::Text(pattern) => {
                let mut spots = self.find_text(pattern, scope);
                if purpose != Purpose::Presence {
                    self.prefer_whole(&mut spots);
                }
                spots
            }
            What::Selector(selector) => {
                let wanted = self.around.selectors.iter().position(|known| known == selector);
                let matches = |index: &usize| {
                    self.element(*index)
                        .zip(wanted)
                        .is_some_and(|(element, wanted)| element.matches.contains(&wanted))
                };
                scope
                    .clone()
                    .filter(matches)
                    .filter(|index| self.serves(*index, purpose))
                    .map(|index| self.element_spot(index))
                    .collect()
            }
            What::Page(name) => self.is_page(name).then(|| self.whole()).into_iter().collect(),
            What::It => Vec::new(),
            What::Named(named) => {
                let several = thing.pick != Pick::The;
                let mut spots = self.find_named(named, scope, purpose, several);
                spots.retain(|spot| self.has_traits(named, spot));
                match named {
                    // `A plan titled "Week 1"` is that title, where nothing is called a plan.
                    Named {
                        kind: None,
                        tone: None,
                        colour: None,
                        saying: Some(text @ Pattern::Literal(_)),
                        ..
                    } if spots.is_empty() && purpose == Purpose::Presence => {
                        let mentions = self.mentions(text, scope).into_iter();
                        mentions
                            .filter(|it| !self.is_in_message(it) && !self.is_field(it.entry))
                            .collect()
                    }
                    Named { name: Some(name), kind: None, saying: Some(_), .. } => {
                        spots.into_iter().map(|it| self.part_called(it, name)).collect()
                    }
                    _ => spots,
                }
            }
        }
    }

    /// Whether the address, the title, the main heading or the current link has all the words of a name.
    fn is_page(&self, name: &str) -> bool {
        let location = &self.around.location;
        let path = location.url.splitn(4, '/').nth(3).unwrap_or_default();
        let path = path.split('?').next().unwrap_or_default();
        let home = if matches!(path, "" | "index.html" | "#/") { "home" } else { "" };
        let headings =
            || self.all().filter(|index| self.is_heading(*index) && self.is_shown(*index));
        let is_chrome = |index: usize| {
            self.upwards(index).any(|up| matches!(self.tag(up), "nav" | "aside" | "footer" | "a"))
        };
        let headings = || headings().filter(|index| !is_chrome(*index));
        let top = headings().map(|index| self.tag(index)).min();
        let current = self.all().filter(|it| self.attribute(*it, "aria-current") == Some("page"));
        let main = headings()
            .filter(|it| Some(self.tag(*it)) == top)
            .chain(current)
            .map(|it| self.text_of(it));
        let wanted = content_words(name);
        [path, home, &location.title]
            .into_iter()
            .chain(main)
            .map(words)
            .any(|said| wanted.iter().all(|word| said.contains(word)))
    }

    /// Where a text is all of an element in one place and part of a sentence in another, a
    /// property is about the first.
    pub(super) fn prefer_whole(&self, spots: &mut Vec<Spot>) {
        let is_whole = |spot: &Spot| self.text_of(spot.entry).len() <= spot.value.len() + 4;
        if spots.iter().any(is_whole) {
            spots.retain(is_whole);
        }
    }

    fn has_traits(&self, named: &Named, spot: &Spot) -> bool {
        let says = |pattern: &Pattern| {
            !self.find_text(pattern, &spot.scope).is_empty()
                || self.with_value(spot, |value| !pattern.find(value).is_empty())
        };
        named.saying.as_ref().is_none_or(says)
            && named.colour.is_none_or(|colour| self.has_colour(spot, colour) != Some(false))
    }

    /// "The price of the lamp" is beside the word "lamp": in the same row, card or group.
    fn find_beside(&self, thing: &Thing, anchor: &Spot, purpose: Purpose) -> Vec<Spot> {
        for above in self.upwards(anchor.entry).take(REACH + 1) {
            let found = self.find_in(thing, &self.subtree(above), purpose);
            if !found.is_empty() || self.is_item(above) {
                return found;
            }
        }
        Vec::new()
    }

    /// Whether an element is there to be found for a purpose. An empty one has no size, and a
    /// styled checkbox hides the real one.
    pub(super) fn serves(&self, index: usize, purpose: Purpose) -> bool {
        let is_hollow = || {
            self.subtree(index)
                .all(|inner| self.node(inner).text().is_none_or(|text| text.text.trim().is_empty()))
        };
        self.is_shown(index)
            || match purpose {
                Purpose::Presence => false,
                Purpose::Control => {
                    self.element(index).is_some_and(|element| element.checked.is_some())
                        || self.tag(index) == "option"
                }
                Purpose::Container | Purpose::Text | Purpose::Number => {
                    is_hollow() && !self.is_control(index)
                }
            }
    }

    /// What a spot reads: a field's value, or its text.
    pub(crate) fn value(&self, spot: &Spot) -> &str {
        let element = self.element(spot.entry);
        let field = element
            .and_then(|element| element.value.as_deref().filter(|_| element.checked.is_none()));
        match (field, self.text[spot.value.clone()].trim()) {
            (Some(value), _) => value,
            (None, "") => self.attribute(spot.entry, "aria-valuenow").unwrap_or(""),
            (None, text) => text,
        }
    }

    pub(crate) fn with_value<T>(&self, spot: &Spot, read: impl FnOnce(Passage<'_>) -> T) -> T {
        let text = self.value(spot);
        read(Passage { text, tokens: &tokenise(text) })
    }

    /// The line, or the lines, that a spot's value is on: the value with its label.
    pub(crate) fn context(&self, spot: &Spot) -> &str {
        // A block's text ends in a line break, after which is another's.
        let end = spot.value.start + self.text[spot.value.clone()].trim_end().len();
        self.text[self.line_at(spot.value.start).start..self.line_at(end).end].trim()
    }
}

/// Whether a thing may be beside what it is said to be of, rather than inside it. Text never is:
/// "X in the sidebar" must not be found next to the sidebar.
fn belongs_beside(thing: &Thing) -> bool {
    let is_owned = match &thing.what {
        What::Named(named) => !matches!(named.kind, Some(Kind::Item | Kind::Row | Kind::Card)),
        What::Text(pattern) => matches!(pattern, Pattern::Form(_) | Pattern::Like(_)),
        What::Selector(_) | What::Page(_) | What::It => false,
    };
    let is_label = |owner: &Thing| match &owner.what {
        What::Text(_) => true,
        What::Named(named) => {
            matches!(named.kind, None | Some(Kind::Field | Kind::Dropdown))
                && owner.pick != Pick::Every
        }
        What::Selector(_) | What::Page(_) | What::It => false,
    };
    is_owned && thing.within.as_deref().is_some_and(is_label)
}

/// Those of the places that fit which are meant, in document order.
pub(crate) fn pick(pick: Pick, mut spots: Vec<Spot>) -> Vec<Spot> {
    if spots.iter().any(|spot| spot.sure) {
        spots.retain(|spot| spot.sure);
    }
    let best = spots.iter().map(|spot| spot.score).fold(f32::MIN, f32::max);
    let margin = if pick == Pick::The { TIE } else { SPREAD };
    spots.retain(|spot| spot.score >= best - margin);
    spots.sort_by_key(|spot| (spot.entry, spot.value.start));
    spots.dedup_by_key(|spot| (spot.entry, spot.value.start));
    match pick {
        Pick::At(Ordinal::Nth(n)) => spots.into_iter().skip(n.saturating_sub(1)).take(1).collect(),
        Pick::At(Ordinal::Last) => spots.pop().into_iter().collect(),
        Pick::The | Pick::Any | Pick::Every => spots,
    }
}
