//! What a draft does to a ledger.

use serde::{Deserialize, Serialize};

use super::book::{Book, Entry, MAX_REQUIREMENTS, Sealed, Settings};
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
    Connect { preview: Settings },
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
                let mut entry = Entry { id, revision: 1, text, ..Entry::default() };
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
                book.preview = Settings { history: book.preview.history.clone(), ..preview };
                book.preview.stamp(ChangeKind::Connect, None);
            }
        }
        Ok(())
    }
}

/// The book after some edits, of which no two may change the same thing.
pub(super) fn apply(book: &Book, edits: &[Edit]) -> Result<Book> {
    let mut book = book.clone();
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
    Ok(book)
}

/// A file's book as it is once approved: what was edited by hand is read afresh, and recorded.
pub(super) fn adopt(file: &Book, approved: Option<&Book>) -> Book {
    let mut book = file.clone();
    if !book.preview.is_sealed() {
        record_edit(&mut book.preview, approved.map(|it| &it.preview), None);
    }
    let pairs = book.entries.iter_mut().zip(file.reread().entries);
    for (entry, reread) in pairs.filter(|(entry, _)| !entry.is_sealed()) {
        *entry = reread;
        let old = approved.and_then(|book| book.entry(&entry.id));
        let reworded = old.filter(|old| old.text != entry.text);
        if let Some(old) = reworded {
            entry.revision = entry.revision.max(old.revision.saturating_add(1));
        }
        record_edit(entry, old, reworded.map(|old| old.text.clone()));
    }
    book
}

/// A history that was cut short by hand is put back first.
fn record_edit<T: Sealed>(table: &mut T, old: Option<&T>, was: Option<String>) {
    if let Some(old) = old.filter(|old| !table.history().starts_with(old.history())) {
        *table.history_mut() = old.history().to_vec();
    }
    table.stamp(ChangeKind::Edit, was);
}

fn find<'a>(book: &'a mut Book, id: &str) -> Result<&'a mut Entry> {
    book.entries.iter_mut().find(|entry| entry.id == id).ok_or_else(|| {
        Error::input(
            "unknown_requirement",
            format!("the ledger has no requirement {id:?}"),
            "`loop req list` shows the ids. One that is only in a draft must be approved first.",
        )
    })
}

fn active<'a>(book: &'a mut Book, id: &str) -> Result<&'a mut Entry> {
    let entry = find(book, id)?;
    if entry.retired.is_some() {
        let hint = format!("`loop req restore {id}` brings it back.");
        return Err(Error::input("requirement_retired", format!("{id} is retired"), hint));
    }
    Ok(entry)
}

fn duplicate(twin: &Entry) -> Error {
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
