//! The rules that end a match. A turn is written as the checks that fail in it, in capitals if
//! their issues are minor, or as `!` for a broken app and `?` for one that cannot be judged.

use loop_diff::{MatchEnding, Round, Standing, Turn, ending};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{ids, round};

fn turn(text: &str) -> Turn {
    let blocking = ids(&text.replace(|check: char| !check.is_lowercase(), ""));
    let (standing, round) = match text {
        "!" => (Standing::Broken, Round::unobserved()),
        "?" => (Standing::Blocked, Round::unobserved()),
        _ if blocking.is_empty() => (Standing::Accepted, round(&text.to_lowercase(), "")),
        _ => (Standing::Revise, round(&text.to_lowercase(), "")),
    };
    Turn::Reviewed { standing, round, blocking }
}

/// After how many turns a match ends, and why.
fn play(texts: &[impl AsRef<str>], max_rounds: usize) -> Option<(usize, MatchEnding)> {
    let turns: Vec<_> = texts.iter().map(|text| turn(text.as_ref())).collect();
    (0..=turns.len()).find_map(|count| Some((count, ending(&turns[..count], max_rounds)?)))
}

#[test]
fn each_rule_ends_a_match_at_its_round() {
    for (texts, expected) in [
        (&["ab", "b", "C"][..], Some((3, MatchEnding::Accepted))),
        (&["a", "a", "a", "a"], Some((4, MatchEnding::Stalled))),
        (&["ab", "ab", "ab", "b", "b", "b"], None),
        (&["a", "ab", "abc", "abcd"], Some((4, MatchEnding::Stalled))),
        (&["a", "b", "a"], Some((3, MatchEnding::Thrashing))),
        (&["a", "?"], Some((2, MatchEnding::Blocked))),
        (&["a", "!", "!"], Some((3, MatchEnding::Blocked))),
    ] {
        assert_eq!(play(texts, 8), expected, "{texts:?}");
    }
    assert_eq!(play(&["ab", "b"], 2), Some((2, MatchEnding::MaxRounds)));
    assert_eq!(ending(&[turn("a"), Turn::GeneratorFailed], 1), Some(MatchEnding::Blocked));
    assert_eq!(ending(&[Turn::Stopped], 8), Some(MatchEnding::Stopped));
}

#[test]
fn thrashing_goes_before_a_stall_and_both_before_the_limit() {
    assert_eq!(play(&["ab", "b", "b", "b", "ab"], 5), Some((5, MatchEnding::Thrashing)));
    assert_eq!(play(&["a", "a", "a", "a"], 4), Some((4, MatchEnding::Stalled)));
}

#[test]
fn a_broken_app_is_feedback_first() {
    assert_eq!(play(&["!", "a", "!", "b", "!", ""], 8), Some((6, MatchEnding::Accepted)));
    assert_eq!(play(&["a", "a", "a", "!", ""], 8), Some((5, MatchEnding::Accepted)));
    assert_eq!(play(&["a", "!", "a", "!", "a"], 8), Some((5, MatchEnding::Stalled)));
}

#[test]
fn minor_issues_are_neither_progress_nor_thrashing() {
    assert_eq!(play(&["aB", "a", "aB", "a"], 8), Some((4, MatchEnding::Stalled)));
}

fn texts() -> impl Strategy<Value = Vec<String>> {
    let choices = vec!["a", "b", "c", "ab", "bc", "abc", "aD", "cd", "abcd", "!", "D"];
    prop::collection::vec(prop::sample::select(choices).prop_map(String::from), 12)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_match_ends_within_its_rounds_for_a_reason_that_holds(texts in texts(), max in 1..=12usize) {
        let (count, ending) = play(&texts, max).unwrap();
        let (last, earlier) = texts[..count].split_last().unwrap();
        prop_assert!(count <= max);
        prop_assert_eq!(ending == MatchEnding::Accepted, last == "D");
        let stays_broken = last == "!" && earlier.last() == Some(last);
        prop_assert_eq!(ending == MatchEnding::Blocked, stays_broken);
        let has = |text: &String, check: char| text.to_lowercase().contains(check);
        let is_back = |check: char| {
            let mut since = earlier.iter().filter(|it| *it != "!").skip_while(|it| !has(it, check));
            since.next().is_some() && since.last().is_some_and(|it| !has(it, check))
        };
        let has_relapsed = last.chars().filter(char::is_ascii_lowercase).any(is_back);
        prop_assert_eq!(ending == MatchEnding::Thrashing, has_relapsed);
        prop_assert!(ending != MatchEnding::Stalled || count >= 4);
        prop_assert!(ending != MatchEnding::MaxRounds || count == max);
    }

    #[test]
    fn a_higher_limit_changes_only_an_ending_by_the_limit(texts in texts(), max in 1..12usize) {
        let (low, high) = (play(&texts, max).unwrap(), play(&texts, max + 1).unwrap());
        prop_assert!(low == high || (low.1 == MatchEnding::MaxRounds && high.0 == max + 1));
    }
}
