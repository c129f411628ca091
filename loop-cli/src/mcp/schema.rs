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

/// The outline of a tool's structured content: the fields of its report, and those that a reply
/// adds. The whole of a report's schema would be thousands of tokens. No field is required, since
/// some clients hold errors to it too.
pub(super) fn output<T: JsonSchema>() -> JsonObject {
    let settings = SchemaSettings::draft2020_12().for_serialize();
    let report = generate::<T>(settings.with(|it| it.inline_subschemas = true));
    let fields = report.get("properties").and_then(Value::as_object).into_iter().flatten();
    let typed =
        |field: &Value| field.get("type").map_or_else(|| json!({}), |it| json!({ "type": it }));
    let mut properties: Value = fields.map(|(name, field)| (name, typed(field))).collect();
    properties["next"] = json!({ "type": "string" });
    properties["screenshot"] = json!({ "type": ["string", "null"] });
    properties["left_out"] = json!({ "type": "object" });
    properties["error"] = json!({ "type": ["object", "null"] });
    JsonObject::from_iter([
        ("type".to_owned(), "object".into()),
        ("properties".to_owned(), properties),
    ])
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
