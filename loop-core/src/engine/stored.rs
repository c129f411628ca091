//! A stored recording, whose timeline stands in for the recorder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use async_trait::async_trait;
use loop_capture::{Recorder, Recording, Reel, Sink};
use loop_eval::Needs;
use tokio_util::sync::CancellationToken;

use crate::spec::Criteria;
use crate::spec::secrets::{MASK, Secrets};
use crate::store::timeline::Timeline;
use crate::store::{file, index};
use crate::{Error, Result, report};

const RECORD_ANEW: &str = "`loop iterate` on this loop records it anew, with all that it needs.";

/// A recording in the store.
pub(crate) struct StoredRecording {
    /// Its iteration's folder.
    pub(crate) dir: PathBuf,
    pub(crate) recording: report::Recording,
    /// Nothing if none was kept.
    pub(crate) timeline: Option<Timeline>,
    /// How many steps its script has.
    pub(crate) steps: usize,
    pub(crate) secrets: Secrets,
    /// Says which it is, for the new report.
    pub(crate) note: String,
}

/// Gives a stored recording's observations again.
pub(super) struct TimelineRecorder<'a> {
    pub(super) stored: &'a StoredRecording,
    video: Option<PathBuf>,
    /// The places of the clauses whose verdict depends on a secret that is not known.
    in_doubt: BTreeSet<usize>,
}

impl<'a> TimelineRecorder<'a> {
    pub(super) fn new(
        stored: &'a StoredRecording,
        criteria: &Criteria,
        dir: &Path,
    ) -> Result<Self> {
        let video = stored.recording.video.as_ref().filter(|video| video.exists());
        let mut files: BTreeSet<_> = stored.timeline.iter().flat_map(Timeline::files).collect();
        files.extend(video.cloned());
        files.extend(Some(index::path(&stored.dir)).filter(|index| index.exists()));
        let beside = |path: &Path| dir.join(path.file_name().unwrap_or_default());
        files.iter().try_for_each(|path| file::share(path, &beside(path)))?;
        let in_doubt = match &stored.timeline {
            Some(timeline) => in_doubt(timeline, criteria, stored.steps)?,
            None => BTreeSet::new(),
        };
        Ok(Self { stored, video: video.map(|video| beside(video)), in_doubt })
    }

    /// Why the clause at a place cannot be answered, and what to do about it.
    pub(super) fn lack(&self, place: usize, needs: &Needs) -> Option<(String, String)> {
        let Some(timeline) = &self.stored.timeline else {
            let why = "the recording cannot answer this: it has no timeline, \
                       as is so for those of older versions of Loop";
            return Some((why.to_owned(), RECORD_ANEW.to_owned()));
        };
        lack(timeline, needs, self.in_doubt.contains(&place))
    }
}

pub(super) fn lack(
    timeline: &Timeline,
    needs: &Needs,
    is_in_doubt: bool,
) -> Option<(String, String)> {
    timeline.lack(needs).map(|why| (why, RECORD_ANEW.to_owned())).or_else(|| {
        let names = timeline.unknown_secrets().join(", ");
        let why = format!("it depends on a secret that is masked in the recording: {names}");
        let advice = "Set the script's variables as they were then, and judge it again.";
        is_in_doubt.then(|| (why, advice.to_owned()))
    })
}

#[async_trait]
impl Recorder for TimelineRecorder<'_> {
    async fn record(
        &self,
        needs: &Needs,
        _dir: &Path,
        sink: &mut dyn Sink,
        cancel: &CancellationToken,
    ) -> Result<Recording, loop_capture::Error> {
        let video = self.video.clone();
        let Some(timeline) = &self.stored.timeline else {
            let (duration, stills) =
                (self.stored.recording.duration_s, Reel::default().stills(None));
            return Ok(Recording {
                duration,
                video,
                stills,
                notes: Vec::new(),
                secrets: Vec::new(),
            });
        };
        let damaged = |error: Error| {
            loop_capture::Error::environment("store_damaged", error.to_string(), error.hint())
        };
        for observation in timeline.observations(needs).map_err(damaged)? {
            sink.observe(observation.map_err(damaged)?);
            tokio::task::consume_budget().await;
            if cancel.is_cancelled() {
                return Err(loop_capture::Error::interrupted());
            }
        }
        Ok(timeline.recording(video))
    }
}

/// The places of the clauses that would get another verdict if a secret that is not known were one
/// of the texts or numbers that they name.
pub(super) fn in_doubt(
    timeline: &Timeline,
    criteria: &Criteria,
    steps: usize,
) -> Result<BTreeSet<usize>> {
    let mut places = BTreeSet::new();
    if timeline.unknown_secrets().is_empty() {
        return Ok(places);
    }
    let verdicts = |guess: &str| -> Result<Vec<_>> {
        let mut judge = criteria.judge(steps);
        let needs = judge.needs();
        for observation in timeline.supposing(&needs, guess)? {
            judge.observe(&observation?);
        }
        Ok(judge.finish().clauses.into_iter().map(|clause| clause.verdict).collect())
    };
    let sentences = criteria.readings().map(|it| it.reads_as.as_deref().unwrap_or_default());
    let named: Vec<_> = sentences.map(values).collect();
    let masked = verdicts(MASK)?;
    for guess in named.iter().flatten().collect::<BTreeSet<_>>() {
        let pairs = verdicts(guess)?.into_iter().zip(&masked).zip(&named).enumerate();
        let differing = pairs.filter(|(_, ((new, old), own))| new != *old && own.contains(guess));
        places.extend(differing.map(|(place, _)| place));
    }
    Ok(places)
}

/// The quoted texts in a sentence, and each number with one on either side of it.
fn values(sentence: &str) -> Vec<String> {
    let quoted = sentence.split('"').skip(1).step_by(2).map(str::to_owned);
    let words = sentence.split('"').step_by(2).flat_map(str::split_whitespace);
    let numbers = words.filter_map(|word| {
        word.trim_matches(|c: char| !c.is_ascii_digit() && c != '-').replace(',', "").parse().ok()
    });
    let around = numbers.flat_map(|n: f64| [n - 1.0, n, n + 1.0].map(|n| n.to_string()));
    quoted.chain(around).collect()
}

pub(super) fn note_on_secrets(timeline: &Timeline) -> Option<String> {
    let unknown = timeline.unknown_secrets();
    let variables: Vec<_> = timeline.masked().filter(|name| name.starts_with('$')).collect();
    let (names, how) = match (unknown.is_empty(), variables.is_empty()) {
        (false, _) => (unknown, format!("Their values are not known now, and were read as {MASK}")),
        (true, false) => (variables, "They were taken to have had their present values".to_owned()),
        (true, true) => return None,
    };
    Some(format!("Secrets are masked in the recording: {}. {how}.", names.join(", ")))
}
