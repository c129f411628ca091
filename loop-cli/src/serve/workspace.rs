//! A ledger as the page works on it: the user's project, or a copy of the sample.

use std::sync::{Arc, Mutex};

use axum::http::StatusCode;
use loop_core::ledger::{Ledger, Preset, Sample};
use loop_core::report::CheckReport;
use loop_core::{Cancel, ErrorReason, Loop};
use serde_json::{Value, json};
use tokio::sync::{OwnedMutexGuard, OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;

use super::media::Media;
use super::refusal::Refusal;
use crate::answer::Failure;
use crate::lock;

/// How many decisions and checks the history shows.
pub(super) const HISTORY: usize = 50;
const STARTING: &str = "starting";
const WAITING: &str = "waiting for your turn, as other visitors are using the browser";

pub(super) struct Workspace {
    pub(super) loops: Loop,
    subject: Subject,
    pub(super) may_approve: bool,
    /// For a visitor, the turns at the browser that all visitors share.
    turns: Option<Arc<Semaphore>>,
    /// Held by the one job that is running.
    floor: Arc<tokio::sync::Mutex<()>>,
    activity: Arc<Mutex<Option<Activity>>>,
}

enum Subject {
    Project(Ledger),
    /// Made on first use, and kept with the preset that it last had.
    Sample(Mutex<Option<(Sample, Option<Preset>)>>),
}

struct Activity {
    doing: String,
    cancel: Cancel,
    /// Ends its wait for a turn.
    give_up: CancellationToken,
}

/// The right to do something slow in a workspace, which shows it until this is dropped.
pub(super) struct Job {
    /// The handle, with this job's progress and cancellation.
    pub(super) loops: Loop,
    activity: Arc<Mutex<Option<Activity>>>,
    _turn: Option<OwnedSemaphorePermit>,
    _floor: OwnedMutexGuard<()>,
}

impl Workspace {
    pub(super) fn project(loops: Loop, ledger: Ledger, may_approve: bool) -> Self {
        Self { subject: Subject::Project(ledger), may_approve, ..Self::sample(loops) }
    }

    pub(super) fn sample(loops: Loop) -> Self {
        Self {
            loops,
            subject: Subject::Sample(Mutex::default()),
            may_approve: true,
            turns: None,
            floor: Arc::default(),
            activity: Arc::default(),
        }
    }

    pub(super) fn visitor(loops: Loop, turns: Arc<Semaphore>) -> Self {
        Self { turns: Some(turns), ..Self::sample(loops) }
    }

    pub(super) fn is_visitors(&self) -> bool {
        self.turns.is_some()
    }

    pub(super) fn is_sample(&self) -> bool {
        matches!(self.subject, Subject::Sample(_))
    }

    pub(super) fn ledger(&self) -> Result<Ledger, Refusal> {
        match &self.subject {
            Subject::Project(ledger) => Ok(ledger.clone()),
            Subject::Sample(_) => Ok(self.copy(None)?.0.ledger().clone()),
        }
    }

    /// The sample and its preset, which becomes `next` if that is given.
    pub(super) fn copy(&self, next: Option<Preset>) -> Result<(Sample, Option<Preset>), Refusal> {
        let Subject::Sample(copy) = &self.subject else { return Err(Refusal::not_found()) };
        let mut copy = lock(copy);
        let copy = match &mut *copy {
            Some(copy) => copy,
            none => none.insert((self.loops.cart_sample()?, None)),
        };
        copy.1 = next.or(copy.1);
        Ok(copy.clone())
    }

    /// Removes the sample, if there is one. Its next use makes another.
    pub(super) fn discard(&self) -> Result<(), Refusal> {
        let Subject::Sample(copy) = &self.subject else { return Ok(()) };
        let copy = lock(copy).take();
        Ok(copy.map_or(Ok(()), |(sample, _)| sample.discard())?)
    }

    /// All that the page shows of it. A project that is not connected has no `ledger`.
    pub(super) fn describe(&self, media: &Media) -> Result<Value, Refusal> {
        // A job's draft is saved before the job ends, so this is read first.
        let activity = lock(&self.activity).as_ref().map(|it| it.doing.clone());
        let ledger = self.ledger()?;
        let mut state = json!({
            "name": ledger.dir().file_name().map(|name| name.to_string_lossy()),
            "may_approve": self.may_approve,
            "may_write_flows": !self.is_visitors(),
            "has_model": self.loops.has_model(),
            "activity": activity,
        });
        match ledger.list() {
            Err(error) if error.reason() == Some(ErrorReason::NoLedger) => return Ok(state),
            listed => state["ledger"] = json!(listed?),
        }
        let history = ledger.history(HISTORY)?;
        if let Some(last) = history.checks.first() {
            state["check"] = json!(self.loops.check_status(&last.run_id)?);
            state["check"]["was_accepted"] = last.accepted.into();
        }
        state["history"] = json!(history);
        if self.is_sample() {
            let presets = Preset::ALL.iter().map(|it| json!({ "preset": it, "about": it.about() }));
            let (sample, preset) = self.copy(None)?;
            state["sample"] = json!({
                "app": media.address(ledger.dir()).map(|folder| folder + "index.html"),
                "preset": preset,
                "next": sample.next_preset()?,
                "presets": presets.collect::<Value>(),
            });
        }
        Ok(state)
    }

    /// A check, if it is one of this workspace's.
    pub(super) fn check(&self, id: &str) -> Result<CheckReport, Refusal> {
        let (ledger, report) = (self.ledger()?, self.loops.check_status(id).ok());
        report.filter(|it| it.project == ledger.dir()).ok_or_else(Refusal::not_found)
    }

    /// The right to change the workspace's files, unless a job has it.
    pub(super) fn take_floor(&self) -> Result<OwnedMutexGuard<()>, Refusal> {
        self.floor.clone().try_lock_owned().map_err(|_| {
            let (message, hint) = ("something is still running here", "Wait for it, or cancel it.");
            Refusal::new(StatusCode::CONFLICT, "busy", message, hint)
        })
    }

    /// Starts a job, unless one is running. A visitor's first waits for its turn.
    pub(super) async fn begin(&self) -> Result<Job, Refusal> {
        let floor = self.take_floor()?;
        let (cancel, give_up) = (Cancel::new(), CancellationToken::new());
        let activity = self.activity.clone();
        let say = move |doing: &str| {
            lock(&activity).iter_mut().for_each(|it| doing.clone_into(&mut it.doing));
        };
        let (loops, tell) = (self.loops.with_cancel(&cancel), say.clone());
        let loops = loops.with_progress(move |progress| tell(&progress.to_string()));
        let doing = STARTING.to_owned();
        *lock(&self.activity) = Some(Activity { doing, cancel, give_up: give_up.clone() });
        let mut job = Job { loops, activity: self.activity.clone(), _turn: None, _floor: floor };
        if let Some(turns) = &self.turns {
            say(WAITING);
            let turn = give_up.run_until_cancelled(turns.clone().acquire_owned()).await;
            job._turn = turn.ok_or_else(Failure::interrupted)?.ok();
            say(STARTING);
        }
        Ok(job)
    }

    /// Ends the job that is running or waiting, if there is one.
    pub(super) fn cancel(&self) {
        if let Some(activity) = &*lock(&self.activity) {
            activity.cancel.cancel();
            activity.give_up.cancel();
        }
    }

    /// Ends its job, and removes its sample.
    pub(super) async fn close(&self) {
        self.cancel();
        let _floor = self.floor.lock().await;
        if let Err(refusal) = self.discard() {
            tracing::warn!(error = %refusal.body, "a sample was not removed");
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        *lock(&self.activity) = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_visitor_who_waits_is_told_so_and_can_give_up() {
        let store = tempfile::tempdir().unwrap();
        let (loops, turns) = (Loop::open(store.path()).unwrap(), Arc::new(Semaphore::new(1)));
        let [ann, bob] = [(); 2].map(|()| Workspace::visitor(loops.clone(), turns.clone()));
        let media = Media::new(store.path(), true).unwrap();
        let doing = |visitor: &Workspace| visitor.describe(&media).unwrap()["activity"].take();

        let _running = ann.begin().await.unwrap();
        let mut waiting = Box::pin(bob.begin());
        assert!(futures_util::poll!(&mut waiting).is_pending());
        assert_eq!([doing(&ann), doing(&bob)], [STARTING, WAITING]);

        bob.cancel();
        assert_eq!(waiting.await.err().unwrap().body["error"]["code"], "interrupted");
        assert_eq!(doing(&bob), Value::Null);
    }
}
