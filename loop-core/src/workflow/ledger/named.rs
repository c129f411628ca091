//! Flows that have names, which other flows start from.

use super::book::{Book, MAX_STEPS};
use crate::report::Flow;
use crate::{Error, Result};

/// The named flows of a ledger.
#[derive(Debug, Clone, Default)]
pub(super) struct NamedFlows(Vec<Flow>);

impl NamedFlows {
    pub(super) fn of(book: &Book) -> Self {
        Self(book.active().filter_map(|it| it.flow()).filter(|it| it.name.is_some()).collect())
    }

    /// The same, with these flows in place of those that have their names.
    pub(super) fn with<'a>(mut self, flows: impl IntoIterator<Item = &'a Flow>) -> Self {
        for flow in flows.into_iter().filter(|it| it.name.is_some()) {
            self.0.retain(|known| known.name != flow.name);
            self.0.push(flow.clone());
        }
        self
    }

    /// A flow with the steps of those that it comes after before its own, and with their login.
    pub(super) fn expand(&self, flow: &Flow) -> Result<Flow> {
        let (mut whole, mut passed) = (flow.clone(), Vec::from_iter(flow.name.clone()));
        while let Some(name) = whole.after.take() {
            if passed.contains(&name) {
                return Err(refuse(
                    format!("{name:?} comes after itself"),
                    "Take one `after` out.",
                ));
            }
            let first = self.find(&name)?;
            whole.steps.splice(..0, first.steps.iter().cloned());
            whole.expects.splice(..0, first.expects.iter().cloned());
            whole.login = whole.login.or_else(|| first.login.clone());
            whole.alone |= first.alone;
            whole.after.clone_from(&first.after);
            passed.push(name);
        }
        if whole.steps.len() > MAX_STEPS {
            let message = format!("with the steps before it, the flow has over {MAX_STEPS}");
            return Err(Error::input("script_too_large", message, "Split the requirement."));
        }
        Ok(whole)
    }

    /// The flow that an [expanded](Self::expand) one gets its login from.
    pub(super) fn login(&self, whole: &Flow) -> Result<Option<&Flow>> {
        let Some(name) = &whole.login else { return Ok(None) };
        let login = self.find(name)?;
        match self.expand(login)?.login {
            None => Ok(Some(login)),
            Some(other) => Err(refuse(
                format!("the login {name:?} itself starts from the login {other:?}"),
                "Give it those steps with --after instead.",
            )),
        }
    }

    /// Whether a flow can run.
    pub(super) fn check(&self, flow: &Flow) -> Result<()> {
        flow.name.as_deref().map(|name| self.find(name)).transpose()?;
        self.login(&self.expand(flow)?).map(drop)
    }

    fn find(&self, name: &str) -> Result<&Flow> {
        let mut found = self.0.iter().filter(|it| it.name.as_deref() == Some(name));
        match (found.next(), found.next()) {
            (Some(flow), None) => Ok(flow),
            (Some(_), Some(_)) => Err(refuse(
                format!("two flows are named {name:?}"),
                "Bind one of them again, with another --name.",
            )),
            (None, _) => {
                let names: Vec<_> = self.0.iter().filter_map(|it| it.name.as_deref()).collect();
                let hint = match names[..] {
                    [] => "Give a flow that name with --name, and approve it first.".to_owned(),
                    _ => format!("The ledger's names are: {}.", names.join(", ")),
                };
                Err(refuse(format!("no flow is named {name:?}"), hint))
            }
        }
    }
}

fn refuse(message: String, hint: impl Into<String>) -> Error {
    Error::input("invalid_name", message, hint)
}
