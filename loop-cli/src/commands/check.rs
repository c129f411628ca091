//! `check`.

use std::path::PathBuf;
use std::time::Duration;

use loop_core::Progress;
use loop_core::ledger::{Check as Request, Ledger};
use loop_core::report::{CheckReport, State};

use super::CommandResult;
use crate::answer::{Answer, Failure};
use crate::context::Context;
use crate::values;

#[derive(Debug, clap::Args)]
pub(crate) struct Check {
    /// Run only these requirements, such as R3; that is never accepted
    #[arg(value_name = "REQ", conflicts_with_all = ["shard", "merge"])]
    requirements: Vec<String>,

    /// Check another deployment, and start no server
    #[arg(long)]
    url: Option<String>,

    /// Check again at each save, the flows that it touches first
    #[arg(long, conflicts_with_all = ["shard", "merge"])]
    watch: bool,

    /// A commit to compare the ledger with; it vouches for what others have approved
    #[arg(long, value_name = "GIT_REF")]
    base: Option<String>,

    /// How many flows run at once [default: one for each core, from 2 to 8]
    #[arg(long, value_name = "N")]
    jobs: Option<usize>,

    /// Record each flow N times, and pass only if all do
    #[arg(long, value_name = "N")]
    repeat: Option<usize>,

    /// How long to wait for an app that is still at work [default: loop.toml's, or 10]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    wait_limit: Option<Duration>,

    /// Run only part I of N; a shard alone is never accepted
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,

    /// Replay nothing, and judge the JSON reports of all shards together
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["shard", "jobs", "repeat", "wait_limit"])]
    merge: Vec<PathBuf>,

    /// Also write the result as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Also write a summary in Markdown, fit for a pull request
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
}

impl Check {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let ledger = context.loops.nearest_ledger(".")?;
        let mut request = self.requirements.iter().fold(Request::new(), Request::requirement);
        if let Some(url) = &self.url {
            request = request.url(url);
        }
        if let Some(reference) = &self.base {
            request = request.base(reference);
        }
        if let Some(jobs) = self.jobs {
            request = request.jobs(jobs);
        }
        if let Some((index, count)) = self.shard {
            request = request.shard(index, count);
        }
        if let Some(count) = self.repeat {
            request = request.repeat(count);
        }
        if let Some(limit) = self.wait_limit {
            request = request.wait_limit(limit);
        }
        if self.watch {
            return self.keep_watching(&ledger, request, context).await;
        }
        let report = if self.merge.is_empty() {
            ledger.check(request).await?
        } else {
            let paths = self.merge.iter().map(|path| std::path::absolute(path).map(Into::into));
            let shards = paths.collect::<Result<_, _>>();
            ledger
                .merge(shards.map_err(|it| Failure::system("find a report", &it))?, request)
                .await?
        };
        self.export(&report)?;
        Ok(context.answer(&report))
    }

    async fn keep_watching(
        &self,
        ledger: &Ledger,
        request: Request,
        context: &Context,
    ) -> CommandResult {
        let meter = context.progress.clone();
        let ledger = ledger.with_progress(move |progress| match progress {
            Progress::Flow { id, state, .. } if state != State::Running => {
                meter.verdict(&id, state)
            }
            progress => meter.show(&progress),
        });
        let show = |ended: loop_core::Result<CheckReport>| {
            context.stream(&match ended.and_then(|report| self.export(&report).map(|()| report)) {
                Ok(report) => context.answer(&report),
                Err(error) => Failure::from(error).into(),
            });
        };
        ledger.watch(request, show).await?;
        Ok(Answer::silent().interrupted())
    }

    fn export(&self, report: &CheckReport) -> loop_core::Result<()> {
        self.junit.iter().try_for_each(|path| report.write_junit(path))?;
        self.markdown.iter().try_for_each(|path| report.write_markdown(path))
    }
}

fn shard(value: &str) -> Result<(usize, usize), String> {
    (value.split_once('/'))
        .and_then(|(index, count)| Some((index.trim().parse().ok()?, count.trim().parse().ok()?)))
        .ok_or_else(|| "expected I/N, such as 1/3".to_owned())
}
