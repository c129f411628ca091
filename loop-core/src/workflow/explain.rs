use std::path::Path;

use crate::report::{Explanation, SCHEMA_VERSION};
use crate::{Error, Input, Loop, Result, criteria};

impl Loop {
    /// Says how each clause of the criteria is read. It records nothing. If there is a model, it
    /// is asked to translate the clauses that are not understood.
    ///
    /// # Errors
    ///
    /// If the criteria are empty, past a limit, or in a file that cannot be read.
    pub async fn explain(&self, criteria: impl Into<Input>) -> Result<Explanation> {
        let text = criteria.into().load(Path::new(""))?;
        let reading = tokio::task::spawn_blocking(move || criteria::read(&text));
        let read =
            self.token().run_until_cancelled(reading).await.ok_or_else(Error::interrupted)?;
        let mut clauses =
            read.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))?;
        self.translate(clauses.iter_mut().collect()).await?;
        Ok(Explanation { schema_version: SCHEMA_VERSION, clauses })
    }
}
