//! The links, dialogs and forms that an audit saw, and did not see behind.

use serde::Deserialize;

use super::finding::listed;
use super::measure::Trial;
use crate::observation::Request;
use crate::text::{counted, excerpt};

/// How many of each kind are named.
const NAMED: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum DoorKind {
    Link,
    Dialog,
    Form,
}

/// A way to more of an app than is on screen.
#[derive(Debug, Clone, Deserialize)]
pub(super) struct Door {
    kind: DoorKind,
    /// The same for all that lead to one place.
    key: String,
    name: String,
    /// Whether the page is at its address, shows it, or has submitted it.
    passed: bool,
    /// How the request that submits a form begins, from its method.
    request: Option<String>,
}

/// Those of all the views of an audit, each once.
#[derive(Debug, Default)]
pub(super) struct Doors(Vec<Door>);

impl Doors {
    pub(super) fn note(&mut self, doors: &[Door]) {
        for door in doors {
            match self.0.iter_mut().find(|it| it.kind == door.kind && it.key == door.key) {
                Some(known) => known.passed |= door.passed,
                None => self.0.push(door.clone()),
            }
        }
    }

    /// A form that loads another document is gone before it can say that it was submitted.
    pub(super) fn note_request(&mut self, request: &Request) {
        let line = format!("{} {}", request.method, request.url);
        for door in self.0.iter_mut().filter(|_| !request.is_fetch) {
            door.passed |= door.request.as_ref().is_some_and(|start| line.starts_with(start));
        }
    }

    /// A dialog that is made when it opens is known by its control. A trial does not measure it.
    pub(super) fn note_trial(&mut self, trial: &Trial) {
        let part = &trial.control.part;
        if trial.effects.iter().any(|effect| effect == "new_dialog") {
            let name = if part.name.is_empty() { &part.selector } else { &part.name };
            let (key, name) = (name.clone(), name.clone());
            self.note(&[Door { kind: DoorKind::Dialog, key, name, passed: false, request: None }]);
        }
    }

    /// A line for each kind of which some were not passed.
    pub(super) fn unobserved(&self) -> impl Iterator<Item = String> {
        let kinds = [
            (DoorKind::Link, "link", "within the app, not followed"),
            (DoorKind::Dialog, "dialog", "that the app can open, not audited"),
            (DoorKind::Form, "form", "that the app can send, not submitted"),
        ];
        kinds.into_iter().filter_map(|(kind, noun, how)| {
            let shut: Vec<_> = self.0.iter().filter(|it| it.kind == kind && !it.passed).collect();
            let quoted = |door: &&Door| format!("\"{}\"", excerpt(&door.name, 30));
            let mut names: Vec<_> = shut.iter().take(NAMED).map(quoted).collect();
            names.extend((shut.len() > NAMED).then(|| format!("{} more", shut.len() - NAMED)));
            let count = counted(shut.len() as u64, noun);
            (!shut.is_empty()).then(|| format!("{count} {how}: {}", listed(&names)))
        })
    }
}
