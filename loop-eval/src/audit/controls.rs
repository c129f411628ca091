//! Which controls may be tried, and what a trial says of one.

use super::finding::{AuditFinding, called};
use super::measure::{Trial, TrialCandidate};
use super::rule;
use crate::issue::Severity;

/// Words that make a control one to leave alone, whatever else it says.
const DESTRUCTIVE: &str = "delete remove destroy erase wipe purge discard revoke deactivate \
    unsubscribe terminate uninstall trash archive ban logout signout logoff löschen entfernen abmelden \
    supprimer effacer déconnexion eliminar borrar excluir apagar remover elimina rimuovi verwijderen \
    удалить usuń";
/// The same, in scripts that put no space between words.
const DESTRUCTIVE_UNSPACED: [&str; 4] = ["删除", "刪除", "削除", "삭제"];
/// Verbs that destroy only some things, and those things.
const DESTRUCTIVE_PHRASES: [(&str, &str); 2] = [
    ("log sign", "out off"),
    (
        "cancel close clear reset empty drop end leave disable",
        "account subscription order booking plan membership data database history everything table \
         workspace team factory",
    ),
];

pub(super) fn is_destructive(control: &TrialCandidate) -> bool {
    destroys(&control.part.name, &control.hints)
}

/// Whether a control's name, or the words of its markup, say that it destroys something.
pub(crate) fn destroys(name: &str, hints: &str) -> bool {
    let said = format!("{name} {hints}").to_lowercase();
    let name = name.to_lowercase();
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphabetic())
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect()
    };
    let is_in = |list: &str, word: &String| list.split_whitespace().any(|it| it == word);
    let named = words(&name);
    words(&said).iter().any(|word| is_in(DESTRUCTIVE, word))
        || said.contains('🗑')
        || DESTRUCTIVE_UNSPACED.iter().any(|word| said.contains(word))
        || DESTRUCTIVE_PHRASES.iter().any(|(verbs, things)| {
            let verb = named.iter().position(|word| is_in(verbs, word));
            verb.is_some_and(|at| named[at + 1..].iter().take(3).any(|word| is_in(things, word)))
        })
}

/// The finding that a control would be if it did nothing. Numbers in its name are values.
pub(super) fn dead(control: &TrialCandidate) -> AuditFinding {
    let part = &control.part;
    let name: String = part.name.chars().filter(|c| !c.is_numeric()).collect();
    let subject = format!("{} {name}", part.family);
    let finding =
        AuditFinding::new(rule::DEAD, part, format!("clicking {} does nothing", called(part)));
    // A link that leads nowhere is mostly one to a page that has yet to be made.
    let (cause, severity) = match control.link {
        Some(_) => ("placeholder links".to_owned(), Severity::Major),
        None => (control.kin.clone().unwrap_or_else(|| subject.clone()), Severity::Critical),
    };
    AuditFinding { subject, severity, ..finding.caused_by(cause) }
}

pub(super) fn finding(trial: &Trial) -> Option<AuditFinding> {
    if !trial.effects.is_empty() {
        return None;
    }
    let advice = match &trial.control.link {
        _ if trial.restyled => {
            "The click changes a class or an attribute that no style depends on. Check its name against the CSS.".to_owned()
        }
        Some(href) => format!("Its `href` is \"{href}\", which leads nowhere. Give it an address, or a handler."),
        None => "Check that its handler is attached, and that the names which the handler looks up exist.".to_owned(),
    };
    let name = called(&trial.control.part);
    let observed =
        format!("no change, request, navigation or other effect after a click on {name}");
    let finding = dead(&trial.control).measured(observed).advised(advice);
    Some(AuditFinding { origin: trial.origin.clone(), ..finding })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audit::ReportedElement;

    fn control(name: &str, hints: &str) -> TrialCandidate {
        let part = ReportedElement { name: name.to_owned(), ..ReportedElement::default() };
        TrialCandidate { part, hints: hints.to_owned(), ..TrialCandidate::default() }
    }

    #[test]
    fn a_control_is_destructive_by_its_name_or_its_icon() {
        for name in ["Delete", "Sign out", "Cancel my subscription", "Konto löschen", "删除订单"]
        {
            assert!(is_destructive(&control(name, "button")), "{name}");
        }
        assert!(is_destructive(&control("", "button i fa fa trash")));
        for name in ["Cancel", "Close", "Clear filters", "Sign in", "Banner", "Check out", "Order"]
        {
            assert!(!is_destructive(&control(name, "button")), "{name}");
        }
    }
}
