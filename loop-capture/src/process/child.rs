//! A running child, and how all that it started is ended.

use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use process_wrap::tokio::{ChildWrapper, CommandWrap, KillOnDrop};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};

use super::system::Group;

/// The variable that holds the key of the user's model. No child and no page is given it.
pub const MODEL_KEY: &str = "LOOP_MODEL_KEY";

/// How long a group has to end by itself once it has been asked to.
const GRACE: Duration = Duration::from_secs(3);
/// The same on drop, where waiting blocks a thread.
const GRACE_ON_DROP: Duration = Duration::from_millis(300);
const POLL: Duration = Duration::from_millis(5);

/// A child in a process group or a job of its own. All of that ends on [`stop`](Self::stop), on
/// drop, and when this program dies, even by SIGKILL.
#[derive(Debug)]
pub struct Process {
    /// The child's input, if it was piped.
    pub stdin: Option<ChildStdin>,
    /// The child's output, if it was piped.
    pub stdout: Option<ChildStdout>,
    /// The child's log, if it was piped.
    pub stderr: Option<ChildStderr>,
    /// It stands for the whole group, and its inner child for the one process.
    child: Box<dyn ChildWrapper>,
    group: Option<Group>,
}

impl Process {
    /// Starts a command. Its stdin should not be the terminal, which only the foreground may read.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        command.env_remove(MODEL_KEY);
        // The wrapper must own the command, which the caller needs back for its errors.
        let mut wrapped = CommandWrap::from(std::mem::replace(command, Command::new("")));
        let spawned = Group::spawn(wrapped.wrap(KillOnDrop));
        *command = wrapped.into_command();
        let (mut child, group) = spawned?;
        let (stdin, stdout, stderr) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take());
        Ok(Self { stdin, stdout, stderr, child, group: Some(group) })
    }

    /// Waits for the child itself to exit. What it started may still be running.
    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.child.inner_mut().wait().await
    }

    /// How the child exited, if it has.
    pub fn exited(&mut self) -> Option<ExitStatus> {
        self.child.inner_mut().try_wait().ok().flatten()
    }

    /// Whether anything in its group is still running.
    pub fn is_running(&mut self) -> bool {
        self.exited().is_none()
            || self.group.as_ref().is_some_and(|group| group.is_alive(&mut *self.child))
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
    fn send(&mut self, signal: Signal, patience: Duration) -> Instant {
        if self.is_running() && self.group.is_some() {
            // This fails only if the group has already gone.
            let _ = signal(&mut *self.child);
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

type Signal = fn(&mut dyn ChildWrapper) -> io::Result<()>;

/// The ways to end a group, each with how long to wait for it to work.
fn endings(grace: Duration) -> [(Signal, Duration); 2] {
    [(Group::terminate, grace), (|child| child.start_kill(), Duration::from_secs(1))]
}
