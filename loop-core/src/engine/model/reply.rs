//! Reads what a server sent back, trusting none of it.

use std::time::{Duration, SystemTime};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::complaint::{Complaint, excerpt};
use super::spending::Tokens;
use crate::engine::embedded_json::EmbeddedJson;

/// An HTTP response, whole.
#[derive(Debug)]
pub(super) struct Reply {
    status: u16,
    pub(super) retry_after: Option<Duration>,
    /// A string, if it is not JSON.
    body: Value,
}

/// Why a completion holds no answer.
#[derive(Debug, PartialEq)]
pub(super) enum Unusable {
    /// Asking again would end the same way.
    Final(String),
    /// The model may do better once it is told.
    Correctable(String),
}

impl Reply {
    pub(super) fn new(status: u16, retry_after: Option<&str>, body: &str) -> Self {
        let body = serde_json::from_str(body).unwrap_or_else(|_| body.into());
        Self { status, retry_after: retry_after.and_then(wait), body }
    }

    /// Why the request failed, if it did.
    pub(super) fn complaint(&self) -> Option<Complaint> {
        let errors = [&self.body["error"], &self.choice()["error"], &self.body[0]["error"]];
        let error = errors.into_iter().find(|error| !error.is_null());
        let status = match error {
            _ if !(200..300).contains(&self.status) => self.status,
            // OpenRouter has already sent 200 when the provider behind it fails.
            Some(error) => error["code"].as_u64().and_then(|it| it.try_into().ok()).unwrap_or(502),
            None if self.choice()["finish_reason"] == "error" => 502,
            None => return None,
        };
        Some(Complaint::new(status, error.unwrap_or(&self.body)))
    }

    /// Whether the model was stopped at the limit on its reply.
    pub(super) fn is_cut_off(&self) -> bool {
        self.choice()["finish_reason"] == "length"
    }

    /// What it cost, if that is known.
    pub(super) fn tokens(&self) -> Option<Tokens> {
        let count = |name: &str| u32::try_from(self.body["usage"][name].as_u64()?).ok();
        match (count("prompt_tokens"), count("completion_tokens")) {
            (Some(input), Some(output)) if input > 0 || output > 0 => {
                // Where reasoning is not counted as completion, it is still in the total.
                let rest = count("total_tokens").unwrap_or(0).saturating_sub(input);
                Some(Tokens { input, output: output.max(rest) })
            }
            // Behind a gateway that gave up, the model may have run to its end.
            _ if matches!(self.status, 200..300 | 408 | 502 | 504 | 524) => None,
            _ => Some(Tokens::default()),
        }
    }

    fn choice(&self) -> &Value {
        &self.body["choices"][0]
    }

    /// What the model said, without its reasoning.
    pub(super) fn content(&self) -> String {
        let content = &self.choice()["message"]["content"];
        let parts = content.as_array().into_iter().flatten().map(|part| &part["text"]);
        let text: String = parts.chain([content]).filter_map(Value::as_str).collect();
        // The opening tag is missing where the chat template has already written it.
        let answer = match text.split_once("</think>") {
            Some((_, answer)) if serde_json::from_str::<Value>(&text).is_err() => answer,
            _ if text.trim_start().starts_with("<think>") => "",
            _ => &text,
        };
        answer.trim().to_owned()
    }

    pub(super) fn answer<T: DeserializeOwned>(&self) -> Result<T, Unusable> {
        let (message, finish) = (&self.choice()["message"], &self.choice()["finish_reason"]);
        let refusal = message["refusal"].as_str().filter(|refusal| !refusal.is_empty());
        let why = match refusal {
            _ if !message.is_object() => "the server's reply is not a chat completion".to_owned(),
            Some(refusal) => format!("the model declined to answer: {}", excerpt(refusal)),
            None if finish == "content_filter" => "a content filter withheld the reply".to_owned(),
            None => return parse(&self.content()).map_err(Unusable::Correctable),
        };
        Err(Unusable::Final(why))
    }
}

/// Finds the one answer in a text, which may have prose or a code fence around it.
fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    if text.is_empty() {
        return Err("the model's reply was empty".to_owned());
    }
    let found = EmbeddedJson::find(text, &['{']).values;
    let mut objects: Vec<_> = found.into_iter().map(|(object, _)| object).collect();
    objects.dedup();
    let (answers, faults): (Vec<_>, Vec<_>) =
        objects.into_iter().map(serde_json::from_value::<T>).partition(Result::is_ok);
    if answers.len() > 1 {
        return Err("the model's reply holds several different answers".to_owned());
    }
    match answers.into_iter().chain(faults).next() {
        Some(answer) => answer.map_err(|fault| {
            format!("the model's reply does not match the schema: {}", excerpt(&fault.to_string()))
        }),
        None => Err(format!("the model's reply is not a JSON object: {}", excerpt(text))),
    }
}

/// `Retry-After` is a number of seconds, or a date.
fn wait(header: &str) -> Option<Duration> {
    match header.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => {
            let date = httpdate::parse_http_date(header.trim()).ok()?;
            Some(date.duration_since(SystemTime::now()).unwrap_or_default())
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Count {
        n: u8,
    }

    fn answer(content: impl Into<Value>) -> Result<Count, Unusable> {
        let body = json!({ "choices": [{ "message": { "content": content.into() } }] });
        Reply::new(200, None, &body.to_string()).answer()
    }

    #[test]
    fn the_answer_is_found_behind_reasoning_fences_and_prose() {
        for text in [
            r#"{"n": 1, "extra": "</think> {\"n\": 2}"}"#,
            "```json\n{\"n\": 1}\n```",
            r#"<think>Maybe {"n": 2}?</think>{"n": 1}"#,
            r#"Maybe {"n": 2}? </think> {"n": 1}"#,
            r#"For {x} and {"type": "object"}, it is {"n": 1}. Again: {"n": 1}"#,
        ] {
            assert_eq!(answer(text), Ok(Count { n: 1 }), "{text}");
        }
        assert_eq!(answer(json!([{ "type": "text", "text": "{\"n\": 1}" }])), Ok(Count { n: 1 }));
    }

    #[test]
    fn a_thought_a_fragment_or_two_answers_are_no_answer() {
        for text in [
            r#"<think>Maybe {"n": 2}"#,
            r#"{"all": [{"n": 1}, "#,
            r#"{"n": 1} or {"n": 2}"#,
            r#"{"n": "one"}"#,
            "[1]",
            " ",
        ] {
            assert!(matches!(answer(text), Err(Unusable::Correctable(_))), "{text}");
        }
    }

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        assert_eq!(wait(" 7"), Some(Duration::from_secs(7)));
        assert_eq!(wait("Sun, 06 Nov 1994 08:49:37 GMT"), Some(Duration::ZERO));
        let later = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(3600));
        assert!((3000..=3600).contains(&wait(&later).unwrap().as_secs()));
        assert_eq!(["-1", "NaN", "soon"].map(wait), [None; 3]);
    }

    #[test]
    fn a_cost_is_known_only_from_usage_or_a_clear_rejection() {
        let tokens = |status, usage: Value| {
            let reply = Reply::new(status, None, &json!({ "usage": usage }).to_string());
            reply.tokens().map(|it| (it.input, it.output))
        };
        let usage = json!({ "prompt_tokens": 5, "completion_tokens": 2, "total_tokens": 30 });
        assert_eq!(tokens(200, usage), Some((5, 25)));
        assert_eq!(tokens(200, json!({ "prompt_tokens": 0, "completion_tokens": 0 })), None);
        assert_eq!(tokens(200, json!({ "prompt_tokens": -9, "completion_tokens": 1 })), None);
        assert_eq!([429, 504].map(|status| tokens(status, Value::Null)), [Some((0, 0)), None]);
    }
}
