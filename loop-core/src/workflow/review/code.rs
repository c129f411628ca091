//! The code layer: the user's tests, and a review of the changed files.

use loop_eval::{Issue, Severity};
use serde_json::json;

use super::changes::Changes;
use super::findings::{Evidence, verdict_of};
use super::reply::{Analysis, Remark, Remarks};
use super::reviewer::{Reviewer, tally};
use crate::engine::model::Question;
use crate::report::Layer;
use crate::{Error, ErrorKind, Result, Verdict};

const CHECK: &str = "code_review";

impl Reviewer<'_> {
    pub(super) async fn run_tests(&mut self) -> Result<()> {
        let found = &mut self.found;
        if self.assignment.tests.is_empty() {
            found.skip("test", Layer::Code, "no test command was given");
        }
        for command in &self.assignment.tests {
            let name = format!("`{}`", found.secrets.mask(command));
            self.loops.stage(format!("running {name}"));
            let ran = self.assignment.task(command).run(self.loops.token()).await;
            let ran = ran.map_err(Error::capture)?;
            let (check, detail) = (format!("test {command}"), format!("{name} {}", ran.end));
            found.decide(&check);
            if ran.succeeded() {
                found.list("test", Layer::Code, Verdict::Pass, &detail);
                found.works.push(format!("{name} passes"));
                continue;
            }
            found.list("test", Layer::Code, Verdict::Fail, &detail);
            let issue = Issue {
                message: detail,
                expected: format!("{name} passes"),
                observed: ran.tail,
                suggestion: Some(format!("Make {name} pass, without weakening what it tests.")),
                ..Issue::new("test_failed", Severity::Major, &check, "")
            };
            found.raise(issue, Evidence::default());
        }
        Ok(())
    }

    /// Has the analyst or else the model review the code. Gives the analyst's answer, if it gave one.
    pub(super) async fn review_code(
        &mut self,
        changes: Option<&Changes>,
    ) -> Result<Option<Analysis>> {
        let Some(command) = &self.assignment.analyst else {
            match self.ask_model(changes).await? {
                Ok(remarks) => self.adopt("the model", "model_review", &remarks),
                Err(why)
                    if self.loops.has_model() && changes.is_some_and(|it| !it.patch.is_empty()) =>
                {
                    self.miss(CHECK, Layer::Code, "the code", &why);
                }
                Err(why) => self.found.skip(CHECK, Layer::Code, &why),
            }
            return Ok(None);
        };
        match self.ask_analyst(command, changes).await? {
            Ok(analysis) => {
                self.adopt("the analyst", "analyst", &analysis.issues);
                Ok(Some(analysis))
            }
            Err(why) => {
                self.found.skip(CHECK, Layer::Code, &why);
                self.found.doubt(why, false);
                Ok(None)
            }
        }
    }

    /// The model's remarks, or why there are none.
    async fn ask_model(&self, changes: Option<&Changes>) -> Result<Result<Vec<Remark>, String>> {
        let changes = match changes {
            _ if !self.loops.has_model() => Err("there is no analyst and no model"),
            None => Err("the folder is not in a Git repository, so its changes are not known"),
            Some(changes) if changes.patch.is_empty() => Err("no file has changed"),
            Some(changes) => Ok(changes),
        };
        let changes = match changes {
            Ok(changes) => changes,
            Err(why) => return Ok(Err(why.to_owned())),
        };
        self.loops.stage("asking the model to review the changes");
        let mask = |text: &str| self.found.secrets.mask(text);
        let matter = json!({
            "goal": self.assignment.goal.as_deref().map(mask),
            "earlier_issues": self.earlier_remarks(),
            "patch": mask(&changes.patch),
        });
        let question = Question::new("review", include_str!("prompts/code.txt"));
        let answer = self.loops.asker().ask::<Remarks>(&question.user(matter.to_string())).await;
        Ok(unless_interrupted(answer)?.map(|remarks| remarks.issues))
    }

    /// The issues that code reviews have raised before, so that one can keep its id.
    pub(super) fn earlier_remarks(&self) -> Vec<serde_json::Value> {
        let mut issues: Vec<_> = self.earlier.iter().flat_map(|it| &it.report.issues).collect();
        issues.retain(|issue| issue.clause.as_deref() == Some(CHECK));
        issues.sort_by_key(|issue| &issue.id);
        issues.dedup_by_key(|issue| &issue.id);
        issues.iter().map(|issue| json!({ "id": issue.id, "message": issue.message })).collect()
    }

    fn adopt(&mut self, author: &str, kind: &str, remarks: &[Remark]) {
        let earlier = self.earlier_remarks();
        let known = self.found.report.issues.len();
        for remark in remarks {
            let own = remark.id.as_ref();
            if self.found.report.issues[..known].iter().any(|issue| Some(&issue.id) == own) {
                // It repeats an issue of the packet that it was given.
                continue;
            }
            let kind = remark.kind.as_deref().unwrap_or(kind);
            let new = Issue::new(kind, remark.severity(), CHECK, &remark.subject());
            let kept = own.filter(|id| earlier.iter().any(|issue| issue["id"] == **id));
            let issue = Issue {
                id: kept.unwrap_or(&new.id).clone(),
                clause: Some(CHECK.to_owned()),
                message: remark.message.clone(),
                expected: remark.expected.clone().unwrap_or_default(),
                observed: remark.observed.clone().unwrap_or_default(),
                selector: remark.selector.clone(),
                suggestion: remark.suggestion.clone(),
                ..new
            };
            self.found.raise(issue, Evidence { screenshot: None, source: remark.source.clone() });
        }
        self.found.decide(CHECK);
        let raised = &self.found.report.issues[known..];
        let (verdict, detail) =
            (verdict_of(raised), format!("{author} found {}", tally(raised.len())));
        self.found.list(CHECK, Layer::Code, verdict, &detail);
    }
}

/// A model's failure is a check that did not run, and so is given as the words that say why.
pub(super) fn unless_interrupted<T>(answer: Result<T>) -> Result<Result<T, String>> {
    match answer {
        Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
        answer => Ok(answer.map_err(|error| crate::engine::model::cause(&error))),
    }
}
