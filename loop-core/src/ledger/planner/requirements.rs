//! The first stage: requirements, from a description of a change.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::require_model;
use super::trace::{Outcome, Trace};
use crate::ledger::book::Book;
use crate::ledger::drafts::Stored;
use crate::ledger::{Ledger, Proposal};
use crate::model::Question;
use crate::report::Draft;
use crate::store::id;
use crate::{Error, ErrorKind, Input, Result};

const MAX_GOAL: usize = 20_000;
/// More than a person would read with care.
const MAX_CHANGES: usize = 20;
const TRIES: usize = 2;

#[derive(Serialize, Deserialize, JsonSchema)]
struct Wishes {
    changes: Vec<Wish>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Wish {
    action: Action,
    /// The id of the requirement to revise or retire. Null for a new one.
    requirement_id: Option<String>,
    /// The sentence. To retire, the reason.
    text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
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
        let mut trace = Trace::new(&ledger.loops, self.draft_dir(&id), task.clone())?;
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
        trace: &mut Trace,
    ) -> Result<Stored> {
        let mut fault = String::new();
        for _ in 0..TRIES {
            self.loops.stage("asking the model for requirements");
            let wishes: Wishes = self.loops.ask(&question).await?;
            let said = json!(wishes);
            match self.compose_wishes(wishes, book) {
                Ok(stored) => {
                    return trace.record("propose", said, Outcome::Done, "").map(|()| stored);
                }
                Err(error) if error.kind() == ErrorKind::Input => fault = error.to_string(),
                Err(error) => return Err(error),
            }
            question = question.assistant(said.to_string()).user(format!("Refused: {fault}."));
            trace.record("propose", said, Outcome::Refused, &fault)?;
        }
        let hint = "Describe the change more fully, or write each with `loop req add TEXT`.";
        Err(Error::environment(
            "planning_failed",
            format!("the model made no draft: {fault}"),
            hint,
        ))
    }

    fn compose_wishes(&self, Wishes { changes }: Wishes, book: &Book) -> Result<Stored> {
        if changes.len() > MAX_CHANGES {
            return Err(Error::input("too_many", format!("more than {MAX_CHANGES} changes"), ""));
        }
        // Behaviour to preserve is often in the ledger already, and a model repeats it.
        let mut said: Vec<String> = book.active().map(|entry| entry.text.clone()).collect();
        let mut edits = Vec::new();
        for Wish { action, requirement_id, text } in changes {
            let (id, text) = (requirement_id.unwrap_or_default(), text.trim().to_owned());
            let proposal = match action {
                Action::Retire => Proposal::retire(id, &text),
                _ if said.contains(&text) => continue,
                Action::Add => Proposal::add(&text),
                Action::Revise => Proposal::revise(id, &text),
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
