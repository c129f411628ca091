//! What a loop asks, in the form in which it is stored.

use loop_capture::script::Script;
use loop_eval::{Clause, CriteriaError, Judge, Misreading};
use serde::{Deserialize, Serialize};

use crate::report::Reading;
use crate::{Error, Result};

/// Clauses with how they were read, so that every iteration asks the same question even if the
/// grammar changes in between. The default asks nothing, and leaves only warnings.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Criteria {
    pub(crate) clauses: Vec<Reading>,
    /// The clauses of each `expect` step, by its number.
    expectations: Vec<(usize, Vec<Reading>)>,
    /// Whether warnings are issues.
    strict: bool,
}

impl Criteria {
    /// The given clauses, and those of the script's `expect` steps.
    pub(crate) fn new(
        clauses: Vec<Reading>,
        script: Option<&Script>,
        strict: bool,
    ) -> Result<Self> {
        let mut expectations = Vec::new();
        for (number, text) in script.map(Script::expectations).unwrap_or_default() {
            let place = format!("step {number} of the script");
            expectations.push((number, read(&text).map_err(|error| error.within(place))?));
        }
        Ok(Self { clauses, expectations, strict })
    }

    /// Other clauses, for the same script.
    pub(crate) fn with_clauses(&self, clauses: Vec<Reading>) -> Self {
        Self { clauses, ..self.clone() }
    }

    pub(crate) fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.clauses.iter().chain(self.expectations.iter().flat_map(|(_, clauses)| clauses))
    }

    pub(crate) fn readings_mut(&mut self) -> Vec<&mut Reading> {
        let expected = self.expectations.iter_mut().flat_map(|(_, clauses)| clauses);
        self.clauses.iter_mut().chain(expected).collect()
    }

    /// A judge of one recording of a script with this many steps.
    pub(crate) fn judge(&self, steps: usize) -> Judge {
        let restored = |readings: &[Reading]| readings.iter().map(restore).collect::<Vec<_>>();
        let mut judge = Judge::new(&restored(&self.clauses), steps, self.strict);
        for (number, clauses) in &self.expectations {
            judge.expect(*number, &restored(clauses));
        }
        judge
    }
}

/// Splits criteria into clauses, and reads each.
pub(crate) fn read(criteria: &str) -> Result<Vec<Reading>> {
    Ok(parse(criteria)?.iter().map(Reading::new).collect())
}

/// Reads a monitor's condition, as the rules whose breach triggers it.
pub(crate) fn read_alarms(condition: &str) -> Result<Vec<Reading>> {
    Ok(parse(condition)?.iter().map(|clause| Reading::new(&clause.to_alarm())).collect())
}

fn parse(criteria: &str) -> Result<Vec<Clause>> {
    loop_eval::parse(criteria).map_err(|error| match error {
        CriteriaError::Empty => Error::input(
            "empty_criteria",
            error.to_string(),
            "Say what must hold, such as: the page shows \"Thank you\", and the total is never NaN.",
        ),
        CriteriaError::TooLarge { .. } => Error::input(
            "criteria_too_large",
            error.to_string(),
            "Split them over several loops.",
        ),
    })
}

fn restore(reading: &Reading) -> Clause {
    let Reading { text, reads_as, reason, span, suggestion, .. } = reading.clone();
    reads_as.and_then(|sentence| Clause::restore(&text, &sentence)).unwrap_or_else(|| {
        let lost = "this version of Loop cannot read the sentence that was stored for it";
        let misreading = Misreading {
            span: span.filter(|span| text.get(span.clone()).is_some()).unwrap_or(0..text.len()),
            reason: reason.unwrap_or_else(|| lost.to_owned()),
            suggestion: suggestion.unwrap_or_else(|| "Start a new loop.".to_owned()),
        };
        Clause::misread(&text, misreading)
    })
}
