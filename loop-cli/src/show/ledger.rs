use loop_core::report::{Approval, Draft, History, LedgerReport, Requirement, State};

use super::check::state_style;
use super::draft::gist;
use super::{mark, shorten};
use crate::answer::Show;
use crate::page::{BAD, DOUBT, FAINT, GOOD, PLAIN, Page, STRONG};

impl Show for LedgerReport {
    fn show(&self, page: &mut Page) {
        page.line(FAINT, format_args!("{}, {}", self.file.display(), self.url));
        match self.approval {
            Approval::Approved => &mut *page,
            Approval::NoRecord => {
                page.line(DOUBT, "This store has no record that it was approved.")
            }
            _ => page.line(BAD, "The file is not what was approved. This is the approved ledger."),
        };
        if !self.requirements.is_empty() {
            let rows: Vec<_> = self.requirements.iter().map(requirement).collect();
            page.gap().table(["id", "revision", "state", "requirement"], &rows);
        }
        if !self.drafts.is_empty() {
            let rows: Vec<_> = self.drafts.iter().map(pending).collect();
            page.gap().table(["draft", "flags", "changes"], &rows);
        }
        match self.drafts.iter().find(|draft| draft.from_file).or(self.drafts.first()) {
            Some(Draft { draft_id, stale, from_file, .. }) => {
                if *from_file {
                    page.next(
                        "If a teammate approved it, it needs only",
                        "check --base origin/main",
                    );
                }
                let flag = if *stale { "--redo " } else { "" };
                page.next("A person decides with", format_args!("req approve {flag}{draft_id}"));
            }
            None if self.requirements.is_empty() => {
                page.next("Draft a requirement", "req add TEXT --script STEPS --criteria CRITERIA");
            }
            None => page.next("Check the project", "check"),
        }
    }
}

impl Show for History {
    fn show(&self, page: &mut Page) {
        let decision = |it: &Draft| {
            let when = it.decided_at.clone().unwrap_or_default();
            let style = if it.weakens { BAD } else { PLAIN };
            [
                (STRONG, it.draft_id.clone()),
                (FAINT, when),
                (PLAIN, it.state.to_string()),
                (style, gist(it)),
            ]
        };
        page.table(
            ["draft", "when", "decision", "changes"],
            &Vec::from_iter(self.decisions.iter().map(decision)),
        );
        let checks = self.checks.iter().map(|it| {
            [
                (STRONG, it.run_id.clone()),
                (FAINT, it.started_at.clone()),
                (mark(it.verdict).0, it.verdict.to_string()),
                (PLAIN, format!("{} of {}", it.passed, it.requirements)),
                if it.accepted {
                    (
                        GOOD,
                        it.url
                            .as_ref()
                            .map_or("accepted".to_owned(), |url| format!("accepted at {url}")),
                    )
                } else {
                    (PLAIN, it.status.to_string())
                },
            ]
        });
        page.gap().table(["check", "when", "verdict", "passed", "end"], &Vec::from_iter(checks));
    }
}

fn requirement(it: &Requirement) -> [(anstyle::Style, String); 4] {
    let state = match (&it.retired, &it.flow, it.last_state) {
        (Some(_), ..) => (FAINT, "retired".to_owned()),
        (_, None, _) => (state_style(State::Uncovered).0, State::Uncovered.to_string()),
        (.., Some(state)) => (state_style(state).0, format!("last {state}")),
        (.., None) => (PLAIN, "covered".to_owned()),
    };
    let text = it
        .retired
        .iter()
        .fold(shorten(&it.text, 100), |text, reason| format!("{text} ({})", shorten(reason, 60)));
    let text =
        it.flow.iter().flat_map(|it| &it.name).fold(text, |text, name| format!("{text} [{name}]"));
    [(STRONG, it.id.clone()), (PLAIN, it.revision.to_string()), state, (PLAIN, text)]
}

fn pending(draft: &Draft) -> [(anstyle::Style, String); 3] {
    let flags = [(draft.weakens, "weakens"), (draft.stale, "stale")];
    let flags: Vec<_> = flags.into_iter().filter(|(set, _)| *set).map(|(_, name)| name).collect();
    [(STRONG, draft.draft_id.clone()), (BAD, flags.join(", ")), (PLAIN, gist(draft))]
}
