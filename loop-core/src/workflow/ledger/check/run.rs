//! Runs a check: prepares it, replays its flows, and stores each result as it comes.

use std::time::Instant;

use tokio::task::JoinHandle;

use super::request::Check;
use super::unchecked::unchecked;
use super::{acceptance, diagnosis};
use crate::engine::project::SourceSnapshot;
use crate::report::{CheckReport, CheckStatus, SCHEMA_VERSION, State, seconds};
use crate::spec::secrets::without_credentials;
use crate::store::{RunFolder, RunKind, RunLock};
use crate::workflow::ledger::book::Book;
use crate::workflow::ledger::handle::{Ledger, now};
use crate::workflow::ledger::named::NamedFlows;
use crate::workflow::ledger::records::{LedgerDigests, StoredCheck};
use crate::workflow::ledger::replay::{Batch, FlowEvent, default_jobs};
use crate::{Error, Progress, Result, Verdict};

/// How many of a project's checks keep their videos and screenshots.
const KEPT: usize = 30;

/// A check that goes on by itself, also if this is dropped.
#[derive(Debug)]
pub struct RunningCheck {
    id: String,
    task: JoinHandle<Result<CheckReport>>,
}

impl RunningCheck {
    /// The run's id, by which any process can [follow](crate::Loop::check_status) or
    /// [stop](crate::Loop::stop_check) it.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Waits for its end.
    ///
    /// # Errors
    ///
    /// As for [`Ledger::check`].
    pub async fn wait(self) -> Result<CheckReport> {
        self.task.await.unwrap_or_else(|_| Err(Error::interrupted()))
    }
}

/// A check that has its id, and has replayed nothing yet.
pub(super) struct PreparedCheck {
    pub(super) run: StoredCheck,
    folder: RunFolder,
    lock: RunLock,
    pub(super) book: Book,
    before: SourceSnapshot,
    began: Instant,
    repeat: Option<usize>,
    at_once: usize,
    /// The ids of the flows that run before the others, in order.
    pub(super) first: Vec<String>,
    /// Whether the preview's command is running already.
    pub(super) is_served: bool,
    pub(super) is_watched: bool,
}

impl Ledger {
    /// Replays the approved flows side by side, with no model call, and says whether the project
    /// as it is now is accepted. Each flow's start and end is a [`Progress::Flow`].
    ///
    /// # Errors
    ///
    /// If the project is not connected, `loop.toml` is malformed, the base is not a commit, or the
    /// check is cancelled. A preview that cannot be reached is in each requirement's `error`.
    pub async fn check(&self, request: Check) -> Result<CheckReport> {
        self.execute(self.begin(&request).await?).await
    }

    /// Starts a [`check`](Self::check) in the background, and returns once it has its id.
    ///
    /// # Errors
    ///
    /// If the request is refused.
    pub async fn start_check(&self, request: Check) -> Result<RunningCheck> {
        let (ledger, begun) = (self.clone(), self.begin(&request).await?);
        let id = begun.run.report.run_id.clone();
        Ok(RunningCheck { id, task: tokio::spawn(async move { ledger.execute(begun).await }) })
    }

    pub(super) async fn begin(&self, request: &Check) -> Result<PreparedCheck> {
        let begun = self.prepare(request).await?;
        self.save(&begun)?;
        Ok(begun)
    }

    pub(super) async fn prepare(&self, request: &Check) -> Result<PreparedCheck> {
        request.validate()?;
        let began = Instant::now();
        let mut standing = self.write(|records| self.reconcile(records))?;
        self.in_force(&standing)?;
        let compared = request.base.as_ref().map(|it| self.compare(it, &standing)).transpose()?;
        let vouched =
            standing.file.clone().filter(|_| compared.as_ref().is_some_and(|it| it.vouches));
        let draft_id = self.write(|records| {
            if let Some(file) = &vouched {
                self.lineage(records, &standing)?.vouch(&file.book)?;
                let approvals = self.reconcile(records)?;
                // What was compared is what runs. If the file has moved since, the check is stale.
                if approvals.basis().file == standing.basis().file {
                    standing = approvals;
                }
            }
            self.file_draft(records)
        })?;
        let in_force = vouched.as_ref().map_or_else(|| self.in_force(&standing), Ok)?;
        let mut book = in_force.book.reread();
        if let Some(url) = &request.url {
            book = book.deployed_at(url)?;
        }
        let wait_limit = request.wait_limit.map(|limit| limit.as_secs_f64());
        book.preview.wait_limit = wait_limit.or(book.preview.wait_limit);
        let named = NamedFlows::of(&book);
        let requirements =
            request.select(&book)?.into_iter().map(|it| unchecked(it, &book, &named)).collect();
        let (base, notes) = compared.map(|it| (it.base, it.notes)).unzip();
        let before = self.snapshot().await?;
        let (folder, lock) = self.loops.store.create(RunKind::Check).await?;
        let report = CheckReport {
            schema_version: SCHEMA_VERSION,
            run_id: folder.id().to_owned(),
            status: CheckStatus::Running,
            verdict: Verdict::Inconclusive,
            accepted: false,
            stale: false,
            blockers: Vec::new(),
            model_calls: 0,
            project: self.dir.clone(),
            source_version: before.source.version(),
            ledger_version: in_force.digest.clone(),
            approval: standing.approval(),
            draft_id,
            base,
            shard: request.shard,
            partial: !request.requirements.is_empty(),
            url: Some(without_credentials(&book.preview.url)),
            url_given: request.url.is_some(),
            requirements,
            notes: notes.unwrap_or_default(),
            started_at: now(),
            duration_s: None,
        };
        let run = StoredCheck {
            report,
            basis: standing.basis(),
            disturbances: Vec::new(),
            is_vouched: vouched.is_some(),
        };
        Ok(PreparedCheck {
            run,
            folder,
            lock,
            book,
            before,
            began,
            repeat: request.repeat,
            at_once: request.jobs.unwrap_or_else(default_jobs),
            first: Vec::new(),
            is_served: false,
            is_watched: false,
        })
    }

    pub(super) fn save(&self, PreparedCheck { run, before, .. }: &PreparedCheck) -> Result<()> {
        self.write(|records| {
            records.save_source(&before.source)?;
            records.save_run(run)?;
            run.report.requirements.iter().try_for_each(|it| records.save_result(run, it))
        })
    }

    pub(super) async fn execute(&self, mut begun: PreparedCheck) -> Result<CheckReport> {
        let (loops, _guard) = self.loops.stoppable(&begun.folder);
        let notes = Self { loops, ..self.clone() }.replay_run(&begun).await?;
        begun.run.report.notes.extend(notes);
        self.finish(begun).await
    }

    async fn replay_run(&self, begun: &PreparedCheck) -> Result<Vec<String>> {
        let PreparedCheck { run, folder, book, before, .. } = begun;
        let (mut covered, mut jobs) = (Vec::new(), Vec::new());
        let mut requirements: Vec<_> = run.report.requirements.iter().collect();
        let place = |id: &String| begun.first.iter().position(|it| it == id).unwrap_or(usize::MAX);
        requirements.sort_by_key(|it| place(&it.id));
        for requirement in requirements {
            if let Some(flow) = &requirement.flow {
                jobs.push((flow.clone(), folder.dir().join(&requirement.id)));
                covered.push(requirement.clone());
            }
        }
        let (mut done, of) = (0, jobs.len());
        let source = &before.source;
        let batch = Batch {
            preview: &book.preview,
            source,
            jobs,
            named: NamedFlows::of(book),
            is_served: begun.is_served,
            is_watched: begun.is_watched,
            at_once: begun.at_once,
            repeat: begun.repeat,
            spares_passes: true,
            dir: folder.dir(),
        };
        let replayed = self.replay(batch, |index, event| {
            let checked = &mut covered[index];
            self.write(|records| {
                match event {
                    FlowEvent::Began => checked.state = State::Running,
                    FlowEvent::Ended(mut played) => {
                        played.weigh(&self.dir, &run.report.source_version, records)?;
                        diagnosis::conclude(checked, played.replay, &run.report, source, records)?;
                        done += 1;
                    }
                }
                records.save_result(run, checked)
            })?;
            let (run_id, id, state) =
                (run.report.run_id.clone(), checked.id.clone(), checked.state);
            self.loops.tell(Progress::Flow { run_id, id, state, done, of });
            Ok(())
        });
        replayed.await
    }

    pub(super) async fn finish(
        &self,
        PreparedCheck { mut run, lock, before, began, .. }: PreparedCheck,
    ) -> Result<CheckReport> {
        let after = self.snapshot().await?;
        let touched = after.touched_since(&before);
        if !touched.is_empty() {
            run.disturbances.push(format!(
                "The source was written to during the run: {}. If the app does that itself, list \
                 the files in .gitignore, and have Git stop tracking them.",
                acceptance::some_of(&touched)
            ));
        }
        if self.has_moved(&run.basis) {
            run.disturbances.push("The ledger changed during the run.".to_owned());
        }
        run.report.status = CheckStatus::Finished;
        run.report.duration_s = Some(seconds(began.elapsed().as_secs_f64()));
        let runs = self.write(|records| {
            records.save_run(&run)?;
            records.run_ids(Some(&self.dir))
        })?;
        drop(lock);
        for old in runs.iter().skip(KEPT).map(|id| self.loops.store.folder(RunKind::Check, id)) {
            // The report stays. If this fails, the next check tries again.
            let _ = old.remove().await;
        }
        Ok(acceptance::judge(self.loops.load_run(&run.report.run_id)?, Vec::new()))
    }

    /// A ledger that can no longer be read has moved too.
    pub(super) fn has_moved(&self, basis: &LedgerDigests) -> bool {
        !self.write(|records| self.standing(records)).is_ok_and(|now| now.basis() == *basis)
    }
}
