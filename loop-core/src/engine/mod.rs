//! The one engine: a recorder and criteria go in, and a judged recording comes out, with its
//! screenshots, sources and text index. Every workflow is a way to call it.

mod audit;
mod explore;
mod findings;
mod ignores;
mod render;
mod repeat;
mod replay;
mod scenario;
mod secrets;
mod tokens;
mod traces;
mod watcher;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use loop_capture::Recorder;
use loop_capture::script::Script;
use loop_capture::sourcemap::Locator;
use loop_diff::Round;
use loop_eval::Needs;

pub(crate) use self::audit::{Gaps, revisit};
use self::findings::Findings;
use self::replay::Replay;
pub(crate) use self::replay::Stored;
pub(crate) use self::scenario::{keep_log, known_secrets, present_secrets};
pub(crate) use self::secrets::{MASK, Secrets, TELLING_LENGTH};
pub(crate) use self::tokens::{in_text as tokens_in_text, without_credentials, without_tokens};
use self::traces::Traces;
use self::watcher::Watcher;
use crate::criteria::Criteria;
use crate::flakes::Circumstances;
use crate::index::Indexer;
use crate::model::Footage;
use crate::report::{
    self, Clause, Coverage, Issue, Mock, Reading, Recording, Repeats, Step, Verdict,
};
use crate::vocabulary::Collector;
use crate::{Error, Loop, Progress, Result, evidence, timeline};

/// One recording to make and judge.
pub(crate) struct Job<'a> {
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
    keeping: Keeping<'a>,
}

/// What is kept of a recording's observations.
#[derive(Clone, Copy)]
enum Keeping<'a> {
    /// Only the text index, for what cannot be judged again.
    Index,
    /// The timeline too. A file's pictures are left out of it, since the file has them.
    Timeline { pictures: bool },
    /// Nothing, because they come from the store.
    Replayed(&'a Replay<'a>),
}

/// A judged recording. No text in it holds a secret, and its paths are in the job's folder.
#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) verdict: Verdict,
    pub(crate) clauses: Vec<Clause>,
    pub(crate) issues: Vec<Issue>,
    pub(crate) warnings: Vec<Issue>,
    pub(crate) coverage: Coverage,
    pub(crate) recording: Recording,
    pub(crate) notes: Vec<String>,
    /// The addresses that the page loaded, without their queries. They are not masked.
    pub(crate) requested: BTreeSet<String>,
    pub(crate) conditions: Circumstances,
    pub(crate) repeats: Option<Repeats>,
    /// Whether its repeats had different verdicts, for no reason that Loop saw.
    pub(crate) is_flaky: bool,
    pub(crate) audit: Option<report::AuditScope>,
    pub(crate) explore: Option<report::Exploration>,
    pub(crate) gaps: Gaps,
    /// What the page showed at the end, if the criteria ask.
    pub(crate) ending: Option<Ending>,
    /// The criteria, if the recording changed how they are read.
    pub(crate) reread: Option<Criteria>,
    /// What `loop-diff` compares.
    pub(crate) round: Round,
    /// For masking whatever else is stored beside it.
    pub(crate) secrets: Secrets,
}

/// The last frame of a page.
#[derive(Debug, Default)]
pub(crate) struct Ending {
    pub(crate) address: Option<String>,
    pub(crate) outline: String,
    pub(crate) text: String,
    pub(crate) screenshot: Option<PathBuf>,
}

impl Loop {
    /// Tells of the clauses that cannot pass, but for those that the recording may yet explain.
    pub(crate) fn warn_of_misreadings(&self, criteria: &Criteria) {
        self.tell_misreadings(criteria, |reading| !criteria.is_open() || is_hopeless(reading));
    }

    /// With a vision model, they still get its opinion.
    fn tell_misreadings(&self, criteria: &Criteria, is_due: impl Fn(&Reading) -> bool) {
        for reading in
            criteria.readings().filter(|it| !it.understood && is_due(it) && !self.has_vision())
        {
            self.tell(Progress::NotUnderstood(reading.clone()));
        }
    }

    /// Records once, and judges every frame.
    pub(crate) async fn observe(&self, job: Job<'_>) -> Result<Outcome> {
        self.observe_and_revise(job, |_| {}).await
    }

    /// The same, with a say in the judgement before its evidence is collected.
    ///
    /// It is boxed, since an unoptimised build copies a future onto the stack at every level above.
    async fn observe_and_revise(
        &self,
        job: Job<'_>,
        revise: impl FnOnce(&mut loop_eval::Judgement),
    ) -> Result<Outcome> {
        Box::pin(self.record_and_judge(job, revise)).await
    }

    async fn record_and_judge(
        &self,
        job: Job<'_>,
        revise: impl FnOnce(&mut loop_eval::Judgement),
    ) -> Result<Outcome> {
        let Job { recorder, criteria, steps, dir, locator, mut secrets, keeping } = job;
        let mut judge = criteria.judge(steps);
        let mut needs = judge.needs();
        let is_page = locator.is_some();
        // A recording that asks nothing is made for its text index, and a page's text costs nothing.
        needs.text |= criteria.clauses.is_empty() && criteria.watches;
        let is_unsettled = criteria.is_open() && criteria.clauses.iter().any(|it| !it.understood);
        needs.ocr = needs.text || criteria.asks_ending || is_unsettled;
        needs.text |= criteria.clauses.is_empty() || is_page;
        // A clause that only the recording makes readable may turn out to be about places.
        needs.geometry |= is_page && is_unsettled && matches!(keeping, Keeping::Timeline { .. });
        let (indexer, writer, mut traces) = match keeping {
            Keeping::Index => (Some(Indexer::new(dir)?), None, Traces::default()),
            Keeping::Timeline { pictures } => {
                // What is read from pixels is always where it was seen.
                let (geometry, pixels) = (needs.geometry || !is_page, needs.pixels && pictures);
                let writer =
                    timeline::Writer::new(dir, &Needs { geometry, pixels, ..needs.clone() });
                (Some(Indexer::new(dir)?), Some(writer), Traces::default())
            }
            Keeping::Replayed(replay) => {
                judge.withhold(|place, needs| replay.lack(place, needs));
                (None, None, Traces::from(&replay.stored.dir))
            }
        };
        let mut watcher = Watcher::new(self, judge, indexer, writer, steps);
        watcher.subject = Some(&criteria.subject);
        watcher.phrases = criteria.is_open().then(Collector::default);
        let recorded = recorder.record(&needs, dir, &mut watcher, self.token()).await;
        let recorded = recorded.map_err(|error| secrets.mask_error(Error::capture(error)))?;
        secrets.extend(recorded.secrets.iter().cloned());

        self.stage("collecting the evidence");
        let (length, address) = (steps, watcher.address.take());
        let Watcher {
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
        let footage = Footage { stills, moments: &moments, steps: &steps, dir, secrets: &secrets };
        let consulted = self.consult(&mut judgement, criteria, footage);
        let clauses = self.token().run_until_cancelled(consulted).await;
        let clauses = clauses.ok_or_else(Error::interrupted)??;
        revise(&mut judgement);
        let findings = Findings {
            stills,
            dir,
            locator,
            traces: &mut traces,
            secrets: &secrets,
            notes: &mut notes,
        };
        let gathered = self.token().run_until_cancelled(findings.gather(&judgement));
        let (issues, warnings) = gathered.await.ok_or_else(Error::interrupted)?;
        if !matches!(keeping, Keeping::Index) {
            traces.save(dir)?;
        }

        let last_frame = match recorded.video.is_none() || words.is_some() {
            true => evidence::last_frame(stills, recorded.duration, dir).await,
            false => None,
        };
        let screenshot = last_frame.clone().filter(|_| recorded.video.is_none());
        let ending =
            words.map(|(outline, text)| Ending { address, outline, text, screenshot: last_frame });
        let duration_s = report::seconds(recorded.duration);
        let mut outcome = Outcome {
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
            gaps: Gaps::default(),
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

impl Outcome {
    /// Gives each step that was taken its words.
    fn word_steps(&mut self, script: Option<&Script>) {
        let words: Vec<_> =
            script.into_iter().flat_map(Script::steps).map(|it| it.to_string()).collect();
        let is_complete = |it: &Step| it.failure.is_none();
        // A step that did not find its field cannot tell whether it holds a password.
        for step in self.recording.steps.iter_mut().filter(|it| is_complete(it)) {
            step.words = words.get(step.number - 1).map(|it| self.secrets.mask(it));
        }
    }

    fn mask(&mut self) {
        let Self { clauses, issues, warnings, coverage, recording, notes, secrets, .. } = self;
        secrets.mask_all(clauses.iter_mut().flat_map(Clause::texts));
        secrets.mask_all(issues.iter_mut().chain(warnings).flat_map(Issue::texts));
        secrets.mask_all(recording.steps.iter_mut().flat_map(Step::texts));
        secrets.mask_all(recording.mocks.iter_mut().map(|it| &mut it.description));
        secrets.mask_all(notes.iter_mut().chain(&mut coverage.unobserved));
        if let Some(Ending { address, outline, text, .. }) = &mut self.ending {
            secrets.mask_all([outline, text].into_iter().chain(address));
        }
    }
}
