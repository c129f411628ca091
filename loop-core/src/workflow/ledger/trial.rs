//! Trying a flow before anyone relies on it.

use std::path::Path;

use serde_json::{Value, json};

use super::book::PreviewTable;
use super::handle::Ledger;
use super::named::NamedFlows;
use super::portable::secret_refused;
use super::replay::{Batch, FlowEvent, PlayedFlow, default_jobs};
use crate::report::{Change, Flag, Flow, Replay, Trial};
use crate::{ErrorKind, Result, Verdict};

/// How long an `expect` step waits when nothing has been done that it could wait for.
const IDLE_PATIENCE_MS: u32 = 1000;

impl Ledger {
    /// A trial for each flow that is there, with its evidence under `dir`.
    pub(super) async fn try_flows(
        &self,
        preview: &PreviewTable,
        flows: Vec<Option<Flow>>,
        dir: &Path,
    ) -> Result<Vec<Option<Trial>>> {
        if flows.iter().all(Option::is_none) {
            return Ok(vec![None; flows.len()]);
        }
        let trials = self.run_trials(preview, &flows, dir).await;
        let _ = std::fs::remove_dir_all(if trials.is_ok() { dir.join("idle") } else { dir.into() });
        trials
    }

    async fn run_trials(
        &self,
        preview: &PreviewTable,
        flows: &[Option<Flow>],
        dir: &Path,
    ) -> Result<Vec<Option<Trial>>> {
        let (mut jobs, mut owners) = (Vec::new(), Vec::new());
        for (index, flow) in flows.iter().enumerate() {
            let Some(flow) = flow else { continue };
            let name = (index + 1).to_string();
            jobs.push((flow.clone(), dir.join(&name)));
            owners.push((index, Some(flow)));
            if let Some(idle) = without_steps(flow) {
                jobs.push((idle, dir.join("idle").join(&name)));
                owners.push((index, None));
            }
        }
        let standing = self.write(|records| self.standing(records))?;
        let named =
            standing.file_book().map(|book| NamedFlows::of(&book.reread())).unwrap_or_default();
        let before = self.snapshot().await?;
        let mut trials: Vec<_> = flows.iter().map(|it| it.as_ref().map(|_| untried())).collect();
        let batch = Batch {
            preview,
            source: &before.source,
            jobs,
            named: named.with(flows.iter().flatten()),
            is_served: false,
            is_watched: false,
            at_once: default_jobs(),
            repeat: None,
            spares_passes: false,
            dir,
        };
        let source = before.source.version();
        let notes = self.replay(batch, |job, event| {
            let (index, flow) = owners[job];
            match (event, &mut trials[index], flow) {
                (FlowEvent::Ended(mut played), Some(trial), Some(flow)) => {
                    self.write(|records| played.weigh(&self.dir, &source, records))?;
                    trial.replay = admit(flow, *played)?
                }
                (FlowEvent::Ended(played), Some(trial), None) => {
                    trial.vacuous = played.replay.verdict == Verdict::Pass;
                }
                _ => self.loops.stage("trying the flow, with its steps and without"),
            }
            Ok(())
        });
        let notes = notes.await?;
        let is_steady = self.snapshot().await?.touched_since(&before).is_empty();
        self.write(|records| records.save_source(&before.source))?;
        for trial in trials.iter_mut().flatten() {
            trial.source_version = is_steady.then(|| source.clone());
            trial.replay.notes.extend(notes.iter().cloned());
        }
        Ok(trials)
    }
}

/// Gives a change a trial and its flags, in place of any that it had.
pub(super) fn attach(change: &mut Change, trial: Option<Trial>) {
    const CODES: [&str; 4] = ["trial_failed", "not_tried", "trial_inconclusive", "vacuous"];
    let Some(trial) = trial else { return };
    change.flags.retain(|flag| !CODES.contains(&flag.code.as_str()));
    change.flags.extend(flags(&trial));
    change.trial = Some(trial);
}

/// What a person should know of a trial.
fn flags(trial: &Trial) -> Vec<Flag> {
    let reason = trial.replay.reason().unwrap_or_default();
    let outcome = match trial.replay.verdict {
        Verdict::Pass => None,
        Verdict::Fail => Some(("trial_failed", "The flow fails on the app as it is now")),
        _ if trial.replay.error.is_some() => Some(("not_tried", "The flow could not be tried")),
        _ => Some(("trial_inconclusive", "The trial could not be decided")),
    };
    let vacuous =
        "The criteria hold with the steps left out, so they do not show that the steps work.";
    let vacuous = trial.vacuous.then(|| Flag::weakening("vacuous", vacuous));
    let outcome = outcome.map(|(code, lead)| Flag::note(code, format!("{lead}: {reason}")));
    vacuous.into_iter().chain(outcome).collect()
}

fn untried() -> Trial {
    Trial { replay: Replay::unobserved(None), vacuous: false, source_version: None }
}

/// The flow with only its looking left, on the page where it starts. Nothing if it only looks.
fn without_steps(flow: &Flow) -> Option<Flow> {
    let is = |step: &Value, actions: &[&str]| actions.iter().any(|it| step["action"] == *it);
    let acts = |step: &Value| !is(step, &["wait", "wait_for", "expect", "mock", "dialog"]);
    let (opening, rest) = flow
        .steps
        .split_at(flow.steps.iter().take_while(|it| is(it, &["goto", "mock", "dialog"])).count());
    if !rest.iter().any(acts) {
        return None;
    }
    let idle = |step: &Value| match step["action"].as_str() {
        Some("wait" | "mock" | "dialog") => step.clone(),
        Some("expect") => {
            json!({ "action": "expect", "criteria": step["criteria"], "timeout_ms": IDLE_PATIENCE_MS })
        }
        // The others keep their places, since criteria can name a step by its number.
        _ => json!({ "action": "wait", "seconds": 0 }),
    };
    let steps = opening.iter().cloned().chain(rest.iter().map(idle)).collect();
    Some(Flow { steps, name: None, ..flow.clone() })
}

/// Refuses a flow that is wrong in itself, whatever the app does.
fn admit(flow: &Flow, PlayedFlow { replay, secrets, borrowed, .. }: PlayedFlow) -> Result<Replay> {
    if let Some(error) = replay.error.as_ref().filter(|error| error.kind() == ErrorKind::Input) {
        return Err(error.clone());
    }
    let ran =
        replay.recording.iter().flat_map(|it| &it.steps).filter(|it| it.failure.is_none()).count();
    for (index, step) in flow.steps.iter().enumerate() {
        let typed = match (step["action"].as_str(), step.get("value").or(step.get("text"))) {
            (Some("fill" | "type"), Some(Value::String(text))) => text.trim().to_owned(),
            (Some("fill" | "type"), Some(number)) => number.to_string(),
            _ => continue,
        };
        // Of a field that was not reached, there is only its name to go by.
        let selector = step["selector"]
            .as_str()
            .or(step["target"].as_str())
            .unwrap_or_default()
            .to_lowercase();
        let is_secret =
            secrets.holds(&typed) || (borrowed + index >= ran && selector.contains("password"));
        if is_secret && !typed.is_empty() && !typed.contains("${") {
            return Err(secret_refused(&format!("step {} types a password", index + 1)));
        }
    }
    Ok(replay)
}
