//! `mcp` and `skill`: Loop for coding agents.

use std::path::PathBuf;

use super::Outcome;
use crate::answer::{Answer, Failure};
use crate::context::Context;
use crate::skills;

pub(super) async fn mcp(context: &Context) -> Outcome {
    crate::mcp::serve(&context.loops, context.interrupted()).await?;
    Ok(Answer::silent())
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
    pub(super) fn run(self, context: &Context) -> Outcome {
        let Self::Install { global, dir, force } = self;
        let root = if global { std::env::home_dir() } else { Some(PathBuf::new()) };
        let root = root.ok_or_else(|| Failure::usage("there is no home folder", "Give --dir."))?;
        let folders =
            dir.map_or_else(|| skills::FOLDERS.map(|it| root.join(it)).to_vec(), |dir| vec![dir]);
        Ok(context.answer(&skills::install(&folders, force)?))
    }
}
