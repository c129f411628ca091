//! The one way to run ffmpeg, from version 4.4 on.

pub mod ivf;

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use tokio::process::{ChildStdin, ChildStdout, Command};
use tokio::sync::OnceCell;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use crate::process::{End, Log, Process, Task, cannot_run, drain};
use crate::{Error, tools};

const LISTING_PATIENCE: Duration = Duration::from_secs(30);

/// A call of ffmpeg. It logs only errors, unless a later `-loglevel` says otherwise.
#[derive(Debug)]
pub struct Ffmpeg {
    command: Command,
}

impl Ffmpeg {
    /// Finds ffmpeg and starts a call.
    pub fn new() -> Result<Self, Error> {
        let mut command = Command::new(tools::ffmpeg()?);
        command.args(["-hide_banner", "-nostdin", "-nostats", "-y", "-loglevel", "error"]);
        Ok(Self { command })
    }

    /// Adds options. No path and no text of the user's belongs here.
    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.args(args);
        self
    }

    /// Reads a file, whatever its name.
    pub fn input(self, path: &Path) -> Self {
        self.args(["-i"]).args([file_url(path)])
    }

    /// Writes a file, whatever its name.
    pub fn output(self, path: &Path) -> Self {
        self.args([file_url(path)])
    }

    /// Gives the next output every frame at its own time, with none repeated or dropped.
    pub async fn passthrough(self) -> Self {
        self.args([sync_option().await, "passthrough"])
    }

    /// Makes the next output an MP4 that browsers play before all of it has loaded. Its frames
    /// must have an even width and height.
    pub fn h264(self, preset: &str, quality: u8) -> Self {
        self.args(["-c:v", "libx264", "-preset", preset, "-crf", &quality.to_string()])
            .args(["-pix_fmt", "yuv420p", "-movflags", "+faststart", "-an", "-f", "mp4"])
            // ffmpeg converts with this matrix, and players assume another for large pictures.
            .args(["-colorspace", "smpte170m", "-color_range", "tv"])
    }

    /// The bare command, for a caller that reads the log itself. Start it with [`Process::spawn`].
    pub fn into_command(self) -> Command {
        self.command
    }

    /// Starts it, with its input and output piped.
    pub fn spawn(mut self) -> Result<Running, Error> {
        self.command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process =
            Process::spawn(&mut self.command).map_err(|cause| cannot_run(&self.command, &cause))?;
        let log = Log::default();
        let reader = log.follow(process.stderr.take(), 0);
        let (stdin, stdout) = (process.stdin.take(), process.stdout.take());
        Ok(Running { stdin, stdout, process, log, reader })
    }

    /// Whether one of ffmpeg's own lists, such as `-encoders`, has a name.
    pub(crate) async fn lists(list: &str, name: &str) -> Result<bool, Error> {
        let task = Task::new(Self::new()?.args([list]).command).timeout(LISTING_PATIENCE);
        Ok(task.run(&CancellationToken::new()).await?.stdout.contains(name))
    }

    /// Runs it to its end.
    pub async fn run(self, cancel: &CancellationToken) -> Result<(), Error> {
        let finished = cancel.run_until_cancelled(self.spawn()?.finish()).await;
        finished.ok_or_else(Error::interrupted)?.map(drop)
    }
}

/// An ffmpeg that is running. It is ended on drop.
#[derive(Debug)]
pub struct Running {
    /// What it reads as `pipe:0`.
    pub stdin: Option<ChildStdin>,
    /// What it writes as `pipe:1`.
    pub stdout: Option<ChildStdout>,
    process: Process,
    log: Log,
    reader: JoinHandle<Vec<u8>>,
}

impl Running {
    /// Closes its pipes and waits for it. Gives the tail of its log, which is worth reading even
    /// on success: ffmpeg exits with 0 on many damaged files.
    pub async fn finish(mut self) -> Result<String, Error> {
        (self.stdin, self.stdout) = (None, None);
        let status = self.process.wait().await;
        drain(self.reader).await;
        let end = match status {
            Ok(status) if status.success() => return Ok(self.log.tail()),
            Ok(status) => End::Exited(status).to_string(),
            Err(cause) => format!("was lost: {cause}"),
        };
        Err(Error::environment(
            "ffmpeg_failed",
            self.log.quote_after(&format!("ffmpeg {end}")),
            "Check the file and the free disk space. `loop doctor` checks ffmpeg itself.",
        ))
    }
}

/// Without `file:`, a name with a colon is taken for a protocol, and one with a dash for an option.
fn file_url(path: &Path) -> OsString {
    let mut url = OsString::from("file:");
    url.push(path);
    url
}

/// Version 5.1 replaced `-vsync` with `-fps_mode`. It is asked once.
pub(crate) async fn sync_option() -> &'static str {
    static OPTION: OnceCell<&str> = OnceCell::const_new();
    let ask = async {
        let command = Ffmpeg::new()?.args(["-version"]).into_command();
        Task::new(command).run(&CancellationToken::new()).await
    };
    let learn = async || sync_option_for(&ask.await.map(|it| it.stdout).unwrap_or_default());
    OPTION.get_or_init(learn).await
}

/// Goes by the version of libavformat, which builds from git have too.
fn sync_option_for(versions: &str) -> &'static str {
    let library = versions.lines().find_map(|line| line.strip_prefix("libavformat"));
    let numbers = library.unwrap_or_default().split('.').map_while(|n| n.trim().parse().ok());
    match numbers.collect::<Vec<u32>>()[..] {
        [major, minor, ..] if (major, minor) < (59, 27) => "-vsync",
        _ => "-fps_mode",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_versions_get_the_old_option() {
        assert_eq!(sync_option_for("libavformat    58. 76.100 / 58. 76.100"), "-vsync");
        assert_eq!(sync_option_for("libavformat    59. 27.100 / 59. 27.100"), "-fps_mode");
        assert_eq!(sync_option_for("libavformat    62.  3.100 / 62.  3.100"), "-fps_mode");
    }
}
