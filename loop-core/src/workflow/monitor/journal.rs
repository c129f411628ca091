//! What a monitor writes down: its events, their recordings, and its report so far.

use std::fs::File;
use std::io::Write;

use super::webhook::Webhook;
use crate::engine::JudgedRecording;
use crate::report::{
    AnyReport, CaptureReport, Detection, Event, MonitorReport, SCHEMA_VERSION, Undecided,
};
use crate::spec::Spec;
use crate::store::{Lease, StoredRun};
use crate::{Error, Result};

const RECENT_EVENTS: usize = 10;
const MAX_LISTED: usize = 100;

pub(super) struct Journal<'a> {
    lease: &'a Lease,
    report: MonitorReport,
    events: File,
    webhook: Option<Webhook>,
    /// The check under way, and when it began.
    check: (usize, jiff::Timestamp),
}

impl<'a> Journal<'a> {
    pub(super) fn begin(
        lease: &'a Lease,
        spec: &Spec,
        condition: &str,
        webhook: Option<Webhook>,
    ) -> Result<Self> {
        let path = lease.events();
        let events = File::create_new(&path).map_err(Error::io("create", &path))?;
        let note = webhook.as_ref().map(|it| it.keep_drawn_secret(lease.dir())).transpose()?;
        let report = MonitorReport {
            schema_version: SCHEMA_VERSION,
            monitor_id: lease.id().to_owned(),
            source: spec.mode.target(),
            condition: condition.to_owned(),
            clauses: spec.criteria.clauses.clone(),
            checks: 0,
            files_judged: None,
            triggered: false,
            events: path,
            event_count: 0,
            recent_events: Vec::new(),
            undecided: Vec::new(),
            finished: false,
            notes: note.flatten().into_iter().collect(),
        };
        lease.save_monitor(&report)?;
        Ok(Self { lease, report, events, webhook, check: (0, jiff::Timestamp::now()) })
    }

    /// Whether there is nothing in it worth keeping.
    pub(super) fn is_empty(&self) -> bool {
        self.report.checks == 0 && !self.report.triggered
    }

    pub(super) fn is_triggered(&self) -> bool {
        self.report.triggered
    }

    pub(super) fn begin_check(&mut self, check: usize) {
        self.check = (check, jiff::Timestamp::now());
    }

    pub(super) fn end_check(&mut self) -> Result<()> {
        self.report.checks = self.check.0;
        self.lease.save_monitor(&self.report)
    }

    pub(super) fn count_files(&mut self, more: usize) {
        *self.report.files_judged.get_or_insert(0) += more;
    }

    /// Keeps a recording that showed the condition as run `number`, and writes its event.
    pub(super) fn record(
        &mut self,
        source: String,
        number: usize,
        outcome: JudgedRecording,
    ) -> Result<Event> {
        let JudgedRecording { mut issues, coverage, recording, notes, secrets, .. } = outcome;
        issues.retain(|issue| issue.clause.is_some());
        let event = Event {
            schema_version: SCHEMA_VERSION,
            monitor_id: self.report.monitor_id.clone(),
            check: self.check.0,
            source: secrets.mask(&source),
            condition: secrets.mask(&self.report.condition),
            at: format!("{:.3}", self.check.1),
            detections: issues.iter().map(Detection::new).collect(),
        };
        // As a capture, it can be searched and viewed like any other.
        let capture = CaptureReport {
            schema_version: SCHEMA_VERSION,
            capture_id: event.monitor_id.clone(),
            target: event.source.clone(),
            warnings: issues,
            coverage,
            recording,
            notes,
        };
        let run = StoredRun::new(AnyReport::Capture(Box::new(capture)));
        self.lease.save_run(number, &run)?;
        self.append(&event).map_err(Error::io("write", &self.report.events))?;
        self.report.triggered = true;
        self.report.event_count += 1;
        push_within(&mut self.report.recent_events, event.clone(), RECENT_EVENTS);
        self.lease.save_monitor(&self.report)?;
        Ok(event)
    }

    /// One write, so that a reader never finds half a line.
    fn append(&mut self, event: &Event) -> std::io::Result<()> {
        let mut line = serde_json::to_vec(event)?;
        line.push(b'\n');
        self.events.write_all(&line)?;
        self.events.sync_data()
    }

    /// Posts the last event, if there is a webhook. A failure becomes a note.
    pub(super) async fn post(&mut self, event: &Event) {
        let Some(webhook) = &self.webhook else { return };
        let number = self.report.event_count;
        if let Err(why) = webhook.post(event, number).await {
            let note = format!("Event {number} did not reach the webhook: {why}.");
            push_within(&mut self.report.notes, note, MAX_LISTED);
        }
    }

    pub(super) fn note_undecided(&mut self, source: String, reason: String) {
        let undecided = Undecided { check: self.check.0, source, reason };
        push_within(&mut self.report.undecided, undecided, MAX_LISTED);
    }

    pub(super) fn finish(mut self) -> Result<MonitorReport> {
        self.report.finished = true;
        if self.report.files_judged == Some(0) && self.report.undecided.is_empty() {
            let note = "No video or image was in the folder. Its subfolders are not watched.";
            self.report.notes.push(note.to_owned());
        }
        self.lease.save_monitor(&self.report)?;
        Ok(self.report)
    }
}

fn push_within<T>(list: &mut Vec<T>, item: T, limit: usize) {
    list.push(item);
    list.drain(..list.len().saturating_sub(limit));
}
