//! From a name, a kind or both to the things that have them.

use std::ops::Range;

use loop_formula::{Kind, Named, Pattern, State};

use super::containers::COLLECTIVE;
use super::families::ANY_ITEM;
use super::fit::{Fit, OPTIONAL, Query};
use super::layers::PageLayer;
use super::{Page, SearchPurpose, Spot};
use crate::text::word::{Word, WordSet};

static JOINING: WordSet = WordSet::new("signup create join");

fn has_sure(spots: &[Spot]) -> bool {
    spots.iter().any(|it| it.sure)
}

/// The first of some searches that is sure of what it finds, or else all that they doubt.
pub(super) fn first_sure(searches: &[&dyn Fn() -> Vec<Spot>]) -> Vec<Spot> {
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
        purpose: SearchPurpose,
        several: bool,
    ) -> Vec<Spot> {
        let query = named.name.as_deref().map(|name| Query::new(name, named.quoted));
        let kind = named.kind.or(named.tone.map(|_| Kind::Message));
        let is_item = matches!(kind, None | Some(Kind::Item | Kind::Row | Kind::Card));
        match (kind, &query) {
            (None, None) => Vec::new(),
            (Some(kind), None) => self.find_kind(kind, named, scope, purpose),
            (None, Some(query)) => self.find_by_name(query, scope, purpose, several),
            (Some(kind), Some(query)) if is_item => {
                first_sure(&[&|| self.items_called(named, query, scope, several), &|| {
                    self.of_kinds(query, super::kinds::cousins(kind), named, scope, purpose)
                }])
            }
            (Some(Kind::Option), Some(query)) if several && !named.quoted => {
                first_sure(&[&|| self.options_of(query, scope), &|| {
                    self.find_of_kind(query, Kind::Option, named, scope, purpose)
                }])
            }
            (Some(kind), Some(query)) => self.find_of_kind(query, kind, named, scope, purpose),
        }
    }

    /// `The order showing "Ada"` is an item, whatever its page calls it.
    pub(super) fn items_saying(&self, named: &Named, scope: &Range<usize>) -> Vec<Spot> {
        let Named {
            kind: kind @ (None | Some(Kind::Item | Kind::Row | Kind::Card)),
            saying: Some(pattern @ Pattern::Literal(text)),
            tone: None,
            colour: None,
            quoted: false,
            name,
        } = named
        else {
            return Vec::new();
        };
        let items = self.items_showing(pattern, *kind, scope);
        match name {
            Some(noun) => self.those_called(items, text, &Query::new(noun, false)),
            None => items,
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
                lines.filter(|it| self.layer_of(it.entry) != PageLayer::Toast).filter_map(|it| {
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

    /// "The status options": those of the dropdown that has the name.
    fn options_of(&self, query: &Query, scope: &Range<usize>) -> Vec<Spot> {
        let (any, purpose) = (Named::default(), SearchPurpose::Control);
        let mut owners = self.of_kinds(query, &[Kind::Dropdown], &any, scope, purpose);
        owners.retain(|it| it.sure && it.fit > Fit::Implied);
        let options = |owner: &Spot| {
            let list = match self.attribute(owner.entry, "aria-expanded") {
                Some("true") => self.roots_of(PageLayer::Menu).last()?,
                _ => owner.entry,
            };
            Some(self.find_kind(Kind::Option, &any, &self.subtree(list), purpose))
        };
        owners.iter().filter_map(options).flatten().collect()
    }

    /// The things of the first of some kinds that has any with a name.
    fn of_kinds(
        &self,
        query: &Query,
        kinds: &[Kind],
        named: &Named,
        scope: &Range<usize>,
        purpose: SearchPurpose,
    ) -> Vec<Spot> {
        let called = |kind: &Kind| {
            let fitted = |it: Spot| {
                let fit = self.called(query, it.entry, *kind)?;
                // A button stands for a checkbox only if it can be on or off.
                let is_of_kind = kinds[0] != Kind::Checkbox
                    || *kind != Kind::Button
                    || self.is_in_state(&it, State::Selected).is_some();
                Some(Spot { sure: it.sure && fit > Fit::Partial && is_of_kind, fit, ..it })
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
        purpose: SearchPurpose,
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
            if kind == Kind::Tab && purpose == SearchPurpose::Container {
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
        let regions = || {
            let mut found = self.containers_called(query, scope, purpose);
            found.retain(|it| self.layer_of(it.entry) != PageLayer::Toast);
            found
        };
        let doubted =
            |spots: Vec<Spot>| spots.into_iter().map(|it| Spot { sure: false, ..it }).collect();
        // "The details page" is a section too, and a line that has its name may be about it or on it.
        let as_page = || match self.is_page(&name) {
            Some(true) if *scope == self.all() => vec![self.whole()],
            Some(false) if purpose == SearchPurpose::Presence => Vec::new(),
            _ => {
                let mut found = self.values_called(query, scope, SearchPurpose::Presence);
                // "Signed in as Ada" tells of a state, and is no name of the login page.
                let tells_state =
                    |text: &str| ["signed in", "logged in"].iter().any(|it| text.contains(it));
                found.retain(|it| !tells_state(&self.context(it).to_lowercase()));
                doubted(found)
            }
        };
        let listed = || {
            let mut found = regions();
            let lists = |it: &Spot| {
                self.has_list(&it.scope)
                    || self.items(&it.scope).len() > 1
                    || self.marked_as(query, it.entry) > Some(Fit::Partial)
            };
            found.iter_mut().for_each(|it| {
                it.sure &=
                    it.scope != self.all() && (purpose != SearchPurpose::Presence || lists(it))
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
            Kind::Section if !named.quoted => first_sure(&[&regions, &marked, &as_page]),
            Kind::Section | Kind::Sidebar | Kind::Header | Kind::Menu if named.quoted => {
                // A line that heads nothing may still be what its writer takes for a title.
                let lines = || {
                    let mut found = self.mentions(&Pattern::Literal(name.clone()), scope);
                    found.retain(|it| {
                        purpose == SearchPurpose::Container
                            && self.is_whole(it)
                            && !self.is_in_control(it.entry)
                    });
                    doubted(found)
                };
                first_sure(&[&regions, &marked, &lines])
            }
            Kind::Sidebar | Kind::Header | Kind::Menu => {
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
                    self.values_called(query, scope, SearchPurpose::Control)
                        .into_iter()
                        .filter(is_it)
                        .collect(),
                )
            }]),
            Kind::Field | Kind::Dropdown | Kind::Slider if purpose == SearchPurpose::Presence => {
                first_sure(&[&marked, &by_setting, &|| doubted(values())])
            }
            // "The shipping options" may be the title of what holds them.
            Kind::Option if matches!(purpose, SearchPurpose::Text | SearchPurpose::Container) => {
                first_sure(&[&marked, &values, &by_setting, &|| {
                    self.regions_called(&Query::new(&format!("{name} option"), true), scope)
                }])
            }
            _ => first_sure(&[&marked, &values, &by_setting]),
        }
    }

    /// Things of the kind that only their surroundings name, or whose name merely describes them.
    fn find_by_setting(
        &self,
        query: &Query,
        kind: Kind,
        named: &Named,
        scope: &Range<usize>,
        purpose: SearchPurpose,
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
                && purpose != SearchPurpose::Presence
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
        purpose: SearchPurpose,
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
            let sure = groups.len() == 1
                && !query.quoted
                && (is_named || purpose != SearchPurpose::Presence);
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
            if purpose == SearchPurpose::Text && found.iter().any(is_field) {
                found.retain(|it| {
                    is_field(it) || self.context(it).contains(':') && self.label_of(it).is_some()
                });
            }
            found
        };
        match (purpose, several) {
            (SearchPurpose::Text | SearchPurpose::Number, true) => {
                first_sure(&[&fields, &|| members(true), &values, &implied, &|| members(false)])
            }
            (SearchPurpose::Container | SearchPurpose::Presence, true) => {
                first_sure(&[&|| members(true), &values, &implied, &containers, &|| members(false)])
            }
            (SearchPurpose::Container, false) => first_sure(&[&containers, &values, &implied]),
            (SearchPurpose::Text, false)
                if query.head().is_some_and(|it| ANY_ITEM.has(it) || COLLECTIVE.has(it)) =>
            {
                first_sure(&[&containers, &values, &implied])
            }
            (SearchPurpose::Text, false) => first_sure(&[&one, &implied, &containers]),
            _ => first_sure(&[&one, &implied]),
        }
    }
}

/// One spot for each place, however many ways led to it. Of two that nest, the better stays, and
/// of equals the inner, or the outer if a container is wanted.
pub(super) fn distinct(mut spots: Vec<Spot>, outer: bool) -> Vec<Spot> {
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
