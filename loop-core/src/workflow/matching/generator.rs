//! The generator's turn: its prompt, and what it prints.

use serde::Serialize;

use super::summary::lasting_fixes;
use crate::report::Packet;
use crate::spec::{MatchSpec, Spec, known_secrets};
use crate::workflow::review::{Reviewed, render};
use crate::{Error, Loop, Result};

/// How much of what a generator printed is kept. Agents sum up at the end.
const ACCOUNT_CHARS: usize = 8000;
const MAX_FIXED: usize = 20;

#[derive(Serialize)]
struct Prompt<'a> {
    round: usize,
    max_rounds: usize,
    url: String,
    goal: Option<&'a str>,
    criteria: Vec<&'a str>,
    tests: &'a [String],
    script: Option<String>,
    run: Option<&'a str>,
    packet: Option<&'a Packet>,
    keep: &'a [String],
    fixed: Vec<String>,
}

impl Loop {
    /// Runs the generator once. Gives its account of the round, or how it failed.
    pub(super) async fn generate(
        &self,
        spec: &Spec,
        earlier: &[Reviewed],
    ) -> Result<Result<String, String>> {
        let MatchSpec { generator, assignment } = MatchSpec::of(spec)?;
        let secrets = known_secrets(&assignment.scenario)?;
        let (round, packet) =
            (earlier.len() + 1, earlier.last().map(Reviewed::export).transpose()?);
        let prompt = secrets.mask(&prompt(spec, earlier, packet.as_ref())?) + "\n";
        let task = assignment.task(generator).stdin(prompt).env("LOOP_ROUND", round.to_string());
        let task = match &packet {
            Some(packet) => task.env("LOOP_PACKET", &packet.json),
            None => task.env_remove("LOOP_PACKET"),
        };
        if self.token().is_cancelled() {
            return Err(Error::interrupted());
        }
        self.stage(format!("round {round}: the generator is at work"));
        let ran = task.run(self.token()).await.map_err(Error::capture)?;
        if !ran.succeeded() {
            return Ok(Err(
                secrets.mask(&ran.describe(&format!("in round {round}, the generator")))
            ));
        }
        let printed = if ran.stdout.trim().is_empty() { &ran.tail } else { ran.stdout.trim() };
        Ok(Ok(match printed.char_indices().nth_back(ACCOUNT_CHARS) {
            Some((start, _)) => format!("…{}", &printed[start..]),
            None => printed.to_owned(),
        }))
    }
}

fn prompt(spec: &Spec, earlier: &[Reviewed], packet: Option<&Packet>) -> Result<String> {
    let assignment = &MatchSpec::of(spec)?.assignment;
    let (round, scenario) = (earlier.len() + 1, &assignment.scenario);
    // After a round that broke the app, what worked before it is still to be kept.
    let last_whole = earlier.iter().rfind(|it| it.record.standing != loop_diff::Standing::Broken);
    let prompt = Prompt {
        round,
        max_rounds: spec.max_iterations.max(round),
        url: scenario.label(),
        goal: assignment.goal.as_deref(),
        criteria: spec.criteria.clauses.iter().map(|clause| clause.text.as_str()).collect(),
        tests: &assignment.tests,
        script: scenario.script.as_ref().and_then(|script| serde_json::to_string(script).ok()),
        run: scenario.run.as_deref(),
        packet,
        keep: last_whole.or(earlier.last()).map_or(&[], |it| &it.record.works),
        fixed: lasting_fixes(earlier).into_iter().take(MAX_FIXED).map(|it| it.message).collect(),
    };
    render(include_str!("prompt.txt"), &prompt)
}
