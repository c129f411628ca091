//! The shell and job objects of Windows.

use std::io;

use process_wrap::tokio::{ChildWrapper, CommandWrap, JobObject};
use tokio::process::Command;

/// A command that runs a line through the system's shell.
pub fn shell(line: &str) -> Command {
    let mut command = Command::new("cmd");
    // With `/S`, `cmd` takes off the outermost quotes and no others. `/D` skips its AutoRun.
    command.args(["/D", "/S", "/C"]).raw_arg(format!("\"{line}\""));
    command
}

/// A job object, which the child holds. The system ends it if this program dies.
#[derive(Debug)]
pub(super) struct Group;

impl Group {
    pub(super) fn spawn(command: &mut CommandWrap) -> io::Result<(Box<dyn ChildWrapper>, Self)> {
        Ok((command.wrap(JobObject).spawn()?, Self))
    }

    /// Console programs cannot be asked to end.
    pub(super) fn terminate(child: &mut dyn ChildWrapper) -> io::Result<()> {
        child.start_kill()
    }

    /// A job has no status until all of it has ended.
    pub(super) fn is_alive(&self, child: &mut dyn ChildWrapper) -> bool {
        matches!(child.try_wait(), Ok(None))
    }
}
