//! What a condition came to in one frame.

use std::borrow::Borrow;
use std::sync::{Arc, OnceLock};

use loop_formula::Ordinal;

use super::Candidate;
use crate::issue::StepMark;
use crate::observation::{Observation, SoundLevel};
use crate::page::{Page, Spot};
use crate::scene::{CallSite, NodeId, Rect};
use crate::text::excerpt;
use crate::vision::{PictureMetrics, Tracker};

const MAX_CANDIDATES: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Truth {
    True,
    False,
    /// The subject of a property is not there.
    Absent,
    #[default]
    Unknown,
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }
}

impl std::ops::Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::True => Self::False,
            Self::False => Self::True,
            undecided => undecided,
        }
    }
}

/// What the rows of a list say, where only some are drawn.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rows {
    /// The truth as far as these go.
    pub(super) holds: bool,
    /// Whether the others were all drawn in earlier frames.
    pub(super) are_all_seen: bool,
}

/// A condition's truth, with the evidence for it.
#[derive(Debug, Clone, Default)]
pub(super) struct ConditionReading {
    pub(super) truth: Truth,
    /// What was seen, as a sentence: `the total read "$NaN"`.
    pub(super) said: String,
    /// What was seen, on its own: `$NaN`.
    pub(super) value: Option<String>,
    /// The kind of issue that this makes, if it is not what was wanted.
    pub(super) kind: &'static str,
    /// For a fault, what to look at; where nothing can be decided, what to write instead.
    pub(super) advice: Option<String>,
    pub(super) rect: Option<Rect>,
    pub(super) selector: Option<String>,
    pub(super) stack: Vec<CallSite>,
    /// The element that it is about, with what that shows.
    pub(super) about: Option<String>,
    /// The elements that it may be about, where that cannot be told.
    pub(super) candidates: Vec<Candidate>,
    /// The nodes that make it true, by which a leftover is told from a new appearance.
    pub(super) instances: Vec<NodeId>,
    /// In how many places it is at once.
    pub(super) copies: u64,
    /// Whether those are in a message, which says nothing of a step that came after it.
    pub(super) is_message: bool,
    /// Whether they are on a button, which may say "Copied" for a while.
    pub(super) is_on_button: bool,
    /// Where it is unknown only because some rows are not drawn, and can be settled row by row.
    pub(super) rows: Option<Rows>,
    /// For what can only be told in hindsight, such as a flicker: when it was.
    pub(super) past: Option<PastFrames>,
    /// For a thing that is missing: when and where it was last seen.
    pub(super) last_seen: Option<(f64, Rect)>,
    pub(super) excuse: Option<Excuse>,
}

/// Why a fault says less than others of its kind, which may be known only later.
pub(super) type Excuse = Arc<OnceLock<&'static str>>;

/// The frames that a reading is about, where those are not the present one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct PastFrames {
    pub(super) start: f64,
    pub(super) end: f64,
    pub(super) frames: u64,
}

impl ConditionReading {
    pub(super) fn new(
        truth: impl Into<Truth>,
        kind: &'static str,
        said: impl Into<String>,
    ) -> Self {
        Self { truth: truth.into(), kind, said: said.into(), ..Self::default() }
    }

    pub(super) fn unknown(why: impl Into<String>, advice: impl Into<String>) -> Self {
        Self::new(Truth::Unknown, "", why).advised(advice)
    }

    pub(super) fn advised(self, advice: impl Into<String>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }

    pub(super) fn excused(self, why: &'static str) -> Self {
        Self { excuse: Some(Arc::new(why.into())), ..self }
    }

    pub(super) fn is_excused(&self) -> bool {
        self.excuse.as_ref().is_some_and(|it| it.get().is_some())
    }

    pub(super) fn valued(self, value: impl Into<String>) -> Self {
        Self { value: Some(value.into()), ..self }
    }

    /// The same, about a place on the page.
    pub(super) fn at(self, page: &Page<'_>, spot: &Spot) -> Self {
        Self {
            rect: Some(page.rect(spot)),
            selector: page.selector(spot),
            stack: page.stack(spot),
            about: page.is_document().then(|| match candidate(page, spot) {
                Candidate { wording, text } if text.is_empty() || wording.contains(&text) => {
                    wording
                }
                Candidate { wording, text } => format!("{wording}: \"{text}\""),
            }),
            instances: page.ids(spot),
            is_message: page.is_in_message(spot),
            is_on_button: page.is_on_button(spot),
            ..self
        }
    }

    /// The same, with the places that it may be about.
    pub(super) fn among(self, page: &Page<'_>, spots: &[Spot]) -> Self {
        let mut candidates: Vec<Candidate> =
            spots.iter().take(MAX_CANDIDATES).map(|it| candidate(page, it)).collect();
        for at in (0..candidates.len()).rev() {
            let is_same = |it: &&Candidate| it.wording == candidates[at].wording;
            let place = candidates[..at].iter().filter(is_same).count() + 1;
            let has_twin = place > 1
                || spots[at + 1..]
                    .iter()
                    .take(MAX_CANDIDATES)
                    .any(|it| page.wording(it) == candidates[at].wording);
            if let Some(rest) = candidates[at].wording.strip_prefix("the ").filter(|_| has_twin) {
                candidates[at].wording = format!("the {} {rest}", Ordinal::Nth(place));
            }
        }
        Self { candidates, ..self }
    }

    pub(super) fn is(&self, truth: Truth) -> bool {
        self.truth == truth
    }
}

fn candidate(page: &Page<'_>, spot: &Spot) -> Candidate {
    Candidate { wording: page.wording(spot), text: excerpt(page.value(spot), 60) }
}

/// The reading that decides some: one that is `enough` by itself, else one that leaves it open.
pub(super) fn decisive<R: Borrow<ConditionReading>>(readings: &[R], enough: Truth) -> Option<&R> {
    let order = [enough, Truth::Unknown, Truth::Absent, !enough];
    order.iter().find_map(|truth| readings.iter().find(|it| (*it).borrow().is(*truth)))
}

/// A frame, as conditions see it.
pub(super) struct FrameView<'a> {
    pub(super) t: f64,
    pub(super) viewport: Rect,
    /// Its page, if that changed.
    pub(super) page: Option<&'a Page<'a>>,
    pub(super) sight: Option<&'a PictureMetrics<'a>>,
    /// Its things, if any clause follows them.
    pub(super) tracker: Option<&'a Tracker>,
    pub(super) sound: Option<&'a [SoundLevel]>,
    /// How many seconds are left of a clip, and whether this is its last frame.
    pub(super) left: Option<f64>,
    pub(super) is_last: bool,
    pub(super) is_redrawn: Option<bool>,
    /// When the page was first ready.
    pub(super) began: f64,
    pub(super) has_steps: bool,
}

/// What conditions are read against.
#[derive(Clone, Copy)]
pub(super) enum ConditionInput<'a> {
    Frame(&'a FrameView<'a>),
    /// Something that happened between frames.
    Event(&'a Observation),
    /// The instant after an event, which keeps two events apart.
    Lull,
}

/// A point in the recording.
#[derive(Debug, Clone, Default)]
pub(super) struct Moment {
    pub(super) t: f64,
    /// The last step that acted.
    pub(super) step: Option<Arc<StepMark>>,
    pub(super) viewport: Rect,
}

/// A reading and when it was made.
#[derive(Debug, Clone)]
pub(super) struct TimedReading {
    pub(super) at: Moment,
    pub(super) reading: Arc<ConditionReading>,
}

impl TimedReading {
    /// `at 1.42 s, after step 2 (click "Pay")`.
    pub(super) fn when(&self) -> String {
        match &self.at.step {
            Some(step) => {
                format!("at {:.2} s, after step {} ({})", self.at.t, step.number, step.description)
            }
            None => format!("at {:.2} s", self.at.t),
        }
    }

    /// What was seen, and when.
    pub(super) fn told(&self) -> String {
        format!("{} {}", self.reading.said, self.when())
    }
}
