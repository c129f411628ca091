use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::audit::Omission;

/// What an exploration reached, and what it did not.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Exploration {
    /// How many kinds of page it reached.
    pub pages: usize,
    /// Their paths, with `*` for a record's id.
    pub routes: Vec<String>,
    /// How many links, buttons, dropdowns and searches it used.
    pub controls_tried: usize,
    /// How many forms it filled in.
    pub forms_tried: usize,
    /// What was seen to work. [`Ledger::adopt`](crate::workflow::ledger::Ledger::adopt) makes drafts of them.
    pub flows: Vec<ExploredFlow>,
    /// What it left alone, could not do or had no time for.
    pub not_reached: Vec<Omission>,
    /// What chose its marks, and which item of each kind to try.
    pub seed: u64,
    /// The file from which the next iteration replays the findings.
    pub findings: PathBuf,
}

/// A requirement, with the steps and the criteria that check it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ExploredFlow {
    /// The requirement, in a sentence.
    pub text: String,
    /// The steps, in words.
    pub steps: Vec<String>,
    /// What must hold when they are taken.
    pub criteria: String,
}

impl Exploration {
    /// Every field that can hold the page's words.
    pub(crate) fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        let flows = self.flows.iter_mut().flat_map(ExploredFlow::texts);
        flows.chain(self.not_reached.iter_mut().flat_map(Omission::texts)).chain(&mut self.routes)
    }
}

impl ExploredFlow {
    pub(crate) fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        [&mut self.text, &mut self.criteria].into_iter().chain(&mut self.steps)
    }
}
