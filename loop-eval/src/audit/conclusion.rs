//! Joins what the rules found with what the engine's judge did.

use std::collections::HashMap;

use super::finding::{addressed, called};
use super::measure::{AuditPosition, ReportedElement, Viewport};
use super::rule::{self, AuditRule};
use super::{Auditor, EarlierIssue, controls, harm, tab, withheld};
use crate::issue::{Issue, Severity, Verdict};
use crate::judge::{ClauseResult, Judgement};
use crate::text::{counted, excerpt};

/// Where an issue was seen.
#[derive(Debug, Clone, PartialEq)]
pub struct Whereabouts {
    /// Where its screenshot was taken.
    pub spot: AuditPosition,
    /// Each viewport at which it was found. The screenshot's comes first.
    pub viewports: Vec<Viewport>,
}

/// What an audit has to say beyond its [`Judgement`].
#[derive(Debug, Clone, Default)]
pub struct Conclusion {
    /// The answer for each rule that finds issues.
    pub clauses: Vec<ClauseResult>,
    /// By the id of an issue or a warning.
    pub whereabouts: HashMap<String, Whereabouts>,
    /// Each screenful that was measured, and the time of its still if it has one.
    pub views: Vec<(AuditPosition, Option<f64>)>,
    /// How many controls were clicked.
    pub controls_tried: usize,
    /// The controls that were not, each with why.
    pub controls_skipped: Vec<(ReportedElement, &'static str)>,
    /// The findings that the configuration ignores, each with the reason that it gives.
    pub ignored: Vec<(Issue, String)>,
    /// Whether a click was kept from doing something that was not seen otherwise.
    pub has_held_back: bool,
    /// The clauses that may pass only because something was held back, skipped or ignored.
    pub unproven: Vec<String>,
    /// What was not observed because it was held back or not followed.
    pub unfollowed: Vec<String>,
}

impl Auditor {
    /// Adds the audit's answer to the judgement of the tab that was measured.
    pub fn finish(self, judgement: &mut Judgement) -> Conclusion {
        let held_back = self.withholdings.unobserved();
        let mut conclusion = Conclusion {
            has_held_back: !held_back.is_empty(),
            views: self.views.clone(),
            controls_tried: self.tried.len(),
            controls_skipped: self.untried(),
            ..Conclusion::default()
        };
        let mut found = self.gather(std::mem::take(&mut judgement.warnings), &mut conclusion);
        self.set_aside(&mut found, &mut conclusion);
        let place =
            |issue: &Issue| harm::precedence(&issue.kind, issue.severity == Severity::Critical);
        found.sort_by_key(|issue| (issue.severity, place(issue)));

        // The judge has decided its own checks only if the page showed something, and every step ran.
        let is_whole =
            !self.is_cut_short && judgement.decided.iter().any(|check| check == rule::GARBAGE.kind);
        judgement.decided.retain(|check| super::kinds().all(|kind| kind != check));
        let settled =
            self.brief.earlier.iter().filter(|it| is_whole && self.looked_for(it, &conclusion));
        judgement.decided.extend(settled.map(|issue| check(&issue.kind, &issue.id)));

        conclusion.clauses = rule::ISSUES.map(|rule| self.clause(rule, &found, is_whole)).into();
        for (rule, index) in rule::ISSUES.into_iter().zip(0..) {
            if let Some(gap) = gap(rule, &conclusion)
                && conclusion.clauses[index].verdict == Verdict::Pass
            {
                conclusion.clauses[index].reason += &format!(", but {gap}");
                conclusion.unproven.push(rule.claim.to_owned());
            }
        }
        for issue in found {
            match rule::ISSUES.iter().find(|rule| rule.kind == issue.kind) {
                Some(rule) => {
                    let (check, clause) =
                        (check(rule.kind, &issue.id), Some(rule.claim.to_owned()));
                    judgement.issues.push(Issue { check, clause, ..issue });
                    judgement.verdict = Verdict::Fail;
                }
                None => judgement.warnings.push(issue),
            }
        }
        if !is_whole && judgement.verdict == Verdict::Pass {
            judgement.verdict = Verdict::Inconclusive;
        }
        conclusion.unfollowed = held_back.into_iter().chain(self.doors.unobserved()).collect();
        judgement.coverage.unobserved.extend(conclusion.unfollowed.clone());
        judgement.coverage.unobserved.extend(self.unobserved);
        conclusion
    }

    /// The issues and the warnings, each once.
    fn gather(&self, observed: Vec<Issue>, conclusion: &mut Conclusion) -> Vec<Issue> {
        let only = |spot: AuditPosition| Whereabouts { spot, viewports: vec![spot.viewport] };
        let observed = observed.into_iter().filter_map(|issue| self.placed(harm::graded(issue)));
        let provoked =
            self.provoked.iter().filter(|(issue, _)| self.placed(issue.clone()).is_some());
        let provoked = provoked.map(|(issue, spot)| (issue.clone(), Some(*spot)));
        let measured = self.defects.by_extent().into_iter().map(|defect| {
            let (spot, viewports) = (defect.best.spot, defect.viewports.clone());
            (defect.issue(), Some(Whereabouts { spot, viewports }))
        });
        let mut found: Vec<Issue> = Vec::new();
        let events =
            observed.chain(provoked).map(|(issue, spot)| (with_remedy(issue), spot.map(only)));
        for (issue, whereabouts) in events.chain(measured) {
            if found.iter().all(|known| known.id != issue.id) {
                conclusion.whereabouts.extend(whereabouts.map(|it| (issue.id.clone(), it)));
                found.push(issue);
            }
        }
        found
    }

    /// One of the judge's warnings, moved to a still that shows it. Nothing if it is told by
    /// another rule, or is no fault.
    fn placed(&self, issue: Issue) -> Option<(Issue, Option<AuditPosition>)> {
        if [rule::REQUEST.kind, rule::CONSOLE.kind].contains(&issue.kind.as_str()) {
            let is_of = |url: &String| issue.observed.contains(&format!(" {url} "));
            let message = tab::told(&issue) + &after(issue.step.as_ref().map(|it| it.number));
            let is_told = self.broken_images.iter().any(is_of);
            return (!is_told).then_some((Issue { message, occurrences: 1, ..issue }, None));
        }
        let shown: Vec<_> = (self.garbage.iter())
            .filter(|it| issue.kind == rule::GARBAGE.kind && issue.observed.contains(&it.text))
            .collect();
        let Some(seen) = shown.iter().find(|it| !it.is_code) else {
            // A sample of code may well say `undefined`.
            let tags = issue.selector.iter().flat_map(|selector| selector.split([' ', '.']));
            let is_code =
                !shown.is_empty() || tags.into_iter().any(|tag| matches!(tag, "code" | "pre"));
            return (!is_code).then_some((issue, None));
        };
        let message = tab::told(&issue) + &after(seen.spot.step);
        let (start_s, end_s, place) = (seen.t, seen.t, Some(seen.place));
        Some((Issue { message, start_s, end_s, place, occurrences: 1, ..issue }, Some(seen.spot)))
    }

    /// Takes out what the configuration ignores.
    fn set_aside(&self, found: &mut Vec<Issue>, conclusion: &mut Conclusion) {
        let entries = &self.brief.ignore;
        let early = self
            .ignored
            .iter()
            .map(|(index, issue)| (issue.clone(), entries[*index].reason.clone()));
        conclusion.ignored.extend(early);
        found.retain(|issue| {
            let entry = entries.iter().find(|entry| entry.matches(issue, false));
            conclusion.ignored.extend(entry.map(|entry| (issue.clone(), entry.reason.clone())));
            entry.is_none()
        });
    }

    fn untried(&self) -> Vec<(ReportedElement, &'static str)> {
        let skipped = self.skipped.iter().map(|control| match controls::is_destructive(control) {
            true => (control.part.clone(), "its name says that it destroys something"),
            false => (control.part.clone(), "the page has too many controls"),
        });
        let is_tried = |part: &ReportedElement| {
            self.tried.iter().any(|it| it.selector == part.selector && it.name == part.name)
        };
        let missed = self.chosen.iter().filter(|control| !is_tried(&control.part));
        skipped
            .chain(missed.map(|control| (control.part.clone(), "a click could not reach it")))
            .collect()
    }

    /// Whether an earlier issue would have been found again, were it still there.
    fn looked_for(&self, issue: &EarlierIssue, conclusion: &Conclusion) -> bool {
        let is_it = |(part, _): &(ReportedElement, _)| {
            let control = super::TrialCandidate { part: part.clone(), ..Default::default() };
            controls::dead(&control).blank_issue().id == issue.id
        };
        !conclusion.controls_skipped.iter().any(is_it)
            && !self.defects.0.iter().any(|defect| defect.has_absorbed(&issue.id))
            && conclusion.ignored.iter().all(|(ignored, _)| ignored.id != issue.id)
    }

    fn clause(&self, rule: AuditRule, found: &[Issue], is_whole: bool) -> ClauseResult {
        let (verdict, reason) = match found.iter().find(|issue| issue.kind == rule.kind) {
            Some(issue) => (Verdict::Fail, issue.message.clone()),
            None if is_whole => (Verdict::Pass, self.evidence(rule)),
            None => (
                Verdict::Inconclusive,
                "the page was blank, or could not be audited to the end".to_owned(),
            ),
        };
        ClauseResult::of_rule(rule.claim, verdict, reason)
    }

    fn evidence(&self, rule: AuditRule) -> String {
        let mut widths: Vec<_> = self.views.iter().map(|(spot, _)| spot.viewport.0).collect();
        widths.sort_unstable();
        widths.dedup();
        let widths = counted(widths.len() as u64, "width");
        match rule {
            rule::DEAD => match self.tried.as_slice() {
                [] => "there was no control to try".to_owned(),
                [only] => format!("a click on {} had an effect", called(only)),
                all => format!("a click on each of {} controls had an effect", all.len()),
            },
            rule::CLIPPED | rule::OVERLAP | rule::SPILL | rule::CONTRAST | rule::SMALL => {
                format!("{} measured at {widths}", counted(self.texts.len() as u64, "text"))
            }
            _ => format!("the whole page was watched at {widths}"),
        }
    }
}

/// Why a rule that found nothing is not known to hold.
fn gap(rule: AuditRule, conclusion: &Conclusion) -> Option<&'static str> {
    if conclusion.has_held_back && withheld::AT_STAKE.contains(&rule) {
        Some("some of what the controls do was held back")
    } else if rule == rule::DEAD && !conclusion.controls_skipped.is_empty() {
        Some("some controls were skipped")
    } else {
        let is_ignored = conclusion.ignored.iter().any(|(issue, _)| issue.kind == rule.kind);
        is_ignored.then_some("a finding was ignored")
    }
}

/// One of the judge's warnings, with advice that says what it is for.
pub(super) fn with_remedy(fault: Issue) -> Issue {
    let observed = excerpt(&fault.observed, 120);
    let (subject, usual) = match &fault.kind {
        kind if kind == rule::REQUEST.kind => {
            let request: Vec<_> = fault.observed.split(' ').take(2).collect();
            (format!("the request {}", request.join(" ")), "Make it succeed, or do not send it.")
        }
        kind if kind == rule::CONSOLE.kind => {
            (format!("the error \"{observed}\""), "Fix its cause.")
        }
        _ => (format!("the text \"{observed}\""), "Find out why it is shown."),
    };
    let suggestion = Some(addressed(&subject, fault.suggestion.as_deref().unwrap_or(usual)));
    Issue { suggestion, ..fault }
}

/// Each issue is its own check, since a control that was skipped leaves only its own issue undecided.
fn check(kind: &str, id: &str) -> String {
    format!("{kind} {id}")
}

fn after(step: Option<usize>) -> String {
    step.map(|step| format!(" after step {step}")).unwrap_or_default()
}
