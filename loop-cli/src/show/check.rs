use anstyle::Style;
use loop_core::Verdict;
use loop_core::report::{Cause, CheckReport, CheckStatus, Checked, State, Walkthrough};

use super::{count, error, issue, mark, notes};
use crate::answer::{Exit, Show};
use crate::page::{BAD, DOUBT, FAINT, GOOD, PLAIN, Page, STRONG};

impl Show for CheckReport {
    fn show(&self, page: &mut Page) {
        let Self { run_id, source_version, ledger_version, .. } = self;
        page.line(
            FAINT,
            format_args!("check {run_id}, source {source_version}, ledger {ledger_version}"),
        );
        if let Some(url) = self.url.as_ref().filter(|_| self.url_given) {
            page.line(DOUBT, format_args!("of {url}, in place of the ledger's preview"));
        }
        self.requirements.iter().for_each(|it| headline(page, it));
        let troubled = |it: &&Checked| matches!(it.state, State::Failed | State::Inconclusive);
        for checked in
            self.requirements.iter().filter(troubled).filter(|it| it.replay.recording.is_some())
        {
            details(page, checked);
        }
        let mut errors: Vec<_> =
            self.requirements.iter().filter_map(|it| it.replay.error.as_ref()).collect();
        errors.dedup();
        for cause in errors {
            error(page.gap(), &cause.to_string(), cause.hint());
        }
        notes(page, &self.notes);
        conclusion(page, self);
    }

    fn exit(&self) -> Exit {
        let is_environment = |it: &Checked| it.cause == Some(Cause::Environment);
        match self.status {
            _ if self.accepted => Exit::Done,
            CheckStatus::Interrupted => Exit::Interrupted,
            CheckStatus::Finished if self.verdict == Verdict::Fail => Exit::Failed,
            CheckStatus::Finished if self.requirements.iter().any(is_environment) => {
                Exit::Environment
            }
            _ => Exit::Inconclusive,
        }
    }
}

impl Show for Walkthrough {
    fn show(&self, page: &mut Page) {
        page.line(
            FAINT,
            "The edits are presets, and the demo approves their drafts in its own copy of a cart.",
        );
        for (number, stage) in (1..).zip(&self.stages) {
            page.gap().line(STRONG, format_args!("{number}. Preset: {}", stage.about)).gap();
            stage.check.show(page);
        }
        page.gap().field("app", self.app.display());
        page.next("Edit the copy, and in its folder run", "check");
    }

    fn exit(&self) -> Exit {
        self.stages.last().map_or(Exit::Inconclusive, |stage| stage.check.exit())
    }
}

/// The colour and the sign of a state.
pub(crate) fn state_style(state: State) -> (Style, char) {
    match state {
        State::Passed => mark(Verdict::Pass),
        State::Failed => mark(Verdict::Fail),
        State::Inconclusive => mark(Verdict::Inconclusive),
        State::Uncovered => (DOUBT, '○'),
        _ => (FAINT, '…'),
    }
}

fn headline(page: &mut Page, checked: &Checked) {
    let (style, sign) = state_style(checked.state);
    page.put(style, format_args!("  {sign} ")).put(STRONG, &checked.id);
    page.put(PLAIN, format_args!(" {}", checked.text));
    let mut remarks = checked.remarks();
    if checked.cause.is_none() && checked.state != State::Passed {
        remarks.insert(0, checked.state.to_string());
    }
    match remarks.is_empty() {
        true => page.end(),
        false => page.line(style, format_args!(" ({})", remarks.join(", "))),
    };
}

fn details(page: &mut Page, checked: &Checked) {
    let Checked { id, revision, text, replay, .. } = checked;
    page.gap().put(STRONG, format_args!("{id}, revision {revision}: ")).block(4, PLAIN, text);
    for (index, line) in checked.reproduction.iter().enumerate() {
        page.field(if index == 0 { "reproduce" } else { "" }, line);
    }
    if !checked.related_files.is_empty() {
        page.field("related", super::shorten(&checked.related_files.join(", "), 300));
    }
    if let Some(video) = replay.recording.as_ref().and_then(|it| it.video.as_ref()) {
        page.field("recording", video.display());
    }
    for clause in replay.clauses.iter().filter(|clause| clause.verdict == Verdict::Inconclusive) {
        page.field("clause", format_args!("{} (inconclusive): {}", clause.text, clause.reason));
        super::iteration::rewordings(page, clause);
    }
    issue::issues(page, &replay.issues, |_| "");
    issue::warnings(page, &replay.warnings);
    notes(page, &replay.notes);
}

fn conclusion(page: &mut Page, report: &CheckReport) {
    match (report.accepted, report.verdict) {
        (true, _) => page.gap().put(GOOD, "accepted: "),
        (_, Verdict::Fail) => page.gap().put(BAD, "not accepted: "),
        _ => page.gap().put(DOUBT, "not accepted: "),
    };
    let all = count(report.requirements.len(), "requirement");
    page.line(PLAIN, format_args!("{} of {all} passed", report.count(State::Passed)));
    for blocker in &report.blockers {
        page.put(FAINT, "  - ").block(4, PLAIN, &blocker.message);
    }
}
