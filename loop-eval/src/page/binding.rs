//! From a name, a kind or both to the things that have them.

use std::ops::Range;

use loop_formula::{Form, Kind, Named, Pattern};

use super::collections::Role;
use super::families::ANY_ITEM;
use super::fit::{Fit, GENERIC, OPTIONAL, Query};
use super::items::FORMS;
use super::layers::Layer;
use super::{Page, Purpose, Spot};
use crate::text::word::{Word, WordSet, words};

/// What people call the main collection of a page, whatever the page calls it.
static COLLECTIVE: WordSet = WordSet::new(
    "board catalog catalogue library gallery inbox timeline thread conversation chat discussion \
     transcript leaderboard directory queue tracker log tree",
);

static JOINING: WordSet = WordSet::new("signup create join");

fn has_sure(spots: &[Spot]) -> bool {
    spots.iter().any(|it| it.sure)
}

/// The first of some searches that is sure of what it finds, or else all that they doubt.
fn first_sure(searches: &[&dyn Fn() -> Vec<Spot>]) -> Vec<Spot> {
    let mut doubted = Vec::new();
    for search in searches {
        let found = search();
        if has_sure(&found) {
            return found;
        }
        doubted.extend(found);
    }
    doubted
}

impl Page<'_> {
    /// The places that a name, a kind or both describe.
    pub(super) fn find_named(
        &self,
        named: &Named,
        scope: &Range<usize>,
        purpose: Purpose,
        several: bool,
    ) -> Vec<Spot> {
        let query = named.name.as_deref().map(|name| Query::new(name, named.quoted));
        let kind = named.kind.or(named.tone.map(|_| Kind::Message));
        let is_item = matches!(kind, None | Some(Kind::Item | Kind::Row | Kind::Card));
        // `The order showing "Ada"` is an item, whatever its page calls it.
        let showing = || match &named.saying {
            Some(pattern @ Pattern::Literal(text)) if is_item && !named.quoted => {
                let items = self.items_showing(pattern, kind, scope);
                query.as_ref().map_or(items.clone(), |noun| self.those_called(items, text, noun))
            }
            _ => Vec::new(),
        };
        let showing = showing();
        match (kind, &query) {
            _ if !showing.is_empty() => showing,
            (None, None) => Vec::new(),
            (Some(kind), None) => self.find_kind(kind, named, scope, purpose),
            (None, Some(query)) => self.find_by_name(query, scope, purpose, several),
            (Some(kind), Some(query)) if is_item => {
                first_sure(&[&|| self.items_called(named, query, scope, several), &|| {
                    self.of_kinds(query, super::kinds::cousins(kind), named, scope, purpose)
                }])
            }
            (Some(kind), Some(query)) => self.find_of_kind(query, kind, named, scope, purpose),
        }
    }

    /// "The Pro card", "every job card".
    fn items_called(
        &self,
        named: &Named,
        query: &Query,
        scope: &Range<usize>,
        several: bool,
    ) -> Vec<Spot> {
        let name = named.name.as_deref().unwrap_or_default();
        let is_proper = named.quoted || name.starts_with(char::is_uppercase);
        let showing = || {
            let mut found =
                self.items_showing(&Pattern::Literal(name.to_owned()), named.kind, scope);
            // The "Pro" card is not the one that offers "Everything in Pro".
            if found.iter().any(|it| it.fit == Fit::Full) {
                found.retain(|it| it.fit > Fit::Implied);
            }
            found
        };
        // "Dr. Wilson" is "Dr. James Wilson".
        let titled = || {
            let lines = self.lines_in(&self.bytes_of(scope)).iter();
            let lines = lines.filter(|it| {
                self.words_of(it).len() <= 12
                    && query.words.iter().all(|word| self.words_of(it).contains(word))
            });
            let texts =
                lines.filter(|it| self.layer_of(it.entry) != Layer::Toast).filter_map(|it| {
                    let item = self.record_at(it.entry, scope)?;
                    (self.title_of(item)?.bytes == it.bytes)
                        .then(|| self.element_spot(item).fitting(Fit::Implied))
                });
            texts.collect()
        };
        let members = || {
            let groups = self.members_of(Some(query), named.kind, scope);
            let sure =
                groups.len() == 1 && (several || query.is_descriptive() || groups[0].len() == 1);
            groups.concat().into_iter().map(|it| Spot { sure, ..self.element_spot(it) }).collect()
        };
        let marked = || {
            let is_it = |it: &usize| {
                self.is_shown(*it)
                    && !self.is_control(*it)
                    && self.marked_as(query, *it) > Some(Fit::Partial)
            };
            self.outermost(self.elements(scope).filter(is_it).collect())
                .into_iter()
                .map(|it| self.element_spot(it))
                .collect()
        };
        match (is_proper, several) {
            (true, _) => first_sure(&[&showing, &titled, &marked]),
            (false, true) => first_sure(&[&members, &showing]),
            (false, false) => first_sure(&[&showing, &titled, &marked, &members]),
        }
    }

    /// The things of the first of some kinds that has any with a name.
    fn of_kinds(
        &self,
        query: &Query,
        kinds: &[Kind],
        named: &Named,
        scope: &Range<usize>,
        purpose: Purpose,
    ) -> Vec<Spot> {
        let called = |kind: &Kind| {
            let fitted = |it: Spot| {
                let fit = self.called(query, it.entry, *kind)?;
                Some(Spot { sure: it.sure && fit > Fit::Partial, fit, ..it })
            };
            self.find_kind(*kind, named, scope, purpose)
                .into_iter()
                .filter_map(fitted)
                .collect::<Vec<_>>()
        };
        let mut all: Vec<Vec<Spot>> = kinds.iter().map(called).collect();
        let best =
            |it: &Vec<Spot>| it.iter().filter(|it| it.sure).map(|it| it.fit > Fit::Implied).max();
        let at = (0..all.len()).rev().max_by_key(|at| (best(&all[*at]), !all[*at].is_empty()));
        at.map_or_else(Vec::new, |at| all.swap_remove(at))
    }

    fn find_of_kind(
        &self,
        query: &Query,
        kind: Kind,
        named: &Named,
        scope: &Range<usize>,
        purpose: Purpose,
    ) -> Vec<Spot> {
        let kinds = [&[kind], super::kinds::cousins(kind)].concat();
        let name = named.name.clone().unwrap_or_default();
        let marked = || {
            let mut found = self.of_kinds(query, &kinds, named, scope, purpose);
            // What lacks a word of a control's name is another control.
            found.retain(|it| {
                it.sure
                    || it.fit > Fit::Partial
                    || !self.is_control(it.entry)
                    || self.is_entry_field(it.entry)
            });
            if kind == Kind::Tab && purpose == Purpose::Container {
                found = found.into_iter().filter_map(|it| self.opened_by(it)).collect();
            }
            found
        };
        let by_text = || match named.quoted {
            true => self.find_text(&Pattern::Literal(name.clone()), scope),
            false => Vec::new(),
        };
        let by_setting = || self.find_by_setting(query, kind, named, scope, purpose);
        let values = || {
            let mut found = self.values_called(query, scope, purpose);
            found.retain(|it| kind != Kind::Badge || self.shows_value(it));
            found
        };
        let regions = || self.containers_called(query, scope, purpose);
        let doubted =
            |spots: Vec<Spot>| spots.into_iter().map(|it| Spot { sure: false, ..it }).collect();
        let listed = || {
            let mut found = regions();
            let lists = |it: &Spot| {
                self.has_list(&it.scope)
                    || self.items(&it.scope).len() > 1
                    || self.marked_as(query, it.entry) > Some(Fit::Partial)
            };
            found.iter_mut().for_each(|it| {
                it.sure &= it.scope != self.all() && (purpose != Purpose::Presence || lists(it))
            });
            found
        };
        let of_family = || {
            let (families, is_named) = self.families_for(Some(query), Some(kind), scope);
            let is_it = |it: &&super::families::Family| {
                self.narrowed(it, query, is_named).is_some_and(|all| all == it.items)
            };
            let families: Vec<_> = families.iter().filter(is_it).cloned().collect();
            let found = self.holders(&families, kind, scope, purpose);
            if named.quoted && !is_named { doubted(found) } else { found }
        };
        match kind {
            _ if named.tone.is_some() => first_sure(&[&marked, &by_text, &by_setting]),
            Kind::Section | Kind::Sidebar | Kind::Header | Kind::Menu
                if named.quoted || kind == Kind::Section =>
            {
                first_sure(&[&regions, &marked])
            }
            Kind::Section | Kind::Sidebar | Kind::Header | Kind::Menu => {
                first_sure(&[&marked, &by_setting, &regions])
            }
            Kind::Column => first_sure(&[&|| self.columns_called(query, scope), &regions, &marked]),
            Kind::List | Kind::Table => first_sure(&[&marked, &listed, &of_family]),
            Kind::Form => first_sure(&[&marked, &by_setting, &|| {
                let mut found = regions();
                found
                    .iter_mut()
                    .for_each(|it| it.sure &= it.scope.clone().any(|it| self.is_entry_field(it)));
                found
            }]),
            Kind::Message | Kind::Toast | Kind::Banner => first_sure(&[
                &marked,
                &by_text,
                &|| {
                    let mut found = values();
                    found.retain(|it| !self.is_in_control(it.entry));
                    found
                },
                &by_setting,
            ]),
            Kind::Badge | Kind::Label | Kind::Tooltip | Kind::Cell | Kind::Icon => {
                first_sure(&[&marked, &by_text, &values, &by_setting])
            }
            Kind::Spinner | Kind::Dialog | Kind::Image | Kind::Checkbox | Kind::Radio => {
                first_sure(&[&marked, &by_setting])
            }
            Kind::Button | Kind::Link | Kind::Tab => first_sure(&[&marked, &by_setting, &|| {
                // A `div` that is clicked has the name, and nothing that says what it is.
                let is_it = |it: &Spot| {
                    it.fit == Fit::Full
                        && self.heading_at(it.entry).is_none()
                        && self.lines_in(&it.value).len() == 1
                };
                doubted(
                    self.values_called(query, scope, Purpose::Control)
                        .into_iter()
                        .filter(is_it)
                        .collect(),
                )
            }]),
            Kind::Field | Kind::Dropdown | Kind::Slider if purpose == Purpose::Presence => {
                first_sure(&[&marked, &by_setting, &|| doubted(values())])
            }
            _ => first_sure(&[&marked, &values, &by_setting]),
        }
    }

    /// What a tab shows while it is the selected one.
    fn opened_by(&self, tab: Spot) -> Option<Spot> {
        if self.is_in_state(&tab, loop_formula::State::Selected) == Some(false) {
            return None;
        }
        let id = self.attribute(tab.entry, "aria-controls");
        let panel = self.all().find(|it| {
            id.is_some() && self.attribute(*it, "id") == id && !self.text_of(*it).is_empty()
        });
        Some(Spot {
            fit: tab.fit,
            sure: tab.sure,
            ..panel.map_or(self.whole(), |it| self.element_spot(it))
        })
    }

    /// The cells under each header that has a name.
    fn columns_called(&self, query: &Query, scope: &Range<usize>) -> Vec<Spot> {
        let tables = self.collections().all.iter().filter(|it| it.is_table);
        let rows = tables.flat_map(|it| &it.items).filter(|it| scope.contains(it));
        rows.flat_map(|row| self.cells_called(*row, query)).collect()
    }

    /// Things of the kind that only their surroundings name, or whose name merely describes them.
    fn find_by_setting(
        &self,
        query: &Query,
        kind: Kind,
        named: &Named,
        scope: &Range<usize>,
        purpose: Purpose,
    ) -> Vec<Spot> {
        let mut all = self.find_kind(kind, named, scope, purpose);
        if query.quoted {
            return Vec::new();
        } else if matches!(kind, Kind::Button | Kind::Link | Kind::Tab | Kind::Option) {
            let is_submit = kind == Kind::Button && query.words == [Word::new("submit")];
            let is_in_form = |it: &Spot| self.upwards(it.entry).any(|up| self.tag(up) == "form");
            all.retain(|it| {
                is_submit
                    && matches!(self.attribute(it.entry, "type"), None | Some("submit"))
                    && is_in_form(it)
            });
            return all;
        } else if kind == Kind::Heading {
            let is_main = query
                .words
                .iter()
                .all(|it| OPTIONAL.has(it) || self.page_names().concat().contains(it));
            let bare = Named { name: None, ..named.clone() };
            return if is_main { self.find_kind(kind, &bare, scope, purpose) } else { Vec::new() };
        }
        let is_set_in = |it: &Spot| query.is_in(&self.setting(it.entry));
        let is_control =
            matches!(kind, Kind::Field | Kind::Checkbox | Kind::Radio | Kind::Dropdown);
        if all.iter().any(is_set_in) || is_control && all.len() > 1 {
            all.retain(is_set_in);
            return all;
        }
        if kind == Kind::Form
            && let Some(form) = self.account_form(query, &all)
        {
            return vec![form];
        }
        // The one field with no label of its own is any field that is asked for.
        let is_nameless = |it: &Spot| {
            is_control
                && purpose != Purpose::Presence
                && self.element(it.entry).is_some_and(|it| it.label.is_none())
        };
        all.iter_mut().for_each(|it| {
            it.sure &= query.is_descriptive() || kind == Kind::Spinner || is_nameless(it)
        });
        all
    }

    /// The form for signing in, which asks for a password and little else, or that for signing up.
    fn account_form(&self, query: &Query, forms: &[Spot]) -> Option<Spot> {
        let is_to_join = *query.head()? == Word::new("signup");
        let fits = |form: &&Spot| {
            let fields = || form.scope.clone().filter(|it| self.is_entry_field(*it));
            let secrets =
                fields().filter(|it| self.attribute(*it, "type") == Some("password")).count();
            let joins = self
                .lines_in(&form.value)
                .iter()
                .filter(|it| {
                    self.control_at(it.entry)
                        .is_some_and(|it| self.attribute(it, "type") == Some("submit"))
                })
                .any(|it| JOINING.any(self.words_of(it)));
            secrets > 0 && (joins || secrets > 1 || fields().count() > 2) == is_to_join
        };
        forms
            .iter()
            .filter(|_| is_to_join || query.head() == Some(&Word::new("login")))
            .find(fits)
            .cloned()
    }

    /// The places that have a name, whatever their kind.
    fn find_by_name(
        &self,
        query: &Query,
        scope: &Range<usize>,
        purpose: Purpose,
        several: bool,
    ) -> Vec<Spot> {
        let values = || self.values_called(query, scope, purpose);
        let implied = || self.find_implied(query, scope);
        let containers = || self.containers_called(query, scope, purpose);
        let members = |must_be_named: bool| {
            let is_named = query.head().is_some_and(|it| ANY_ITEM.has(it))
                || self.families_for(Some(query), None, scope).1;
            let groups = if is_named || !must_be_named {
                self.members_of(Some(query), None, scope)
            } else {
                Vec::new()
            };
            let sure =
                groups.len() == 1 && !query.quoted && (is_named || purpose != Purpose::Presence);
            groups
                .concat()
                .into_iter()
                .map(|it| Spot { sure, ..self.element_spot(it) })
                .collect::<Vec<_>>()
        };
        let fields = || {
            let mut found = values();
            found.retain(|it| self.item_at(it.entry, scope).is_some());
            found
        };
        // What each item has is one value only where nothing else has the name.
        let one = || {
            let mut found = values();
            let is_own = |it: &Spot| {
                it.sure
                    && it.fit > Fit::Implied
                    && self.record_at(it.entry, &(scope.start + 1..scope.end)).is_none()
            };
            if found.iter().any(is_own) {
                found.retain(is_own);
            }
            let is_field =
                |it: &Spot| it.sure && it.fit == Fit::Full && self.is_entry_field(it.entry);
            if purpose == Purpose::Text && found.iter().any(is_field) {
                found.retain(|it| is_field(it) || self.label_of(it).is_some());
            }
            found
        };
        match (purpose, several) {
            (Purpose::Text | Purpose::Number, true) => {
                first_sure(&[&fields, &|| members(true), &values, &implied, &|| members(false)])
            }
            (Purpose::Container | Purpose::Presence, true) => {
                first_sure(&[&|| members(true), &values, &implied, &containers, &|| members(false)])
            }
            (Purpose::Container, false) => first_sure(&[&containers, &values, &implied]),
            (Purpose::Text, false)
                if query.head().is_some_and(|it| ANY_ITEM.has(it) || COLLECTIVE.has(it)) =>
            {
                first_sure(&[&containers, &values, &implied])
            }
            (Purpose::Text, false) => first_sure(&[&one, &implied, &containers]),
            _ => first_sure(&[&one, &implied]),
        }
    }

    /// The parts of a scope that have a name: by their markup, their title, or what they list.
    fn containers_called(
        &self,
        query: &Query,
        scope: &Range<usize>,
        purpose: Purpose,
    ) -> Vec<Spot> {
        let own = || {
            let is_it = |it: usize| {
                let is_holder = !self.is_control(it)
                    && !self.is_heading(it)
                    && self.serves(it, purpose)
                    && self.layer_of(it) != Layer::Toast;
                let fit = self.marked_as(query, it).filter(|_| is_holder)?;
                // A badge that counts the cart is not the cart.
                let is_small = self.lines_of(it).len() == 1 && self.subtree(it).len() <= 2;
                Some(self.element_spot(it).fitting(if is_small {
                    fit.min(Fit::Implied)
                } else {
                    fit
                }))
            };
            let marked = self.elements(scope).filter_map(is_it);
            let mut found =
                distinct(marked.chain(self.regions_called(query, scope)).collect(), true);
            let is_tile = |it: &Spot| {
                self.item_at(it.entry, scope)
                    .and_then(|it| self.collection_of(it))
                    .is_some_and(|it| it.role == Role::Figures)
            };
            if query.head().is_some_and(|it| COLLECTIVE.has(it)) {
                found.retain(|it| it.fit > Fit::Implied || self.has_list(&it.scope));
            }
            if found.iter().any(|it| it.sure && !is_tile(it)) {
                found.retain(|it| !is_tile(it));
            }
            found
        };
        let is_page = *scope == self.all();
        let opened = || {
            let tabs = self.current_choices().filter(|it| scope.contains(it));
            let tabs = tabs.filter(|it| self.called(query, *it, Kind::Tab) > Some(Fit::Partial));
            tabs.filter_map(|it| self.opened_by(self.element_spot(it))).collect()
        };
        let page = || {
            let is_it = is_page && self.page_names().iter().any(|it| query.is_in(it));
            is_it.then(|| self.whole()).into_iter().collect()
        };
        let listed = || {
            let is_any = query.head().is_some_and(|it| COLLECTIVE.has(it) || ANY_ITEM.has(it));
            let (mut families, is_named) = self.families_for(Some(query), None, scope);
            families.retain(|it| {
                (is_any || is_named) && it.role >= Role::Blocks && purpose != Purpose::Presence
            });
            families.iter().map(|it| self.element_spot(it.holder)).collect()
        };
        first_sure(&[&own, &opened, &listed, &page])
    }

    /// The values, fields and controls that have a name.
    pub(super) fn values_called(
        &self,
        query: &Query,
        scope: &Range<usize>,
        purpose: Purpose,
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
                || purpose != Purpose::Number && (purpose != Purpose::Presence || query.quoted);
        }
        for test in [&(|it: &Spot| self.suits(it, purpose)) as &dyn Fn(&Spot) -> bool, &|it| {
            self.is_shown(it.entry) || purpose == Purpose::Control || self.is_settable(it.entry)
        }] {
            if spots.iter().any(|it| it.sure && test(it)) {
                spots.retain(test);
            }
        }
        distinct(spots, false)
    }

    /// Whether a spot is the sort of thing that a purpose asks for.
    fn suits(&self, spot: &Spot, purpose: Purpose) -> bool {
        let control = self.control_at(spot.entry);
        match purpose {
            Purpose::Presence | Purpose::Container => true,
            Purpose::Text => {
                control.is_none_or(|it| self.is_entry_field(it)) || self.shows_value(spot)
            }
            Purpose::Number => self.shows_value(spot) && self.lines_in(&spot.value).len() <= 2,
            Purpose::Control => control.is_some(),
        }
    }

    /// What a name stands for where nothing is called so: "the price" is the text that is a price.
    fn find_implied(&self, query: &Query, scope: &Range<usize>) -> Vec<Spot> {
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
            for spot in found.iter_mut().filter(|_| *form == Form::Price) {
                let is_own = size(spot) >= largest && self.record_at(spot.entry, scope).is_none();
                spot.fit = if is_own { Fit::Near } else { Fit::Implied };
            }
            [found, self.find_text(&Pattern::Garbage(None), scope)].concat()
        } else if is("title") {
            self.find_kind(Kind::Heading, &Named::default(), scope, Purpose::Text)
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
            if family.role != Role::Records {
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
            let counts = |it: &&super::lines::Line| {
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

    /// The items that a noun or a kind may stand for: one group for each family that it could be.
    pub(super) fn members_of(
        &self,
        noun: Option<&Query>,
        kind: Option<Kind>,
        scope: &Range<usize>,
    ) -> Vec<Vec<usize>> {
        let (families, is_named) = self.families_for(noun, kind, scope);
        let is_listed = families.iter().any(|it| it.role == Role::Records);
        let own = kind.filter(|it| *it == Kind::Card).map(|_| Word::new("card"));
        let word = noun
            .filter(|it| it.words.len() == 1)
            .and_then(Query::head)
            .copied()
            .or(own.filter(|_| !is_listed));
        let inner = scope.start + 1..scope.end.max(scope.start + 1);
        let marked = word
            .filter(|_| !is_named || !is_listed)
            .map(|it| self.called_one(&it, &inner))
            .unwrap_or_default();
        if !marked.is_empty() && !(is_listed && word.is_some_and(|it| ANY_ITEM.has(&it))) {
            return vec![marked];
        }
        let narrowed = |family| match noun {
            Some(noun) => self.narrowed(family, noun, is_named),
            None => Some(family.items.clone()),
        };
        let is_one = || {
            self.record_at(scope.start, &self.all()).is_some_and(|it| self.core(it) >= scope.start)
        };
        let is_plain = noun.is_none_or(|it| it.words.len() == 1 || it.is_descriptive());
        let lone = || self.lone_item(scope).filter(|_| is_plain && !is_one());
        match families.iter().map(|it| it.role).max() {
            Some(Role::Records | Role::Groups) => {}
            _ if is_named => {}
            // The lines of a card are not the guests that it holds.
            _ if noun.is_some()
                && is_one()
                && self.lines_of(scope.start).len()
                    > families.iter().map(|it| it.weight).sum::<usize>() + 2 =>
            {
                return Vec::new();
            }
            _ if is_plain && self.says_none(scope) => return vec![Vec::new()],
            _ => {
                let holds_all =
                    |it: &usize| families.iter().all(|family| self.holds(*it, family.holder));
                if let Some(only) = lone().filter(holds_all) {
                    return vec![vec![only]];
                }
            }
        }
        families.iter().map(narrowed).collect::<Option<_>>().unwrap_or_default()
    }
}

/// One spot for each place, however many ways led to it. Of two that nest, the better stays, and
/// of equals the inner, or the outer if a container is wanted.
fn distinct(mut spots: Vec<Spot>, outer: bool) -> Vec<Spot> {
    spots.sort_by_key(|it| {
        let size = it.value.len() as i64;
        (!it.sure, std::cmp::Reverse(it.fit), if outer { -size } else { size })
    });
    let mut taken = std::collections::BTreeMap::new();
    let mut hollow = std::collections::HashSet::new();
    spots.retain(|it| {
        if it.value.is_empty() {
            return hollow.insert(it.entry);
        }
        let is_free =
            taken.range(..it.value.end).next_back().is_none_or(|(_, end)| *end <= it.value.start);
        is_free && taken.insert(it.value.start, it.value.end).is_none()
    });
    spots
}
