//! Clauses that no rule can decide: the frames to look at, and a vision model's opinion of them.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use loop_eval::{ClauseResult, Judgement, Severity, Verdict};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::frames::{FramePicker, PickedFrame};
use super::handle::Loop;
use super::model::{Outage, Question, excerpt};
use crate::report::{self, Clause, Opinion, Reading};
use crate::spec::Criteria;
use crate::{ErrorKind, Result};

/// The kind of the issue that a failing opinion makes.
const KIND: &str = "model_opinion";

#[derive(Deserialize, JsonSchema)]
struct ModelOpinion {
    verdict: ModelVerdict,
    reason: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum ModelVerdict {
    Pass,
    Fail,
    Unsure,
}

impl Loop {
    /// The clauses of a judgement, as they are reported. Those that are beyond the rules get their
    /// frames and, with a vision model, its opinion, which the judgement then follows.
    ///
    /// # Errors
    ///
    /// Only if it is cancelled.
    pub(crate) async fn consult(
        &self,
        judgement: &mut Judgement,
        criteria: &Criteria,
        footage: FramePicker<'_>,
    ) -> Result<Vec<Clause>> {
        let (mut shots, mut outage) = (BTreeMap::new(), Outage::default());
        let mut clauses = Vec::new();
        for (result, reading) in judgement.clauses.clone().into_iter().zip(criteria.readings()) {
            let translated_by = reading.translated_by.clone();
            let mut clause = Clause { translated_by, ..Clause::new(result.clone()) };
            if result.is_beyond_rules {
                let shots = match shots.entry(result.step) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(footage.choose(result.step).await),
                };
                clause.frames = shots.iter().map(|shot| shot.frame.clone()).collect();
                if self.model.has_vision() && !shots.is_empty() {
                    let claim = footage.secrets.mask(claim(reading));
                    let opinion = outage.unless_down(self.opinion(&claim, shots)).await;
                    adopt(&mut clause, opinion)?;
                    judgement.issues.extend(issue(&clause, reading, &result, &judgement.issues));
                }
            }
            // A rule's verdict also closes an issue that an opinion made earlier.
            if clause.verdict != report::Verdict::Inconclusive {
                judgement.decided.push(check(reading, &result));
            }
            clauses.push(clause);
        }
        if clauses.iter().any(|clause| clause.opinion.is_some()) {
            conclude(judgement, &clauses);
        }
        Ok(clauses)
    }

    /// The vision model's opinion of a claim, from pictures that are on disk.
    pub(crate) async fn opinion_of(
        &self,
        claim: &str,
        frames: Vec<report::Frame>,
    ) -> Result<Opinion> {
        let open = |frame: report::Frame| match image::open(&frame.path) {
            Ok(image) => Ok(PickedFrame { frame, image: image.into_rgb8() }),
            Err(cause) => Err(crate::Error::io("read", &frame.path)(std::io::Error::other(cause))),
        };
        self.opinion(claim, &frames.into_iter().map(open).collect::<Result<Vec<_>>>()?).await
    }

    async fn opinion(&self, claim: &str, shots: &[PickedFrame]) -> Result<Opinion> {
        self.stage("asking the model for its opinion");
        let mut question = Question::new("opinion", include_str!("model/prompts/opinion.txt"));
        for (number, PickedFrame { frame, image }) in (1..).zip(shots) {
            let caption = json!({ "frame": number, "seconds": frame.at_s, "moment": frame.moment });
            question = question.user(caption.to_string()).image(image)?;
        }
        let question = question.user(json!({ "claim": claim }).to_string()).max_tokens(2048);
        let ModelOpinion { verdict, reason } = self.asker().ask(&question).await?;
        let (verdict, reason) = match (verdict, excerpt(&reason)) {
            (_, reason) if reason.is_empty() => {
                (report::Verdict::Inconclusive, "it gave no reason".to_owned())
            }
            (ModelVerdict::Pass, reason) => (report::Verdict::Pass, reason),
            (ModelVerdict::Fail, reason) => (report::Verdict::Fail, reason),
            (ModelVerdict::Unsure, reason) => (report::Verdict::Inconclusive, reason),
        };
        Ok(Opinion { model: self.model.name_for(&question)?.to_owned(), verdict, reason })
    }
}

/// What is asked. The text of a clause that was understood can hold other claims too, which rules
/// have decided.
fn claim(reading: &Reading) -> &str {
    reading.reads_as.as_ref().filter(|_| reading.translated_by.is_none()).unwrap_or(&reading.text)
}

/// Its name is not the rule's, so that an opinion never closes an issue that a rule found.
fn check(reading: &Reading, result: &ClauseResult) -> String {
    format!("opinion at step {}: {}", result.step.unwrap_or(0), claim(reading))
}

fn adopt(clause: &mut Clause, opinion: Result<Opinion>) -> Result<()> {
    match opinion {
        Ok(opinion) => {
            let Opinion { model, verdict, reason } = &opinion;
            if *verdict == report::Verdict::Inconclusive {
                clause.reason += &format!("; the model {model} is unsure: {reason}");
            } else {
                clause.reason = format!("in the opinion of the model {model}: {reason}");
                (clause.verdict, clause.suggestion) = (*verdict, None);
                clause.candidates.clear();
            }
            clause.opinion = Some(opinion);
        }
        Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
        Err(error) => {
            clause.reason += &format!("; there is no opinion: {}", super::model::cause(&error))
        }
    }
    Ok(())
}

/// The issue of a clause that failed by opinion, unless its twin has made it already.
fn issue(
    clause: &Clause,
    reading: &Reading,
    result: &ClauseResult,
    known: &[loop_eval::Issue],
) -> Option<loop_eval::Issue> {
    let opinion = clause.opinion.as_ref().filter(|it| it.verdict == report::Verdict::Fail)?;
    let last = clause.frames.last()?;
    let issue = loop_eval::Issue {
        clause: Some(clause.text.clone()),
        message: clause.reason.clone(),
        expected: claim(reading).to_owned(),
        observed: opinion.reason.clone(),
        start_s: last.at_s,
        end_s: last.at_s,
        frames: 1,
        suggestion: Some("This was not measured. Look at the clause's frames first.".to_owned()),
        ..loop_eval::Issue::new(KIND, Severity::Major, &check(reading, result), "")
    };
    known.iter().all(|other| other.id != issue.id).then_some(issue)
}

/// An opinion is asked only of a recording that ran to its end, so the clauses and issues decide.
fn conclude(judgement: &mut Judgement, clauses: &[Clause]) {
    judgement.issues.sort_by(|a, b| a.start_s.total_cmp(&b.start_s));
    if !judgement.issues.is_empty() {
        judgement.verdict = Verdict::Fail;
    } else if clauses.iter().all(|clause| clause.verdict == report::Verdict::Pass) {
        judgement.verdict = Verdict::Pass;
    }
}
