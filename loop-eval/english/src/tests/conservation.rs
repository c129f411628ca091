//! Every word counts: a sentence without one of its words is another sentence.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::criteria;
use crate::parse;

/// The words that may add nothing: articles, auxiliaries, and what a note leaves out.
const EMPTY_WORDS: &str = "a an the its is are has have should be does to of by as in on with that for \
    and exactly shown visible appears shows containing goes equals";

const ITEMS: &[&str] = &[
    "every row",
    "no row",
    "the first row",
    "exactly 2 cards",
    "at least 3 rows",
    "the \"Acme\" row",
    "the last card in the sidebar",
    "a new row",
];
const DETAILS: &[&str] = &[
    "has the status \"Paid\"",
    "shows \"Paid\" or \"Due\"",
    "has a price of less than $20",
    "has priority 4",
    "is selected",
];
const VALUES: &[&str] = &[
    "the grand total",
    "the cart count",
    "the price of \"Lamp\"",
    "the tax in the summary",
    "the number of rows",
];
const AMOUNTS: &[&str] = &[
    "is 5",
    "is not 5",
    "is never more than 9",
    "is at least 2",
    "goes up by 10%",
    "goes down by 2",
    "stops at 0",
    "doubles",
    "equals the unit price times the quantity",
    "is between 2 and 7",
    "never changes",
];
const WHOLES: &[&str] = &[
    "the table is sorted by due date, descending",
    "only rows containing \"Acme\" are shown",
    "the list has one more item",
    "no request is sent to /api/orders",
    "no console errors except \"favicon\"",
    "the user is told that the name is too short",
    "an error appears for a negative amount",
    "the booking is not accepted",
    "a new tab is opened",
    "\"Ada\" is shown, and \"Bob\" is not",
    "the red ball never flickers",
];
const MOMENTS: &[&str] = &[
    "",
    "after clicking \"Save\", ",
    "on each click, ",
    "before step 3, ",
    "while the dialog is visible, ",
    "after typing a long name, ",
];

fn sentences() -> impl Strategy<Value = String> {
    let pairs =
        |subjects, said| (select(subjects), select(said)).prop_map(|(a, b)| format!("{a} {b}"));
    let clauses = prop_oneof![
        pairs(ITEMS, DETAILS),
        pairs(VALUES, AMOUNTS),
        select(WHOLES).prop_map(str::to_owned)
    ];
    (select(MOMENTS), clauses).prop_map(|(moment, clause)| format!("{moment}{clause}"))
}

/// Each clause's formula and context, if all are understood.
fn meaning(text: &str) -> Option<Vec<(String, Vec<String>)>> {
    parse(text).ok()?.into_iter().map(|it| Some((it.reads_as()?, it.ignored))).collect()
}

/// Those of a sentence's words that matter, and that can be left out unnoticed all the same.
fn lost_words(text: &str, matters: impl Fn(&str) -> bool) -> Vec<&str> {
    let Some(whole) = meaning(text) else { return Vec::new() };
    let words: Vec<&str> = text.split(' ').collect();
    let is_lost = |at: &usize| {
        let shorter = [&words[..*at], &words[at + 1..]].concat().join(" ");
        matters(words[*at]) && meaning(&shorter).as_ref() == Some(&whole)
    };
    (0..words.len()).filter(is_lost).map(|at| words[at]).collect()
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn deleting_a_word_changes_the_reading_or_refuses_it(text in sentences()) {
        prop_assume!(meaning(&text).is_some());
        let matters = |word: &str| !EMPTY_WORDS.split(' ').any(|it| it == word.trim_end_matches(','));
        prop_assert_eq!(lost_words(&text, matters), Vec::<&str>::new());
    }

    #[test]
    fn no_quoted_text_or_number_of_the_corpus_is_lost(text in select(criteria())) {
        let is_once = |word: &str| text.matches(word).count() == 1;
        let matters = |word: &str| (word.contains('"') || word.parse::<u32>().is_ok()) && is_once(word);
        prop_assert_eq!(lost_words(&text, matters), Vec::<&str>::new());
    }
}
