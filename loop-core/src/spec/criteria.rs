//! What a loop asks, in the form in which it is stored.

use std::path::PathBuf;

use loop_capture::script::Script;
use loop_english::{CriteriaError, Vocabulary};
use loop_eval::{Clause, Judge, Medium, Misreading};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::vocabulary;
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
    /// The words of `clauses`, until a recording has shown which of them are names.
    #[serde(skip)]
    open: Option<String>,
    /// Whether it also asks what the page shows at the end.
    #[serde(skip)]
    pub(crate) asks_ending: bool,
    /// Whether it asks nothing, but for the faults of a picture or a sound that are plain.
    #[serde(skip)]
    pub(crate) watches: bool,
    #[serde(skip)]
    pub(crate) subject: CriteriaContext,
}

/// What criteria are about.
#[derive(Debug, Clone, Default)]
pub(crate) struct CriteriaContext {
    pub(crate) medium: Medium,
    /// Where the picture files that they name are looked for.
    pub(crate) folders: Vec<PathBuf>,
}

/// The faults that `capture` looks for in any picture, and in a file's picture and sound.
const WATCHED: [&str; 2] =
    ["the page is never black outside a fade", "no sprite ever vanishes in plain view"];
const WATCHED_IN_CLIPS: [&str; 5] = [
    WATCHED[0],
    "the page never flickers",
    "the clip never has clipped sound",
    "after the clip is not in a silence, the clip is never in a silence for more than 2 seconds",
    "every text is always wholly in the viewport",
];

impl Criteria {
    /// Criteria in a person's words, to be read once more with what their first recording shows.
    pub(crate) fn open(
        text: &str,
        script: Option<&Script>,
        strict: bool,
        subject: CriteriaContext,
    ) -> Result<Self> {
        Self::new(Vec::new(), script, strict)?.about(subject).reworded(text)
    }

    /// The same, for a recording of something.
    pub(crate) fn about(&self, subject: CriteriaContext) -> Self {
        Self { subject, ..self.clone() }
    }

    /// The given clauses, and those of the script's `expect` steps.
    pub(crate) fn new(
        clauses: Vec<Reading>,
        script: Option<&Script>,
        strict: bool,
    ) -> Result<Self> {
        let expectations = read_expectations(script)?;
        Ok(Self { clauses, expectations, strict, ..Self::default() })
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
        Ok(Self {
            clauses: read_about(text, self.subject.medium)?,
            open: Some(text.to_owned()),
            ..self.clone()
        })
    }

    /// The same words, read for what they are now about.
    pub(crate) fn read_anew(self) -> Result<Self> {
        self.open.as_ref().map_or(Ok(self.clone()), |text| self.reworded(text))
    }

    /// Whether a recording may still change how they are read.
    pub(crate) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// The same words, read with the phrases of a recording. Nothing if they read as before.
    pub(crate) fn reread(&self, mut vocabulary: Vocabulary) -> Option<Self> {
        vocabulary.medium = self.subject.medium;
        // A picture's words are no page's items, and a file's pictures are not kept to be judged again.
        let is_settled = match self.subject.medium {
            Medium::Page => false,
            Medium::Game => self.clauses.iter().all(|it| it.understood),
            Medium::Clip => {
                self.clauses.iter().all(|it| it.understood) || self.judge(0).needs().pixels
            }
        };
        if is_settled {
            return None;
        }
        let mut clauses = read_with(self.open.as_ref()?, &vocabulary).ok()?;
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
        let medium = &self.subject.medium;
        let watched = if *medium == Medium::Clip { &WATCHED_IN_CLIPS[..] } else { &WATCHED };
        let watched =
            watched.iter().filter(|_| self.watches).filter_map(|it| Clause::restore(it, it));
        let clauses: Vec<Clause> = restored(&self.clauses).into_iter().chain(watched).collect();
        let mut judge = Judge::new(&clauses, steps, self.strict, *medium);
        for (number, clauses) in &self.expectations {
            judge.expect(*number, &restored(clauses));
        }
        judge
    }
}

impl CriteriaContext {
    /// Gives a judge the pictures that its clauses name, as they are now.
    pub(crate) fn show_pictures(&self, judge: &mut Judge) {
        for name in judge.needs().files {
            let picture =
                self.folders.iter().find_map(|folder| image::open(folder.join(&name)).ok());
            picture.inspect(|picture| judge.show(&name, &picture.to_rgba8()));
        }
    }
}

/// Splits criteria into clauses, and reads each.
pub(crate) fn read(criteria: &str) -> Result<Vec<Reading>> {
    read_with(criteria, &Vocabulary::default())
}

/// The same, for a recording of which only its medium is known.
pub(crate) fn read_about(criteria: &str, medium: Medium) -> Result<Vec<Reading>> {
    read_with(criteria, &Vocabulary::of(medium))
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
pub(crate) fn read_alarms(condition: &str, medium: Medium) -> Result<Vec<Reading>> {
    let clauses = parse(condition, &Vocabulary::of(medium))?;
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
