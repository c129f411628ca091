//! Flows: from what a caller gives to what `loop.toml` keeps, and from that to what is judged.

use std::path::Path;

use loop_capture::script::Script;
use serde_json::Value;

use super::book::{FILE, MAX_STEPS};
use super::named;
use super::preview::in_project;
use crate::criteria::{self, Criteria};
use crate::report::{Flow, Reading};
use crate::{Error, Input, Result, vocabulary};

/// What stands before the words of a clause that has no formula.
pub(super) const NOT_UNDERSTOOD: &str = "not understood: ";

/// A flow to try or to propose: criteria, and the steps during which they must hold.
#[derive(Debug, Clone)]
#[must_use]
pub struct NewFlow {
    criteria: Input,
    script: Option<Input>,
    workdir: Option<std::path::PathBuf>,
    name: Option<String>,
    login: Option<String>,
    after: Option<String>,
    alone: bool,
}

impl NewFlow {
    /// A flow that only looks at the page.
    pub fn new(criteria: impl Into<Input>) -> Self {
        Self {
            criteria: criteria.into(),
            script: None,
            workdir: None,
            name: None,
            login: None,
            after: None,
            alone: false,
        }
    }

    /// The steps to replay, in words, one a line, or as JSON.
    pub fn script(self, script: impl Into<Input>) -> Self {
        Self { script: Some(script.into()), ..self }
    }

    /// Where relative paths start, instead of the project's folder.
    pub fn workdir(self, dir: impl Into<std::path::PathBuf>) -> Self {
        Self { workdir: Some(dir.into()), ..self }
    }

    /// A name by which other flows can start from this one, such as `admin`.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Starts it with the cookies and storage that a named flow leaves. That runs once a check.
    pub fn login(self, name: impl Into<String>) -> Self {
        Self { login: Some(name.into()), ..self }
    }

    /// Replays the steps of a named flow before its own, in the same page.
    pub fn after(self, name: impl Into<String>) -> Self {
        Self { after: Some(name.into()), ..self }
    }

    /// Whether no other flow may run beside it, as when it changes data that others read.
    pub fn alone(self, alone: bool) -> Self {
        Self { alone, ..self }
    }

    /// Checks it, and makes it independent of this machine.
    pub(super) fn resolve(&self, project: &Path) -> Result<Flow> {
        let workdir = self.workdir.as_deref().unwrap_or(project);
        let criteria = self.criteria.load(workdir)?.trim().to_owned();
        let script = self.script.as_ref().map(|it| crate::target::read_script(it, workdir));
        let script = script.transpose()?.unwrap_or_default();
        if script.len() > MAX_STEPS {
            let message = format!("the flow has {} steps; the limit is {MAX_STEPS}", script.len());
            return Err(Error::input("script_too_large", message, "Split the requirement."));
        }
        let mut steps: Vec<Value> = script.into();
        for (number, step) in (1..).zip(&mut steps) {
            make_portable(step, project).map_err(|it| it.within(format_args!("step {number}")))?;
        }
        let Self { name, login, after, alone, .. } = self.clone();
        for name in [&name, &login, &after].into_iter().flatten() {
            if let Some(fault) = named::fault(name) {
                let message = format!("{name:?} cannot name a flow: {fault}");
                return Err(Error::input("invalid_name", message, "Give one such as admin."));
            }
        }
        Ok(Flow { name, login, after, alone, ..read(criteria, steps)? })
    }
}

fn make_portable(step: &mut Value, project: &Path) -> Result<()> {
    let Some(fields) = step.as_object_mut() else { return Ok(()) };
    // TOML has no null, and no whole number this large.
    fields.retain(|_, value| !value.is_null());
    for value in fields.values_mut().filter(|value| value.is_u64() && !value.is_i64()) {
        *value = value.to_string().into();
    }
    if let Some(body) = fields.get_mut("body").filter(|it| !it.is_string()) {
        *body = body.to_string().into();
    }
    if let Some(url) = fields.get("url").and_then(Value::as_str) {
        check_address(url)?;
    }
    let paths = match fields.get_mut("path") {
        Some(Value::Array(paths)) => paths.iter_mut().collect(),
        path => Vec::from_iter(path),
    };
    for path in paths {
        if let Some(typed) = path.as_str().filter(|typed| !typed.starts_with("${")) {
            *path = in_project(Path::new(typed), project)?.into();
        }
    }
    Ok(())
}

fn check_address(address: &str) -> Result<()> {
    match url::Url::parse(address) {
        Ok(url) if url.scheme() == "file" => Err(Error::input(
            "outside_project",
            format!("{address} is a path of this machine, which {FILE} cannot hold"),
            "Give the address relative to the page, such as cart.html.",
        )),
        Ok(url) if url.password().is_some_and(|password| !password.starts_with('$')) => {
            Err(secret_refused("the address holds a password"))
        }
        _ => Ok(()),
    }
}

pub(super) fn secret_refused(fault: &str) -> Error {
    Error::input(
        "secret_in_ledger",
        format!("{fault}, and {FILE} is made to be committed"),
        "In a step or a header, write ${NAME} and set NAME in the environment. A login can also come from \
         `loop req init --storage-state FILE`.",
    )
}

fn sentence(reading: &Reading) -> String {
    reading.reads_as.clone().unwrap_or_else(|| format!("{NOT_UNDERSTOOD}{}", reading.text))
}

fn sentences(readings: &[Reading]) -> Vec<String> {
    readings.iter().map(sentence).collect()
}

/// How a flow's criteria read today.
fn clauses(criteria: &str, steps: &[Value]) -> Result<Vec<Reading>> {
    criteria::read_with(criteria, &vocabulary::of_script(steps))
}

/// The formulas of each `expect` step, as it reads today.
fn expects(steps: &[Value]) -> Result<Vec<Vec<String>>> {
    let script = Script::try_from(steps.to_vec()).map_err(Error::capture)?;
    Ok(criteria::read_expectations(Some(&script))?.iter().map(|(_, it)| sentences(it)).collect())
}

/// A flow, with the formulas of its words.
pub(super) fn read(criteria: String, steps: Vec<Value>) -> Result<Flow> {
    let reads_as = sentences(&clauses(&criteria, &steps)?);
    Ok(Flow { criteria, reads_as, expects: expects(&steps)?, steps, ..Flow::default() })
}

/// All that a flow asserts: its criteria's formulas, and those of its `expect` steps.
pub(super) fn assertions(flow: &Flow) -> Vec<String> {
    let expected = match &flow.expects[..] {
        [] => expects(&flow.steps).unwrap_or_default(),
        stored => stored.to_vec(),
    };
    [flow.reads_as.clone(), expected.concat()].concat()
}

/// What a flow does: its steps, without their comments.
pub(super) fn conduct(flow: &Flow) -> Vec<Value> {
    let mut steps = flow.steps.clone();
    for step in steps.iter_mut().filter_map(Value::as_object_mut) {
        step.remove("comment");
    }
    steps
}

/// What to judge: the readings that were approved, even if the grammar has changed since.
pub(super) fn criteria(flow: &Flow, script: Option<&Script>) -> Result<Criteria> {
    let mut expectations = criteria::read_expectations(script)?;
    for ((_, fresh), stored) in expectations.iter_mut().zip(&flow.expects) {
        *fresh = approved(stored, fresh);
    }
    Ok(Criteria::fixed(
        approved(&flow.reads_as, &clauses(&flow.criteria, &flow.steps)?),
        expectations,
    ))
}

/// Stored formulas, each with the words that still read so.
fn approved(stored: &[String], fresh: &[Reading]) -> Vec<Reading> {
    if stored.is_empty() {
        return fresh.to_vec();
    }
    let restore = |stored: &String| {
        let typed = fresh.iter().find(|reading| sentence(reading) == *stored);
        typed.cloned().unwrap_or_else(|| {
            let words = stored.strip_prefix(NOT_UNDERSTOOD);
            Reading {
                text: words.unwrap_or(stored).to_owned(),
                understood: words.is_none(),
                reads_as: words.is_none().then(|| stored.clone()),
                reason: words.map(|_| "it was not understood when it was approved".to_owned()),
                ignored: Vec::new(),
                readings: Vec::new(),
                span: None,
                translated_by: None,
                suggestion: words.map(|_| "Bind the flow again.".to_owned()),
            }
        })
    };
    stored.iter().map(restore).collect()
}
