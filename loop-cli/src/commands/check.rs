//! `check`.

use std::path::PathBuf;
use std::time::Duration;

use super::Outcome;
use crate::answer::Failure;
use crate::context::Context;
use crate::values;

#[derive(Debug, clap::Args)]
pub(crate) struct Check {
    /// A commit to compare the ledger with; in CI, acceptance needs it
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
    pub(super) async fn run(self, context: &Context) -> Outcome {
        let ledger = context.loops.nearest_ledger(".")?;
        let mut request = loop_core::ledger::Check::new();
        if let Some(reference) = self.base {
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
        let report = if self.merge.is_empty() {
            ledger.check(request).await?
        } else {
            let paths = self.merge.iter().map(|path| std::path::absolute(path).map(Into::into));
            let shards = paths.collect::<Result<_, _>>();
            ledger
                .merge(shards.map_err(|it| Failure::system("find a report", &it))?, request)
                .await?
        };
        if let Some(path) = self.junit {
            report.write_junit(path)?;
        }
        if let Some(path) = self.markdown {
            report.write_markdown(path)?;
        }
        Ok(context.answer(&report))
    }
}

fn shard(value: &str) -> Result<(usize, usize), String> {
    (value.split_once('/'))
        .and_then(|(index, count)| Some((index.trim().parse().ok()?, count.trim().parse().ok()?)))
        .ok_or_else(|| "expected I/N, such as 1/3".to_owned())
}
