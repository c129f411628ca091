//! What a draft does to a ledger.

use serde::{Deserialize, Serialize};

use super::book::{self, Book, MAX_REQUIREMENTS, PreviewTable, RequirementTable, Sealed};
use super::named::NamedFlows;
use crate::report::{ChangeKind, Flow};
use crate::{Error, Result};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "edit", rename_all = "snake_case")]
pub(super) enum Edit {
    Add { id: String, text: String, flow: Option<Flow> },
    Revise { id: String, text: String, flow: Option<Flow> },
    Bind { id: String, flow: Flow },
    Retire { id: String, reason: String },
    Restore { id: String },
    Connect { preview: PreviewTable },
}

impl Edit {
    /// The id of the requirement that it changes.
    pub(super) fn subject(&self) -> &str {
        match self {
            Self::Add { id, .. }
            | Self::Revise { id, .. }
            | Self::Bind { id, .. }
            | Self::Retire { id, .. }
            | Self::Restore { id } => id,
            Self::Connect { .. } => "the preview",
        }
    }

    /// The id of the requirement that it changes, if that is in the ledger already.
    pub(super) fn known_id(&mut self) -> Option<&mut String> {
        match self {
            Self::Revise { id, .. }
            | Self::Bind { id, .. }
            | Self::Retire { id, .. }
            | Self::Restore { id } => Some(id),
            Self::Add { .. } | Self::Connect { .. } => None,
        }
    }

    pub(super) fn flow(&self) -> Option<&Flow> {
        match self {
            Self::Add { flow, .. } | Self::Revise { flow, .. } => flow.as_ref(),
            Self::Bind { flow, .. } => Some(flow),
            _ => None,
        }
    }

    fn apply(&self, book: &mut Book) -> Result<()> {
        match self.clone() {
            Self::Add { id, text, flow } => {
                if let Some(twin) = book.entries.iter().find(|it| it.text == text) {
                    return Err(duplicate(twin));
                }
                let mut entry =
                    RequirementTable { id, revision: 1, text, ..RequirementTable::default() };
                entry.set_flow(flow);
                entry.stamp(ChangeKind::Add, None);
                book.entries.push(entry);
            }
            Self::Revise { id, text, flow } => {
                let entry = active(book, &id)?;
                if entry.text == text {
                    return Err(no_change(format!("{id} already says this")));
                }
                let was = std::mem::replace(&mut entry.text, text);
                entry.revision = entry.revision.saturating_add(1);
                entry.set_flow(flow);
                entry.stamp(ChangeKind::Revise, Some(was));
            }
            Self::Bind { id, flow } => {
                let entry = active(book, &id)?;
                let kind = match entry.flow() {
                    Some(old) if old == flow => {
                        return Err(no_change(format!("{id} already has this flow")));
                    }
                    Some(_) => ChangeKind::Rebuild,
                    None => ChangeKind::Bind,
                };
                entry.set_flow(Some(flow));
                entry.stamp(kind, None);
            }
            Self::Retire { id, reason } => {
                let entry = active(book, &id)?;
                entry.retired = Some(reason);
                entry.stamp(ChangeKind::Retire, None);
            }
            Self::Restore { id } => {
                let entry = find(book, &id)?;
                let was = entry.retired.take();
                was.as_ref().ok_or_else(|| no_change(format!("{id} is not retired")))?;
                entry.stamp(ChangeKind::Restore, was);
            }
            Self::Connect { preview } => {
                book.preview = PreviewTable { history: book.preview.history.clone(), ..preview };
                book.preview.stamp(ChangeKind::Connect, None);
            }
        }
        Ok(())
    }
}

/// The book after some edits, of which no two may change the same thing.
pub(super) fn apply(before: &Book, edits: &[Edit]) -> Result<Book> {
    let mut book = before.clone();
    for (index, edit) in edits.iter().enumerate() {
        if edits[..index].iter().any(|earlier| earlier.subject() == edit.subject()) {
            let message = format!("{} would be changed twice at once", edit.subject());
            return Err(Error::input("draft_conflict", message, "Choose one of the changes."));
        }
        edit.apply(&mut book)?;
    }
    if book.active().count() > MAX_REQUIREMENTS {
        let message = format!("a ledger has at most {MAX_REQUIREMENTS} requirements");
        let hint = "Retire some, or give a part of the project a ledger of its own.";
        return Err(Error::input("ledger_too_large", message, hint));
    }
    // A merge can leave a name missing or twice, and that must not stop the edits that mend it.
    let (named_before, named) = (NamedFlows::of(before), NamedFlows::of(&book));
    for entry in book.active() {
        let Some(flow) = entry.flow() else { continue };
        match named.check(&flow) {
            Err(error) if before.entry(&entry.id) != Some(entry) => return Err(error),
            Err(error) if named_before.check(&flow).is_ok() => {
                let message = format!("{} could no longer run: {error}", entry.id);
                let hint = "A new flow keeps its name only with --name. To end one, first change the flows that start from it.";
                return Err(Error::input(error.code(), message, hint));
            }
            _ => {}
        }
    }
    Ok(book)
}

fn find<'a>(book: &'a mut Book, id: &str) -> Result<&'a mut RequirementTable> {
    book.entries.iter_mut().find(|entry| entry.id == id).ok_or_else(|| book::unknown(id))
}

fn active<'a>(book: &'a mut Book, id: &str) -> Result<&'a mut RequirementTable> {
    let entry = find(book, id)?;
    entry.require_active()?;
    Ok(entry)
}

fn duplicate(twin: &RequirementTable) -> Error {
    let id = &twin.id;
    let hint = match twin.retired {
        Some(_) => format!("It is retired, and `loop req restore {id}` brings it back."),
        None => format!("`loop req bind {id}` gives it a flow."),
    };
    Error::input("no_change", format!("{id} already says this"), hint)
}

fn no_change(message: String) -> Error {
    Error::input("no_change", message, "`loop req list` shows the ledger.")
}
