//! The ways in which OpenAI-compatible servers differ, learnt from what they reject.

use serde_json::{Value, json};

use super::complaint::{Complaint, ComplaintKind};
use super::question::Question;
use super::settings::Model;

/// How to word a request for one model. The default is what most servers take.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Dialect {
    format: Format,
    /// OpenAI's reasoning models reject `max_tokens`. It is tried first all the same, because
    /// Ollama ignores `max_completion_tokens` without a word, which would lift the limit.
    counts_completion_tokens: bool,
    rejects_temperature: bool,
    /// Alibaba's Qwen3 thinks only in a stream, and must be told not to.
    must_not_think: bool,
    /// A reply was cut off, as those of models that reason at length are.
    needs_room: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Format {
    #[default]
    Schema,
    Object,
    /// Only the instructions ask for JSON.
    Plain,
}

impl Dialect {
    pub(super) fn with_room(self) -> Self {
        Self { needs_room: true, ..self }
    }

    /// The limit on the reply to a question.
    pub(super) fn room(self, model: &Model, question: &Question) -> u32 {
        match (self.needs_room, model.max_tokens) {
            (false, most) => question.max_tokens.min(most.unwrap_or(u32::MAX)),
            (true, Some(most)) => most,
            (true, None) => question.max_tokens * 4,
        }
    }

    pub(super) fn body(self, name: &str, room: u32, question: &Question, schema: &Value) -> Value {
        let mut body = json!({ "model": name, "messages": question.messages(), "stream": false });
        let limit =
            if self.counts_completion_tokens { "max_completion_tokens" } else { "max_tokens" };
        body[limit] = room.into();
        if !self.rejects_temperature {
            body["temperature"] = 0.into();
        }
        if self.must_not_think {
            body["enable_thinking"] = false.into();
        }
        body["response_format"] = match self.format {
            Format::Schema => json!({
                "type": "json_schema",
                "json_schema": { "name": question.purpose, "strict": true, "schema": schema },
            }),
            Format::Object => json!({ "type": "json_object" }),
            Format::Plain => return body,
        };
        body
    }

    /// What to try after a server has rejected a request, if anything is left.
    pub(super) fn after(self, complaint: &Complaint) -> Option<Self> {
        let names = |word| complaint.cause == ComplaintKind::Wording && complaint.names(&[word]);
        if !self.counts_completion_tokens && names("max_completion_tokens") {
            return Some(Self { counts_completion_tokens: true, ..self });
        }
        if !self.rejects_temperature && names("temperature") {
            return Some(Self { rejects_temperature: true, ..self });
        }
        if !self.must_not_think && names("enable_thinking") {
            return Some(Self { must_not_think: true, ..self });
        }
        // Some servers do not say which parameter they lack, and some say it with another status.
        let is_format = complaint.names(&["response_format", "json_schema", "json_object"])
            || complaint.cause == ComplaintKind::Wording
                && !complaint.names(&["max_tokens", "max_completion_tokens"]);
        match self.format {
            Format::Schema if is_format => Some(Self { format: Format::Object, ..self }),
            Format::Object if is_format => Some(Self { format: Format::Plain, ..self }),
            _ => None,
        }
    }
}
