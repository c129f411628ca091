//! Which fields are sent together, and by which button, whether or not the markup has a `<form>`.

use crate::explore::{Control, ControlKind, Form, Purpose};
use crate::page::Page;
use crate::page::layers::PageLayer;

/// How far above a field its button is looked for.
const LEVELS: usize = 8;

fn is_field(control: &Control) -> bool {
    matches!(
        control.sort,
        ControlKind::Field
            | ControlKind::Dropdown
            | ControlKind::Calendar
            | ControlKind::Toggle
            | ControlKind::Radio
    )
}

impl Page<'_> {
    /// The forms that some controls make up. Each control is told which it belongs to.
    pub(super) fn forms(&self, entries: &[usize], controls: &mut [Control]) -> Vec<Form> {
        let inside =
            |root: usize| (0..entries.len()).filter(move |it| self.holds(root, entries[*it]));
        let submit_in = |root: usize, field: usize, controls: &[Control]| {
            let rank = |at: &usize| {
                let (control, is_marked) = (&controls[*at], self.tag(root) == "form");
                let is_sender = control.input == "submit"
                    || is_marked
                        && self.tag(entries[*at]) == "button"
                        && self.attribute(entries[*at], "type").is_none();
                let is_own =
                    self.record_at(entries[*at], &self.subtree(root)).is_none_or(|it| it == root);
                // An "Add" over a list's filters opens a form, and sends none.
                let opens = self.attribute(entries[*at], "aria-haspopup").is_some();
                let is_placed = |strength: &usize| *strength > 0 || *at > field;
                let strength =
                    control.sending().filter(|it| is_sender || is_own && !opens && is_placed(it));
                (control.sort == ControlKind::Button && (is_sender || strength.is_some()))
                    .then_some((is_sender, strength))
            };
            inside(root).filter(|it| rank(it).is_some()).max_by_key(rank)
        };
        let mut found: Vec<(usize, Form)> = Vec::new();
        for at in (0..entries.len()).filter(|it| is_field(&controls[*it])) {
            let (entry, control) = (entries[at], &controls[at]);
            let marked = self.upwards(entry).find(|it| self.tag(*it) == "form");
            let is_loose = marked.is_none() && self.layer_of(entry) != PageLayer::Dialog;
            if control.purpose() == Purpose::Search && self.layer_of(entry) != PageLayer::Dialog
                || is_loose && control.purpose() == Purpose::Arrange
            {
                continue;
            }
            let around = || {
                self.upwards(entry)
                    .skip(1)
                    .take(LEVELS)
                    .filter(|it| self.layer_of(*it) == self.layer_of(entry))
            };
            // The button of a box for tags must not hide that of the form around it.
            let root =
                marked.or_else(|| around().find(|it| submit_in(*it, at, controls).is_some()));
            let is_alone =
                control.sort == ControlKind::Field && matches!(&*control.input, "text" | "input");
            // Fields that act as they are changed have no button.
            let has_partner = |it: &usize| {
                inside(*it).any(|it| it != at && controls[it].sort == ControlKind::Field)
            };
            let shared = || {
                around().take(3).find(has_partner).filter(|_| control.sort == ControlKind::Field)
            };
            let Some(root) = root.or_else(shared).or(is_alone.then_some(entry)) else { continue };
            match found.iter_mut().find(|it| it.0 == root) {
                Some((_, form)) => form.fields.push(at),
                None => {
                    let submit = submit_in(root, at, controls);
                    found.push((root, Form { fields: vec![at], submit, ..Form::default() }));
                }
            }
        }
        // Outside a form or a dialog, only what is typed makes one: a dropdown there acts at once.
        found.retain(|(root, form)| {
            let is_typed = |it: &usize| controls[*it].sort == ControlKind::Field;
            let is_marked = self.tag(*root) == "form" || self.layer_of(*root) == PageLayer::Dialog;
            form.fields.iter().any(is_typed) || is_marked && form.submit.is_some()
        });
        for (number, (root, form)) in found.iter_mut().enumerate() {
            let (first, is_boxed) = (
                entries[form.fields[0]],
                self.tag(*root) == "form" || self.layer_of(*root) == PageLayer::Dialog,
            );
            let is_choice = |at: &usize| {
                let control = &controls[*at];
                let group = controls.iter().filter(|it| it.group == control.group);
                control.sort == ControlKind::Button
                    && !control.is_disabled
                    && control.purpose() == Purpose::Other
                    && group.clone().count() >= 3
                    && group.clone().all(|it| it.sending().is_none())
            };
            let mut choices: Vec<usize> = inside(*root).filter(is_choice).collect();
            let owned: Vec<usize> = choices.iter().copied().filter(|_| is_boxed).collect();
            choices.dedup_by_key(|it| controls[*it].group);
            form.choices = choices.into_iter().take(4).collect();
            let is_named = |it: &&usize| controls[**it].sort == ControlKind::Field;
            let names =
                form.fields.iter().filter(is_named).take(4).map(|it| controls[*it].name.as_str());
            form.key = names.collect::<Vec<_>>().join("|");
            let headings = self
                .headings()
                .iter()
                .filter(|it| **it < first && self.layer_of(**it) == self.layer_of(first));
            let own = headings.clone().find(|it| self.layer_of(**it) == PageLayer::Dialog);
            form.title = own.or(headings.last()).map_or("", |it| self.text_of(*it)).to_owned();
            for at in form.fields.iter().chain(&form.submit).chain(&owned) {
                controls[*at].form = Some(number);
            }
        }
        found.into_iter().map(|it| it.1).collect()
    }
}
