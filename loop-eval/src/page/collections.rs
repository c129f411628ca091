//! The collections on a page: lists, tables, and runs of elements that are alike.

use loop_formula::Kind;
use loop_formula::number::is_currency;

use super::Page;
use super::layers::PageLayer;
use super::lines::TextLine;
use super::template::Template;

/// The most sorts of item that are told apart on one page.
const MAX_SORTS: usize = 64;
/// How many of a collection's items are looked at to tell what it is.
const SAMPLE: usize = 6;

/// What a collection's items are, from the least to the most likely to be what a page lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CollectionRole {
    /// Links, tabs, buttons or options to choose from.
    Choices,
    /// Numbers with their labels.
    Figures,
    /// Single lines: tags, or paragraphs.
    Lines,
    /// Blocks that only their likeness makes items.
    Blocks,
    /// Columns or sections, each of which holds records.
    Groups,
    /// Rows, cards, and the items of a list.
    Records,
}

pub(super) struct Collection {
    pub(super) holder: usize,
    pub(super) items: Vec<usize>,
    pub(super) role: CollectionRole,
    pub(super) is_table: bool,
    /// Which of [`Collections::sorts`] its items are. A board's cards are one sort in several collections.
    pub(super) sort: Option<usize>,
    /// The record that it is a detail of, as tags are of a card.
    pub(super) owner: Option<usize>,
}

#[derive(Default)]
pub(super) struct Collections {
    /// In document order.
    pub(super) all: Vec<Collection>,
    pub(super) sorts: Vec<Template>,
    /// For each entry that is an item, its collection and its place in that.
    pub(super) places: Vec<Option<(usize, usize)>>,
}

impl Page<'_> {
    pub(super) fn collections(&self) -> &Collections {
        self.collections.get_or_init(|| {
            let holders = self.elements(&self.all()).filter(|it| self.may_hold_items(*it));
            let mut all: Vec<Collection> = holders.filter_map(|it| self.collection(it)).collect();
            self.add_lone_items(&mut all);
            let mut found =
                Collections { places: vec![None; self.entries.len()], ..Default::default() };
            for mut collection in all {
                collection.sort = self.sort_of(&collection, &mut found.sorts);
                for (place, item) in collection.items.iter().enumerate() {
                    found.places[*item] = Some((found.all.len(), place));
                }
                found.all.push(collection);
            }
            self.nest(&mut found);
            found
        })
    }

    /// The collection that an entry is an item of.
    pub(super) fn collection_of(&self, item: usize) -> Option<&Collection> {
        let collections = self.collections();
        collections.places[item].map(|(at, _)| &collections.all[at])
    }

    fn may_hold_items(&self, index: usize) -> bool {
        let is_inside_table = matches!(self.tag(index), "thead" | "tbody" | "tfoot" | "tr")
            || matches!(self.role(index), "row" | "rowgroup");
        let is_marked = self.is_list(index) || self.is_table(index) || self.tag(index) == "select";
        (is_marked || self.subtree(index).len() > 2 && !self.text_of(index).is_empty())
            && !is_inside_table
            && !matches!(self.tag(index), "slot" | "svg" | "p" | "label")
            && self.layer_of(index) != PageLayer::Toast
    }

    fn collection(&self, holder: usize) -> Option<Collection> {
        let is_table = self.is_table(holder);
        let is_marked = is_table || self.is_list(holder);
        let mut items = match self.tag(holder) {
            "select" => self.subtree(holder).filter(|it| self.tag(*it) == "option").collect(),
            _ if is_table => self.rows(holder),
            _ if is_marked => self.list_items(holder),
            _ => self.run(holder)?,
        };
        if matches!(items[..], [only] if self.is_empty_state(only)) {
            items.clear();
        }
        // An empty tray for toasts is an `ol` too.
        if items.is_empty() && (self.floats(holder) || is_table && !self.is_shown(holder)) {
            return None;
        }
        let role = match self.tag(holder) {
            "select" => CollectionRole::Choices,
            _ if is_table
                && self.layer_of(holder) == PageLayer::Dialog
                && self.is_calendar(holder) =>
            {
                CollectionRole::Choices
            }
            _ if is_table => CollectionRole::Records,
            _ => self.role_of(holder, &items, is_marked)?,
        };
        Some(Collection { holder, items, role, is_table, sort: None, owner: None })
    }

    fn is_calendar(&self, table: usize) -> bool {
        self.header_row(table).is_some_and(|row| {
            let cells = self.cells_of(row);
            cells.len() == 7 && cells.iter().all(|it| self.text_of(*it).chars().count() <= 3)
        })
    }

    /// An element's children as they are drawn, through slots.
    fn drawn_children(&self, parent: usize) -> Vec<usize> {
        let children = self.children(parent).filter(|it| self.element(*it).is_some());
        let through = |it| if self.tag(it) == "slot" { self.drawn_children(it) } else { vec![it] };
        children.flat_map(through).filter(|it| self.has_content_in(*it)).collect()
    }

    fn list_items(&self, list: usize) -> Vec<usize> {
        let options: Vec<usize> = match self.role(list) {
            "listbox" => self.subtree(list).filter(|it| self.role(*it) == "option").collect(),
            _ => Vec::new(),
        };
        if options.is_empty() { self.drawn_children(list) } else { options }
    }

    /// The children of an element that are most alike, if there are several.
    fn run(&self, parent: usize) -> Option<Vec<usize>> {
        let stands_alone = |it: &usize| {
            self.element(*it).is_some_and(|it| !it.inline)
                || self.is_box(*it)
                || self.is_control(*it)
                || self.lines_of(*it).len() > 1
        };
        let mut children = self.drawn_children(parent);
        children.retain(|it| {
            stands_alone(it)
                && !self.is_heading(*it)
                && !self.is_row(*it)
                && !self.is_field(*it)
                && !self.is_entry_field(*it)
        });
        let is_one_of_them = |it: &usize| {
            self.is_marked_item(*it) || self.attribute(*it, "draggable") == Some("true")
        };
        let is_wrapper = self.upwards(parent).skip(1).take(3).any(|it| self.is_list(it));
        // One article is as likely to be the page.
        let is_alone = |it: &usize| is_wrapper || self.tag(*it) == "article";
        let marked: Vec<usize> = children.iter().copied().filter(is_one_of_them).collect();
        if marked.len() > 1 || marked.first().is_some_and(|it| !is_alone(it)) {
            children.retain(is_one_of_them);
            return Some(children);
        } else if children.len() < 2 {
            return None;
        }
        let mut runs: Vec<(Template, Vec<usize>)> = Vec::new();
        for child in children {
            let template = self.template(child);
            match runs.iter_mut().take(8).find(|(model, _)| model.is_like(&template)) {
                Some((_, run)) => run.push(child),
                None => runs.push((template, vec![child])),
            }
        }
        let weight =
            |run: &Vec<usize>| run.iter().map(|it| self.lines_of(*it).len()).sum::<usize>();
        runs.into_iter().map(|(_, run)| run).filter(|it| it.len() > 1).rev().max_by_key(weight)
    }

    /// What some items are. Nothing for the fields of a form.
    fn role_of(&self, holder: usize, items: &[usize], is_marked: bool) -> Option<CollectionRole> {
        let all = |test: &dyn Fn(usize) -> bool| items.iter().take(SAMPLE).all(|it| test(*it));
        let has = |item: usize, test: &dyn Fn(usize) -> bool| self.subtree(item).any(test);
        let lines = |item: usize| self.lines_of(item).len();
        let is_boxed = |item: usize| self.is_box(self.core(item));
        let is_choice = |item: usize| {
            let own = self.lines_of(item);
            let is_plain = own.iter().skip(1).all(|it| self.is_figure(it))
                || own.len() == 2 && self.read(&own[0]).chars().count() <= 2;
            is_plain && !own.is_empty() && own.iter().all(|it| self.is_in_control(it.entry))
        };
        let is_figure = |item: usize| {
            let own = self.lines_of(item);
            let stands_out =
                |value: &TextLine, label: &TextLine| self.size_of(value) > self.size_of(label);
            // A name over its price is a product, unless the price is the larger.
            let is_one = |value: &TextLine, label: &TextLine| match self.is_figure(value) {
                true => stands_out(value, label) || !self.read(value).contains(is_currency),
                false => {
                    own.len() == 2
                        && stands_out(value, label)
                        && self.heading_at(label.entry).or(self.heading_at(value.entry)).is_none()
                }
            };
            (2..=4).contains(&own.len())
                && (is_one(&own[1], &own[0]) || self.is_figure(&own[0]) && is_one(&own[0], &own[1]))
                && !has(item, &|it| self.is_control(it) && it != item || self.tag(it) == "img")
        };
        let is_labelled_field = |item: usize| {
            !is_boxed(item)
                && has(item, &|it| self.is_entry_field(it))
                && (has(item, &|it| self.tag(it) == "label") || lines(item) <= 1)
        };
        let is_filter = |item: usize| {
            lines(item) > 2
                && self.lines_of(item)[1..].iter().all(|it| {
                    self.control_at(it.entry)
                        .is_some_and(|it| it > self.core(item) && self.lines_of(it).len() == 1)
                })
        };
        let templates: Vec<Template> =
            items.iter().take(SAMPLE).map(|it| self.template(*it)).collect();
        let has_copy = |at: &usize| {
            templates
                .iter()
                .enumerate()
                .any(|(other, it)| other != *at && it.is_copy(&templates[*at]))
        };
        let are_copies = (0..templates.len()).filter(has_copy).count() * 2 > templates.len();
        let is_for_choosing = self.is_chrome(holder)
            || self.layer_of(holder) == PageLayer::Menu
            || matches!(self.role(holder), "tablist" | "radiogroup" | "listbox" | "menu");
        let is_marked = is_marked
            || all(&|it| {
                self.is_marked_item(it)
                    || self.is_marked_item(self.core(it))
                    || self.attribute(it, "draggable") == Some("true")
            });
        Some(match () {
            () if is_for_choosing => CollectionRole::Choices,
            // The numbers of pages.
            () if all(&|it| {
                is_choice(it) && self.lines_of(it).iter().all(|it| self.is_figure(it))
            }) && !items.is_empty() =>
            {
                CollectionRole::Choices
            }
            () if is_marked => CollectionRole::Records,
            () if all(&is_choice) => CollectionRole::Choices,
            () if items.iter().any(|it| is_labelled_field(*it)) => return None,
            () if all(&is_figure) => CollectionRole::Figures,
            () if all(&is_filter) || !are_copies && items.iter().any(|it| lines(*it) > 4) => {
                CollectionRole::Groups
            }
            () if all(&|it| lines(it) == 1 && !has(it, &|it| self.tag(it) == "img")) => {
                let is_card = all(&|it| is_boxed(it) && !self.is_marked(it, Kind::Badge));
                if is_card && self.are_stacked(items) {
                    CollectionRole::Records
                } else {
                    CollectionRole::Lines
                }
            }
            () if items.iter().take(2).any(|it| is_boxed(*it)) => CollectionRole::Records,
            () if are_copies && all(&|it| lines(it) > 2) => CollectionRole::Records,
            () => CollectionRole::Blocks,
        })
    }

    /// Whether the second of some items is below the first.
    pub(super) fn are_stacked(&self, items: &[usize]) -> bool {
        matches!(items, [a, b, ..] if self.node(*b).rect.y >= self.node(*a).rect.bottom() - 1.0)
    }

    /// Adds each item that has no neighbour, and is made as records elsewhere or earlier are.
    fn add_lone_items(&self, all: &mut Vec<Collection>) {
        let mut models: Vec<(Template, CollectionRole)> = self.around.memory.templates().collect();
        let mut is_taken = vec![false; self.entries.len()];
        for it in all.iter() {
            for item in &it.items {
                is_taken[*item..=self.core(*item)].fill(true);
            }
            let is_model =
                it.role >= CollectionRole::Blocks && !it.is_table && models.len() < MAX_SORTS;
            let template = it.items.first().filter(|_| is_model).map(|it| self.template(*it));
            let is_new = |it: &Template| !models.iter().any(|(known, _)| known.is_same(it));
            let template = template.filter(is_new);
            models.extend(template.map(|template| (template, it.role)));
        }
        models.retain(|(template, role)| template.is_telling() && *role != CollectionRole::Groups);
        for index in self.elements(&self.all()) {
            let Some(holder) = self.parent(index) else { continue };
            if is_taken[index]
                || self.text_of(index).is_empty()
                || self.text_of(index).len() < self.text_of(holder).len() / 2
                || !matches!(self.layer_of(index), PageLayer::Content | PageLayer::Dialog)
            {
                continue;
            }
            let template = self.template(index);
            let role = models.iter().find(|(model, _)| model.is_same(&template)).map(|it| it.1);
            if let Some(role) = role.filter(|_| !self.is_empty_state(index)) {
                is_taken[index..=self.core(index)].fill(true);
                // With one item left, the holder looks like its wrapper.
                let core = self.core(index);
                let holder = if core == index { holder } else { index };
                let items = vec![core];
                all.push(Collection {
                    holder,
                    items,
                    role,
                    is_table: false,
                    sort: None,
                    owner: None,
                });
            }
        }
        all.sort_by_key(|it| it.holder);
    }

    fn sort_of(&self, collection: &Collection, sorts: &mut Vec<Template>) -> Option<usize> {
        let first = *collection.items.first().filter(|_| !collection.is_table)?;
        let template = Some(self.template(first)).filter(Template::is_telling)?;
        sorts.iter().position(|it| it.is_same(&template)).or_else(|| {
            (sorts.len() < MAX_SORTS).then(|| {
                sorts.push(template);
                sorts.len() - 1
            })
        })
    }

    /// Tells groups of records from records with details.
    fn nest(&self, found: &mut Collections) {
        let outer = |found: &Collections, at: usize| {
            let mut above = self.upwards(found.all[at].holder);
            above.find_map(|it| Some((it, found.places[it]?.0)))
        };
        let lines = |it: &Collection| it.items.iter().map(|it| self.lines_of(*it).len()).sum();
        let own: Vec<usize> = found.all.iter().map(lines).collect();
        let mut held = vec![0; found.all.len()];
        for at in (0..found.all.len()).rev() {
            let it = &mut found.all[at];
            let is_single = own[at] <= it.items.len() && self.is_list(it.holder);
            if it.role >= CollectionRole::Blocks && !it.is_table && held[at] * 5 > own[at] * 2 {
                it.role = CollectionRole::Groups;
            }
            if (it.role == CollectionRole::Records || held[at] > 0)
                && !is_single
                && let Some((_, outer)) = outer(found, at)
            {
                held[outer] += own[at];
            }
        }
        for at in 0..found.all.len() {
            let mut above = self.upwards(found.all[at].holder);
            let is_record = |it: &usize| {
                found.places[*it]
                    .is_some_and(|(outer, _)| found.all[outer].role == CollectionRole::Records)
            };
            found.all[at].owner = above.find(is_record);
        }
    }
}
