//! Takes tasks off the agenda and does them, several at once, until the budget is spent.

use std::collections::{HashSet, VecDeque};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use async_trait::async_trait;
use futures_util::StreamExt;
use futures_util::stream::FuturesOrdered;
use loop_capture::browser::Screenshots;
use loop_capture::{Recorder, Recording, Sink};
use loop_eval::audit::{AuditOptions, Auditor};
use loop_eval::explore::{Symptom, kind};
use loop_eval::{Needs, Observation};
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;

use super::agenda::{Agenda, ExploreResults};
use super::case::{self, Case};
use super::marks::Markers;
use super::task::{Task, TaskKind, TaskResult};
use super::walk::{StepResult, Walk};
use crate::engine::handle::Loop;
use crate::spec::{ExploreSpec, Scenario};

/// How many pages are at work at once, where they cannot change each other's data.
const LANES: usize = 3;
/// The share of the budget after which what has been found comes first.
const LATE: f64 = 0.85;
/// The share that is left for the evidence.
const SPARE: f64 = 0.04;

/// Records an exploration. Its sink observes the first page as it loads, and its video shows the
/// states that were audited and the findings.
pub(crate) struct Explorer<'a> {
    pub(crate) loops: &'a Loop,
    pub(crate) scenario: &'a Scenario,
    pub(crate) errand: ExploreSpec,
    pub(crate) brief: AuditOptions,
    /// The findings of the last iteration.
    pub(crate) earlier: Vec<Case>,
    /// Whether to do no more than replay those.
    pub(crate) only_replays: bool,
    /// When the budget began.
    pub(crate) began: Instant,
    /// A folder for the stills, which must outlive the recording.
    pub(crate) scratch: &'a Path,
    pub(crate) results: Mutex<ExploreResults>,
}

/// A task that has been done: what it brought, why it ended early, and how its page loaded.
struct FinishedTask {
    task_result: TaskResult,
    halt: Option<String>,
    loading: Vec<Observation>,
}

#[async_trait]
impl Recorder for Explorer<'_> {
    async fn record(
        &self,
        _: &Needs,
        dir: &Path,
        sink: &mut dyn Sink,
        cancel: &CancellationToken,
    ) -> Result<Recording, loop_capture::Error> {
        let screenshots = Mutex::new(Screenshots::new(self.scratch, dir, 0.0)?);
        let mut agenda = Agenda::new(self.earlier.clone(), self.only_replays);
        let working =
            cancel.run_until_cancelled(self.work(&mut agenda, &screenshots, sink, cancel));
        let unfinished = working.await.ok_or_else(loop_capture::Error::interrupted)??;
        let secrets = std::mem::take(&mut agenda.secrets);
        *self.results.lock().unwrap_or_else(PoisonError::into_inner) = agenda.finish(unfinished);
        let screenshots = screenshots.into_inner().unwrap_or_else(PoisonError::into_inner);
        let duration = screenshots.now();
        let finishing = cancel.run_until_cancelled(screenshots.finish(duration));
        let (video, stills, notes) =
            finishing.await.ok_or_else(loop_capture::Error::interrupted)?;
        Ok(Recording { duration, video, stills, notes, secrets })
    }
}

impl Explorer<'_> {
    /// Does tasks until there is none, or no time. Gives those that had begun by then.
    async fn work(
        &self,
        agenda: &mut Agenda,
        screenshots: &Mutex<Screenshots>,
        sink: &mut dyn Sink,
        cancel: &CancellationToken,
    ) -> Result<Vec<Task>, loop_capture::Error> {
        // The first page is waited for whatever the budget, and only its failure is an error.
        if let Some(first) = agenda.next(false) {
            let done = self
                .perform(first.clone(), agenda.known.clone(), false, screenshots, cancel)
                .await?;
            done.loading.into_iter().for_each(|it| sink.observe(it));
            agenda.absorb(first, done.task_result, done.halt);
        }
        let share = |part: f64| self.began + Duration::from_secs_f64(self.errand.budget_s * part);
        let (mut running, mut begun) = (FuturesOrdered::new(), VecDeque::new());
        loop {
            let is_alone = agenda.is_shared || self.scenario.conditions.setup.is_some();
            while begun.len() < if is_alone { 1 } else { LANES }
                && let Some(task) = agenda.next(Instant::now() > share(LATE))
            {
                running.push_back(self.perform(
                    task.clone(),
                    agenda.known.clone(),
                    agenda.is_shared,
                    screenshots,
                    cancel,
                ));
                begun.push_back(task);
            }
            let Ok(Some(done)) = timeout_at(share(1.0 - SPARE), running.next()).await else {
                return Ok(begun.into());
            };
            let Some(task) = begun.pop_front() else { continue };
            match done {
                Ok(done) => agenda.absorb(task, done.task_result, done.halt),
                Err(error) => agenda.lose(task, error.message),
            }
        }
    }

    async fn perform(
        &self,
        task: Task,
        known: HashSet<String>,
        is_shared: bool,
        screenshots: &Mutex<Screenshots>,
        cancel: &CancellationToken,
    ) -> Result<FinishedTask, loop_capture::Error> {
        let (scenario, began) = (self.scenario, Instant::now());
        if !matches!(task.job, TaskKind::Arrive) {
            let failed = |error: crate::Error| {
                loop_capture::Error::environment("setup_failed", error.to_string(), error.hint())
            };
            self.loops.with_progress(drop).set_up(scenario).await.map_err(failed)?;
        }
        let auditor = Mutex::new(Auditor::new(self.brief.clone()));
        let mut survey = self.loops.survey(scenario, &self.brief, &auditor, self.scratch);
        (survey.script, survey.page.finds_by_name) = (None, true);
        let (is_audited, is_shown) = match &task.job {
            TaskKind::Replay { cases, .. } => {
                (matches!(cases[0].symptom, Symptom::Drawn { .. }), true)
            }
            job => (matches!(job, TaskKind::Audit { .. }), matches!(job, TaskKind::Shrink(..))),
        };
        let tab = survey
            .exploration_tab(screenshots, self.errand.allows_remote, is_audited, cancel)
            .await?;
        // A picture that is reported has the mark of its steps, where no server has seen that before.
        let is_unique = scenario.conditions.setup.is_none() && (is_shared || !is_shown);
        let (mut walk, loading) =
            Walk::begin(tab, &auditor, Markers::new(self.errand.seed, is_unique)).await;
        let mut task_result = TaskResult { known, ..TaskResult::default() };
        let halt =
            Box::pin(self.do_job(&mut walk, &task, &mut task_result)).await.err().map(|it| it.0);
        walk.notice(&mut task_result);
        task_result.frames = walk.witness.coverage().frames_judged;
        tracing::debug!(rank = task.rank, steps = walk.effects.len() - 1, took = ?began.elapsed(), halted = halt.is_some());
        task_result.secrets = walk.tab.close();
        Ok(FinishedTask { task_result, halt, loading })
    }

    async fn do_job(
        &self,
        walk: &mut Walk<'_>,
        task: &Task,
        task_result: &mut TaskResult,
    ) -> StepResult {
        let (path, seed) = (&task.path, self.errand.seed);
        if !matches!(task.job, TaskKind::Replay { .. } | TaskKind::Shrink(..)) {
            walk.follow(&path.steps).await?;
        }
        match &task.job {
            TaskKind::Arrive => {
                walk.survey(path, None, seed, task_result);
                Ok(())
            }
            TaskKind::Click(clicks) => walk.click_each(path, clicks, seed, task_result).await,
            TaskKind::Choose(phrase) => walk.choose_each(path, phrase, seed, task_result).await,
            TaskKind::Search(phrase) => walk.search(path, phrase, task_result).await,
            TaskKind::Send(key) => walk.send(path, key, seed, task_result).await,
            TaskKind::Trim(recipe) => walk.trim(path, recipe, task_result).await,
            TaskKind::Spoil(recipe, all) => walk.spoil(path, recipe, all, task_result).await,
            TaskKind::Repeat(recipe) => walk.repeat(path, recipe, task_result).await,
            TaskKind::Reload(recipe) => walk.reload(recipe, task_result).await,
            TaskKind::Delete(step) => walk.delete(step, task_result).await,
            TaskKind::Audit { is_first } => walk.audit(*is_first, task_result).await,
            TaskKind::Replay { cases, .. } => walk.replay(cases, false, task_result).await,
            TaskKind::Shrink(case, _) => {
                walk.replay(std::slice::from_ref(case), true, task_result).await
            }
            TaskKind::Provoke(case) => {
                task_result.checks.push(kind::SILENT.0);
                match (
                    case.symptom.shown_by(&walk.effects),
                    walk.last().complaint(),
                    &case.requirement,
                ) {
                    (Some(_), ..) => task_result.suspect(case.clone()),
                    (None, Some(told), Some((text, _))) => task_result.flow(
                        text.clone(),
                        case.steps.clone(),
                        format!("{} appears", case::quoted(told)),
                    ),
                    _ => {}
                }
                Ok(())
            }
        }
    }
}
