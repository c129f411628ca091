//! What a clause means: a rule about a condition, within a window of the recording.

use crate::colour::Colour;
use crate::kind::{Kind, Tone};
use crate::number::Quantity;

/// The meaning of one clause.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Claim {
    pub(crate) window: Window,
    pub(crate) rule: Rule,
}

/// The part of the recording that a rule is about; by default, all of it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Window {
    /// It opens here: "after", "once", "when I click".
    pub(crate) after: Option<Anchor>,
    /// It closes here: "before", "until", "in the first 2 seconds".
    pub(crate) before: Option<Anchor>,
    /// Only the frames in which this goes on count: "while", "during", "whenever", "if".
    pub(crate) during: Option<Anchor>,
}

/// A moment, or for `during` a stretch.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Anchor {
    Step(StepRef),
    /// When this first holds; for `during`, whenever it does.
    Condition(Condition),
    /// This many seconds after the page is first ready, or into a clip.
    Time(f64),
}

/// A way of naming steps of the script.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum StepRef {
    /// "step 2".
    Number(usize),
    /// `clicking "Save"`, "the second save", "reloading", "the last step".
    Described {
        /// What was done. Without it, any step that acts.
        verb: Option<Verb>,
        /// Words that are looked for in the step's label, selector and value: "Save", "log in".
        /// For a verb that has two objects (`typing "x" into the search field`), the value.
        words: Option<String>,
        /// Which of the matching steps. Without it, the last one, or all of them for a rule
        /// that holds always or never.
        which: Option<Ordinal>,
    },
}

/// What a step does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verb {
    /// Click, tap or press: a click on an element, or a key by its name.
    Click,
    DoubleClick,
    Hover,
    Check,
    Uncheck,
    /// Fill, type or enter.
    Type,
    Select,
    Submit,
    Drag,
    Upload,
    Scroll,
    Reload,
    /// Go to an address.
    Visit,
}

/// One of several.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ordinal {
    /// From 1.
    Nth(usize),
    Last,
}

/// When a condition must hold.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Rule {
    /// In every frame. A property skips the frames in which its subject is absent.
    Always(Condition),
    /// In no frame.
    Never(Condition),
    /// In some frame, and from then on: "the banner stays visible", "X is shown until Y".
    Stays(Condition),
    /// In some frame.
    Sometime(Condition),
    /// In some frame, and not as a leftover from before the window opened: "after step 2, X
    /// appears". Only used with `after`; elsewhere it would mean the same as `Sometime`.
    Newly(Condition),
    /// In the window's first frame.
    AtStart(Condition),
    /// In the last frame. After a step, that is the last one before the next step that acts; with
    /// `before`, the last one before the window closes.
    AtEnd(Condition),
    /// What a title or a caption says, with no word of when. On a page that is in the last frame.
    /// In a picture, where titles come and go, it is in some frame.
    Captioned(Condition),
    /// In some frame, at most this many seconds after the window opens.
    Within(f64, Condition),
    /// No unbroken stretch of it is longer than this many seconds. "Never frozen for more than
    /// 1 s" is `AtMost(1, frozen)`.
    AtMost(f64, Condition),
    /// Some unbroken stretch of it is at least this many seconds long.
    AtLeast(f64, Condition),
    /// The number of separate stretches of it: "appears only once".
    Times(Comparison, usize, Condition),
    /// Each holds at some point, and each begins later than the one before.
    InOrder(Vec<Condition>),
    /// The flow with this name ("payment") completes: every step ran, a confirmation or a new
    /// page came, and no error or spinner is left.
    Completes(String),
}

/// Something that is true, false or unknown in each frame.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Condition {
    Is(Subject, Predicate),
    Not(Box<Condition>),
    /// "or". `Never(Any([a, b]))` is "neither a nor b, ever".
    Any(Vec<Condition>),
    /// All in the same frame.
    All(Vec<Condition>),
}

/// What a condition is about.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Subject {
    /// The page, screen, game or picture as a whole.
    Page,
    Thing(Thing),
    Background,
    Console,
    Network,
    Url,
    /// The document's title: "the page title", "the tab title". A bare "the title" is a thing.
    Title,
    /// A video file as a whole, for its duration, resolution, frame rate and sound.
    Clip,
}

/// Something on screen.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Thing {
    pub(crate) pick: Pick,
    pub(crate) what: What,
    /// What it is in, or belongs to: "X in the sidebar", "the price of X", "the list's items".
    pub(crate) within: Option<Box<Thing>>,
}

impl Thing {
    /// Whether it names text by the part that it plays, and by nothing else: "the caption".
    pub(crate) fn is_wording(&self) -> bool {
        let What::Named(named) = &self.what else { return false };
        let name = named.name.as_deref().map(str::to_lowercase);
        let name = name
            .as_deref()
            .map(|name| name.trim_start_matches("video ").trim_start_matches("main "));
        let is_text = match (named.kind, name) {
            (Some(Kind::Heading | Kind::Label | Kind::Banner | Kind::Message), None) => true,
            (None, Some(name)) => {
                matches!(name, "title" | "subtitle" | "overlay" | "lower third" | "title text")
            }
            _ => false,
        };
        let bare = Named { name: named.name.clone(), kind: named.kind, ..Named::default() };
        is_text
            && *named == bare
            && self.within.is_none()
            && matches!(self.pick, Pick::The | Pick::Any)
    }
}

/// Which of the things that fit a description are meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pick {
    /// The best fit. Where several fit equally and disagree, the answer is unknown.
    The,
    /// Any one: "a toast", "no price", and every quoted text or pattern.
    Any,
    /// Each one, and there is at least one: "every price", "all cards", "the prices".
    Every,
    At(Ordinal),
}

/// A description of a thing.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum What {
    /// Text, wherever it is: `"Thank you"`, NaN, a price like $5.00. That the page shows a text is
    /// written as this being visible.
    Text(Pattern),
    /// A thing by name, by kind or by both. At least one of `name`, `kind` and `colour` is set.
    Named(Named),
    /// What a CSS selector matches.
    Selector(String),
}

/// "The total", "the Submit button", "an error toast", "the red ball".
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Named {
    /// The words that name it, without the kind's noun and in the singular where the number is
    /// grammar's: `total`, `cart` (badge), `Delete forever` (button), `ball`, `result` (in "3 results").
    pub(crate) name: Option<String>,
    /// Whether the name was in quotes, and so is the thing's own text or label.
    pub(crate) quoted: bool,
    pub(crate) kind: Option<Kind>,
    pub(crate) tone: Option<Tone>,
    pub(crate) colour: Option<Colour>,
    /// Text that it holds: `a toast saying "Saved"`, `the row with "Ada"`.
    pub(crate) saying: Option<Pattern>,
}

/// A description of text.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Pattern {
    /// These words, as whole words, in any case. Numbers in them match by value.
    Literal(String),
    /// This number, however it is written.
    Number(Quantity),
    /// One kind of garbage, or any.
    Garbage(Option<Garbage>),
    /// `--`, `TBD`, `TODO`, `N/A`, lorem ipsum and the like.
    Placeholder,
    /// Text with the shape of this example: "like $29.00".
    Like(String),
    /// Any valid text of this form.
    Form(Form),
}

/// What a bug prints in place of a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Garbage {
    NaN,
    Undefined,
    Null,
    Infinity,
    /// `[object Object]`.
    Object,
    InvalidDate,
    /// `{{name}}` or `${name}`.
    Template,
}

/// A form of text that needs no example.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Number,
    WholeNumber,
    TwoDecimals,
    Price,
    Percentage,
    Date,
    Time,
    Email,
}

/// What is said of a subject.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Predicate {
    /// It is there to be seen; for a dialog or menu, open. For the page: it has loaded and shows content.
    Visible,
    /// It was visible earlier and is not now: "goes away", "closes", "is removed", "no longer".
    /// Unknown if it was never seen.
    Gone,
    /// Its text or value, the address or the title, against a pattern.
    Text(TextOp, Pattern),
    /// Its number against another.
    Compares(Comparison, Operand),
    /// Its number is from the first to the second, both included.
    Between(Quantity, Quantity),
    /// Its number or text changes. Under `Always`, `Never` and `Times`, that is from one reading to the
    /// next; under the other rules, since the window opened. The amount is "by 1".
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
    /// No two of the subject's items, or of the things that it names, have the same text.
    Unique,
    Beside(Relation, Thing),
    At(Region),
    Coloured(Colour),
    /// It moves; for the page, anything in the picture does.
    Moves(Option<Direction>),
    /// It stops being drawn while in the picture, as opposed to leaving by an edge.
    Vanishes,
    /// The picture is black.
    Black,
    /// The picture is all one colour, or the page shows nothing.
    Blank,
    /// It flickers or flashes; with a colour, only flashes of that colour count.
    Flickers(Option<Colour>),
    /// It stands still.
    Frozen,
    /// The console gets a message: "no console errors" is `Never` this.
    Logs(Level, Option<String>),
    /// A request ends: "no request fails" is `Never` this.
    Requests(RequestFilter),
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
}

impl Predicate {
    /// Whether it measures a clip as a whole, and no frame of it.
    pub(crate) fn is_clip_measure(&self) -> bool {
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

/// How a text is held against a pattern.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TextOp {
    /// "Is", "equals", "reads": all of its value, with or without its label. With a number, its
    /// number; with garbage, the same as `Shows`, so that `$NaN` "is NaN".
    Is,
    /// "Shows", "contains", "says".
    Shows,
    StartsWith,
    EndsWith,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Less,
    AtMost,
    Equal,
    /// Equal within a tenth.
    About,
    AtLeast,
    More,
}

/// What a number is compared with.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Operand {
    Number(Quantity),
    /// Another thing's number. `Equal` compares texts where there are no numbers.
    Value(Thing),
    /// "The number of items in the list".
    CountOf(Thing),
    /// "The sum of the prices", "the subtotal plus the tax": all that each of these picks.
    Sum(Vec<Thing>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trend {
    Up,
    Down,
    Any,
}

/// A state of an element. Its opposite ("enabled", "unchecked", "collapsed") is `Not` it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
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
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Ascending,
    Descending,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    LeftOf,
    RightOf,
    Above,
    Below,
    NextTo,
    Overlaps,
}

/// A part of the picture; for a thing within another, of that other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Region {
    Top,
    Bottom,
    Left,
    Right,
    Centre,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// Which console messages are meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Level {
    /// Any message.
    Any,
    Warning,
    /// An error, an uncaught exception included.
    Error,
    Exception,
}

/// Which requests are meant.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct RequestFilter {
    /// In upper case.
    pub(crate) method: Option<String>,
    /// A part of the address.
    pub(crate) url: Option<String>,
    pub(crate) outcome: Outcome,
}

/// How a request ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Any,
    Succeeds,
    Fails,
    /// With a status from the first to the second: 404 is `(404, 404)`, and 5xx `(500, 599)`.
    Status(u16, u16),
}
