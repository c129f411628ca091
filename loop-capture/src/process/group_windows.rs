//! Process trees on Windows. Unlike a group on Unix, a tree outlives an owner that is killed.

use std::io;
use std::process::Stdio;

use tokio::process::{Child, Command};

pub(super) fn shell(line: &str) -> Command {
    let mut command = Command::new("cmd");
    command.arg("/C").raw_arg(line);
    command
}

#[derive(Debug)]
pub(super) struct Group {
    id: u32,
}

impl Group {
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let child = command.kill_on_drop(true).spawn()?;
        let id = child.id().ok_or_else(|| io::Error::other("the child has no process id"))?;
        Ok((child, Self { id }))
    }

    /// Console programs cannot be asked to end.
    pub(super) fn terminate(&self) {
        self.kill();
    }

    pub(super) fn kill(&self) {
        let _ = std::process::Command::new("taskkill")
            .args(["/T", "/F", "/PID", &self.id.to_string()])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
    }

    /// A tree cannot be found once its root has gone.
    pub(super) fn is_alive(&self) -> bool {
        false
    }
}
