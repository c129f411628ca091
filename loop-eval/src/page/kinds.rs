//! Recognising kinds of thing by tag, role, class and, where the markup says nothing, by shape.

use std::ops::Range;

use super::collections::CollectionRole;
use super::families::Family;
use super::fit::Fit;
use super::layers::PageLayer;
use super::{Page, SearchPurpose, Spot};
use crate::text::word::{Word, WordSet};
use loop_formula::Kind;
use loop_formula::Named;

/// How markup marks a kind: its tags, its roles, and the words of its classes and ids.
struct Marks(Kind, &'static [&'static str], &'static [&'static str], WordSet);

static MARKS: [Marks; 27] = [
    Marks(Kind::Button, &["button", "summary"], &["button"], WordSet::new("button")),
    Marks(Kind::Link, &["a"], &["link"], WordSet::new("")),
    Marks(Kind::Dropdown, &["select"], &["combobox"], WordSet::new("dropdown")),
    Marks(Kind::Option, &["option"], &["option", "menuitem"], WordSet::new("option")),
    Marks(Kind::Tab, &[], &["tab"], WordSet::new("tab")),
    Marks(Kind::Form, &["form"], &["form"], WordSet::new("")),
    Marks(
        Kind::Label,
        &["label", "figcaption", "caption", "legend"],
        &[],
        WordSet::new("label caption"),
    ),
    Marks(Kind::Image, &["img"], &["img"], WordSet::new("")),
    Marks(Kind::Icon, &["svg"], &[], WordSet::new("icon")),
    Marks(Kind::Canvas, &["canvas"], &[], WordSet::new("")),
    Marks(Kind::Video, &["video"], &[], WordSet::new("")),
    Marks(Kind::Iframe, &["iframe"], &[], WordSet::new("")),
    Marks(Kind::List, &["ul", "ol"], &["list", "listbox", "feed"], WordSet::new("list")),
    Marks(Kind::Table, &["table"], &["table", "grid", "treegrid"], WordSet::new("table")),
    Marks(Kind::Cell, &["td"], &["cell", "gridcell"], WordSet::new("cell")),
    Marks(Kind::Column, &[], &[], WordSet::new("column lane")),
    Marks(Kind::Card, &["article"], &["article"], WordSet::new("card tile")),
    Marks(
        Kind::Dialog,
        &["dialog"],
        &["dialog", "alertdialog"],
        WordSet::new("modal dialog popup lightbox"),
    ),
    Marks(Kind::Menu, &["menu"], &["menu", "listbox"], WordSet::new("menu")),
    Marks(Kind::Tooltip, &[], &["tooltip"], WordSet::new("tooltip popover")),
    Marks(Kind::Badge, &[], &[], WordSet::new("badge chip pill")),
    Marks(
        Kind::ProgressBar,
        &["progress", "meter"],
        &["progressbar", "meter"],
        WordSet::new("progress progressbar"),
    ),
    Marks(Kind::Header, &["header"], &["banner"], WordSet::new("header topbar masthead")),
    Marks(Kind::Footer, &["footer"], &["contentinfo"], WordSet::new("footer")),
    Marks(Kind::Sidebar, &["aside"], &["complementary"], WordSet::new("sidebar sidenav drawer")),
    Marks(Kind::Navigation, &["nav"], &["navigation"], WordSet::new("navigation")),
    Marks(
        Kind::Section,
        &["section", "fieldset", "main"],
        &["region", "tabpanel"],
        WordSet::new("section panel pane widget"),
    ),
];

/// Words that make a class name a part of a thing, or what holds or opens it: `card-title`, `modal-trigger`.
static PARTS: WordSet = WordSet::new(
    "title body header footer icon content container wrapper wrap list text close button actions \
     image grid stack region area backdrop trigger open toggle group item link label name price \
     count root portal viewport boundary heading description bar panel",
);

/// The kinds that people call by this one's name when the thing is named.
pub(super) fn cousins(kind: Kind) -> &'static [Kind] {
    match kind {
        Kind::Button => &[Kind::Link, Kind::Tab, Kind::Option, Kind::Checkbox, Kind::Radio],
        Kind::Link | Kind::Tab => &[Kind::Button, Kind::Link, Kind::Tab],
        Kind::Field => &[Kind::Dropdown, Kind::Slider, Kind::Checkbox],
        Kind::Checkbox => &[Kind::Radio, Kind::Button],
        Kind::Option => &[Kind::Radio, Kind::Checkbox, Kind::Button, Kind::Tab],
        Kind::List => &[Kind::Table, Kind::Dropdown],
        Kind::Dropdown => &[Kind::Field],
        Kind::Menu => &[Kind::Navigation],
        Kind::Tooltip => &[Kind::Dialog],
        Kind::Item => &[Kind::Link],
        Kind::Header => &[Kind::Heading],
        Kind::Sidebar | Kind::Section | Kind::Form => &[Kind::Dialog],
        _ => &[],
    }
}

impl Page<'_> {
    /// Whether a class or an id calls an element one of these words, and not a part of such a thing.
    pub(super) fn is_called(&self, index: usize, nouns: &WordSet) -> bool {
        let names = self.names(index);
        let calls = |phrase: &Vec<Word>| {
            let at = phrase.iter().rposition(|word| nouns.has(word));
            at.is_some_and(|at| !PARTS.any(&phrase[at + 1..]))
        };
        let labelled =
            usize::from(self.element(index).is_some_and(|element| element.label.is_some()));
        !matches!(self.tag(index), "html" | "body")
            && (names.classes.iter().any(calls)
                || (!self.is_control(index) && names.given.iter().skip(labelled).any(calls)))
    }

    pub(super) fn is_marked(&self, index: usize, kind: Kind) -> bool {
        let Some(Marks(_, tags, roles, _)) = MARKS.iter().find(|marks| marks.0 == kind) else {
            return false;
        };
        tags.contains(&self.tag(index))
            || roles.contains(&self.role(index))
            || self.is_called_kind(index, kind)
    }

    fn is_called_kind(&self, index: usize, kind: Kind) -> bool {
        MARKS.iter().any(|marks| marks.0 == kind && self.is_called(index, &marks.3))
    }

    pub(super) fn is_marked_item(&self, index: usize) -> bool {
        matches!(self.tag(index), "li" | "tr" | "article")
            || matches!(self.role(index), "listitem" | "row" | "option" | "article")
    }

    fn input_type(&self, index: usize) -> Option<&str> {
        (self.tag(index) == "input").then(|| self.attribute(index, "type").unwrap_or("text"))
    }

    pub(super) fn is_heading(&self, index: usize) -> bool {
        matches!(self.tag(index), "h1" | "h2" | "h3" | "h4" | "h5" | "h6")
            || self.role(index) == "heading"
    }

    pub(super) fn is_table(&self, index: usize) -> bool {
        self.tag(index) == "table" || matches!(self.role(index), "table" | "grid" | "treegrid")
    }

    pub(super) fn is_list(&self, index: usize) -> bool {
        matches!(self.tag(index), "ul" | "ol")
            || matches!(self.role(index), "list" | "listbox" | "feed")
    }

    /// Whether it holds a value that the user can set.
    pub(crate) fn is_field(&self, index: usize) -> bool {
        matches!(self.tag(index), "textarea" | "select")
            || matches!(self.role(index), "textbox" | "searchbox" | "spinbutton")
            || self.attribute(index, "editor").is_some()
            || self.input_type(index).is_some_and(|kind| {
                !matches!(kind, "submit" | "button" | "reset" | "image" | "hidden")
            })
    }

    /// Whether it is a field or a dropdown, and no checkbox.
    pub(crate) fn is_entry_field(&self, index: usize) -> bool {
        self.is_field(index) && self.element(index).is_some_and(|it| it.checked.is_none())
            || self.role(index) == "combobox"
    }

    /// Whether it is any control that a label can be for.
    pub(super) fn is_settable(&self, index: usize) -> bool {
        self.is_field(index) || matches!(self.role(index), "combobox" | "slider")
    }

    /// An element with its value. A select that can be typed in shows its choice beside its input.
    pub(super) fn control_spot(&self, index: usize) -> Spot {
        let is_blank = self.role(index) == "combobox"
            && self.element(index).is_some_and(|it| it.value.as_deref() == Some(""));
        let mut around = self.upwards(index).take(4).filter(|_| is_blank);
        let shown = around.find(|it| !self.text_of(*it).is_empty());
        let is_choice =
            |it: &usize| !self.subtree(*it).any(|it| matches!(self.tag(it), "label" | "legend"));
        let value = self.entries[shown.filter(is_choice).unwrap_or(index)].text.clone();
        Spot { value, ..self.element_spot(index) }
    }

    pub(super) fn is_control(&self, index: usize) -> bool {
        matches!(
            self.tag(index),
            "a" | "button" | "input" | "select" | "textarea" | "summary" | "option"
        ) || matches!(
            self.role(index),
            "button"
                | "link"
                | "tab"
                | "checkbox"
                | "radio"
                | "switch"
                | "menuitem"
                | "option"
                | "textbox"
                | "combobox"
        )
    }

    /// The control that an entry is, or is the text of.
    pub(super) fn control_at(&self, index: usize) -> Option<usize> {
        self.upwards(index).take(4).find(|above| self.is_control(*above))
    }

    pub(super) fn is_in_control(&self, index: usize) -> bool {
        self.control_at(index).is_some()
    }

    pub(crate) fn is_on_button(&self, spot: &Spot) -> bool {
        self.control_at(spot.entry).is_some_and(|it| self.is_kind(it, Kind::Button))
    }

    pub(super) fn is_kind(&self, index: usize, kind: Kind) -> bool {
        let (input, role) = (self.input_type(index), self.role(index));
        match kind {
            Kind::Button => {
                matches!(input, Some("submit" | "button" | "reset" | "image"))
                    || self.is_marked(index, kind)
            }
            Kind::Field => {
                self.is_field(index)
                    && self.tag(index) != "select"
                    && !matches!(input, Some("checkbox" | "radio" | "range"))
            }
            Kind::Checkbox => input == Some("checkbox") || matches!(role, "checkbox" | "switch"),
            Kind::Radio => input == Some("radio") || role == "radio",
            Kind::Slider => input == Some("range") || role == "slider",
            Kind::Heading => self.is_heading(index),
            Kind::Dropdown => {
                self.is_marked(index, kind)
                    || self.attribute(index, "aria-haspopup") == Some("listbox")
            }
            Kind::Menu | Kind::Tooltip => {
                self.is_marked(index, kind)
                    && !self.is_control(index)
                    && !self.text_of(index).is_empty()
            }
            _ => self.is_marked(index, kind),
        }
    }

    /// The things of a kind, whatever their names.
    pub(super) fn find_kind(
        &self,
        kind: Kind,
        named: &Named,
        scope: &Range<usize>,
        purpose: SearchPurpose,
    ) -> Vec<Spot> {
        let marked = || {
            let is_it = |it: &usize| self.is_kind(*it, kind) && self.serves(*it, purpose);
            self.elements(scope).filter(is_it).collect::<Vec<_>>()
        };
        let layers =
            |layer| self.roots_of(layer).filter(|it| scope.contains(it)).collect::<Vec<_>>();
        let families = || self.families_for(None, Some(kind), scope).0;
        let found = match kind {
            Kind::Message | Kind::Toast | Kind::Banner => {
                return self.messages(kind, named.tone, named.saying.as_ref(), scope);
            }
            Kind::Spinner => return self.spinners(scope),
            Kind::List | Kind::Table if named.name.is_some() => {
                let all =
                    self.collections().all.iter().filter(|it| it.is_table == (kind == Kind::Table));
                all.map(|it| it.holder)
                    .filter(|it| scope.contains(it) && (self.is_list(*it) || self.is_table(*it)))
                    .collect()
            }
            Kind::List | Kind::Table => return self.holders(&families(), kind, scope, purpose),
            Kind::Item | Kind::Row | Kind::Card => {
                self.members_of(None, Some(kind), scope).concat()
            }
            Kind::Column => {
                let groups = self.families(scope).into_iter().filter(|it| self.are_columns(it));
                let groups: Vec<usize> = groups.flat_map(|it| it.items).collect();
                if groups.is_empty() { self.innermost(marked()) } else { groups }
            }
            Kind::Dialog => layers(PageLayer::Dialog),
            Kind::Menu if !layers(PageLayer::Menu).is_empty() => layers(PageLayer::Menu),
            Kind::Badge => {
                let mut all = marked();
                all.extend(self.elements(scope).filter(|it| self.is_pill(*it)));
                all.sort_unstable();
                all.dedup();
                self.innermost(all)
            }
            Kind::Form if marked().is_empty() => self.unmarked_form(scope).into_iter().collect(),
            Kind::Sidebar if marked().is_empty() => {
                self.outermost(self.elements(scope).filter(|it| self.is_side_strip(*it)).collect())
            }
            Kind::Header if named.name.is_none() && purpose == SearchPurpose::Container => {
                let titles = self.main_headings().into_iter().filter(|it| scope.contains(it));
                let block = |title: usize| {
                    self.upwards(title)
                        .take_while(|it| {
                            self.lines_of(*it).len() <= 10 && !self.has_list(&self.subtree(*it))
                        })
                        .last()
                };
                let mut all: Vec<usize> =
                    marked().into_iter().chain(titles.filter_map(block)).collect();
                all.sort_unstable();
                self.outermost(all)
            }
            Kind::Tab | Kind::Option | Kind::Dropdown => self.innermost(marked()),
            Kind::Section | Kind::Cell => marked(),
            _ => self.outermost(marked()),
        };
        let mut spots: Vec<Spot> = found.into_iter().map(|it| self.control_spot(it)).collect();
        if kind == Kind::Heading && named.name.is_none() {
            let (main, is_page) = (self.main_headings(), *scope == self.all());
            let top = spots.iter().map(|it| self.tag(it.entry)).min();
            let has_main = spots.iter().any(|it| main.first() == Some(&it.entry));
            for spot in &mut spots {
                let is_top = if has_main {
                    self.tag(spot.entry) == self.tag(main[0]) && main.contains(&spot.entry)
                } else {
                    Some(self.tag(spot.entry)) == top
                };
                let is_item = is_page && self.record_at(spot.entry, scope).is_some();
                spot.fit = if is_top {
                    Fit::Full
                } else if is_item {
                    Fit::Implied
                } else {
                    Fit::Near
                };
            }
        }
        if named.tone.is_some() {
            spots.retain(|spot| self.tone(spot.entry).map(|(tone, _)| tone) == named.tone);
        }
        spots
    }

    /// What holds each of some families. Cards are no table where there has been a real one.
    pub(super) fn holders(
        &self,
        families: &[Family],
        kind: Kind,
        scope: &Range<usize>,
        purpose: SearchPurpose,
    ) -> Vec<Spot> {
        let has_had_table = self.around.memory.families.iter().any(|it| it.is_table);
        let is_it = |it: &&Family| {
            let is_there = !it.items.is_empty()
                || self.is_shown(it.holder)
                    && (self.is_list(it.holder) || self.is_table(it.holder));
            (kind != Kind::Table || it.is_table || !has_had_table)
                && (is_there || purpose != SearchPurpose::Presence)
        };
        let found: Vec<Spot> =
            families.iter().filter(is_it).map(|it| self.element_spot(it.holder)).collect();
        if !found.is_empty() {
            return found;
        }
        let is_marked = |it: &usize| {
            self.is_called_kind(*it, kind)
                && self.serves(*it, purpose)
                && self.layer_of(*it) != PageLayer::Toast
        };
        let mut marked = self.innermost(self.elements(scope).filter(is_marked).collect());
        if marked.is_empty() && kind == Kind::List && purpose != SearchPurpose::Presence {
            marked.extend(self.lone_item(scope).and_then(|it| self.parent(it)));
        }
        marked.into_iter().map(|it| self.element_spot(it)).collect()
    }

    /// What holds several fields, with no `form` around them.
    fn unmarked_form(&self, scope: &Range<usize>) -> Option<usize> {
        let mut fields: Vec<usize> = scope
            .clone()
            .filter(|it| self.is_field(*it) && self.is_entry_field(*it) && self.node(*it).visible)
            .collect();
        if fields.iter().any(|it| self.layer_of(*it) == PageLayer::Dialog) {
            fields.retain(|it| self.layer_of(*it) == PageLayer::Dialog);
        }
        let [first, .., last] = fields[..] else { return None };
        let has_button =
            |it: usize| self.subtree(it).any(|it| it > last && self.is_kind(it, Kind::Button));
        self.upwards(first)
            .find(|it| self.holds(*it, last) && has_button(*it))
            .filter(|it| scope.contains(it) && !self.has_list(&self.subtree(*it)))
    }

    /// Whether an element is a tall, narrow strip at one side of the window.
    fn is_side_strip(&self, index: usize) -> bool {
        let (rect, view) = (self.node(index).rect, self.around.viewport);
        (120.0..=view.width * 0.35).contains(&rect.width)
            && rect.height >= view.height * 0.6
            && (rect.x <= view.x + 32.0 || rect.right() >= view.right() - 32.0)
            && self.lines_of(index).len() > 1
            && self.record_at(index, &self.all()).is_none()
    }

    /// Whether a family's items stand side by side, each under a title.
    fn are_columns(&self, family: &Family) -> bool {
        let is_beside =
            |it: &[usize]| self.node(it[1]).rect.x >= self.node(it[0]).rect.right() - 1.0;
        let is_titled = |it: &usize| {
            self.lines_of(*it).first().is_some_and(|it| self.heading_at(it.entry).is_some())
        };
        family.items.len() > 1
            && !self.is_chrome(family.holder)
            && !family.is_detail
            && family.items.windows(2).take(1).all(is_beside)
            && (family.role == CollectionRole::Groups
                && family.items.iter().any(|it| self.has_list(&self.subtree(*it)))
                || family.role >= CollectionRole::Figures
                    && family.items.iter().all(is_titled)
                    && self.node(family.items[0]).rect.height
                        > self.node(family.items[0]).rect.width)
    }

    /// Whether an element is a few words on a small ground of their own.
    fn is_pill(&self, index: usize) -> bool {
        let rect = self.node(index).rect;
        self.is_box(index)
            && (1.0..=200.0).contains(&rect.width)
            && rect.height <= 32.0
            && !self.is_control(index)
            && !matches!(self.tag(index), "td" | "th" | "tr" | "li")
            && (1..=32).contains(&self.text_of(index).len())
    }

    /// Those that hold none of the others. They are in document order.
    pub(super) fn innermost(&self, found: Vec<usize>) -> Vec<usize> {
        let holds_next = |at: usize| {
            found.get(at + 1).is_some_and(|next| self.subtree(found[at]).contains(next))
        };
        (0..found.len()).filter(|at| !holds_next(*at)).map(|at| found[at]).collect()
    }

    /// Those that none of the others holds. They are in document order.
    pub(super) fn outermost(&self, mut found: Vec<usize>) -> Vec<usize> {
        found.dedup_by(|inner, outer| self.subtree(*outer).contains(inner));
        found
    }
}
