//! What an exploration knows without a browser: what a page offers, what to put in its forms, and
//! which symptoms some steps have shown.
//!
//! A [`Witness`] turns the observations of each step into an [`Effect`], and a [`Symptom`] is a
//! question about the effects of a list of steps.

mod inventory;
mod lists;
mod purpose;
mod submission;
mod symptom;
mod values;
mod witness;

pub(crate) use self::inventory::{Cell, Message};
pub use self::inventory::{
    Control, ControlKind, Form, Inventory, Item, PageCondition, Popup, route,
};
pub use self::lists::{is_everything, is_order};
pub use self::purpose::Purpose;
pub use self::submission::Submission;
pub use self::symptom::Symptom;
pub use self::values::{Flaw, MADE_UP_HOST, PASSWORD, Spoiling, Values};
pub use self::witness::{Effect, Witness};

/// A kind of finding that only an exploration has, with what holds of an app that has none.
pub type FindingKind = (&'static str, &'static str);

/// The kinds. The audit's are an exploration's too.
#[allow(missing_docs)]
pub mod kind {
    use super::FindingKind;

    pub const CRASH: FindingKind = ("crash", "no step leaves a blank page or an error page");
    pub const LINK: FindingKind = ("broken_link", "every link leads to a page");
    pub const LOST: FindingKind = ("lost_input", "what is said to be saved is shown");
    pub const LIST: FindingKind = ("wrong_sort_or_filter", "lists follow their orders and filters");
    pub const SILENT: FindingKind = ("silent_failure", "a request that fails is told of");
    pub const INVALID: FindingKind = ("invalid_accepted", "forms refuse bad values");
    pub const DUPLICATE: FindingKind = ("duplicate_accepted", "nothing can be created twice");
    pub const FORGOTTEN: FindingKind = ("not_persisted", "what is created survives a reload");
    pub const UNASKED: FindingKind =
        ("unconfirmed_delete", "a deletion is confirmed, or can be undone");
    pub const MUTE: FindingKind = ("no_feedback", "a form says what became of it");

    /// The audit's kind, which an exploration suspects by itself.
    pub const DEAD: FindingKind = crate::audit::DEAD_CONTROL;

    /// What to do about a finding of one of them.
    pub fn advice(kind: &str) -> Option<&'static str> {
        let all = [
            "Mend the error that the last step causes. The console's error, if there is one, has its line.",
            "Correct the address that it leads to, or add that page.",
            "Store what the form sends, and make the list read it from there.",
            "Check the answer's status and catch a failed connection, and show an error for both.",
            "Check that the list uses the choice, and compares the right field as the right type.",
            "Check the value before saving, and say beside the field what is wrong.",
            "Save it to a server or to storage, and read it back when the page loads.",
            "Look for one with the same name or address before saving, and say so.",
            "Ask before deleting, or offer to undo it.",
            "Show a message when the form is taken, and when it is refused.",
        ];
        Some(all[ALL.iter().position(|it| it.0 == kind)?])
    }

    /// From the most to the least harmful.
    pub const ALL: [FindingKind; 10] =
        [CRASH, LINK, LOST, SILENT, LIST, INVALID, FORGOTTEN, DUPLICATE, UNASKED, MUTE];
}
