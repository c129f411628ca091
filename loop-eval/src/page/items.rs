//! The members of a collection: a list's items, a table's rows, a run of elements that are alike.

use std::cell::LazyCell;
use std::ops::Range;

use super::names::Query;
use super::{Page, Purpose, Spot};
use crate::text::word::{Word, WordSet, pieces, words};
use loop_formula::Kind;
use loop_formula::{Named, Pick, Thing, What};

static ITEM: WordSet = WordSet::new("item card tile entry result todo product");
/// Things that "0" says are absent. "0 points" is a value.
static LISTED: WordSet = WordSet::new(
    "result item match order product comment record row entry message task todo post review file user",
);
/// Words between "no" and what there is none of.
static SOUGHT: WordSet = WordSet::new("matching search such");
static EMPTY: WordSet = WordSet::new("empty placeholder skeleton");

impl Page<'_> {
    pub(super) fn is_marked_item(&self, index: usize) -> bool {
        matches!(self.tag(index), "li" | "tr")
            || matches!(self.role(index), "listitem" | "row" | "option")
    }

    /// Whether an element is one of a collection.
    pub(super) fn is_item(&self, index: usize) -> bool {
        let is_repeated = || {
            let previous = self.parent(index).and_then(|parent| {
                self.children(parent).find(|other| *other != index && self.are_alike(index, *other))
            });
            previous.is_some()
                && self.children(index).filter(|child| self.element(*child).is_some()).count() > 1
        };
        self.element(index).is_some()
            && (self.is_marked_item(index) || self.tag(index) == "article" || is_repeated())
    }

    /// Whether two elements look as if one template made both.
    pub(super) fn are_alike(&self, a: usize, b: usize) -> bool {
        let first_class = |index: usize| {
            self.attribute(index, "class").and_then(|class| class.split_whitespace().next())
        };
        let first_child = |index: usize| {
            self.children(index)
                .find(|child| self.element(*child).is_some())
                .map(|child| self.tag(child))
        };
        self.element(a).is_some()
            && self.tag(a) == self.tag(b)
            && first_class(a) == first_class(b)
            && (first_class(a).is_some() || first_child(a) == first_child(b))
    }

    /// Whether it only says that there is nothing: "No results".
    fn says_empty(&self, index: usize) -> bool {
        Self::tells_of_nothing(self.text_of(index)) || self.is_called(index, &EMPTY)
    }

    pub(crate) fn tells_of_nothing(text: &str) -> bool {
        let text = text.to_lowercase();
        matches!(pieces(&text).next(), Some("no" | "nothing" | "none" | "empty"))
            || text.contains(" is empty")
            || text.contains("you have no ")
    }

    /// The place that says there are none of a thing, "No results", if none are to be seen either.
    pub(crate) fn denial(&self, thing: &Thing, containers: &[Spot]) -> Option<Spot> {
        let What::Named(Named {
            name: Some(name),
            kind: None | Some(Kind::Item),
            tone: None,
            quoted: false,
            ..
        }) = &thing.what
        else {
            return None;
        };
        let query = Query::new(name, false);
        let head = *query.words.last().filter(|_| thing.pick == Pick::Any)?;
        let is_home = |index: usize| {
            let names = ["id", "class"].into_iter().filter_map(|name| self.attribute(index, name));
            names.flat_map(pieces).any(|piece| piece.ends_with('s') && Word::new(piece) == head)
        };
        let denies = |line: &Spot| {
            let text = self.value(line).to_lowercase();
            let mut said = text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
            let has_none =
                said.by_ref().any(|word| word == "no" || (word == "0" && LISTED.has(&head)));
            let noun = said.map(Word::new).find(|word| *word == head || !SOUGHT.has(word));
            (has_none && noun == Some(head))
                || (Self::tells_of_nothing(&text)
                    && self
                        .upwards(line.entry)
                        .take(3)
                        .any(|above| is_home(above) && self.text_of(above).lines().count() <= 3))
        };
        let is_inside = |line: &Spot| containers.iter().any(|it| it.scope.contains(&line.entry));
        let line =
            self.lines().filter(|line| line.value.len() <= 120 && is_inside(line)).find(denies)?;
        let are_some = |container| {
            self.members(thing, container)
                .is_some_and(|it| it.iter().any(|member| !member.scope.contains(&line.entry)))
        };
        (!containers.iter().any(are_some)).then_some(line)
    }

    /// Whether a scope has list or table markup, so that its items are not a matter of guessing.
    pub(crate) fn has_list(&self, scope: &Range<usize>) -> bool {
        scope.clone().any(|index| self.is_list(index) || self.is_table(index))
    }

    /// Which item of its list a spot is in, from 0, and how many there are.
    pub(crate) fn place_in_list(&self, spot: &Spot) -> Option<(usize, usize)> {
        let list = self
            .upwards(spot.entry)
            .skip(1)
            .find(|above| self.is_list(*above) || self.is_table(*above))?;
        let is_chrome =
            self.upwards(list).any(|above| matches!(self.tag(above), "nav" | "header" | "footer"));
        let items = self.items(&self.subtree(list));
        let place = items.iter().position(|item| self.subtree(*item).contains(&spot.entry))?;
        (!is_chrome).then_some((place, items.len()))
    }

    fn without_empty_state(&self, mut items: Vec<usize>) -> Vec<usize> {
        items.retain(|item| self.is_shown(*item));
        if matches!(items[..], [only] if self.says_empty(only)) {
            items.clear();
        }
        items
    }

    /// The rows of data: no header, no footer.
    pub(super) fn rows(&self, scope: &Range<usize>) -> Vec<usize> {
        let is_data = |row: &usize| {
            (self.tag(*row) == "tr" || self.role(*row) == "row")
                && !self
                    .parent(*row)
                    .is_some_and(|group| matches!(self.tag(group), "thead" | "tfoot"))
                && self.children(*row).any(|cell| {
                    self.element(cell).is_some()
                        && self.tag(cell) != "th"
                        && self.role(cell) != "columnheader"
                })
        };
        self.without_empty_state(scope.clone().filter(is_data).collect())
    }

    /// The lists that hold content, if there are any beside those for navigation.
    pub(super) fn content_lists(&self, mut lists: Vec<usize>) -> Vec<usize> {
        let is_chrome = |list: usize| {
            self.upwards(list).any(|above| {
                matches!(self.tag(above), "nav" | "header" | "footer")
                    || matches!(self.role(above), "navigation" | "tablist" | "menubar")
            })
        };
        // A tray of toasts is an `ol` too.
        let is_tray = |list: &usize| {
            self.tag(*list) == "ol"
                && self.element(*list).is_some_and(|it| it.floating)
                && self.children(*list).all(|it| self.is_in_message(&self.element_spot(it)))
        };
        lists.retain(|list| !is_tray(list));
        let (chrome, content): (Vec<usize>, Vec<usize>) =
            lists.into_iter().partition(|list| is_chrome(*list));
        if content.is_empty()
            && !chrome
                .iter()
                .any(|list| self.upwards(*list).any(|above| self.tag(above) == "footer"))
        {
            chrome
        } else {
            content
        }
    }

    /// The children of an element that are most alike, if they make up its content.
    pub(super) fn alike_children(&self, parent: usize) -> Vec<usize> {
        let is_member = |child: &usize| {
            self.element(*child)
                .is_some_and(|element| !element.inline || !self.text_of(*child).is_empty())
                && self.is_shown(*child)
                && !self.is_heading(*child)
                && !matches!(
                    self.tag(*child),
                    "label" | "input" | "select" | "br" | "hr" | "td" | "th"
                )
                && (!self.text_of(*child).is_empty()
                    || self.subtree(*child).any(|inner| self.tag(inner) == "img"))
        };
        let members: Vec<usize> = self.children(parent).filter(is_member).collect();
        let group = |model: &usize| {
            members
                .iter()
                .copied()
                .filter(|other| self.are_alike(*model, *other))
                .collect::<Vec<_>>()
        };
        members.iter().take(4).map(group).rev().max_by_key(Vec::len).unwrap_or_default()
    }

    /// Elements that hold a run of like children, with no list markup: the largest such run first.
    pub(super) fn unmarked_lists(&self, scope: &Range<usize>) -> Vec<usize> {
        let weight = |parent: usize| {
            let members = self.alike_children(parent);
            let is_run = members.len() >= 2
                && !members
                    .iter()
                    .all(|member| self.is_control(*member) && self.subtree(*member).len() <= 3);
            is_run.then(|| {
                members.iter().map(|member| self.text_of(*member).len().min(60)).sum::<usize>()
            })
        };
        let tables: Vec<usize> =
            scope.clone().filter(|index| self.is_table(*index) && self.is_shown(*index)).collect();
        if !tables.is_empty() {
            return tables;
        }
        let runs = self.elements(scope).filter_map(|parent| Some((weight(parent)?, parent)));
        runs.max().map(|(_, parent)| parent).into_iter().collect()
    }

    /// The items in a scope.
    pub(crate) fn items(&self, scope: &Range<usize>) -> Vec<usize> {
        if scope.is_empty() {
            return Vec::new();
        }
        if self.tag(scope.start) == "select" {
            return scope.clone().filter(|index| self.tag(*index) == "option").collect();
        }
        let is_whole_page = *scope == self.all();
        let lists = self.outermost(
            scope.clone().filter(|index| self.is_list(*index) || self.is_table(*index)).collect(),
        );
        let is_part_of_item = |list: &usize| {
            self.upwards(*list)
                .skip(1)
                .take_while(|above| *above > scope.start)
                .any(|above| self.is_item(above) && !is_whole_page)
        };
        let lists: Vec<usize> = lists.into_iter().filter(|list| !is_part_of_item(list)).collect();
        let lists =
            if lists.first() == Some(&scope.start) { lists } else { self.content_lists(lists) };
        if !lists.is_empty() {
            let members = |list: &usize| match self.is_table(*list) {
                true => self.rows(&self.subtree(*list)),
                false => self.without_empty_state(
                    self.children(*list).filter(|child| self.element(*child).is_some()).collect(),
                ),
            };
            return lists.iter().flat_map(members).collect();
        }
        let inner = scope.start + 1..scope.end.max(scope.start + 1);
        let is_called_item = |index: &usize| {
            self.is_marked_item(*index)
                || self.tag(*index) == "article"
                || self.attribute(*index, "draggable") == Some("true")
                || self.is_one_of(*index, |word| ITEM.has(word))
        };
        let called = self.outermost(
            self.elements(&inner)
                .filter(is_called_item)
                .filter(|index| self.is_shown(*index))
                .collect(),
        );
        let is_frame = matches!(called[..], [only] if is_whole_page && self.text_of(only).len() * 2 > self.text.len());
        if !called.is_empty() && !is_frame {
            return self.without_empty_state(called);
        }
        match self.unmarked_lists(scope).first() {
            Some(list) => self.alike_children(*list),
            None if is_whole_page => Vec::new(),
            None => self.without_empty_state(self.lone_item(scope).into_iter().collect()),
        }
    }

    /// The one item of a collection without list markup: its only block, apart from its title.
    fn lone_item(&self, scope: &Range<usize>) -> Option<usize> {
        let is_block = |child: &usize| {
            self.element(*child).is_some_and(|element| !element.inline)
                && !self.text_of(*child).is_empty()
                && !self.subtree(*child).any(|inner| {
                    self.is_heading(inner)
                        && self.entries[inner].text.start == self.bytes_of(scope).start
                })
                && !self.is_control(*child)
                && !self.is_bare_value(&self.entries[*child].text)
        };
        let root = if self.subtree(scope.start) == *scope {
            scope.start
        } else {
            self.parent(scope.start)?
        };
        let blocks: Vec<usize> =
            self.children(root).filter(|child| scope.contains(child)).filter(is_block).collect();
        matches!(blocks[..], [_]).then(|| blocks[0])
    }

    /// Whether a class calls an element one of something, in the singular: `result`, `product-card`.
    fn is_one_of(&self, index: usize, is_noun: impl Fn(&Word) -> bool) -> bool {
        let names = ["class", "data-testid", "data-test"]
            .into_iter()
            .filter_map(|name| self.attribute(index, name));
        names.flat_map(str::split_whitespace).any(|name| {
            let mut last_first = pieces(name).collect::<Vec<_>>().into_iter().rev();
            let mut last = last_first.next();
            if last.is_some_and(|last| {
                matches!(last, "item" | "card" | "row" | "tile") && !is_noun(&Word::new(last))
            }) {
                last = last_first.next();
            }
            last.is_some_and(|last| !last.ends_with('s') && is_noun(&Word::new(last)))
        })
    }

    /// The members that a noun names: the elements called so, or the items of what is called so.
    pub(super) fn members_named(&self, query: &Query, scope: &Range<usize>) -> Vec<Spot> {
        let is_member = |index: &usize| {
            self.is_one_of(*index, |word| query.words.last() == Some(word))
                && self.is_shown(*index)
                && !self.is_field(*index)
        };
        let mut members = self.outermost(self.elements(scope).filter(is_member).collect());
        if members.is_empty() {
            // Under a title that has the name are also its subtitle, and the tabs that filter it.
            let has_run = LazyCell::new(|| self.main_run(scope).is_some());
            let is_caption = |item: &usize| {
                let text = self.text_of(*item);
                !self.is_marked_item(*item)
                    && text.lines().count() <= 1
                    && (*has_run
                        || query.words.last().is_some_and(|head| {
                            self.tag(*item) == "p" && words(text).contains(head)
                        })
                        || self.subtree(*item).any(|it| self.is_heading(it)))
            };
            let holders = self.find_by_name(query, scope, Purpose::Container, false);
            let best = holders
                .iter()
                .filter(|holder| holder.sure)
                .map(|holder| self.items(&holder.scope))
                .find(|items| !items.is_empty() && !items.iter().all(is_caption));
            members = best.unwrap_or_default();
        }
        members.into_iter().map(|member| self.element_spot(member)).collect()
    }

    /// The things that a plural stands for, in one container, for counting. Nothing if there is
    /// no telling what they are.
    pub(crate) fn members(&self, thing: &Thing, container: &Spot) -> Option<Vec<Spot>> {
        let every = Thing { pick: Pick::Every, ..thing.clone() };
        let found = || {
            let fitting = self.fitting(&every, std::slice::from_ref(container), Purpose::Presence);
            super::pick(Pick::Every, fitting)
        };
        let What::Named(
            named @ Named {
                name: Some(name),
                kind: None | Some(Kind::Item),
                tone: None,
                quoted: false,
                ..
            },
        ) = &thing.what
        else {
            return Some(found()).filter(|spots| spots.iter().all(|spot| spot.sure));
        };
        let query = Query::new(name, named.quoted);
        let mut members = self.members_named(&query, &container.scope);
        // A page has no need to say that its results are those of a search.
        let is_plain = query.words.len() == 1 + usize::from(name.starts_with("search "));
        if members.is_empty() && is_plain {
            let has_home = || {
                self.find_by_name(&query, &container.scope, Purpose::Container, false).iter().any(
                    |holder| {
                        holder.sure
                            && !self.is_in_control(holder.entry)
                            && !self.shows_value(holder)
                    },
                )
            };
            let lists = self.content_lists(
                container
                    .scope
                    .clone()
                    .filter(|index| self.is_list(*index) || self.is_table(*index))
                    .collect(),
            );
            let lists = self.outermost(lists);
            let is_empty = |list: &usize| self.items(&self.subtree(*list)).is_empty();
            let run = (thing.within.is_none() && lists.iter().all(is_empty))
                .then(|| self.main_run(&container.scope))
                .flatten();
            // The lines of a card are not the guests that it holds.
            let is_one_item = thing.within.is_some()
                && lists.is_empty()
                && self.is_item(container.entry)
                && self.rank(container).is_some_and(|(_, count)| count > 2);
            let found = run.clone().unwrap_or_else(|| self.items(&container.scope));
            let has_items = || {
                self.subtree(container.entry)
                    .skip(1)
                    .any(|it| self.is_item(it) && self.text_of(it).lines().count() > 2)
            };
            if is_one_item && !has_items() || self.names_another(name, &found) {
                return None;
            } else if let Some(run) = run {
                members = run.into_iter().map(|item| self.element_spot(item)).collect();
            } else if thing.within.is_some()
                || lists.len() == 1 && !self.element(lists[0]).is_some_and(|it| it.floating)
            {
                members = self
                    .items(&container.scope)
                    .into_iter()
                    .map(|item| self.element_spot(item))
                    .collect();
            } else if !has_home() {
                return None;
            }
        } else if !is_plain {
            // "2 completed tasks": the other words must be seen in each, or nothing can be counted.
            let fits = |member: &Spot| {
                let around = self.words_around(member.entry);
                query.words[..query.words.len() - 1].iter().all(|word| around.contains(word))
            };
            members.retain(fits);
            if members.is_empty() {
                return None;
            }
        }
        members.retain(|member| {
            named
                .saying
                .as_ref()
                .is_none_or(|pattern| !self.find_text(pattern, &member.scope).is_empty())
        });
        Some(members)
    }
}
