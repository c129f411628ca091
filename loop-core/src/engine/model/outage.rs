//! What follows when the model fails.

use crate::{Error, ErrorReason, Result};

/// Remembers that the model is out of order, so that twenty clauses do not wait twenty times.
#[derive(Default)]
pub(crate) struct Outage(Option<Error>);

impl Outage {
    pub(crate) async fn unless_down<T>(
        &mut self,
        call: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        if let Some(error) = &self.0 {
            return Err(error.clone());
        }
        let result = call.await;
        self.0 = result
            .as_ref()
            .err()
            .filter(|error| error.reason() != Some(ErrorReason::BadModelReply))
            .cloned();
        result
    }
}

/// A failure of the model and its remedy, for the reason of a clause.
pub(crate) fn cause(error: &Error) -> String {
    format!("{}. {}", error.to_string().trim_end_matches('.'), error.hint())
}
