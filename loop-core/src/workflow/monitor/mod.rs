//! Watches a source for a condition, and keeps each sighting of it.

mod folder;
mod journal;
mod watch;
mod webhook;

use std::path::PathBuf;
use std::time::Duration;

use self::folder::{DEFAULT_SAMPLE, WatchedFolder};
use self::journal::Journal;
use self::watch::{Watch, Watched};
use self::webhook::Webhook;
use crate::report::MonitorReport;
use crate::spec::{Criteria, Mode, Spec, criteria};
use crate::{Error, Input, Loop, Result, Target};

const DEFAULT_INTERVAL: Duration = Duration::from_secs(10);
const DEFAULT_MAX_CHECKS: usize = 10;
const MAX_INTERVAL: Duration = Duration::from_secs(7 * 24 * 3600);

/// A request for [`Loop::monitor`].
#[derive(Debug, Clone)]
#[must_use]
pub struct Monitor {
    source: Target,
    condition: Input,
    interval: Duration,
    max_checks: usize,
    until_first: bool,
    recursive: bool,
    webhook: Option<String>,
}

impl Monitor {
    /// Asks to watch `source`, which may also be a folder of videos and images. The condition is an
    /// event, such as "an error toast appears", or a rule whose breach is one, such as "no black
    /// frames".
    pub fn new(source: impl Into<Target>, condition: impl Into<Input>) -> Self {
        Self {
            source: source.into(),
            condition: condition.into(),
            interval: DEFAULT_INTERVAL,
            max_checks: DEFAULT_MAX_CHECKS,
            until_first: false,
            recursive: false,
            webhook: None,
        }
    }

    /// The time from the start of one check to that of the next, instead of 10 seconds.
    pub fn interval(self, interval: Duration) -> Self {
        Self { interval, ..self }
    }

    /// After how many checks it ends, instead of 10.
    pub fn max_checks(self, max_checks: usize) -> Self {
        Self { max_checks, ..self }
    }

    /// How long a check records a page, a window or the screen, instead of 5 seconds.
    pub fn sample(self, duration: Duration) -> Self {
        Self { source: self.source.duration(duration), ..self }
    }

    /// Whether it ends at the first event.
    pub fn until_first(self, until_first: bool) -> Self {
        Self { until_first, ..self }
    }

    /// Whether a folder's subfolders are watched too, at any depth.
    pub fn recursive(self, recursive: bool) -> Self {
        Self { recursive, ..self }
    }

    /// An address to post each event to, signed with the key in `LOOP_WEBHOOK_SECRET`.
    pub fn webhook(self, url: impl Into<String>) -> Self {
        Self { webhook: Some(url.into()), ..self }
    }

    fn check_limits(&self) -> Result<()> {
        let refuse = |message: &str, hint| Err(Error::input("invalid_option", message, hint));
        if self.max_checks == 0 {
            return refuse("a monitor cannot make 0 checks", "Allow 1 or more.");
        }
        if self.interval > MAX_INTERVAL {
            return refuse("the interval is longer than a week", "Give a shorter one.");
        }
        Ok(())
    }
}

impl Loop {
    /// Checks a source again and again, and writes down each time that the condition is seen. It
    /// always ends. Until then, [`status`](Self::status) gives the report so far.
    ///
    /// # Errors
    ///
    /// If the request is refused, or this machine cannot record such a source. A source that is
    /// down is not an error: it is in [`MonitorReport::undecided`].
    pub async fn monitor(&self, request: Monitor) -> Result<MonitorReport> {
        request.check_limits()?;
        let Monitor { source, condition, interval, max_checks, until_first, recursive, webhook } =
            request;
        let (source, workdir) = resolve(source, recursive)?;
        let condition = condition.load(&workdir)?;
        let criteria = Criteria::new(
            criteria::read_alarms(&condition, source.medium())?,
            source.script(),
            false,
        )?;
        let webhook = webhook.as_deref().map(Webhook::new).transpose()?;

        let lease = self.store.create_loop().await?;
        let spec =
            Spec { mode: Mode::Monitor { source: source.label() }, criteria, max_iterations: 1 };
        lease.save_spec(&spec)?;
        let journal = Journal::begin(&lease, &spec, condition.trim(), webhook)?;
        let (handle, _guard) = &self.stoppable(&lease);
        let mut watch =
            Watch { handle, lease: &lease, criteria: &spec.criteria, journal, until_first };
        match watch.run(source, interval, max_checks).await {
            Ok(()) => watch.journal.finish(),
            Err(error) if watch.journal.is_empty() => lease.discard().and(Err(error)),
            Err(error) => Err(error),
        }
    }
}

/// What to watch, and the project's folder.
fn resolve(target: Target, is_deep: bool) -> Result<(Watched, PathBuf)> {
    let (path, workdir) = target.as_path()?;
    if let Some(path) = path.filter(|path| path.is_dir()) {
        return Ok((Watched::Files(WatchedFolder::new(path, target, is_deep)), workdir));
    }
    let scenario = target.clone().resolve(DEFAULT_SAMPLE)?;
    let source = match &scenario.target {
        loop_capture::target::Target::File { path } => {
            Watched::Files(WatchedFolder::new(path.clone(), target, false))
        }
        _ => Watched::Live(scenario),
    };
    Ok((source, workdir))
}
