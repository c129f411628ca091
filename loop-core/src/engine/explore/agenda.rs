//! What is yet to be done, and what has been found. Results are taken in the order in which their
//! tasks began, so the same app and seed give the same order of work.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use loop_eval::explore::{Symptom, kind};

use super::case::{Case, ConfirmedCase};
use super::lifecycle::MEMORY;
use super::task::{StatePath, Task, TaskKind, TaskResult, rank};
use crate::report::ExploredFlow;

/// The most clicks that are tried in one page.
const BATCH: usize = 6;
const MAX_FLOWS: usize = 40;

/// All that an exploration has to say.
#[derive(Debug, Default)]
pub(crate) struct ExploreResults {
    pub(crate) findings: Vec<ConfirmedCase>,
    /// The earlier cases that are gone, each with the time of a still.
    pub(crate) cleared: Vec<(String, Option<f64>)>,
    /// Those that could not be looked for, and new ones that there was no time to replay.
    pub(crate) undecided: Vec<(Case, bool)>,
    pub(crate) flows: Vec<ExploredFlow>,
    pub(crate) missed: Vec<(String, String)>,
    /// What was seen once, and not again.
    pub(crate) unrepeated: Vec<String>,
    pub(crate) checks: BTreeMap<&'static str, usize>,
    pub(crate) routes: BTreeSet<String>,
    pub(crate) controls: usize,
    pub(crate) forms: usize,
    pub(crate) frames: u64,
    /// Whether the app could not be opened for some task.
    pub(crate) has_lost_app: bool,
    /// Whether some steps could still have been shortened.
    pub(crate) is_unshrunk: bool,
}

#[derive(Debug, Default)]
pub(super) struct Agenda {
    queue: Vec<Task>,
    pub(super) known: HashSet<String>,
    /// Whether the app keeps data on a server, which walks would change under each other.
    pub(super) is_shared: bool,
    /// Whether only the earlier findings are replayed.
    only_replays: bool,
    pub(super) secrets: Vec<String>,
    results: ExploreResults,
}

fn is_audited(case: &Case) -> bool {
    matches!(case.symptom, Symptom::Drawn { .. })
}

impl Agenda {
    pub(super) fn new(earlier: Vec<Case>, only_replays: bool) -> Self {
        let mut agenda = Self { only_replays, ..Self::default() };
        agenda.queue.push(Task::new(
            String::new(),
            "the first page".to_owned(),
            rank::REPLAY,
            &StatePath::default(),
            TaskKind::Arrive,
        ));
        agenda.suspect(earlier, false);
        agenda
    }

    /// Plans the replay of the cases that are not known. Those of one audit share theirs.
    fn suspect(&mut self, cases: Vec<Case>, are_new: bool) {
        let mut batches: Vec<Vec<Case>> = Vec::new();
        for case in cases {
            if are_new && case.causes().iter().any(|it| self.known.contains(it)) {
                continue;
            }
            self.known.extend(case.causes());
            match batches
                .iter_mut()
                .find(|it| is_audited(&case) && is_audited(&it[0]) && it[0].steps == case.steps)
            {
                Some(batch) => batch.push(case),
                None => batches.push(vec![case]),
            }
        }
        for cases in batches {
            let path = StatePath { steps: cases[0].steps.clone(), ..StatePath::default() };
            let is_slight = is_audited(&cases[0]) && cases.iter().all(|it| !it.is_issue) && are_new;
            let rank =
                if is_slight { rank::REST } else { rank::REPLAY + u32::from(!cases[0].is_issue) };
            self.queue.push(Task::new(
                String::new(),
                cases[0].summary.clone(),
                rank,
                &path,
                TaskKind::Replay { cases, are_new },
            ));
        }
    }

    /// The next task. Near the end, what has been found comes before what has not.
    pub(super) fn next(&mut self, is_late: bool) -> Option<Task> {
        let forgetful =
            Case::new(kind::FORGOTTEN, MEMORY, String::new(), Vec::new(), Symptom::Breakdown).id;
        if self.known.contains(&forgetful) {
            self.queue.retain(|it| !matches!(it.job, TaskKind::Reload(_)));
        }
        let order = |task: &Task| {
            (
                is_late && !matches!(task.job, TaskKind::Replay { .. } | TaskKind::Shrink(..)),
                task.rank,
            )
        };
        let first = (0..self.queue.len()).min_by_key(|it| order(&self.queue[*it]))?;
        let mut task = self.queue.remove(first);
        if let TaskKind::Click(clicks) = &mut task.job {
            let (path, rank) = (&task.path, task.rank);
            let is_alike = |it: &mut Task| {
                it.path == *path && it.rank <= rank + 4 && matches!(it.job, TaskKind::Click(_))
            };
            let room = BATCH.saturating_sub(clicks.len());
            for other in self.queue.extract_if(.., is_alike).take(room) {
                if let TaskKind::Click(more) = other.job {
                    clicks.extend(more);
                }
            }
        }
        Some(task)
    }

    /// Takes what a task has brought. `halt` is why it ended early.
    pub(super) fn absorb(&mut self, task: Task, task_result: TaskResult, halt: Option<String>) {
        let results = &mut self.results;
        results.controls += task_result.controls;
        results.forms += task_result.forms;
        results.frames += task_result.frames;
        results.routes.extend(task_result.routes);
        task_result.checks.into_iter().for_each(|it| *results.checks.entry(it).or_default() += 1);
        for flow in task_result.flows {
            // The ledger would take `${…}` in a page's words for a variable.
            let is_plain = flow.steps.iter().all(|it| !it.contains("${"));
            if is_plain
                && results.flows.len() < MAX_FLOWS
                && results.flows.iter().all(|it| {
                    it.text != flow.text
                        && (it.criteria != flow.criteria || !it.criteria.starts_with("the heading"))
                })
            {
                results.flows.push(flow);
            }
        }
        self.is_shared |= task_result.has_written;
        self.secrets.extend(task_result.secrets);
        self.known.extend(task_result.settled);
        let mut missed = task_result.missed;
        match &task.job {
            TaskKind::Replay { cases, are_new } => {
                for case in cases
                    .iter()
                    .filter(|case| task_result.findings.iter().all(|it| it.case.id != case.id))
                {
                    match task_result.cleared.iter().find(|it| it.0 == case.id) {
                        // It was neither shown again nor ruled out.
                        None if *are_new
                            && case.is_issue
                            && halt.is_some()
                            && case.symptom != Symptom::Dead =>
                        {
                            missed.push((
                                format!("the replay of a suspected {}", case.kind),
                                halt.clone().unwrap_or_default(),
                            ));
                            results.undecided.push((case.clone(), true));
                        }

                        _ if *are_new
                            && matches!(
                                case.symptom,
                                Symptom::Fault { .. } | Symptom::Breakdown
                            ) =>
                        {
                            results.unrepeated.push(format!(
                                "{} after `{}`",
                                case.kind,
                                case.steps.join("; ")
                            ));
                        }
                        _ if *are_new => {}
                        Some(cleared) => {
                            // It may still show by other steps.
                            let causes = case.causes();
                            self.known.retain(|it| !causes.contains(it));
                            results.cleared.push(cleared.clone());
                        }
                        None => {
                            missed.push((
                                format!("the replay of {}", case.id),
                                halt.clone().unwrap_or("its steps no longer tell".to_owned()),
                            ));
                            results.undecided.push((case.clone(), false));
                        }
                    }
                }
                for mut finding in task_result.findings {
                    // A dead control is known by the id that an audit gives it.
                    match *are_new && finding.case.symptom == Symptom::Dead {
                        true => finding.case.id.clone_from(&finding.issue.id),
                        false => finding.issue.id.clone_from(&finding.case.id),
                    }
                    if self.results.findings.iter().any(|it| it.case.id == finding.case.id) {
                        continue;
                    } else if *are_new {
                        self.shrink(
                            &finding.case,
                            finding.case.steps.len() - finding.case.tail,
                            true,
                        );
                    }
                    self.results.findings.push(finding);
                }
            }
            TaskKind::Shrink(case, from) => {
                let found = results.findings.iter_mut().find(|it| it.case.id == case.id);
                let Some(found) = found else { return };
                let was_wide = found.case.steps.len() > case.steps.len() + 1;
                task_result.findings.into_iter().for_each(|it| *found = it);
                let case = found.case.clone();
                return self.shrink(
                    &case,
                    if was_wide { case.steps.len() - case.tail } else { *from },
                    false,
                );
            }
            _ => missed.extend(halt.map(|why| (task.what.clone(), why))),
        }
        for miss in missed
            .into_iter()
            .filter(|_| !self.only_replays || matches!(task.job, TaskKind::Replay { .. }))
        {
            if !self.results.missed.contains(&miss) {
                self.results.missed.push(miss);
            }
        }
        self.suspect(task_result.suspects, true);
        if !self.only_replays {
            self.known.extend(task_result.known.into_iter().filter(|it| it.starts_with("style ")));
            let rest = task_result.rest.map(|job| Task { job, ..task });
            let new: Vec<Task> = task_result
                .tasks
                .into_iter()
                .filter(|it| self.known.insert(it.key.clone()))
                .collect();
            self.queue.splice(0..0, rest);
            self.queue.extend(new);
        }
    }

    /// Takes a task whose page could not be opened, or whose set-up failed.
    pub(super) fn lose(&mut self, task: Task, why: String) {
        self.results.has_lost_app = true;
        self.absorb(task, TaskResult::default(), Some(why));
    }

    /// Plans a replay without the step before a place, or at `first` without any that types.
    fn shrink(&mut self, case: &Case, place: usize, is_first: bool) {
        if place == 0 || matches!(case.symptom, Symptom::Drawn { .. } | Symptom::Dead) {
            return;
        }
        let is_typing = |at: &usize| {
            *at < place && ["enter ", "pick "].iter().any(|it| case.steps[*at].starts_with(it))
        };
        let all = 0..case.steps.len();
        let is_wide = is_first && all.clone().filter(is_typing).count() > 2;
        let kept = all.filter(|it| if is_wide { !is_typing(it) } else { *it != place - 1 });
        let steps: Vec<String> = kept.map(|it| case.steps[it].clone()).collect();
        let (path, rank) = (
            StatePath { steps: steps.clone(), ..StatePath::default() },
            rank::SHRINK + 4 * u32::from(!case.is_issue),
        );
        self.queue.push(Task::new(
            String::new(),
            String::new(),
            rank,
            &path,
            TaskKind::Shrink(Case { steps, ..case.clone() }, place - 1),
        ));
    }

    /// Ends it. `unfinished` tasks had begun.
    pub(super) fn finish(mut self, unfinished: Vec<Task>) -> ExploreResults {
        for task in unfinished.into_iter().chain(std::mem::take(&mut self.queue)) {
            let whats = match task.job {
                TaskKind::Shrink(..) => {
                    self.results.is_unshrunk = true;
                    Vec::new()
                }
                TaskKind::Replay { cases, are_new } => {
                    let whats =
                        cases.iter().map(|it| format!("the replay of a suspected {}", it.kind));
                    let whats = whats.collect();
                    self.results.undecided.extend(cases.into_iter().map(|it| (it, are_new)));
                    whats
                }
                TaskKind::Click(clicks) if clicks.len() > 1 || task.key.is_empty() => {
                    clicks.iter().map(|it| format!("`{it}`")).collect()
                }
                _ => vec![task.what],
            };
            for what in whats {
                let miss = (what, "the budget ran out".to_owned());
                if !self.results.missed.contains(&miss) {
                    self.results.missed.push(miss);
                }
            }
        }
        let found: Vec<String> =
            self.results.findings.iter().map(|it| it.case.id.clone()).collect();
        self.results.cleared.retain(|it| !found.contains(&it.0));
        self.results
    }
}
