//! Readings that the grammar allows, and that the writer is unlikely to have meant.

use std::ops::Range;

use loop_formula::{Anchor, Claim, Condition, Description, Kind, Named, Predicate, StepRef, Thing};

use super::{SentenceReader, THEN};
use crate::grammar::Statement;
use crate::meaning::{Fact, Mark};
use crate::token::Token;
use crate::words::{COPULAS, has};

impl SentenceReader<'_> {
    /// Whether any other reading is to be preferred.
    pub(super) fn is_strained(&self, statement: &Statement, tokens: &Range<usize>) -> bool {
        let marks = || statement.front.iter().chain(&statement.marks);
        let goes_on = |at| {
            self.parser
                .eat(at, THEN)
                .or(self.parser.eat(at, "last|second|afterwards|later|finally|at the end"))
                .is_some()
        };
        let is_dangling =
            marks().any(|it| *it == Mark::First) && !(tokens.end..self.tokens.len()).any(goes_on);
        let is_recorded = self.parser.has_script() && self.parser.vocabulary.is_of_recording();
        // Of names with no quotes, "comes before" is about their places.
        let is_about_places = marks().any(|it| *it == Mark::Sequence)
            && tokens.clone().any(|at| self.parser.eat(at, "come~ before").is_some())
            && !self.tokens[tokens.clone()].iter().any(Token::has_quotes);
        is_dangling
            || is_recorded && is_about_places
            || is_recorded
                && (self.is_premise(statement, tokens)
                    || marks().any(|it| self.is_retelling(it, tokens)))
    }

    /// Whether a window opens at something that the script did, told in a way that neither a step
    /// nor a control's state will answer to: "after the task is handed to Ada".
    fn is_retelling(&self, mark: &Mark, tokens: &Range<usize>) -> bool {
        match mark {
            Mark::After(Anchor::Step(StepRef::Described {
                verb: None,
                words: Some(words),
                ..
            })) => {
                let is_known = |word: &str| self.parser.vocabulary.is_in_step(&word.to_lowercase());
                self.parser.is_loose() && !words.split(' ').any(is_known)
            }
            Mark::After(Anchor::Condition(condition)) => {
                let is_passive = self.tokens[tokens.clone()]
                    .windows(2)
                    .take_while(|it| it[0].key != ",")
                    .any(|it| {
                        has(COPULAS, &it[0].key)
                            && (it[1].key.ends_with("ed") || it[1].key == "paid")
                    });
                let has_kind = |it: &&Thing| matches!(&it.what, Description::Named(it) if it.kind.is_some_and(|it| it != Kind::Section));
                is_passive
                    && !matches!(condition, Condition::Is(_, Predicate::Visible | Predicate::Gone))
                    && !condition.things().iter().any(has_kind)
            }
            _ => false,
        }
    }

    /// Whether a clause opens its sentence with how things were left for it: "With no date chosen,".
    fn is_premise(&self, statement: &Statement, tokens: &Range<usize>) -> bool {
        let is_set =
            |at| self.parser.eat(at, "chosen|picked|selected|entered|typed|left|set to").is_some();
        self.tokens[0].key == "with"
            && self.tokens[..tokens.end].iter().all(|it| it.key != ",")
            && tokens.clone().any(is_set)
            && !statement.facts.iter().any(Fact::is_unwanted)
    }

    /// Whether a fragment is about a thing of which the recording has no word. Beside words that
    /// are not understood, that is likely to be more of them.
    pub(super) fn names_prose(&self, claims: &[Claim], tokens: &Range<usize>) -> bool {
        let vocabulary = self.parser.vocabulary;
        let is_unknown = |thing: &Thing| matches!(&thing.what, Description::Named(Named { name: Some(name), kind: None, quoted: false, saying: None, .. }) if !vocabulary.knows(name));
        let is_fragment = self.tokens[tokens.clone()].iter().all(|it| !has("the a an", &it.key));
        vocabulary.is_of_recording()
            && is_fragment
            && claims.iter().flat_map(Claim::things).any(is_unknown)
    }
}
