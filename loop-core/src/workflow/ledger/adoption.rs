//! Makes drafts of what an exploration has seen to work, and of the requirements of its warnings.

use loop_capture::target::Target;

use super::handle::Ledger;
use super::new_flow::NewFlow;
use super::preview::Preview;
use super::proposal::Proposal;
use crate::engine::project::FILE;
use crate::report::{Adoption, AnyReport, Exploration, ExploredFlow, Issue, SCHEMA_VERSION};
use crate::spec::Scenario;
use crate::{Error, Result};

impl Ledger {
    /// Drafts a requirement for each flow that an [exploration](crate::Loop::explore) saw to work,
    /// each with its trial. With the ids of some of its `warnings`, it drafts the requirements that
    /// would settle those instead. A project with no ledger is connected to the explored app first.
    ///
    /// # Errors
    ///
    /// If the id is not that of an exploration or of a review with one, it has no such flow or
    /// warning, or a draft cannot be made. The drafts made until then remain.
    pub async fn adopt(&self, id: &str, warnings: &[impl AsRef<str>]) -> Result<Adoption> {
        let entry = self.loops.store.find(id)?;
        let reports = entry.runs()?.into_iter().rev().filter_map(|run| match run.report {
            AnyReport::Loop(report) => Some((report.explore?, report.warnings)),
            _ => None,
        });
        let explored: Vec<(Exploration, Vec<Issue>)> = reports.collect();
        let mut spec = entry.spec()?;
        let Some(scenario) = spec.mode.scenario_mut().filter(|_| !explored.is_empty()) else {
            let message = format!("{} is no exploration", entry.id());
            return Err(Error::input(
                "not_explored",
                message,
                "Give the id that `loop explore` printed.",
            ));
        };
        let flows = match warnings {
            // An iteration that only replays has no flows.
            [] => explored
                .iter()
                .map(|it| &it.0.flows)
                .find(|it| !it.is_empty())
                .cloned()
                .unwrap_or_default(),
            ids => {
                ids.iter().map(|id| requirement(&explored, id.as_ref())).collect::<Result<_>>()?
            }
        };
        if flows.is_empty() {
            let message = format!("the exploration {} saw no flow work", entry.id());
            return Err(Error::input("no_change", message, "Write one with `loop req add`."));
        }
        if !self.dir.join(FILE).exists() {
            self.init(preview(scenario))?;
        }
        let known: Vec<String> = self.list()?.requirements.into_iter().map(|it| it.text).collect();
        let mut drafts = Vec::new();
        for ExploredFlow { text, steps, criteria } in
            flows.into_iter().filter(|it| !known.contains(&it.text))
        {
            let flow = NewFlow::new(criteria).script(steps.join("\n"));
            drafts.push(self.propose([Proposal::add(text).flow(flow)]).await?);
        }
        Ok(Adoption { schema_version: SCHEMA_VERSION, drafts })
    }
}

fn requirement(explored: &[(Exploration, Vec<Issue>)], id: &str) -> Result<ExploredFlow> {
    let mut warnings =
        explored.iter().flat_map(|it| &it.1).filter(|it| !id.is_empty() && it.id.starts_with(id));
    warnings.find_map(|it| it.requirement.clone()).ok_or_else(|| {
        let message =
            format!("the exploration has no warning {id:?} that a requirement would settle");
        Error::input("unknown_warning", message, "`loop status ID` shows those with their ids.")
    })
}

/// The app as it was explored.
fn preview(scenario: &Scenario) -> Preview {
    let address = match &scenario.target {
        Target::Page { url } => url.clone(),
        other => other.to_string(),
    };
    let preview = Preview::new(address).conditions(scenario.conditions.clone());
    let preview = scenario.run.iter().fold(preview, Preview::run);
    let preview = scenario.viewport.iter().fold(preview, |it, size| it.viewport(size.0, size.1));
    scenario.storage_state.iter().fold(preview, Preview::storage_state)
}
