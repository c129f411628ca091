//! The rule of acceptance.

use crate::Verdict;
use crate::report::{Approval, Blocker, CheckReport, CheckStatus, Checked, State};
use crate::workflow::ledger::records::StoredCheck;

/// How many names a sentence lists.
const NAMED: usize = 8;

/// A run's report, with its verdict and all that keeps it from being accepted. `changes` says how
/// the project has changed since.
pub(super) fn judge(
    StoredCheck { mut report, disturbances, is_vouched, .. }: StoredCheck,
    changes: Vec<String>,
) -> CheckReport {
    let staleness = if disturbances.is_empty() { changes } else { disturbances };
    report.stale = !staleness.is_empty();
    report.blockers =
        [of_run(&report), of_requirements(&report), of_ledger(&report, is_vouched)].concat();
    report
        .blockers
        .extend(staleness.into_iter().map(|why| blocker("stale", why + " Check again.")));
    report.accepted = report.blockers.is_empty();

    report.verdict =
        report.verdict_of(&Vec::from_iter(report.requirements.iter().map(|it| it.state)));
    report
}

impl CheckReport {
    /// Its verdict, if its requirements have these states.
    pub(crate) fn verdict_of(&self, states: &[State]) -> Verdict {
        let is_weakened = self.base.as_ref().is_some_and(|base| !base.unrecorded.is_empty());
        let have_passed = !states.is_empty() && states.iter().all(|it| *it == State::Passed);
        match self.status {
            _ if is_weakened || states.contains(&State::Failed) => Verdict::Fail,
            CheckStatus::Finished if have_passed => Verdict::Pass,
            _ => Verdict::Inconclusive,
        }
    }
}

fn of_run(report: &CheckReport) -> Vec<Blocker> {
    let status = match report.status {
        CheckStatus::Running => Some(blocker("running", "The check is still running.")),
        CheckStatus::Interrupted => Some(blocker("interrupted", "The check was interrupted.")),
        CheckStatus::Finished => None,
    };
    let shard = report.shard.map(|(index, count)| {
        let advice = "`loop check --merge` judges all of them together.";
        blocker("shard", format!("This is only shard {index} of {count}. {advice}"))
    });
    let partial = report.partial.then(|| {
        blocker("partial", "Only the requirements that were named ran. `loop check` runs them all.")
    });
    status.into_iter().chain(shard).chain(partial).collect()
}

fn of_requirements(report: &CheckReport) -> Vec<Blocker> {
    if report.requirements.is_empty() && report.shard.is_none() {
        return vec![blocker(
            "no_requirements",
            "There is no requirement. `loop req add` drafts one.",
        )];
    }
    let states = [
        (State::Failed, "Failed", ""),
        (State::Inconclusive, "Could not be decided", ""),
        (State::Uncovered, "No flow", " `loop req bind` drafts one."),
    ];
    let name = |it: &Checked| match it.replay.flaky {
        true => format!("{} (may be flaky)", it.id),
        false => it.id.clone(),
    };
    let of_state = |(state, lead, advice): (State, &str, &str)| {
        let found = report.requirements.iter().filter(|it| it.state == state);
        let ids: Vec<_> = found.map(name).collect();
        let message = format!("{lead}: {}.{advice}", some_of(&ids));
        (!ids.is_empty()).then(|| blocker(&state.to_string(), message))
    };
    states.into_iter().filter_map(of_state).collect()
}

fn of_ledger(report: &CheckReport, is_vouched: bool) -> Vec<Blocker> {
    let draft = report.draft_id.as_deref().unwrap_or_default();
    let mut blockers = match (report.approval, &report.base) {
        (Approval::Approved, _) | (Approval::NoRecord, Some(_)) => Vec::new(),
        (Approval::Differs, _) if is_vouched => Vec::new(),
        (Approval::Differs, base) => vec![blocker(
            "unapproved",
            format!(
                "loop.toml is not what was approved, so the approved flows were run. A person must \
                 approve or reject the difference: `loop req approve {draft}`.{}",
                base.as_ref().map_or(
                    " What a teammate approved needs only --base, such as origin/main.",
                    |_| ""
                )
            ),
        )],
        (Approval::NoRecord, None) => vec![blocker(
            "no_record",
            format!(
                "This store has no record that loop.toml was approved. In CI, give --base; \
                 elsewhere, a person runs `loop req approve {draft}`."
            ),
        )],
    };
    if let Some(base) = &report.base {
        blockers.extend(base.unrecorded.iter().map(|change| {
            let subject = change.requirement_id.as_deref().unwrap_or("The ledger");
            let lead = match (&change.before, &change.after) {
                (None, Some(_)) => format!(
                    "{subject} is new since {}, and is not as a person approved it.",
                    base.reference
                ),
                _ => {
                    format!("{subject} differs from {} with no approval on record.", base.reference)
                }
            };
            let flags = change.flags.iter().filter(|flag| flag.weakens);
            blocker("weakened", flags.fold(lead, |text, flag| format!("{text} {}", flag.message)))
        }));
    }
    blockers
}

fn blocker(code: &str, message: impl Into<String>) -> Blocker {
    Blocker { code: code.to_owned(), message: message.into() }
}

/// The first few of some names.
pub(super) fn some_of(names: &[String]) -> String {
    match names.split_at_checked(NAMED) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {} more", first.join(", "), rest.len())
        }
        _ => names.join(", "),
    }
}
