//! Records a scenario as many times as it asks for, and makes one outcome of them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use loop_diff::Round;
use tempfile::TempDir;

use super::flakes;
use super::handle::Loop;
use super::judged::JudgedRecording;
use super::project::QuickSnapshot;
use crate::report::{Clause, Repeats};
use crate::spec::{Criteria, Scenario, check_repeat};
use crate::store::Loads;
use crate::{Error, ErrorKind, Result, Verdict};

/// One of several recordings.
struct Take {
    /// From 1.
    number: usize,
    outcome: JudgedRecording,
    /// Where its files wait while the others are made. Only the first pass keeps them.
    files: Option<TempDir>,
}

impl Loop {
    /// Has `record` fill `dir` once or more, and notes the source that it ran on.
    pub(super) async fn repeat<F: Future<Output = Result<JudgedRecording>>>(
        &self,
        scenario: &Scenario,
        criteria: &Criteria,
        dir: &Path,
        record: impl Fn(Criteria) -> F,
    ) -> Result<JudgedRecording> {
        let is_file = matches!(scenario.target, loop_capture::target::Target::File { .. });
        let glance = async {
            match is_file || scenario.batch_options.knows_source {
                true => None,
                false => QuickSnapshot::take(&scenario.workdir, self.store()).await,
            }
        };
        let recording = async {
            match scenario.repeat {
                Some(count) => Box::pin(self.record_all(count, criteria, dir, record)).await,
                None => Box::pin(record(criteria.clone())).await,
            }
        };
        // The source is read while the browser starts, unless a command may be writing to it.
        let (before, outcome) = match scenario.run {
            Some(_) => (glance.await, recording.await),
            None => tokio::join!(glance, recording),
        };
        let mut outcome = outcome?;
        outcome.word_steps(scenario.script.as_ref());
        if let Some(before) = before {
            outcome.conditions.sources = before.versions().await;
        }
        outcome.conditions.wait_limit_s = scenario.wait_limit_s;
        Ok(outcome)
    }

    async fn record_all<F: Future<Output = Result<JudgedRecording>>>(
        &self,
        count: usize,
        criteria: &Criteria,
        dir: &Path,
        record: impl Fn(Criteria) -> F,
    ) -> Result<JudgedRecording> {
        let (mut takes, mut reread, mut lost) = (Vec::<Take>::new(), None, Vec::new());
        for number in 1..=check_repeat(count)? {
            self.stage(format!("recording {number} of {count}"));
            let present = names(dir)?;
            let recorded = record(reread.as_ref().unwrap_or(criteria).clone()).await;
            let files = set_aside(dir, &present)?;
            let has = |verdict| takes.iter().any(|take| take.outcome.verdict == verdict);
            match recorded {
                Ok(mut outcome) => {
                    reread = outcome.reread.take().or(reread);
                    let is_spare = outcome.verdict == Verdict::Pass && !takes.is_empty();
                    takes.push(Take { number, outcome, files: (!is_spare).then_some(files) });
                }
                // A fault that was seen stands, whatever becomes of the later recordings.
                Err(error) if error.kind() == ErrorKind::Environment && has(Verdict::Fail) => {
                    lost.push(format!("Recording {number} could not be made: {error}."));
                }
                Err(error) if number == 1 => return Err(error),
                Err(error) => {
                    return Err(error.within(format_args!("recording {number} of {count}")));
                }
            }
        }
        let mut outcome = combine(takes, count, dir)?;
        outcome.notes.extend(lost);
        Ok(JudgedRecording { reread, ..outcome })
    }
}

/// The first of the worst recordings, with its files back in `dir` and with what the others found.
fn combine(mut takes: Vec<Take>, count: usize, dir: &Path) -> Result<JudgedRecording> {
    let with = |verdict| takes.iter().filter(|take| take.outcome.verdict == verdict).count();
    let (passed, failed) = (with(Verdict::Pass), with(Verdict::Fail));
    let repeats = Repeats { runs: count, passed, failed, inconclusive: count - passed - failed };
    let is_flaky = is_flaky(&takes);
    takes.sort_by_key(|take| rank(take.outcome.verdict));
    let rounds: Vec<_> = takes.iter().map(|take| take.outcome.round.clone()).collect();
    let Take { number, mut outcome, files } = takes.remove(0);
    if let Some(files) = files {
        move_files(files.path(), dir, &names(files.path())?)?;
    }
    outcome.notes.push(format!("{repeats}. The one that is kept is number {number}."));
    if is_flaky {
        outcome.notes.push(flakes::note("another recording in this run"));
    }
    for other in takes {
        absorb(&mut outcome, other, dir);
    }
    let round = Round::repeated(outcome.verdict.into_eval(), &rounds);
    Ok(JudgedRecording { round, repeats: Some(repeats), is_flaky, ..outcome })
}

/// Whether there were several verdicts, and what was loaded does not tell them apart.
fn is_flaky(takes: &[Take]) -> bool {
    let mut by_verdict = BTreeMap::<_, Loads>::new();
    for Take { outcome, .. } in takes {
        by_verdict
            .entry(rank(outcome.verdict))
            .or_default()
            .absorb(outcome.conditions.loads.clone());
    }
    let groups: Vec<_> = by_verdict.values().collect();
    (1..groups.len()).any(|index| groups[..index].iter().any(|it| !it.differ_from(groups[index])))
}

fn absorb(whole: &mut JudgedRecording, Take { number, outcome, files }: Take, dir: &Path) {
    for mut issue in outcome.issues {
        if whole.issues.iter().any(|known| known.id == issue.id) {
            continue;
        }
        issue.screenshot = issue.screenshot.filter(|path| {
            let waiting = files.as_ref().zip(path.strip_prefix(dir).ok());
            waiting.is_some_and(|(files, name)| fs::rename(files.path().join(name), path).is_ok())
        });
        let id = &issue.id;
        whole
            .notes
            .push(format!("Issue {id} is from recording {number}, whose video is not kept."));
        whole.issues.push(issue);
    }
    for (kept, clause) in whole.clauses.iter_mut().zip(outcome.clauses) {
        if kept.text == clause.text && rank(clause.verdict) < rank(kept.verdict) {
            *kept = Clause { frames: Vec::new(), ..clause };
        }
    }
    whole.requested.extend(outcome.requested);
    whole.conditions.absorb(outcome.conditions);
    whole.secrets.absorb(&outcome.secrets);
}

/// The worst comes first.
fn rank(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Fail => 0,
        Verdict::Inconclusive => 1,
        Verdict::Pass => 2,
    }
}

fn names(dir: &Path) -> Result<Vec<OsString>> {
    let list = || fs::read_dir(dir)?.map(|entry| Ok(entry?.file_name())).collect();
    let listed: std::io::Result<_> = list();
    listed.map_err(Error::io("read", dir))
}

/// Moves all that is new in a folder into a temporary one inside it.
fn set_aside(dir: &Path, present: &[OsString]) -> Result<TempDir> {
    let mut new = names(dir)?;
    new.retain(|name| !present.contains(name));
    let aside = tempfile::tempdir_in(dir).map_err(Error::io("write in", dir))?;
    move_files(dir, aside.path(), &new)?;
    Ok(aside)
}

fn move_files(from: &Path, to: &Path, names: &[OsString]) -> Result<()> {
    let moved = names.iter().try_for_each(|name| fs::rename(from.join(name), to.join(name)));
    moved.map_err(Error::io("write in", to))
}
