//! The values that a name stands for: by a label, by markup, or by their form alone.

use std::ops::Range;

use loop_formula::{Kind, Named, Pattern, TextForm};

use super::binding::distinct;
use super::collections::CollectionRole;
use super::fields::FORMS;
use super::fit::{Fit, GENERIC, OPTIONAL, Query};
use super::lines::TextLine;
use super::{Page, SearchPurpose, Spot};
use crate::text::word::{Word, words};

impl Page<'_> {
    /// The values, fields and controls that have a name.
    pub(super) fn values_called(
        &self,
        query: &Query,
        scope: &Range<usize>,
        purpose: SearchPurpose,
    ) -> Vec<Spot> {
        let marked = self.elements(scope).filter_map(|index| {
            let is_named_by_text = self.is_control(index) && !self.is_entry_field(index);
            let own = is_named_by_text
                .then(|| query.fit(&words(self.text_of(index)), || self.setting(index)));
            let fit = self
                .marked_as(query, index)
                .max(own.flatten())
                .filter(|_| self.serves(index, purpose))?;
            Some(self.without_label(query, self.control_spot(index).fitting(fit)))
        });
        let mut spots: Vec<Spot> = marked.chain(self.labelled(query, scope, purpose)).collect();
        for spot in &mut spots {
            let is_link = self.is_in_control(spot.entry)
                && !self.shows_value(spot)
                && !self.is_entry_field(spot.entry);
            spot.sure &= !is_link
                || purpose != SearchPurpose::Number
                    && (purpose != SearchPurpose::Presence || query.quoted);
        }
        for test in [&(|it: &Spot| self.suits(it, purpose)) as &dyn Fn(&Spot) -> bool, &|it| {
            self.is_shown(it.entry)
                || purpose == SearchPurpose::Control
                || self.is_settable(it.entry)
        }] {
            if spots.iter().any(|it| it.sure && test(it)) {
                spots.retain(test);
            }
        }
        distinct(spots, false)
    }

    /// Whether a spot is the sort of thing that a purpose asks for.
    fn suits(&self, spot: &Spot, purpose: SearchPurpose) -> bool {
        let control = self.control_at(spot.entry);
        match purpose {
            SearchPurpose::Presence | SearchPurpose::Container => true,
            SearchPurpose::Text => {
                control.is_none_or(|it| self.is_entry_field(it)) || self.shows_value(spot)
            }
            SearchPurpose::Number => {
                self.shows_value(spot) && self.lines_in(&spot.value).len() <= 2
            }
            SearchPurpose::Control => control.is_some(),
        }
    }

    /// What a name stands for where nothing is called so: "the price" is the text that is a price.
    pub(super) fn find_implied(&self, query: &Query, scope: &Range<usize>) -> Vec<Spot> {
        let Some((head, modifiers)) = query.words.split_last() else { return Vec::new() };
        let is = |word: &str| *head == Word::new(word);
        let shown = |test: &dyn Fn(usize) -> bool| -> Vec<Spot> {
            self.elements(scope)
                .filter(|it| test(*it) && self.is_shown(*it))
                .map(|it| self.element_spot(it))
                .collect()
        };
        let mut spots = if let Some((_, form)) = FORMS.iter().find(|(word, _)| is(word)) {
            let mut found = self.values_of_form(*form, scope);
            // The price of a page's own product is the largest, and is on no card.
            let size =
                |it: &Spot| self.lines_in(&it.value).first().map_or(0.0, |it| self.size_of(it));
            let largest = found.iter().map(size).fold(0.0, f32::max);
            for spot in found.iter_mut().filter(|_| *form == TextForm::Price) {
                let is_own = size(spot) >= largest && self.record_at(spot.entry, scope).is_none();
                spot.fit = if is_own { Fit::Near } else { Fit::Implied };
            }
            [found, self.find_text(&Pattern::Garbage(None), scope)].concat()
        } else if is("rating") {
            let is_star = |it: usize| {
                self.text_of(it).starts_with(['★', '⭐'])
                    || self.names(it).classes.iter().any(|it| it.contains(&Word::new("star")))
            };
            let is_starred = |line: &&TextLine| {
                let own =
                    self.upwards(line.entry).take(3).filter(|it| self.lines_of(*it).len() == 1);
                self.is_bare_value(&line.bytes)
                    && !self.read(line).starts_with('(')
                    && own.last().is_some_and(|it| self.subtree(it).any(is_star))
            };
            let lines = self.lines_in(&self.bytes_of(scope)).iter().filter(is_starred);
            lines.map(|it| self.line_spot(it).fitting(Fit::Implied)).collect()
        } else if is("title") {
            self.find_kind(Kind::Heading, &Named::default(), scope, SearchPurpose::Text)
        } else if is("chat") || is("conversation") || is("transcript") {
            shown(&|index| self.role(index) == "log")
        } else if is("hud") {
            shown(&|index| self.tag(index) == "body" && !self.text_of(index).is_empty())
        } else if is("result") || is("display") || is("output") {
            shown(&|index| self.tag(index) == "output")
        } else if is("count") || is("number") || is("value") {
            return self.counters(query, scope);
        } else {
            Vec::new()
        };
        spots.retain(|spot| {
            let around = std::cell::LazyCell::new(|| self.setting(spot.entry));
            modifiers.iter().all(|word| OPTIONAL.has(word) || around.contains(word))
        });
        spots
    }

    /// "The result count": the line that counts what is listed, or else the only number.
    fn counters(&self, query: &Query, scope: &Range<usize>) -> Vec<Spot> {
        let lines = self.lines_in(&self.bytes_of(scope));
        let is_plain = query.words.iter().all(|it| GENERIC.has(it) || OPTIONAL.has(it));
        let is_set = |entry: usize| is_plain || query.is_in(&self.setting(entry));
        let mut numbers = lines.iter().filter(|it| self.is_bare_value(&it.bytes));
        if let (Some(only), None) = (numbers.next(), numbers.next()) {
            return Some(self.line_spot(only)).filter(|it| is_set(it.entry)).into_iter().collect();
        }
        let above = |family: super::families::Family| {
            if family.role != CollectionRole::Records {
                return None;
            }
            let says_none = lines.iter().find(|it| {
                self.says_none(&self.subtree(it.entry)) && self.holds(family.holder, it.entry)
            });
            let first = family
                .items
                .first()
                .copied()
                .or(says_none.map(|it| it.entry))
                .unwrap_or(family.holder);
            let before =
                self.lines_in(&(self.bytes_of(scope).start..self.entries[first].text.start));
            let counts = |it: &&TextLine| {
                let tokens = self.passage().within(&it.bytes).tokens;
                let is_plural = |it: &str| {
                    loop_formula::inflect::singular(it).is_some()
                        || matches!(it, "found" | "result" | "item")
                };
                tokens.len() <= 8
                    && self.record_at(it.entry, scope).is_none()
                    && !self.read(it).ends_with(')')
                    && self.read(it).to_lowercase().split(' ').any(is_plural)
                    && self.card_at(it.entry, scope).is_none_or(|it| self.holds(it, first))
                    && tokens.iter().any(|it| it.quantity().is_some_and(|it| it.unit.is_none()))
                    && !self.is_in_control(it.entry)
                    && self.item_at(it.entry, scope).is_none_or(|it| self.holds(it, first))
            };
            before
                .iter()
                .rev()
                .take(12)
                .find(counts)
                .map(|it| self.line_spot(it).fitting(Fit::Implied))
        };
        let families = if is_plain { self.families_for(None, None, scope).0 } else { Vec::new() };
        families.into_iter().filter_map(above).collect()
    }
}
