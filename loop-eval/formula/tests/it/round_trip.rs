//! A print has one meaning, and the parser takes nothing but prints.

use loop_formula::Formula;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::generate::formulas;

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_formula_parses_back_from_its_print(formula in formulas()) {
        let print = formula.to_string();
        let read = Formula::parse(&print);
prop_assert!(read.as_ref() == Some(&formula), "{print}\nwas read as {read:?}");
    }

    #[test]
    fn a_damaged_print_is_another_formula_or_none(formula in formulas(), place: prop::sample::Index) {
        let mut characters: Vec<char> = formula.to_string().chars().collect();
        characters.remove(place.index(characters.len()));
        let damaged: String = characters.into_iter().collect();
        if let Some(other) = Formula::parse(&damaged) {
            prop_assert_eq!(other.to_string(), damaged);
            prop_assert_ne!(other, formula);
        }
    }
}

#[test]
fn english_is_no_formula() {
    for text in ["", "the total is 5", "The total is 5 at the end", "no errors", &"(".repeat(5000)]
    {
        assert_eq!(Formula::parse(text), None, "{text}");
    }
}
