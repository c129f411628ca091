//! The words that hold a ticket's sentence together, by what they do.

mod lists;
mod table;

use loop_formula::{Comparison, Order, State, Trend};

pub(super) use self::lists::*;
pub(super) use self::table::CUES;

/// How a phrase hangs on what is before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    In,
    To,
    From,
    By,
    Of,
    With,
    For,
    As,
    At,
    About,
    Above,
    Below,
    Including,
    Starting,
    Ending,
    Instead,
}

impl Link {
    /// Whether it picks one out of some items.
    pub(super) fn picks(self) -> bool {
        matches!(self, Self::Starting | Self::Ending | Self::Including)
    }
}

/// What parts two clauses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Break {
    Comma,
    And,
    Or,
    Colon,
    Then,
    /// ", and", "but", "while".
    Full,
    /// ", so", which a clause takes for `Full`.
    So,
    /// ", which": what follows is said of the last thing that was named.
    Which,
    /// ", where": what follows is in it.
    Where,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Cue {
    Filler,
    The,
    A,
    Its,
    No,
    Every,
    Both,
    Only,
    Other,
    Not,
    It,
    They,
    Person,
    Possessive,
    Link(Link),
    Break(Break),
    /// A verb that says no more than that its object is there.
    Has,
    /// A verb that says that its object is not.
    Lacks,
    Is,
    Reads,
    /// "Named", "marked": a value follows, whatever its words.
    Marked,
    Still,
    Same,
    Gone,
    Opens,
    Closes,
    Arrives,
    Replaced,
    Replaces,
    Moves(Trend),
    /// "By the same amount".
    ByAsMuch,
    First,
    Last,
    /// "The cheapest": how every other item compares with this one.
    Extreme(Comparison),
    Sorted,
    Ordered(Order),
    State(State, bool),
    Empty,
    Filled,
    /// "An empty state": a text says that there are no items.
    EmptyState,
    Compares(Comparison),
    /// "4 or more".
    OrBeyond(Comparison),
    Times(usize),
    /// What follows is what a message says.
    Told,
    /// "Without asking": no dialog came up.
    Unasked,
    /// "Is refused with": a message follows.
    Refused,
    /// "A way to", "can": what follows is what a button offers.
    Offers,
    /// It opens words that tell of the script or give a reason, and are not judged.
    Context,
    /// A meaning that only the grammar has.
    Foreign,
    /// A meaning that nothing here can keep, so that its clause is not understood.
    Unread,
}

impl Cue {
    /// Whether it is the verb of a clause.
    pub(super) fn is_verb(self) -> bool {
        use Cue::*;
        matches!(self, Has | Lacks | Is | Reads | Still | Same | Gone | Opens | Closes | Offers)
            || matches!(self, Arrives | Replaced | Replaces | Moves(_) | Told | Refused)
    }

    /// Whether it is the first word of a noun phrase.
    pub(super) fn is_determiner(self) -> bool {
        matches!(self, Self::The | Self::A | Self::Its | Self::No | Self::Every | Self::Both)
    }

    /// Whether the names near it may be of things that are not there.
    pub(super) fn may_deny(self) -> bool {
        use Cue::*;
        matches!(self, Not | No | Lacks | Gone | Replaced | Replaces | Unasked | Refused | Foreign)
            || matches!(self, Link(self::Link::Instead) | Break(self::Break::Or))
    }
}
