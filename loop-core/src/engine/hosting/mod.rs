//! Serves a page that is a file on loopback, since modules and `fetch` do not work from `file:`.
//!
//! A spec keeps the `file:` address. The served one lasts for a recording, and no report has it.

mod layout;
mod server;

use loop_capture::sourcemap::Locator;
use loop_capture::target::Target;
use serde_json::Value;
use url::{Position, Url};

use self::layout::SiteLayout;
use self::server::StaticServer;
use super::handle::Loop;
use crate::spec::Scenario;
use crate::spec::secrets::ServedFolder;
use crate::{Error, Result};

/// A scenario, for as long as a browser is to reach it.
pub(crate) struct Hosted {
    /// With the addresses that the browser opens.
    pub(crate) scenario: Scenario,
    pub(crate) mirror: Option<ServedFolder>,
    /// Why a file is not served.
    pub(crate) note: Option<String>,
    _server: Option<StaticServer>,
}

impl Hosted {
    fn as_it_is(scenario: &Scenario, why: Option<&str>) -> Self {
        let note = why.map(|why| {
            format!("The page was opened as `file:`, where modules and `fetch` do not work: {why}.")
        });
        Self { scenario: scenario.clone(), mirror: None, note, _server: None }
    }

    /// Finds the source lines of its issues, if it is a page.
    pub(crate) fn locator(&self) -> Option<Locator> {
        let (url, project) = (self.scenario.target.url()?, &self.scenario.workdir);
        Some(match &self.mirror {
            Some(mirror) => {
                Locator::new(&mirror.undo(url), project).served_at(&mirror.served, &mirror.folder)
            }
            None => Locator::new(url, project),
        })
    }
}

impl Loop {
    /// Serves the scenario's page, if it is a file. Any command that builds it must have run.
    pub(crate) async fn host(&self, scenario: &Scenario) -> Result<Hosted> {
        let url = scenario.target.url().and_then(|url| Url::parse(url).ok());
        // The browser says what is wrong with a file that is missing, and opens archives only as files.
        let is_servable = |url: &Url| {
            layout::file(url)
                .is_some_and(|path| path.is_file() && !layout::is_one_of(&path, &["mhtml"]))
        };
        let Some(page) = url.filter(is_servable) else {
            return Ok(Hosted::as_it_is(scenario, None));
        };
        let browser = self.browser(scenario.headed);
        if !browser.reaches_loopback(self.token()).await.map_err(Error::capture)? {
            return Ok(Hosted::as_it_is(scenario, Some("the browser cannot reach this machine")));
        }
        let mut steps: Vec<Value> = scenario.script.clone().map(Into::into).unwrap_or_default();
        let visited: Vec<_> = addresses(&mut steps).map(|address| address.clone()).collect();
        let (start, project) = (page.clone(), scenario.workdir.clone());
        let found =
            tokio::task::spawn_blocking(move || SiteLayout::find(&start, &visited, &project));
        let Some(layout) = found.await.map_err(|_| Error::interrupted())? else {
            return Ok(Hosted::as_it_is(scenario, Some("it names a file by its absolute path")));
        };

        let (folder, is_app) = (layout.address(), layout.is_app);
        let server = StaticServer::start(layout).await?;
        let mirror = ServedFolder { served: server.address(), folder };
        for address in addresses(&mut steps) {
            let served = layout::absolute_file(address).and_then(|file| mirror.address(&file));
            *address = served.unwrap_or_else(|| address.clone());
        }
        let mut url = mirror.address(&page).unwrap_or_else(|| page.to_string());
        // A router knows the page by its folder.
        if is_app && page.path().ends_with("/index.html") {
            let end = url.len() - page[Position::AfterPath..].len();
            url.replace_range(end - "index.html".len()..end, "");
        }
        let script = scenario.script.as_ref().map(|it| it.with_steps(steps)).transpose();
        let (target, script) = (Target::Page { url }, script.map_err(Error::capture)?);
        let scenario = Scenario { target, script, is_hosted: true, ..scenario.clone() };
        Ok(Hosted { scenario, mirror: Some(mirror), note: None, _server: Some(server) })
    }
}

/// The addresses that steps go to.
fn addresses(steps: &mut [Value]) -> impl Iterator<Item = &mut String> {
    steps.iter_mut().filter(|step| step["action"] == "goto").filter_map(|step| {
        match step.get_mut("url") {
            Some(Value::String(address)) => Some(address),
            _ => None,
        }
    })
}
