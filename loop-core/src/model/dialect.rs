//! The ways in which OpenAI-compatible servers differ, learnt from what they reject.

use serde_json::{Value, json};

use super::Question;

/// How to word a request for one model. The default is what most servers take.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Dialect {
    format: Format,
    /// OpenAI's reasoning models reject `max_tokens`. It is tried first all the same, because
    /// Ollama ignores `max_completion_tokens` without a word, which would lift the limit.
    counts_completion_tokens: bool,
    rejects_temperature: bool,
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
    pub(super) fn body(self, model: &str, question: &Question, schema: &Value) -> Value {
        let mut body = json!({ "model": model, "messages": question.messages(), "stream": false });
        let limit =
            if self.counts_completion_tokens { "max_completion_tokens" } else { "max_tokens" };
        body[limit] = question.max_tokens.into();
        if !self.rejects_temperature {
            body["temperature"] = 0.into();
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
    pub(super) fn after(self, status: u16, complaint: &str) -> Option<Self> {
        let complaint = complaint.to_lowercase();
        let names = |words: &[&str]| words.iter().any(|word| complaint.contains(word));
        let is_bad_request = matches!(status, 400 | 422);
        if is_bad_request && !self.counts_completion_tokens && names(&["max_completion_tokens"]) {
            return Some(Self { counts_completion_tokens: true, ..self });
        }
        if is_bad_request && !self.rejects_temperature && names(&["temperature"]) {
            return Some(Self { rejects_temperature: true, ..self });
        }
        // Some servers do not say which parameter they lack, and some say it with another status.
        let is_format = is_bad_request || names(&["response_format", "json_schema", "json_object"]);
        match self.format {
            Format::Schema if is_format => Some(Self { format: Format::Object, ..self }),
            Format::Object if is_format => Some(Self { format: Format::Plain, ..self }),
            _ => None,
        }
    }
}
