//! Checking again at each save, with the browser and the server kept.

mod saves;
mod server;

use std::collections::BTreeMap;

use self::saves::Saves;
use self::server::KeptServer;
use super::request::Check;
use super::run::PreparedCheck;
use crate::report::{CheckReport, Checked, State};
use crate::store::RunKind;
use crate::workflow::ledger::handle::Ledger;
use crate::{Cancel, Error, Progress, Result};

/// After this many checks in a row were cut short by a save, one runs to its end. An app that writes
/// to its own source would otherwise never get the report that says so.
const MAX_CUTS: usize = 5;

impl Ledger {
    /// Checks now, and again whenever the source or the ledger is saved, until it is
    /// [cancelled](Self::with_cancel). A save ends the check that is running, and the next one
    /// starts with the flows that loaded the changed files.
    ///
    /// `listener` gets each report, or the error that kept a later check from starting.
    ///
    /// # Errors
    ///
    /// If the first check is refused, or the folder cannot be watched.
    pub async fn watch(
        &self,
        request: Check,
        mut listener: impl FnMut(Result<CheckReport>),
    ) -> Result<()> {
        let (mut saves, mut server) = (Saves::watch(self).await?, KeptServer::default());
        let (mut begun, mut changed, mut cuts) = (Ok(self.begin(&request).await?), Vec::new(), 0);
        loop {
            let (ended, saved) = match begun {
                Ok(begun) => {
                    let saves = Some(&mut saves).filter(|_| cuts < MAX_CUTS);
                    self.check_once(begun, &changed, &mut server, saves).await
                }
                Err(error) => (Err(error), None),
            };
            cuts = if saved.is_some() { cuts + 1 } else { 0 };
            let saved = match saved {
                Some(saved) => saved,
                None if self.loops.token().is_cancelled() => break,
                None => {
                    listener(ended);
                    changed.clear();
                    self.loops.stage("waiting for a save");
                    let saved = self.loops.token().run_until_cancelled(saves.next()).await;
                    let Some(saved) = saved else { break };
                    saved
                }
            };
            server.note(&saved);
            self.loops.tell(Progress::Milestone(format!(
                "saved: {}",
                super::acceptance::some_of(&saved)
            )));
            changed.extend(saved);
            begun = self.begin(&request).await;
        }
        server.stop().await;
        Ok(())
    }

    /// Also gives the files whose saving cut it short. Such a check is not kept.
    async fn check_once(
        &self,
        mut begun: PreparedCheck,
        changed: &[String],
        server: &mut KeptServer,
        saves: Option<&mut Saves>,
    ) -> (Result<CheckReport>, Option<Vec<String>>) {
        let last = match self.last_results(&begun.run.report) {
            Ok(last) => last,
            Err(error) => return (Err(error), None),
        };
        begun.is_watched = true;
        begun.first = urgent(&begun.run.report.requirements, &last, changed);
        let loaded =
            |file: &str| last.values().any(|it| it.replay.loaded_files.iter().any(|it| it == file));
        begun.is_served = server.provide(self, &begun.book.preview, loaded).await;
        begun.run.report.notes.extend(server.warning());

        let (id, cancel) =
            (begun.run.report.run_id.clone(), Cancel(self.loops.token().child_token()));
        let stoppable = self.with_cancel(&cancel);
        let mut checking = std::pin::pin!(stoppable.execute(begun));
        let Some(saves) = saves else { return (checking.await, None) };
        let saved = tokio::select! {
            ended = &mut checking => return (ended, None),
            saved = saves.next() => saved,
        };
        cancel.cancel();
        let _ = checking.await;
        // One that is left shows as interrupted.
        let _ = self.loops.remove_run(RunKind::Check, &id).await;
        (Err(Error::interrupted()), Some(saved))
    }

    fn last_results(&self, report: &CheckReport) -> Result<BTreeMap<String, Checked>> {
        self.write(|records| {
            let mut last = BTreeMap::new();
            for it in &report.requirements {
                last.extend(records.last_run(report, it)?.map(|last| (it.id.clone(), last)));
            }
            Ok(last)
        })
    }
}

/// The ids of the flows to run first, in order: those that are new; those that loaded a changed
/// file, the one that the fewest share first; and those that did not pass.
fn urgent(all: &[Checked], last: &BTreeMap<String, Checked>, changed: &[String]) -> Vec<String> {
    let sharing =
        |file: &String| last.values().filter(|it| it.replay.loaded_files.contains(file)).count();
    let urgency = |checked: &Checked| {
        let Some(last) = last.get(&checked.id) else { return Some((0, false)) };
        let touched = last.replay.loaded_files.iter().filter(|file| changed.contains(file));
        let (shared, has_passed) = (touched.map(sharing).min(), last.state == State::Passed);
        (shared.is_some() || !has_passed).then_some((shared.unwrap_or(usize::MAX), has_passed))
    };
    let mut ranked: Vec<_> = all.iter().filter_map(|it| Some((urgency(it)?, &it.id))).collect();
    ranked.sort_by_key(|(urgency, _)| *urgency);
    ranked.into_iter().map(|(_, id)| id.clone()).collect()
}
