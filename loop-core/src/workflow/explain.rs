use std::path::Path;

use loop_capture::script::{Line, Script};
use serde_json::Value;

use crate::report::{Explanation, FlowExplanation, LineReading, SCHEMA_VERSION};
use crate::spec::{criteria, vocabulary};
use crate::{Error, Input, Loop, Result};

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

    /// Says how each line of a script is read, and each clause of the criteria that go with it, as a
    /// [ledger](crate::ledger) would read them. A mistake is a part of the answer, and hides no
    /// other. It opens no file and asks no model, so it can follow a person's typing.
    pub fn explain_flow(&self, script: &str, criteria: &str) -> FlowExplanation {
        let lines = Script::read_lines(script);
        let steps: Vec<Value> = lines.iter().flat_map(|it| &it.read).flatten().cloned().collect();
        let vocabulary = vocabulary::of_script(&steps);
        let read = |text: &str| criteria::read_with(text, &vocabulary);
        let explain = |Line { number: line, read: own }| {
            let reading = own.and_then(Script::try_from).map_err(Error::capture).and_then(|own| {
                let expected = own.expectations().into_iter().map(|(_, text)| read(&text));
                let clauses = expected.collect::<Result<Vec<_>>>()?.concat();
                Ok((own.steps().map(|step| step.to_string()).collect(), clauses))
            });
            let (error, (steps, clauses)) = (reading.clone().err(), reading.unwrap_or_default());
            LineReading { line, steps, clauses, error }
        };
        let clauses = read(criteria.trim());
        FlowExplanation {
            schema_version: SCHEMA_VERSION,
            lines: lines.into_iter().map(explain).collect(),
            error: clauses.clone().err(),
            clauses: clauses.unwrap_or_default(),
        }
    }
}
