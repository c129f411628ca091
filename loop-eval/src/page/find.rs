//! From a description of a thing to the places on the page that fit it.

use std::ops::Range;

use super::Page;
use super::fit::{Fit, Query};
use crate::text::pattern::Find;
use crate::text::token::{Passage, tokenise};
use crate::text::word::{WordSet, words};
use loop_formula::Kind;
use loop_formula::{Description, Named, Ordinal, Pattern, Pick, Thing};

/// What people call a placeholder.
static HINTS: WordSet = WordSet::new("hint placeholder prompt");
/// What is nothing but its characters.
static CODES: WordSet = WordSet::new("code reference number id pin key");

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
    pub(crate) fit: Fit,
    /// False where it may only resemble the thing. Such a spot decides nothing.
    pub(crate) sure: bool,
}

impl Spot {
    pub(super) fn fitting(self, fit: Fit) -> Self {
        Self { fit, sure: self.sure && fit > Fit::Partial, ..self }
    }
}

/// What a thing is wanted for, which tells between things of one name: the cart that holds
/// items is not the link to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SearchPurpose {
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
            fit: Fit::Full,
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
        Spot { entry: 0, scope: self.all(), value: 0..self.text.len(), fit: Fit::Full, sure: true }
    }

    /// The places in these containers that fit what a thing is, for [`pick`] to choose from.
    pub(crate) fn fitting(
        &self,
        thing: &Thing,
        containers: &[Spot],
        purpose: SearchPurpose,
    ) -> Vec<Spot> {
        let mut spots = Vec::new();
        for container in containers.iter().filter(|it| !it.scope.is_empty()) {
            let inside = self.find_part(thing, container, purpose);
            spots.extend(
                inside.into_iter().map(|spot| Spot { sure: spot.sure && container.sure, ..spot }),
            );
        }
        if purpose == SearchPurpose::Number {
            spots.iter_mut().for_each(|spot| self.leave_out_struck(spot));
        }
        spots
    }

    /// The places in one container, or beside it if it is only a text that tells whose they are.
    fn find_part(&self, thing: &Thing, container: &Spot, purpose: SearchPurpose) -> Vec<Spot> {
        let is_beside = is_beside(thing);
        let record = self.record_at(container.entry, &self.all()).filter(|_| is_beside);
        let row = Some(record.unwrap_or(container.entry)).filter(|it| self.is_row(*it));
        if let Description::Named(named @ Named { name: Some(name), kind, quoted, .. }) =
            &thing.what
            && let query = Query::new(name, *quoted)
        {
            // "The order of Ada" is her row, though a column may be called so too.
            let is_itself = |item: &usize| {
                let scope =
                    self.collection_of(*item).map_or(self.all(), |it| self.subtree(it.holder));
                kind.is_none()
                    && purpose != SearchPurpose::Number
                    && !quoted
                    && self.families_for(Some(&query), None, &scope).1
            };
            if let Some(item) = record.filter(is_itself) {
                return vec![self.element_spot(item)];
            }
            let is_cell = matches!(
                kind,
                None | Some(Kind::Cell | Kind::Column | Kind::Badge | Kind::Field | Kind::Label)
            );
            let cells =
                row.filter(|_| is_cell).map(|it| self.cells_called(it, &query)).unwrap_or_default();
            if cells.iter().any(|it| it.sure) {
                // A dash stands where a row has none.
                let is_there = |it: &Spot| {
                    purpose != SearchPurpose::Presence || !matches!(self.value(it), "-" | "–" | "—")
                };
                return cells
                    .into_iter()
                    .filter(|it| self.has_traits(named, it) && is_there(it))
                    .collect();
            }
        }
        let inside = self.find_in(thing, &container.scope, purpose);
        if !is_beside || inside.iter().any(|it| it.sure) {
            return inside;
        }
        let owner = self.owner_of(container, &self.all()).filter(|it| it.scope != container.scope);
        let near = self.upwards(container.entry).take(REACH + 1).map(|it| self.subtree(it));
        // What is beside a field ends where the next field is.
        let is_field = self.is_entry_field(container.entry);
        let owner = owner.filter(|_| !is_field);
        let is_own = |it: &Range<usize>| {
            !is_field
                || it
                    .clone()
                    .filter(|it| self.is_entry_field(*it) && self.node(*it).visible)
                    .nth(1)
                    .is_none()
        };
        let near = near.take_while(|it| {
            is_own(it) && owner.as_ref().is_none_or(|owner| it.len() < owner.scope.len())
        });
        let mut found = near
            .chain(owner.clone().map(|it| it.scope))
            .map(|it| self.find_in(thing, &it, purpose));
        found.find(|it| it.iter().any(|it| it.sure)).unwrap_or(inside)
    }

    /// What some containers stand for: for a text, the item that shows it.
    pub(crate) fn owners(&self, thing: &Thing, containers: &[Spot]) -> Vec<Spot> {
        let owner = |it: &Spot| match is_beside(thing) && self.lines_in(&it.value).len() <= 1 {
            true => self.owner_of(it, &self.all()),
            false => Some(it.clone()),
        };
        containers.iter().filter(|it| it.sure).filter_map(owner).collect()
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
        purpose: SearchPurpose,
    ) -> Vec<Spot> {
        match &thing.what {
            Description::Text(pattern) => {
                let mut spots = match purpose {
                    SearchPurpose::Presence => self.find_text(pattern, scope),
                    _ => self.mentions(pattern, scope),
                };
                spots.retain(|it| thing.within.is_none() || !self.is_offer(it));
                // What was typed is in its field and its form, though the page does not show it.
                let is_form = |it: &Thing| {
                    matches!(
                        it.what,
                        Description::Named(Named {
                            kind: Some(Kind::Field | Kind::Form | Kind::Dialog),
                            ..
                        })
                    )
                };
                if spots.is_empty() && thing.within.as_deref().is_some_and(is_form) {
                    let fields = scope
                        .clone()
                        .filter(|it| self.is_entry_field(*it))
                        .map(|it| self.element_spot(it));
                    spots.extend(
                        fields.filter(|it| self.with_value(it, |it| !pattern.find(it).is_empty())),
                    );
                    spots.extend(self.find_coded(pattern, scope));
                }
                // A placeholder is on the page, and is nothing that its field or its form holds.
                let is_held = thing.within.is_some() && !matches!(pattern, Pattern::Garbage(_));
                let is_quoted = matches!(
                    pattern,
                    Pattern::Literal(_) | Pattern::Verbatim(_) | Pattern::Garbage(_)
                );
                if spots.is_empty() && purpose == SearchPurpose::Presence && is_quoted && !is_held {
                    spots = self.find_stand_ins(pattern, scope);
                }
                let is_listed = |it: &Spot| self.record_at(it.entry, scope).is_some();
                if purpose == SearchPurpose::Container && spots.iter().any(is_listed) {
                    spots.retain(is_listed);
                }
                spots
            }
            Description::Selector(selector) => {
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
            Description::Page(name) if self.is_page(name) == Some(true) => vec![self.whole()],
            Description::Page(_) => Vec::new(),
            Description::It => Vec::new(),
            Description::Named(named) => {
                let items = self.items_saying(named, scope);
                if !items.is_empty() {
                    return items;
                }
                let several = thing.pick != Pick::The;
                let mut spots = self.find_named(named, scope, purpose, several);
                spots.retain(|spot| self.has_traits(named, spot));
                match named {
                    Named {
                        kind: None,
                        tone: None,
                        colour: None,
                        saying: Some(text @ Pattern::Literal(_)),
                        name,
                        ..
                    } if spots.iter().all(|it| !it.sure) && purpose == SearchPurpose::Presence => {
                        let alone = self.standing_for(name.as_deref().unwrap_or(""), text, scope);
                        // A comment is not the field in which it was typed.
                        spots.retain(|it| !self.is_entry_field(it.entry));
                        if alone.is_empty() { spots } else { alone }
                    }
                    _ => spots,
                }
            }
        }
    }

    /// `A plan titled "Week 1"` is that title, where nothing is called a plan. A message only
    /// tells of a plan, but a code that it cites is the code itself.
    fn standing_for(&self, noun: &str, text: &Pattern, scope: &Range<usize>) -> Vec<Spot> {
        let noun = words(noun);
        let is_cited = |it: &Spot| {
            let is_code =
                !self.value(it).contains(' ') && self.value(it).contains(char::is_numeric);
            is_code
                && noun
                    .last()
                    .is_some_and(|own| CODES.has(own) && words(self.context(it)).contains(own))
        };
        let mut spots = self.mentions(text, scope);
        spots.retain(|it| !self.is_field(it.entry) && !self.is_in_message(it) || is_cited(it));
        if HINTS.any(&noun) {
            spots.extend(self.find_stand_ins(text, scope));
        }
        spots
    }

    /// Whether a text is all of its element, but for a mark or two.
    pub(super) fn is_whole(&self, text: &Spot) -> bool {
        self.text_of(text.entry).len().min(self.context(text).len()) <= text.value.len() + 4
    }

    /// Where a text is all of an element in one place and part of a sentence in another, a
    /// property is about the first.
    pub(super) fn prefer_whole(&self, spots: &mut Vec<Spot>) {
        let is_whole = |spot: &Spot| self.is_whole(spot);
        if spots.iter().any(is_whole) {
            spots.retain(is_whole);
        }
    }

    pub(super) fn has_traits(&self, named: &Named, spot: &Spot) -> bool {
        let says = |pattern: &Pattern| {
            !self.find_text(pattern, &spot.scope).is_empty()
                || self.with_value(spot, |value| !pattern.find(value).is_empty())
        };
        named.saying.as_ref().is_none_or(says)
            && named.colour.is_none_or(|colour| {
                // A toast's ground is often on a part of it.
                let parts = spot.scope.clone().take(if self.is_in_message(spot) { 4 } else { 1 });
                self.has_colour(spot, colour) != Some(false)
                    || parts
                        .skip(1)
                        .any(|it| self.has_colour(&self.element_spot(it), colour) == Some(true))
            })
    }

    /// Whether an element is there to be found for a purpose. An empty one has no size, and a
    /// styled checkbox hides the real one.
    pub(super) fn serves(&self, index: usize, purpose: SearchPurpose) -> bool {
        let is_hollow = || {
            self.subtree(index)
                .all(|inner| self.node(inner).text().is_none_or(|text| text.text.trim().is_empty()))
        };
        self.is_shown(index)
            || self.role(index) == "combobox"
                && self.parent(index).is_some_and(|it| self.is_shown(it))
            || match purpose {
                SearchPurpose::Presence => false,
                SearchPurpose::Control => {
                    self.element(index).is_some_and(|element| element.checked.is_some())
                        || self.tag(index) == "option"
                }
                SearchPurpose::Container | SearchPurpose::Text | SearchPurpose::Number => {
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
            (Some(value), text) if !value.is_empty() || text.is_empty() => value,
            // What an empty editor shows is its placeholder.
            (Some(value), _) if self.attribute(spot.entry, "editor").is_some() => value,
            (None, "") => self.attribute(spot.entry, "aria-valuenow").unwrap_or(""),
            (_, text) => text,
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

/// Whether a thing may be beside what it is said to be of, rather than inside it: "the price of
/// the lamp". "X in the sidebar" must not be found next to the sidebar.
fn is_beside(thing: &Thing) -> bool {
    let Some(owner) = thing.within.as_deref() else { return false };
    match (&thing.what, &owner.what) {
        (Description::Selector(_) | Description::Page(_) | Description::It, _) => false,
        (_, Description::Text(_)) => true,
        (Description::Named(Named { kind: Some(Kind::Item | Kind::Row | Kind::Card), .. }), _) => {
            false
        }
        (Description::Text(pattern), _)
            if !matches!(pattern, Pattern::Form(_) | Pattern::Like(_)) =>
        {
            false
        }
        (_, Description::Named(named)) => {
            matches!(named.kind, None | Some(Kind::Field | Kind::Dropdown))
                && owner.pick != Pick::Every
        }
        (_, Description::Selector(_) | Description::Page(_) | Description::It) => false,
    }
}

/// Those of the places that fit which are meant, in document order.
pub(crate) fn pick(pick: Pick, mut spots: Vec<Spot>) -> Vec<Spot> {
    if spots.iter().any(|spot| spot.sure) {
        spots.retain(|spot| spot.sure);
    }
    let best = spots.iter().map(|spot| spot.fit).max().unwrap_or(Fit::Full);
    let least = match pick {
        Pick::The => best,
        Pick::Every => best.min(Fit::Near),
        Pick::Any | Pick::At(_) => Fit::Partial,
    };
    spots.retain(|spot| spot.fit >= least);
    spots.sort_by_key(|spot| (spot.entry, spot.value.start));
    spots.dedup_by_key(|spot| (spot.entry, spot.value.start));
    match pick {
        Pick::At(Ordinal::Nth(n)) => spots.into_iter().skip(n.saturating_sub(1)).take(1).collect(),
        Pick::At(Ordinal::Last) => spots.pop().into_iter().collect(),
        Pick::The | Pick::Any | Pick::Every => spots,
    }
}
