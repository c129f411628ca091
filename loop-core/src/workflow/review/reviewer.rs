//! One review in the making, which each layer adds to.

use std::path::Path;

use super::findings::ReviewFindings;
use super::record::Reviewed;
use crate::Loop;
use crate::spec::ReviewSpec;

/// One review in the making.
pub(super) struct Reviewer<'a> {
    pub(super) loops: &'a Loop,
    pub(super) assignment: &'a ReviewSpec,
    pub(super) earlier: &'a [Reviewed],
    pub(super) dir: &'a Path,
    pub(super) found: ReviewFindings,
}

/// The folder of the recording that the criteria are judged on.
pub(super) const REPLAY: &str = "criteria";

/// "no issue", "1 issue", "7 issues".
pub(super) fn tally(issues: usize) -> String {
    match issues {
        0 => "no issue".to_owned(),
        1 => "1 issue".to_owned(),
        _ => format!("{issues} issues"),
    }
}

/// Its folder, and the name of its check.
pub(super) const EXPLORE: &str = "explore";
