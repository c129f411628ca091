use loop_core::report::{
    Adoption, Change, ChangeKind, Decision, Draft, DraftState, Flow, Requirement, Trial,
};

use loop_core::Verdict;

use super::{count, mark, notes};
use crate::answer::Show;
use crate::page::{BAD, DOUBT, FAINT, GOOD, PLAIN, Page, STRONG};

impl Show for Draft {
    fn show(&self, page: &mut Page) {
        body(page, self);
        let id = &self.draft_id;
        match (self.state, self.stale) {
            (DraftState::Pending, false) => {
                page.next("A person approves it with", format_args!("req approve {id}"))
            }
            (DraftState::Pending, true) => {
                page.next("The ledger has moved. Make it again", format_args!("req redo {id}"))
            }
            _ => {}
        }
    }
}

impl Show for Adoption {
    fn show(&self, page: &mut Page) {
        for draft in &self.drafts {
            body(page.gap(), draft);
        }
        let is_sound = |draft: &&Draft| {
            let has_passed = |it: &Change| {
                it.trial.as_ref().is_some_and(|it| it.replay.verdict == Verdict::Pass)
            };
            draft.changes.iter().all(|it| it.flags.is_empty() && has_passed(it))
        };
        let sound: Vec<&str> =
            self.drafts.iter().filter(is_sound).map(|it| &*it.draft_id).collect();
        let drafts = count(self.drafts.len(), "draft");
        page.gap().line(
            STRONG,
            format_args!("{drafts}, of which {} passed a trial with no flag", sound.len()),
        );
        if !sound.is_empty() {
            page.next(
                "A person approves those with",
                format_args!("req approve {}", sound.join(" ")),
            );
        }
    }
}

impl Show for Decision {
    fn show(&self, page: &mut Page) {
        for draft in &self.drafts {
            page.put(STRONG, draft.state)
                .line(PLAIN, format_args!(" {}: {}", draft.draft_id, gist(draft)));
        }
        notes(page, &self.notes);
        if self.drafts.iter().any(|draft| draft.state == DraftState::Approved) {
            page.next("Commit the ledger, and check each change with", "check");
        }
    }
}

/// Drafts in full, and the question whether to approve or to reject them.
pub(crate) fn question(verb: &str, drafts: &[Draft]) -> Page {
    let mut page = Page::default();
    for draft in drafts {
        body(page.gap(), draft);
    }
    page.gap();
    if verb == "approve" && drafts.iter().any(|draft| draft.weakens) {
        page.line(BAD, "This weakens what is checked.");
    } else if verb == "reject" && drafts.iter().any(|draft| draft.from_file) {
        page.line(DOUBT, "This puts the approved loop.toml back, if there is one.");
    }
    page.put(STRONG, format_args!("Type yes to {verb} {}: ", count(drafts.len(), "draft")));
    page
}

/// What a draft does, in a line.
pub(super) fn gist(draft: &Draft) -> String {
    let changes = draft.changes.iter().map(|change| format!("{} {}", change.kind, subject(change)));
    let gist = super::shorten(&changes.collect::<Vec<_>>().join(", "), 70);
    if draft.from_file { format!("loop.toml as it is: {gist}") } else { gist }
}

fn subject(change: &Change) -> &str {
    let other = if change.kind == ChangeKind::Remove { "loop.toml" } else { "the preview" };
    change.requirement_id.as_deref().unwrap_or(other)
}

fn body(page: &mut Page, draft: &Draft) {
    let origin = if draft.from_file { ", from loop.toml as it is now" } else { "" };
    page.line(FAINT, format_args!("draft {}, {}{origin}", draft.draft_id, draft.state));
    for it in &draft.changes {
        change(page, it);
    }
    if let Some(planning) = &draft.planning {
        let calls = count(planning.model_calls, "call");
        page.field("planned by", format_args!("{}, in {calls}", planning.model));
        for attempt in &planning.failed_attempts {
            page.field("on the way", attempt);
        }
        if let Some(trace) = &planning.trace {
            page.field("trace", trace.display());
        }
    }
}

fn change(page: &mut Page, change: &Change) {
    page.put(STRONG, format_args!("  {} {}", change.kind, subject(change)));
    match change.after.as_ref().or(change.before.as_ref()) {
        Some(requirement) => page.put(PLAIN, ": ").block(4, PLAIN, &requirement.text),
        None => page.end(),
    };
    if let (Some(before), Some(after)) = (&change.before, &change.after)
        && before.text != after.text
    {
        page.field("was", &before.text);
    }
    let [before, after] = [&change.before, &change.after].map(|it| lines(it.as_ref()));
    difference(page, &before, &after);
    if let Some(it) = &change.trial {
        trial(page, it);
    }
    for flag in &change.flags {
        let (style, label) = if flag.weakens { (BAD, "weakens") } else { (DOUBT, "note") };
        page.put(style, format_args!("    {label:<12}")).block(16, PLAIN, &flag.message);
    }
}

/// A flow as labelled lines.
fn lines(requirement: Option<&Requirement>) -> Vec<(&'static str, String)> {
    let Some(flow @ Flow { criteria, reads_as, expects, .. }) =
        requirement.and_then(|it| it.flow.as_ref())
    else {
        return Vec::new();
    };
    let together = [
        flow.name.as_ref().map(|name| format!("is named {name}")),
        flow.login.as_ref().map(|name| format!("starts from the login {name}")),
        flow.after.as_ref().map(|name| format!("comes after the steps of {name}")),
        flow.alone.then(|| "runs alone".to_owned()),
    ];
    let together = together.into_iter().flatten().map(|line| ("flow", line));
    let steps = (1..).zip(flow.describe_steps()).map(|(n, step)| ("step", format!("{n}. {step}")));
    let typed = criteria.lines().map(|line| ("criteria", line.to_owned()));
    let expected = expects.iter().flatten().map(|line| format!("in an expect step: {line}"));
    let formulas = reads_as.iter().cloned().chain(expected);
    together.chain(steps).chain(typed).chain(formulas.map(|line| ("reads as", line))).collect()
}

fn difference(page: &mut Page, before: &[(&str, String)], after: &[(&str, String)]) {
    for kind in ["flow", "step", "criteria", "reads as"] {
        let gone = before.iter().filter(|line| !after.contains(line)).map(|line| (BAD, '-', line));
        let present = after.iter().map(|line| match before.contains(line) {
            true => (PLAIN, ' ', line),
            false => (GOOD, '+', line),
        });
        for (style, sign, (label, text)) in gone.chain(present).filter(|(.., line)| line.0 == kind)
        {
            page.put(style, format_args!("  {sign} "))
                .put(FAINT, format_args!("{label:<12}"))
                .line(PLAIN, text);
        }
    }
}

fn trial(page: &mut Page, Trial { replay, .. }: &Trial) {
    page.put(FAINT, format_args!("    {:<12}", "trial"))
        .line(mark(replay.verdict).0, replay.verdict);
    for clause in &replay.clauses {
        super::iteration::rewordings(page, clause);
    }
    if let Some(video) = replay.recording.as_ref().and_then(|it| it.video.as_ref()) {
        page.field("recording", video.display());
    }
}
