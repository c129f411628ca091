//! Has the model rewrite clauses that the grammar does not understand.
//!
//! A rewrite is used only if the parser reads it, it keeps the clause's own terms, and the model
//! then picks it out as faithful among pairs whose answers are known. The terms cannot show that
//! "wobbles" does not mean "appears"; the pairs show whether the model can tell such things.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::handle::Loop;
use super::model::{Outage, Question, excerpt};
use crate::report::Reading;
use crate::{ErrorKind, Result};

#[derive(Deserialize, JsonSchema)]
struct Rewrite {
    /// The claim in the checker's language, or null if that cannot express it.
    #[serde(deserialize_with = "Option::deserialize")]
    sentence: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Comparison {
    /// The numbers of the pairs whose two sentences mean the same.
    same: Vec<usize>,
}

/// A clause as it is now read, or why the rewrite is not used.
type Translation = std::result::Result<Reading, String>;

impl Loop {
    /// Translates the readings that are not understood. Where that fails, their reason says why.
    ///
    /// # Errors
    ///
    /// Only if it is cancelled.
    pub(crate) async fn translate(&self, readings: Vec<&mut Reading>) -> Result<()> {
        let mut outage = Outage::default();
        for reading in readings.into_iter().filter(|it| self.has_model() && !it.understood) {
            if loop_english::unsayable(&reading.text).is_some() {
                continue;
            }
            let why = match outage.unless_down(self.translation(&reading.text)).await {
                Ok(Ok(translated)) => {
                    *reading = translated;
                    continue;
                }
                Ok(Err(refusal)) => refusal,
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                Err(error) => format!("it was not translated: {}", super::model::cause(&error)),
            };
            let misread = reading.reason.take().unwrap_or_default();
            reading.reason = Some(format!("{}; {why}", misread.trim_end_matches('.')));
        }
        Ok(())
    }

    async fn translation(&self, text: &str) -> Result<Translation> {
        self.stage("asking the model to translate a clause");
        let question = rewrite_question(text);
        let Some(sentence) = self.asker().ask::<Rewrite>(&question).await?.sentence else {
            return Ok(Err("the model found no way to express it".to_owned()));
        };
        let refused =
            |why| format!("the model's translation `{}` was refused: {why}", excerpt(&sentence));
        let reading = match loop_english::rewritten(text, &sentence) {
            Ok(clause) => Reading::new(&clause),
            Err(why) => return Ok(Err(refused(why.as_str()))),
        };
        let translated_by = Some(self.model.name_for(&question)?.to_owned());
        Ok(match self.doubt(text, reading.reads_as.as_deref().unwrap_or_default()).await? {
            Some(why) => Err(refused(why)),
            None => Ok(Reading { translated_by, ..reading }),
        })
    }

    /// Why the model's word for a translation cannot be taken, if it cannot.
    async fn doubt(&self, text: &str, reads_as: &str) -> Result<Option<&'static str>> {
        let controls = controls();
        let pairs = controls.iter().map(|(_, a, b)| (*a, *b)).chain([(text, reads_as)]);
        let pairs =
            (1..).zip(pairs).map(|(number, (a, b))| json!({ "pair": number, "a": a, "b": b }));
        let question = Question::new("confirmation", include_str!("model/prompts/confirm.txt"))
            .user(pairs.collect::<serde_json::Value>().to_string());
        let Comparison { same } = self.asker().ask(&question).await?;
        let is_able = (1..).zip(&controls).all(|(number, it)| same.contains(&number) == it.0);
        Ok(match (is_able, same.contains(&(controls.len() + 1))) {
            (false, _) => Some("the model cannot tell right translations from wrong ones"),
            (true, false) => Some("the model itself does not confirm it"),
            (true, true) => None,
        })
    }
}

fn rewrite_question(text: &str) -> Question {
    let clause = |text: &str| json!({ "clause": text }).to_string();
    let mut question = Question::new("translation", include_str!("model/prompts/translate.txt"));
    for (example, sentence) in examples() {
        question =
            question.user(clause(example)).assistant(json!({ "sentence": sentence }).to_string());
    }
    question.user(clause(text)).max_tokens(2048)
}

/// Clauses, each with its rewrite if it has one.
fn examples() -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
    include_str!("model/prompts/examples.txt").lines().map(|line| {
        line.split_once(" | ").map_or((line, None), |(clause, rewrite)| (clause, Some(rewrite)))
    })
}

/// Pairs of sentences, each with whether they mean the same.
fn controls() -> Vec<(bool, &'static str, &'static str)> {
    let control = |line: &'static str| {
        let (answer, pair) = line.split_once(" | ")?;
        pair.split_once(" | ").map(|(a, b)| (answer == "same", a, b))
    };
    include_str!("model/prompts/controls.txt").lines().filter_map(control).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_model_is_shown_only_what_would_be_taken() {
        for (clause, rewrite) in examples().filter_map(|(a, b)| Some((a, b?))) {
            assert_eq!(loop_english::rewritten(clause, rewrite).err(), None, "{clause}");
        }
        let lines = include_str!("model/prompts/translate.txt").lines();
        for sentence in lines.filter_map(|line| line.strip_prefix("    ")) {
            let read = crate::spec::criteria::read(sentence).unwrap();
            assert!(read.len() == 1 && read[0].understood, "{sentence}");
        }
    }

    #[test]
    fn a_guess_gets_the_controls_right_once_in_4096() {
        let same = controls().iter().filter(|control| control.0).count();
        assert_eq!((same, controls().len()), (6, 12));
    }
}
