//! What a sentence is about, and what it says of each.

use loop_formula::number::Quantity;
use loop_formula::{Comparison, Named, Order, Ordinal, State, Thing, Trend};

use super::things::{Amount, ShownValue, name_of};

#[derive(Debug, Clone)]
pub(super) enum TopicSubject {
    /// The page, with the name that it must have.
    Scene(Option<String>),
    Path(String),
    Place(Thing),
    Item(Thing),
    Items(Thing),
    /// A labelled value.
    Figure(Thing),
    Control(Thing),
    Message(Named),
    Text(ShownValue),
}

impl TopicSubject {
    /// The text that it is known by.
    pub(super) fn title(&self) -> Option<&str> {
        match self {
            Self::Item(thing) | Self::Place(thing) => name_of(thing),
            Self::Text(value) => value.name.as_ref().map(|it| it.text.as_str()),
            _ => None,
        }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

#[derive(Debug, Clone)]
pub(super) enum Comment {
    Present,
    Gone,
    Shows(ShownValue),
    /// Each of some items shows this.
    Each(ShownValue),
    /// So many of them do.
    Some(ShownValue, Amount),
    Count(Amount),
    /// It holds so many of a thing.
    Holds(Thing, Amount),
    /// There is no other, or no other that shows this.
    Only(Option<ShownValue>),
    Ranks(Ordinal),
    /// How a field of every item compares with its own.
    Extreme(String, Comparison),
    /// The title of what it is listed before.
    Before(String),
    State(State, bool),
    Empty,
    Was(ShownValue),
    /// It did not show this all along.
    Became(ShownValue),
    Moves(Trend, Option<Quantity>),
    Same,
    /// A field has what was typed into it.
    Kept,
    Sorted(Option<String>, Option<Order>),
}

#[derive(Debug, Clone)]
pub(super) struct Remark {
    pub(super) comment: Comment,
    pub(super) is_denied: bool,
}

impl From<Comment> for Remark {
    fn from(comment: Comment) -> Self {
        Self { comment, is_denied: false }
    }
}

impl Remark {
    /// The value that it says is shown.
    pub(super) fn detail(&self) -> Option<&ShownValue> {
        match &self.comment {
            Comment::Shows(value) if !self.is_denied => Some(value),
            _ => None,
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Topic {
    pub(super) subject: TopicSubject,
    pub(super) place: Option<Thing>,
    pub(super) remarks: Vec<Remark>,
    /// Whether it only says where the next thing is, unless something is said of it.
    pub(super) is_setting: bool,
    /// Whether it is denied, where nothing else is said of it.
    pub(super) is_denied: bool,
    /// Whether it goes on a list that the topic before it is in.
    pub(super) is_listed: bool,
    /// Whether its clause is nothing but its name.
    pub(super) is_verbless: bool,
    /// Whether the sentence goes on to a later moment.
    pub(super) is_past: bool,
    /// Whether its clause says "still" or "stays", so that to come and go is not enough.
    pub(super) is_still_so: bool,
    pub(super) clause: usize,
}

impl Topic {
    pub(super) fn has(&self, is_wanted: impl Fn(&Comment) -> bool) -> bool {
        self.remarks.iter().any(|it| is_wanted(&it.comment))
    }

    pub(super) fn has_value(&self) -> bool {
        self.has(|it| matches!(it, Comment::Shows(_)))
    }

    pub(super) fn add(&mut self, comment: Comment) {
        self.remarks.push(comment.into());
    }

    /// Leaves it something to refer to, of which nothing is claimed.
    pub(super) fn retire(&mut self) {
        (self.remarks, self.is_setting, self.is_denied) = (Vec::new(), true, false);
    }
}
