//! What a check is asked to do.

use std::time::Duration;

use crate::spec::{check_repeat, check_wait_limit};
use crate::workflow::ledger::book::{Book, RequirementTable};
use crate::{Error, Result};

const MAX_JOBS: usize = 64;
const MAX_SHARDS: usize = 200;

/// A request for [`Ledger::check`](crate::workflow::ledger::handle::Ledger::check).
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Check {
    pub(super) requirements: Vec<String>,
    pub(super) url: Option<String>,
    pub(super) base: Option<String>,
    pub(super) jobs: Option<usize>,
    pub(super) shard: Option<(usize, usize)>,
    pub(super) wait_limit: Option<Duration>,
    pub(super) repeat: Option<usize>,
}

impl Check {
    /// Asks for every flow to be replayed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a requirement, by its id, to those that alone are replayed. Such a check is never accepted.
    pub fn requirement(mut self, id: impl Into<String>) -> Self {
        self.requirements.push(id.into());
        self
    }

    /// Another deployment to check, instead of the preview, whose command is then not run.
    pub fn url(self, address: impl Into<String>) -> Self {
        Self { url: Some(address.into()), ..self }
    }

    /// A git commit to compare the ledger with. Where the store has no record of an approval, as in
    /// CI or after a teammate's, acceptance needs one.
    pub fn base(self, reference: impl Into<String>) -> Self {
        Self { base: Some(reference.into()), ..self }
    }

    /// How many flows run at once, instead of one for each core (from 2 to 8).
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Only part `index`, from 1, of `count`. It is never accepted until it is
    /// [merged](crate::workflow::ledger::handle::Ledger::merge) with the others.
    pub fn shard(self, index: usize, count: usize) -> Self {
        Self { shard: Some((index, count)), ..self }
    }

    /// How long each flow waits for an app that is still at work, instead of the
    /// [preview's limit](crate::workflow::ledger::preview::Preview::wait_limit).
    pub fn wait_limit(self, limit: Duration) -> Self {
        Self { wait_limit: Some(limit), ..self }
    }

    /// How many times each flow is recorded, instead of once. It passes only if all of them do.
    pub fn repeat(self, count: usize) -> Self {
        Self { repeat: Some(count), ..self }
    }

    /// The requirements of a book that it asks for.
    pub(super) fn select<'a>(&self, book: &'a Book) -> Result<Vec<&'a RequirementTable>> {
        let named: Vec<_> =
            self.requirements.iter().map(|it| book.resolve(it)).collect::<Result<_>>()?;
        named
            .iter()
            .filter_map(|id| book.entry(id))
            .try_for_each(RequirementTable::require_active)?;
        let (index, count) = self.shard.unwrap_or((1, 1));
        let asked = book.active().filter(|it| named.is_empty() || named.contains(&it.id));
        Ok(asked.skip(index - 1).step_by(count).collect())
    }

    pub(super) fn validate(&self) -> Result<()> {
        self.repeat.map(check_repeat).transpose()?;
        self.wait_limit.map(check_wait_limit).transpose()?;
        let refuse =
            |message: String, hint: String| Err(Error::input("invalid_option", message, hint));
        match (self.jobs, self.shard) {
            (Some(jobs), _) if !(1..=MAX_JOBS).contains(&jobs) => {
                refuse(format!("{jobs} flows cannot run at once"), format!("Give 1 to {MAX_JOBS}."))
            }
            (_, Some((index, count))) if !(1..=count).contains(&index) || count > MAX_SHARDS => {
                refuse(
                    format!("there is no shard {index} of {count}"),
                    format!("Shards count from 1, as in 1/3, and there are at most {MAX_SHARDS}."),
                )
            }
            _ => Ok(()),
        }
    }
}
