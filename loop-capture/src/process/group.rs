//! Process groups on Unix.

use std::io::{self, Write};
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};
use tokio::process::{Child, Command};

pub(super) fn shell(line: &str) -> Command {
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
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let (input, mut lifeline) = io::pipe()?;
        // In a group of its own, so that Ctrl-C or a signal to our group does not reach it.
        let watchdog = shell(include_str!("watchdog.sh"))
            .stdin(input)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .kill_on_drop(true)
            .spawn()?;
        let child = command.process_group(0).kill_on_drop(true).spawn()?;
        let id = child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
        let id = id.ok_or_else(|| io::Error::other("the child has no process id"))?;
        lifeline.write_all(format!("{}\n", id.as_raw_nonzero()).as_bytes())?;
        Ok((child, Self { id, _watchdog: watchdog, _lifeline: lifeline }))
    }

    pub(super) fn terminate(&self) {
        // This fails only if the group has already gone.
        let _ = kill_process_group(self.id, Signal::TERM);
    }

    pub(super) fn kill(&self) {
        let _ = kill_process_group(self.id, Signal::KILL);
    }

    pub(super) fn is_alive(&self) -> bool {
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
