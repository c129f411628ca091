//! Child processes that never outlive their owner.

#[cfg_attr(not(unix), path = "group_windows.rs")]
mod group;
mod log;
mod scratch;
mod task;

use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};

use self::group::Group;
pub use self::log::Log;
pub(crate) use self::scratch::Scratch;
pub use self::task::{End, Outcome, Task};
pub(crate) use self::task::{cannot_run, drain};

/// The variable that holds the key of the user's model. No child and no page is given it.
pub const MODEL_KEY: &str = "LOOP_MODEL_KEY";

/// How long a group has to end by itself once it has been asked to.
const GRACE: Duration = Duration::from_secs(3);
/// The same on drop, where waiting blocks a thread.
const GRACE_ON_DROP: Duration = Duration::from_millis(300);
const POLL: Duration = Duration::from_millis(5);

/// A command that runs a line through the system's shell.
pub fn shell(line: &str) -> Command {
    group::shell(line)
}

/// A child in a process group of its own. The whole group ends on [`stop`](Self::stop), on drop,
/// and when this program dies, even by SIGKILL.
#[derive(Debug)]
pub struct Process {
    /// The child's input, if it was piped.
    pub stdin: Option<ChildStdin>,
    /// The child's output, if it was piped.
    pub stdout: Option<ChildStdout>,
    /// The child's log, if it was piped.
    pub stderr: Option<ChildStderr>,
    child: Child,
    group: Option<Group>,
}

impl Process {
    /// Starts a command. Its stdin should not be the terminal, which only the foreground may read.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let (mut child, group) = Group::spawn(command.env_remove(MODEL_KEY))?;
        let (stdin, stdout, stderr) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        Ok(Self { stdin, stdout, stderr, child, group: Some(group) })
    }

    /// Waits for the child itself to exit. What it started may still be running.
    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.child.wait().await
    }

    /// How the child exited, if it has.
    pub fn exited(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// Whether anything in its group is still running.
    pub fn is_running(&mut self) -> bool {
        self.exited().is_none() || self.group.as_ref().is_some_and(Group::is_alive)
    }

    /// Asks the whole group to end, and kills what is left of it after a few seconds.
    pub async fn stop(&mut self) {
        for (signal, patience) in endings(GRACE) {
            let deadline = self.send(signal, patience);
            while self.is_running() && Instant::now() < deadline {
                tokio::time::sleep(POLL).await;
            }
        }
        self.group = None;
    }

    /// Signals the group if it is running, and returns the time until which to wait for it.
    fn send(&mut self, signal: fn(&Group), patience: Duration) -> Instant {
        if self.is_running()
            && let Some(group) = &self.group
        {
            signal(group);
        }
        Instant::now() + patience
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        for (signal, patience) in endings(GRACE_ON_DROP) {
            let deadline = self.send(signal, patience);
            while self.is_running() && Instant::now() < deadline {
                std::thread::sleep(POLL);
            }
        }
    }
}

/// A way to end a group, and how long to wait for it to work.
type Ending = (fn(&Group), Duration);

fn endings(grace: Duration) -> [Ending; 2] {
    [(Group::terminate, grace), (Group::kill, Duration::from_secs(1))]
}
