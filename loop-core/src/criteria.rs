//! What a loop asks, in the form in which it is stored.

use loop_capture::script::Script;
use loop_english::{CriteriaError, Vocabulary};
use loop_eval::{Clause, Judge, Misreading};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::report::Reading;
use crate::{Error, Result, vocabulary};

/// Clauses with how they were read, so that every iteration asks the same question even if the
/// grammar changes in between. The default asks nothing, and leaves only warnings.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Criteria {
    pub(crate) clauses: Vec<Reading>,
    /// The clauses of each `expect` step, by its number.
    expectations: Vec<(usize, Vec<Reading>)>,
    /// Whether warnings are issues.
    strict: bool,
    /// The words of `clauses`, until a recording has shown which of them are names.
    #[serde(skip)]
    open: Option<String>,
    /// Whether it also asks what the page shows at the end.
    #[serde(skip)]
    pub(crate) asks_ending: bool,
}

impl Criteria {
    /// Criteria in a person's words, to be read once more with what their first recording shows.
    pub(crate) fn open(text: &str, script: Option<&Script>, strict: bool) -> Result<Self> {
        Self::new(Vec::new(), script, strict)?.reworded(text)
    }
    /// The given clauses, and those of the script's `expect` steps.
    pub(crate) fn new(
        clauses: Vec<Reading>,
        script: Option<&Script>,
        strict: bool,
    ) -> Result<Self> {
        let expectations = read_expectations(script)?;
        Ok(Self { clauses, expectations, strict, open: None, asks_ending: false })
    }

    /// Clauses that were read earlier, with those of each `expect` step by its number.
    pub(crate) fn fixed(clauses: Vec<Reading>, expectations: Vec<(usize, Vec<Reading>)>) -> Self {
        Self { clauses, expectations, ..Self::default() }
    }

    /// Other clauses, for the same script.
    pub(crate) fn with_clauses(&self, clauses: Vec<Reading>) -> Self {
        Self { clauses, open: None, ..self.clone() }
    }

    /// Other words, for the same script.
    pub(crate) fn reworded(&self, text: &str) -> Result<Self> {
        Ok(Self { clauses: read(text)?, open: Some(text.to_owned()), ..self.clone() })
    }

    /// Whether a recording may still change how they are read.
    pub(crate) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// The same words, read with the phrases of a recording. Nothing if they read as before.
    pub(crate) fn reread(&self, vocabulary: &Vocabulary) -> Option<Self> {
        let mut clauses = read_with(self.open.as_ref()?, vocabulary).ok()?;
        // What a model made of a clause, or said of it, still stands.
        for clause in clauses.iter_mut().filter(|it| !it.understood) {
            let is_its = |it: &&Reading| {
                it.text == clause.text && (!it.understood || it.translated_by.is_some())
            };
            if let Some(earlier) = self.clauses.iter().find(is_its) {
                clause.clone_from(earlier);
            }
        }
        (clauses != self.clauses).then(|| Self { clauses, open: None, ..self.clone() })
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
    read_with(criteria, &Vocabulary::default())
}

pub(crate) fn read_with(criteria: &str, vocabulary: &Vocabulary) -> Result<Vec<Reading>> {
    Ok(parse(criteria, vocabulary)?.iter().map(Reading::new).collect())
}

/// The clauses of each `expect` step, by its number. A step waits for them, so they are read
/// before there is a recording.
pub(crate) fn read_expectations(script: Option<&Script>) -> Result<Vec<(usize, Vec<Reading>)>> {
    let steps: Vec<Value> = script.cloned().map(Into::into).unwrap_or_default();
    let vocabulary = vocabulary::of_script(&steps);
    let read = |(number, text): (usize, String)| {
        let place = format!("step {number} of the script");
        Ok((number, read_with(&text, &vocabulary).map_err(|error| error.within(place))?))
    };
    script.map(Script::expectations).unwrap_or_default().into_iter().map(read).collect()
}

/// Reads a monitor's condition, as the rules whose breach triggers it.
pub(crate) fn read_alarms(condition: &str) -> Result<Vec<Reading>> {
    let clauses = parse(condition, &Vocabulary::default())?;
    Ok(clauses.iter().map(|clause| Reading::new(&loop_english::alarm(clause))).collect())
}

fn parse(criteria: &str, vocabulary: &Vocabulary) -> Result<Vec<Clause>> {
    loop_english::parse_with(criteria, vocabulary).map_err(|error| match error {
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
    let Reading { text, reads_as, ignored, reason, span, suggestion, .. } = reading.clone();
    let restored = reads_as.and_then(|sentence| Clause::restore(&text, &sentence));
    restored.map(|clause| Clause { ignored, ..clause }).unwrap_or_else(|| {
        let lost = "this version of Loop cannot read the sentence that was stored for it";
        let misreading = Misreading {
            span: span.filter(|span| text.get(span.clone()).is_some()).unwrap_or(0..text.len()),
            reason: reason.unwrap_or_else(|| lost.to_owned()),
            suggestion: suggestion.unwrap_or_else(|| "Start a new loop.".to_owned()),
        };
        Clause::misread(&text, misreading)
    })
}
