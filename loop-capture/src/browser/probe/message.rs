//! What the probe sends back.

use loop_eval::{Element, Location};
use serde::Deserialize;

use super::deed::Deed;
use super::look::Look;
use super::rect::WireRect;

/// One message. Its times are the page's.
#[derive(Debug, Deserialize)]
pub(crate) struct Message {
    pub(crate) document: String,
    /// Whether the document is a tab's own, and not an iframe's.
    pub(crate) top: bool,
    /// Counts the document's messages from 0.
    pub(crate) number: u64,
    pub(crate) sent: f64,
    pub(crate) activity: Activity,
    pub(crate) events: Vec<Report>,
}

/// What a document is doing.
#[derive(Debug, Clone, Default, Deserialize)]
pub(crate) struct Activity {
    pub(crate) loaded: bool,
    /// When it last read a frame.
    pub(crate) framed: f64,
    /// When a frame last differed from the one before.
    pub(crate) changed: f64,
    /// Whether an animation that will end is running.
    pub(crate) animating: bool,
    /// Whether the probe is about to read a large page, and so to fall silent.
    pub(crate) reading: bool,
    pub(crate) timers: Timers,
    pub(crate) slices: Option<Slices>,
    /// What it is owed after an input: `a reply from a worker`.
    pub(crate) debt: Option<String>,
    pub(crate) looping: Option<Looping>,
}

/// The shortest delay of each sort of timer that is pending.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
pub(crate) struct Timers {
    /// Those that run once: set before any input, by the handler of one, or otherwise after one.
    pub(crate) early: Option<f64>,
    pub(crate) direct: Option<f64>,
    pub(crate) late: Option<f64>,
    /// Those that repeat: set off by the last input, not run since it, and the rest.
    pub(crate) started: Option<f64>,
    pub(crate) unheard: Option<f64>,
    pub(crate) ambient: Option<f64>,
    /// The length of a long animation that the last input set off.
    pub(crate) animation: Option<f64>,
}

/// Tasks that each post the next, as a render in slices does.
#[derive(Debug, Clone, Copy, Deserialize)]
pub(crate) struct Slices {
    pub(crate) since: f64,
    pub(crate) after_input: bool,
}

/// Since when a document has asked for every animation frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Looping {
    Always,
    /// Since the last input.
    Anew,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Report {
    /// Nodes of the frame that is reported next.
    Nodes {
        put: Vec<WireNode>,
    },
    Frame(DocumentFrame),
    /// Input reached the page, and none of its listeners has run yet.
    Input {
        kind: Input,
        t: f64,
        /// Where in a tab's viewport, for the pointer.
        at: Option<(f32, f32)>,
    },
    /// The document `child` is in one of this document's frames.
    Link {
        child: String,
        window: u64,
    },
    /// A script has asked for the body of the answer from this address.
    Read {
        url: String,
    },
    /// What a person has done, while that is written down.
    Deed(Deed),
    /// The stack of the console message that comes next.
    Stack {
        stack: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Input {
    Pointer,
    Key,
    Edit,
    Focus,
    Wheel,
}

/// What one document showed in one frame.
#[derive(Debug, Deserialize)]
pub(crate) struct DocumentFrame {
    pub(crate) t: f64,
    /// The time that the browser gave the frame, which documents painted together share.
    pub(crate) tick: f64,
    pub(crate) ready: bool,
    pub(crate) location: Option<Location>,
    pub(crate) viewport: Option<WireRect>,
    #[serde(default)]
    pub(crate) put: Vec<WireNode>,
    #[serde(default)]
    pub(crate) remove: Vec<u64>,
    /// What was left out, and why.
    #[serde(default)]
    pub(crate) cut: Vec<String>,
    pub(crate) look: Option<Box<Look>>,
}

/// A node, with the ids and the coordinates of its own document. It is sent as a list of these
/// fields, in their order.
#[derive(Debug, Deserialize)]
pub(crate) struct WireNode {
    pub(crate) id: u64,
    pub(crate) parent: Option<u64>,
    pub(crate) visible: bool,
    pub(crate) rect: WireRect,
    pub(crate) text: String,
    #[serde(default)]
    pub(crate) element: Option<Box<Element>>,
    #[serde(default)]
    pub(crate) host: Option<Host>,
    #[serde(default)]
    pub(crate) canvas: bool,
    #[serde(default)]
    pub(crate) stack: String,
}

/// The window in a frame element, and the top left of its viewport.
#[derive(Debug, Clone, Copy, Deserialize)]
pub(crate) struct Host {
    pub(crate) window: u64,
    pub(crate) x: f32,
    pub(crate) y: f32,
}
