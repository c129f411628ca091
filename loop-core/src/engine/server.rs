//! The user's `--run` command, for as long as recordings need it.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use loop_capture::Recorder;
use loop_capture::server::DevServer;

use super::handle::Loop;
use crate::spec::secrets::Secrets;
use crate::store::file;
use crate::{Error, Progress, Result};

/// What the command printed.
const LOG: &str = "run.log";

/// What to start, and how to tell that it is ready.
pub(crate) struct ServerLaunch<'a> {
    pub(crate) command: Option<&'a str>,
    pub(crate) workdir: &'a Path,
    /// The address that must answer.
    pub(crate) url: Option<&'a str>,
    /// What must have something to record, such as a window.
    pub(crate) awaited: Option<&'a dyn Recorder>,
    pub(crate) secrets: &'a Secrets,
}

/// A command that is running. Dropping it ends it too.
pub(crate) struct AppServer {
    process: DevServer,
    /// For the user, if the address answered before the command ran. It is masked.
    pub(crate) warning: Option<String>,
}

impl Loop {
    /// Starts the command, if there is one, and waits until it is ready.
    pub(crate) async fn start_server(&self, launch: ServerLaunch<'_>) -> Result<Option<AppServer>> {
        let ServerLaunch { command, workdir, url, awaited, secrets } = launch;
        let Some(command) = command else { return Ok(None) };
        self.stage(format!("starting `{}`", secrets.mask(command)));
        let started = async {
            let process = DevServer::start(command, workdir, url, self.token()).await?;
            match awaited {
                Some(recorder) => process.until_shown(command, recorder, self.token()).await,
                None => Ok(process),
            }
        };
        let process = started.await.map_err(|error| secrets.mask_error(Error::capture(error)))?;
        let warning = process.note().map(|note| secrets.mask(note));
        if let Some(warning) = &warning {
            self.tell(Progress::Warning(warning.clone()));
        }
        Ok(Some(AppServer { process, warning }))
    }
}

impl AppServer {
    pub(crate) fn has_failed(&mut self) -> bool {
        self.process.has_failed()
    }

    /// Ends the command and all that it started.
    pub(crate) async fn stop(self) {
        self.process.stop().await;
    }

    /// The same, and gives notes for the report. Its log is kept in `dir`, unless not all of the
    /// `secrets` that it may hold are known.
    pub(crate) async fn finish(self, dir: &Path, secrets: Option<&Secrets>) -> Vec<String> {
        let log = self.process.stop().await;
        let failure = secrets.and_then(|secrets| keep_log(log, &dir.join(LOG), secrets).err());
        let failure = failure.map(|error| format!("The server's log was not kept: {error}."));
        self.warning.into_iter().chain(failure).collect()
    }
}

/// Servers log the requests that they get, so a log enters the store only once masked.
fn keep_log(mut from: File, to: &Path, secrets: &Secrets) -> Result<()> {
    file::write_atomically(to, |out| {
        from.rewind()?;
        let mut lines = BufReader::new(from).split(b'\n');
        lines.try_for_each(|line| {
            writeln!(out, "{}", secrets.mask(&String::from_utf8_lossy(&line?)))
        })
    })
}
