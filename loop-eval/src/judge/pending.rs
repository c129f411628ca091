//! What a page shows of the work that its app is still doing.

use loop_formula::Kind;

use crate::page::{Page, Spot};

pub(super) const WAIT_LONGER: &str =
    "If the app needs longer, raise --wait-limit or add a wait step.";

/// What a page says about work in progress.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ProgressSigns {
    pub(super) is_loading: bool,
    /// A toast has a timer of its own, to take it away. That of one which offers to undo does more.
    pub(super) has_toast: bool,
}

impl ProgressSigns {
    pub(super) fn of(page: &Page<'_>) -> Self {
        let all = page.all();
        let only_leaves =
            |toast: &Spot| toast.sure && !page.context(toast).to_lowercase().contains("undo");
        Self {
            is_loading: page.spinners(&all).iter().any(|it| it.sure),
            has_toast: page.messages(Kind::Toast, None, None, &all).iter().any(only_leaves),
        }
    }
}
