//! Runs flows on the engine: side by side, in one browser, against one server.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use tokio::task::JoinSet;

use super::book::{PreviewTable, flow};
use super::handle::Ledger;
use super::named::NamedFlows;
use super::records::{self, Records, Transacted};
use super::schedule::{ReadyFlow, Schedule};
use crate::engine::project::SourceHashes;
use crate::engine::{AppServer, JudgedRecording, ServerLaunch, flakes};
use crate::report::{Flow, Replay};
use crate::spec::secrets::Secrets;
use crate::spec::{BatchOptions, Scenario};
use crate::store::{Loads, file};
use crate::{Error, Result, Verdict};

/// A flow, and the folder for its evidence.
pub(super) type FlowJob = (Flow, PathBuf);

/// What happens to the job with an index.
pub(super) enum FlowEvent {
    Began,
    Ended(Box<PlayedFlow>),
}

pub(super) struct PlayedFlow {
    /// Its paths start from the store.
    pub(super) replay: Replay,
    pub(super) secrets: Secrets,
    /// How many steps of other flows came before its own.
    pub(super) borrowed: usize,
    /// A hash of the flow and the preview, and what the page loaded. Nothing if it did not run.
    seen: Option<(String, Loads)>,
}

impl PlayedFlow {
    /// Records its verdict, and marks it if the flow has had another with nothing changed.
    pub(super) fn weigh(
        &mut self,
        project: &Path,
        source: &str,
        records: &Records<'_>,
    ) -> Transacted<()> {
        let (Some((flow, loads)), replay) = (&self.seen, &mut self.replay) else { return Ok(()) };
        let past = records.verdicts(project, flow, source)?;
        // A pass is news only once. A failure is called a regression for as long as it lasts.
        let telling =
            past.iter().enumerate().filter(|(age, it)| *age == 0 || it.0 == Verdict::Pass);
        let others = telling.filter(|(_, (verdict, _))| *verdict != replay.verdict);
        let (others, when): (Vec<_>, _) =
            (others.map(|(_, (_, then))| then).collect(), "an earlier check or trial");
        if others.iter().any(|then| !loads.differ_from(then)) {
            replay.flaky = true;
            replay.notes.push(flakes::note(when));
        } else {
            replay.notes.extend(others.iter().find_map(|then| flakes::doubt(loads, then, when)));
        }
        records.save_verdict(project, flow, source, (replay.verdict, loads))
    }
}

/// Flows to run together.
pub(super) struct Batch<'a> {
    pub(super) preview: &'a PreviewTable,
    pub(super) source: &'a SourceHashes,
    pub(super) jobs: Vec<FlowJob>,
    /// The flows that they can start from.
    pub(super) named: NamedFlows,
    /// Whether the preview's command is running already.
    pub(super) is_served: bool,
    /// Whether someone waits for the first verdict, and another batch is to come.
    pub(super) is_watched: bool,
    pub(super) at_once: usize,
    /// How many times each is recorded, instead of once.
    pub(super) repeat: Option<usize>,
    /// Whether a flow that passes gets no video.
    pub(super) spares_passes: bool,
    /// Where the server's log is kept.
    pub(super) dir: &'a Path,
}

/// How many flows run at once unless the caller says. They mostly wait, so one core carries two.
pub(super) fn default_jobs() -> usize {
    std::thread::available_parallelism().map_or(2, usize::from).clamp(2, 8)
}

impl Ledger {
    /// Runs a batch, and gives notes on it. A flow that cannot run ends with the cause in its replay.
    pub(super) async fn replay(
        &self,
        batch: Batch<'_>,
        mut tell: impl FnMut(usize, FlowEvent) -> Result<()>,
    ) -> Result<Vec<String>> {
        if batch.jobs.is_empty() {
            return Ok(Vec::new());
        }
        let started =
            if batch.is_served { Ok(None) } else { self.start_preview(batch.preview).await };
        let server = match started {
            Ok(Some(started)) => started,
            Ok(None) => return self.play_all(&batch, &mut tell).await.map(|_| Vec::new()),
            Err(_) if self.loops.token().is_cancelled() => return Err(Error::interrupted()),
            Err(error) => {
                for index in 0..batch.jobs.len() {
                    tell(index, FlowEvent::Ended(unplayed(error.clone())))?;
                }
                return Ok(Vec::new());
            }
        };
        let played = self.play_all(&batch, &mut tell).await;
        let notes = server.finish(batch.dir, played.as_ref().ok().and_then(Option::as_ref)).await;
        played.map(|_| notes)
    }

    /// Makes ready to record the preview. Gives its server, if it has a command.
    pub(super) async fn start_preview(&self, preview: &PreviewTable) -> Result<Option<AppServer>> {
        self.loops.provide_driver().await?;
        // A page that the command has yet to build has no address to wait for.
        let target = loop_capture::target::Target::parse(&preview.url, &self.dir).ok();
        let launch = ServerLaunch {
            command: preview.run.as_deref(),
            workdir: &self.dir,
            url: target.as_ref().and_then(|target| target.url()),
            awaited: None,
            secrets: &preview.secrets(&self.dir),
        };
        self.loops.start_server(launch).await
    }

    /// Gives every flow's secrets, unless one broke off before its own were known.
    async fn play_all(
        &self,
        batch: &Batch<'_>,
        tell: &mut impl FnMut(usize, FlowEvent) -> Result<()>,
    ) -> Result<Option<Secrets>> {
        // One flow's set-up would reset the data under another.
        let at_once = if batch.preview.conditions.setup.is_some() { 1 } else { batch.at_once };
        let mut schedule = Schedule::new(&batch.jobs, &batch.named, batch.dir, at_once);
        if batch.is_watched {
            schedule.give_head_start();
        }
        // A login is a secret, and never enters the store.
        let logins = tempfile::tempdir().map_err(Error::io("write in", &std::env::temp_dir()))?;
        let (mut running, mut news, mut secrets) =
            (JoinSet::new(), Vec::new(), Some(Secrets::default()));
        let state = |index: usize| logins.path().join(format!("{index}.json"));
        let is_cancelled = || self.loops.token().is_cancelled();
        loop {
            while !is_cancelled()
                && let Some((index, turn)) = schedule.begin()
            {
                news.push((index, FlowEvent::Began));
                let batch_options = BatchOptions {
                    spares_passes: batch.spares_passes,
                    is_followed: schedule.has_queue() || batch.is_watched,
                    shares_new_server: batch.preview.run.is_some(),
                    knows_source: true,
                };
                let planned = turn.and_then(|turn| {
                    let mut scenario = batch.preview.scenario(&self.dir, &turn.flow.steps)?;
                    scenario.storage_state = turn.login.map(state).or(scenario.storage_state);
                    scenario.save_state = turn.is_login.then(|| state(index));
                    Ok((Scenario { batch_options, repeat: batch.repeat, ..scenario }, turn))
                });
                // The engine's own progress would not say which flow it is about.
                let quiet = self.with_progress(drop);
                running.spawn(async move { (index, async { quiet.play(planned?).await }.await) });
            }
            // Telling waits for the disk, so the next flow has been started first.
            for (index, event) in news.drain(..).filter(|(index, _)| *index < batch.jobs.len()) {
                tell(index, event)?;
            }
            let (index, outcome) = match running.join_next().await {
                Some(Ok(ended)) => ended,
                Some(Err(cause)) if cause.is_panic() => {
                    std::panic::resume_unwind(cause.into_panic())
                }
                _ if is_cancelled() => return Err(Error::interrupted()),
                _ => return Ok(secrets),
            };
            let played = match outcome {
                Ok((outcome, turn)) => self.played(outcome, &turn, batch),
                // A signal to the whole process group can reach the browser first.
                Err(_) if is_cancelled() => continue,
                Err(error) => {
                    secrets = None;
                    unplayed(error)
                }
            };
            schedule.end(index, login_fault(&played.replay, &state(index)).as_deref());
            secrets.iter_mut().for_each(|all| all.absorb(&played.secrets));
            news.push((index, FlowEvent::Ended(played)));
        }
    }

    async fn play(
        &self,
        (scenario, turn): (Scenario, ReadyFlow),
    ) -> Result<(JudgedRecording, ReadyFlow)> {
        let criteria = flow::criteria(&turn.flow, scenario.script.as_ref())?;
        file::create_private_dir(&turn.dir, true).map_err(Error::io("create", &turn.dir))?;
        let outcome = self.loops.without_model().play(&scenario, &criteria, &turn.dir).await;
        if outcome.is_err() {
            // Whatever the recorder left has not been masked.
            let _ = std::fs::remove_dir_all(&turn.dir);
        }
        Ok((outcome?, turn))
    }

    fn played(
        &self,
        outcome: JudgedRecording,
        turn: &ReadyFlow,
        batch: &Batch<'_>,
    ) -> Box<PlayedFlow> {
        let loaded = outcome.requested.iter().filter_map(|url| batch.source.file_at(url));
        let mut replay = Replay {
            verdict: outcome.verdict,
            clauses: outcome.clauses,
            issues: outcome.issues,
            warnings: outcome.warnings,
            coverage: outcome.coverage,
            recording: Some(outcome.recording),
            loaded_files: Vec::from_iter(loaded.collect::<BTreeSet<_>>()),
            notes: outcome.notes,
            repeats: outcome.repeats,
            flaky: outcome.is_flaky,
            error: None,
        };
        records::stow(&mut replay, &self.loops.store);
        let preview = PreviewTable { history: Vec::new(), ..batch.preview.clone() };
        let flow = blake3::hash(serde_json::json!((preview, &turn.flow)).to_string().as_bytes());
        let seen = Some((flow.to_string(), outcome.conditions.loads));
        Box::new(PlayedFlow { replay, secrets: outcome.secrets, borrowed: turn.borrowed, seen })
    }
}

/// Why no flow can start from this one, which has saved its state in a file if any is to.
fn login_fault(replay: &Replay, state: &Path) -> Option<String> {
    if replay.verdict != Verdict::Pass {
        return Some(format!("did not pass: {}", replay.reason().unwrap_or_default()));
    }
    let state: serde_json::Value = serde_json::from_slice(&std::fs::read(state).ok()?).ok()?;
    let is_empty = ["cookies", "origins"].iter().all(|kind| state[kind].get(0).is_none());
    is_empty.then(|| "leaves no cookie and no local storage".to_owned())
}

fn unplayed(error: Error) -> Box<PlayedFlow> {
    Box::new(PlayedFlow {
        replay: Replay::unobserved(Some(error)),
        secrets: Secrets::default(),
        borrowed: 0,
        seen: None,
    })
}
