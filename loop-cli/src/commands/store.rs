//! `status`, `list`, `usage`, `viewer` and `prune`.

use std::path::PathBuf;
use std::time::Duration;

use super::CommandResult;
use crate::context::Context;
use crate::values;

#[derive(Debug, clap::Args)]
pub(crate) struct Status {
    /// The id of a loop, a capture or a check, or the start of it
    id: String,

    /// Which iteration, instead of the last
    #[arg(long, value_name = "N")]
    iteration: Option<usize>,
}

impl Status {
    pub(super) fn run(self, context: &Context) -> CommandResult {
        let report = match self.iteration {
            Some(number) => context.loops.iteration(&self.id, number)?,
            None => context.loops.status(&self.id)?,
        };
        Ok(context.answer(&report))
    }
}

pub(super) fn list(context: &Context) -> CommandResult {
    Ok(context.answer(&context.loops.list()?))
}

pub(super) fn usage(context: &Context) -> CommandResult {
    Ok(context.answer(&context.loops.usage()?))
}

#[derive(Debug, clap::Args)]
pub(crate) struct Viewer {
    /// The id of a loop or capture, or the start of it
    id: String,

    /// Where to write it [default: in the store]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Viewer {
    pub(super) fn run(self, context: &Context) -> CommandResult {
        Ok(context.answer(&context.loops.viewer(&self.id, self.out.as_deref())?))
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct Prune {
    /// Remove these, whatever their age
    #[arg(value_name = "ID", group = "choice")]
    ids: Vec<String>,

    /// Remove what has not run for this long, such as 7d or 12h [default: 30d]
    #[arg(long, value_name = "AGE", value_parser = values::days, group = "choice")]
    older_than: Option<Duration>,

    /// Remove everything that is not running
    #[arg(long, group = "choice")]
    all: bool,

    /// Only say what would be removed
    #[arg(long)]
    dry_run: bool,
}

impl Prune {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let request = match self.older_than {
            Some(age) => loop_core::Prune::older_than(age),
            None if self.all => loop_core::Prune::all(),
            None if self.ids.is_empty() => loop_core::Prune::default(),
            None => loop_core::Prune::ids(self.ids),
        };
        Ok(context.answer(&context.loops.prune(request.dry_run(self.dry_run)).await?))
    }
}
