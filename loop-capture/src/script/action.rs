//! What a step can do.

use std::path::PathBuf;
use std::time::Duration;

/// A step that is ready to run.
#[derive(Debug, Clone, PartialEq)]
pub struct ScriptStep {
    /// Its place in the script, from 1.
    pub number: usize,
    /// What it does.
    pub action: Action,
    /// How long it may wait for its element or its expectation.
    pub timeout: Duration,
}

impl ScriptStep {
    pub(crate) fn has_usual_timeout(&self) -> bool {
        self.timeout.as_millis() == super::step::DEFAULT_TIMEOUT_MS as u128
    }
}

/// An element, or a point.
#[derive(Debug, Clone, PartialEq)]
pub enum Place {
    /// The first element that matches.
    Selector(String),
    /// A point, in CSS pixels from the top left of the viewport.
    #[allow(missing_docs)]
    Point { x: f64, y: f64 },
}

/// What a step does. Its fields are those of the script's JSON.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Action {
    /// Opens an address, which may be relative to the current page's.
    Goto { url: String },
    /// Reloads the page.
    Reload,
    /// Clicks.
    Click { place: Place },
    /// Clicks twice.
    DoubleClick { place: Place },
    /// Moves the pointer.
    Hover { place: Place },
    /// Checks a box or a radio button.
    Check { selector: String },
    /// Unchecks a box.
    Uncheck { selector: String },
    /// Replaces the text of a field.
    Fill { selector: String, value: String },
    /// Chooses an option by its value or its label.
    Select { selector: String, value: String },
    /// Presses a key or a combination, in an element or wherever the focus is.
    Press { key: String, selector: Option<String> },
    /// Types key by key, in an element or wherever the focus is.
    Type { text: String, selector: Option<String> },
    /// Holds a key down.
    Hold { key: String, duration: Duration },
    /// Drags with the pointer.
    Drag { from: Place, to: Place },
    /// Gives files to a file input.
    Upload { selector: String, paths: Vec<PathBuf> },
    /// Turns the wheel, over an element or over the page.
    Scroll { dx: f64, dy: f64, selector: Option<String> },
    /// Lets time pass.
    Wait { duration: Duration },
    /// Waits until an element is visible.
    WaitFor { selector: String },
    /// Waits until criteria hold.
    Expect { criteria: String },
}

impl Action {
    /// Its name in a script.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Goto { .. } => "goto",
            Self::Reload => "reload",
            Self::Click { .. } => "click",
            Self::DoubleClick { .. } => "dblclick",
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
        }
    }

    /// The selector of the element that it acts on; for a drag, of the one that is dragged.
    pub fn selector(&self) -> Option<&str> {
        match self {
            Self::Click { place }
            | Self::DoubleClick { place }
            | Self::Hover { place }
            | Self::Drag { from: place, .. } => match place {
                Place::Selector(selector) => Some(selector),
                Place::Point { .. } => None,
            },
            Self::Check { selector }
            | Self::Uncheck { selector }
            | Self::Fill { selector, .. }
            | Self::Select { selector, .. }
            | Self::Upload { selector, .. }
            | Self::WaitFor { selector } => Some(selector),
            Self::Press { selector, .. }
            | Self::Type { selector, .. }
            | Self::Scroll { selector, .. } => selector.as_deref(),
            Self::Goto { .. }
            | Self::Reload
            | Self::Hold { .. }
            | Self::Wait { .. }
            | Self::Expect { .. } => None,
        }
    }
}
