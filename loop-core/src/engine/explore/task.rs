//! The pieces of work that an exploration is made of. Each is done in a fresh page.

use std::collections::HashSet;
use std::sync::Arc;

use loop_eval::explore::Flaw;

use super::case::{Case, ConfirmedCase};
use crate::report::ExploredFlow;

/// The way from the first page to a state.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct StatePath {
    pub(super) steps: Vec<String>,
    /// How many of them are clicks.
    pub(super) depth: u32,
    /// Whether it leads through a form with a password, behind which the app may be another.
    pub(super) is_signed_in: bool,
}

impl StatePath {
    /// The path with further steps, which count as one click.
    pub(super) fn then(&self, steps: impl IntoIterator<Item = String>) -> Self {
        let steps = self.steps.iter().cloned().chain(steps).collect();
        Self { steps, depth: self.depth + 1, is_signed_in: self.is_signed_in }
    }
}

/// What is done at the end of a path.
#[derive(Debug, Clone)]
pub(super) enum TaskKind {
    /// Nothing: the page has only to be seen.
    Arrive,
    /// These clicks are tried, each from that state.
    Click(Vec<String>),
    /// The choices of the dropdown with this phrase are tried.
    Choose(String),
    /// The field with this phrase is searched with.
    Search(String),
    /// The form with this key is filled in and sent.
    Send(String),
    /// It is sent with as little as it takes.
    Trim(Arc<AcceptedForm>),
    /// It is sent with each of these.
    Spoil(Arc<AcceptedForm>, Vec<BadValue>),
    /// It is sent twice.
    Repeat(Arc<AcceptedForm>),
    /// What it creates is looked for after a reload.
    Reload(Arc<AcceptedForm>),
    /// What the path has created is deleted by this click.
    Delete(String),
    /// The state is audited, at the first size or at the others.
    Audit { is_first: bool },
    /// The path is that of some cases, which are looked for. Unless they `are_new`, they were
    /// found in an earlier iteration.
    Replay { cases: Vec<Case>, are_new: bool },
    /// The path is this case's. If it shows, it is suspected.
    Provoke(Case),
    /// The path is a finding's without some steps, which begin at this place.
    Shrink(Case, usize),
}

/// Work that is yet to be done.
#[derive(Debug, Clone)]
pub(super) struct Task {
    /// Tasks with one key are done once.
    pub(super) key: String,
    /// What it tries, for the list of what was not reached.
    pub(super) what: String,
    /// The lowest is done first.
    pub(super) rank: u32,
    pub(super) path: StatePath,
    pub(super) job: TaskKind,
}

/// How soon each sort of work is done, before its depth is counted.
pub(super) mod rank {
    pub(crate) const REPLAY: u32 = 0;
    pub(crate) const SEND: u32 = 8;
    pub(crate) const LEAD: u32 = 10;
    pub(crate) const FORM: u32 = 12;
    pub(crate) const REVEAL: u32 = 14;
    pub(crate) const LIST: u32 = 14;
    pub(crate) const BUTTON: u32 = 18;
    pub(crate) const AUDIT: u32 = 24;
    pub(crate) const REST: u32 = 34;
    pub(crate) const SHRINK: u32 = 40;
    pub(crate) const WIDTHS: u32 = 46;
}

impl Task {
    pub(super) fn new(
        key: String,
        what: String,
        rank: u32,
        path: &StatePath,
        job: TaskKind,
    ) -> Self {
        Self { key, what, rank: rank + path.depth, path: path.clone(), job }
    }
}

/// All that one task has brought.
#[derive(Debug, Default)]
pub(super) struct TaskResult {
    /// The keys of the tasks and the causes of the cases that were known when it began, and its own.
    pub(super) known: HashSet<String>,
    pub(super) tasks: Vec<Task>,
    /// The keys of the work that it has done on its way, which no other task is to do again.
    pub(super) settled: Vec<String>,
    /// What is left of it, to be done from a fresh page.
    pub(super) rest: Option<TaskKind>,
    pub(super) suspects: Vec<Case>,
    pub(super) findings: Vec<ConfirmedCase>,
    /// The ids of the cases that were looked for and are not there, each with the time of a still.
    pub(super) cleared: Vec<(String, Option<f64>)>,
    pub(super) flows: Vec<ExploredFlow>,
    /// What was left alone or could not be done, and why.
    pub(super) missed: Vec<(String, String)>,
    /// The kinds that were looked for, once for each time.
    pub(super) checks: Vec<&'static str>,
    pub(super) routes: Vec<String>,
    pub(super) controls: usize,
    pub(super) forms: usize,
    pub(super) frames: u64,
    pub(super) has_written: bool,
    pub(super) secrets: Vec<String>,
}

impl TaskResult {
    pub(super) fn add(&mut self, task: Task) {
        if self.known.insert(task.key.clone()) {
            self.tasks.push(task);
        }
    }

    pub(super) fn suspect(&mut self, case: Case) {
        self.suspects.push(case);
    }

    pub(super) fn miss(&mut self, what: String, why: impl Into<String>) {
        self.missed.push((what, why.into()));
    }

    pub(super) fn flow(&mut self, text: String, steps: Vec<String>, criteria: String) {
        self.flows.push(ExploredFlow { text, steps, criteria });
    }
}

/// One field's value.
#[derive(Debug, Clone)]
pub(super) struct FieldValue {
    pub(super) step: String,
    pub(super) phrase: String,
    pub(super) name: String,
    pub(super) is_required: bool,
    /// Whether it is typed and marked as required, or has the mark.
    pub(super) is_basic: bool,
    pub(super) is_essential: bool,
}

/// How a form was sent with success.
#[derive(Debug, Clone)]
pub(super) struct AcceptedForm {
    pub(super) key: String,
    /// What the form is called.
    pub(super) name: String,
    pub(super) fills: Vec<FieldValue>,
    pub(super) bad_values: Vec<BadValue>,
    pub(super) mark: String,
    /// The steps from there to where the mark is shown, if it is.
    pub(super) looks: Option<Vec<String>>,
    /// Whether it makes something new, of which there should be one.
    pub(super) is_unique: bool,
    /// The one with every field, if this has only those that it takes.
    pub(super) whole: Option<Arc<AcceptedForm>>,
}

impl AcceptedForm {
    pub(super) fn steps(&self) -> Vec<String> {
        self.fills.iter().map(|it| it.step.clone()).collect()
    }
}

/// One way to get a form wrong, in steps.
#[derive(Debug, Clone)]
pub(super) struct BadValue {
    pub(super) flaw: Flaw,
    pub(super) what: String,
    pub(super) is_certain: bool,
    /// The fields that it sets.
    pub(super) phrases: Vec<String>,
    pub(super) steps: Vec<String>,
    /// The steps that put good values back.
    pub(super) mends: Vec<String>,
    /// What its last field then shows, where that is what was typed.
    pub(super) value: Option<String>,
}
