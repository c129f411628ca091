//! Expected results as tickets give them, read with the names that a recording shows.
//!
//! Such sentences have too many shapes for a grammar, and few meanings. So their [`marks`] come
//! first: the page's own names, values, and the [`cues`] between them. Those make [`phrases`], each
//! of which opens a topic or comments on the one before ([`topics`]), and each topic gives
//! [`claims`] about how the page is left. A word that is none of these refuses its clause.

mod audit;
mod claims;
mod clauses;
mod cues;
mod glossary;
mod marks;
mod phrases;
mod things;
mod topics;

use std::ops::Range;

use loop_formula::Formula;

pub(crate) use self::glossary::Glossary;
use self::topics::Topics;
use crate::token::Token;
use crate::vocabulary::Vocabulary;

/// The most tokens in a sentence that is read so.
const MAX_TOKENS: usize = 90;

/// A stretch of a sentence, and what it says if that is understood.
pub(crate) struct Said {
    pub(crate) tokens: Range<usize>,
    pub(crate) formula: Option<Formula>,
    pub(crate) ignored: Vec<Range<usize>>,
}

/// Reads sentences in turn, since "it" may be of the one before.
#[derive(Default)]
pub(crate) struct Ticket {
    topics: Topics,
}

impl Ticket {
    /// Nothing if there is no page to go by, or if the sentence is about more than how it is left.
    pub(crate) fn read(&mut self, tokens: &[Token], vocabulary: &Vocabulary) -> Option<Vec<Said>> {
        let is_for_it = vocabulary.glossary.has_names() && tokens.len() <= MAX_TOKENS;
        let Some(marks) = is_for_it.then(|| marks::of(tokens, vocabulary)).flatten() else {
            self.topics = Topics::default();
            return None;
        };
        let clauses = clauses::of(marks, tokens, vocabulary);
        Some(self.topics.read(clauses, tokens, vocabulary)).filter(|it| !it.is_empty())
    }
}
