//! What a server says of a request that failed, and what follows from it.

use std::time::Duration;

use serde_json::Value;

use crate::{Error, ErrorReason};

/// A server that asks for a longer wait is not tried again.
pub(super) const MAX_WAIT: Duration = Duration::from_secs(30);

pub(super) const MORE_CONTEXT: &str =
    "Give the model a larger context. For Ollama, start it with OLLAMA_CONTEXT_LENGTH=16384.";

/// What providers put in an error's `code` or `type`. A status alone cannot tell these apart.
const CODES: [(ComplaintKind, &[&str]); 5] = [
    (ComplaintKind::Credit, &["insufficient_quota", "billing_hard_limit_reached", "arrearage"]),
    (ComplaintKind::Key, &["invalid_api_key", "authentication_error"]),
    (ComplaintKind::Name, &["model_not_found"]),
    (
        ComplaintKind::Filter,
        &["content_filter", "content_policy_violation", "data_inspection_failed"],
    ),
    (
        ComplaintKind::Size,
        &["context_length_exceeded", "exceed_context_size_error", "request_too_large"],
    ),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ComplaintKind {
    /// It may be over in a moment.
    Passing,
    Credit,
    Key,
    /// The model's name, or the address.
    Name,
    /// A content filter stopped this question.
    Filter,
    /// This question does not fit.
    Size,
    /// The server does not take something in the request.
    Wording,
}

#[derive(Debug)]
pub(super) struct Complaint {
    pub(super) cause: ComplaintKind,
    status: u16,
    message: String,
}

impl Complaint {
    /// `error` is the error's object, or whatever the server sent instead.
    pub(super) fn new(status: u16, error: &Value) -> Self {
        let known = |field: &str| {
            let code = error[field].as_str()?.to_lowercase();
            CODES.iter().find(|(_, codes)| codes.contains(&code.as_str())).map(|it| it.0)
        };
        let cause = known("code").or_else(|| known("type")).unwrap_or(match status {
            408 | 409 | 429 | 500 | 502.. => ComplaintKind::Passing,
            401 | 403 => ComplaintKind::Key,
            402 => ComplaintKind::Credit,
            413 => ComplaintKind::Size,
            400 | 422 => ComplaintKind::Wording,
            _ => ComplaintKind::Name,
        });
        let said = error["message"].as_str().or(error.as_str());
        Self { cause, status, message: said.map_or_else(|| error.to_string(), str::to_owned) }
    }

    /// Whether its message has one of these words, which are in lower case.
    pub(super) fn names(&self, words: &[&str]) -> bool {
        let message = self.message.to_lowercase();
        words.iter().any(|word| message.contains(word))
    }

    pub(super) fn error(&self, retry_after: Option<Duration>) -> Error {
        let mut message = format!("the model's server answered HTTP {}", self.status);
        if let Some(wait) = retry_after.filter(|wait| *wait > MAX_WAIT) {
            message += &format!(" and asked for a wait of {} s", wait.as_secs());
        }
        if !self.message.trim().is_empty() {
            message += &format!(": {}", excerpt(&self.message));
        }
        match self.cause {
            ComplaintKind::Passing => {
                Error::environment("model_unavailable", message, "Try again later.")
            }
            ComplaintKind::Credit => rejected(message, "Check the account's credit."),
            ComplaintKind::Key => rejected(message, "Check LOOP_MODEL_KEY."),
            ComplaintKind::Name => {
                rejected(message, "Check the model's name, and that LOOP_MODEL_URL ends in /v1.")
            }
            ComplaintKind::Wording => rejected(
                message,
                "Check the model's name. A field that the server asks for goes in LOOP_MODEL_BODY.",
            ),
            ComplaintKind::Filter => {
                bad_reply(message, "Its content filter stopped this. Reword it.")
            }
            ComplaintKind::Size => bad_reply(message, MORE_CONTEXT),
        }
    }
}

/// The most characters of a server's or a model's own words that go into a message.
const EXCERPT: usize = 300;
/// The start of a text, on one line.
pub(crate) fn excerpt(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(EXCERPT) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// An error that is about one question, and says nothing of the next.
pub(super) fn bad_reply(message: impl Into<String>, hint: &str) -> Error {
    Error::environment("model_bad_reply", message, hint).because(ErrorReason::BadModelReply)
}

fn rejected(message: String, hint: &str) -> Error {
    Error::environment("model_rejected", message, hint).because(ErrorReason::ModelRejected)
}
