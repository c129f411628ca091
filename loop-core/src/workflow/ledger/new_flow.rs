//! A flow as a caller gives it.

use std::path::Path;

use serde_json::Value;

use super::book::{MAX_STEPS, flow, read};
use super::portable::make_portable;
use crate::report::Flow;
use crate::{Error, Input, Result};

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
        let script = self.script.as_ref().map(|it| crate::spec::read_script(it, workdir));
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
            if let Some(fault) = flow::name_fault(name) {
                let message = format!("{name:?} cannot name a flow: {fault}");
                return Err(Error::input("invalid_name", message, "Give one such as admin."));
            }
        }
        Ok(Flow { name, login, after, alone, ..read(criteria, steps)? })
    }
}
