//! Fitting what an agent sent to a tool's input schema: lenient in form, strict in meaning.

use std::time::Duration;

use loop_core::Input;
use rmcp::model::JsonObject;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::Value;

use super::shorten::clip;
use crate::answer::Failure;
use crate::values::{self, Text};

/// Names for one thing. A tool that has one of a row takes the others for it.
const SYNONYMS: [&[&str]; 9] = [
    &["header", "headers"],
    &["target", "url", "source"],
    &["pass_criteria", "criteria", "condition"],
    &["script", "steps"],
    &["run_cmd", "run"],
    &["loop_id", "run_id", "look_id", "capture_id", "requirement_id", "id"],
    &["requirement_ids", "requirement_id"],
    &["text", "requirement", "query"],
    &["workdir", "project", "cwd"],
];

/// The arguments under their own names and in their own types. `null` and `""` are no argument.
pub(super) fn fit(given: JsonObject, schema: &JsonObject) -> Result<JsonObject, Failure> {
    let none = JsonObject::new();
    let known = schema.get("properties").and_then(Value::as_object).unwrap_or(&none);
    let refuse = |message: String| {
        let names: Vec<&str> = known.keys().map(String::as_str).collect();
        Failure::usage(message, format!("The arguments are {}.", names.join(", ")))
    };
    let mut fitted = JsonObject::new();
    for (typed, value) in given.into_iter().filter(|(_, value)| !value.is_null() && value != "") {
        let rows = SYNONYMS.into_iter().filter(|row| row.contains(&typed.as_str()));
        let mut names = std::iter::once(typed.as_str()).chain(rows.flatten().copied());
        let Some((name, wanted)) = names.find_map(|name| known.get_key_value(name)) else {
            return Err(refuse(format!("there is no argument {:?}", clip(&typed, 100))));
        };
        if fitted.insert(name.clone(), convert(name, value, wanted)?).is_some() {
            return Err(refuse(format!("`{name}` is given twice, under two names")));
        }
    }
    let required = schema.get("required").and_then(Value::as_array).into_iter().flatten();
    match required.filter_map(Value::as_str).find(|name| !fitted.contains_key(*name)) {
        Some(name) => Err(refuse(format!("`{name}` is missing or empty"))),
        None => Ok(fitted),
    }
}

fn convert(name: &str, value: Value, schema: &Value) -> Result<Value, Failure> {
    let Some(kind) = schema["type"].as_str() else { return Ok(value) };
    let refuse = |wanted: &str| {
        let message =
            format!("`{name}` must be {wanted}, and is {}", clip(&value.to_string(), 100));
        let hint = schema["description"].as_str().unwrap_or("See the tool's input schema.");
        Failure::usage(message, hint)
    };
    if let Some(choices) = schema["enum"].as_array() {
        let word = value.as_str().map(|it| it.trim().to_lowercase());
        let choice = choices.iter().find(|it| it.as_str() == word.as_deref()).cloned();
        return choice.ok_or_else(|| refuse(&format!("one of {}", schema["enum"])));
    }
    // Some clients send every value as a string of JSON.
    let parsed = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    let meant = parsed.as_ref().unwrap_or(&value);
    match kind {
        "string" => text(&value).map(Value::from).ok_or_else(|| refuse("text")),
        "boolean" => meant.as_bool().map(Value::from).ok_or_else(|| refuse("true or false")),
        "integer" => {
            let whole = meant.as_f64().filter(|it| it.fract() == 0.0 && (0.0..1e15).contains(it));
            let number = meant.as_u64().or(whole.map(|it| it as u64));
            number.map(Value::from).ok_or_else(|| refuse("a whole number, 0 or more"))
        }
        // Every number that need not be whole is a time.
        "number" => text(meant)
            .and_then(|it| values::seconds(&it).ok())
            .map(|it| it.as_secs_f64().into())
            .ok_or_else(|| refuse("a number of seconds")),
        "array" => {
            let items = match meant {
                Value::Array(items) => items.clone(),
                Value::Object(_) => vec![meant.clone()],
                _ => vec![value.clone()],
            };
            items.into_iter().map(|item| convert(name, item, &schema["items"])).collect()
        }
        "object" => {
            let fields = match meant {
                Value::Object(fields) => fields.clone(),
                Value::String(_)
                    if !value.as_str().is_some_and(|it| it.starts_with(['[', '{'])) =>
                {
                    JsonObject::from_iter([("text".to_owned(), meant.clone())])
                }
                _ => return Err(refuse("a list of objects")),
            };
            fit(fields, schema.as_object().unwrap_or(&JsonObject::new())).map(Value::Object)
        }
        _ => Ok(value),
    }
}

/// A list of texts is a line each.
fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Array(lines) => Some(lines.iter().map(text).collect::<Option<Vec<_>>>()?.join("\n")),
        _ => None,
    }
}

// Words, or `@file`. A doc comment would become the description of an argument that has none.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct Words(String);

impl Words {
    pub(super) fn input(self) -> Result<Input, Failure> {
        given(values::criteria(&self.0))
    }
}

/// Steps: words, an array, one step, JSON in a string, or a path.
#[derive(Debug, Deserialize)]
pub(super) struct Script(Value);

impl Script {
    pub(super) fn input(self) -> Result<Input, Failure> {
        match self.0 {
            Value::String(text) => given(values::script(text.trim())),
            steps => Ok(format!("{steps:#}").into()),
        }
    }
}

impl JsonSchema for Script {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Script".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "anyOf": [
                { "type": "array", "items": { "type": "object", "additionalProperties": true } },
                { "type": "array", "items": { "type": "string" } },
                { "type": "string" },
            ]
        })
    }
}

// A time that `fit` has checked.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct Seconds(f64);

impl From<Seconds> for Duration {
    fn from(seconds: Seconds) -> Self {
        Self::try_from_secs_f64(seconds.0).unwrap_or(Self::MAX)
    }
}

pub(super) fn viewport(value: &str) -> Result<(u32, u32), Failure> {
    values::viewport(&value.replace('\n', "x")).map_err(|wanted| {
        Failure::usage(format!("`viewport`: {wanted}"), "Give the page's size in CSS pixels.")
    })
}

fn given(text: Result<Text, String>) -> Result<Input, Failure> {
    let hint = "Give the text itself, or a file as @path.";
    match text.map_err(|message| Failure::usage(message, hint))? {
        Text::Given(input) => Ok(input),
        Text::Stdin => Err(Failure::usage("`-` is standard input, which carries MCP here", hint)),
    }
}
