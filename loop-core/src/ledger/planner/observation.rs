//! Looking at the live page for the model.

use loop_capture::browser::{Page, Patience, Watch};
use loop_capture::script::Script;
use serde_json::Value;

use crate::ledger::Ledger;
use crate::ledger::book::Settings;
use crate::{Error, Result, engine};

/// The most characters of an outline that the model is given.
const MAX_OUTLINE: usize = 12_000;

/// What a page shows after some steps.
pub(super) struct Observation {
    pub(super) outline: String,
    /// Why a step could not run. The outline is then of the page before it.
    pub(super) failure: Option<String>,
}

impl Ledger {
    /// Opens the preview afresh, and takes the steps.
    pub(super) async fn look(&self, preview: &Settings, steps: &[Value]) -> Result<Observation> {
        let scenario = preview.scenario(&self.dir, steps)?;
        self.loops.set_up(&scenario).await?;
        let hosted = self.loops.host(&scenario).await?;
        let scenario = &hosted.scenario;
        let secrets = engine::known_secrets(scenario)?.with_mirror(hosted.mirror.clone());
        let script = scenario.script.as_ref().map(Script::resolve).transpose();
        let steps = script.map_err(Error::capture)?.unwrap_or_default().steps;
        let (browser, token) = (self.loops.browser(false), self.loops.token());
        let (options, watch) = (scenario.page_options(), Watch::default());
        let (page, _) = browser.page(&options, &watch, token).await.map_err(Error::capture)?;
        let looking = async {
            page.open(scenario.target.url().unwrap_or_default()).await?;
            page.settle(Patience::Load).await;
            let mut failure = None;
            for step in &steps {
                if let Err(failed) = page.perform(step).await {
                    failure = Some(format!("action {} failed: {}", step.number, failed.reason));
                    break;
                }
                page.settle(Patience::Load).await;
            }
            Ok((page.outline().await?, failure))
        };
        let seen = token.run_until_cancelled(looking).await;
        page.close().await;
        let seen = seen.ok_or_else(Error::interrupted)?;
        let (mut outline, mut failure) =
            seen.map_err(|it| secrets.mask_error(Error::capture(it)))?;
        secrets.mask_all([&mut outline].into_iter().chain(&mut failure));
        if let Some((end, _)) = outline.char_indices().nth(MAX_OUTLINE) {
            outline.replace_range(end.., "\n(the rest of the page is left out)");
        }
        Ok(Observation { outline, failure })
    }
}
