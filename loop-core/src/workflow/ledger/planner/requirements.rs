//! The first stage: requirements, from a description of a change.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::trace::{PlanningResult, PlanningTrace, require_model};
use crate::engine::model::Question;
use crate::report::Draft;
use crate::store::id;
use crate::workflow::ledger::book::Book;
use crate::workflow::ledger::handle::Ledger;
use crate::workflow::ledger::proposal::Proposal;
use crate::workflow::ledger::records::StoredDraft;
use crate::{Error, ErrorKind, ErrorReason, Input, Result};

const MAX_GOAL: usize = 20_000;
/// More than a person would read with care.
const MAX_CHANGES: usize = 20;
const TRIES: usize = 2;

#[derive(Serialize, Deserialize, JsonSchema)]
struct PlannedChanges {
    changes: Vec<PlannedChange>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct PlannedChange {
    action: PlannedAction,
    /// The id of the requirement to revise or retire. Null for a new one.
    requirement_id: Option<String>,
    /// The sentence. To retire, the reason.
    text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum PlannedAction {
    Add,
    Revise,
    Retire,
}

impl Ledger {
    /// Has the model draft requirements, with no flows, from a description of a change and of the
    /// behaviour to preserve.
    ///
    /// # Errors
    ///
    /// If there is no model, it fails, or it has nothing to propose. No draft is saved then.
    pub async fn plan_requirements(&self, goal: impl Into<Input>) -> Result<Draft> {
        let goal = check_goal(goal.into().load(Path::new("."))?)?;
        let standing = self.write(|records| self.reconcile(records))?;
        let book = standing.file_book().unwrap_or(&self.in_force(&standing)?.book);
        require_model(&self.loops, "Write each yourself, with `loop req add TEXT`.")?;
        let known: Vec<_> =
            book.active().map(|it| json!({ "id": it.id, "text": it.text })).collect();
        let task = json!({ "description": goal, "ledger": known });
        let (ledger, id) = (self.counting(), id::generate());
        let mut trace = PlanningTrace::new(&ledger.loops, self.draft_dir(&id), task.clone())?;
        let question = Question::new("requirements", include_str!("requirements.txt"));
        let drafted = ledger.converse(question.user(task.to_string()), book, &mut trace).await;
        let mut first = drafted.map_err(|error| trace.abandon(error))?;
        first.draft.draft_id = id;
        first.draft.planning = Some(trace.summary(&ledger.loops));
        self.save_draft(&first, first.edits.clone(), Vec::new())
    }

    /// Asks until the ledger would take what the model proposes.
    async fn converse(
        &self,
        mut question: Question,
        book: &Book,
        trace: &mut PlanningTrace,
    ) -> Result<StoredDraft> {
        let mut fault = String::new();
        for _ in 0..TRIES {
            self.loops.stage("asking the model for requirements");
            let wishes: PlannedChanges = self.loops.asker().ask(&question).await?;
            let said = json!(wishes);
            match self.compose_wishes(wishes, book) {
                Ok(stored) => {
                    return trace
                        .record("propose", said, PlanningResult::Done, "")
                        .map(|()| stored);
                }
                Err(error) if error.kind() == ErrorKind::Input => fault = error.to_string(),
                Err(error) => return Err(error),
            }
            question = question.assistant(said.to_string()).user(format!("Refused: {fault}."));
            trace.record("propose", said, PlanningResult::Refused, &fault)?;
        }
        let hint = "Describe the change more fully, or write each with `loop req add TEXT`.";
        Err(Error::environment(
            "planning_failed",
            format!("the model made no draft: {fault}"),
            hint,
        )
        .because(ErrorReason::PlanningFailed))
    }

    fn compose_wishes(
        &self,
        PlannedChanges { changes }: PlannedChanges,
        book: &Book,
    ) -> Result<StoredDraft> {
        if changes.len() > MAX_CHANGES {
            return Err(Error::input("too_many", format!("more than {MAX_CHANGES} changes"), ""));
        }
        // Behaviour to preserve is often in the ledger already, and a model repeats it.
        let mut said: Vec<String> = book.active().map(|entry| entry.text.clone()).collect();
        let mut edits = Vec::new();
        for PlannedChange { action, requirement_id, text } in changes {
            let (id, text) = (requirement_id.unwrap_or_default(), text.trim().to_owned());
            let proposal = match action {
                PlannedAction::Retire => Proposal::retire(id, &text),
                _ if said.contains(&text) => continue,
                PlannedAction::Add => Proposal::add(&text),
                PlannedAction::Revise => Proposal::revise(id, &text),
            };
            edits.push(proposal.resolve(&self.dir)?);
            said.push(text);
        }
        Ok(self.rehearse(edits)?.0)
    }
}

fn check_goal(goal: String) -> Result<String> {
    let fault = match goal.trim().chars().count() {
        0 => "is empty".to_owned(),
        length if length > MAX_GOAL => format!("has {length} characters; the limit is {MAX_GOAL}"),
        _ => return Ok(goal.trim().to_owned()),
    };
    let hint = "Say what changes, and what must keep working.";
    Err(Error::input("invalid_text", format!("the description {fault}"), hint))
}
