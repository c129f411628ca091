//! `completions`.

use clap::CommandFactory;
use loop_core::report::SCHEMA_VERSION;
use serde::Serialize;

use super::CommandResult;
use crate::answer::Show;
use crate::context::Context;
use crate::page::{PLAIN, Page};

#[derive(Debug, clap::Args)]
pub(crate) struct Completions {
    /// The shell that will load the script
    shell: clap_complete::Shell,
}

#[derive(Serialize)]
struct Script {
    schema_version: u32,
    shell: String,
    script: String,
}

impl Completions {
    pub(super) fn run(self, context: &Context) -> CommandResult {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "loop", &mut script);
        Ok(context.answer(&Script {
            schema_version: SCHEMA_VERSION,
            shell: self.shell.to_string(),
            script: String::from_utf8_lossy(&script).into_owned(),
        }))
    }
}

impl Show for Script {
    fn show(&self, page: &mut Page) {
        page.block(0, PLAIN, &self.script);
    }
}
