//! Plays the steps of a script, on any kind of target.

use std::time::Duration;

use async_trait::async_trait;
use loop_eval::Step;

use crate::Error;
use crate::script::{Action, Resolved, Script, ScriptStep};

/// How one kind of target takes a step, and has its start and its end observed.
#[async_trait]
pub(crate) trait Player: Send {
    /// What ends the whole recording, as a step that fails does not.
    type Error;

    /// Waits until the target is ready for a step.
    async fn before(&mut self, _step: &ScriptStep) {}

    /// Lets an `expect` step last until it has its answer, or its time is up.
    async fn expect(&mut self, step: &ScriptStep);

    /// Takes any other step, and tells whether it ran.
    async fn act(&mut self, step: &ScriptStep) -> bool;

    /// Follows a step that did not fail.
    async fn after(
        &mut self,
        _step: &ScriptStep,
        _next: Option<&ScriptStep>,
    ) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// How far a script got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Played {
    ToTheEnd,
    /// The step with this number failed, and those after it were skipped.
    FailedAt(usize),
}

/// Takes the steps in order, up to the first that fails. An `expect` step never does: its answer
/// is the judge's.
pub(crate) async fn play<P: Player>(
    mut player: P,
    steps: &[ScriptStep],
) -> Result<Played, P::Error> {
    for (index, step) in steps.iter().enumerate() {
        player.before(step).await;
        if let Action::Expect { .. } = step.action {
            player.expect(step).await;
        } else if !player.act(step).await {
            return Ok(Played::FailedAt(step.number));
        }
        player.after(step, steps.get(index + 1)).await?;
    }
    Ok(Played::ToTheEnd)
}

/// The steps to play and their secrets. Without a script there are none.
pub(crate) fn resolve(script: Option<&Script>) -> Result<Resolved, Error> {
    Ok(script.map(Script::resolve).transpose()?.unwrap_or_default())
}

/// What every record of a step says: its number and its action.
pub(crate) fn outline(step: &ScriptStep) -> Step {
    Step { number: step.number, action: step.action.name().to_owned(), ..Step::default() }
}

/// How much longer a recording of `duration` goes on, once its steps have taken the time `spent`.
pub(crate) fn time_left(
    steps: &[ScriptStep],
    outlasts_script: bool,
    duration: Duration,
    spent: Duration,
) -> Option<Duration> {
    ((steps.is_empty() || outlasts_script) && spent < duration).then(|| duration - spent)
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;

    /// Notes each call, and fails at a reload.
    #[async_trait]
    impl Player for &mut Vec<String> {
        type Error = Infallible;

        async fn expect(&mut self, step: &ScriptStep) {
            self.push(format!("expect {}", step.number));
        }

        async fn act(&mut self, step: &ScriptStep) -> bool {
            self.push(format!("act {}", step.number));
            step.action != Action::Reload
        }

        async fn after(
            &mut self,
            _: &ScriptStep,
            next: Option<&ScriptStep>,
        ) -> Result<(), Infallible> {
            self.push(format!("next {:?}", next.map(|it| it.number)));
            Ok(())
        }
    }

    #[tokio::test]
    async fn the_steps_after_one_that_fails_are_skipped() {
        let steps: Vec<_> = (1..)
            .zip([Action::Back, Action::Reload, Action::Forward])
            .map(|(number, action)| ScriptStep::new(number, action, Duration::ZERO))
            .collect();
        let mut calls = Vec::<String>::new();
        assert_eq!(play(&mut calls, &steps).await, Ok(Played::FailedAt(2)));
        assert_eq!(calls, ["act 1", "next Some(2)", "act 2"]);
        assert_eq!(play(&mut calls, &steps[..1]).await, Ok(Played::ToTheEnd));
    }
}
