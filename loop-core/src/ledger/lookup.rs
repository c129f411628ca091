//! Finding a draft without knowing its project.

use super::records;
use crate::report::Draft;
use crate::{Error, Loop, Result};

impl Loop {
    /// The draft with this whole id, whichever project of the store it is for.
    ///
    /// # Errors
    ///
    /// If there is none, or its project's folder is gone.
    pub fn draft_status(&self, id: &str) -> Result<Draft> {
        let project = records::read(&self.store, |records| {
            for dir in records.projects()? {
                if records.draft_ids(&dir)?.iter().any(|known| known == id) {
                    return Ok(Some(dir));
                }
            }
            Ok(None)
        })?;
        let unknown = || {
            let hint = "`loop req list` shows a project's drafts.";
            Error::input("unknown_id", format!("there is no draft {id:?}"), hint)
        };
        self.ledger(project.ok_or_else(unknown)?)?.draft(id)
    }
}
