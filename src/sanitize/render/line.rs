//! The values that take one line each: tabs, elements, and what an action did.

use serde_json::{Map, Value};

pub type Fields = Map<String, Value>;

pub fn tab(tab: &Fields) -> String {
    let mut rest = tab.clone();
    rest.retain(|key, value| {
        !matches!(
            (key.as_str(), value.as_str()),
            ("status", Some("complete")) | ("profile", Some("default"))
        )
    });
    format!("tab {}", pairs_after(&rest, &["tabId", "title", "url"], &["windowId", "index"]))
}

pub fn element(element: &Fields, left_out: &[&str]) -> String {
    let rest = pairs_after(element, &["name"], &[&["ref", "role"], left_out].concat());
    // The host makes the ref.
    let reference = element.get("ref").and_then(Value::as_str).unwrap_or_default();
    format!("{reference} {} {rest}", word(element.get("role")))
}

/// What an action did. Where the result goes on to show the changes, they are not told twice.
pub fn result(result: &Fields, shows_changes: bool) -> Vec<String> {
    let observed = word(result.get("observed"));
    let mut left_out = vec!["observed", "action", "element", "openedTabs", "requests"];
    let is_told = shows_changes && !matches!(observed.as_str(), "scrolled" | "tab_closed");
    if shows_changes {
        // A note gives the causes of no change, which do not apply once the page has changed.
        left_out.extend(["value", "checked"]);
        left_out.extend((observed == "no_change").then_some("note"));
    }
    let own = [if is_told { String::new() } else { observed }, pairs(result, &left_out)].join(" ");
    let list = |key| result.get(key).and_then(Value::as_array).into_iter().flatten();
    let requests = list("requests").filter_map(Value::as_object).map(|request| {
        let rest = pairs_after(request, &["url", "status"], &["method"]);
        format!("sent {} {rest}", word(request.get("method")))
    });
    let opened = list("openedTabs").filter_map(Value::as_object);
    let opened = opened.map(|opened| format!("opened {}", tab(opened)));
    let own = Some(own.trim().to_owned()).filter(|own| !own.is_empty());
    own.into_iter().chain(requests).chain(opened).collect()
}

/// A role, a method or the like. It is quoted unless it is one plain word.
fn word(value: Option<&Value>) -> String {
    let is_plain = |text: &str| text.bytes().all(|b| b.is_ascii_alphabetic() || b == b'_');
    match value {
        Some(Value::String(text)) if !text.is_empty() && is_plain(text) => text.clone(),
        other => other.map(inline).unwrap_or_default(),
    }
}

/// The values of the `leading` fields, then the others by name.
fn pairs_after(fields: &Fields, leading: &[&str], left_out: &[&str]) -> String {
    let values = leading.iter().filter_map(|key| fields.get(*key)).map(inline);
    let rest = pairs(fields, &[leading, left_out].concat());
    values.chain((!rest.is_empty()).then_some(rest)).collect::<Vec<_>>().join(" ")
}

pub fn pairs(fields: &Fields, left_out: &[&str]) -> String {
    let pair = |(key, value): (&String, &Value)| match (key.as_str(), value) {
        _ if left_out.contains(&key.as_str()) => None,
        ("checked" | "expanded" | "connected" | "writeEnabled", Value::Bool(state)) => {
            Some(format!("{key}={state}"))
        }
        (_, Value::Null | Value::Bool(false)) => None,
        (_, Value::Bool(true)) => Some(key.clone()),
        _ => Some(format!("{key}={}", inline(value))),
    };
    fields.iter().filter_map(pair).collect::<Vec<_>>().join(" ")
}

pub fn inline(value: &Value) -> String {
    let is_bare = |text: &str| {
        !text.is_empty() && text.bytes().all(|b| b.is_ascii_graphic() && !b"\"()[]".contains(&b))
    };
    match value {
        // A page's words are always quoted, so that none is taken for a ref or a flag.
        Value::String(text) if is_bare(text) && text.contains("://") => text.clone(),
        Value::Array(items) => {
            format!("({})", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Value::Object(fields) if fields.contains_key("ref") => {
            format!("({})", element(fields, &[]))
        }
        Value::Object(fields) => format!("({})", pairs(fields, &[])),
        other => other.to_string(),
    }
}

pub fn string<'a>(value: &'a Value, key: &str) -> &'a str {
    value.get(key).and_then(Value::as_str).unwrap_or_default()
}
