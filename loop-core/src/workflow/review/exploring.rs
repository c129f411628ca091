//! The exploration of a review: what the audit holds back and does not follow is done for real.

use super::findings::verdict_of;
use super::reviewer::{EXPLORE, Reviewer, tally};
use crate::engine::revisit;
use crate::report::Layer;
use crate::spec::{AuditSpec, ExploreSpec};
use crate::store::file;
use crate::{Error, Result, Verdict};

impl Reviewer<'_> {
    /// It comes after the other recordings, since it changes the app's data.
    pub(super) async fn explore(
        &mut self,
        inspection: &AuditSpec,
        errand: ExploreSpec,
    ) -> Result<()> {
        let dir = self.dir.join(EXPLORE);
        file::create_private_dir(&dir, false).map_err(Error::io("create", &dir))?;
        let mut inspection = inspection.clone();
        (inspection.scenario.script, inspection.scenario.save_state) = (None, None);
        let last = self.earlier.iter().rev().find_map(|it| it.report.explore.as_ref());
        let mut outcome = self.loops.roam(&inspection, errand, last, true, &dir).await?;
        for issue in
            self.earlier.iter().flat_map(|it| &it.report.issues).filter(|it| it.steps.is_some())
        {
            let (own, shown) = (revisit(&dir, &issue.id), revisit(self.dir, &issue.id));
            if own.exists() {
                std::fs::copy(own, &shown).map_err(Error::io("write", &shown))?;
            }
        }

        let (found, rules) = (&mut self.found, std::mem::take(&mut outcome.clauses));
        let exploration = outcome.explore.take().unwrap_or_default();
        // What the audit saw hold on the first page may not hold on another.
        found.works.retain(|claim| rules.iter().all(|it| !claim.starts_with(&it.text)));
        let warned = outcome.warnings.iter().map(|it| &it.expected);
        found.works.retain(|claim| warned.clone().all(|it| !claim.starts_with(it)));
        let held = rules.iter().filter(|it| it.verdict == Verdict::Pass);
        found.works.extend(held.map(|it| format!("{}, in what was reached", it.text)));
        if outcome.issues.is_empty() {
            found.works.extend(exploration.flows.iter().map(|it| it.text.clone()));
        }
        let detail = format!(
            "{}, on {} pages and in {} forms",
            tally(outcome.issues.len()),
            exploration.pages,
            exploration.forms_tried
        );
        match (verdict_of(&outcome.issues), outcome.verdict) {
            (_, Verdict::Inconclusive) => {
                found.skip(
                    EXPLORE,
                    Layer::Functional,
                    "a finding could not be replayed, or nothing was reached",
                );
                found.doubt("the exploration was inconclusive", true);
            }
            (verdict, _) => found.list(EXPLORE, Layer::Functional, verdict, &detail),
        }
        let shown = found.report.recording.take();
        found.absorb(outcome);
        (found.report.recording, found.report.explore) = (shown, Some(exploration));
        Ok(())
    }
}
