//! Expected results as tickets give them, read with the names that a recording shows.
//!
//! Such sentences have too many shapes for a grammar, and few meanings. So their [`marks`] come
//! first: the page's own names, values, and the [`cues`] between them. Those are cut into
//! [`clauses`] and make [`phrases`], each of which opens a topic or comments on the one before
//! ([`topics`]), and each topic gives [`claims`] about how the page is left. A word that is none of
//! these refuses its clause ([`audit`]).

mod audit;
mod claims;
mod clauses;
mod context;
mod cues;
mod glossary;
mod marks;
mod phrases;
mod report;
mod things;
mod topic;
mod topics;

use std::ops::Range;

use loop_formula::Formula;

use self::cues::Cue;
pub(crate) use self::glossary::Glossary;
use self::topics::Topics;
use crate::token::Token;
use crate::vocabulary::Vocabulary;

/// The most tokens in a sentence that is read so. This bounds the cost of each.
const MAX_TOKENS: usize = 90;

/// A stretch of a sentence, and what it says if that is understood.
pub(crate) struct Said {
    pub(crate) tokens: Range<usize>,
    pub(crate) formula: Option<Formula>,
    pub(crate) ignored: Vec<Range<usize>>,
}

impl Said {
    fn new(tokens: Range<usize>, formula: Option<Formula>) -> Self {
        Self { tokens, formula, ignored: Vec::new() }
    }

    fn overlaps(&self, tokens: &Range<usize>) -> bool {
        self.tokens.start < tokens.end && tokens.start < self.tokens.end
    }
}

/// Reads sentences in turn, since "it" may be of the one before.
#[derive(Default)]
pub(crate) struct Ticket {
    topics: Topics,
}

impl Ticket {
    /// Nothing if there is no page to go by, or if the sentence is about more than how it is left.
    pub(crate) fn read(&mut self, tokens: &[Token], vocabulary: &Vocabulary) -> Option<Vec<Said>> {
        let (glossary, mut topics) = (&vocabulary.glossary, std::mem::take(&mut self.topics));
        let is_for_it = glossary.has_names() && tokens.len() <= MAX_TOKENS;
        let marks = is_for_it.then(|| marks::of(tokens, glossary))?;
        if marks.iter().any(|it| it.is(Cue::Foreign)) {
            return None;
        }
        let clauses = clauses::of(marks, tokens, vocabulary);
        let outcomes = topics.read(&clauses, tokens, glossary);
        let said = report::of(&clauses, &outcomes, &topics.all, vocabulary);
        self.topics = topics;
        Some(said).filter(|it| !it.is_empty())
    }
}
