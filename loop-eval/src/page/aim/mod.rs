//! What a step is aimed at: from a phrase such as `the trash icon on the Hooli row` to one node.
//!
//! [`handles`] lists what a person could operate, and [`names`] what it is called. [`phrase`] tells
//! a name from its kind and its places, in each way that the words allow, and [`search`] lets the
//! page say which way is meant. [`places`] narrows by where a thing is said to be, and [`wording`]
//! goes the other way.

mod calendar;
mod changes;
mod forms;
mod handles;
mod icons;
mod inventory;
mod names;
mod phrase;
mod places;
mod readings;
mod search;
mod setting;
#[cfg(test)]
mod tests;
mod wording;

pub use self::calendar::{CalendarMove, Today};
use self::search::Search;
use super::{Page, Surroundings};
use crate::observation::Location;
use crate::scene::{NodeId, Rect, Scene};

/// What a step does with a thing, which tells between things of one name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// Clicks it.
    Click,
    /// Points at it, or waits for it.
    Point,
    /// Picks it up.
    Drag,
    /// Drops something on it, or scrolls it.
    Area,
    /// Switches it on or off.
    Toggle,
    /// Types into it.
    Fill,
    /// Chooses one of its values.
    Choose,
    /// Gives it a file.
    Upload,
}

/// What a step asks for.
#[derive(Debug, Clone, Copy)]
pub struct Aim<'a> {
    /// The thing, in a person's words.
    pub phrase: &'a str,
    /// What it is wanted for.
    pub purpose: Use,
    /// What it is to be set to.
    pub value: Option<&'a str>,
    /// What the step before acted on, which is "it".
    pub last: Option<NodeId>,
    /// The item that held it, which is "it" once that has gone.
    pub last_item: Option<NodeId>,
    /// Whether that step left a person's attention there, as a hover or typing does.
    pub stays: bool,
    /// The date on the page.
    pub today: Today,
}

impl<'a> Aim<'a> {
    /// That of a first step.
    pub fn at(phrase: &'a str, purpose: Use) -> Self {
        let today = Today::ANY;
        Self { phrase, purpose, value: None, last: None, last_item: None, stays: false, today }
    }
}

/// What a phrase stands for.
#[derive(Debug, Clone, PartialEq)]
pub enum Found {
    /// The thing.
    It(NodeId),
    /// What is clicked to set the value: a radio button, or an option in an open list.
    Choice(NodeId),
    /// A control, and the value that the phrase itself gives it.
    Option(NodeId, String),
    /// Dropdowns with no name, of which the one that offers the value is meant.
    Unnamed(Vec<NodeId>),
    /// It may show once the pointer is over this. The phrases are those of what is most like it.
    Unrevealed(NodeId, Vec<String>),
    /// It is behind a dialog or a menu.
    Covered,
    /// Several things fit, each of which one of these phrases picks.
    Several(Vec<String>),
    /// Nothing fits. These are most like it.
    Missing(Vec<String>),
}

/// A page at one moment.
#[derive(Debug, Clone)]
pub struct Snapshot {
    scene: Scene,
    around: Surroundings,
}

impl Snapshot {
    /// A scene, with its address and the part of it that is in view.
    pub fn new(scene: Scene, location: Location, viewport: Rect) -> Self {
        Self { scene, around: Surroundings { location, viewport, ..Surroundings::default() } }
    }

    fn page(&self) -> Page<'_> {
        Page::new(&self.scene, &self.around)
    }

    /// The page's address.
    pub fn address(&self) -> &str {
        &self.around.location.url
    }

    /// Finds what a step is aimed at.
    pub fn find(&self, aim: &Aim<'_>) -> Found {
        Search::new(&self.page(), aim).find()
    }

    /// The row or the card that a node is in.
    pub fn item(&self, node: NodeId) -> Option<NodeId> {
        let page = self.page();
        Some(page.node(page.record_at(page.entry_of(node)?, &page.all())?).id)
    }

    /// Finds the option that is an aim's value in a list that is open. If it has just been opened,
    /// `before` is the page without it.
    pub fn option(&self, aim: &Aim<'_>, before: Option<&Self>) -> Found {
        let was_shown = |id| before.is_some_and(|it| it.scene.get(id).is_some_and(|it| it.visible));
        Search::new(&self.page(), aim).option(was_shown)
    }

    /// What to click next for a date, if the text is one and a calendar is open.
    pub fn calendar(&self, date: &str, today: Today) -> Option<CalendarMove> {
        self.page().turn_to(today.date(date)?)
    }

    /// A phrase that finds a node, or the control that it is in, and nothing else.
    pub fn phrase(&self, node: NodeId, purpose: Use) -> Option<String> {
        self.phrases(&[node], purpose).pop()?
    }

    /// The same for several nodes.
    pub fn phrases(&self, nodes: &[NodeId], purpose: Use) -> Vec<Option<String>> {
        let (page, aim) = (self.page(), Aim::at("", purpose));
        let search = Search::new(&page, &aim);
        nodes.iter().map(|it| search.phrase_at(page.entry_of(*it)?)).collect()
    }
}

impl Page<'_> {
    fn entry_of(&self, node: NodeId) -> Option<usize> {
        self.all().find(|it| self.node(*it).id == node)
    }

    /// The innermost entry that holds two others.
    fn meeting(&self, one: usize, other: usize) -> usize {
        self.upwards(one).find(|it| self.holds(*it, other)).unwrap_or(0)
    }
}
