//! A whole script: how it is read, checked and made ready to run.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::action::{Action, Place, ScriptStep};
use super::json::{self, Document};
use super::step::{self, Problem};
use super::{devtools, reply, variables, words};
use crate::process::MODEL_KEY;
use crate::{Error, caret};

/// The size of the largest script.
pub const MAX_BYTES: usize = 1024 * 1024;
/// The most steps that a script may have.
pub const MAX_STEPS: usize = 2000;

/// A valid script, with each step as JSON. It holds no value from the environment, so it can be stored.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Value>", into = "Vec<Value>")]
pub struct Script {
    steps: Vec<Value>,
    /// Variables that are not in the environment. They are never stored.
    given: Vec<(String, String)>,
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
    /// Reads a script: words, JSON, or an export of Chrome's Recorder. The paths of files to upload are taken from `base_dir`.
    pub fn parse(text: &str, base_dir: &Path) -> Result<Self, Error> {
        if text.len() > MAX_BYTES {
            return Err(too_large(&format!("is larger than the limit of {} MB", MAX_BYTES >> 20)));
        }
        if text.trim().is_empty() {
            return Err(not_a_list("is empty"));
        }
        let mut script = match json::is_json(text) {
            true => Self::from_json(text)?,
            false => Self::from_words(text)?,
        };
        script.anchor_paths(base_dir);
        Ok(script)
    }

    fn from_json(text: &str) -> Result<Self, Error> {
        let document = Document::new(text);
        let steps = match document.parse()? {
            Value::Array(steps) => steps,
            step if step.get("action").is_some() => vec![step],
            export if devtools::is_export(&export) => return devtools::steps(&export)?.try_into(),
            _ => return Err(not_a_list("is not a list of steps")),
        };
        Self::checked(steps, |index, field| document.point_at_step(index, field))
    }

    fn from_words(text: &str) -> Result<Self, Error> {
        let (mut steps, mut starts) = (Vec::new(), Vec::new());
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            let read = words::read(line, steps.last()).map_err(|(at, problem)| {
                refuse(steps.len() + 1, problem, &caret::point(text, start + at))
            })?;
            steps.extend(read);
            starts.resize(steps.len(), start);
            start += line.len();
            check_length(steps.len())?;
        }
        if steps.is_empty() {
            return Err(not_a_list("is empty"));
        }
        Self::checked(steps, |index, _| caret::point(text, starts[index]))
    }

    /// The same, with values for variables that the environment lacks.
    pub fn with_variables(self, given: Vec<(String, String)>) -> Self {
        Self { given, ..self }
    }

    /// Other steps, with the same variables.
    pub fn with_steps(&self, steps: Vec<Value>) -> Result<Self, Error> {
        Ok(Self::try_from(steps)?.with_variables(self.given.clone()))
    }

    /// Its steps, with each `${NAME}` as it was typed.
    pub fn steps(&self) -> impl Iterator<Item = ScriptStep> {
        (1..).zip(&self.steps).filter_map(|(number, it)| step::read(number, it).ok())
    }

    /// Whether a step names a thing in words.
    pub fn has_names(&self) -> bool {
        let is_choice = |it: &Action| matches!(it, Action::Select { .. });
        self.steps().any(|it| {
            is_choice(&it.action) || it.action.places().any(|it| matches!(it, Place::Named(_)))
        })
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
        self.steps()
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
                    let given = self.given.iter().find(|it| it.0 == name).map(|it| it.1.clone());
                    let user = format!("step {number} of the script");
                    let value = variable(name, &user, || given.or_else(|| lookup(name)))?;
                    if !value.is_empty() && !resolved.secrets.contains(&value) {
                        resolved.secrets.push(value.clone());
                    }
                    Ok::<_, Error>(value)
                })?;
            }
            let step = step::read(number, &step).map_err(|problem| refuse(number, problem, ""))?;
            self.check_uploads(&step)?;
            resolved.steps.push(step);
        }
        reply::foresee(&mut resolved.steps);
        Ok(resolved)
    }

    /// A step may be a line of words. `point` shows where a field of the step with an index was typed.
    fn checked(
        typed: Vec<Value>,
        point: impl Fn(usize, Option<&str>) -> String,
    ) -> Result<Self, Error> {
        let mut steps = Vec::new();
        for (index, step) in typed.iter().enumerate() {
            let own = match step {
                Value::String(line) => {
                    words::read(line, steps.last()).map_err(|(_, problem)| problem)
                }
                step => Ok(vec![step.clone()]),
            };
            let check = |own: Vec<Value>| {
                own.iter().try_for_each(|it| step::read(1, it).map(drop)).map(|()| own)
            };
            steps.extend(own.and_then(check).map_err(|problem| {
                let place = point(index, problem.field.as_deref());
                refuse(steps.len() + 1, problem, &place)
            })?);
            check_length(steps.len().max(typed.len()))?;
        }
        Ok(Self { steps, given: Vec::new() })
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

/// A string, or the strings in a list or an object.
fn texts(value: &mut Value) -> Vec<&mut String> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter_mut().flat_map(texts).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

pub(super) fn check_length(steps: usize) -> Result<(), Error> {
    match steps > MAX_STEPS {
        true => Err(too_large(&format!("has {steps} steps; the limit is {MAX_STEPS}"))),
        false => Ok(()),
    }
}

pub(super) fn refuse(number: usize, problem: Problem, place: &str) -> Error {
    let message = format!("step {number} of the script {}{place}", problem.message);
    Error::input("invalid_script", message, problem.hint)
}

fn not_a_list(fault: &str) -> Error {
    Error::input(
        "invalid_script",
        format!("the script {fault}"),
        r##"Write a step a line, like `click "Pay"`, or JSON, like [{"action": "click", "selector": "#pay"}]."##,
    )
}

fn too_large(fault: &str) -> Error {
    Error::input("script_too_large", format!("the script {fault}"), "Split it into several flows.")
}

/// Fills in each `${NAME}` of a text from the environment. Errors say that `user` uses it.
pub fn expand(text: &str, user: &str) -> Result<String, Error> {
    variables::expand(text, |name| variable(name, user, || std::env::var(name).ok()))
}

fn variable(
    name: &str,
    user: &str,
    value: impl FnOnce() -> Option<String>,
) -> Result<String, Error> {
    if name.eq_ignore_ascii_case(MODEL_KEY) {
        return Err(Error::input(
            "invalid_script",
            format!("{user} uses ${{{MODEL_KEY}}}, which is never sent to a page"),
            "If the page needs a key, put one in a variable of its own.",
        ));
    }
    value().ok_or_else(|| {
        Error::input(
            "unset_variable",
            format!("{user} uses ${{{name}}}, which is not set"),
            format!("Set {name} in the environment, or write $${{{name}}} for the text itself."),
        )
    })
}
