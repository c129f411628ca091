//! Judging the shards of a check together.

use super::request::Check;
use crate::report::{CheckReport, CheckStatus, Checked, SCHEMA_VERSION};
use crate::workflow::ledger::handle::Ledger;
use crate::workflow::ledger::records::{self, StoredCheck};
use crate::{Error, Input, Result};

impl Ledger {
    /// Makes one check of the JSON reports of all its [shards](Check::shard), and replays nothing.
    /// Approval and the base are judged here, whatever the shards say of them.
    ///
    /// # Errors
    ///
    /// If a shard is missing, repeated or unfinished, or ran on another source or ledger than the
    /// one in this folder.
    pub async fn merge(&self, shards: Vec<Input>, request: Check) -> Result<CheckReport> {
        let shards: Vec<_> = shards.iter().map(|it| self.read_shard(it)).collect::<Result<_>>()?;
        refuse_gaps(&shards)?;
        let url = shards.iter().find(|it| it.url_given).and_then(|it| it.url.clone());
        let whole =
            Check { shard: None, requirements: Vec::new(), url: request.url.or(url), ..request };
        let mut begun = self.prepare(&whole).await?;
        for shard in &shards {
            self.take_over(&mut begun.run, shard)?;
        }
        let own = &mut begun.run.report.requirements;
        for checked in own.iter_mut().filter(|checked| checked.flow.is_some()) {
            *checked = result_for(checked, &shards)?;
            // Evidence stays on the machine that recorded it.
            records::stow(&mut checked.replay, &self.loops.store);
        }
        self.save(&begun)?;
        self.finish(begun).await
    }

    fn read_shard(&self, input: &Input) -> Result<CheckReport> {
        let name = input.path().map_or("a report".to_owned(), |path| path.display().to_string());
        let refuse = |why: String| {
            let hint = "Give what `loop check --shard I/N --json` printed, for each shard.";
            Error::input("invalid_shard", format!("{name} {why}"), hint)
        };
        let report: CheckReport = serde_json::from_str(&input.load(&self.dir)?)
            .map_err(|cause| refuse(format!("is not the report of a check: {cause}")))?;
        match (report.shard, report.status) {
            _ if report.schema_version > SCHEMA_VERSION => {
                Err(refuse("is from a newer Loop".into()))
            }
            (Some(_), CheckStatus::Finished) => Ok(report),
            (None, _) => Err(refuse("is not a shard".to_owned())),
            (_, status) => Err(refuse(format!("is of a shard that is {status}"))),
        }
    }

    fn take_over(&self, run: &mut StoredCheck, shard: &CheckReport) -> Result<()> {
        let (index, _) = shard.shard.unwrap_or_default();
        for (what, theirs, ours) in [
            ("source", &shard.source_version, &run.report.source_version),
            ("ledger", &shard.ledger_version, &run.report.ledger_version),
        ] {
            if theirs != ours {
                return Err(Error::input(
                    "shards_differ",
                    format!(
                        "shard {index} ran on {what} version {theirs}, and this folder has {ours}"
                    ),
                    "Run every shard and the merge on the same commit, with no other files added.",
                ));
            }
        }
        if let Some(url) = shard.url.as_ref().filter(|_| shard.url != run.report.url) {
            let message = format!("shard {index} checked {url}, which is not what the others did");
            return Err(Error::input("shards_differ", message, "Give every shard the same --url."));
        }
        if shard.stale {
            run.disturbances.push(format!("Shard {index} was stale."));
        }
        run.report.notes.push(format!("Shard {index} is run {}.", shard.run_id));
        run.report.notes.extend(shard.notes.iter().cloned());
        Ok(())
    }
}

fn refuse_gaps(shards: &[CheckReport]) -> Result<()> {
    let mut given: Vec<_> = shards.iter().filter_map(|report| report.shard).collect();
    given.sort_unstable();
    let count = given.len();
    if count > 0 && given.iter().copied().eq((1..=count).map(|index| (index, count))) {
        return Ok(());
    }
    let names: Vec<_> = given.iter().map(|(index, count)| format!("{index}/{count}")).collect();
    Err(incomplete(format!("the shards given are not a whole check: {}", names.join(", "))))
}

fn result_for(own: &Checked, shards: &[CheckReport]) -> Result<Checked> {
    let mut results = shards.iter().flat_map(|shard| &shard.requirements);
    let found =
        results.find(|it| (&it.id, it.revision, &it.flow) == (&own.id, own.revision, &own.flow));
    found.cloned().ok_or_else(|| incomplete(format!("no shard has a result for {}", own.id)))
}

fn incomplete(message: String) -> Error {
    Error::input(
        "shards_incomplete",
        message,
        "Give the report of each shard from 1/N to N/N, once.",
    )
}
