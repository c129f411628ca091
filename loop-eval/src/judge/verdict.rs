//! A formula's answer, from those of its claims.

use std::sync::Arc;

use loop_formula::Formula;

use super::outcome::CheckOutcome;
use super::reading::Moment;
use super::reading::{ConditionReading, TimedReading};

/// How a recording ended.
pub(super) struct Finish<'a> {
    pub(super) at: &'a Moment,
    /// Why it stopped short, if it did. What had not come by then proves nothing.
    pub(super) cut_short: Option<&'a str>,
}

/// The answer for a formula, given those of its claims in the order of [`Formula::claims`].
pub(super) fn combine(
    formula: &Formula,
    claims: &mut impl Iterator<Item = CheckOutcome>,
    finish: &Finish<'_>,
) -> CheckOutcome {
    let mut each = |parts: &[Formula]| -> Vec<CheckOutcome> {
        parts.iter().map(|part| combine(part, claims, finish)).collect()
    };
    match formula {
        Formula::Claim(_) => claims.next().unwrap_or(CheckOutcome::Undecided(String::new(), None)),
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
            let told = |(part, outcome): (&Formula, &CheckOutcome)| match outcome {
                CheckOutcome::Pass(_) => format!("`{part}` passes"),
                CheckOutcome::Fail(_) => format!("`{part}` fails"),
                CheckOutcome::Undecided(..) => format!("`{part}` is inconclusive"),
            };
            let told: Vec<String> = parts.iter().zip(&outcomes).map(told).collect();
            let exact: Vec<String> = parts.iter().map(|part| format!("`{part}`")).collect();
            CheckOutcome::Undecided(
                format!("it can be read in ways that disagree: {}", told.join(", and ")),
                Some(format!("Write the one that is meant: {}.", exact.join(" or "))),
            )
        }
    }
}

fn rank(outcome: &CheckOutcome) -> u8 {
    match outcome {
        CheckOutcome::Fail(_) => 0,
        CheckOutcome::Undecided(..) => 1,
        CheckOutcome::Pass(_) => 2,
    }
}

/// The first failure, or else the first that is undecided.
pub(super) fn worst(outcomes: Vec<CheckOutcome>) -> CheckOutcome {
    outcomes.into_iter().min_by_key(rank).unwrap_or(CheckOutcome::Undecided(String::new(), None))
}

fn best(outcomes: Vec<CheckOutcome>) -> CheckOutcome {
    outcomes
        .into_iter()
        .rev()
        .max_by_key(rank)
        .unwrap_or(CheckOutcome::Undecided(String::new(), None))
}

fn opposite(outcome: CheckOutcome, finish: &Finish<'_>) -> CheckOutcome {
    match (outcome, finish.cut_short) {
        (CheckOutcome::Pass(evidence), _) => {
            let reading = Arc::new(ConditionReading::new(false, "", evidence.clone()));
            CheckOutcome::fail_at(&TimedReading { at: finish.at.clone(), reading }, evidence)
        }
        (CheckOutcome::Fail(_), Some(why)) => {
            CheckOutcome::Undecided(format!("it held so far, but {why}"), None)
        }
        (CheckOutcome::Fail(finding), None) => CheckOutcome::Pass(finding.message),
        (undecided @ CheckOutcome::Undecided(..), _) => undecided,
    }
}
