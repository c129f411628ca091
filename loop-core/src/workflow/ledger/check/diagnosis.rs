//! Why a requirement did not pass, and where to look.

use crate::Verdict;
use crate::engine::project::SourceHashes;
use crate::report::{Approval, Cause, CheckReport, Checked, Replay, State};
use crate::workflow::ledger::records::{Records, Transacted};

const MAX_FILES: usize = 200;

/// Fills in what a flow's replay means, in the light of the requirement's past.
pub(super) fn conclude(
    checked: &mut Checked,
    replay: Replay,
    report: &CheckReport,
    source: &SourceHashes,
    records: &Records<'_>,
) -> Transacted<()> {
    checked.state = match replay.verdict {
        Verdict::Pass => State::Passed,
        Verdict::Fail => State::Failed,
        Verdict::Inconclusive => State::Inconclusive,
    };
    checked.replay = replay;
    let (last_pass, passed_on) = records.last_pass(report, checked)?.unzip();
    checked.last_pass = last_pass;
    if checked.state == State::Passed {
        return Ok(());
    }
    let before = records.before_change(report, checked)?;
    checked.cause = cause(checked, before.as_ref(), report);
    if let Some(then) = passed_on.map(|version| records.source(&version)).transpose()?.flatten() {
        relate(checked, source.changed_since(&then));
    }
    Ok(())
}

fn cause(now: &Checked, before: Option<&Checked>, report: &CheckReport) -> Option<Cause> {
    // Whatever goes wrong after a step that could not run follows from it.
    let is_stuck = now.replay.issues.first().is_some_and(|first| first.kind == "step_failed");
    let had_them_all = |before: &Checked| {
        now.replay
            .issues
            .iter()
            .all(|issue| before.replay.issues.iter().any(|it| it.id == issue.id))
    };
    match now.state {
        _ if now.replay.error.is_some() => Some(Cause::Environment),
        _ if is_stuck => Some(Cause::Locator),
        State::Inconclusive => None,
        _ if before.is_some_and(had_them_all) => Some(Cause::ExistingIssue),
        _ if now.last_pass.is_some() => Some(Cause::Regression),
        _ if report.approval != Approval::NoRecord && !report.url_given => {
            Some(Cause::NewRequirement)
        }
        // With no past in the store, what the base required is taken to have held there.
        _ => report.base.as_ref().map(|base| {
            let mut changes = base.changes.iter().chain(&base.unrecorded);
            match changes.any(|change| change.requirement_id.as_ref() == Some(&now.id)) {
                true => Cause::NewRequirement,
                false => Cause::Regression,
            }
        }),
    }
}

/// A bundle or a server hides which files the flow used, and then any change may be the cause.
fn relate(checked: &mut Checked, mut changed: Vec<String>) {
    let loaded = changed.iter().filter(|file| checked.replay.loaded_files.contains(file));
    let loaded: Vec<_> = loaded.take(MAX_FILES).cloned().collect();
    changed.truncate(MAX_FILES);
    checked.related_files = if loaded.is_empty() { changed.clone() } else { loaded };
    checked.changed_files = changed;
}
