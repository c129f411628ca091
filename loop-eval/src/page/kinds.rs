//! Recognising kinds of thing by tag, role, class and, where the markup says nothing, by shape.

use std::ops::Range;

use super::{Page, Purpose, Spot};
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
    Marks(Kind::Column, &[], &[], WordSet::new("column col lane")),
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
        Kind::Option => &[Kind::Radio, Kind::Checkbox, Kind::Button],
        Kind::List => &[Kind::Table, Kind::Dropdown],
        Kind::Menu => &[Kind::Navigation],
        Kind::Card | Kind::Row => &[Kind::Item],
        Kind::Item => &[Kind::Card, Kind::Link],
        Kind::Header => &[Kind::Heading],
        Kind::Sidebar | Kind::Section => &[Kind::Dialog],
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
        let Some(Marks(_, tags, roles, nouns)) = MARKS.iter().find(|marks| marks.0 == kind) else {
            return false;
        };
        tags.contains(&self.tag(index))
            || roles.contains(&self.role(index))
            || self.is_called(index, nouns)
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
            || self.input_type(index).is_some_and(|kind| {
                !matches!(kind, "submit" | "button" | "reset" | "image" | "hidden")
            })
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

    fn is_kind(&self, index: usize, kind: Kind) -> bool {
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
            Kind::Dialog => {
                (self.is_marked(index, kind) || self.attribute(index, "aria-modal") == Some("true"))
                    && !self.text_of(index).is_empty()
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
        purpose: Purpose,
    ) -> Vec<Spot> {
        let marked = || {
            self.elements(scope)
                .filter(|index| self.is_kind(*index, kind) && self.serves(*index, purpose))
                .collect::<Vec<_>>()
        };
        let or_else = |found: Vec<usize>, other: &dyn Fn() -> Vec<usize>| {
            if found.is_empty() { other() } else { found }
        };
        let found = match kind {
            Kind::Message | Kind::Toast | Kind::Banner => {
                return self.messages(kind, named.tone, named.saying.as_ref(), scope);
            }
            Kind::Spinner => return self.spinners(scope),
            Kind::Item => self.items(scope),
            Kind::Row => or_else(self.rows(scope), &|| self.items(scope)),
            Kind::Card => or_else(self.innermost(marked()), &|| self.items(scope)),
            Kind::List => or_else(self.innermost(self.content_lists(marked())), &|| {
                self.unmarked_lists(scope)
            }),
            Kind::Table => or_else(self.innermost(marked()), &|| self.unmarked_lists(scope)),
            Kind::Dialog => or_else(self.outermost(marked()), &|| self.unmarked_dialogs(scope)),
            Kind::Tab | Kind::Badge | Kind::Column | Kind::Option | Kind::Dropdown => {
                self.innermost(marked())
            }
            Kind::Section | Kind::Cell => marked(),
            _ => self.outermost(marked()),
        };
        let rank = |index: usize| match (kind, self.tag(index)) {
            (Kind::Heading, tag) if named.name.is_none() => {
                -2.0 * tag.get(1..).and_then(|level| level.parse().ok()).unwrap_or(2.0) / 10.0
                    - if tag == "h1" { 0.0 } else { 0.5 }
            }
            _ => 0.0,
        };
        let mut spots: Vec<Spot> = found
            .into_iter()
            .map(|index| Spot { score: rank(index), ..self.element_spot(index) })
            .collect();
        if named.tone.is_some() {
            spots.retain(|spot| self.tone(spot.entry).map(|(tone, _)| tone) == named.tone);
        }
        spots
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

    /// What came up over the page, is large, and has a button.
    fn unmarked_dialogs(&self, scope: &Range<usize>) -> Vec<usize> {
        let is_dialog = |index: &usize| {
            let rect = self.node(*index).rect;
            self.element(*index).is_some_and(|element| element.floating)
                && rect.width >= 200.0
                && rect.height >= 110.0
                && self.text_of(*index).lines().count() >= 2
                && self.runs_in(&self.entries[*index].text).iter().all(|run| self.is_late(*run))
                && self.subtree(*index).any(|inner| self.is_kind(inner, Kind::Button))
                && !self.is_marked(*index, Kind::Menu)
        };
        self.outermost(scope.clone().filter(is_dialog).collect())
    }
}
