//! What a match is asked to do, as a caller says it and as it is stored.

use crate::spec::{Criteria, MatchSpec};
use crate::{Error, Input, Result, Review};

const DEFAULT_MAX_ROUNDS: usize = 8;

/// A request for [`Loop::run_match`](crate::Loop::run_match).
///
/// ```no_run
/// # use loop_core::{Match, Review};
/// # async fn example(loops: loop_core::Loop) -> loop_core::Result<()> {
/// let review = Review::new("localhost:3000").criteria("the page shows \"Pro\"");
/// let report = loops.run_match(Match::new("A pricing page", "./agent.sh", review)).await?;
/// println!("{} after {} rounds: {}", report.status, report.rounds, report.summary.why);
/// # Ok(())
/// # }
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Match {
    generator: String,
    review: Review,
    max_rounds: usize,
}

impl Match {
    /// Has the shell line `generator` work towards `goal`, with `review` after each round. The
    /// generator gets its prompt on standard input.
    pub fn new(goal: impl Into<Input>, generator: impl Into<String>, review: Review) -> Self {
        let (generator, review) = (generator.into(), review.goal(goal));
        Self { generator, review, max_rounds: DEFAULT_MAX_ROUNDS }
    }

    /// After how many rounds it ends, instead of 8.
    pub fn max_rounds(self, max_rounds: usize) -> Self {
        Self { max_rounds, ..self }
    }

    pub(super) fn resolve(self) -> Result<(MatchSpec, Criteria, usize)> {
        let Self { generator, review, max_rounds } = self;
        let refuse = |message: &str, hint| Err(Error::input("invalid_option", message, hint));
        if generator.trim().is_empty() {
            return refuse("the generator is empty", "Give the command that edits the app.");
        }
        if max_rounds == 0 {
            return refuse("a match cannot have at most 0 rounds", "Allow 1 or more.");
        }
        let (assignment, criteria) = review.resolve(true)?;
        Ok((MatchSpec { generator, assignment }, criteria, max_rounds))
    }
}
