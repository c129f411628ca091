//! Which items a noun stands for. Items of one sort are a family, in however many collections.

use std::ops::Range;

use loop_formula::{Kind, number};

use super::Page;
use super::collections::{Collection, CollectionRole};
use super::fit::Query;
use super::layers::PageLayer;
use super::memory::KnownFamily;
use super::views::path_of;
use crate::text::word::{Word, WordSet, words};

/// What the items of any collection can be called.
pub(super) static ANY_ITEM: WordSet =
    WordSet::new("item result entry match hit record one thing option choice");
/// A family with so many times another's text is what its page is about.
const OUTWEIGHS: usize = 3;

#[derive(Clone)]
pub(super) struct Family {
    pub(super) items: Vec<usize>,
    /// The smallest entry that holds them all, or that they were in.
    pub(super) holder: usize,
    pub(super) role: CollectionRole,
    pub(super) is_table: bool,
    /// Whether its items are details of records, as tags are.
    pub(super) is_detail: bool,
    /// How many lines it has.
    pub(super) weight: usize,
}

/// What a page calls a family.
#[derive(Debug, Clone, Default)]
pub(super) struct Naming {
    /// The words of its markup and of the lines just above it.
    pub(super) own: Vec<Word>,
    /// Those of the heading that it is under.
    pub(super) heading: Vec<Word>,
}

/// A family that a noun may stand for.
struct Contender {
    family: Family,
    naming: Naming,
    has_changed: bool,
    /// How many items it had when it was first seen.
    first_count: usize,
}

impl Page<'_> {
    /// The families that have items in a scope, or an empty list there.
    pub(super) fn families(&self, scope: &Range<usize>) -> Vec<Family> {
        let mut found: Vec<(Option<usize>, Family)> = Vec::new();
        let all = &self.collections().all;
        // A region can begin inside the element that holds its items.
        let above =
            self.upwards(scope.start.min(self.entries.len().saturating_sub(1))).skip(1).take(2);
        let above = above.filter_map(|it| all.binary_search_by_key(&it, |it| it.holder).ok());
        let inside = all.partition_point(|it| it.holder < scope.start)
            ..all.partition_point(|it| it.holder < scope.end);
        for collection in above.chain(inside).map(|at| &all[at]).filter(|_| !scope.is_empty()) {
            let Collection { holder, role, is_table, sort, owner, items } = collection;
            let own = items.partition_point(|it| *it <= scope.start)
                ..items.partition_point(|it| *it < scope.end);
            let items = items[own].to_vec();
            if items.is_empty() && !scope.contains(holder) {
                continue;
            }
            let is_detail = owner.is_some_and(|it| it > scope.start);
            let weight = items.iter().map(|it| self.lines_of(*it).len().max(1)).sum();
            let is_kin = |(other, family): &&mut (Option<usize>, Family)| {
                sort.is_some()
                    && other == sort
                    && family.is_detail == is_detail
                    && (family.role >= CollectionRole::Blocks) == (*role >= CollectionRole::Blocks)
                    && self.layer_of(family.holder) == self.layer_of(*holder)
            };
            let is_full = found.len() >= 64;
            match found.iter_mut().take(64).find(is_kin) {
                Some((_, family)) => {
                    let common = self.upwards(family.holder).find(|it| self.holds(*it, *holder));
                    family.holder = common.unwrap_or(family.holder);
                    family.items.extend(items);
                    family.weight += weight;
                    family.role = family.role.max(*role);
                }
                // Each of a thousand cards may have a list of its own.
                None if is_detail && is_full => {}
                None => found.push((
                    *sort,
                    Family {
                        items,
                        holder: *holder,
                        role: *role,
                        is_table: *is_table,
                        is_detail,
                        weight,
                    },
                )),
            }
        }
        found.iter_mut().for_each(|(_, it)| it.items.sort_unstable());
        found.into_iter().map(|(_, it)| it).collect()
    }

    pub(super) fn naming(&self, family: &Family) -> Naming {
        let first = family.items.first().copied().unwrap_or(family.holder);
        let mut own: Vec<Word> = Vec::new();
        for part in self.upwards(family.holder).take(2).chain([first, self.core(first)]) {
            let names = self.names(part);
            own.extend(names.given.iter().chain(names.classes.iter()).flatten());
        }
        let head = family.is_table.then(|| self.header_row(family.holder)).flatten();
        let start = self.entries[head.unwrap_or(first)].text.start;
        let headers = head.into_iter().flat_map(|it| self.lines_of(it)).take(1);
        let is_caption = |it: &&super::lines::TextLine| {
            (self.words_of(it).len() <= 5
                || self.words_of(it).len() <= 8 && self.read(it).contains(char::is_numeric))
                && !self.is_in_control(it.entry)
                && !self.is_chrome(it.entry)
        };
        let above = self.lines_in(&(0..start)).iter().rev().take(3);
        let above = above.take_while(|it| {
            self.item_at(it.entry, &self.all()).is_none_or(|it| self.holds(it, first))
        });
        let mut has_heading = false;
        let above = above.take_while(|it| {
            !std::mem::replace(&mut has_heading, self.heading_at(it.entry).is_some())
        });
        own.extend(above.filter(is_caption).chain(headers).flat_map(|it| self.words_of(it)));
        // Each may say what it is: "Order #12".
        let titles = || family.items.iter().take(4).filter_map(|it| self.title_of(*it));
        let lead = titles().next().and_then(|it| self.words_of(it).first());
        own.extend(lead.filter(|lead| {
            family.items.len() > 1 && titles().all(|it| self.words_of(it).first() == Some(lead))
        }));
        let heading = self.heading_over(first).map(|it| words(self.text_of(it)));
        Naming { own, heading: heading.unwrap_or_default() }
    }

    /// The families of a scope, and those that it had on this page and has no more.
    fn contenders(&self, scope: &Range<usize>) -> Vec<Contender> {
        let path = path_of(&self.around.location.url);
        let mut known: Vec<&KnownFamily> =
            self.around.memory.families.iter().filter(|it| it.path == path).collect();
        let mut all: Vec<Contender> = Vec::new();
        let is_whole = *scope == self.all();
        for mut family in self.families(scope) {
            let template = family.items.first().map(|it| self.template(*it));
            let id = self.node(family.holder).id;
            let is_it = |it: &KnownFamily| {
                template.as_ref().map_or(it.places[0] == id, |own| it.template.is_same(own))
            };
            let earlier = known.iter().position(|it| is_it(it)).map(|at| known.remove(at));
            family.weight =
                family.weight.max(earlier.filter(|_| is_whole).map_or(0, |it| it.weight));
            let has_changed = earlier.is_some_and(|it| it.content != self.content_of(&family));
            let mut naming = self.naming(&family);
            naming.own.extend(earlier.iter().filter(|_| is_whole).flat_map(|it| &it.naming.own));
            all.push(Contender {
                family,
                naming,
                has_changed,
                first_count: earlier.map_or(0, |it| it.count),
            });
        }
        let has_records =
            all.iter().any(|it| it.family.role == CollectionRole::Records && !it.family.is_detail);
        for it in known.into_iter().filter(|it| it.role == CollectionRole::Records) {
            let place = |id| scope.clone().find(|at| self.node(*at).id == id);
            let Some(holder) = it.places.iter().find_map(|id| place(*id)) else { continue };
            let is_home = self.node(holder).id == it.places[0] && self.lines_of(holder).len() <= 3;
            if is_home || !has_records || self.says_none(&self.subtree(holder)) {
                let KnownFamily { role, is_table, weight, .. } = *it;
                let family =
                    Family { items: Vec::new(), holder, role, is_table, is_detail: false, weight };
                all.push(Contender {
                    family,
                    naming: it.naming.clone(),
                    has_changed: true,
                    first_count: it.count,
                });
            }
        }
        all
    }

    /// The families that a noun or a kind may stand for in a scope, and whether the page calls
    /// them so. There are several where nothing tells between them.
    pub(super) fn families_for(
        &self,
        noun: Option<&Query>,
        kind: Option<Kind>,
        scope: &Range<usize>,
    ) -> (Vec<Family>, bool) {
        let mut all = self.contenders(scope);
        let head = noun.and_then(Query::head).filter(|it| !ANY_ITEM.has(it));
        let counts = head.map_or_else(Vec::new, |it| self.counts_of(it, scope));
        let mut keep = |test: &dyn Fn(&Contender) -> bool| {
            let is_met = all.iter().any(test);
            all.retain(|it| !is_met || test(it));
            is_met
        };
        match kind {
            Some(Kind::Row | Kind::Table) => {
                keep(&|it| it.family.is_table && it.family.role == CollectionRole::Records)
            }
            Some(Kind::Card) => {
                keep(&|it| {
                    !it.family.is_table
                        && it.family.role != CollectionRole::Choices
                        && !it.family.is_detail
                }) && keep(&|it| {
                    it.family.items.iter().take(2).all(|it| self.is_box(self.core(*it)))
                })
            }
            _ => false,
        };
        let is_called = |it: &Contender| {
            head.is_some_and(|head| it.naming.own.contains(head))
                || it.family.role >= CollectionRole::Blocks
                    && (counts.contains(&it.family.items.len()) || counts.contains(&it.first_count))
        };
        let is_headed = |it: &Contender| {
            !it.family.is_detail && head.is_some_and(|head| it.naming.heading.contains(head))
        };
        let is_listed =
            |it: &Contender| it.family.role == CollectionRole::Records && !it.family.is_detail;
        let is_named = keep(&|it| is_listed(it) && (is_called(it) || is_headed(it)))
            || keep(&|it| {
                it.family.role != CollectionRole::Figures
                    && is_called(it)
                    && self.is_labelled_as(&it.family, head)
            })
            || keep(&|it| {
                it.family.role == CollectionRole::Blocks && (is_called(it) || is_headed(it))
            })
            || keep(&|it| {
                noun.and_then(Query::head)
                    .is_some_and(|it_is| self.is_counted_above(&it.family, it_is))
            });
        // "Recent orders" are not the open ones.
        for word in noun.iter().flat_map(|it| &it.words) {
            keep(&|it| it.naming.own.contains(word) || it.naming.heading.contains(word));
        }
        keep(&|it| !it.family.is_detail);
        // What an open dialog lists is what is being looked at.
        keep(&|it| {
            it.family.role == CollectionRole::Records
                && it.family.items.len() > 1
                && self.layer_of(it.family.holder) == PageLayer::Dialog
                && it
                    .family
                    .items
                    .iter()
                    .all(|it| !self.subtree(*it).any(|it| self.is_entry_field(it)))
        });
        keep(&|it| {
            it.family.role >= CollectionRole::Blocks
                && self.layer_of(it.family.holder) == PageLayer::Content
        });
        let best = all.iter().map(|it| it.family.role).max();
        all.retain(|it| Some(it.family.role) == best);
        let most = all.iter().map(|it| it.family.weight).max().unwrap_or(0);
        all.retain(|it| it.family.weight * OUTWEIGHS > most || it.has_changed || most == 0);
        if all.iter().any(|it| it.has_changed) {
            all.retain(|it| it.has_changed);
        }
        let is_page = *scope == self.all();
        let least = match kind {
            _ if is_named || !is_page => CollectionRole::Choices,
            Some(Kind::Card) => CollectionRole::Figures,
            _ => CollectionRole::Lines,
        };
        (all.into_iter().map(|it| it.family).filter(|it| it.role >= least).collect(), is_named)
    }

    /// Whether a family's own markup, or the title right above it, has a noun.
    fn is_labelled_as(&self, family: &Family, noun: Option<&Word>) -> bool {
        let Some((first, noun)) = family.items.first().zip(noun) else { return true };
        let above = self.lines_in(&(0..self.entries[*first].text.start)).iter().rev().take(2);
        let is_marked = |it: usize| {
            self.names(it)
                .given
                .iter()
                .chain(self.names(it).classes.iter())
                .any(|it| it.contains(noun))
        };
        [*first, family.holder].into_iter().any(is_marked)
            || above.enumerate().any(|(at, it)| {
                self.words_of(it).contains(noun)
                    && (at == 0 || family.role > CollectionRole::Lines)
                    && self.is_title(it)
            })
    }

    /// Whether the line just above a family counts a noun: "Showing 4 products".
    fn is_counted_above(&self, family: &Family, noun: &Word) -> bool {
        let Some(first) = family.items.first().filter(|_| !family.is_detail) else { return false };
        let mut above = self.lines_in(&(0..self.entries[*first].text.start)).iter().rev().take(3);
        above.find(|it| !self.is_in_control(it.entry)).is_some_and(|line| {
            let numbers = number::find_all(self.read(line));
            // Buttons under a count are as often its filters.
            let fits = |it: &number::FoundNumber| {
                family.role != CollectionRole::Choices
                    || it.quantity.value == family.items.len() as f64
            };
            self.words_of(line).contains(noun)
                && numbers.iter().any(fits)
                && self.item_at(line.entry, &self.all()).is_none()
        })
    }

    /// The numbers that lines outside any record give for a noun: "8 products found".
    fn counts_of(&self, noun: &Word, scope: &Range<usize>) -> Vec<usize> {
        let lines = self.lines_in(&self.bytes_of(scope)).iter();
        let lines = lines.filter(|it| {
            self.words_of(it).contains(noun) && self.record_at(it.entry, scope).is_none()
        });
        let text = |it: &super::lines::TextLine| match self.read(it).contains(char::is_numeric)
            || self.words_of(it).len() > 3
        {
            true => self.read(it),
            false => self.beside(it, super::SearchPurpose::Number).map_or("", |it| self.value(&it)),
        };
        let numbers = lines.take(32).flat_map(|it| number::find_all(text(it)));
        numbers
            .filter(|it| it.quantity.unit.is_none())
            .map(|it| it.quantity.value as usize)
            .filter(|it| *it > 1)
            .take(32)
            .collect()
    }
}
