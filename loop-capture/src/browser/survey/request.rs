//! What to survey, and for whom.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use loop_eval::audit::{Examiner, Viewport};

use super::screenshots::Screenshots;
use crate::browser::options::PageOptions;
use crate::browser::playwright::Browser;
use crate::script::Script;

/// Records a survey. Its sink observes the tab that is measured, and its video shows that tab's
/// screens at the first viewport.
pub struct Survey<'a> {
    /// The browser to use.
    pub browser: Browser,
    /// The address to open.
    pub url: String,
    /// Steps whose states are surveyed too. They are taken once, at the first viewport.
    pub script: Option<Script>,
    /// What kind of page to open.
    pub page: PageOptions,
    /// The sizes at which the page is loaded afresh and its controls are tried. Without any, the
    /// size in `page`.
    pub viewports: Vec<Viewport>,
    /// CSS selectors. Each element is told with the indexes of those that it is inside.
    pub selectors: Vec<Option<String>>,
    /// Who is shown what is seen.
    pub examiner: &'a Mutex<dyn Examiner>,
    /// A folder for the stills, which must outlive the recording.
    pub scratch: &'a Path,
}

impl Survey<'_> {
    /// The PNG file of the still with this time.
    pub fn still(&self, t: f64) -> PathBuf {
        Screenshots::path(self.scratch, t)
    }
}
