//! When things must hold: formulas, their claims, and the windows and rules of those.

use crate::{Comparison, Predicate, Subject, Thing};

/// The meaning of one clause. Each part is judged by itself, over the whole recording.
#[derive(Debug, Clone, PartialEq)]
pub enum Formula {
    Claim(Box<Claim>),
    Not(Box<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    /// Holds unless the first holds and the second does not.
    If(Box<Formula>, Box<Formula>),
    /// What the words may mean. Their verdict if they agree, and otherwise inconclusive.
    Readings(Vec<Formula>),
}

impl From<Claim> for Formula {
    fn from(claim: Claim) -> Self {
        Self::Claim(Box::new(claim))
    }
}

impl Formula {
    /// Its claims, in the order in which they are printed.
    pub fn claims(&self) -> Vec<&Claim> {
        match self {
            Self::Claim(claim) => vec![claim],
            Self::Not(inner) => inner.claims(),
            Self::If(premise, result) => [premise.claims(), result.claims()].concat(),
            Self::All(parts) | Self::Any(parts) | Self::Readings(parts) => {
                parts.iter().flat_map(Self::claims).collect()
            }
        }
    }
}

/// A rule about a condition, within a window of the recording.
#[derive(Debug, Clone, PartialEq)]
pub struct Claim {
    pub window: Window,
    pub rule: Rule,
}

/// The part of the recording that a rule is about; by default, all of it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Window {
    /// It opens here: "after", "once", "when I click".
    pub after: Option<Anchor>,
    /// It closes here: "before", "until", "in the first 2 seconds".
    pub before: Option<Anchor>,
    /// Only the frames in which this goes on count: "while", "during", "whenever", "if".
    pub during: Option<Anchor>,
}

/// A moment, or for `during` a stretch.
#[derive(Debug, Clone, PartialEq)]
pub enum Anchor {
    Step(StepRef),
    /// Every step that fits, for `after` alone. The rule must hold each time, from that step to
    /// the next of them.
    EachStep(StepRef),
    /// When this first holds; for `during`, whenever it does.
    Condition(Condition),
    /// This many seconds after the page is first ready, or into a clip.
    Time(f64),
    /// This many seconds before a clip ends.
    FromEnd(f64),
}

/// A way of naming steps of the script.
#[derive(Debug, Clone, PartialEq)]
pub enum StepRef {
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
pub enum Verb {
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
pub enum Ordinal {
    /// From 1.
    Nth(usize),
    Last,
}

/// When a condition must hold.
#[derive(Debug, Clone, PartialEq)]
pub enum Rule {
    /// In every frame. A property skips the frames in which its subject is absent.
    Always(Condition),
    /// In no frame.
    Never(Condition),
    /// In some frame, and from then on: "the banner stays visible", "X is shown until Y".
    Stays(Condition),
    /// From before the last step that acts (or, with no step, from the first frame) to the last
    /// frame, in which its subject is still there. Having once held on a page, it does not lapse.
    Remains(Condition),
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
    /// The flow with this name is turned down: every step ran, an error came, and neither a
    /// confirmation nor a new page did.
    Refused(String),
}

/// Something that is true, false or unknown in each frame.
#[derive(Debug, Clone, PartialEq)]
pub enum Condition {
    Is(Subject, Predicate),
    Not(Box<Condition>),
    /// "or". `Never(Any([a, b]))` is "neither a nor b, ever".
    Any(Vec<Condition>),
    /// All in the same frame.
    All(Vec<Condition>),
    /// There is at least one of the thing, and the condition holds with each as [`Description::It`].
    Every(Thing, Box<Condition>),
}

impl Rule {
    /// Its conditions, in the order in which they are printed.
    pub fn conditions(&self) -> &[Condition] {
        match self {
            Self::Always(it)
            | Self::Never(it)
            | Self::Stays(it)
            | Self::Remains(it)
            | Self::Sometime(it)
            | Self::Newly(it)
            | Self::AtStart(it)
            | Self::AtEnd(it)
            | Self::Captioned(it)
            | Self::Within(_, it)
            | Self::AtMost(_, it)
            | Self::AtLeast(_, it)
            | Self::Times(_, _, it) => std::slice::from_ref(it),
            Self::InOrder(all) => all,
            Self::Completes(_) | Self::Refused(_) => &[],
        }
    }
}
