//! The JSON Schema of a tool's arguments, in the subset that every client takes.
//!
//! It has no references, and every object is closed. A strict client must send every argument, so
//! each optional one allows `null`: <https://platform.openai.com/docs/guides/structured-outputs>.

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, json_schema};
use serde_json::{Map, Value, json};

pub fn of<T: JsonSchema>() -> Map<String, Value> {
    let mut schema = SchemaSettings::draft2020_12()
        .with(|settings| {
            settings.inline_subschemas = true;
            settings.meta_schema = None;
        })
        .with_transform(RecursiveTransform(allow_null_if_optional))
        .into_generator()
        .into_root_schema_for::<T>();
    let members = schema.ensure_object();
    members.shift_remove("title");
    members.entry("properties").or_insert_with(|| Map::new().into());
    std::mem::take(members)
}

/// One object with the arguments of all these tools. Each tool's own schema states the limits.
pub fn step<const N: usize>(tools: [(&str, Schema); N]) -> Schema {
    let names = tools.each_ref().map(|(name, _)| *name).to_vec();
    let mut properties =
        Map::from_iter([("tool".into(), json!({"type": "string", "enum": names}))]);
    for (_, mut schema) in tools {
        RecursiveTransform(outline).transform(&mut schema);
        if let Some(Value::Object(own)) = schema.remove("properties") {
            properties.extend(own);
        }
    }
    properties.retain(|name, _| name != "tabId" && name != "observe");
    json_schema!({
        "type": "object",
        "additionalProperties": false,
        "properties": properties,
        "required": ["tool"],
    })
}

fn outline(schema: &mut Schema) {
    const KEPT: [&str; 5] = ["type", "items", "properties", "required", "additionalProperties"];
    // The `false` that closes an object is a schema too, and must stay as it is.
    if let Some(keywords) = schema.as_object_mut() {
        keywords.retain(|keyword, _| KEPT.contains(&keyword.as_str()));
    }
}

fn allow_null_if_optional(schema: &mut Schema) {
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for (name, property) in properties.into_iter().flatten() {
        if let Some(property) = property.as_object_mut()
            && !required.iter().any(|each| each == name)
        {
            allow_null(property);
        }
    }
}

fn allow_null(property: &mut Map<String, Value>) {
    let Some(kind @ Value::String(_)) = property.get("type").cloned() else { return };
    // Gemini's API takes only strings and numbers in an `enum`.
    if let Some(choices) = property.shift_remove("enum") {
        property.shift_remove("type");
        property.insert("anyOf".into(), json!([{"type": kind, "enum": choices}, {"type": "null"}]));
    } else {
        property.insert("type".into(), json!([kind, "null"]));
    }
}
