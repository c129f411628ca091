//! Looking at the preview, for one who writes a flow.

use super::handle::Ledger;
use super::named::NamedFlows;
use crate::report::{Flow, Outline, SCHEMA_VERSION};
use crate::spec::{BatchOptions, Scenario, target};
use crate::{Error, Input, Result};

impl Ledger {
    /// What [`Loop::look`](crate::Loop::look) shows of the preview, after a script if one is given.
    /// That starts from the named flows [`login`](super::new_flow::NewFlow::login) and
    /// [`after`](super::new_flow::NewFlow::after). The steps are really taken, under the preview's command and
    /// conditions. Nothing is stored.
    ///
    /// # Errors
    ///
    /// If the script is refused or the preview cannot be opened. A step that cannot run is no error.
    pub async fn outline(
        &self,
        script: Option<Input>,
        login: Option<String>,
        after: Option<String>,
    ) -> Result<Outline> {
        let book =
            self.write(|records| Ok(self.in_force(&self.standing(records)?)?.book.clone()))?;
        let (named, preview) = (NamedFlows::of(&book), &book.preview);
        let own = script.map(|it| target::read_script(&it, &self.dir)).transpose()?;
        let flow = named.expand(&Flow {
            steps: own.unwrap_or_default().into(),
            login,
            after,
            ..Flow::default()
        })?;
        let mut steps = Vec::new();
        if let Some(login) = named.login(&flow)? {
            let start = preview.scenario(&self.dir, &[])?.target;
            steps.extend(named.expand(login)?.steps);
            steps.push(serde_json::json!({ "action": "goto", "url": start.url() }));
        }
        steps.extend(flow.steps);
        let scenario = Scenario {
            run: preview.run.clone(),
            batch_options: BatchOptions {
                spares_passes: true,
                knows_source: true,
                ..BatchOptions::default()
            },
            ..preview.scenario(&self.dir, &steps)?
        };
        let store = self.loops.store();
        let dir = tempfile::tempdir_in(store).map_err(Error::io("write in", store))?;
        let outcome = self.loops.glance(scenario, dir.path()).await?;
        Ok(Outline {
            schema_version: SCHEMA_VERSION,
            outline: outcome.ending.unwrap_or_default().outline,
            problems: outcome.issues.into_iter().map(|issue| issue.message).collect(),
        })
    }
}
