//! The preview's server, kept from one check to the next for as long as it serves the present code.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use url::Url;

use crate::Progress;
use crate::engine::AppServer;
use crate::engine::project::{FILE, is_part};
use crate::workflow::ledger::book::PreviewTable;
use crate::workflow::ledger::handle::Ledger;

/// Words in the command of a server that picks up a change by itself.
const RELOADING: &[&str] = &[
    "--hot",
    "--reload",
    "--watch",
    "nodemon",
    "runserver",
    "vite",
    "watch",
    "webpack-dev-server",
];
/// The same, where it takes two.
const RELOADING_PAIRS: &[[&str; 2]] = &[
    ["astro", "dev"],
    ["next", "dev"],
    ["ng", "serve"],
    ["nuxt", "dev"],
    ["react-scripts", "start"],
    ["vue-cli-service", "serve"],
    ["webpack", "serve"],
];
/// Words in the command of one that serves what was built once, whatever else it says.
const BUILT: &[&str] = &["build", "preview"];
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct KeptServer {
    /// With the command and the address that it was started for.
    running: Option<(AppServer, (Option<String>, String))>,
    /// The files that were saved since it was last known to be current.
    saved: BTreeSet<String>,
}

impl KeptServer {
    pub(super) fn note(&mut self, saved: &[String]) {
        let is_prose = |file: &str| file.ends_with(".md") && !file.contains('/');
        let code = saved.iter().filter(|it| *it != FILE && !is_part(it) && !is_prose(it));
        self.saved.extend(code.cloned());
    }

    /// Has a current server running, and says whether there is one. If it cannot be started, the
    /// check tries too, and reports why. `is_loaded` says whether a flow's page has loaded a file.
    pub(super) async fn provide(
        &mut self,
        ledger: &Ledger,
        preview: &PreviewTable,
        is_loaded: impl Fn(&str) -> bool,
    ) -> bool {
        let (wanted, saved) =
            ((preview.run.clone(), preview.url.clone()), std::mem::take(&mut self.saved));
        if let Some((server, started)) = &mut self.running
            && *started == wanted
            && !server.has_failed()
        {
            let reloads = preview.run.as_deref().is_some_and(|it| reloads(it, &ledger.dir));
            let mut unseen = None;
            for file in saved.iter().filter(|_| !reloads) {
                if !is_loaded(file) || !serves(&preview.url, &ledger.dir, file).await {
                    unseen = Some(file);
                    break;
                }
            }
            let Some(file) = unseen else { return true };
            let news = format!("starting the server again, as it may not have seen {file} change");
            ledger.loops.tell(Progress::Milestone(news));
        }
        self.stop().await;
        self.running = ledger.start_preview(preview).await.ok().flatten().map(|it| (it, wanted));
        self.running.is_some()
    }

    pub(super) fn warning(&self) -> Option<String> {
        self.running.as_ref()?.0.warning.clone()
    }

    pub(super) async fn stop(&mut self) {
        if let Some((server, _)) = self.running.take() {
            server.stop().await;
        }
    }
}

/// Whether a command, or the package's script that it names, is a server that reloads.
fn reloads(command: &str, project: &Path) -> bool {
    let package = std::fs::read(project.join("package.json")).unwrap_or_default();
    let package: serde_json::Value = serde_json::from_slice(&package).unwrap_or_default();
    let is_runner = ["npm ", "pnpm ", "yarn ", "bun "].iter().any(|it| command.contains(it));
    let line = command
        .split_whitespace()
        .map(|word| package["scripts"][word].as_str().filter(|_| is_runner).unwrap_or(word));
    let words: Vec<_> =
        line.flat_map(str::split_whitespace).filter_map(|it| it.rsplit('/').next()).collect();
    let has = |listed: &[&str]| words.iter().any(|word| listed.contains(word));
    !has(BUILT)
        && (has(RELOADING)
            || words.windows(2).any(|pair| RELOADING_PAIRS.iter().any(|it| it == pair)))
}

/// Whether the server gives a file as it is now, under its path or the end of it.
async fn serves(preview: &str, project: &Path, file: &str) -> bool {
    let Some((preview, content)) =
        Url::parse(preview).ok().zip(std::fs::read(project.join(file)).ok())
    else {
        return false;
    };
    let Ok(client) = loop_capture::http::builder_for(&preview).timeout(PATIENCE).build() else {
        return false;
    };
    let ends = [file].into_iter().chain(file.match_indices('/').map(|(at, _)| &file[at + 1..]));
    for url in ends.filter_map(|end| preview.join(&format!("./{end}")).ok()) {
        let served = async { client.get(url).send().await?.bytes().await };
        if served.await.is_ok_and(|bytes| bytes == content) {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_is_taken_to_reload_by_what_its_script_runs() {
        let project = tempfile::tempdir().unwrap();
        let scripts = r#"{"scripts": {"dev": "node server.js", "web": "next dev -p 4000"}}"#;
        std::fs::write(project.path().join("package.json"), scripts).unwrap();
        for (command, expected) in [
            ("npm run web", true),
            ("node_modules/.bin/vite --port 1", true),
            ("node --watch server.js", true),
            ("npm run dev", false),
            ("npx vite build && npx vite preview", false),
            ("python3 -m http.server", false),
        ] {
            assert_eq!(reloads(command, project.path()), expected, "{command}");
        }
    }
}
