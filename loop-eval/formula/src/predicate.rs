//! What is said of a subject in one frame.

use crate::number::{self, Quantity};
use crate::{Colour, Ordinal, Pattern, StepRef, Thing};

/// What is said of a subject.
#[derive(Debug, Clone, PartialEq)]
pub enum Predicate {
    /// It is there to be seen; for a dialog or menu, open. For the page: it has loaded and shows content.
    Visible,
    /// It was visible earlier and is not now: "goes away", "closes", "is removed", "no longer".
    /// Unknown if it was never seen.
    Gone,
    /// Its text or value, the address or the title, against a pattern.
    Text(TextOp, Pattern),
    /// The field of an item that has this name shows this. Where the item labels no field so, it
    /// is enough that it shows this under no other label.
    Field(String, Pattern),
    /// Its items, or the things that it names, show these texts.
    Lists(ListMatch, Vec<Pattern>),
    /// Its number against another.
    Compares(Comparison, Operand),
    /// Its number is from the first to the second, both included.
    Between(Quantity, Quantity),
    /// Its number has come to this one, or past it, from the side on which it began.
    Reaches(Quantity),
    /// It shows what it showed just before the step, and is checked or not as it was then.
    AsBefore(StepRef),
    /// It is an item that its collection did not have when the window opened; with no `after`,
    /// before the first step that was made with that collection in sight.
    New,
    /// It has this place among the items of its collection.
    Ranks(Ordinal),
    /// Its number or text changes. Under `Always`, `Never` and `Times`, that is from one reading to the
    /// next; under the other rules, since the window opened. The amount is "by 1"; a
    /// percentage is of the earlier value, unless that is a percentage itself.
    Changes(Trend, Option<Quantity>),
    /// How many of the subject there are. "The list has 3 items" counts items within the list.
    Count(Comparison, Operand),
    /// A field without a value, a list or table without items, anything else without text.
    Empty,
    State(State),
    /// Its text is large enough and has enough contrast.
    Readable,
    /// The subject's items, or the things that it names, are in order.
    Sorted(Order),
    /// They are in order of the field with this name; with no order, in either.
    SortedBy(String, Option<Order>),
    /// No two of the subject's items, or of the things that it names, have the same text.
    Unique,
    Beside(Relation, Thing),
    At(Region),
    Coloured(Colour),
    /// It moves; for the page, anything in the picture does.
    Moves(Option<Direction>),
    /// It stops being drawn while in the picture, as opposed to leaving by an edge.
    Vanishes,
    /// It comes into the picture so; for the page, the picture does.
    Enters(Manner),
    /// It goes so.
    Exits(Manner),
    /// It gives way to another thing, in its place.
    Becomes(Thing),
    /// It has come so far in one go, and has not gone much further the other way.
    Travels(TravelExtent, Option<Direction>),
    /// It has become clearly larger than it was.
    Grows,
    Shrinks,
    /// It has turned about its centre.
    Rotates,
    /// The picture is black.
    Black,
    /// The picture is black, and no fade leads to that or from it.
    BlacksOut,
    /// All that the picture shows is replaced from one frame to the next.
    Cuts,
    /// The picture is all one colour, or the page shows nothing.
    Blank,
    /// It flickers or flashes; with a colour, only flashes of that colour count.
    Flickers(Option<Colour>),
    /// It stands still.
    Frozen,
    /// The console gets a message: "no console errors" is `Never` this.
    Logs(ConsoleFilter, Option<String>),
    /// A request ends: "no request fails" is `Never` this.
    Requests(RequestFilter),
    /// The page starts a download, with this in the file's name.
    Downloads(Option<String>),
    /// The page opens another tab, with this in its address.
    OpensTab(Option<String>),
    /// The page's tab crashes or hangs, or it throws an uncaught exception.
    Crashes,
    /// The clip's length in seconds.
    Lasts(Comparison, f64),
    /// The clip's width, if given, and height: "1280x720", "720p".
    Resolution(Comparison, Option<u32>, u32),
    /// The clip's width over its height, against a ratio: "16:9". Portrait is less than 1:1.
    Proportions(Comparison, u32, u32),
    FrameRate(Comparison, f64),
    HasSound,
    /// The clip's sound, at this moment.
    Sounds(Sound),
}

/// How a thing comes or goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Fade,
    /// With the way that it moves.
    Slide(Option<Direction>),
    /// It grows from next to nothing, or shrinks to that.
    Scale,
}

/// How far a thing travels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TravelExtent {
    /// Far enough to notice.
    Noticeable,
    /// From one half of the picture into the other.
    Sides,
    /// Over most of the picture.
    Across,
}

/// What a sound track does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sound {
    Silent,
    /// Its peaks are cut off at full scale.
    Clipped,
    FadesIn,
    FadesOut,
}

impl Predicate {
    /// Whether it measures a clip as a whole, and no frame of it.
    pub fn is_clip_measure(&self) -> bool {
        matches!(
            self,
            Self::Lasts(..)
                | Self::Resolution(..)
                | Self::Proportions(..)
                | Self::FrameRate(..)
                | Self::HasSound
        )
    }
}

/// How the items of a collection are held against some texts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListMatch {
    /// Each text is shown, after the one before it in reading order.
    InOrder,
    /// There is one item for each text, and no other.
    Only,
    /// Both.
    OnlyInOrder,
}

/// How a text is held against a pattern.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextOp {
    /// "Is", "equals", "reads": all of its value, with or without its label. With a number, its
    /// number; with garbage, the same as `Shows`, so that `$NaN` "is NaN".
    Is,
    /// "Shows", "contains", "says".
    Shows,
    StartsWith,
    EndsWith,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    /// Equal within a tenth.
    About,
    AtLeast,
    More,
}

impl Comparison {
    /// Whether a number that was seen compares so with the one that is wanted.
    pub fn holds(self, seen: f64, wanted: f64) -> bool {
        let same = number::same(seen, wanted);
        match self {
            Self::Less => seen < wanted && !same,
            Self::AtMost => seen < wanted || same,
            Self::Equal => same,
            Self::About => (seen - wanted).abs() <= wanted.abs() * 0.1 || same,
            Self::AtLeast => seen > wanted || same,
            Self::More => seen > wanted && !same,
        }
    }
}

/// What a number is compared with.
#[derive(Debug, Clone, PartialEq)]
pub enum Operand {
    Number(Quantity),
    /// Another thing's number. `Equal` compares texts where there are no numbers.
    Value(Thing),
    /// "The number of items in the list".
    CountOf(Thing),
    /// "The sum of the prices", "the subtotal plus the tax": all that each of these picks.
    Sum(Vec<Thing>),
    /// A number with a unit that is a word: 30 "minutes". Units of one dimension are converted.
    Measure(f64, String),
    /// Beside `Times`, a percentage is so many hundredths.
    Arithmetic(Box<Operand>, Operator, Box<Operand>),
    /// The operand added up over all that the thing picks, with each as [`It`](crate::Description::It).
    Total(Thing, Box<Operand>),
    /// Its value just before the step.
    Before(Box<Operand>, StepRef),
    /// Its value in the latest frame that had one.
    LastSeen(Box<Operand>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    DividedBy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trend {
    Up,
    Down,
    Any,
}

/// A state of an element. Its opposite ("enabled", "unchecked", "collapsed") is `Not` it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    Disabled,
    Checked,
    Focused,
    /// Selected, active, current, pressed or highlighted.
    Selected,
    Expanded,
    Invalid,
    Required,
    ReadOnly,
    /// Struck through, or marked as done.
    Done,
    /// An image that failed to load.
    Broken,
    /// In the viewport, without scrolling.
    InView,
    /// All of it is in the viewport.
    WhollyInView,
    /// None of its text is cut off or covered.
    ShownInFull,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Ascending,
    Descending,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    LeftOf,
    RightOf,
    Above,
    Below,
    NextTo,
    Overlaps,
    Inside,
    LargerThan,
    TallerThan,
}

/// A part of the picture; for a thing within another, of that other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Region {
    Top,
    Bottom,
    Left,
    Right,
    Centre,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    /// As far from the left as from the right, at any height.
    Axis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    /// The edge of the picture that it leads to.
    pub fn edge(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Up => "top",
            Self::Down => "bottom",
        }
    }
}

impl std::fmt::Display for Direction {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Left | Self::Right => self.edge(),
            Self::Up => "up",
            Self::Down => "down",
        })
    }
}

/// Which console messages are meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ConsoleFilter {
    /// Any message.
    Any,
    Warning,
    /// An error, an uncaught exception included.
    Error,
    Exception,
}

/// Which requests are meant.
#[derive(Debug, Clone, PartialEq)]
pub struct RequestFilter {
    /// Whether only what a script sends counts, and no document, image or style sheet.
    pub api: bool,
    /// In upper case.
    pub method: Option<String>,
    /// A part of the address.
    pub url: Option<String>,
    /// Whether `url` is its whole path instead.
    pub whole_path: bool,
    /// A part of what it sends.
    pub body: Option<String>,
    pub outcome: RequestOutcome,
}

impl RequestFilter {
    /// Every request that ends so.
    pub const fn ending(outcome: RequestOutcome) -> Self {
        Self { api: false, method: None, url: None, whole_path: false, body: None, outcome }
    }
}

/// How a request ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RequestOutcome {
    Any,
    Succeeds,
    Fails,
    /// With a status from the first to the second: 404 is `(404, 404)`, and 5xx `(500, 599)`.
    Status(u16, u16),
}
