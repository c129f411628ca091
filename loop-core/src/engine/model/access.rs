//! What a handle knows of the model.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::client::Client;
use super::question::Question;
use super::settings::{self, Model};
use super::spending::{self, BudgetScope};
use crate::report::UsageReport;
use crate::store::Store;
use crate::{Budget, Error, Result};

/// What a handle knows of the model. The default has none.
#[derive(Clone, Default)]
pub(crate) struct ModelAccess {
    /// Wrong settings are an error only for what needs the model.
    client: Option<Result<Arc<Client>>>,
    pub(super) scope: Option<BudgetScope>,
    /// Each counts the requests sent since it was added.
    counters: Vec<Arc<AtomicUsize>>,
}

impl ModelAccess {
    pub(crate) fn from_env() -> Self {
        let model = Model::from_variables(|name| std::env::var(name).ok()).transpose();
        Self { client: model.map(|model| Client::new(model?).map(Arc::new)), ..Self::default() }
    }

    /// The same, with this model in place of any other.
    pub(crate) fn with_model(self, model: Model) -> Result<Self> {
        Ok(Self { client: Some(Ok(Arc::new(Client::new(model)?))), ..self })
    }

    pub(crate) fn without_model(self) -> Self {
        Self { client: None, ..self }
    }

    pub(crate) fn with_budget(self, name: String, budget: Budget) -> Self {
        Self { scope: Some(BudgetScope { name, budget }), ..self }
    }

    /// The same, with [`calls`](Self::calls) from zero. They still count in the original too.
    pub(crate) fn counting(mut self) -> Self {
        self.counters.push(Arc::default());
        self
    }

    /// The requests sent since [`counting`](Self::counting), retries included.
    pub(crate) fn calls(&self) -> usize {
        self.counters.last().map_or(0, |counter| counter.load(Ordering::Relaxed))
    }

    /// Whether the user has set a model, rightly or not.
    pub(crate) fn is_set(&self) -> bool {
        self.client.is_some()
    }

    /// Whether questions with images can be asked, or else will say what is wrong with the settings.
    pub(crate) fn has_vision(&self) -> bool {
        self.is_set() && self.client().map_or(true, |it| it.model.vision.is_some())
    }

    /// The name of the model that a question goes to.
    pub(crate) fn name_for(&self, question: &Question) -> Result<&str> {
        Ok(self.client()?.model.choose(question.is_visual)?.0)
    }

    /// What has been spent in its scope, or else in all of a store.
    pub(crate) fn usage(&self, store: &Store) -> Result<UsageReport> {
        let budget = match &self.scope {
            Some(scope) => scope.budget,
            None if self.is_set() => self.client()?.model.budget,
            None => Budget::default(),
        };
        spending::usage(store, self.scope.as_ref().map(|scope| scope.name.as_str()), budget)
    }

    pub(super) fn client(&self) -> Result<&Client> {
        match &self.client {
            Some(client) => client.as_deref().map_err(Error::clone),
            None => Err(Error::input("no_model", "no model is set", settings::HOW_TO_SET)),
        }
    }

    pub(super) fn count_call(&self) {
        for counter in &self.counters {
            counter.fetch_add(1, Ordering::Relaxed);
        }
    }
}
