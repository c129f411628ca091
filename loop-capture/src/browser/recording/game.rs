//! Plays a game: no scrolling and no waiting for it to settle, on the real clock or a virtual one.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use loop_eval::{Step, StepPhase};
use tokio::time::{Instant, sleep};

use super::app::expect;
use super::tracked_sink::TrackedSink;
use crate::browser::control::{Context, frames_in};
use crate::browser::lock::lock;
use crate::browser::options::GameOptions;
use crate::browser::page::{BrowserPage, Page};
use crate::browser::probe::FRAME_RATE;
use crate::browser::watching::{POLL, Patience};
use crate::script::{Action, ScriptStep};

/// On the virtual clock, an `expect` step is asked after every so many frames.
const EXPECT_STRIDE: u64 = 6;
/// How long the judge may take to catch up with the virtual clock.
const CATCH_UP: Duration = Duration::from_secs(30);
/// How long a game runs on after its last step, if it is not left to settle.
const AFTERMATH: Duration = Duration::from_millis(500);

/// Steps the virtual clock until a step's element can be used. Tells whether it could in time.
async fn advance_to(page: &BrowserPage, step: &ScriptStep) -> bool {
    for _ in 0..frames_in(step.timeout) {
        if page.performer.is_ready_for(step).await {
            return true;
        }
        page.context.advance(1).await;
    }
    false
}

/// Takes the steps, and lets the game run until `duration` has passed. Tells whether all of them ran.
pub(super) async fn play(
    page: &BrowserPage,
    game: GameOptions,
    steps: &[ScriptStep],
    duration: Duration,
    sink: &Mutex<TrackedSink<'_>>,
) -> bool {
    page.settle(Patience::Assets).await;
    let (context, began) = (&page.context, Instant::now());
    for step in steps {
        if !take(page, step, sink).await {
            return false;
        }
    }
    if !steps.is_empty() {
        match game.virtual_clock || game.outlasts_script {
            true => context.pass(AFTERMATH).await,
            false => page.settle(Patience::Full).await,
        }
    }
    let played = match game.virtual_clock {
        true => Duration::from_secs_f64(context.frames_allowed.load(Relaxed) as f64 / FRAME_RATE),
        false => began.elapsed(),
    };
    if (steps.is_empty() || game.outlasts_script) && played < duration {
        context.pass(duration - played).await;
    }
    true
}

/// Takes one step, and tells whether it ran.
async fn take(page: &BrowserPage, step: &ScriptStep, sink: &Mutex<TrackedSink<'_>>) -> bool {
    let (context, mut step) = (&page.context, step.clone());
    match step.action {
        Action::Expect { .. } => {
            match context.is_virtual() {
                true => expect_virtually(context, &step, sink).await,
                false => expect(page, &step, sink).await,
            }
            return true;
        }
        _ if context.is_virtual() && !advance_to(page, &step).await => {
            // Its time is up, and it only remains to say why it fails.
            step.timeout = step.timeout.min(Duration::from_secs(1));
        }
        _ => {}
    }
    if page.perform(&step).await.is_err() {
        return false;
    }
    match step.action {
        _ if step.action.navigates() => page.settle(Patience::Assets).await,
        _ if !step.action.acts() => {}
        // The game sees each step by itself.
        _ => context.advance(1).await,
    }
    true
}

async fn expect_virtually(context: &Context, step: &ScriptStep, sink: &Mutex<TrackedSink<'_>>) {
    let action = step.action.name().to_owned();
    let described = Step { number: step.number, action, ..Step::default() };
    let broken = context.watcher().broken.clone();
    context.watcher().arm(described.clone(), &[]);
    for _ in 0..frames_in(step.timeout).div_ceil(EXPECT_STRIDE) {
        context.advance(EXPECT_STRIDE).await;
        // The answer must not depend on how far behind the judge happens to be.
        let (now, deadline) = (context.watcher().clock.now(), Instant::now() + CATCH_UP);
        while lock(sink).told_until < now && Instant::now() < deadline && !broken.is_cancelled() {
            sleep(POLL).await;
        }
        if broken.is_cancelled() || lock(sink).is_satisfied(step.number) {
            break;
        }
    }
    context.watcher().end_step(described, StepPhase::Finished);
}
