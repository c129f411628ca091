//! The lines of a video's or a game's spec.

use loop_formula::{Formula, Medium};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::table;
use crate::{Vocabulary, parse_with};

/// Model-written, one a line.
const CLIPS: &str = include_str!("clips.txt");
const GAMES: &str = include_str!("games.txt");

#[test]
fn lines_about_clips_are_read_as_reviewed() {
    insta::assert_snapshot!("clips", table(CLIPS, &Vocabulary::of(Medium::Clip)));
}

#[test]
fn lines_about_games_are_read_as_reviewed() {
    insta::assert_snapshot!("games", table(GAMES, &Vocabulary::of(Medium::Game)));
}

#[test]
fn a_formula_about_a_clip_means_itself() {
    let readings = |text: &str| -> Vec<_> {
        let clauses = parse_with(text, &Vocabulary::of(Medium::Clip)).unwrap();
        clauses.iter().map(|it| it.reads_as()).collect()
    };
    // In English, what is always in a place is also always there. A caption is stored as a label.
    let is_idiom = |it: &String| it.starts_with("\"@studio\" is always") || it.contains("caption");
    let printed = CLIPS.lines().flat_map(readings).flatten().filter(|it| !is_idiom(it));
    let others: Vec<_> = printed
        .map(|it| (readings(&it), it))
        .filter(|(read, it)| *read != [Some(it.clone())])
        .collect();
    assert!(others.is_empty(), "{others:#?}");
}

fn word_salad() -> impl Strategy<Value = String> {
    let words: Vec<&str> = CLIPS.split_whitespace().chain(GAMES.split_whitespace()).collect();
    prop::collection::vec(prop::sample::select(words), 1..9).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_words_are_read_or_refused(text in word_salad(), is_game: bool) {
        let vocabulary = Vocabulary::of(if is_game { Medium::Game } else { Medium::Clip });
        for clause in parse_with(&text, &vocabulary).unwrap_or_default() {
            match clause.reads_as() {
                Some(sentence) => prop_assert_eq!(Formula::parse(&sentence), clause.reading.ok()),
                None => prop_assert!(clause.text.get(clause.misreading().unwrap().span.clone()).is_some()),
            }
        }
    }
}
