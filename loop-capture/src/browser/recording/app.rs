//! Plays a page that is no game: each step waits until the page has settled.

use std::convert::Infallible;
use std::sync::Mutex;
use std::time::Duration;

use async_trait::async_trait;
use tokio::time::{Instant, sleep_until};

use super::linger::linger;
use super::tracked_sink::TrackedSink;
use crate::browser::page::{BrowserPage, Page};
use crate::browser::watching::Patience;
use crate::lock::lock;
use crate::playback::{self, Played, Player};
use crate::script::{Action, Place, ScriptStep};

const BROWSE: &str = include_str!("../scripts/browse.js");
/// A page with no script is scrolled to its end in so many moves.
const SCROLLS: u32 = 8;
/// Words in the selector or the phrase of a step that is meant to come while the one before is still at work.
const INTERRUPTING: [&str; 3] = ["cancel", "abort", "stop"];

struct AppPlayer<'a, 's> {
    page: &'a BrowserPage,
    steps: &'a [ScriptStep],
    sink: &'a Mutex<TrackedSink<'s>>,
    /// The wait that the next step which acts begins with.
    owed: Patience,
    /// The last step that acted.
    last: Option<Action>,
}

/// Takes the steps, and tells whether all of them ran.
pub(super) async fn play(
    page: &BrowserPage,
    steps: &[ScriptStep],
    sink: &Mutex<TrackedSink<'_>>,
) -> bool {
    let player = AppPlayer { page, steps, sink, owed: Patience::Load, last: None };
    playback::play(player, steps).await == Ok(Played::ToTheEnd)
}

impl AppPlayer<'_, '_> {
    fn acts(&self, step: &ScriptStep) -> bool {
        // What the last step set going is not for a condition that comes after it.
        let is_late = step.action.is_standing()
            && self.steps[..step.number].iter().any(|it| !it.action.is_standing());
        step.action.acts() || is_late || step.action == Action::WaitFor { place: None }
    }
}

#[async_trait]
impl Player for AppPlayer<'_, '_> {
    type Error = Infallible;

    async fn before(&mut self, step: &ScriptStep) {
        if !self.acts(step) {
            return;
        }
        let Self { page, sink, owed, .. } = *self;
        if owed == Patience::Load {
            page.context.warm_up();
        }
        let patience = match (owed, &step.action) {
            // Whatever the page has yet to do is lost with it.
            (Patience::Brief, action) if action.navigates() => Patience::Full,
            (Patience::Brief, action) if awaits_stillness(action) => Patience::Slight,
            _ => owed,
        };
        page.settle(patience).await;
        if owed != Patience::Frame && !interrupts(&step.action, self.last.as_ref()) {
            linger(&page.context, sink, false).await;
        }
        self.last = Some(step.action.clone());
    }

    async fn expect(&mut self, step: &ScriptStep) {
        self.page.context.expect(step, || lock(self.sink).is_satisfied(step.number)).await;
    }

    async fn act(&mut self, step: &ScriptStep) -> bool {
        self.page.perform(step).await.is_ok()
    }

    async fn after(&mut self, step: &ScriptStep, _: Option<&ScriptStep>) -> Result<(), Infallible> {
        self.owed = match step.action {
            _ if step.action.navigates() => Patience::Load,
            _ if self.acts(step) => Patience::Brief,
            // The script has said how long to wait after an action, but a page may still be loading.
            Action::Wait { .. } if self.owed != Patience::Load => Patience::Frame,
            _ => self.owed,
        };
        Ok(())
    }
}

/// Whether a step has its point only while the last one is at work: a second click, or a cancel.
fn interrupts(action: &Action, last: Option<&Action>) -> bool {
    let selector = action.place().and_then(Place::words).unwrap_or_default().to_lowercase();
    let mut words = selector.split(|c: char| !c.is_alphabetic());
    last.is_some_and(|last| last == action || words.any(|it| INTERRUPTING.contains(&it)))
}

/// Whether Playwright watches the element for two frames before it acts.
fn awaits_stillness(action: &Action) -> bool {
    match action {
        Action::Click { place } | Action::DoubleClick { place } | Action::Hover { place } => {
            matches!(place, Place::Selector(_))
        }
        _ => false,
    }
}

/// Watches for a time: the top of the page for the first part of it, and then on down to its end.
pub(super) async fn browse(page: &BrowserPage, seconds: f64) {
    let (began, whole) = (Instant::now(), Duration::try_from_secs_f64(seconds).unwrap_or_default());
    for scroll in 1..=SCROLLS {
        let share = f64::from(scroll) / f64::from(SCROLLS);
        sleep_until(began + whole.mul_f64(0.25 + 0.55 * share)).await;
        // It fails while the page navigates, and the next move makes up for that.
        let _ = page.evaluate(BROWSE, &share.into()).await;
    }
    sleep_until(began + whole).await;
}
