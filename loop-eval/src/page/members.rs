//! The things that a plural stands for, to be counted or gone through.

use std::ops::Range;

use loop_formula::{Description, Kind, Named, Pick, Thing};

use super::collections::CollectionRole;
use super::families::{ANY_ITEM, Family};
use super::fit::{OPTIONAL, Query};
use super::layers::PageLayer;
use super::{Page, SearchPurpose, Spot, pick};
use crate::text::word::{Word, WordSet, content_words, pieces, words};

/// Words that a label can do without, but that pick some of a list's items.
static STATES: WordSet = WordSet::new("confirmed updated new due running final top");
pub(super) static ADDING: WordSet = WordSet::new("add new create search");

impl Page<'_> {
    /// The things that a plural may stand for in one container: a group for each family that it
    /// could be, and none if there is no telling.
    pub(crate) fn groups(&self, thing: &Thing, container: &Spot) -> Vec<Vec<Spot>> {
        if container.scope.is_empty() {
            return vec![Vec::new()];
        }
        let every = Thing { pick: Pick::Any, ..thing.clone() };
        let found = || {
            pick(
                Pick::Any,
                self.fitting(&every, std::slice::from_ref(container), SearchPurpose::Presence),
            )
        };
        // People call many things options that no markup does.
        let is_loose = matches!(
            thing.what,
            Description::Named(Named { kind: Some(Kind::Option), name: None, .. })
        );
        let named = match &thing.what {
            Description::Named(
                named @ Named {
                    kind: None | Some(Kind::Item | Kind::Row | Kind::Card),
                    tone: None,
                    quoted: false,
                    ..
                },
            ) if named.kind.is_none()
                || !named.name.as_ref().is_some_and(|it| it.starts_with(char::is_uppercase)) =>
            {
                named
            }
            _ => {
                return Some(found())
                    .filter(|it| it.iter().all(|it| it.sure) && !(it.is_empty() && is_loose))
                    .into_iter()
                    .collect();
            }
        };
        let noun = named.name.as_deref().map(|it| Query::new(it, false));
        let place =
            self.owners(thing, std::slice::from_ref(container)).pop().unwrap_or(container.clone());
        let spots = |group: Vec<usize>| {
            let spots = group.into_iter().map(|it| self.element_spot(it));
            spots.filter(|it| self.has_traits(named, it)).collect()
        };
        let groups: Vec<Vec<Spot>> = self
            .members_of(noun.as_ref(), named.kind, &place.scope)
            .into_iter()
            .map(spots)
            .collect();
        let is_bare = noun.is_none()
            || thing.within.is_some()
                && self.lines_in(&place.value).iter().all(|it| {
                    self.is_figure(it) || self.is_title(it) || self.is_in_control(it.entry)
                });
        if groups.is_empty() && is_bare && container.sure {
            vec![Vec::new()]
        } else if container.sure {
            groups
        } else {
            Vec::new()
        }
    }

    /// The same, where there is just one family that it could be.
    pub(crate) fn members(&self, thing: &Thing, container: &Spot) -> Option<Vec<Spot>> {
        <[Vec<Spot>; 1]>::try_from(self.groups(thing, container)).ok().map(|[it]| it)
    }

    /// Whether the page calls what it lists by a thing's name.
    pub(crate) fn lists_by_name(&self, name: &str, container: &Spot) -> bool {
        Self::is_any_item(name)
            || self.families_for(Some(&Query::new(name, false)), None, &container.scope).1
    }

    /// Whether a noun is surely that of what the page lists, or else of nothing on it.
    pub(crate) fn is_sure_noun(&self, name: &str, container: &Spot, may_be_none: bool) -> bool {
        let query = Query::new(name, false);
        let Some(head) = query.head() else { return false };
        let (families, is_named) = self.families_for(Some(&query), None, &container.scope);
        let is_listed = families.iter().all(|it| it.role == CollectionRole::Records);
        let is_elsewhere = || {
            self.lines_in(&(0..self.text.len()))
                .iter()
                .any(|it| self.words_of(it).contains(head) && !self.is_chrome(it.entry))
        };
        is_named
            || is_listed
                && (Self::is_any_item(name)
                    || self.page_names().concat().contains(head)
                    || self.offers_more(head)
                    || !may_be_none && (container.scope != self.all() || !is_elsewhere()))
            || !self.called_one(head, &container.scope).is_empty()
    }

    /// Whether a page has another run of so many things, which a noun that it lacks may mean as well.
    pub(crate) fn has_rival(&self, name: &str, count: usize, container: &Spot) -> bool {
        let is_it = |it: &Family| {
            it.items.len() == count
                && it.role != CollectionRole::Choices
                && !it.is_detail
                && !self.is_chrome(it.holder)
        };
        !self.lists_by_name(name, container) && self.families(&container.scope).iter().any(is_it)
    }

    /// The items that a noun or a kind may stand for: one group for each family that it could be.
    pub(super) fn members_of(
        &self,
        noun: Option<&Query>,
        kind: Option<Kind>,
        scope: &Range<usize>,
    ) -> Vec<Vec<usize>> {
        let (families, is_named) = self.families_for(noun, kind, scope);
        let is_listed = families.iter().any(|it| it.role == CollectionRole::Records);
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
        let is_any_listed = is_listed && word.is_some_and(|it| ANY_ITEM.has(&it));
        if !marked.is_empty() && !is_any_listed {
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
            Some(CollectionRole::Records | CollectionRole::Groups) => {}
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

    /// Those of a family's items that all the words of a noun fit. Nothing if there is no telling.
    pub(super) fn narrowed(
        &self,
        family: &Family,
        noun: &Query,
        is_named: bool,
    ) -> Option<Vec<usize>> {
        let naming = self.naming(family);
        let page = self.page_names().concat();
        let mut items = family.items.clone();
        let shows = |item: &usize, word: &Word| {
            let names = self.names(*item);
            self.lines_of(*item).iter().any(|it| self.words_of(it).contains(word))
                || names.classes.iter().chain(&names.given).any(|it| it.contains(word))
        };
        for word in &noun.words {
            let is_head = Some(word) == noun.head();
            let is_its_name = naming.own.contains(word) || naming.heading.contains(word);
            let is_value =
                |item: &usize| self.lines_of(*item).iter().any(|it| self.words_of(it) == [*word]);
            if is_head
                && !is_its_name
                && !ANY_ITEM.has(word)
                && self.is_of_others(family, word, is_named)
            {
                return None;
            } else if is_head && (is_named || ANY_ITEM.has(word) || page.contains(word)) {
                continue;
            } else if !is_its_name
                && family
                    .items
                    .iter()
                    .any(|it| if is_head { is_value(it) } else { shows(it, word) })
            {
                items.retain(|it| shows(it, word));
            } else if is_head && self.labels_another(word)
                || !is_head
                    && !is_its_name
                    && !page.contains(word)
                    && (!OPTIONAL.has(word) || STATES.has(word))
            {
                return items.is_empty().then_some(items);
            }
        }
        Some(items)
    }

    /// Whether a page has a noun for other things than a family's items: for what each of them
    /// counts, for what stands under another heading, or for just some of them.
    fn is_of_others(&self, family: &Family, noun: &Word, is_named: bool) -> bool {
        let items = || family.items.iter().take(64);
        let counts = |item: &usize| {
            self.lines_of(*item).iter().any(|it| {
                let text = self.read(it);
                text.starts_with(char::is_numeric) && self.words_of(it).get(1) == Some(noun)
            })
        };
        let is_one = |item: &&usize| {
            self.title_of(**item).is_some_and(|it| self.words_of(it).last() == Some(noun))
        };
        let heads_others = |heading: &usize| {
            let Some(line) = self.lines_of(*heading).first() else { return false };
            self.title_words(line).last() == Some(noun) && {
                let part = self.region(line, &self.all()).scope;
                !items().any(|it| part.contains(it) || self.holds(*it, *heading))
                    && (family.role < CollectionRole::Blocks || self.says_none(&part))
            }
        };
        let has_own_heading = || !self.naming(family).heading.is_empty();
        !family.items.is_empty()
            && (items().all(counts)
                || !is_named
                    && (self.headings().iter().take(64).any(heads_others)
                        || (2..items().count()).contains(&items().filter(is_one).count())
                            && has_own_heading()))
    }

    /// Whether a page offers to add or to look for what a noun names, and so lists those.
    fn offers_more(&self, noun: &Word) -> bool {
        let says = |text: &str| {
            words(text)
                .split_first()
                .is_some_and(|(verb, rest)| ADDING.has(verb) && rest.contains(noun))
        };
        let is_offer =
            |it: usize| says(self.attribute(it, "placeholder").unwrap_or(self.text_of(it)));
        self.all().filter(|it| self.is_control(*it) && self.lines_of(*it).len() <= 1).any(is_offer)
    }

    /// Whether a noun is the name of a filter, as "Dogs" is above a list of pets.
    fn labels_another(&self, noun: &Word) -> bool {
        self.lines_in(&(0..self.text.len())).iter().any(|line| {
            let own = self.title_words(line);
            let is_link = self.control_at(line.entry).is_some_and(|it| self.tag(it) == "a");
            let is_figure = || {
                !self.is_in_control(line.entry)
                    && self
                        .beside(line, SearchPurpose::Number)
                        .is_some_and(|it| self.is_bare_value(&it.value))
            };
            own == [*noun]
                && !is_link
                && !is_figure()
                && !self.is_chrome(line.entry)
                && self.heading_at(line.entry).is_none()
        })
    }

    /// The elements that a class or a test id calls one of something: `result`, `product-card`.
    pub(super) fn called_one(&self, noun: &Word, scope: &Range<usize>) -> Vec<usize> {
        let is_it = |name: &str| {
            let mut last_first = pieces(name).collect::<Vec<_>>().into_iter().rev();
            let is_suffix = |it: &&str| {
                matches!(*it, "item" | "card" | "row" | "tile") && Word::new(it) != *noun
            };
            let last = last_first.next().filter(|it| !is_suffix(it)).or_else(|| last_first.next());
            last.is_some_and(|it| !it.ends_with('s') && Word::new(it) == *noun)
        };
        let is_called = |index: &usize| {
            let names = ["class", "data-testid", "data-test"]
                .into_iter()
                .filter_map(|it| self.attribute(*index, it));
            self.names(*index)
                .classes
                .iter()
                .chain(&self.names(*index).given)
                .any(|it| it.contains(noun))
                && names.flat_map(str::split_whitespace).any(is_it)
                && self.is_shown(*index)
                && !self.is_field(*index)
                && self.layer_of(*index) != PageLayer::Toast
        };
        self.outermost(self.elements(scope).filter(is_called).collect())
    }

    /// Whether a noun is one that any collection's items go by.
    pub(crate) fn is_any_item(name: &str) -> bool {
        content_words(name).last().is_some_and(|it| ANY_ITEM.has(it))
    }
}
