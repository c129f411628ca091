//! The time that an `expect` step lasts.

use loop_eval::{Step, StepPhase};
use tokio::time::{Instant, sleep};

use super::context::Context;
use crate::browser::watching::POLL;
use crate::script::ScriptStep;

/// Lets an `expect` step last until it has its answer, or its time is up.
pub(crate) async fn expect_until(
    page: &Context,
    step: &ScriptStep,
    mut is_satisfied: impl FnMut() -> bool,
) {
    let action = step.action.name().to_owned();
    let described = Step { number: step.number, action, ..Step::default() };
    let broken = page.watcher().broken.clone();
    page.watcher().arm(described.clone(), &[]);
    let (began, deadline) = (page.watcher().clock.now(), Instant::now() + step.timeout);
    while !broken.is_cancelled() && !is_satisfied() {
        if Instant::now() >= deadline && !page.extends(step, began) {
            let mut watcher = page.watcher();
            let pending = watcher.pending(began, false);
            watcher.observe_pending(pending);
            break;
        }
        sleep(POLL).await;
    }
    page.watcher().end_step(described, StepPhase::Finished);
}
