//! The shell and process groups of Unix.

use std::io::{self, Write};
use std::process::Stdio;

use process_wrap::tokio::{ChildWrapper, CommandWrap, ProcessGroup};
use rustix::process::{Pid, Signal, test_kill_process_group};
use tokio::process::{Child, Command};

/// A command that runs a line through the system's shell.
pub fn shell(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", "--", line]);
    command
}

/// A process group, with a watchdog that ends it if this program dies. (Linux's parent-death
/// signal would not do: it follows the thread that spawned the child, and spares grandchildren.)
#[derive(Debug)]
pub(super) struct Group {
    id: Pid,
    // Fields drop in order, so the watchdog is killed before it can see its input close.
    _watchdog: Child,
    _lifeline: io::PipeWriter,
}

impl Group {
    pub(super) fn spawn(command: &mut CommandWrap) -> io::Result<(Box<dyn ChildWrapper>, Self)> {
        let (input, mut lifeline) = io::pipe()?;
        // In a group of its own, so that Ctrl-C or a signal to our group does not reach it.
        let watchdog = shell(include_str!("watchdog.sh"))
            .stdin(input)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .kill_on_drop(true)
            .spawn()?;
        let child = command.wrap(ProcessGroup::leader()).spawn()?;
        let id = child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
        let id = id.ok_or_else(|| io::Error::other("the child has no process id"))?;
        lifeline.write_all(format!("{}\n", id.as_raw_nonzero()).as_bytes())?;
        Ok((child, Self { id, _watchdog: watchdog, _lifeline: lifeline }))
    }

    pub(super) fn terminate(child: &mut dyn ChildWrapper) -> io::Result<()> {
        child.signal(Signal::TERM.as_raw())
    }

    /// `waitpid` sees only our own children, so the child cannot tell of what it started.
    pub(super) fn is_alive(&self, _child: &mut dyn ChildWrapper) -> bool {
        test_kill_process_group(self.id).is_ok() && !self.has_only_zombies()
    }

    /// In a container, orphans may be reaped late or never, and would keep the group alive.
    fn has_only_zombies(&self) -> bool {
        let Ok(entries) = std::fs::read_dir("/proc") else { return false };
        let id = self.id.as_raw_nonzero().to_string();
        let is_zombie = |entry: std::fs::DirEntry| {
            let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
            // After the name come the state, the parent and the group.
            let mut fields = stat.rsplit_once(") ")?.1.split(' ');
            let state = fields.next()?;
            (fields.nth(1)? == id).then_some(state == "Z")
        };
        let members: Vec<bool> = entries.flatten().filter_map(is_zombie).collect();
        !members.is_empty() && members.iter().all(|zombie| *zombie)
    }
}
