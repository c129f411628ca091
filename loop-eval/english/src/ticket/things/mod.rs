//! What a phrase stands for, by its own words and by what they name on the page.

mod nouns;
mod titles;

use loop_formula::number::Quantity;
use loop_formula::{Comparison, Description, Kind, Named, Pattern, Pick, Thing};

pub(super) use self::nouns::meant;
pub(super) use self::titles::{described, labelled, place};
use super::marks::Name;

/// A text or a number that something shows.
#[derive(Debug, Clone)]
pub(super) struct ShownValue {
    /// Any one of these.
    pub(super) ways: Vec<Pattern>,
    pub(super) how: Comparison,
    /// What it is said to be: the "bedrooms" of "3 bedrooms".
    pub(super) field: Option<String>,
    pub(super) name: Option<Name>,
    /// Whether it may be meant of the page, and not of the item that it follows.
    pub(super) is_adrift: bool,
}

impl ShownValue {
    pub(super) fn any_of(ways: Vec<Pattern>) -> Self {
        Self { ways, how: Comparison::Equal, field: None, name: None, is_adrift: false }
    }

    pub(super) fn text(text: &str) -> Self {
        Self::any_of(vec![Pattern::Literal(text.to_owned())])
    }

    pub(super) fn texts(ways: &[String]) -> Self {
        Self::any_of(ways.iter().cloned().map(Pattern::Literal).collect())
    }

    pub(super) fn gist(text: String) -> Self {
        Self::any_of(vec![Pattern::Gist(text)])
    }

    pub(super) fn of(name: &Name) -> Self {
        Self { name: Some(name.clone()), ..Self::text(&name.text) }
    }

    pub(super) fn amount((how, number): Amount) -> Self {
        Self { how, ..Self::any_of(vec![Pattern::Number(number)]) }
    }

    pub(super) fn in_field(self, field: &str) -> Self {
        Self { field: Some(field.to_owned()).filter(|it| !it.is_empty()), ..self }
    }

    pub(super) fn number(&self) -> Option<&Quantity> {
        if let [Pattern::Number(it)] = &self.ways[..] { Some(it) } else { None }
    }

    /// Whether it is a small whole number, which is somewhere on most pages.
    pub(super) fn is_common(&self) -> bool {
        self.is_bare_number()
            && self.number().is_some_and(|it| it.value < 100.0 && it.value.fract() == 0.0)
    }

    /// Whether it is a number with no unit.
    pub(super) fn is_bare_number(&self) -> bool {
        self.number().is_some_and(|it| it.unit.is_none())
    }
}

pub(super) type Amount = (Comparison, Quantity);

pub(super) fn exactly(n: usize) -> Amount {
    (Comparison::Equal, Quantity { value: n as f64, unit: None })
}

#[derive(Debug, Clone)]
pub(super) enum PhraseMeaning {
    /// The page as a whole, with its name if it is given one.
    Scene(Option<String>),
    /// What merely shows a text or a number: "the counter".
    Bearer,
    Place(Thing),
    Item(Thing),
    /// Some items, or one that has no name.
    Items(Thing),
    /// Words that label a value.
    Label(String),
    Control(Thing),
    Message(Named),
    Value(ShownValue),
    Path(String),
    /// It has a word that means nothing here.
    Unknown,
}

pub(super) fn named(pick: Pick, name: Option<&str>, quoted: bool, kind: Option<Kind>) -> Thing {
    let name = name.filter(|it| !it.is_empty()).map(str::to_owned);
    let quoted = quoted && name.is_some();
    Thing::new(pick, Description::Named(Named { quoted, name, kind, ..Named::default() }))
}

/// The thing of a kind that has this very label.
pub(super) fn titled(text: &str, kind: Kind) -> Thing {
    named(Pick::The, Some(text), true, Some(kind))
}

pub(super) fn item(text: &str) -> Thing {
    titled(text, Kind::Item)
}

/// The value that has this very label.
pub(super) fn figure(label: &str) -> Thing {
    named(Pick::The, Some(label), true, None)
}

pub(super) fn the(kind: Kind) -> Thing {
    named(Pick::The, None, false, Some(kind))
}

pub(super) fn any_item() -> Thing {
    named(Pick::Any, None, false, Some(Kind::Item))
}

pub(super) fn inside(thing: Thing, holder: &Thing) -> Thing {
    Thing { within: Some(Box::new(holder.clone())), ..thing }
}

pub(super) fn name_of(thing: &Thing) -> Option<&str> {
    if let Description::Named(named) = &thing.what { named.name.as_deref() } else { None }
}

pub(super) fn kind_of(thing: &Thing) -> Option<Kind> {
    if let Description::Named(named) = &thing.what { named.kind } else { None }
}

const CONTROLS: [Kind; 9] = [
    Kind::Field,
    Kind::Dropdown,
    Kind::Checkbox,
    Kind::Radio,
    Kind::Slider,
    Kind::Button,
    Kind::Tab,
    Kind::Link,
    Kind::Option,
];

/// The control that a name is of on the page.
pub(super) fn control(name: &Name) -> Option<Thing> {
    CONTROLS.into_iter().find(|it| name.is(*it)).map(|it| titled(&name.text, it))
}
