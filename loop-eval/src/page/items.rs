//! One item: which it is, and its place among the others.

use std::ops::Range;

use loop_formula::{Kind, Pattern, TextForm};

use super::collections::CollectionRole;
use super::fit::{Fit, Query};
use super::layers::PageLayer;
use super::lines::TextLine;
use super::{Page, Spot};
use crate::scene::NodeId;
use crate::text::word::{WordSet, content_words, words};

/// How a button opens that offers a state, and so does not show it: "Mark paid".
static OFFERING: WordSet =
    WordSet::new("mark set make move change start stop finish switch turn go upgrade");

impl Page<'_> {
    /// The items that an entry is in, from the innermost, each with what it is.
    fn items_over(
        &self,
        index: usize,
        scope: &Range<usize>,
    ) -> impl Iterator<Item = (usize, CollectionRole)> {
        let start = scope.start;
        let around = self.upwards(index).take_while(move |it| *it >= start);
        around.filter_map(|it| Some((it, self.collection_of(it)?.role)))
    }

    /// The row or card that an entry is in. A bullet on a card is a part of that card.
    pub(super) fn record_at(&self, index: usize, scope: &Range<usize>) -> Option<usize> {
        let is_detail = |item: usize| {
            let owner = self.collection_of(item).and_then(|it| it.owner);
            self.lines_of(item).len() <= 1 && owner.is_some_and(|it| it > scope.start)
        };
        let mut items = self.items_over(index, scope);
        items
            .find(|(it, role)| *role == CollectionRole::Records && !is_detail(*it))
            .map(|(it, _)| it)
    }

    /// The item that an entry is in, of whatever collection is most like a list.
    pub(super) fn item_at(&self, index: usize, scope: &Range<usize>) -> Option<usize> {
        let of = |wanted: &[CollectionRole]| {
            self.items_over(index, scope).find(|(_, it)| wanted.contains(it))
        };
        self.record_at(index, scope)
            .or_else(|| Some(of(&[CollectionRole::Blocks, CollectionRole::Figures])?.0))
    }

    /// The box of a few lines that an entry is in, which is a card though it has no neighbours.
    pub(super) fn card_at(&self, index: usize, scope: &Range<usize>) -> Option<usize> {
        let mut around = self.upwards(index).take_while(|it| *it >= scope.start).take(8);
        let is_card = |it: &usize| self.is_box(*it) || self.is_marked(*it, Kind::Card);
        let card = around.find(|it| is_card(it) && self.lines_of(*it).len() > 1)?;
        let is_frame =
            self.text_of(card).len() * 5 > self.text.len() * 4 && self.lines_of(card).len() > 12;
        (!is_frame && !self.is_chrome(card)).then_some(card)
    }

    /// What a text stands for: its item, its box, or what it is the title of.
    pub(crate) fn owner_of(&self, text: &Spot, scope: &Range<usize>) -> Option<Spot> {
        let line = self.lines_in(&text.value).first()?;
        if let Some(record) = self.record_at(text.entry, scope) {
            return Some(self.element_spot(record));
        }
        let is_heading = self.heading_at(text.entry).is_some();
        let (item, card) = (self.item_at(text.entry, scope), self.card_at(text.entry, scope));
        // Two blocks of a card can be alike by chance.
        let is_part = item.zip(card).is_some_and(|(item, card)| {
            card < item
                && self.title_of(card).is_some_and(|it| it.bytes == line.bytes)
                && is_heading
        });
        let holds_list = |it: &usize| {
            self.has_list(&self.subtree(*it)) && !is_heading && self.lines_of(*it).len() > 12
        };
        // A card's title stands for the card, and one of its tags or choices for itself.
        let is_title = |it: &usize| self.title_of(*it).is_some_and(|it| it.bytes == line.bytes);
        let choice =
            self.items_over(text.entry, scope).next().filter(|it| it.1 == CollectionRole::Choices);
        let card =
            card.filter(|it| !holds_list(it) && (choice.is_none() || is_title(it) && is_heading));
        let found = item.filter(|_| !is_part).or(card);
        let titled = || {
            let heading = self.heading_at(text.entry)?;
            let is_page = self.main_headings().contains(&heading) && *scope == self.all();
            let region = if is_page { self.whole() } else { self.region(line, scope) };
            Some(Spot { value: self.bytes_of(&region.scope), ..region })
        };
        let lesser = || {
            let mut around = self.upwards(text.entry).take_while(|it| *it >= scope.start);
            let group = around.find(|it| self.lines_of(*it).len() > 1);
            let group = group.filter(|it| self.lines_of(*it).len() <= 6);
            let item = self.items_over(text.entry, scope).next().map(|(it, _)| it);
            self.element_spot(item.or(group).unwrap_or(text.entry))
        };
        Some(found.map(|it| self.element_spot(it)).or_else(titled).unwrap_or_else(lesser))
    }

    /// The line that tells an item from the others: its heading, or its largest words.
    pub(super) fn title_of(&self, item: usize) -> Option<&TextLine> {
        let has_words = |it: &&TextLine| {
            let text = self.read(it);
            text.chars().filter(|c| c.is_alphabetic()).count() > 2 && !self.is_bare_value(&it.bytes)
        };
        let lines = || self.lines_of(item).iter().take(8);
        let is_dated = |it: &&TextLine| {
            !self.find_text(&Pattern::Form(TextForm::Date), &self.subtree(it.entry)).is_empty()
        };
        let largest = || {
            lines()
                .filter(has_words)
                .filter(|it| !is_dated(it))
                .reduce(|a, b| if self.size_of(b) > self.size_of(a) { b } else { a })
        };
        lines()
            .find(|it| self.heading_at(it.entry).is_some())
            .or_else(largest)
            .or_else(|| lines().next())
    }

    /// The places where a text stands for itself: not in a toast, and if it is the whole of a line
    /// anywhere, only there.
    pub(crate) fn mentions(&self, text: &Pattern, scope: &Range<usize>) -> Vec<Spot> {
        let mut spots = self.find_text(text, scope);
        if spots.iter().any(|spot| !self.is_in_message(spot)) {
            spots.retain(|spot| !self.is_in_message(spot));
        }
        self.prefer_whole(&mut spots);
        spots
    }

    /// The rows, cards or entries that show a text. Those that it is the title of fit best.
    pub(crate) fn items_showing(
        &self,
        text: &Pattern,
        kind: Option<Kind>,
        scope: &Range<usize>,
    ) -> Vec<Spot> {
        let is_page = *scope == self.all();
        let item = |text: Spot| {
            let layer = self.layer_of(text.entry);
            let is_record = self.record_at(text.entry, scope).is_some();
            let is_passing = layer == PageLayer::Toast
                || !is_record
                    && self.upwards(text.entry).take(4).any(|it| self.is_whole_message(it));
            let is_chosen = self.control_at(text.entry).is_some_and(|it| self.is_entry_field(it));
            if is_passing || is_chosen && !is_record || self.is_offer(&text) {
                return None;
            }
            let item = self.owner_of(&text, scope)?;
            let role = self.collection_of(item.entry).map(|it| it.role);
            let is_of_kind = match kind {
                _ if role == Some(CollectionRole::Choices) => {
                    // Choices side by side are filters, and one above another may be a list.
                    let is_list = self
                        .collection_of(item.entry)
                        .is_some_and(|it| self.are_stacked(&it.items));
                    !is_page
                        || (is_list || self.is_marked_item(item.entry)) && kind == Some(Kind::Item)
                }
                Some(Kind::Row) => {
                    role.is_some() || (2..=8).contains(&self.lines_of(item.entry).len())
                }
                Some(Kind::Card) => {
                    (role.is_some() || self.is_box(item.entry))
                        && item.scope != self.all()
                        && (layer != PageLayer::Dialog || role.is_some())
                }
                _ => true,
            };
            let is_title =
                self.title_of(item.entry).is_some_and(|it| it.bytes.contains(&text.value.start));
            let is_listed = is_record && (kind != Some(Kind::Row) || self.is_row(item.entry));
            let fit = match (is_listed, is_title, self.is_whole(&text)) {
                (true, true, true) => Fit::Full,
                (true, true, _) | (true, _, true) | (_, true, true) => Fit::Near,
                _ => Fit::Implied,
            };
            // A name in a sentence, "Welcome back, Ada", is no item.
            let sure = role.is_some()
                || is_title
                || self.is_whole(&text)
                || self.is_box(item.entry) && self.lines_of(item.entry).len() <= 12;
            is_of_kind.then(|| Spot { sure, ..item }.fitting(fit))
        };
        let mut items: Vec<Spot> =
            self.find_text(text, scope).into_iter().filter_map(item).collect();
        let is_own = |it: &Spot| match kind {
            Some(Kind::Row) => self.is_row(it.entry),
            Some(Kind::Card) => self.collection_of(it.entry).is_some() && !self.is_row(it.entry),
            _ => self.collection_of(it.entry).is_some_and(|it| {
                it.role >= CollectionRole::Figures && it.role != CollectionRole::Lines
            }),
        };
        if items.iter().any(is_own) {
            items.retain(is_own);
        }
        items.sort_by_key(|it| (it.entry, std::cmp::Reverse(it.fit)));
        items.dedup_by_key(|it| it.entry);
        items
    }

    /// Those of the items that show a text which a noun fits too: "the Acme invoice", "the Monday dinner".
    pub(super) fn those_called(&self, mut items: Vec<Spot>, text: &str, noun: &Query) -> Vec<Spot> {
        let is_titled = |it: &Spot| {
            self.title_of(it.entry).is_some_and(|it| noun.is_in(self.words_of(it)))
                && self.lines_in(&it.value).len() < 16
        };
        if items.iter().any(is_titled) {
            items.retain(is_titled);
            return items;
        }
        let was_another =
            self.around.memory.has_title(&[content_words(text), noun.words.clone()].concat());
        let called = |item: Spot| {
            let mut lines = self
                .lines_in(&item.value)
                .iter()
                .filter(|it| content_words(self.read(it)) == noun.words);
            let part = lines.find_map(|it| {
                self.items_over(it.entry, &(item.scope.start + 1..item.scope.end))
                    .find(|(it, _)| self.lines_of(*it).len() > 2)
            });
            let sure = !was_another || part.is_some();
            Spot { sure, fit: item.fit, ..part.map_or(item, |(it, _)| self.element_spot(it)) }
        };
        items.into_iter().map(called).collect()
    }

    /// The items of what a scope lists.
    pub(crate) fn items(&self, scope: &Range<usize>) -> Vec<usize> {
        let all = &self.collections().all;
        let own = all.binary_search_by_key(&scope.start, |it| it.holder).ok().map(|at| &all[at]);
        match own
            .filter(|it| self.is_list(it.holder) || it.is_table || self.tag(it.holder) == "select")
        {
            Some(own) => own.items.clone(),
            None => {
                let family = self
                    .families_for(None, None, scope)
                    .0
                    .into_iter()
                    .rev()
                    .max_by_key(|it| it.weight);
                family.map_or_else(|| self.lone_item(scope).into_iter().collect(), |it| it.items)
            }
        }
    }

    /// The one item of a part of the page that lists nothing: its only block, apart from its title.
    pub(super) fn lone_item(&self, scope: &Range<usize>) -> Option<usize> {
        let lines = self.lines_in(&self.bytes_of(scope));
        let is_page = *scope == self.all();
        let is_bar = |(at, it): &(usize, &TextLine)| {
            *at == 0 && self.heading_at(it.entry).is_some()
                || self.is_figure(it)
                || self.is_in_control(it.entry)
        };
        let body: Vec<&TextLine> =
            lines.iter().enumerate().skip_while(is_bar).map(|(_, it)| it).collect();
        let only = match body[..] {
            [only] if !is_page && lines.len() > 1 => Some(only.entry),
            _ => {
                let inner = scope.start + 1..scope.end;
                let is_wrapped = |it: &usize| {
                    self.parent(*it)
                        .is_some_and(|up| self.text_of(up) == self.text_of(*it) && !self.is_box(up))
                };
                let is_card = |it: &usize| {
                    self.is_box(*it)
                        && (2..=24).contains(&self.lines_of(*it).len())
                        && is_wrapped(it)
                        && !self.is_chrome(*it)
                        && self.layer_of(*it) == self.layer_of(scope.start)
                        && !self
                            .subtree(*it)
                            .any(|it| self.is_entry_field(it) || self.tag(it) == "h1")
                };
                let cards = self.innermost(self.elements(&inner).filter(is_card).collect());
                matches!(cards[..], [_]).then(|| cards[0])
            }
        };
        only.filter(|it| !self.is_empty_state(*it) && !self.says_none(scope))
    }

    /// The items in a place.
    pub(crate) fn item_spots(&self, place: &Spot) -> Vec<Spot> {
        self.items(&place.scope).into_iter().map(|item| self.element_spot(item)).collect()
    }

    /// Whether a scope has a list, a table or cards, so that its items are not a matter of guessing.
    pub(crate) fn has_list(&self, scope: &Range<usize>) -> bool {
        let all = &self.collections().all;
        let inside = all[all.partition_point(|it| it.holder < scope.start)..].iter();
        let mut inside = inside.take_while(|it| it.holder < scope.end);
        inside.any(|it| it.role == CollectionRole::Records || self.is_list(it.holder))
    }

    /// Which item of its collection a spot is or is in, from 0, and how many there are.
    pub(crate) fn rank(&self, spot: &Spot) -> Option<(usize, usize)> {
        let collections = self.collections();
        let mut wrappers = self
            .upwards(spot.entry)
            .take_while(|it| self.text_of(*it).len() == self.value(spot).len());
        let own = wrappers
            .find(|it| collections.places[*it].is_some())
            .filter(|_| self.lines_in(&spot.value).len() > 1);
        let around = || self.item_at(spot.entry, &self.all());
        let any = || Some(self.items_over(spot.entry, &self.all()).next()?.0);
        let (at, place) = collections.places[own.or_else(around).or_else(any)?]?;
        Some((place, collections.all[at].items.len()))
    }

    /// The same, only of a record.
    pub(crate) fn place_in_list(&self, spot: &Spot) -> Option<(usize, usize)> {
        self.rank(&self.element_spot(self.record_at(spot.entry, &self.all())?))
    }

    /// The nodes beside a spot's own.
    pub(crate) fn siblings(&self, spot: &Spot) -> impl Iterator<Item = NodeId> {
        let all = self.parent(spot.entry).into_iter().flat_map(|parent| self.children(parent));
        all.map(|sibling| self.node(sibling).id)
    }

    /// Whether a text is only what a button offers, as "Resolved" is in "Mark Resolved".
    pub(crate) fn is_offer(&self, text: &Spot) -> bool {
        let button = self.control_at(text.entry).filter(|it| self.is_kind(*it, Kind::Button));
        button.is_some_and(|it| {
            let before = self.text.get(self.entries[it].text.start..text.value.start).unwrap_or("");
            self.lines_of(it).len() == 1 && words(before).first().is_some_and(|it| OFFERING.has(it))
        })
    }
}
