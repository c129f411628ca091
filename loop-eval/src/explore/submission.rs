//! What became of a form that was sent.

use super::inventory::{ControlKind, Form, Inventory, PageCondition, route};
use super::witness::Effect;

/// What became of a form, from the least to the most that was seen of its being taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Submission {
    /// It was refused, or the page broke down.
    Refused,
    /// Nothing shows what did.
    Unanswered,
    /// It closed or was emptied, and the page changed.
    Closed,
    /// The page says so, has moved on, or has more in it.
    Taken,
}

impl Submission {
    /// What became of the form that a step sent, given the page `before` it.
    pub fn of(before: &Inventory, effect: &Effect) -> Option<Self> {
        let form = before.forms.get(before.control(effect.target?)?.form?)?;
        let (after, same) = (&effect.page, effect.page.form(&form.key));
        let fields = |page: &Inventory, form: &Form| {
            let typed = form.fields.iter().map(|it| &page.controls[*it]);
            let typed = typed.filter(|it| it.sort == ControlKind::Field && !it.value.is_empty());
            typed.count()
        };
        let is_emptied = same.is_some_and(|it| fields(after, it) < fields(before, form));
        let is_flagged =
            same.is_some_and(|it| it.fields.iter().any(|it| after.controls[*it].is_invalid));
        let is_shut_out = !before.is_door(form)
            && after.forms.iter().any(|it| after.is_door(it))
            && !before.forms.iter().any(|it| before.is_door(it));
        let has_moved = route(&before.address) != route(&after.address);
        let is_success = effect.messages.iter().any(|it| it.is_success);
        let items = |page: &Inventory| page.lists.iter().map(Vec::len).sum::<usize>();
        let is_done = same.is_none() || is_emptied;
        let has_changed = before.content != after.content;
        // What comes with a new view may be red without being a complaint about the form.
        let complains = effect.complaint().is_some()
            && !(is_done && (is_success || items(after) > items(before)));
        Some(match () {
            () if effect.was_disabled
                || effect.was_held
                || effect.has_asked
                || complains
                || is_shut_out
                || is_flagged && !is_emptied
                || after.condition != PageCondition::Whole =>
            {
                Self::Refused
            }
            () if is_success || has_moved && same.is_none() => Self::Taken,
            () if effect.requests.iter().any(|it| it.failed()) => Self::Refused,
            () if items(after) > items(before) && (before.popup.is_none() || has_changed) => {
                Self::Taken
            }
            () if is_done && (effect.has_written() || effect.confirmation().is_some()) => {
                Self::Taken
            }
            () if same.is_none() && after.popup.is_some() => {
                // A dialog with a form of its own was only opened. One without asks, or tells.
                let is_opened = before.popup.is_none() && !after.forms.is_empty();
                if is_opened { Self::Unanswered } else { Self::Closed }
            }
            () if is_done && has_changed => Self::Closed,
            () => Self::Unanswered,
        })
    }
}
