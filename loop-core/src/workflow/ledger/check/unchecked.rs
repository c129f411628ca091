//! A requirement as a check's report has it before its flow runs.

use crate::report::{Checked, Flow, Replay, State};
use crate::spec::secrets::{without_credentials, without_tokens};
use crate::workflow::ledger::book::{Book, RequirementTable};
use crate::workflow::ledger::named::NamedFlows;

pub(super) fn unchecked(entry: &RequirementTable, book: &Book, named: &NamedFlows) -> Checked {
    let flow = entry.flow();
    let reproduction = flow.as_ref().map(|it| reproduction(it, book, named)).unwrap_or_default();
    Checked {
        id: entry.id.clone(),
        revision: entry.revision,
        text: entry.text.clone(),
        state: if flow.is_some() { State::Waiting } else { State::Uncovered },
        cause: None,
        replay: Replay::unobserved(None),
        flow,
        reproduction,
        last_pass: None,
        changed_files: Vec::new(),
        related_files: Vec::new(),
    }
}

/// The lines are a script, so what is no step is a comment.
fn reproduction(flow: &Flow, Book { preview, .. }: &Book, named: &NamedFlows) -> Vec<String> {
    let commands = preview.run.iter().chain(&preview.conditions.setup);
    let mut lines: Vec<_> =
        commands.map(|it| format!("# run {}", it.replace('\n', "; "))).collect();
    let whole = named.expand(flow).unwrap_or_else(|_| flow.clone());
    let login = named.login(&whole).ok().flatten().and_then(|login| named.expand(login).ok());
    for flow in login.iter().chain([&whole]) {
        let mut steps = flow.describe_steps();
        let standing =
            flow.steps.iter().take_while(|it| it["action"] == "mock" || it["action"] == "dialog");
        steps.insert(
            standing.count().min(steps.len()),
            format!("open {}", without_credentials(&preview.url)),
        );
        lines.extend(steps);
    }
    lines.iter().map(|line| without_tokens(line)).collect()
}
