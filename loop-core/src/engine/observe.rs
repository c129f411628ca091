//! Records once, judges every frame, and collects the evidence.

use std::path::Path;

use loop_capture::Recorder;
use loop_capture::sourcemap::Locator;
use loop_diff::Round;
use loop_eval::Needs;

use super::evidence::{EvidenceCollector, LiveEvidence, screenshot};
use super::frames::FramePicker;
use super::handle::Loop;
use super::judged::{AuditGaps, JudgedRecording, LastFrame};
use super::sink::EngineSink;
use super::stored::TimelineRecorder;
use crate::report::{self, Coverage, Mock, Reading, Recording};
use crate::spec::secrets::Secrets;
use crate::spec::{Criteria, PhraseCollector};
use crate::store::{Circumstances, Indexer, timeline};
use crate::{Error, Progress, Result, Verdict};

/// One recording to make and judge.
pub(crate) struct RecordingJob<'a> {
    pub(crate) recorder: &'a dyn Recorder,
    pub(crate) criteria: &'a Criteria,
    /// How many steps the recorder's script has.
    pub(crate) steps: usize,
    /// An empty folder for the video, the screenshots and the index.
    pub(crate) dir: &'a Path,
    /// Finds the source lines of a page's issues.
    pub(crate) locator: Option<Locator>,
    /// The secrets that are known before recording. The recorder adds those that it learns.
    pub(crate) secrets: Secrets,
    pub(super) keeping: Retention<'a>,
}

/// What is kept of a recording's observations.
#[derive(Clone, Copy)]
pub(super) enum Retention<'a> {
    /// Only the text index, for what cannot be judged again.
    Index,
    /// The timeline too. A file's pictures are left out of it, since the file has them.
    Timeline { pictures: bool },
    /// Nothing, because they come from the store.
    Replayed(&'a TimelineRecorder<'a>),
}

impl Loop {
    /// Tells of the clauses that cannot pass, but for those that the recording may yet explain.
    pub(crate) fn warn_of_misreadings(&self, criteria: &Criteria) {
        self.tell_misreadings(criteria, |reading| !criteria.is_open() || is_hopeless(reading));
    }

    /// With a vision model, they still get its opinion.
    fn tell_misreadings(&self, criteria: &Criteria, is_due: impl Fn(&Reading) -> bool) {
        for reading in criteria
            .readings()
            .filter(|it| !it.understood && is_due(it) && !self.model.has_vision())
        {
            self.tell(Progress::NotUnderstood(reading.clone()));
        }
    }

    /// Records once, and judges every frame.
    pub(crate) async fn observe(&self, job: RecordingJob<'_>) -> Result<JudgedRecording> {
        self.observe_and_revise(job, |_| {}).await
    }

    /// The same, with a say in the judgement before its evidence is collected.
    ///
    /// It is boxed, since an unoptimised build copies a future onto the stack at every level above.
    pub(super) async fn observe_and_revise(
        &self,
        job: RecordingJob<'_>,
        revise: impl FnOnce(&mut loop_eval::Judgement),
    ) -> Result<JudgedRecording> {
        Box::pin(self.record_and_judge(job, revise)).await
    }

    async fn record_and_judge(
        &self,
        job: RecordingJob<'_>,
        revise: impl FnOnce(&mut loop_eval::Judgement),
    ) -> Result<JudgedRecording> {
        let RecordingJob { recorder, criteria, steps, dir, locator, mut secrets, keeping } = job;
        let mut judge = criteria.judge(steps);
        let mut needs = judge.needs();
        let is_page = locator.is_some();
        // A recording that asks nothing is made for its text index, and a page's text costs nothing.
        needs.text |= criteria.clauses.is_empty() && criteria.watches;
        let is_unsettled = criteria.is_open() && criteria.clauses.iter().any(|it| !it.understood);
        needs.ocr = needs.text || criteria.asks_ending || is_unsettled;
        needs.text |= criteria.clauses.is_empty() || is_page;
        // A clause that only the recording makes readable may turn out to be about places.
        needs.geometry |= is_page && is_unsettled && matches!(keeping, Retention::Timeline { .. });
        let (indexer, writer, mut traces) = match keeping {
            Retention::Index => (Some(Indexer::new(dir)?), None, LiveEvidence::default()),
            Retention::Timeline { pictures } => {
                // What is read from pixels is always where it was seen.
                let (geometry, pixels) = (needs.geometry || !is_page, needs.pixels && pictures);
                let writer = timeline::TimelineWriter::new(
                    dir,
                    &Needs { geometry, pixels, ..needs.clone() },
                );
                (Some(Indexer::new(dir)?), Some(writer), LiveEvidence::default())
            }
            Retention::Replayed(replay) => {
                judge.withhold(|place, needs| replay.lack(place, needs));
                (None, None, LiveEvidence::of_earlier(&replay.stored.dir))
            }
        };
        let mut watcher = EngineSink::new(self, judge, indexer, writer, steps);
        watcher.subject = Some(&criteria.subject);
        watcher.phrases = criteria.is_open().then(PhraseCollector::default);
        let recorded = recorder.record(&needs, dir, &mut watcher, self.token()).await;
        let recorded = recorded.map_err(|error| secrets.mask_error(Error::capture(error)))?;
        secrets.extend(recorded.secrets.iter().cloned());

        self.stage("collecting the evidence");
        let (length, address) = (steps, watcher.address.take());
        let EngineSink {
            judge,
            indexer,
            writer,
            phrases,
            steps,
            mocks,
            moments,
            requested,
            loads,
            ..
        } = watcher;
        let timeline = writer.map(|writer| writer.finish(&recorded, &secrets));
        let mut notes = recorded.notes;
        notes.extend(mocks.iter().map(Mock::note));
        if let Some(Err(error)) = &timeline {
            notes.push(format!("This recording cannot be judged again: {error}."));
        }
        let reread = phrases.and_then(|it| criteria.reread(it.finish()));
        let again = reread.as_ref().map(|it| self.judge_again(it, length, dir, &secrets));
        let (reread, judge) = match again.transpose()?.flatten() {
            Some(again) => (reread, again),
            None => (None, judge),
        };
        if criteria.is_open() {
            self.tell_misreadings(reread.as_ref().unwrap_or(criteria), |it| !is_hopeless(it));
        }
        let criteria = reread.as_ref().unwrap_or(criteria);
        let words = criteria.asks_ending.then(|| (judge.outline(), judge.text()));
        let mut judgement = judge.finish();
        if let Some(indexer) = indexer {
            notes.extend(indexer.finish(recorded.duration, &secrets, dir)?);
        }
        let stills = recorded.stills.as_ref();
        let footage =
            FramePicker { stills, moments: &moments, steps: &steps, dir, secrets: &secrets };
        let consulted = self.consult(&mut judgement, criteria, footage);
        let clauses = self.token().run_until_cancelled(consulted).await;
        let clauses = clauses.ok_or_else(Error::interrupted)??;
        revise(&mut judgement);
        let findings = EvidenceCollector {
            stills,
            dir,
            locator,
            traces: &mut traces,
            secrets: &secrets,
            notes: &mut notes,
        };
        let gathered = self.token().run_until_cancelled(findings.gather(&judgement));
        let (issues, warnings) = gathered.await.ok_or_else(Error::interrupted)?;
        if !matches!(keeping, Retention::Index) {
            traces.save(dir)?;
        }

        let last_frame = match recorded.video.is_none() || words.is_some() {
            true => screenshot::last_frame(stills, recorded.duration, dir).await,
            false => None,
        };
        let screenshot = last_frame.clone().filter(|_| recorded.video.is_none());
        let ending = words.map(|(outline, text)| LastFrame {
            address,
            outline,
            text,
            screenshot: last_frame,
        });
        let duration_s = report::seconds(recorded.duration);
        let mut outcome = JudgedRecording {
            round: Round::new(judgement.verdict, &judgement.issues, &judgement.decided),
            verdict: Verdict::new(judgement.verdict),
            clauses,
            issues,
            warnings,
            coverage: Coverage::new(judgement.coverage),
            recording: Recording { video: recorded.video, screenshot, duration_s, steps, mocks },
            notes,
            requested,
            conditions: Circumstances { loads, ..Circumstances::default() },
            repeats: None,
            is_flaky: false,
            audit: None,
            explore: None,
            gaps: AuditGaps::default(),
            ending,
            reread,
            secrets,
        };
        outcome.mask();
        Ok(outcome)
    }
}

/// Whether no name from a recording can make a clause readable.
fn is_hopeless(reading: &Reading) -> bool {
    loop_english::unsayable(&reading.text).is_some()
}
