//! A formula's answer, from those of its claims.

use std::sync::Arc;

use loop_formula::Formula;

use super::outcome::Outcome;
use super::reading::Moment;
use super::reading::{Reading, Sighting};

/// How a recording ended.
pub(super) struct Finish<'a> {
    pub(super) at: &'a Moment,
    /// Why it stopped short, if it did. What had not come by then proves nothing.
    pub(super) cut_short: Option<&'a str>,
}

/// The answer for a formula, given those of its claims in the order of [`Formula::claims`].
pub(super) fn combine(
    formula: &Formula,
    claims: &mut impl Iterator<Item = Outcome>,
    finish: &Finish<'_>,
) -> Outcome {
    let mut each = |parts: &[Formula]| -> Vec<Outcome> {
        parts.iter().map(|part| combine(part, claims, finish)).collect()
    };
    match formula {
        Formula::Claim(_) => claims.next().unwrap_or(Outcome::Undecided(String::new(), None)),
        Formula::Not(inner) => opposite(combine(inner, claims, finish), finish),
        Formula::All(parts) => worst(each(parts)),
        Formula::Any(parts) => best(each(parts)),
        Formula::If(premise, result) => {
            let unmet = opposite(combine(premise, claims, finish), finish);
            best(vec![combine(result, claims, finish), unmet])
        }
        Formula::Readings(parts) => {
            let outcomes = each(parts);
            if outcomes.iter().all(|it| rank(it) == rank(&outcomes[0])) {
                return worst(outcomes);
            }
            let told = |(part, outcome): (&Formula, &Outcome)| match outcome {
                Outcome::Pass(_) => format!("`{part}` passes"),
                Outcome::Fail(_) => format!("`{part}` fails"),
                Outcome::Undecided(..) => format!("`{part}` is inconclusive"),
            };
            let told: Vec<String> = parts.iter().zip(&outcomes).map(told).collect();
            let exact: Vec<String> = parts.iter().map(|part| format!("`{part}`")).collect();
            Outcome::Undecided(
                format!("it can be read in ways that disagree: {}", told.join(", and ")),
                Some(format!("Write the one that is meant: {}.", exact.join(" or "))),
            )
        }
    }
}

fn rank(outcome: &Outcome) -> u8 {
    match outcome {
        Outcome::Fail(_) => 0,
        Outcome::Undecided(..) => 1,
        Outcome::Pass(_) => 2,
    }
}

/// The first failure, or else the first that is undecided.
pub(super) fn worst(outcomes: Vec<Outcome>) -> Outcome {
    outcomes.into_iter().min_by_key(rank).unwrap_or(Outcome::Undecided(String::new(), None))
}

fn best(outcomes: Vec<Outcome>) -> Outcome {
    outcomes.into_iter().rev().max_by_key(rank).unwrap_or(Outcome::Undecided(String::new(), None))
}

fn opposite(outcome: Outcome, finish: &Finish<'_>) -> Outcome {
    match (outcome, finish.cut_short) {
        (Outcome::Pass(evidence), _) => {
            let reading = Arc::new(Reading::new(false, "", evidence.clone()));
            Outcome::fail_at(&Sighting { at: finish.at.clone(), reading }, evidence)
        }
        (Outcome::Fail(_), Some(why)) => {
            Outcome::Undecided(format!("it held so far, but {why}"), None)
        }
        (Outcome::Fail(finding), None) => Outcome::Pass(finding.message),
        (undecided @ Outcome::Undecided(..), _) => undecided,
    }
}
