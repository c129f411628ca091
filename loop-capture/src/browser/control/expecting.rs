//! The time that an `expect` step lasts.

use loop_eval::StepPhase;
use tokio::time::{Instant, sleep};

use super::context::Context;
use crate::browser::watching::POLL;
use crate::playback;
use crate::script::ScriptStep;

impl Context {
    /// Lets an `expect` step last until it has its answer, or its time is up.
    pub(crate) async fn expect(&self, step: &ScriptStep, mut is_satisfied: impl FnMut() -> bool) {
        let broken = self.watcher().broken.clone();
        let wait = async {
            let (began, deadline) = (self.watcher().clock.now(), Instant::now() + step.timeout);
            while !broken.is_cancelled() && !is_satisfied() {
                if Instant::now() >= deadline && !self.extends(step, began) {
                    let mut watcher = self.watcher();
                    let pending = watcher.pending(began, false);
                    watcher.observe_pending(pending);
                    break;
                }
                sleep(POLL).await;
            }
        };
        self.observe_wait(step, wait).await;
    }

    /// Has a step that only waits observed, from the start of its wait to the end.
    pub(crate) async fn observe_wait(&self, step: &ScriptStep, wait: impl Future<Output = ()>) {
        self.watcher().arm(playback::outline(step), &[]);
        wait.await;
        self.watcher().end_step(playback::outline(step), StepPhase::Finished);
    }
}
