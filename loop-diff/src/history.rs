//! The fold of rounds into open issues, progress and status.

use std::collections::HashSet;

use loop_eval::Verdict;

use crate::round::{Finding, Round};

/// How many failing rounds in a row must fix nothing before a loop is said to make no progress.
const STALL_ROUNDS: usize = 2;

/// How a round's issues compare with those that were open before it, by id.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Diff {
    /// Were open, were looked for, and are gone.
    pub fixed: Vec<String>,
    /// Were open, and are still there.
    pub unchanged: Vec<String>,
    /// Were not open.
    pub new: Vec<String>,
    /// Were open, and their check did not run to its end. They stay open.
    pub unverified: Vec<String>,
    /// Those of `new` that had been fixed before: the loop is thrashing.
    pub returned: Vec<String>,
}

/// Advice on whether to go on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// The last round failed, and another is worth making.
    Running,
    /// The last round passed.
    Passed,
    /// The last round failed, and the rounds are used up.
    MaxIterations,
    /// The last rounds failed, and fixed nothing that had not been fixed before.
    NoProgress,
    /// The last round could not be decided.
    Inconclusive,
}

/// The rounds of a loop so far.
#[derive(Debug, Clone, Default)]
pub struct History {
    rounds: usize,
    verdict: Option<Verdict>,
    open: Vec<Finding>,
    ever_fixed: HashSet<String>,
    stalled: usize,
}

impl History {
    /// Adds the next round, and compares it with the issues that are open.
    pub fn push(&mut self, round: &Round) -> Diff {
        let had_issues = !self.open.is_empty();
        let diff = self.compare(round);
        self.open.retain(|finding| diff.unverified.contains(&finding.id));
        self.open.extend(round.found.iter().cloned());

        // Fixing an issue for the second time is thrashing, not progress.
        let progressed = diff.fixed.iter().any(|id| !self.ever_fixed.contains(id));
        self.ever_fixed.extend(diff.fixed.iter().cloned());
        if progressed || round.verdict == Verdict::Pass {
            self.stalled = 0;
        } else if had_issues && round.verdict == Verdict::Fail {
            self.stalled += 1;
        }
        self.rounds += 1;
        self.verdict = Some(round.verdict);
        diff
    }

    /// The advice after the last round, for a loop that is meant to take at most `max_rounds`.
    pub fn status(&self, max_rounds: usize) -> Status {
        match self.verdict {
            Some(Verdict::Pass) => Status::Passed,
            Some(Verdict::Inconclusive) => Status::Inconclusive,
            Some(Verdict::Fail) if self.rounds >= max_rounds => Status::MaxIterations,
            Some(Verdict::Fail) if self.stalled >= STALL_ROUNDS => Status::NoProgress,
            Some(Verdict::Fail) | None => Status::Running,
        }
    }

    pub(crate) fn was_ever_fixed(&self, id: &str) -> bool {
        self.ever_fixed.contains(id)
    }

    fn compare(&self, round: &Round) -> Diff {
        let holds = |findings: &[Finding], id: &str| findings.iter().any(|other| other.id == id);
        let mut diff = Diff::default();
        for Finding { id, .. } in &round.found {
            if holds(&self.open, id) {
                diff.unchanged.push(id.clone());
                continue;
            }
            diff.new.push(id.clone());
            if self.ever_fixed.contains(id) {
                diff.returned.push(id.clone());
            }
        }
        for gone in self.open.iter().filter(|finding| !holds(&round.found, &finding.id)) {
            let looked_for = round.decided.contains(&gone.check);
            let list = if looked_for { &mut diff.fixed } else { &mut diff.unverified };
            list.push(gone.id.clone());
        }
        diff
    }
}

impl<'a> FromIterator<&'a Round> for History {
    fn from_iter<I: IntoIterator<Item = &'a Round>>(rounds: I) -> Self {
        let mut history = Self::default();
        for round in rounds {
            history.push(round);
        }
        history
    }
}
