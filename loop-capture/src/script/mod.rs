//! Scripts: the steps that are replayed on a target.

mod action;
mod json;
mod step;
mod variables;

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::action::{Action, Place, ScriptStep};
use self::json::Document;
use self::step::Problem;
use crate::Error;
use crate::process::MODEL_KEY;

/// The size of the largest script.
pub const MAX_BYTES: usize = 1024 * 1024;
/// The most steps that a script may have.
pub const MAX_STEPS: usize = 2000;
/// The longest that one step may wait or hold a key.
pub const MAX_SECONDS: f64 = 3600.0;

/// A valid script, as it was typed. It holds no value from the environment, so it can be stored.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Value>", into = "Vec<Value>")]
pub struct Script {
    steps: Vec<Value>,
}

/// A script that is ready to run.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Resolved {
    /// Its steps, with each `${NAME}` replaced.
    pub steps: Vec<ScriptStep>,
    /// The values that came from the environment.
    pub secrets: Vec<String>,
}

impl Script {
    /// Reads a script. The paths of files to upload are taken from `base_dir`.
    pub fn parse(text: &str, base_dir: &Path) -> Result<Self, Error> {
        if text.len() > MAX_BYTES {
            return Err(too_large(&format!("is larger than the limit of {} MB", MAX_BYTES >> 20)));
        }
        if text.trim().is_empty() {
            return Err(not_a_list("is empty"));
        }
        let document = Document::new(text);
        let steps = match document.parse()? {
            Value::Array(steps) => steps,
            step if step.get("action").is_some() => vec![step],
            _ => return Err(not_a_list("is not a list of steps")),
        };
        let mut script = Self::checked(steps, |index, field| document.point_at_step(index, field))?;
        script.anchor_paths(base_dir);
        Ok(script)
    }

    /// How many steps it has.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether it has no steps.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The number and the criteria of each `expect` step.
    pub fn expectations(&self) -> Vec<(usize, String)> {
        let steps = (1..).zip(&self.steps).filter_map(|(n, step)| step::read(n, step).ok());
        steps
            .filter_map(|step| match step.action {
                Action::Expect { criteria } => Some((step.number, criteria)),
                _ => None,
            })
            .collect()
    }

    /// Fills in each `${NAME}` from the environment, and checks that the files to upload exist.
    pub fn resolve(&self) -> Result<Resolved, Error> {
        self.resolve_with(|name| std::env::var(name).ok())
    }

    /// Like [`resolve`](Self::resolve), with another source of variables.
    pub fn resolve_with(&self, lookup: impl Fn(&str) -> Option<String>) -> Result<Resolved, Error> {
        let mut resolved = Resolved::default();
        for (number, mut step) in (1..).zip(self.steps.iter().cloned()) {
            for text in expandable_texts(&mut step) {
                *text = variables::expand(text, |name| {
                    if name.eq_ignore_ascii_case(MODEL_KEY) {
                        return Err(model_key(number));
                    }
                    let value = lookup(name).ok_or_else(|| unset_variable(number, name))?;
                    if !value.is_empty() && !resolved.secrets.contains(&value) {
                        resolved.secrets.push(value.clone());
                    }
                    Ok(value)
                })?;
            }
            let step = step::read(number, &step).map_err(|problem| refuse(number, problem, ""))?;
            self.check_uploads(&step)?;
            resolved.steps.push(step);
        }
        Ok(resolved)
    }

    /// `point` shows where a field of the step with an index was typed.
    fn checked(
        steps: Vec<Value>,
        point: impl Fn(usize, Option<&str>) -> String,
    ) -> Result<Self, Error> {
        if steps.len() > MAX_STEPS {
            return Err(too_large(&format!("has {} steps; the limit is {MAX_STEPS}", steps.len())));
        }
        for (index, step) in steps.iter().enumerate() {
            if let Err(problem) = step::read(index + 1, step) {
                let place = point(index, problem.field.as_deref());
                return Err(refuse(index + 1, problem, &place));
            }
        }
        Ok(Self { steps })
    }

    /// Makes paths absolute, so that a later iteration may be run from any folder.
    fn anchor_paths(&mut self, base_dir: &Path) {
        let base = std::path::absolute(base_dir.join(".")).unwrap_or_else(|_| base_dir.to_owned());
        let base = variables::escape(&base.to_string_lossy());
        let paths = self.steps.iter_mut().filter_map(|step| step.get_mut("path")).flat_map(texts);
        for path in paths.filter(|path| !path.starts_with("${")) {
            *path = Path::new(&base).join(&path).to_string_lossy().into_owned();
        }
    }

    fn check_uploads(&self, step: &ScriptStep) -> Result<(), Error> {
        let Action::Upload { paths, .. } = &step.action else { return Ok(()) };
        let Some(index) = paths.iter().position(|path| !path.exists()) else { return Ok(()) };
        // The path as it was typed, which holds no secret.
        let typed = &self.steps[step.number - 1]["path"];
        let typed = typed.get(index).unwrap_or(typed);
        Err(Error::input(
            "upload_not_found",
            format!("step {} of the script uploads {typed}, which does not exist", step.number),
            "Correct the path, or create the file.",
        ))
    }
}

impl TryFrom<Vec<Value>> for Script {
    type Error = Error;

    fn try_from(steps: Vec<Value>) -> Result<Self, Error> {
        Self::checked(steps, |_, _| String::new())
    }
}

impl From<Script> for Vec<Value> {
    fn from(script: Script) -> Self {
        script.steps
    }
}

/// Criteria are left alone: they are quoted in reports, and `${x}` in them is text to look for.
fn expandable_texts(step: &mut Value) -> impl Iterator<Item = &mut String> {
    let fields = step.as_object_mut().into_iter().flatten();
    fields
        .filter(|(name, _)| !matches!(name.as_str(), "criteria" | "comment"))
        .flat_map(|(_, value)| texts(value))
}

/// A string, or the strings in a list.
fn texts(value: &mut Value) -> Vec<&mut String> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter_mut().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

fn refuse(number: usize, problem: Problem, place: &str) -> Error {
    let message = format!("step {number} of the script {}{place}", problem.message);
    Error::input("invalid_script", message, problem.hint)
}

fn not_a_list(fault: &str) -> Error {
    Error::input(
        "invalid_script",
        format!("the script {fault}"),
        r##"Write a JSON array, like [{"action": "click", "selector": "#pay"}]."##,
    )
}

fn too_large(fault: &str) -> Error {
    Error::input("script_too_large", format!("the script {fault}"), "Split it into several flows.")
}

fn model_key(number: usize) -> Error {
    Error::input(
        "invalid_script",
        format!("step {number} uses ${{{MODEL_KEY}}}, which is never sent to a page"),
        "If the page needs a key, put one in a variable of its own.",
    )
}

fn unset_variable(number: usize, name: &str) -> Error {
    Error::input(
        "unset_variable",
        format!("step {number} of the script uses ${{{name}}}, which is not set"),
        format!("Set {name} in the environment, or write $${{{name}}} for the text itself."),
    )
}
