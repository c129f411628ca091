//! Examples and laws of the comparison. A check is a letter, and finds at most one issue.

mod ending;
mod examples;
mod laws;

use loop_diff::Round;
use loop_eval::{Issue, Severity, Verdict};

fn issue(check: char) -> Issue {
    Issue::new("garbage_text", Severity::Major, &check.to_string(), "the total")
}

fn ids(checks: &str) -> Vec<String> {
    checks.chars().map(|check| issue(check).id).collect()
}

/// A round of the checks a to e, in which those in `failing` fail and those in `undecided` do not end.
fn round(failing: &str, undecided: &str) -> Round {
    let issues: Vec<_> = failing.chars().map(issue).collect();
    let decided: Vec<_> =
        ('a'..='e').filter(|check| !undecided.contains(*check)).map(String::from).collect();
    let verdict = match (failing, undecided) {
        ("", "") => Verdict::Pass,
        ("", _) => Verdict::Inconclusive,
        _ => Verdict::Fail,
    };
    Round::new(verdict, &issues, &decided)
}
