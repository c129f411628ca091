//! The goal, which is no clause: it is sharpened into criteria, and judged by whoever can look.

use loop_eval::{Issue, Severity};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::code::unless_interrupted;
use super::reply::Analysis;
use super::reviewer::Reviewer;
use crate::engine::model::Question;
use crate::report::{Frame, Layer, Opinion, Reading, Screenshot};
use crate::spec::{Mode, Spec, criteria};
use crate::{Progress, Result, Verdict};

const CHECK: &str = "goal";
const MAX_PROPOSED: usize = 12;

#[derive(Deserialize, JsonSchema)]
struct ProposedCriteria {
    /// One claim each, in the checker's language.
    criteria: Vec<String>,
}

impl Reviewer<'_> {
    /// Adds to the spec, once, the criteria that the analyst or the model makes of the goal.
    pub(super) async fn sharpen(
        &mut self,
        spec: &mut Spec,
        analysis: Option<&Analysis>,
    ) -> Result<()> {
        if !self.assignment.sharpens {
            return Ok(());
        }
        let proposed = match analysis.map(|analysis| analysis.criteria.clone()) {
            Some(criteria) if !criteria.is_empty() || !self.loops.has_model() => criteria,
            // An analyst that failed is asked again in the next round.
            None if self.assignment.analyst.is_some() => return Ok(()),
            _ => match self.propose(spec).await? {
                Ok(criteria) => criteria,
                Err(why) => {
                    self.found.report.notes.push(format!("The goal was not sharpened: {why}"));
                    return Ok(());
                }
            },
        };
        let readings = self.understood(&proposed, spec);
        let adopted = self.try_out(readings, spec).await?;
        if !adopted.is_empty() {
            let lines: Vec<_> = adopted.iter().map(|it| format!("\n- {}", it.text)).collect();
            let told = format!("the goal is sharpened into these criteria:{}", lines.concat());
            self.loops.tell(Progress::Milestone(self.found.secrets.mask(&told)));
        }
        spec.criteria.clauses.extend(adopted);
        if let Mode::Match(pairing) = &mut spec.mode {
            // With nothing at all to judge by, a resumed match must be able to ask again.
            pairing.assignment.sharpens = analysis.is_none() && spec.criteria.clauses.is_empty();
        }
        Ok(())
    }

    async fn propose(&self, spec: &Spec) -> Result<Result<Vec<String>, String>> {
        self.loops.stage("asking the model to sharpen the goal");
        let mask = |text: &str| self.found.secrets.mask(text);
        let steps = self.found.report.recording.iter().flat_map(|recording| &recording.steps);
        let matter = json!({
            "goal": self.assignment.goal.as_deref().map(mask),
            "clauses": spec.criteria.readings().map(|it| mask(&it.text)).collect::<Vec<_>>(),
            "steps": steps.map(|step| &step.description).collect::<Vec<_>>(),
        });
        let question = Question::new("criteria", include_str!("prompts/criteria.txt"));
        let answer =
            self.loops.asker().ask::<ProposedCriteria>(&question.user(matter.to_string())).await;
        Ok(unless_interrupted(answer)?.map(|proposal| proposal.criteria))
    }

    /// The proposals that are understood and new. Any other could only block the match.
    fn understood(&mut self, proposed: &[String], spec: &Spec) -> Vec<Reading> {
        let mut kept: Vec<Reading> = Vec::new();
        for reading in proposed.iter().flat_map(|text| criteria::read(text).unwrap_or_default()) {
            let is_new =
                spec.criteria.clauses.iter().chain(&kept).all(|it| it.reads_as != reading.reads_as);
            if !reading.understood {
                self.leave_out(&reading, "it is not understood");
            } else if is_new && kept.len() == MAX_PROPOSED {
                self.leave_out(&reading, "there are too many");
            } else if is_new {
                kept.push(reading);
            }
        }
        kept
    }

    /// Judges new criteria as a part of this review, and gives those that can be decided.
    async fn try_out(&mut self, readings: Vec<Reading>, spec: &Spec) -> Result<Vec<Reading>> {
        if readings.is_empty() {
            return Ok(readings);
        }
        let mut trial = self.replay(&spec.criteria.with_clauses(readings.clone()), CHECK).await?;
        let (judged, mut adopted) = (std::mem::take(&mut trial.clauses), Vec::new());
        for (reading, clause) in readings.into_iter().zip(judged) {
            if clause.verdict == Verdict::Inconclusive && !clause.frames.is_empty() {
                self.leave_out(&reading, "nothing here can decide it");
            } else {
                adopted.push(reading);
                trial.clauses.push(clause);
            }
        }
        self.found.absorb(trial);
        Ok(adopted)
    }

    fn leave_out(&mut self, reading: &Reading, why: &str) {
        let note = format!("The proposed criterion \"{}\" is left out: {why}.", reading.text);
        self.found.report.notes.push(self.found.secrets.mask(&note));
    }

    pub(super) async fn judge_goal(
        &mut self,
        spec: &Spec,
        analysis: Option<&Analysis>,
    ) -> Result<()> {
        let Some(goal) = &self.assignment.goal else {
            self.found.skip(CHECK, Layer::Visual, "no goal was given");
            return Ok(());
        };
        let why_not = match self.ask_vision(goal).await? {
            Ok(Opinion { model, verdict: Verdict::Inconclusive, reason }) => {
                format!("the model {model} is unsure: {reason}")
            }
            Ok(opinion) => {
                self.follow(goal, opinion);
                return Ok(());
            }
            Err(why) => why,
        };
        if let Some(analysis) = analysis {
            let objects = analysis.issues.iter().any(|it| it.severity() != Severity::Minor);
            let verdict = if objects { Verdict::Fail } else { Verdict::Pass };
            self.found.list(CHECK, Layer::Visual, verdict, "the analyst was asked to judge it");
            return Ok(());
        }
        self.miss(CHECK, Layer::Visual, "the goal", &why_not);
        if matches!(spec.mode, Mode::Match(_)) && spec.criteria.readings().next().is_none() {
            let why = format!("there are no criteria, and the goal was not judged: {why_not}");
            self.found.doubt(why, false);
        }
        Ok(())
    }

    async fn ask_vision(&self, goal: &str) -> Result<Result<Opinion, String>> {
        if !self.loops.model.has_vision() {
            return Ok(Err("only an analyst or a vision model can judge it".to_owned()));
        }
        let frame = |Screenshot { screen, path }: &Screenshot| {
            let (width, height) = screen.viewport;
            let when =
                screen.step.map_or("as it loads".to_owned(), |it| format!("after step {it}"));
            let moment = format!("the top of the page at {width}x{height}, {when}");
            Frame { at_s: 0.0, moment, path: path.clone() }
        };
        let frames = self.found.screenshots().iter().map(frame).collect();
        let claim = format!("the page meets this goal: {}", self.found.secrets.mask(goal));
        unless_interrupted(self.loops.opinion_of(&claim, frames).await)
    }

    fn follow(&mut self, goal: &str, Opinion { model, verdict, reason }: Opinion) {
        let detail = format!("in the opinion of the model {model}: {reason}");
        self.found.decide(CHECK);
        self.found.list(CHECK, Layer::Visual, verdict, &detail);
        if verdict == Verdict::Fail {
            let issue = Issue {
                message: format!("the goal is not met, {detail}"),
                expected: goal.to_owned(),
                observed: reason,
                ..Issue::new("model_opinion", Severity::Major, CHECK, "")
            };
            let evidence = self.found.overview();
            self.found.raise(issue, evidence);
        }
    }
}
