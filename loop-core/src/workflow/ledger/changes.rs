//! How two ledgers differ, and which of the differences mean that less is checked.

use super::book::{Book, NOT_UNDERSTOOD, PreviewTable, RequirementTable, flow};
use crate::engine::project::FILE;
use crate::report::{Change, ChangeKind, Flag, Flow};
use crate::spec::secrets::without_tokens;

/// Every difference. Nothing stands for a project with no ledger.
pub(super) fn between(before: Option<&Book>, after: Option<&Book>) -> Vec<Change> {
    let mut changes = Vec::new();
    match after {
        Some(after) => changes.extend(preview(before.map(|it| &it.preview), &after.preview)),
        None => {
            let flag = Flag::weakening("ledger_deleted", format!("{FILE} is deleted."));
            changes.push(change(ChangeKind::Remove, None, None, vec![flag]));
        }
    }
    for old in before.iter().flat_map(|book| &book.entries) {
        match after.and_then(|book| book.entry(&old.id)) {
            Some(new) if new == old => {}
            Some(new) => changes.push(altered(old, new)),
            None => changes.push(removed(old)),
        }
    }
    let is_new =
        |entry: &&RequirementTable| before.is_none_or(|book| book.entry(&entry.id).is_none());
    for new in after.iter().flat_map(|book| &book.entries).filter(is_new) {
        changes.push(change(ChangeKind::Add, None, Some(new), misreadings(new)));
    }
    changes
}

fn change(
    kind: ChangeKind,
    old: Option<&RequirementTable>,
    new: Option<&RequirementTable>,
    flags: Vec<Flag>,
) -> Change {
    let requirement_id = new.or(old).map(|entry| entry.id.clone());
    let (before, after) = (old.map(RequirementTable::report), new.map(RequirementTable::report));
    Change { kind, requirement_id, before, after, flags, trial: None }
}

/// Another address or command can be another app, so each counts as weakening.
fn preview(old: Option<&PreviewTable>, new: &PreviewTable) -> Option<Change> {
    let fields = |it: &PreviewTable| {
        let own = [
            ("URL", Some(it.url.clone())),
            ("run command", it.run.clone()),
            ("viewport", it.viewport.map(|(width, height)| format!("{width}x{height}"))),
            ("storage state", it.storage_state.clone()),
            ("wait limit", it.wait_limit.map(|seconds| format!("{seconds} s"))),
        ];
        own.into_iter().chain(it.conditions.listed()).collect::<Vec<_>>()
    };
    let quote = |value: &Option<String>| {
        value.as_ref().map_or("none".into(), |it| format!("`{}`", without_tokens(it)))
    };
    let mut flags = Vec::new();
    for (index, (name, value)) in fields(new).iter().enumerate() {
        match old.map(|old| fields(old)[index].1.clone()) {
            Some(was) if was != *value => {
                let message =
                    format!("The {name} changes from {} to {}.", quote(&was), quote(value));
                flags.push(Flag::weakening("preview_changed", message));
            }
            None if value.is_some() => {
                flags.push(Flag::note("preview_set", format!("The {name} is {}.", quote(value))));
            }
            _ => {}
        }
    }
    let kind = if flags.is_empty() { ChangeKind::Edit } else { ChangeKind::Connect };
    (old != Some(new)).then(|| change(kind, None, None, flags))
}

fn removed(old: &RequirementTable) -> Change {
    let message = "It is dropped with no reason on record. `loop req retire` records one.";
    let flag = old.retired.is_none().then(|| Flag::weakening("dropped", message));
    change(ChangeKind::Remove, Some(old), None, flag.into_iter().collect())
}

fn altered(old: &RequirementTable, new: &RequirementTable) -> Change {
    let kind = match (&old.retired, &new.retired) {
        (None, Some(_)) => ChangeKind::Retire,
        (Some(_), None) => ChangeKind::Restore,
        _ if old.text != new.text => ChangeKind::Revise,
        _ if old.flow() == new.flow() => ChangeKind::Edit,
        _ if old.criteria.is_none() => ChangeKind::Bind,
        _ => ChangeKind::Rebuild,
    };
    let flags = match (&old.retired, &new.retired) {
        (Some(_), Some(_)) => Vec::new(),
        (None, Some(reason)) => {
            vec![Flag::weakening("retired", format!("It is no longer checked: {reason}"))]
        }
        (_, None) => [weakenings(old, new), misreadings(new)].concat(),
    };
    change(kind, Some(old), Some(new), flags)
}

fn weakenings(old: &RequirementTable, new: &RequirementTable) -> Vec<Flag> {
    let mut flags = Vec::new();
    if old.text != new.text {
        flags.push(Flag::weakening("reworded", "It is reworded, and may ask for less."));
    }
    match (old.flow(), new.flow()) {
        (Some(old), Some(new)) => flags.extend(flow_weakenings(&old, &new)),
        (Some(_), None) => {
            let message = "Its flow is dropped, so it is uncovered until another is bound.";
            flags.push(Flag::weakening("flow_dropped", message));
        }
        (None, _) => {}
    }
    flags
}

fn flow_weakenings(old: &Flow, new: &Flow) -> Vec<Flag> {
    let kept = flow::assertions(new);
    let dropped = flow::assertions(old).into_iter().filter(|it| !kept.contains(it));
    let mut flags: Vec<_> = dropped
        .map(|clause| Flag::weakening("clause_dropped", format!("No longer checked: {clause}")))
        .collect();
    if old.name != new.name {
        let message = "Its name changes, so other flows may start from other steps.";
        flags.push(Flag::weakening("renamed", message));
    }
    if (&old.login, &old.after) != (&new.login, &new.after) {
        let message = "It starts from another login or other steps, and may test something else.";
        flags.push(Flag::weakening("steps_changed", message));
    } else if flow::conduct(old) != flow::conduct(new) {
        let message = "The steps differ, so the flow may no longer reach what it tested.";
        flags.push(Flag::weakening("steps_changed", message));
    }
    flags
}

fn misreadings(entry: &RequirementTable) -> Vec<Flag> {
    let clauses = entry.flow().as_ref().map(flow::assertions).unwrap_or_default();
    let flag = |words: &str| {
        let message = format!("The flow cannot pass, as this is not understood: {words}");
        Flag::note("not_understood", message)
    };
    clauses.iter().filter_map(|it| it.strip_prefix(NOT_UNDERSTOOD)).map(flag).collect()
}
