//! The lines of a timeline's file. Users keep these files, so no name or meaning here may change:
//! a new field needs a default, and anything else raises [`VERSION`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The version that this build writes, and the newest that it reads.
pub(super) const VERSION: u32 = 2;

/// What the first line of every version has.
#[derive(Deserialize)]
pub(super) struct Version {
    pub(super) timeline: u32,
}

/// The first line.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) timeline: u32,
    /// How many lines follow.
    pub(super) lines: u64,
    pub(super) duration: f64,
    pub(super) holds: Holds,
    pub(super) notes: Vec<String>,
    /// The names of the recording's secrets.
    pub(super) secrets: Vec<String>,
    /// The names of those that were taken out of a line.
    pub(super) masked: Vec<String>,
    pub(super) reel: Option<Reel>,
}

/// What was recorded, of that which is recorded only on demand.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Holds {
    /// What [`Element::matches`] counts in.
    pub(super) selectors: Vec<String>,
    pub(super) geometry: bool,
    pub(super) pixels: bool,
    pub(super) text: bool,
    pub(super) sound: bool,
    /// Whether frames have their sound, and the time that is left.
    #[serde(default)]
    pub(super) levels: bool,
}

/// Where the pictures are in the video.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Reel {
    pub(super) microseconds: Vec<u64>,
    pub(super) size: (u32, u32),
    pub(super) scale: f32,
    /// Whether no picture is missing. Only builds that know no `unpictured` read it.
    pub(super) complete: bool,
    /// In microseconds. Without it, pictures have the times at which they were taken.
    pub(super) unpictured: Option<Vec<u64>>,
    /// The name of an exact copy of the file that was recorded, beside the timeline.
    pub(super) original: Option<String>,
}

/// Left, top, width and height.
pub(super) type Rect = [f32; 4];
/// A script's address, a line and a column.
pub(super) type Call = (String, u32, u32);

/// Every line but the first.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Line {
    Frame(Frame),
    Step(Step),
    Console {
        t: f64,
        level: Level,
        text: String,
        stack: Vec<Call>,
        echoes_request: bool,
    },
    Request {
        t: f64,
        method: String,
        url: String,
        body: Option<String>,
        is_fetch: bool,
        status: Option<u16>,
        error: Option<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        sent: Option<f64>,
        #[serde(default, skip_serializing_if = "is_default")]
        is_open: bool,
    },
    Pending {
        t: f64,
        work: Vec<Work>,
        is_last: bool,
    },
    Download {
        t: f64,
        name: String,
        url: String,
    },
    Tab {
        t: f64,
        url: String,
    },
    Gap {
        t: f64,
        frames: u64,
        sense: Sense,
        reason: String,
    },
    Fault {
        t: f64,
        kind: String,
        message: String,
        detail: Option<String>,
    },
    Clip {
        duration: f64,
        width: u32,
        height: u32,
        frame_rate: f64,
        has_sound: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Frame {
    pub(super) t: f64,
    pub(super) ready: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) changes: Vec<Change>,
    /// The address and the title.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) location: Option<(String, String)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) viewport: Option<Rect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) picture: Option<Picture>,
    /// For each 20 ms, its decibels and whether it is saturated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) sound: Option<Vec<(i8, bool)>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) left: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) is_last: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) is_held: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) is_redrawn: Option<bool>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Picture {
    pub(super) area: Rect,
    pub(super) size: (u32, u32),
    /// How many of the next bytes in the file of pictures are its own: none if it is the same as
    /// the one before.
    pub(super) bytes: u64,
    /// Each with its sheet and its look.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) sprites: Option<Vec<(Rect, u32, u32)>>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Change {
    Element(Place, Box<Element>),
    Text(Place, Text),
    Remove(u64),
    Clear,
}

/// A node's id, its parent's, its rectangle, and whether it is visible.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Place(pub(super) u64, pub(super) Option<u64>, pub(super) Rect, pub(super) bool);

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Text {
    pub(super) text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) source: TextOrigin,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) stack: Vec<Call>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum TextOrigin {
    #[default]
    Dom,
    Canvas,
    Ocr(f32),
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Element {
    pub(super) tag: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) children: Vec<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) attributes: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) label: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) value: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) stack: Vec<Call>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) is: Vec<Trait>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) layer: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) untouchable: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) checked: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) broken: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) colour: [u8; 4],
    #[serde(skip_serializing_if = "is_default")]
    pub(super) background: [u8; 4],
    #[serde(skip_serializing_if = "is_default")]
    pub(super) border: [u8; 4],
    pub(super) font_size: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) matches: Vec<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) unread: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Trait {
    Typed,
    Inline,
    Floating,
    Animated,
    Disabled,
    Focused,
    Invalid,
    Required,
    ReadOnly,
    Struck,
    Patterned,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Step {
    pub(super) t: f64,
    pub(super) number: usize,
    pub(super) action: String,
    pub(super) selector: Option<String>,
    pub(super) label: Option<String>,
    pub(super) value: Option<String>,
    pub(super) submits: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) pointer: Option<(f32, f32)>,
    pub(super) phase: Phase,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    Started,
    Finished,
    Failed { reason: String, nearest: Vec<String> },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Work {
    pub(super) what: String,
    pub(super) bearing: Bearing,
    pub(super) is_overdue: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Bearing {
    Underway,
    Scheduled,
    Ongoing,
    Early,
    Possible,
    Ambient,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Level {
    Log,
    Warning,
    Error,
    Exception,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Sense {
    Scene,
    Pixels,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Line {
    /// Every field that can hold the user's or the page's words.
    pub(super) fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Self::Frame(Frame { changes, location, .. }) => {
                let location = location.iter_mut().flat_map(|(url, title)| [url, title]);
                changes.iter_mut().flat_map(Change::texts).chain(location).collect()
            }
            Self::Step(Step { selector, label, value, phase, .. }) => {
                let mut texts: Vec<_> = [selector, label, value].into_iter().flatten().collect();
                if let Phase::Failed { reason, nearest } = phase {
                    texts.extend(nearest.iter_mut().chain([reason]));
                }
                texts
            }
            Self::Console { text, stack, .. } => addresses(stack).chain([text]).collect(),
            Self::Request { url, body, error, .. } => {
                [body, error].into_iter().flatten().chain([url]).collect()
            }
            Self::Pending { work, .. } => work.iter_mut().map(|it| &mut it.what).collect(),
            Self::Download { name, url, .. } => vec![name, url],
            Self::Tab { url: text, .. } | Self::Gap { reason: text, .. } => vec![text],
            Self::Fault { message, detail, .. } => detail.iter_mut().chain([message]).collect(),
            Self::Clip { .. } => Vec::new(),
        }
    }
}

impl Change {
    fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Self::Element(_, element) => {
                let Element { attributes, label, value, stack, unread, .. } = &mut **element;
                let own = [label, value, unread].into_iter().flatten();
                own.chain(attributes.values_mut()).chain(addresses(stack)).collect()
            }
            Self::Text(_, Text { text, stack, .. }) => addresses(stack).chain([text]).collect(),
            Self::Remove(_) | Self::Clear => Vec::new(),
        }
    }
}

fn addresses(stack: &mut [Call]) -> impl Iterator<Item = &mut String> {
    stack.iter_mut().map(|(url, ..)| url)
}
