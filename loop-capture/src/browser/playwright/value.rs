//! JSON to and from the tagged values of Playwright's protocol.

use serde_json::{Value, json};

use super::driver::text;

/// The parameters that call a script's function with one argument.
pub(crate) fn invocation(script: &str, argument: &Value) -> Value {
    json!({
        "expression": script,
        "isFunction": true,
        "arg": { "value": tagged(argument), "handles": [] },
    })
}

fn tagged(value: &Value) -> Value {
    match value {
        Value::Null => json!({ "v": "null" }),
        Value::Bool(truth) => json!({ "b": truth }),
        Value::Number(number) => json!({ "n": number }),
        Value::String(text) => json!({ "s": text }),
        Value::Array(items) => json!({ "a": items.iter().map(tagged).collect::<Value>() }),
        Value::Object(fields) => {
            let fields = fields.iter().map(|(key, value)| json!({ "k": key, "v": tagged(value) }));
            json!({ "o": fields.collect::<Value>() })
        }
    }
}

/// A tagged value as JSON. What JSON cannot hold is null, or left out of an object.
pub(crate) fn plain(value: &Value) -> Value {
    if let Some(items) = value["a"].as_array() {
        return items.iter().map(plain).collect();
    }
    if let Some(fields) = value["o"].as_array() {
        let defined = fields.iter().filter(|field| field["v"]["v"] != "undefined");
        return defined.map(|field| (text(&field["k"]), plain(&field["v"]))).collect();
    }
    if value["v"] == "-0" {
        return 0.into();
    }
    ["n", "b", "s"].iter().find_map(|tag| value.get(tag)).cloned().unwrap_or_default()
}
