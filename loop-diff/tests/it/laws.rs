use std::collections::BTreeSet;

use loop_diff::{History, Round, Status};
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::RngSeed;

use crate::{ids, round};

fn checks() -> impl Strategy<Value = String> {
    subsequence(vec!['a', 'b', 'c', 'd', 'e'], 0..=3).prop_map(String::from_iter)
}

fn rounds() -> impl Strategy<Value = Vec<(String, String)>> {
    prop::collection::vec((checks(), checks()), 1..10)
}

fn sorted(lists: &[&Vec<String>]) -> Vec<String> {
    let mut all: Vec<_> = lists.iter().copied().flatten().cloned().collect();
    all.sort();
    all
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_issue_is_lost_or_counted_twice(rounds in rounds()) {
        let (mut history, mut open) = (History::default(), Vec::new());
        for (failing, undecided) in &rounds {
            let diff = history.push(&round(failing, undecided));
            prop_assert_eq!(sorted(&[&diff.unchanged, &diff.new]), sorted(&[&ids(failing)]));
            prop_assert_eq!(sorted(&[&diff.fixed, &diff.unchanged, &diff.unverified]), open);
            open = sorted(&[&diff.unchanged, &diff.new, &diff.unverified]);
        }
    }

    #[test]
    fn nothing_is_fixed_that_was_not_looked_for(rounds in rounds()) {
        let mut history = History::default();
        for (failing, undecided) in &rounds {
            let diff = history.push(&round(failing, undecided));
            prop_assert!(diff.fixed.iter().all(|id| !ids(undecided).contains(id)));
            prop_assert!(diff.unverified.iter().all(|id| ids(undecided).contains(id)));
        }
    }

    #[test]
    fn only_what_was_fixed_returns(rounds in rounds()) {
        let (mut history, mut fixed) = (History::default(), BTreeSet::new());
        for (failing, undecided) in &rounds {
            let diff = history.push(&round(failing, undecided));
            let back: Vec<_> = diff.new.iter().filter(|id| fixed.contains(*id)).cloned().collect();
            prop_assert_eq!(diff.returned, back);
            fixed.extend(diff.fixed);
        }
    }

    #[test]
    fn a_round_that_saw_nothing_changes_no_later_answer(rounds in rounds()) {
        let (mut plain, mut interrupted) = (History::default(), History::default());
        for (failing, undecided) in &rounds {
            let round = round(failing, undecided);
            interrupted.push(&Round::unobserved());
            prop_assert_eq!(plain.push(&round), interrupted.push(&round));
            prop_assert_eq!(plain.status(usize::MAX), interrupted.status(usize::MAX));
        }
    }

    #[test]
    fn only_a_pass_is_passed(rounds in rounds(), max_rounds in 1..10usize) {
        let mut history = History::default();
        for (failing, undecided) in &rounds {
            history.push(&round(failing, undecided));
            let passed = failing.is_empty() && undecided.is_empty();
            prop_assert_eq!(history.status(max_rounds) == Status::Passed, passed);
        }
    }
}
