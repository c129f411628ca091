//! `mcp` and `skill`: Loop for coding agents.

use std::path::PathBuf;
use std::time::Duration;

use super::CommandResult;
use crate::answer::{Answer, Failure};
use crate::context::Context;
use crate::{mcp, skills, values};

#[derive(Debug, clap::Args)]
pub(crate) struct Mcp {
    /// The project's folder, for a client that starts the server in another
    #[arg(long, value_name = "DIR")]
    workdir: Option<PathBuf>,

    /// Send no structured content, for a client that would drop the picture beside it
    #[arg(long)]
    plain: bool,

    /// After how long a call answers with an id to wait on, and goes on
    #[arg(long, value_name = "SECONDS", default_value = "45", value_parser = values::seconds, allow_negative_numbers = true)]
    answer_within: Duration,
}

impl Mcp {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        if let Some(dir) = &self.workdir {
            std::env::set_current_dir(dir).map_err(|cause| {
                let message = format!("could not enter {}: {cause}", dir.display());
                Failure::refusal(
                    "folder_not_found",
                    message,
                    "Give --workdir the project's folder.",
                )
            })?;
        }
        let options = mcp::Options { is_plain: self.plain, patience: self.answer_within };
        mcp::serve(&context.loops, options, context.interrupted()).await?;
        Ok(Answer::silent())
    }
}

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Skill {
    /// Copy the skills into .claude/skills and .agents/skills, where agents look
    Install {
        /// In your home folder, for every project, instead of in the current one
        #[arg(long, conflicts_with = "dir")]
        global: bool,
        /// Into this folder of skills instead
        #[arg(long, value_name = "DIR")]
        dir: Option<PathBuf>,
        /// Replace copies that have been edited
        #[arg(long)]
        force: bool,
    },
}

impl Skill {
    pub(super) fn run(self, context: &Context) -> CommandResult {
        let Self::Install { global, dir, force } = self;
        let root = if global { std::env::home_dir() } else { Some(PathBuf::new()) };
        let root = root.ok_or_else(|| Failure::usage("there is no home folder", "Give --dir."))?;
        let folders =
            dir.map_or_else(|| skills::FOLDERS.map(|it| root.join(it)).to_vec(), |dir| vec![dir]);
        Ok(context.answer(&skills::install(&folders, force)?))
    }
}
