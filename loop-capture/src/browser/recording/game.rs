//! Plays a game: no scrolling and no waiting for it to settle, on the real clock or a virtual one.

use std::convert::Infallible;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use async_trait::async_trait;
use tokio::time::{Instant, sleep};

use super::tracked_sink::TrackedSink;
use crate::browser::control::{Context, frames_in};
use crate::browser::options::GameOptions;
use crate::browser::page::{BrowserPage, Page};
use crate::browser::probe::FRAME_RATE;
use crate::browser::watching::{POLL, Patience};
use crate::lock::lock;
use crate::playback::{self, Played, Player};
use crate::script::ScriptStep;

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
    if playback::play(GamePlayer { page, sink }, steps).await != Ok(Played::ToTheEnd) {
        return false;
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
    if let Some(rest) = playback::time_left(steps, game.outlasts_script, duration, played) {
        context.pass(rest).await;
    }
    true
}

struct GamePlayer<'a, 's> {
    page: &'a BrowserPage,
    sink: &'a Mutex<TrackedSink<'s>>,
}

#[async_trait]
impl Player for GamePlayer<'_, '_> {
    type Error = Infallible;

    async fn expect(&mut self, step: &ScriptStep) {
        let (context, sink) = (&self.page.context, self.sink);
        match context.is_virtual() {
            true => context.observe_wait(step, advance_to_answer(context, step, sink)).await,
            false => context.expect(step, || lock(sink).is_satisfied(step.number)).await,
        }
    }

    async fn act(&mut self, step: &ScriptStep) -> bool {
        let (page, mut step) = (self.page, step.clone());
        if page.context.is_virtual() && !advance_to(page, &step).await {
            // Its time is up, and it only remains to say why it fails.
            step.timeout = step.timeout.min(Duration::from_secs(1));
        }
        if page.perform(&step).await.is_err() {
            return false;
        }
        match step.action {
            _ if step.action.navigates() => page.settle(Patience::Assets).await,
            _ if !step.action.acts() => {}
            // The game sees each step by itself.
            _ => page.context.advance(1).await,
        }
        true
    }
}

/// Steps the virtual clock until an `expect` step has its answer, or its time is up.
async fn advance_to_answer(context: &Context, step: &ScriptStep, sink: &Mutex<TrackedSink<'_>>) {
    let broken = context.watcher().broken.clone();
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
}
