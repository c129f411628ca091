use loop_diff::{Diff, History, Round, Status};

use crate::{ids, round};

/// The status after rounds in which these checks fail.
fn status(failing: &[&str], max_rounds: usize) -> Status {
    let rounds: Vec<_> = failing.iter().map(|failing| round(failing, "")).collect();
    rounds.iter().collect::<History>().status(max_rounds)
}

#[test]
fn each_issue_is_fixed_unchanged_new_or_unverified() {
    let mut history = History::from_iter([&round("abc", "")]);
    let expected = Diff {
        fixed: ids("a"),
        unchanged: ids("b"),
        new: ids("d"),
        unverified: ids("c"),
        returned: Vec::new(),
    };
    assert_eq!(history.push(&round("bd", "c")), expected);
}

#[test]
fn an_unverified_issue_stays_open() {
    let mut history = History::from_iter([&round("ab", "")]);
    assert_eq!(history.push(&Round::unobserved()).unverified, ids("ab"));
    assert_eq!(history.status(5), Status::Inconclusive);
    let diff = history.push(&round("b", ""));
    assert_eq!((diff.fixed, diff.unchanged), (ids("a"), ids("b")));
}

#[test]
fn a_fixed_issue_that_comes_back_is_new_and_returned() {
    let mut history = History::from_iter([&round("a", ""), &round("b", "")]);
    let diff = history.push(&round("ac", ""));
    assert_eq!((diff.new, diff.returned), (ids("ac"), ids("a")));
}

#[test]
fn two_rounds_that_fix_nothing_are_no_progress() {
    assert_eq!(status(&["ab", "ab"], 9), Status::Running);
    assert_eq!(status(&["ab", "ab", "abc"], 9), Status::NoProgress);
    assert_eq!(status(&["ab", "ab", "ab", "b"], 9), Status::Running);
}

#[test]
fn trading_one_issue_for_another_and_back_is_no_progress() {
    assert_eq!(status(&["a", "b", "a", "b", "a"], 9), Status::NoProgress);
}

#[test]
fn a_failure_after_a_pass_starts_afresh() {
    assert_eq!(status(&["a", "a", "a", "", "a", "a"], 9), Status::Running);
}

#[test]
fn the_limit_is_advice() {
    assert_eq!(status(&["ab", "b"], 2), Status::MaxIterations);
    assert_eq!(status(&["ab", "b", ""], 2), Status::Passed);
}
