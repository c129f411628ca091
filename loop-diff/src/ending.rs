//! When a match between a generator and the analyst is over, and why.

use std::collections::HashSet;

use crate::{History, Round};

/// How many rounds in a row must bring no improvement before a match has stalled.
const STALL_ROUNDS: usize = 3;
/// How many rounds in a row an app must be broken before a match is blocked.
const BROKEN_ROUNDS: usize = 2;

/// What a review made of the app.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It is good enough.
    Accepted,
    /// It was judged, and has issues to fix.
    Revise,
    /// It could not be started, seen or judged, which the generator may be able to put right.
    Broken,
    /// It cannot be judged, whatever the generator does.
    Blocked,
}

/// What became of one round of a match.
#[derive(Debug, Clone, PartialEq)]
pub enum Turn {
    /// The generator ran, and its work was reviewed.
    Reviewed {
        /// The review's answer.
        standing: Standing,
        /// What it found and what it looked for.
        round: Round,
        /// The ids of the issues that stand in the way of acceptance.
        blocking: Vec<String>,
    },
    /// The generator failed or timed out.
    GeneratorFailed,
    /// The user stopped it.
    Stopped,
}

/// Why a match is over. Where several hold, the first of these is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MatchEnding {
    /// The user stopped it.
    Stopped,
    /// The last round was accepted.
    Accepted,
    /// The generator failed, the app stayed broken, or it cannot be judged.
    Blocked,
    /// An issue that had been fixed is back.
    Thrashing,
    /// Three rounds in a row brought no improvement.
    Stalled,
    /// The rounds are used up.
    MaxRounds,
}

/// Why a match is over after its last turn. Nothing if it goes on.
///
/// A round is an improvement if it fixes a blocking issue for the first time. The first round that
/// can be judged is one too, since it has nothing to be compared with.
pub fn ending(turns: &[Turn], max_rounds: usize) -> Option<MatchEnding> {
    let mut tally = MatchTally::default();
    for turn in turns {
        if let Turn::Reviewed { standing, round, blocking } = turn {
            tally.add(*standing, round, blocking);
        }
    }
    match turns.last()? {
        Turn::Stopped => Some(MatchEnding::Stopped),
        Turn::Reviewed { standing: Standing::Accepted, .. } => Some(MatchEnding::Accepted),
        Turn::GeneratorFailed | Turn::Reviewed { standing: Standing::Blocked, .. } => {
            Some(MatchEnding::Blocked)
        }
        _ if tally.broken >= BROKEN_ROUNDS => Some(MatchEnding::Blocked),
        _ if tally.has_relapsed => Some(MatchEnding::Thrashing),
        // The generator is told that it broke the app before it is given up on.
        _ if tally.idle >= STALL_ROUNDS && tally.broken == 0 => Some(MatchEnding::Stalled),
        _ => (tally.rounds >= max_rounds).then_some(MatchEnding::MaxRounds),
    }
}

#[derive(Default)]
struct MatchTally<'a> {
    history: History,
    rounds: usize,
    has_baseline: bool,
    /// The issues that have blocked acceptance, and have never been fixed.
    owed: HashSet<&'a str>,
    /// How many of the last rounds were broken.
    broken: usize,
    /// How many of the last rounds brought no improvement.
    idle: usize,
    /// Whether the last round brought back a blocking issue.
    has_relapsed: bool,
}

impl<'a> MatchTally<'a> {
    fn add(&mut self, standing: Standing, round: &Round, blocking: &'a [String]) {
        self.rounds += 1;
        if standing == Standing::Broken {
            // All that fails or vanishes with the app says nothing of the single issues.
            (self.broken, self.idle, self.has_relapsed) = (self.broken + 1, self.idle + 1, false);
            return;
        }
        let diff = self.history.push(round);
        let paid = diff.fixed.iter().filter(|id| self.owed.remove(id.as_str())).count();
        self.idle = if paid > 0 || !self.has_baseline { 0 } else { self.idle + 1 };
        self.has_relapsed = diff.returned.iter().any(|id| blocking.contains(id));
        let unfixed = blocking.iter().filter(|id| !self.history.was_ever_fixed(id));
        self.owed.extend(unfixed.map(String::as_str));
        (self.broken, self.has_baseline) = (0, true);
    }
}
