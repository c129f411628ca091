//! Takes a script's steps on a window, and tells the stream of each.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use async_trait::async_trait;
use loop_eval::{Observation, Step, StepEvent, StepPhase};
use tokio::time::{Instant, sleep};

use super::input::InputSender;
use super::stream::Feed;
use crate::playback::{self, Player};
use crate::script::{Action, ScriptStep};

const POLL: Duration = Duration::from_millis(50);

pub(super) struct ScreenPlayer<'a> {
    pub(super) input: &'a mut InputSender,
    pub(super) feed: &'a Feed,
    /// The number of the last `expect` step that could end.
    pub(super) settled: &'a AtomicUsize,
}

impl ScreenPlayer<'_> {
    async fn tell(&self, step: &ScriptStep, phase: StepPhase) {
        let value = match &step.action {
            Action::Press { key, .. } | Action::Hold { key, .. } => Some(key.clone()),
            // What is typed may be a password, and no field says so.
            _ => None,
        };
        let step = Step { value, ..playback::outline(step) };
        self.feed.observe(|t| Observation::Step(StepEvent { t, step, phase })).await;
    }
}

#[async_trait]
impl Player for ScreenPlayer<'_> {
    type Error = Infallible;

    async fn expect(&mut self, step: &ScriptStep) {
        self.tell(step, StepPhase::Started).await;
        let deadline = Instant::now() + step.timeout;
        while self.settled.load(Relaxed) != step.number && Instant::now() < deadline {
            sleep(POLL).await;
        }
        self.tell(step, StepPhase::Finished).await;
    }

    async fn act(&mut self, step: &ScriptStep) -> bool {
        let acting = async {
            self.input.prepare(&step.action).await?;
            self.tell(step, StepPhase::Started).await;
            self.input.act(&step.action).await
        };
        let phase = match acting.await {
            Ok(()) => StepPhase::Finished,
            Err(reason) => StepPhase::Failed { reason, nearest: Vec::new() },
        };
        let has_run = phase == StepPhase::Finished;
        self.tell(step, phase).await;
        has_run
    }
}
