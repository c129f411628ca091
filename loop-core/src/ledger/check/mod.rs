//! Checks: replaying every approved flow on the project as it is now.

mod acceptance;
mod base;
mod diagnosis;
mod export;
mod folder;
mod merge;
mod status;

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tokio::task::JoinHandle;

pub(super) use self::export::is_report;
use self::folder::Folder;
pub(super) use self::folder::dir as evidence_dir;
use super::book::{Book, Entry, Settings};
use super::replay::{Batch, Event, default_jobs};
use super::source::Snapshot;
use super::standing::Basis;
use super::{Ledger, now};
use crate::engine::without_tokens;
use crate::report::{CheckReport, CheckStatus, Checked, Replay, SCHEMA_VERSION, State, seconds};
use crate::target::{check_repeat, check_wait_limit};
use crate::{Cancel, Error, Progress, Result, Verdict};

const MAX_JOBS: usize = 64;
const MAX_SHARDS: usize = 200;

/// A request for [`Ledger::check`].
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Check {
    base: Option<String>,
    jobs: Option<usize>,
    shard: Option<(usize, usize)>,
    wait_limit: Option<Duration>,
    repeat: Option<usize>,
}

impl Check {
    /// Asks for every flow to be replayed.
    pub fn new() -> Self {
        Self::default()
    }

    /// A git commit to compare the ledger with. Where the store has no record of an approval, as in
    /// CI, acceptance needs one.
    pub fn base(self, reference: impl Into<String>) -> Self {
        Self { base: Some(reference.into()), ..self }
    }

    /// How many flows run at once, instead of one for each core (from 2 to 8).
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Only part `index`, from 1, of `count`. It is never accepted until it is
    /// [merged](Ledger::merge) with the others.
    pub fn shard(self, index: usize, count: usize) -> Self {
        Self { shard: Some((index, count)), ..self }
    }

    /// How long each flow waits for an app that is still at work, instead of the
    /// [preview's limit](super::Preview::wait_limit).
    pub fn wait_limit(self, limit: Duration) -> Self {
        Self { wait_limit: Some(limit), ..self }
    }

    /// How many times each flow is recorded, instead of once. It passes only if all of them do.
    pub fn repeat(self, count: usize) -> Self {
        Self { repeat: Some(count), ..self }
    }

    fn validate(&self) -> Result<()> {
        self.repeat.map(check_repeat).transpose()?;
        self.wait_limit.map(check_wait_limit).transpose()?;
        let refuse =
            |message: String, hint: String| Err(Error::input("invalid_option", message, hint));
        match (self.jobs, self.shard) {
            (Some(jobs), _) if !(1..=MAX_JOBS).contains(&jobs) => {
                refuse(format!("{jobs} flows cannot run at once"), format!("Give 1 to {MAX_JOBS}."))
            }
            (_, Some((index, count))) if !(1..=count).contains(&index) || count > MAX_SHARDS => {
                refuse(
                    format!("there is no shard {index} of {count}"),
                    format!("Shards count from 1, as in 1/3, and there are at most {MAX_SHARDS}."),
                )
            }
            _ => Ok(()),
        }
    }
}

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

/// A check as it is stored. Its verdict and acceptance are worked out when it is read.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Run {
    pub(super) report: CheckReport,
    basis: Basis,
    /// What changed while it ran, a sentence each.
    disturbances: Vec<String>,
}

/// A check that has its id, and has replayed nothing yet.
struct Begun {
    run: Run,
    folder: Folder,
    book: Book,
    before: Snapshot,
    began: Instant,
    repeat: Option<usize>,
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
        let begun = self.begin(&request).await?;
        self.execute(begun, request.jobs.unwrap_or_else(default_jobs)).await
    }

    /// Starts a [`check`](Self::check) in the background, and returns once it has its id.
    ///
    /// # Errors
    ///
    /// If the request is refused.
    pub async fn start_check(&self, request: Check) -> Result<RunningCheck> {
        let (ledger, begun) = (self.clone(), self.begin(&request).await?);
        let (id, jobs) =
            (begun.run.report.run_id.clone(), request.jobs.unwrap_or_else(default_jobs));
        Ok(RunningCheck {
            id,
            task: tokio::spawn(async move { ledger.execute(begun, jobs).await }),
        })
    }

    async fn begin(&self, request: &Check) -> Result<Begun> {
        let begun = self.prepare(request).await?;
        self.save(&begun)?;
        Ok(begun)
    }

    async fn prepare(&self, request: &Check) -> Result<Begun> {
        request.validate()?;
        let began = Instant::now();
        let (standing, draft_id) =
            self.write(|records| Ok((self.reconcile(records)?, self.file_draft(records)?)))?;
        let in_force = self.in_force(&standing)?;
        let mut book = in_force.book.reread();
        let wait_limit = request.wait_limit.map(|limit| limit.as_secs_f64());
        book.preview.wait_limit = wait_limit.or(book.preview.wait_limit);
        let base = match &request.base {
            Some(reference) => Some(self.compare(reference, standing.file_book()).await?),
            None => None,
        };
        let before = self.snapshot().await?;
        let (index, count) = request.shard.unwrap_or((1, 1));
        let folder = Folder::new(self.loops.store())?;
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
            requirements: (book.active().skip(index - 1).step_by(count))
                .map(|entry| unchecked(entry, &book.preview))
                .collect(),
            notes: Vec::new(),
            started_at: now(),
            duration_s: None,
        };
        let run = Run { report, basis: standing.basis(), disturbances: Vec::new() };
        Ok(Begun { run, folder, book, before, began, repeat: request.repeat })
    }

    fn save(&self, Begun { run, before, .. }: &Begun) -> Result<()> {
        self.write(|records| {
            records.save_source(&before.source)?;
            records.save_run(run)?;
            run.report.requirements.iter().try_for_each(|it| records.save_result(run, it))
        })
    }

    async fn execute(&self, mut begun: Begun, jobs: usize) -> Result<CheckReport> {
        let (cancel, folder) =
            (Cancel(self.loops.token().child_token()), begun.folder.dir().to_owned());
        let stoppable = self.with_cancel(&cancel);
        let notes = tokio::select! {
            notes = stoppable.replay_run(&begun, jobs) => notes?,
            never = folder::relay_stop(&folder, &cancel) => match never {},
        };
        begun.run.report.notes = notes;
        self.finish(begun).await
    }

    async fn replay_run(&self, begun: &Begun, at_once: usize) -> Result<Vec<String>> {
        let Begun { run, folder, book, before, .. } = begun;
        let (mut covered, mut jobs) = (Vec::new(), Vec::new());
        for requirement in &run.report.requirements {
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
            at_once,
            repeat: begun.repeat,
            spares_passes: true,
            dir: folder.dir(),
        };
        let replayed = self.replay(batch, |index, event| {
            let checked = &mut covered[index];
            self.write(|records| {
                match event {
                    Event::Began => checked.state = State::Running,
                    Event::Ended(mut played) => {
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

    async fn finish(
        &self,
        Begun { mut run, folder, before, began, .. }: Begun,
    ) -> Result<CheckReport> {
        let after = self.snapshot().await?;
        let touched = after.touched_since(&before);
        if !touched.is_empty() {
            run.disturbances.push(format!(
                "The source was written to during the run: {}. If the app does that itself, list \
                 the files in .gitignore.",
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
        drop(folder);
        folder::clear_old(self.loops.store(), &runs);
        Ok(acceptance::judge(self.loops.load_run(&run.report.run_id)?, Vec::new()))
    }

    /// A ledger that can no longer be read has moved too.
    fn has_moved(&self, basis: &Basis) -> bool {
        !self.write(|records| self.standing(records)).is_ok_and(|now| now.basis() == *basis)
    }
}

fn unchecked(entry: &Entry, preview: &Settings) -> Checked {
    let flow = entry.flow();
    let mut reproduction = Vec::new();
    if let Some(flow) = &flow {
        // The lines are a script, so what is no step is a comment.
        let commands = preview.run.iter().chain(&preview.conditions.setup);
        reproduction
            .extend(commands.map(|command| format!("# run {}", command.replace('\n', "; "))));
        let mut steps = flow.describe_steps();
        let standing =
            flow.steps.iter().take_while(|it| it["action"] == "mock" || it["action"] == "dialog");
        steps.insert(standing.count().min(steps.len()), format!("open {}", preview.url));
        reproduction.extend(steps);
        reproduction.iter_mut().for_each(|line| *line = without_tokens(line));
    }
    Checked {
        id: entry.id.clone(),
        revision: entry.revision,
        text: entry.text.clone(),
        state: if flow.is_some() { State::Waiting } else { State::Uncovered },
        cause: None,
        replay: Replay::unobserved(None),
        flow,
        reproduction,
        last_pass: None,
        changed_files: Vec::new(),
        related_files: Vec::new(),
    }
}
