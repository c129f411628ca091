//! The script that runs in every document, and what it sends back.

use loop_eval::{Element, Location, Needs, Rect};
use serde::Deserialize;
use serde_json::json;

use super::lens::Look;
use super::scribe::Deed;
use super::{GameOptions, PageOptions};

const SOURCE: &str = concat!(
    include_str!("probe/base.js"),
    include_str!("probe/geometry.js"),
    include_str!("probe/tree.js"),
    include_str!("probe/styles.js"),
    include_str!("probe/clips.js"),
    include_str!("probe/authors.js"),
    include_str!("probe/canvas.js"),
    include_str!("probe/letters.js"),
    include_str!("probe/sprites.js"),
    include_str!("probe/sight.js"),
    include_str!("probe/opacity.js"),
    include_str!("probe/masks.js"),
    include_str!("probe/stencils.js"),
    include_str!("probe/covers.js"),
    include_str!("probe/camouflage.js"),
    include_str!("probe/obscured.js"),
    include_str!("probe/offscreen.js"),
    include_str!("probe/legibility.js"),
    include_str!("probe/joints.js"),
    include_str!("probe/counters.js"),
    include_str!("probe/fields.js"),
    include_str!("probe/rows.js"),
    include_str!("probe/describe.js"),
    include_str!("probe/mirror.js"),
    include_str!("probe/changes.js"),
    include_str!("probe/validation.js"),
    include_str!("probe/sheets.js"),
    include_str!("probe/frames.js"),
    include_str!("probe/activity.js"),
    include_str!("probe/work.js"),
    include_str!("probe/stalls.js"),
    include_str!("probe/handles.js"),
    include_str!("probe/date.js"),
    include_str!("probe/time.js"),
    include_str!("probe/glstate.js"),
    include_str!("probe/vertices.js"),
    include_str!("probe/gldraws.js"),
    include_str!("probe/webgl.js"),
    include_str!("probe/pictures.js"),
    include_str!("probe/stamp.js"),
    include_str!("probe/main.js"),
);

const DEEDS: &str = include_str!("probe/deeds.js");

/// What the probe is called in stacks.
pub(super) const NAME: &str = "loop-probe.js";
/// What a console message of the probe's starts with.
pub(super) const MARK: &str = "\u{1}loop";

/// The probe, set to observe what criteria need.
pub(super) fn source(needs: &Needs, options: &PageOptions) -> String {
    let Needs { selectors, geometry, pixels, things, ocr, .. } = needs;
    let since = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
    let needs = json!({
        "selectors": selectors,
        "geometry": geometry,
        "pixels": pixels,
        "things": things,
        "ocr": ocr,
        "game": options.game.as_ref().map(GameOptions::rules),
        "pointers": options.finds_by_name,
        "now": options.conditions.now.as_ref().map(|time| json!({ "time": time, "since": since })),
    });
    match options.is_attended {
        true => format!("{DEEDS}{SOURCE}startProbe({needs});watchDeeds();"),
        false => format!("{SOURCE}startProbe({needs});"),
    }
}

/// One message. Its times are the page's.
#[derive(Debug, Deserialize)]
pub(super) struct Message {
    pub(super) document: String,
    /// Whether the document is a tab's own, and not an iframe's.
    pub(super) top: bool,
    /// Counts the document's messages from 0.
    pub(super) number: u64,
    pub(super) sent: f64,
    pub(super) activity: Activity,
    pub(super) events: Vec<Report>,
}

/// What a document is doing.
#[derive(Debug, Clone, Default, Deserialize)]
pub(super) struct Activity {
    pub(super) loaded: bool,
    /// When it last read a frame.
    pub(super) framed: f64,
    /// When a frame last differed from the one before.
    pub(super) changed: f64,
    /// Whether an animation that will end is running.
    pub(super) animating: bool,
    /// Whether the probe is about to read a large page, and so to fall silent.
    pub(super) reading: bool,
    pub(super) timers: Timers,
    pub(super) slices: Option<Slices>,
    /// What it is owed after an input: `a reply from a worker`.
    pub(super) debt: Option<String>,
    pub(super) looping: Option<Looping>,
}

/// The shortest delay of each sort of timer that is pending.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
pub(super) struct Timers {
    /// Those that run once: set before any input, by the handler of one, or otherwise after one.
    pub(super) early: Option<f64>,
    pub(super) direct: Option<f64>,
    pub(super) late: Option<f64>,
    /// Those that repeat: set off by the last input, not run since it, and the rest.
    pub(super) started: Option<f64>,
    pub(super) unheard: Option<f64>,
    pub(super) ambient: Option<f64>,
    /// The length of a long animation that the last input set off.
    pub(super) animation: Option<f64>,
}

/// Tasks that each post the next, as a render in slices does.
#[derive(Debug, Clone, Copy, Deserialize)]
pub(super) struct Slices {
    pub(super) since: f64,
    pub(super) after_input: bool,
}

/// Since when a document has asked for every animation frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Looping {
    Always,
    /// Since the last input.
    Anew,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Report {
    /// Nodes of the frame that is reported next.
    Nodes {
        put: Vec<WireNode>,
    },
    Frame(Reading),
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
pub(super) enum Input {
    Pointer,
    Key,
    Edit,
    Focus,
    Wheel,
}

/// What one document showed in one frame.
#[derive(Debug, Deserialize)]
pub(super) struct Reading {
    pub(super) t: f64,
    /// The time that the browser gave the frame, which documents painted together share.
    pub(super) tick: f64,
    pub(super) ready: bool,
    pub(super) location: Option<Location>,
    pub(super) viewport: Option<WireRect>,
    #[serde(default)]
    pub(super) put: Vec<WireNode>,
    #[serde(default)]
    pub(super) remove: Vec<u64>,
    /// What was left out, and why.
    #[serde(default)]
    pub(super) cut: Vec<String>,
    pub(super) look: Option<Box<Look>>,
}

/// A node, with the ids and the coordinates of its own document. It is sent as a list of these
/// fields, in their order.
#[derive(Debug, Deserialize)]
pub(super) struct WireNode {
    pub(super) id: u64,
    pub(super) parent: Option<u64>,
    pub(super) visible: bool,
    pub(super) rect: WireRect,
    pub(super) text: String,
    #[serde(default)]
    pub(super) element: Option<Box<Element>>,
    #[serde(default)]
    pub(super) host: Option<Host>,
    #[serde(default)]
    pub(super) canvas: bool,
    #[serde(default)]
    pub(super) stack: String,
}

/// The window in a frame element, and the top left of its viewport.
#[derive(Debug, Clone, Copy, Deserialize)]
pub(super) struct Host {
    pub(super) window: u64,
    pub(super) x: f32,
    pub(super) y: f32,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub(super) struct WireRect([f32; 4]);

impl From<WireRect> for Rect {
    fn from(WireRect([x, y, width, height]): WireRect) -> Self {
        Self { x, y, width, height }
    }
}
