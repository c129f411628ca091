//! A page at rest, as a tester takes it in. `page/aim/inventory.rs` makes it from the page model.

use std::collections::BTreeSet;

use crate::scene::{NodeId, Rect};

/// What a page shows and offers.
#[derive(Debug, Clone, Default)]
pub struct Inventory {
    /// Its address.
    pub address: String,
    /// Its main heading.
    pub heading: String,
    /// Whether it works.
    pub condition: PageCondition,
    /// The dialog or the menu on top.
    pub popup: Option<Popup>,
    /// The controls that can be reached.
    pub controls: Vec<Control>,
    /// The forms that they make up.
    pub forms: Vec<Form>,
    /// Each sort of row or card, the most numerous first.
    pub lists: Vec<Vec<Item>>,
    /// Its lines, without those of messages and menus.
    pub lines: Vec<String>,
    /// Those that are not in a dialog.
    pub(crate) content: Vec<String>,
    /// Those that are struck out.
    pub struck: Vec<String>,
    pub(crate) messages: Vec<Message>,
    /// Whether a toast lies over it.
    pub has_toast: bool,
    /// Stands for each way in which it styles a text.
    pub styles: BTreeSet<u64>,
    /// Stands for all that it shows.
    pub(crate) fingerprint: u64,
}

/// Whether a page works.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PageCondition {
    /// It does.
    #[default]
    Whole,
    /// It shows nothing.
    Blank,
    /// It is an error page.
    Broken,
    /// It is a server's or an app's view for what does not exist.
    NotFound,
}

/// A dialog or a menu.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Popup {
    /// Whether it is a menu.
    pub is_menu: bool,
    /// Its first line.
    pub title: String,
}

/// How a control is used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum ControlKind {
    /// A button, a menu's item, or whatever else looks clickable.
    #[default]
    Button,
    /// A link.
    Link,
    /// A tab.
    Tab,
    /// A checkbox or a switch.
    Toggle,
    /// A radio button.
    Radio,
    /// One of the choices in an open list.
    Choice,
    /// A list that opens.
    Dropdown,
    /// A button that opens a calendar.
    Calendar,
    /// What is typed into.
    Field,
}

/// Something that can be used.
#[derive(Debug, Clone, Default)]
pub struct Control {
    /// Its element.
    pub node: NodeId,
    /// How it is used.
    pub sort: ControlKind,
    /// Its words, its label, or its icon's name.
    pub name: String,
    /// The same for controls of which it is enough to try one.
    pub family: String,
    /// The same for controls that stand side by side as alternatives.
    pub group: u64,
    /// Where it is, from the top left of the viewport.
    pub place: Rect,
    /// Where a link leads.
    pub href: Option<String>,
    /// The title of the row or the card that it is in.
    pub item: Option<String>,
    /// The form that it belongs to.
    pub form: Option<usize>,
    /// What a field or a dropdown shows.
    pub value: String,
    /// A native dropdown's options.
    pub options: Vec<String>,
    /// Whether it is checked, or the current one.
    pub is_on: bool,
    /// Whether it is disabled or read-only.
    pub is_disabled: bool,
    /// Whether it is marked as one that must be filled.
    pub is_required: bool,
    /// Whether it is in the navigation, the header or the footer.
    pub is_chrome: bool,
    /// Whether it opens a menu.
    pub opens: bool,
    /// Whether it shows neither words nor an icon that has a name.
    pub(crate) is_nameless: bool,
    /// Whether it is shown to hold a value that is not taken.
    pub is_invalid: bool,
    /// An input's type, or the tag of another field.
    pub(crate) input: String,
    pub(crate) placeholder: String,
    /// The words of its markup and of its icons.
    pub(crate) hints: String,
    pub(crate) min: Option<f64>,
    pub(crate) max: Option<f64>,
}

/// Fields that are sent together.
#[derive(Debug, Clone, Default)]
pub struct Form {
    /// The same for forms with the same fields.
    pub key: String,
    /// The heading over it.
    pub title: String,
    /// Its fields, as places among the controls.
    pub fields: Vec<usize>,
    /// Buttons that stand for a field, such as time slots: one of each group.
    pub choices: Vec<usize>,
    /// Its button. Without one, Enter sends it.
    pub submit: Option<usize>,
}

/// A row or a card.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Item {
    /// The line that tells it from the others.
    pub title: String,
    /// Its texts.
    pub(crate) cells: Vec<Cell>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Cell {
    pub(crate) text: String,
    /// Its column's header.
    pub(crate) header: String,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Message {
    pub(crate) node: NodeId,
    pub(crate) text: String,
    pub(crate) is_complaint: bool,
    pub(crate) is_success: bool,
}

pub(super) fn titles(list: &[Item]) -> Vec<&str> {
    list.iter().map(|it| it.title.as_str()).collect()
}

fn has(text: &str, part: &str) -> bool {
    text.to_lowercase().contains(&part.to_lowercase())
}

/// An address without its origin, and with `*` for what tells one record from another.
pub fn route(address: &str) -> String {
    let rest =
        address.split_once("://").map_or(address, |it| it.1.trim_start_matches(|c| c != '/'));
    let (path, view) = rest.split_once('#').unwrap_or((rest, ""));
    let view = view.trim_start_matches('!');
    let parts = [path, if view.starts_with('/') { view } else { "" }];
    let parts = parts.iter().flat_map(|it| it.split('?').next().unwrap_or_default().split('/'));
    let is_id = |part: &str| {
        let digits = part.chars().filter(char::is_ascii_digit).count();
        digits > 0 && !part.contains('.') && (digits > 1 || !part.starts_with('v'))
    };
    let parts = parts.filter(|it| !it.is_empty() && *it != "index.html");
    format!("/{}", parts.map(|it| if is_id(it) { "*" } else { it }).collect::<Vec<_>>().join("/"))
}

impl Inventory {
    /// How many of its lines have a text.
    pub fn count(&self, text: &str) -> usize {
        self.lines.iter().filter(|it| has(it, text)).count()
    }

    /// Whether a line or a field has a text.
    pub fn shows(&self, text: &str) -> bool {
        self.count(text) > 0 || self.controls.iter().any(|it| has(&it.value, text))
    }

    /// The same for a page that has the same route and the same thing open on it.
    pub fn place(&self) -> String {
        let popup = self.popup.as_ref().map(|it| if it.is_menu { " menu" } else { " dialog" });
        route(&self.address) + popup.unwrap_or_default()
    }

    /// The form with a key.
    pub fn form(&self, key: &str) -> Option<&Form> {
        self.forms.iter().find(|it| it.key == key)
    }

    /// What a form is called: by its button or else its first field, and by its heading.
    pub fn form_name(&self, form: &Form) -> String {
        let own = &self.controls[form.submit.unwrap_or(form.fields[0])].name;
        let is_telling =
            own.contains(' ') && !own.contains(char::is_numeric) || form.submit.is_none();
        let name = if is_telling || form.title.is_empty() { own } else { &form.title };
        crate::text::excerpt(name, 50)
    }

    /// The titles of each list's items. The rest of an item may change under the pointer.
    pub fn titles(&self) -> Vec<Vec<&str>> {
        self.lists.iter().map(|list| titles(list)).collect()
    }

    /// Whether a table has a column of a name.
    pub fn has_column(&self, name: &str) -> bool {
        let mut cells = self.lists.iter().flat_map(|it| &it[0].cells);
        !name.is_empty() && cells.any(|it| it.header == name)
    }

    /// The control of an element.
    pub fn control(&self, node: NodeId) -> Option<&Control> {
        self.controls.iter().find(|it| it.node == node)
    }

    /// The names of the alternatives to a control, with its own.
    pub fn alternatives(&self, control: &Control) -> Vec<String> {
        let group = self.controls.iter().filter(|it| it.group == control.group);
        group.map(|it| it.name.clone()).collect()
    }
}

impl Control {
    /// Whether it is in a row or a card whose title has a text.
    pub fn is_of(&self, text: &str) -> bool {
        self.item.as_ref().is_some_and(|it| has(it, text))
    }
}

#[cfg(test)]
mod tests {
    use super::route;

    #[test]
    fn the_pages_of_one_kind_of_record_share_a_route() {
        for (address, wanted) in [
            ("http://localhost:3000", "/"),
            ("http://localhost:3000/index.html#top", "/"),
            ("http://localhost:3000/jobs/12/edit?tab=2", "/jobs/*/edit"),
            ("http://localhost:3000/#/jobs/job-7?x=1", "/jobs/*"),
            ("/api/v1/page2.html", "/api/v1/page2.html"),
        ] {
            assert_eq!(route(address), wanted);
        }
    }
}
