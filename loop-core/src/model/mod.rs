//! The optional model: one client for any OpenAI-compatible chat endpoint, and what it spends.
//!
//! Everything that uses a model builds a [`Question`] and calls [`Loop::ask`].

mod client;
mod complaint;
mod delivery;
mod dialect;
mod frames;
mod opinion;
mod question;
mod reply;
mod settings;
mod spending;
mod translation;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use self::client::Client;
pub(crate) use self::frames::{Footage, Moments};
pub(crate) use self::question::Question;
pub use self::settings::{Budget, Model, Prices};
use self::spending::Scope;
use crate::{Error, Loop, Result};

/// What a handle knows of the model. The default has none.
#[derive(Clone, Default)]
pub(crate) struct Access {
    /// Wrong settings are an error only for what needs the model.
    client: Option<Result<Arc<Client>>>,
    scope: Option<Scope>,
    /// Each counts the requests sent since it was added.
    counters: Vec<Arc<AtomicUsize>>,
}

impl Access {
    pub(crate) fn from_env() -> Self {
        let model = Model::from_variables(|name| std::env::var(name).ok()).transpose();
        Self { client: model.map(|model| Client::new(model?).map(Arc::new)), ..Self::default() }
    }

    fn client(&self) -> Result<&Client> {
        match &self.client {
            Some(client) => client.as_deref().map_err(Error::clone),
            None => Err(Error::input("no_model", "no model is set", settings::HOW_TO_SET)),
        }
    }

    fn count_call(&self) {
        for counter in &self.counters {
            counter.fetch_add(1, Ordering::Relaxed);
        }
    }
}

impl Loop {
    /// A clone that uses this model, instead of the one that the environment names.
    ///
    /// # Errors
    ///
    /// If its address, its key, a price or its budget cannot be used. Nothing is sent yet.
    pub fn with_model(&self, model: Model) -> Result<Self> {
        let client = Arc::new(Client::new(model)?);
        Ok(self.with_access(|access| access.client = Some(Ok(client))))
    }

    /// A clone that never calls a model. Translations that are already stored still apply.
    #[must_use]
    pub fn without_model(&self) -> Self {
        self.with_access(|access| access.client = None)
    }

    /// A clone whose spending is booked under a name, such as a visitor's, and must fit in
    /// `budget` as well as in the model's own. Every process that uses the name shares it.
    #[must_use]
    pub fn with_budget(&self, scope: impl Into<String>, budget: Budget) -> Self {
        self.with_access(|access| access.scope = Some(Scope { name: scope.into(), budget }))
    }

    /// A clone whose [`model_calls`](Self::model_calls) start from zero. They still count here too.
    pub(crate) fn counting(&self) -> Self {
        self.with_access(|access| access.counters.push(Arc::default()))
    }

    /// The requests sent since [`counting`](Self::counting), retries included.
    pub(crate) fn model_calls(&self) -> usize {
        self.model.counters.last().map_or(0, |counter| counter.load(Ordering::Relaxed))
    }

    /// Whether the user has set a model, rightly or not.
    pub fn has_model(&self) -> bool {
        self.model.client.is_some()
    }

    /// Whether questions with images can be asked, or else will say what is wrong with the settings.
    pub(crate) fn has_vision(&self) -> bool {
        self.has_model() && self.model.client().map_or(true, |it| it.model.vision.is_some())
    }

    /// The name of the model that a question goes to.
    pub(crate) fn model_name(&self, question: &Question) -> Result<&str> {
        Ok(self.model.client()?.model.choose(question.is_visual)?.0)
    }

    fn with_access(&self, change: impl FnOnce(&mut Access)) -> Self {
        let mut handle = self.clone();
        change(&mut handle.model);
        handle
    }
}

/// Remembers that the model is out of order, so that twenty clauses do not wait twenty times.
#[derive(Default)]
struct Outage(Option<Error>);

impl Outage {
    async fn unless_down<T>(&mut self, call: impl Future<Output = Result<T>>) -> Result<T> {
        if let Some(error) = &self.0 {
            return Err(error.clone());
        }
        let result = call.await;
        self.0 =
            result.as_ref().err().filter(|error| error.code() != complaint::BAD_REPLY).cloned();
        result
    }
}

/// A failure of the model and its remedy, for the reason of a clause.
pub(crate) fn cause(error: &Error) -> String {
    format!("{}. {}", error.to_string().trim_end_matches('.'), error.hint())
}
