//! What is recorded of the desktop.

use std::sync::Arc;

use super::display::Display;

/// What is recorded.
#[derive(Debug, Clone)]
pub(super) enum Subject {
    /// A window, or the root for the whole screen.
    X11 { display: Arc<Display>, window: u32 },
    /// The screen of macOS or Windows, or on Windows the window with just this title.
    Native { title: Option<String> },
}

impl Subject {
    pub(super) fn size(&self) -> Option<(u16, u16)> {
        if let Self::X11 { display, window } = self { display.size(*window) } else { None }
    }

    pub(super) fn is_gone(&self) -> bool {
        matches!(self, Self::X11 { .. }) && self.size().is_none()
    }
}
