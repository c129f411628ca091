//! A survey under way.

use std::sync::Mutex;

use loop_eval::audit::Viewport;
use tokio_util::sync::CancellationToken;

use super::request::Survey;
use super::screenshots::Screenshots;

/// A survey under way.
pub(super) struct SurveyRun<'a> {
    pub(super) survey: &'a Survey<'a>,
    pub(super) viewports: Vec<Viewport>,
    pub(super) screenshots: &'a Mutex<Screenshots>,
    pub(super) cancel: &'a CancellationToken,
}
