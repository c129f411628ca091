//! What an audit and an exploration both open their pages with.

use std::path::Path;
use std::sync::Mutex;

use loop_capture::browser::{PageOptions, Survey};
use loop_eval::audit::{AuditOptions, Auditor};

use super::handle::Loop;
use crate::spec::Scenario;

impl Loop {
    /// A survey of a scenario's page, at the sizes that `brief` asks for or else at its device's.
    pub(super) fn survey<'a>(
        &self,
        scenario: &Scenario,
        brief: &AuditOptions,
        auditor: &'a Mutex<Auditor>,
        scratch: &'a Path,
    ) -> Survey<'a> {
        let has_own_size = scenario.device.is_some() && brief.viewports.is_empty();
        Survey {
            browser: self.browser(scenario.headed),
            url: scenario.target.url().unwrap_or_default().to_owned(),
            script: scenario.script.clone(),
            page: PageOptions { viewport: None, ..scenario.page_options() },
            viewports: if has_own_size { Vec::new() } else { brief.principal() },
            selectors: brief.ignore.iter().map(|entry| entry.selector.clone()).collect(),
            examiner: auditor,
            scratch,
        }
    }
}
