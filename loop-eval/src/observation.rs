//! What a recording consists of. Every time is in seconds since the recording began, and a stream
//! is in order of time.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::scene::{CallSite, Rect, SceneChange};
use crate::work::Pending;

/// One thing that was seen while a target ran.
#[derive(Debug, Clone)]
pub enum Observation {
    /// A painted frame. There is one for every frame, whether or not anything changed.
    Frame(Frame),
    /// A step of the script began or ended.
    Step(StepEvent),
    /// The page logged an error or a warning, or threw.
    Console(ConsoleMessage),
    /// A request got its answer, or failed.
    Request(Request),
    /// A download began.
    Download {
        /// When.
        t: f64,
        /// The name that the browser suggests for the file.
        name: String,
        /// The address that it comes from.
        url: String,
    },
    /// A further tab or a popup opened.
    Tab {
        /// When.
        t: f64,
        /// The address that it opened with.
        url: String,
    },
    /// What the app was still doing.
    Pending(Pending),
    /// A stretch that could not be observed.
    Gap(Gap),
    /// The target itself broke down.
    Fault(Fault),
    /// Facts about a video file, once all of it has been decoded.
    Clip(Clip),
}

impl Observation {
    /// When it happened.
    pub fn time(&self) -> f64 {
        match self {
            Self::Frame(frame) => frame.t,
            Self::Step(step) => step.t,
            Self::Console(message) => message.t,
            Self::Request(request) => request.t,
            Self::Download { t, .. } | Self::Tab { t, .. } => *t,
            Self::Pending(pending) => pending.t,
            Self::Gap(gap) => gap.t,
            Self::Fault(fault) => fault.t,
            Self::Clip(clip) => clip.duration,
        }
    }
}

/// A painted frame, as a difference from the one before.
#[derive(Debug, Clone, Default)]
pub struct Frame {
    /// When it was painted.
    pub t: f64,
    /// What changed in the scene.
    pub changes: Vec<SceneChange>,
    /// Whether the document has loaded and shows content (for a canvas, has been drawn on). It is
    /// false again while a navigation loads the next document.
    pub ready: bool,
    /// The address and title, if either changed.
    pub location: Option<Location>,
    /// The part of the page that is in view, if it changed.
    pub viewport: Option<Rect>,
    /// The frame's pixels, where [`Needs::pixels`] asked for them.
    pub picture: Option<Picture>,
    /// What is heard while it is on show, where [`Needs::levels`] asked for that.
    pub sound: Option<Vec<SoundLevel>>,
    /// For a clip: how many seconds are left of it.
    pub left: Option<f64>,
    /// Whether it is a clip's last.
    pub is_last: bool,
    /// Whether it only carries on the picture before it, for sound that outlasts the pictures.
    pub is_held: bool,
    /// For a page on the real clock: whether a canvas was drawn on for it.
    pub is_redrawn: Option<bool>,
}

/// A moment of sound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SoundLevel {
    /// Its root mean square, in decibels from full scale.
    pub decibels: i8,
    /// Whether its samples pile up at full scale.
    pub is_saturated: bool,
}

impl SoundLevel {
    /// How long one lasts.
    pub const SECONDS: f64 = 0.02;
}

/// Where a page is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Location {
    /// The address.
    pub url: String,
    /// The document's title.
    pub title: String,
}

/// A small copy of what a frame looks like.
#[derive(Debug, Clone)]
pub struct Picture {
    /// The pixels.
    pub image: Arc<image::RgbImage>,
    /// The part of the page that they show.
    pub area: Rect,
    /// All that was drawn for it, where [`Needs::things`] asked for that and the calls could be followed.
    pub sprites: Option<Arc<[Sprite]>>,
}

/// Something that a game drew.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sprite {
    /// Its box, which may reach past the picture's edge.
    pub rect: Rect,
    /// Stands for the image or the mesh that it was drawn from.
    pub sheet: u32,
    /// Stands for its part of that, and its colour.
    pub look: u32,
}

/// A step of a script, as far as criteria can refer to it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// Its place in the script, from 1.
    pub number: usize,
    /// The action as a script names it: `click`, `fill`, `wait`.
    pub action: String,
    /// The selector or the phrase of what it acts on.
    pub selector: Option<String>,
    /// The name that a person would give the element: its text, label or placeholder.
    pub label: Option<String>,
    /// The text, option, key or address that it uses. Never a secret.
    pub value: Option<String>,
    /// Whether it submits a form: a click on a submit button, or Enter in a field.
    pub submits: bool,
    /// Where the pointer was in the viewport when it began, if it uses the pointer.
    pub pointer: Option<(f32, f32)>,
}

/// A step began or ended.
#[derive(Debug, Clone)]
pub struct StepEvent {
    /// When.
    pub t: f64,
    /// Which step.
    pub step: Step,
    /// What happened to it.
    pub phase: StepPhase,
}

/// The course of a step: `Started` then `Finished`, or `Failed` with or without a start.
#[derive(Debug, Clone, PartialEq)]
pub enum StepPhase {
    /// Its element has been found and the action is about to be made. No effect of the step
    /// comes before this.
    Started,
    /// The action has been made. Its effects may still be to come.
    Finished,
    /// It could not run, and no later step does.
    Failed {
        /// Why, in a line.
        reason: String,
        /// The elements most like the one asked for, each as a selector with its text.
        nearest: Vec<String>,
    },
}

/// How serious a console message is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ConsoleLevel {
    /// `console.log`, `info` or `debug`.
    Log,
    /// `console.warn`.
    Warning,
    /// `console.error`, or an error that the browser reports for the page.
    Error,
    /// An uncaught exception or an unhandled rejection.
    Exception,
}

/// A message in the page's console.
#[derive(Debug, Clone)]
pub struct ConsoleMessage {
    /// When it was logged.
    pub t: f64,
    /// How serious it is.
    pub level: ConsoleLevel,
    /// What it says.
    pub text: String,
    /// Where it came from, innermost call first.
    pub stack: Vec<CallSite>,
    /// Whether it is only the browser's echo of a failed [`Request`].
    pub echoes_request: bool,
}

/// A request that was answered, broke off or was cancelled, or that the recording ended before.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// When it was answered, or else ended.
    pub t: f64,
    /// When it was sent, if that is known on the recording's clock.
    pub sent: Option<f64>,
    /// Whether its answer was still awaited when the recording ended. That of a poll is not.
    pub is_open: bool,
    /// The HTTP method.
    pub method: String,
    /// The address.
    pub url: String,
    /// What it sent, if that is text. A long one is cut short, and ends with `…`.
    pub body: Option<String>,
    /// Whether a script made it, by `fetch`, XHR or a beacon. Otherwise it is for a document, or
    /// for something that a document refers to.
    pub is_fetch: bool,
    /// The status, if there was an answer.
    pub status: Option<u16>,
    /// The network error, if there was one.
    pub error: Option<String>,
}

impl Request {
    /// Whether it broke off, or got a status of 400 or more. One that was cancelled did not fail.
    pub fn failed(&self) -> bool {
        self.error.is_some() || self.status.is_some_and(|status| status >= 400)
    }
}

/// A way of observing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    /// Text and elements.
    Scene,
    /// Pictures.
    Pixels,
}

/// A stretch in which frames were painted and not observed.
#[derive(Debug, Clone)]
pub struct Gap {
    /// When it began.
    pub t: f64,
    /// How many frames were lost, as far as is known.
    pub frames: u64,
    /// What was lost.
    pub sense: Sense,
    /// Why.
    pub reason: String,
}

/// The target broke down: a tab crashed or hung, or a render command failed.
#[derive(Debug, Clone)]
pub struct Fault {
    /// When.
    pub t: f64,
    /// The kind of the issue that it becomes, such as `page_crashed`.
    pub kind: &'static str,
    /// What happened.
    pub message: String,
    /// Evidence, such as the tail of a log.
    pub detail: Option<String>,
}

/// Facts about a video file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    /// Its length in seconds.
    pub duration: f64,
    /// Its width as a player shows it.
    pub width: u32,
    /// Its height as a player shows it.
    pub height: u32,
    /// Its mean frame rate.
    pub frame_rate: f64,
    /// Whether it has a sound track that is not silent.
    pub has_sound: bool,
}

/// What criteria need of a recording, so that it can skip the rest.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Needs {
    /// CSS selectors to be matched, and reported in [`Element::matches`](crate::Element::matches).
    pub selectors: Vec<String>,
    /// Whether a clause compares places, so that every rectangle must be current in every frame.
    /// Otherwise a rectangle need only be right as of its node's last change.
    pub geometry: bool,
    /// Whether a clause judges pictures.
    pub pixels: bool,
    /// Whether a clause follows things through them.
    pub things: bool,
    /// The picture files that clauses name, to be given to [`Judge::show`](crate::Judge::show).
    pub files: Vec<String>,
    /// Whether a clause reads text or looks for elements.
    pub text: bool,
    /// Whether a page's text is worth reading from its pixels, where it cannot be had otherwise.
    pub ocr: bool,
    /// Whether a clause asks if a clip has sound.
    pub sound: bool,
    /// Whether a clause follows its sound through time.
    pub levels: bool,
}
