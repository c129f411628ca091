//! The corpus of criteria, and the laws of the language.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::audit::keeps_everything;
use super::token::sentences;
use super::{claims, fuel_for, parse};
use crate::{Clause, CriteriaError};

/// One criterion a line, with `\n` for a line break. `##` starts a section.
const CORPUS: &str = include_str!("corpus.txt");

fn table(lines: &str) -> String {
    let mut table = String::new();
    for line in lines.lines().filter(|line| !line.is_empty()) {
        writeln!(table, "{line}").unwrap();
        for clause in
            parse(&line.replace("\\n", "\n")).unwrap().iter().filter(|_| !line.starts_with("##"))
        {
            match clause.misreading() {
                None => writeln!(table, "    = {}", clause.reads_as().unwrap()),
                Some(misreading) => {
                    writeln!(table, "    ? {}", &clause.text()[misreading.span.clone()])
                }
            }
            .unwrap();
        }
    }
    table
}

#[test]
fn the_corpus_is_read_as_reviewed() {
    insta::assert_snapshot!("corpus", table(CORPUS));
}

fn criteria() -> Vec<String> {
    let lines = CORPUS.lines().filter(|line| !line.is_empty() && !line.starts_with("##"));
    lines.map(|line| line.replace("\\n", "\n")).collect()
}

fn readings(text: &str) -> Vec<Option<String>> {
    parse(text).unwrap_or_default().iter().map(Clause::reads_as).collect()
}

fn assert_restorable(text: &str) {
    for clause in parse(text).unwrap_or_default() {
        match (clause.reads_as(), clause.misreading()) {
            (Some(sentence), _) => {
                assert_eq!(Clause::restore(clause.text(), &sentence), Some(clause))
            }
            (None, misreading) => {
                assert!(clause.text().get(misreading.unwrap().span.clone()).is_some())
            }
        }
    }
}

#[test]
fn taste_is_never_understood() {
    let (_, section) = CORPUS.split_once("## Not to be understood\n").unwrap();
    for line in section.lines().take_while(|line| !line.starts_with("##")) {
        assert!(readings(line).contains(&None), "{line}");
    }
}

#[test]
fn a_suggestion_is_understood_and_keeps_the_negation() {
    let clauses = parse("the total is frankly never NaN").unwrap();
    let misreading = clauses[0].misreading().unwrap();
    assert_eq!(&clauses[0].text()[misreading.span.clone()], "frankly");
    assert_eq!(misreading.suggestion, "the total is never NaN");
}

#[test]
fn a_reading_that_loses_a_number_or_a_text_is_caught() {
    let keeps = |text: &str, reading: &str| {
        let (tokens, read) = (sentences(text).concat(), sentences(reading));
        keeps_everything(&tokens, 0..tokens.len(), &[], &claims(&read, &fuel_for(&read)).unwrap())
    };
    assert!(keeps("the total is 5 within 500 ms", "the total is 5 within 0.5 seconds"));
    assert!(!keeps("the total is 5 or 6", "the total is 5"));
    assert!(!keeps("three rows within 9 seconds", "a row appears within 9 seconds"));
    assert!(!keeps("\"Saved\" and NaN", "no garbage text"));
}

#[test]
fn a_given_that_denies_something_is_never_dropped() {
    let given =
        |premise| readings(&format!("Given {premise}\nWhen I click \"Go\"\nThen \"Done\" appears"));
    assert_eq!(given("I am a customer").len(), 1);
    assert_eq!(given("I am not a customer")[0], None);
    assert_eq!(
        given("the list is not empty")[0].as_deref(),
        Some("before clicking \"Go\", the list is not empty at some point")
    );
}

#[test]
fn empty_and_oversized_criteria_are_refused() {
    assert_eq!(parse(" \n- \n"), Err(CriteriaError::Empty));
    assert!(matches!(
        parse(&"x".repeat(20_001)),
        Err(CriteriaError::TooLarge { unit: "characters", .. })
    ));
    assert!(matches!(
        parse(&"no NaN. ".repeat(201)),
        Err(CriteriaError::TooLarge { unit: "clauses", .. })
    ));
}

#[test]
fn repetitive_criteria_come_to_an_end() {
    for phrase in ["the row in ", "after clicking Save and ", "either a or ", "NaN, ", "is not "] {
        assert!(
            readings(&format!("{} wobbles badly", phrase.repeat(20))).contains(&None),
            "{phrase}"
        );
    }
}

/// Words of the corpus in any order.
fn word_salad() -> impl Strategy<Value = String> {
    let words: Vec<&str> = CORPUS.split_whitespace().collect();
    prop::collection::vec(prop::sample::select(words), 1..9).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_text_is_read_or_refused(text in "(\\PC|[ \"'`.,:/\\[{$0-9x\n-]){0,40}") {
        assert_restorable(&text);
    }

    #[test]
    fn canonical_sentences_parse_back(text in prop::sample::select(criteria())) {
        assert_restorable(&text);
    }

    #[test]
    fn any_words_are_read_or_refused(text in word_salad()) {
        assert_restorable(&text);
    }

    #[test]
    fn a_negation_changes_the_reading_or_is_refused(
        text in prop::sample::select(criteria()),
        place: prop::sample::Index,
        negation in prop::sample::select(vec!["not", "never", "no", "without"]),
    ) {
        let claims = |text: &str| {
            let sentences = sentences(text);
            claims(&sentences, &fuel_for(&sentences))
        };
        let before = claims(&text);
        // A scenario's title is no claim, negated or not.
        prop_assume!(before.is_some() && !text.starts_with("Scenario"));
        let mut words: Vec<&str> = text.split(' ').collect();
        words.insert(place.index(words.len()), negation);
        prop_assert_ne!(claims(&words.join(" ")), before, "{}", words.join(" "));
    }
}
