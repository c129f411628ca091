//! The JSON schemas of the tools, in the plain form that every client takes.

use rmcp::model::JsonObject;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

/// The schema of a tool's arguments. An optional one is left out, and is not described as null.
pub(super) fn input<T: JsonSchema>() -> JsonObject {
    let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
    generate::<T>(settings.with_transform(RecursiveTransform(|schema: &mut Schema| {
        let Some(schema) = schema.as_object_mut() else { return };
        for key in ["type", "enum", "anyOf"] {
            if let Some(Value::Array(choices)) = schema.get_mut(key) {
                choices.retain(|it| !it.is_null() && it != "null" && it["type"] != "null");
            }
        }
        if let Some([only]) = schema.get("type").and_then(Value::as_array).map(Vec::as_slice) {
            schema.insert("type".to_owned(), only.clone());
        }
        let choices = schema.get("anyOf").and_then(Value::as_array).map(Vec::as_slice);
        if let Some([Value::Object(only)]) = choices {
            let only = only.clone();
            schema.shift_remove("anyOf");
            schema.extend(only);
        }
        if let Some(Value::String(description)) = schema.get_mut("description") {
            *description = description.replace('\n', " ");
        }
    })))
}

/// The schema of a tool's structured content: its report with what a reply adds, or an error.
/// Some clients hold errors to it too.
pub(super) fn output<T: JsonSchema>() -> JsonObject {
    let settings = SchemaSettings::draft2020_12().for_serialize();
    // The descriptions are the Rust API's, and would be most of the tool list.
    let mut schema =
        generate::<T>(settings.with_transform(RecursiveTransform(|it: &mut Schema| {
            it.remove("description");
        })));
    let mut forms = match (schema.shift_remove("anyOf"), schema.shift_remove("required")) {
        (Some(Value::Array(reports)), _) => reports,
        (_, required) => vec![json!({ "required": required.unwrap_or_else(|| json!([])) })],
    };
    forms.push(json!({ "required": ["error"] }));
    schema.insert("type".to_owned(), "object".into());
    schema.insert("anyOf".to_owned(), forms.into());
    let text = json!({ "type": "string" });
    let properties = schema.entry("properties").or_insert(Value::Null);
    properties["next"] = json!({ "type": "string", "description": "What to do now." });
    properties["left_out"] = json!({
        "type": "object",
        "description": "What was cut to keep the reply short, and the file that has all of it.",
        "properties": { "parts": { "type": "array", "items": text }, "full_report": text },
    });
    properties["error"] = json!({
        "type": ["object", "null"],
        "properties": { "code": text, "message": text, "hint": text },
        "required": ["code", "message", "hint"],
    });
    schema
}

fn generate<T: JsonSchema>(settings: SchemaSettings) -> JsonObject {
    let settings = settings.with(|it| it.meta_schema = None);
    // Strict validators refuse formats such as `uint`.
    let settings = settings.with_transform(RecursiveTransform(|schema: &mut Schema| {
        schema.remove("format");
        schema.remove("title");
    }));
    std::mem::take(settings.into_generator().into_root_schema_for::<T>().ensure_object())
}
