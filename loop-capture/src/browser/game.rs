//! Plays a game: no scrolling and no waiting for it to settle, on the real clock or a virtual one.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use loop_eval::{Step, StepPhase};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::driver::{Refusal, lock};
use super::lens::FRAME_RATE;
use super::page::Context;
use super::recorder::{Audience, expect};
use super::settle::POLL;
use super::{BrowserPage, Page, Patience};
use crate::script::{Action, ScriptStep};

const ADVANCE: &str = include_str!("scripts/advance.js");
/// The most frames asked for at once. A navigation loses the rest of them.
const STRIDE: u64 = 30;
/// On the virtual clock, an `expect` step is asked after every so many frames.
const EXPECT_STRIDE: u64 = 6;
/// How long the judge may take to catch up with the virtual clock.
const CATCH_UP: Duration = Duration::from_secs(30);
/// How long a game runs on after its last step, if it is not left to settle.
const AFTERMATH: Duration = Duration::from_millis(500);

/// How to run a page as a game.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct GameOptions {
    /// Fixes `Math.random` in every document.
    pub seed: Option<u64>,
    /// Whether the page's time moves by 1/60 s a frame, and only as the script lets it.
    pub virtual_clock: bool,
    /// Whether the recording lasts its whole duration even if the script ends earlier.
    pub outlasts_script: bool,
}

impl GameOptions {
    /// What the probe is told.
    pub(super) fn rules(&self) -> Value {
        let halves = self.seed.map(|seed| [(seed >> 32) as u32, seed as u32]);
        json!({ "seed": halves, "virtual": self.virtual_clock })
    }
}

fn frames_in(duration: Duration) -> u64 {
    (duration.as_secs_f64() * FRAME_RATE).round() as u64
}

impl Context {
    pub(super) fn is_virtual(&self) -> bool {
        self.game.is_some_and(|game| game.virtual_clock)
    }

    /// Lets the page's time pass.
    pub(super) async fn pass(&self, duration: Duration) {
        if self.is_virtual() {
            self.advance(frames_in(duration).max(1)).await;
        } else {
            let broken = self.watcher().broken.clone();
            broken.run_until_cancelled(sleep(duration)).await;
        }
    }

    /// Presses a key. A game that looks at the keys once a frame must find it down.
    pub(super) async fn press(&self, key: &str) -> Result<Value, Refusal> {
        let params = json!({ "key": key });
        if self.game.is_none() || (key.len() > 1 && key.contains('+')) {
            return self.on_page("keyboardPress", params).await;
        }
        self.on_page("keyboardDown", params.clone()).await?;
        self.advance(1).await;
        self.on_page("keyboardUp", params).await
    }

    async fn advance(&self, mut frames: u64) {
        let broken = self.watcher().broken.clone();
        while frames > 0 && !broken.is_cancelled() {
            let stride = frames.min(STRIDE);
            match self.unless_broken(self.evaluate(ADVANCE, &stride.into())).await {
                // What happens next must be stamped after these frames.
                Ok(time) => self.watcher().clock.heard(time.as_f64().unwrap_or_default()),
                Err(_) => self.caught_up(|it| it.top_activity().is_some_and(|it| it.loaded)).await,
            }
            self.frames_allowed.fetch_add(stride, Relaxed);
            frames -= stride;
        }
    }
}

/// Steps the virtual clock until a step's element can be used. Tells whether it could in time.
async fn advance_to(page: &BrowserPage, step: &ScriptStep) -> bool {
    for _ in 0..frames_in(step.timeout) {
        if page.is_ready_for(step).await {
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
    audience: &Mutex<Audience<'_>>,
) -> bool {
    page.settle(Patience::Assets).await;
    let (context, began) = (&page.context, Instant::now());
    for step in steps {
        if !take(page, step, audience).await {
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
async fn take(page: &BrowserPage, step: &ScriptStep, audience: &Mutex<Audience<'_>>) -> bool {
    let (context, mut step) = (&page.context, step.clone());
    match step.action {
        Action::Expect { .. } => {
            match context.is_virtual() {
                true => expect_virtually(context, &step, audience).await,
                false => expect(page, &step, audience).await,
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

async fn expect_virtually(context: &Context, step: &ScriptStep, audience: &Mutex<Audience<'_>>) {
    let action = step.action.name().to_owned();
    let described = Step { number: step.number, action, ..Step::default() };
    let broken = context.watcher().broken.clone();
    context.watcher().arm(described.clone(), &[]);
    for _ in 0..frames_in(step.timeout).div_ceil(EXPECT_STRIDE) {
        context.advance(EXPECT_STRIDE).await;
        // The answer must not depend on how far behind the judge happens to be.
        let (now, deadline) = (context.watcher().clock.now(), Instant::now() + CATCH_UP);
        while lock(audience).told_until < now && Instant::now() < deadline && !broken.is_cancelled()
        {
            sleep(POLL).await;
        }
        if broken.is_cancelled() || lock(audience).is_satisfied(step.number) {
            break;
        }
    }
    context.watcher().end_step(described, StepPhase::Finished);
}
