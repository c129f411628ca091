//! Runs Git, only ever to read.

use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use loop_capture::process::MODEL_KEY;

/// Git, run in a project's folder.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Git<'a>(pub(crate) &'a Path);

impl Git<'_> {
    /// A command that prompts for nothing, and does not write to the repository.
    pub(crate) fn command(self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command
            .args(["--no-replace-objects", "--no-optional-locks"])
            .args(arguments)
            .current_dir(self.0);
        // A hook is given these, for another folder.
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        command.env_remove(MODEL_KEY).env("GIT_TERMINAL_PROMPT", "0").stdin(Stdio::null());
        command
    }

    /// What it printed. It has no time limit: a history that was read in part would vouch for too much.
    pub(crate) fn run(self, arguments: &[&str], input: &str) -> io::Result<Vec<u8>> {
        let mut command = self.command(arguments);
        if !input.is_empty() {
            // Unlike a pipe, a file cannot fill up while Git waits for its output to be read.
            let mut file = tempfile::tempfile()?;
            writeln!(file, "{input}")?;
            file.rewind()?;
            command.stdin(file);
        }
        let output = command.output().map_err(|it| io::Error::other(format!("git: {it}")))?;
        match output.status.success() {
            true => Ok(output.stdout),
            false => Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim())),
        }
    }

    /// What it printed, or nothing if it failed.
    pub(crate) fn lines(self, arguments: &[&str]) -> Vec<String> {
        let printed = self.run(arguments, "").unwrap_or_default();
        String::from_utf8_lossy(&printed).lines().map(str::to_owned).collect()
    }

    pub(crate) fn is_in_repository(self) -> bool {
        self.0.ancestors().any(|dir| dir.join(".git").exists())
    }

    /// The files that are tracked though `.gitignore` lists them, by their paths in the project.
    pub(super) fn tracked_but_ignored(self) -> Vec<String> {
        let arguments =
            ["ls-files", "-z", "--cached", "--ignored", "--exclude-per-directory=.gitignore"];
        let listing = self.run(&arguments, "").unwrap_or_default();
        String::from_utf8_lossy(&listing).split_terminator('\0').map(str::to_owned).collect()
    }
}
