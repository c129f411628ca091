//! A temporary folder for a child, which goes however this program ends.

use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use tokio::process::{Child, Command};

/// Chromium keeps a socket in it, and the path of a socket has room for about 100 bytes.
const MAX_PARENT_BYTES: usize = 48;

/// It is removed on drop. If that or this program's death leaves a child that still writes to it,
/// it is removed again in the next few seconds.
#[derive(Debug)]
pub(crate) struct Scratch {
    dir: TempDir,
    sweeper: Option<Child>,
}

impl Scratch {
    pub(crate) fn new() -> io::Result<Self> {
        let usual = std::env::temp_dir();
        let is_long = cfg!(target_os = "linux") && usual.as_os_str().len() > MAX_PARENT_BYTES;
        let within = |parent: PathBuf| TempDir::with_prefix_in("loop-", parent);
        let short = is_long.then(|| within("/tmp".into()).ok()).flatten();
        let dir = short.map_or_else(|| within(usual), Ok)?;
        Ok(Self { sweeper: sweeper(dir.path())?, dir })
    }

    /// Makes it the temporary folder of a command.
    pub(crate) fn lend(&self, command: &mut Command) {
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.dir.path())));
    }

    /// Removes it once and for all, when its users are known to have ended.
    pub(crate) async fn remove(mut self) {
        if let Some(sweeper) = &mut self.sweeper {
            let _ = sweeper.kill().await;
        }
    }
}

#[cfg(unix)]
fn sweeper(dir: &Path) -> io::Result<Option<Child>> {
    use std::process::Stdio;

    let mut command = super::system::shell(include_str!("sweeper.sh"));
    command.arg("sweeper").arg(dir).current_dir("/");
    command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    // In a group of its own, so that Ctrl-C or a signal to our group does not reach it.
    command.process_group(0).spawn().map(Some)
}

#[cfg(not(unix))]
fn sweeper(_dir: &Path) -> io::Result<Option<Child>> {
    Ok(None)
}
