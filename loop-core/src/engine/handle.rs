//! The handle that every workflow is a method of.

use std::path::Path;
use std::sync::Arc;

use loop_capture::browser::{Browser, Endpoint, Launch};
use loop_capture::tools;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::model::{Asker, ModelAccess};
use crate::report::UsageReport;
use crate::store::{RunFolder, Store};
use crate::{Budget, Cancel, Error, Model, Progress, Result};

/// Runs loops, and keeps them in a store.
///
/// The browser starts on first use and is reused, with a fresh profile for each recording. Clones
/// are cheap and share it, and may run different loops at the same time.
#[derive(Clone)]
pub struct Loop {
    pub(crate) store: Store,
    pub(crate) model: ModelAccess,
    headless: Browser,
    headed: Browser,
    progress: Arc<dyn Fn(Progress) + Send + Sync>,
    cancel: Cancel,
}

impl Loop {
    /// Uses the store that `LOOP_STORE` names, or else the one in the user's data directory.
    pub fn new() -> Result<Self> {
        Self::open(Store::default_dir()?)
    }

    /// Uses the store in a folder, which is created when something is first stored.
    ///
    /// Its model is the one that `LOOP_MODEL_URL` and `LOOP_MODEL` name, if they are set.
    pub fn open(store: impl AsRef<Path>) -> Result<Self> {
        Ok(Self {
            store: Store::open(store.as_ref())?,
            model: ModelAccess::from_env(),
            headless: Browser::new(Launch { headed: false, remote: None }),
            headed: Browser::new(Launch { headed: true, remote: None }),
            progress: Arc::new(drop),
            cancel: Cancel::new(),
        })
    }

    /// A clone whose calls tell `listener` what they are doing. It should return quickly.
    #[must_use]
    pub fn with_progress(&self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Arc::new(listener), ..self.clone() }
    }

    /// A clone whose calls end when `cancel` is used.
    #[must_use]
    pub fn with_cancel(&self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self.clone() }
    }

    /// A clone that records pages in a browser that runs elsewhere: a Playwright server such as
    /// `ws://host:3000/`, or a CDP endpoint such as `http://host:9222`. The address is never stored.
    ///
    /// # Errors
    ///
    /// If it is not such an address. Nothing is connected to until the first recording.
    pub fn with_remote_browser(&self, address: &str) -> Result<Self> {
        let remote = Some(Endpoint::parse(address).map_err(Error::capture)?);
        let [headless, headed] =
            [false, true].map(|headed| Browser::new(Launch { headed, remote: remote.clone() }));
        Ok(Self { headless, headed, ..self.clone() })
    }

    /// The store's folder.
    pub fn store(&self) -> &Path {
        self.store.root()
    }

    /// Closes the browser and waits for it to end. Dropping the last clone also ends it.
    pub async fn close(&self) {
        tokio::join!(self.headless.close(), self.headed.close());
    }

    /// A clone that is cancelled when a process asks the run in `folder` to stop, for as long as
    /// the guard is kept.
    pub(crate) fn stoppable(&self, folder: &RunFolder) -> (Self, DropGuard) {
        let (folder, cancel) = (folder.clone(), Cancel(self.token().child_token()));
        let (loops, guard) = (self.with_cancel(&cancel), cancel.0.clone().drop_guard());
        tokio::spawn(async move {
            cancel.0.run_until_cancelled(folder.until_asked_to_stop()).await;
            cancel.cancel();
        });
        (loops, guard)
    }

    pub(crate) fn browser(&self, headed: bool) -> Browser {
        if headed { self.headed.clone() } else { self.headless.clone() }
    }

    /// Fetches the browser's driver ahead of its first use, so that the wait is explained.
    pub(crate) async fn provide_driver(&self) -> Result<()> {
        if !tools::has_driver() {
            self.stage(format!("fetching the Playwright driver {}, once", tools::DRIVER_VERSION));
            tools::driver(self.token()).await.map_err(Error::capture)?;
        }
        Ok(())
    }

    pub(crate) fn tell(&self, progress: Progress) {
        (self.progress)(progress);
    }

    pub(crate) fn stage(&self, stage: impl Into<String>) {
        self.tell(Progress::Stage(stage.into()));
    }

    pub(crate) fn token(&self) -> &CancellationToken {
        &self.cancel.0
    }
}

impl std::fmt::Debug for Loop {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Loop").field("store", &self.store()).finish_non_exhaustive()
    }
}

impl Loop {
    /// A clone that uses this model, instead of the one that the environment names.
    ///
    /// # Errors
    ///
    /// If its address, its key, a price or its budget cannot be used. Nothing is sent yet.
    pub fn with_model(&self, model: Model) -> Result<Self> {
        Ok(Self { model: self.model.clone().with_model(model)?, ..self.clone() })
    }

    /// A clone that never calls a model. Translations that are already stored still apply.
    #[must_use]
    pub fn without_model(&self) -> Self {
        Self { model: self.model.clone().without_model(), ..self.clone() }
    }

    /// A clone whose spending is booked under a name, such as a visitor's, and must fit in
    /// `budget` as well as in the model's own. Every process that uses the name shares it.
    #[must_use]
    pub fn with_budget(&self, scope: impl Into<String>, budget: Budget) -> Self {
        Self { model: self.model.clone().with_budget(scope.into(), budget), ..self.clone() }
    }

    /// Whether the user has set a model, rightly or not.
    pub fn has_model(&self) -> bool {
        self.model.is_set()
    }

    /// What has been spent on models with this store, or in the scope of a handle that
    /// [has one](Self::with_budget).
    ///
    /// # Errors
    ///
    /// If the model's settings are wrong, or the store cannot be read.
    pub fn usage(&self) -> Result<UsageReport> {
        self.model.usage(&self.store)
    }

    /// A clone that counts its calls to the model from zero.
    pub(crate) fn counting(&self) -> Self {
        Self { model: self.model.clone().counting(), ..self.clone() }
    }

    pub(crate) fn asker(&self) -> Asker<'_> {
        Asker {
            model: &self.model,
            store: &self.store,
            progress: &*self.progress,
            cancel: self.token(),
        }
    }
}
