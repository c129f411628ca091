//! What a step can do.

use std::path::PathBuf;
use std::time::Duration;

pub(super) const DEFAULT_TIMEOUT_MS: f64 = 10_000.0;

/// A step that is ready to run.
#[derive(Debug, Clone, PartialEq)]
pub struct ScriptStep {
    /// Its place in the script, from 1.
    pub number: usize,
    /// What it does.
    pub action: Action,
    /// How long it may wait for its element or its expectation.
    pub timeout: Duration,
    /// What the steps after it say to a browser's dialog, should it raise one. That cannot wait
    /// for them, since the page stands still until it has its answer.
    pub reply: Option<Answer>,
}

impl ScriptStep {
    /// A step by itself.
    pub(crate) fn new(number: usize, action: Action, timeout: Duration) -> Self {
        Self { number, action, timeout, reply: None }
    }

    pub(crate) fn has_usual_timeout(&self) -> bool {
        self.timeout.as_millis() == DEFAULT_TIMEOUT_MS as u128
    }
}

/// An element, or a point.
#[derive(Debug, Clone, PartialEq)]
pub enum Place {
    /// The first element that matches and can be seen.
    Selector(String),
    /// The one thing that a phrase names: `the trash icon on the Hooli row`.
    Named(String),
    /// A point, in CSS pixels from the top left of the viewport.
    #[allow(missing_docs)]
    Point { x: f64, y: f64 },
}

/// An answer to the requests for an address, in place of the server's.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mock {
    /// A path or a whole address, in which `*` stands for anything.
    pub url: String,
    /// The only method that it answers, in capitals.
    pub method: Option<String>,
    /// With neither this nor a body, a delay only holds up the server's own answer.
    pub status: Option<u16>,
    /// What it sends.
    pub body: Option<String>,
    /// How long it takes.
    pub delay: Duration,
    /// Whether the connection fails instead.
    pub abort: bool,
}

/// What is said to an `alert`, a `confirm` or a `prompt`.
#[derive(Debug, Clone, PartialEq)]
pub struct Answer {
    /// OK, or Cancel.
    pub accept: bool,
    /// What is typed into a prompt, instead of what it offers.
    pub text: Option<String>,
}

/// What a step does. Its fields are those of the script's JSON.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Action {
    /// Opens an address, which may be relative to the current page's.
    Goto { url: String },
    /// Reloads the page.
    Reload,
    /// Goes back in the tab's history.
    Back,
    /// Goes forward in it.
    Forward,
    /// Clicks.
    Click { place: Place },
    /// Clicks twice.
    DoubleClick { place: Place },
    /// Clicks with the right button.
    RightClick { place: Place },
    /// Moves the pointer.
    Hover { place: Place },
    /// Checks a box or a radio button.
    Check { place: Place },
    /// Unchecks a box.
    Uncheck { place: Place },
    /// Gives a control a value, and then presses Enter in it if it is to `submit`.
    Fill { place: Place, value: String, submit: bool },
    /// Chooses an option by its value or its label.
    Select { place: Place, value: String },
    /// Presses a key or a combination, in an element or wherever the focus is.
    Press { key: String, place: Option<Place> },
    /// Types key by key, in an element or wherever the focus is.
    Type { text: String, place: Option<Place> },
    /// Holds a key down.
    Hold { key: String, duration: Duration },
    /// Drags with the pointer.
    Drag { from: Place, to: Place },
    /// Gives files to a file input, or to the chooser that a control opens.
    Upload { place: Place, paths: Vec<PathBuf> },
    /// Turns the wheel, over an element or over the page.
    Scroll { dx: f64, dy: f64, place: Option<Place> },
    /// Lets time pass.
    Wait { duration: Duration },
    /// Waits until an element is visible, or else until the app has come to rest.
    WaitFor { place: Option<Place> },
    /// Waits until criteria hold.
    Expect { criteria: String },
    /// Answers some requests from now on.
    Mock(Mock),
    /// Answers the browser's dialogs so from now on.
    Dialog(Answer),
}

impl Action {
    /// Its name in a script.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Goto { .. } => "goto",
            Self::Reload => "reload",
            Self::Back => "back",
            Self::Forward => "forward",
            Self::Click { .. } => "click",
            Self::DoubleClick { .. } => "dblclick",
            Self::RightClick { .. } => "rightclick",
            Self::Hover { .. } => "hover",
            Self::Check { .. } => "check",
            Self::Uncheck { .. } => "uncheck",
            Self::Fill { .. } => "fill",
            Self::Select { .. } => "select",
            Self::Press { .. } => "press",
            Self::Type { .. } => "type",
            Self::Hold { .. } => "hold",
            Self::Drag { .. } => "drag",
            Self::Upload { .. } => "upload",
            Self::Scroll { .. } => "scroll",
            Self::Wait { .. } => "wait",
            Self::WaitFor { .. } => "wait_for",
            Self::Expect { .. } => "expect",
            Self::Mock(_) => "mock",
            Self::Dialog(_) => "dialog",
        }
    }

    /// What it acts on; for a drag, what is dragged.
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Click { place }
            | Self::DoubleClick { place }
            | Self::RightClick { place }
            | Self::Hover { place }
            | Self::Check { place }
            | Self::Uncheck { place }
            | Self::Fill { place, .. }
            | Self::Select { place, .. }
            | Self::Upload { place, .. }
            | Self::Drag { from: place, .. } => Some(place),
            Self::Press { place, .. }
            | Self::Type { place, .. }
            | Self::Scroll { place, .. }
            | Self::WaitFor { place } => place.as_ref(),
            Self::Goto { .. }
            | Self::Reload
            | Self::Back
            | Self::Forward
            | Self::Hold { .. }
            | Self::Wait { .. }
            | Self::Expect { .. }
            | Self::Mock(_)
            | Self::Dialog(_) => None,
        }
    }

    /// All that it names: a drag has two ends.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        let end = if let Self::Drag { to, .. } = self { Some(to) } else { None };
        self.place().into_iter().chain(end)
    }

    /// Whether it sets a condition for what follows.
    pub fn is_standing(&self) -> bool {
        matches!(self, Self::Mock(_) | Self::Dialog(_))
    }

    /// Whether it does something to the page, as opposed to waiting, looking or setting a condition.
    pub fn acts(&self) -> bool {
        !self.is_standing()
            && !matches!(self, Self::Wait { .. } | Self::WaitFor { .. } | Self::Expect { .. })
    }

    /// Whether it leaves the page for another.
    pub fn navigates(&self) -> bool {
        matches!(self, Self::Goto { .. } | Self::Reload | Self::Back | Self::Forward)
    }
}

impl Place {
    /// The selector or the phrase, unless it is a point.
    pub fn words(&self) -> Option<&str> {
        match self {
            Self::Selector(words) | Self::Named(words) => Some(words),
            Self::Point { .. } => None,
        }
    }
}
