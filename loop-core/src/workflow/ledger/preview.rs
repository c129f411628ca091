//! Connecting a project to its preview.

use std::path::{Path, PathBuf};
use std::time::Duration;

use url::{Position, Url};

use super::book::{self, Book, PreviewTable, Sealed};
use super::edit::Edit;
use super::handle::Ledger;
use super::portable::{in_project, secret_refused};
use crate::engine::project::FILE;
use crate::report::{Approval, ChangeKind, LedgerReport};
use crate::spec::secrets::{Secrets, without_tokens};
use crate::spec::{Scenario, present_secrets};
use crate::{Conditions, Error, Progress, Result, Target};

/// How long a flow with no steps watches the page.
const GLANCE: Duration = Duration::from_secs(2);

/// How to reach a project's app, for [`Ledger::init`].
#[derive(Debug, Clone)]
#[must_use]
pub struct Preview {
    settings: PreviewTable,
    storage_state: Option<PathBuf>,
}

impl Preview {
    /// A URL, an address such as `localhost:3000`, or an HTML file in the project.
    pub fn new(address: impl Into<String>) -> Self {
        Self {
            settings: PreviewTable { url: address.into(), ..PreviewTable::default() },
            storage_state: None,
        }
    }

    /// A shell line that serves it. It is started once for a check, and ended after it.
    pub fn run(mut self, command: impl Into<String>) -> Self {
        self.settings.run = Some(command.into());
        self
    }

    /// The size of the page in CSS pixels, instead of 1280 by 720.
    pub fn viewport(mut self, width: u32, height: u32) -> Self {
        self.settings.viewport = Some((width, height));
        self
    }

    /// A Playwright storage-state file in the project, with a login that every flow starts from.
    pub fn storage_state(self, path: impl Into<PathBuf>) -> Self {
        Self { storage_state: Some(path.into()), ..self }
    }

    /// How long every flow waits for an app that is still at work: see [`Target::wait_limit`].
    pub fn wait_limit(mut self, limit: Duration) -> Self {
        self.settings.wait_limit = Some(limit.as_secs_f64());
        self
    }

    /// What every flow is given besides its steps. With a set-up command, flows run one at a time.
    pub fn conditions(mut self, conditions: Conditions) -> Self {
        self.settings.conditions = conditions;
        self
    }

    fn resolve(self, project: &Path) -> Result<PreviewTable> {
        let Self { mut settings, storage_state } = self;
        let checked = settings.run.iter().fold(settings.target(project), Target::run);
        let scenario = checked.resolve(GLANCE)?;
        let url = scenario.target.url().and_then(|url| Url::parse(url).ok()).ok_or_else(|| {
            let message = format!("{} is not a page", scenario.target);
            Error::input("unsupported_target", message, "Give a URL or an HTML file.")
        })?;
        if url.password().is_some() {
            return Err(secret_refused("the address holds a password"));
        }
        if settings.conditions.headers.iter().any(|it| !it.contains("${")) {
            return Err(secret_refused("a header's value is a secret"));
        }
        settings.url = match url.to_file_path() {
            Ok(path) if url.scheme() == "file" => {
                in_project(&path, project)? + &url[Position::AfterPath..]
            }
            _ => url.into(),
        };
        let storage_state = storage_state.map(|path| in_project(&project.join(path), project));
        settings.storage_state = storage_state.transpose()?;
        Ok(settings)
    }
}

impl PreviewTable {
    /// What to record, on a preview that is already being served.
    pub(super) fn scenario(&self, project: &Path, steps: &[serde_json::Value]) -> Result<Scenario> {
        self.target(project).script(serde_json::json!(steps).to_string()).resolve(GLANCE)
    }

    /// Those that every flow has. The page need not have been built yet.
    pub(super) fn secrets(&self, project: &Path) -> Secrets {
        let scenario = self.target(project).resolve_ahead(GLANCE);
        scenario.as_ref().map(present_secrets).unwrap_or_default()
    }

    fn target(&self, project: &Path) -> Target {
        let mut target =
            Target::new(&self.url).workdir(project).conditions(self.conditions.clone());
        if let Some((width, height)) = self.viewport {
            target = target.viewport(width, height);
        }
        if let Some(seconds) = self.wait_limit {
            target = target.wait_limit(Duration::try_from_secs_f64(seconds).unwrap_or_default());
        }
        self.storage_state.iter().fold(target, Target::storage_state)
    }
}

impl Ledger {
    /// Connects the project to its preview, and writes an empty `loop.toml`.
    ///
    /// It never starts a ledger over. Once there are requirements, another preview is a draft.
    ///
    /// # Errors
    ///
    /// If the preview is refused, or `loop.toml` is there and malformed.
    pub fn init(&self, preview: Preview) -> Result<LedgerReport> {
        let mut settings = preview.resolve(&self.dir)?;
        if without_tokens(&settings.url) != settings.url {
            let warning = format!("The address holds a token, and {FILE} is made to be committed.");
            self.loops.tell(Progress::Warning(warning));
        }
        self.write(|records| {
            let standing = self.reconcile(records)?;
            let is_same = |book: &Book| {
                PreviewTable { history: Vec::new(), ..book.preview.clone() } == settings
            };
            // Where no requirement was ever approved, by anyone, there is nothing to weaken.
            let mut lineage = self.lineage(records, &standing)?;
            let committed = lineage.owed(&Default::default())?;
            let is_blank = lineage.approved().chain(&committed).all(|it| it.id().is_none());
            let is_free = match (standing.approval(), standing.file_book()) {
                (_, Some(book)) if is_same(book) => return Ok(()),
                (Approval::NoRecord, None) => true,
                (Approval::Approved, Some(_)) => is_blank,
                _ => false,
            };
            if !is_free {
                let stored = self.compose(vec![Edit::Connect { preview: settings }], &standing)?;
                return records.save_draft(&self.dir, &stored);
            }
            // Its history starts anew: with no person, no seal may follow from an earlier one.
            settings.stamp(ChangeKind::Connect, None);
            let book = Book::new(settings);
            match is_blank {
                true => self.publish(records, &book, &standing).map(drop),
                false => Ok(book::write_texts(&self.dir, &self.draw_up(&book, &standing)?.texts)
                    .map(drop)?),
            }
        })?;
        self.list()
    }

    /// Like [`init`](Self::init), but the preview keeps all that it has besides its address and its
    /// command. An address as [`list`](Self::list) shows it keeps its tokens.
    ///
    /// # Errors
    ///
    /// As for `init`.
    pub fn reconnect(&self, address: &str, run: Option<&str>) -> Result<LedgerReport> {
        let standing = self.write(|records| self.standing(records))?;
        let old = standing.file_book().map(|book| book.preview.clone()).unwrap_or_default();
        let url = if without_tokens(&old.url) == address { &old.url } else { address }.to_owned();
        let storage_state = old.storage_state.clone().map(PathBuf::from);
        let settings =
            PreviewTable { url, run: run.map(str::to_owned), history: Vec::new(), ..old };
        self.init(Preview { settings, storage_state })
    }
}
