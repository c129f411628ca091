//! The record of a planning, which is on disk after every turn.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value;

use crate::engine::model::Question;
use crate::report::Planning;
use crate::store::file;
use crate::{Error, ErrorKind, Loop, Result};

/// In the folder of the draft, which is kept even if no draft comes of it.
const FILE: &str = "plan.json";

#[derive(Serialize)]
pub(super) struct PlanningTrace {
    model: String,
    task: Value,
    turns: Vec<TracedTurn>,
    #[serde(skip)]
    dir: PathBuf,
}

#[derive(Serialize)]
struct TracedTurn {
    tool: &'static str,
    request: Value,
    outcome: PlanningResult,
    result: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PlanningResult {
    Done,
    /// It broke a rule, and was not carried out.
    Refused,
    /// It was carried out, and did not work.
    Failed,
}

impl PlanningTrace {
    pub(super) fn new(loops: &Loop, dir: PathBuf, task: Value) -> Result<Self> {
        let model = loops.model.name_for(&Question::new("planning", ""))?.to_owned();
        Ok(Self { model, task, turns: Vec::new(), dir })
    }

    pub(super) fn record(
        &mut self,
        tool: &'static str,
        request: Value,
        outcome: PlanningResult,
        result: &str,
    ) -> Result<()> {
        self.turns.push(TracedTurn { tool, request, outcome, result: result.to_owned() });
        file::create_private_dir(&self.dir, true).map_err(Error::io("create", &self.dir))?;
        file::write_json(&self.dir.join(FILE), self)
    }

    /// How many turns with a tool were carried out.
    pub(super) fn count(&self, tool: &str) -> usize {
        self.turns
            .iter()
            .filter(|it| it.tool == tool && it.outcome != PlanningResult::Refused)
            .count()
    }

    /// What the draft says of it, as that is stored: the path starts from the store.
    pub(super) fn summary(&self, loops: &Loop) -> Planning {
        let setbacks = self.turns.iter().filter(|turn| turn.outcome != PlanningResult::Done);
        Planning {
            model: self.model.clone(),
            model_calls: loops.model.calls(),
            failed_attempts: setbacks.map(TracedTurn::gist).collect(),
            trace: self.dir.join(FILE).strip_prefix(loops.store()).ok().map(PathBuf::from),
        }
    }

    /// Ends it with an error, which then says where the trace is.
    pub(super) fn abandon(&mut self, mut error: Error) -> Error {
        let is_kept = error.kind() != ErrorKind::Interrupted
            && self.record("stop", Value::Null, PlanningResult::Failed, &error.to_string()).is_ok();
        if is_kept {
            let [_, hint] = error.texts();
            *hint += &format!(" The trace is in {}.", self.dir.join(FILE).display());
        }
        error
    }
}

impl TracedTurn {
    fn gist(&self) -> String {
        format!("{}: {}", self.tool, self.result.lines().next().unwrap_or_default())
    }
}

/// `instead` says how to do without a model.
pub(super) fn require_model(loops: &Loop, instead: &str) -> Result<()> {
    if loops.has_model() {
        return Ok(());
    }
    let hint = format!("{instead} To plan with a model, set LOOP_MODEL_URL and LOOP_MODEL.");
    Err(Error::input("no_model", "planning needs a model, and none is set", hint))
}
