//! Changes to a ledger, as a caller says them.

use std::path::Path;

use super::book::MAX_TEXT;
use super::edit::Edit;
use super::new_flow::NewFlow;
use crate::{Error, Result};

/// One change for [`Ledger::propose`](super::handle::Ledger::propose). A requirement is named by its id,
/// such as `R3`, in either case or by the number alone. The tag of `R3-k7f` can be left out.
#[derive(Debug, Clone)]
#[must_use]
pub struct Proposal {
    id: String,
    wish: ProposedChange,
    flow: Option<NewFlow>,
}

#[derive(Debug, Clone)]
enum ProposedChange {
    Add(String),
    Revise(String),
    Bind,
    Retire(String),
    Restore,
}

impl Proposal {
    /// A new requirement, in a sentence. It may describe a feature that does not exist yet.
    pub fn add(text: impl Into<String>) -> Self {
        Self::new("", ProposedChange::Add(text.into()))
    }

    /// A new wording, which drops the requirement's flow.
    pub fn revise(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(id, ProposedChange::Revise(text.into()))
    }

    /// A flow for a requirement, in place of any that it has.
    pub fn bind(id: impl Into<String>, flow: NewFlow) -> Self {
        Self::new(id, ProposedChange::Bind).flow(flow)
    }

    /// An end to checking a requirement. It stays in the ledger, with the reason.
    pub fn retire(id: impl Into<String>, reason: impl Into<String>) -> Self {
        Self::new(id, ProposedChange::Retire(reason.into()))
    }

    /// A retired requirement back, with the flow that it had.
    pub fn restore(id: impl Into<String>) -> Self {
        Self::new(id, ProposedChange::Restore)
    }

    /// The flow for a requirement that is added or revised.
    pub fn flow(self, flow: NewFlow) -> Self {
        Self { flow: Some(flow), ..self }
    }

    fn new(id: impl Into<String>, wish: ProposedChange) -> Self {
        Self { id: id.into(), wish, flow: None }
    }

    /// Checks it. A new requirement has no id yet.
    pub(super) fn resolve(self, project: &Path) -> Result<Edit> {
        let flow = self.flow.map(|flow| flow.resolve(project)).transpose()?;
        let id = self.id;
        Ok(match (self.wish, flow) {
            (ProposedChange::Add(text), flow) => {
                Edit::Add { id, text: sentence(&text, "requirement")?, flow }
            }
            (ProposedChange::Revise(text), flow) => {
                Edit::Revise { id, text: sentence(&text, "requirement")?, flow }
            }
            (ProposedChange::Bind, Some(flow)) => Edit::Bind { id, flow },
            (ProposedChange::Retire(reason), None) => {
                Edit::Retire { id, reason: sentence(&reason, "reason")? }
            }
            (ProposedChange::Restore, None) => Edit::Restore { id },
            _ => {
                let message = "a flow cannot go with retiring or restoring a requirement";
                return Err(Error::input("invalid_option", message, "Bind it in another draft."));
            }
        })
    }
}

fn sentence(text: &str, noun: &str) -> Result<String> {
    let text = loop_capture::text::normalize(text).trim().to_owned();
    let fault = match text.chars().count() {
        0 => "is empty".to_owned(),
        length if length > MAX_TEXT => format!("has {length} characters; the limit is {MAX_TEXT}"),
        _ => return Ok(text),
    };
    Err(Error::input("invalid_text", format!("the {noun} {fault}"), "Say it in a sentence or two."))
}
