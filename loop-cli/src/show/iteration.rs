use loop_core::report::{AnyReport, Clause, Clock, DemoReport, Issue, Status};
use loop_core::{Report, Verdict};

use super::{count, error, issue, mark, notes, shorten};
use crate::answer::{Exit, Show};
use crate::page::{DOUBT, FAINT, GOOD, PLAIN, Page, STRONG};

/// How many of a clause's candidates a summary has room for.
const CANDIDATES: usize = 6;

impl Show for Report {
    fn show(&self, page: &mut Page) {
        body(page, self);
        advice(page, self);
    }

    fn exit(&self) -> Exit {
        self.error.as_ref().map_or(self.verdict.into(), |error| error.kind().into())
    }
}

impl Show for AnyReport {
    fn show(&self, page: &mut Page) {
        match self {
            Self::Loop(report) => report.show(page),
            Self::Review(report) => report.show(page),
            Self::Match(report) => report.show(page),
            Self::Capture(report) => report.show(page),
            Self::Look(report) => report.show(page),
            Self::Check(report) => report.show(page),
            Self::Monitor(report) => report.show(page),
            _ => drop(page.line(PLAIN, "This report can be shown only with --json.")),
        }
    }

    fn exit(&self) -> Exit {
        match self {
            Self::Loop(report) => report.exit(),
            Self::Look(report) => report.exit(),
            Self::Check(report) => report.exit(),
            Self::Monitor(report) => report.exit(),
            Self::Review(report) => report.exit(),
            Self::Match(report) => report.exit(),
            _ => Exit::Done,
        }
    }
}

impl Show for DemoReport {
    fn show(&self, page: &mut Page) {
        page.put(STRONG, "1. ").line(STRONG, "loop start, on a checkout with a bug").gap();
        body(page, &self.before);
        page.gap().put(STRONG, "2. ").line(STRONG, &self.repair);
        page.gap().put(STRONG, "3. ").line(STRONG, "loop iterate").gap();
        body(page, &self.after);
        page.field("app", self.app.display());
        advice(page, &self.after);
    }

    fn exit(&self) -> Exit {
        self.after.exit()
    }
}

fn body(page: &mut Page, report: &Report) {
    let Report { loop_id, iteration, target, .. } = report;
    let seed = report.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
    let clock = if report.clock == Some(Clock::Virtual) { ", virtual clock" } else { "" };
    page.line(FAINT, format_args!("loop {loop_id}, iteration {iteration}, {target}{seed}{clock}"));
    // An exploration has a clause for each kind of finding, and most of them hold.
    let is_shown = |it: &&Clause| report.explore.is_none() || it.verdict != Verdict::Pass;
    for it in report.clauses.iter().filter(is_shown) {
        clause(page, it, &report.issues);
    }
    let is_new = |issue: &Issue| *iteration > 1 && report.diff.new.contains(&issue.id);
    issue::issues(page, &report.issues, |issue| if is_new(issue) { " (new)" } else { "" });
    page.gap();
    for issue in &report.earlier_issues {
        match report.diff.fixed.contains(&issue.id) {
            true if report.flaky => page.put(DOUBT, "not seen again "),
            true => page.put(GOOD, "fixed "),
            false => page.put(DOUBT, "unverified "),
        };
        page.put(FAINT, format_args!("{}: ", issue.id)).block(4, PLAIN, &issue.message);
    }
    issue::warnings(page, &report.warnings);
    if let Some(scope) = &report.audit {
        super::audit::scope(page, scope);
    }
    if let Some(exploration) = &report.explore {
        super::audit::exploration(page, exploration, loop_id);
    }
    let unobserved = report.coverage.unobserved.iter().map(|it| format!("not observed: {it}"));
    notes(page, report.notes.iter().cloned().chain(unobserved));
    if let Some(cause) = &report.error {
        error(page.gap(), &cause.to_string(), cause.hint());
    }
    page.gap().put(mark(report.verdict).0, format_args!("{}: ", report.verdict));
    page.put(PLAIN, tally(report));
    if let Some(repeats) = report.repeats {
        page.put(PLAIN, format_args!("; {repeats}"));
    }
    if report.flaky {
        page.put(PLAIN, "; ").put(DOUBT, "the fault may be flaky");
    }
    page.line(FAINT, format_args!(" ({})", coverage(report)));
    if let Some(proof) = &report.proof {
        page.field("proof", proof.mp4.display()).field("", proof.gif.display());
    }
}

fn clause(page: &mut Page, clause: &Clause, issues: &[Issue]) {
    let (style, sign) = mark(clause.verdict);
    page.put(style, format_args!("  {sign} "));
    if let Some(step) = clause.step {
        page.put(FAINT, format_args!("step {step}: "));
    }
    page.line(PLAIN, &clause.text);
    if let Some(reads_as) = clause.reads_as.as_ref().filter(|it| **it != clause.text) {
        page.field("reads as", reads_as);
    }
    if !clause.ignored.is_empty() {
        page.field("ignored", clause.ignored.join("; "));
    }
    if let Some(model) = &clause.translated_by {
        page.field("translated", format_args!("by the model {model}"));
    }
    if let Some(about) = clause.about.as_ref().filter(|it| !clause.reason.contains(*it)) {
        page.field("about", about);
    }
    // A failure's reason is told in full by its issue.
    if !issues.iter().any(|issue| issue.clause.as_ref() == Some(&clause.text)) {
        let is_seen = clause.verdict == Verdict::Pass && clause.opinion.is_none();
        page.field(if is_seen { "seen" } else { "why" }, &clause.reason);
    }
    rewordings(page, clause);
    for (index, frame) in clause.frames.iter().enumerate() {
        let label = if index == 0 { "frames" } else { "" };
        page.field(label, format_args!("{} ({})", frame.path.display(), frame.moment));
    }
}

/// What to write instead of a clause that could not be decided.
pub(super) fn rewordings(page: &mut Page, clause: &Clause) {
    if let Some(suggestion) = clause.suggestion.as_ref().filter(|it| !it.is_empty()) {
        page.field("try", suggestion);
    }
    for (index, it) in clause.candidates.iter().take(CANDIDATES).enumerate() {
        let shown = match shorten(&it.text, 60).replace('\n', " ") {
            text if text.is_empty() => text,
            text => format!("  ({text})"),
        };
        page.field(
            if index == 0 { "candidates" } else { "" },
            format_args!("{}{shown}", it.wording),
        );
    }
    if clause.candidates.len() > CANDIDATES {
        let rest = clause.candidates.len() - CANDIDATES;
        page.field("", format_args!("and {rest} more, which --json lists"));
    }
}

fn tally(report: &Report) -> String {
    let Report { diff, clauses, .. } = report;
    if report.iteration == 1 {
        let held = clauses.iter().filter(|clause| clause.verdict == Verdict::Pass).count();
        let (all, issues) = (count(clauses.len(), "clause"), count(report.issues.len(), "issue"));
        return format!("{held} of {all} held, {issues}");
    }
    let (fixed, unchanged, new) = (diff.fixed.len(), diff.unchanged.len(), diff.new.len());
    let gone = if report.flaky { "not seen again" } else { "fixed" };
    let known = format!("{fixed} {gone}, {unchanged} unchanged, {new} new");
    match diff.unverified.len() {
        0 => known,
        unverified => format!("{known}, {unverified} unverified"),
    }
}

fn coverage(report: &Report) -> String {
    let judged = count(report.coverage.frames_judged, "frame");
    match report.coverage.frames_missed {
        0 => format!("{judged} judged"),
        missed => format!("{judged} judged, {missed} missed"),
    }
}

fn advice(page: &mut Page, report: &Report) {
    let id = &report.loop_id;
    // A loop keeps its criteria, so iterating cannot help a clause that is not understood,
    // or that fits several elements.
    let misread =
        report.clauses.iter().any(|it| it.reads_as.is_none() || !it.candidates.is_empty());
    let lead = match report.status {
        Status::Passed if report.flaky && report.repeats.is_none() => {
            return page
                .next("See whether it always passes", format_args!("iterate {id} --repeat 5"));
        }
        Status::Passed => return page.next("Watch it", format_args!("viewer {id}")),
        Status::Inconclusive if report.error.is_some() => "Once that is put right",
        Status::Inconclusive if misread => {
            return page.next("Reword it, then", format_args!("judge {id} CRITERIA"));
        }
        Status::Inconclusive => return page.next("See what happened", format_args!("viewer {id}")),
        Status::MaxIterations => "The iterations are used up. To go on all the same",
        Status::NoProgress => "The last changes fixed nothing. Try another approach, then",
        _ => "Fix it, then",
    };
    page.next(lead, format_args!("iterate {id}"));
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn shown(json: Value) -> String {
        let mut page = Page::default();
        clause(&mut page, &serde_json::from_value(json).unwrap(), &[]);
        anstream::adapter::strip_str(page.text()).to_string()
    }

    #[test]
    fn an_undecided_clause_lists_its_first_candidates() {
        let candidate =
            |n| json!({ "wording": format!("the total of row {n}"), "text": "$5\u{1b}" });
        let text = shown(json!({
            "text": "the total is $5", "verdict": "inconclusive", "reason": "several fit",
            "candidates": (1..=8).map(candidate).collect::<Vec<_>>(),
        }));
        assert!(text.contains(r"candidates  the total of row 1  ($5\u{1b})"), "{text}");
        assert!(text.contains("row 6") && !text.contains("row 7") && text.contains("and 2 more"));
    }

    #[test]
    fn what_a_clause_was_about_is_said_once() {
        for reason in ["it held", "the sum held"] {
            let clause =
                json!({ "text": "t", "verdict": "pass", "reason": reason, "about": "the sum" });
            assert_eq!(shown(clause).matches("the sum").count(), 1, "{reason}");
        }
    }
}
