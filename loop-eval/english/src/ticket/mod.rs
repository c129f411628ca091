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

use loop_formula::{Formula, Kind};

use self::cues::{APPEARING, Cue};
pub(crate) use self::glossary::Glossary;
use self::marks::{Name, TicketMark};
use self::topics::{ClauseUptake, Topics};
use crate::token::Token;
use crate::vocabulary::Vocabulary;
use crate::words::has;

/// The most tokens in a sentence that is read so. This bounds the cost of each.
const MAX_TOKENS: usize = 90;

/// A stretch of a sentence, and what it says if that is understood.
pub(crate) struct TicketPart {
    pub(crate) tokens: Range<usize>,
    pub(crate) formula: Option<Formula>,
    pub(crate) ignored: Vec<Range<usize>>,
}

impl TicketPart {
    fn new(tokens: Range<usize>, formula: Option<Formula>) -> Self {
        Self { tokens, formula, ignored: Vec::new() }
    }

    fn overlaps(&self, tokens: &Range<usize>) -> bool {
        self.tokens.start < tokens.end && tokens.start < self.tokens.end
    }
}

/// A sentence, read as a ticket.
pub(crate) struct TicketReading {
    pub(crate) said: Vec<TicketPart>,
    /// Whether it has words about time, the console or the network, which only the grammar knows.
    pub(crate) is_foreign: bool,
    /// Whether it has a text of an item or a toast with no quotes, which only the page makes known.
    pub(crate) has_bare_names: bool,
    /// Whether it says that something appears, which need not last.
    pub(crate) is_event: bool,
}

/// Reads sentences in turn, since "it" may be of the one before.
#[derive(Default)]
pub(crate) struct TicketReader {
    topics: Topics,
}

impl TicketReader {
    /// Nothing if there is no page to go by.
    pub(crate) fn read(
        &mut self,
        tokens: &[Token],
        vocabulary: &Vocabulary,
    ) -> Option<TicketReading> {
        let (glossary, mut topics) = (&vocabulary.glossary, std::mem::take(&mut self.topics));
        let is_for_it = glossary.has_names() && tokens.len() <= MAX_TOKENS;
        let marks = is_for_it.then(|| marks::of(tokens, glossary))?;
        let is_foreign = marks.iter().any(|it| it.is(Cue::Foreign));
        let is_bare =
            |it: &Name| !it.is_quoted && it.is_any(&[Kind::Item, Kind::Cell, Kind::Toast]);
        let has_bare_names = marks.iter().filter_map(TicketMark::name).any(is_bare);
        let is_event = marks.iter().any(|it| has(APPEARING, &it.key));
        let clauses = clauses::of(marks, tokens, vocabulary);
        let outcomes = topics.read(&clauses, tokens, glossary);
        // Words about time that are not understood may put the rest at any moment.
        let is_timeless = is_foreign && outcomes.iter().any(|it| matches!(it, ClauseUptake::Lost));
        for topic in &mut topics.all {
            topic.is_past |= is_timeless;
            topic.is_still_so =
                clauses.get(topic.clause).is_some_and(|it| it.has(|cue| cue == Cue::Still));
        }
        let said = report::of(&clauses, &outcomes, &topics.all, vocabulary);
        self.topics = topics;
        (!said.is_empty()).then_some(TicketReading { said, is_foreign, has_bare_names, is_event })
    }
}
