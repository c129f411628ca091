//! The corpus of criteria, and the laws of the language.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::audit::keeps_everything;
use super::refusal::CONSTRUCTIONS;
use super::token::sentences;
use super::{CriteriaError, Vocabulary, parse, parse_with};
use loop_formula::{Clause, Formula};

mod conservation;
mod footage;
mod recorded;
mod shop;

/// One criterion a line, with `\n` for a line break. `##` starts a section.
const CORPUS: &str = include_str!("../corpus.txt");

fn table(lines: &str, vocabulary: &Vocabulary) -> String {
    let mut table = String::new();
    for line in lines.lines().filter(|line| !line.is_empty()) {
        writeln!(table, "{line}").unwrap();
        for clause in parse_with(&line.replace("\\n", "\n"), vocabulary)
            .unwrap()
            .iter()
            .filter(|_| !line.starts_with("##"))
        {
            match clause.misreading() {
                None if clause.ignored.is_empty() => {
                    writeln!(table, "    = {}", clause.reads_as().unwrap())
                }
                None => writeln!(
                    table,
                    "    = {}\n      ignored: {}",
                    clause.reads_as().unwrap(),
                    clause.ignored.join(" | ")
                ),
                Some(misreading) => {
                    writeln!(table, "    ? {}", &clause.text[misreading.span.clone()])
                }
            }
            .unwrap();
        }
    }
    table
}

#[test]
fn the_corpus_is_read_as_reviewed() {
    insta::assert_snapshot!("corpus", table(CORPUS, &Vocabulary::default()));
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
                assert_eq!(Formula::parse(&sentence).as_ref(), clause.reading.as_ref().ok())
            }
            (None, misreading) => {
                assert!(clause.text.get(misreading.unwrap().span.clone()).is_some())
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
    assert_eq!(&clauses[0].text[misreading.span.clone()], "frankly");
    assert_eq!(misreading.suggestion, "the total is never NaN");
}

#[test]
fn a_reading_that_loses_a_number_or_a_text_is_caught() {
    let keeps = |text: &str, reading: &str| {
        let tokens = sentences(text).concat();
        let read = parse(reading).unwrap().remove(0).reading.unwrap();
        keeps_everything(&tokens, 0..tokens.len(), &[], &[read.claims()[0].clone()])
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

#[test]
fn the_longest_criteria_come_to_an_end() {
    let clauses = parse(&"in the cart ".repeat(1500)).unwrap();
    assert!(clauses.iter().all(|it| it.misreading().is_some()));
}

#[test]
fn a_refusal_names_a_construction_whose_example_is_understood() {
    for (_, name, example) in CONSTRUCTIONS {
        assert!(!readings(example).contains(&None), "{name}: {example}");
    }
    let refusal = |text| parse(text).unwrap()[0].misreading().unwrap().clone();
    assert!(
        refusal("the table ends up sorted whichever way").suggestion.contains("sorted by price")
    );
    assert!(
        refusal("Users can manage rules").suggestion.starts_with("What would be on the screen")
    );
    assert!(!refusal("the audio never wavers").suggestion.contains("never"));
}

#[test]
fn a_formula_typed_as_criteria_means_itself() {
    let printed = criteria().into_iter().flat_map(|it| readings(&it)).flatten();
    // In English, "a request" is one that a script sends, and "the number of stars" is one value.
    let is_idiom = |it: &str| {
        ["a request ", "the number of stars", "the number of hits"]
            .iter()
            .any(|idiom| it.starts_with(idiom))
    };
    let others: Vec<String> =
        printed.filter(|it| !is_idiom(it) && readings(it) != [Some(it.clone())]).collect();
    assert!(
        others.is_empty(),
        "{:#?}",
        others.iter().map(|it| (it, readings(it))).collect::<Vec<_>>()
    );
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
        let claims = |text: &str| readings(text).into_iter().collect::<Option<Vec<_>>>();
let before = claims(&text);
        // A scenario's title is no claim, negated or not.
        prop_assume!(before.is_some() && !text.starts_with("Scenario"));
// In "no A or no B", the second only repeats the first.
prop_assume!(negation != "no" || !text.contains(" or "));
        let mut words: Vec<&str> = text.split(' ').collect();
        words.insert(place.index(words.len()), negation);
        let negated = words.join(" ");
let is_listed = parse(&negated).unwrap().iter().flat_map(|it| &it.ignored).any(|it| it.contains(negation));
prop_assert!(is_listed || claims(&negated) != before, "{}", negated);
    }
}
