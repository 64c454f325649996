//! What must hold for any bytes from the extension, and any arguments from a caller.

use bytes::BytesMut;
use serde_json::Value;
use tokio_util::codec::Decoder;

use crate::catalog::args;
use crate::catalog::{self, Request};
use crate::sanitize::{Clean, Redaction, checks};
use crate::wire::command::{Located, Settled, Tabs};
use crate::wire::page::{Content, Found, Resolved};
use crate::wire::{FromExtension, frame};

/// A stream gives the frames that its lengths spell, however it arrives, up to an oversized one.
pub fn frames(stream: &[u8], chunk: usize) {
    let (mut expected, mut rest) = (Vec::new(), stream);
    let mut is_oversized = false;
    while let Some((length, after)) = rest.split_first_chunk() {
        let length = u32::from_ne_bytes(*length) as usize;
        is_oversized = length > frame::MAX_FROM_CHROME;
        let Some((body, after)) = after.split_at_checked(length) else { break };
        expected.push(body);
        rest = after;
    }

    let (mut codec, mut buffer, mut bodies) = (frame::codec(), BytesMut::new(), Vec::new());
    let outcome = stream.chunks(chunk.max(1)).try_for_each(|piece| {
        buffer.extend_from_slice(piece);
        while let Some(body) = codec.decode(&mut buffer)? {
            bodies.push(body);
        }
        std::io::Result::Ok(())
    });
    assert_eq!(bodies, expected);
    assert_eq!(outcome.is_err(), is_oversized);
    bodies.iter().for_each(|body| reply(body));
}

/// Whatever parses as a reply can be sanitized, whatever its offsets claim.
pub fn reply(body: &[u8]) {
    let Ok(FromExtension::Reply { value, .. }) = serde_json::from_slice(body) else { return };
    let json = value.get();
    let redaction = Redaction::secrets();

    if let Ok(content) = serde_json::from_str::<Content>(json) {
        let headings = content.headings.iter().flat_map(|heading| [heading.start, heading.end]);
        let links = content.links.iter().flat_map(|link| [link.start, link.end]);
        let marks: Vec<_> = headings.chain(links).collect();
        let document = redaction.document(&content.text, content.complete, &marks);
        let mut moved: Vec<_> =
            marks.iter().enumerate().map(|(index, at)| (at, document.offset(index))).collect();
        moved.sort_unstable();
        let kept = moved.iter().filter_map(|(_, at)| *at);
        assert!(kept.chain([document.len()]).is_sorted(), "marks changed places: {moved:?}");
        assert!(!content.complete || moved.iter().all(|(_, at)| at.is_some()));
        content.links.iter().for_each(|link| checks::url(&link.href, 0));
    }

    let found = serde_json::from_str::<Found>(json).into_iter().flat_map(|found| found.elements);
    let resolved = serde_json::from_str::<Resolved>(json).into_iter().flat_map(|it| it.by_name);
    for element in found.chain(resolved.map(|candidate| candidate.element)) {
        for excerpt in element.options.iter().chain(&element.value).chain([&element.name]) {
            checks::excerpt(excerpt);
        }
    }

    for tab in serde_json::from_str::<Tabs>(json).into_iter().flat_map(|tabs| tabs.tabs) {
        checks::url(&tab.url, 0);
        checks::is_bounded(&tab.title, 40);
    }
    _ = (serde_json::from_str::<Located>(json), serde_json::from_str::<Settled>(json));
}

/// What any tool accepts is within its published schema; what it refuses gets a bounded reason.
pub fn arguments(json: &[u8]) {
    let Ok(given) = serde_json::from_slice::<Value>(json) else { return };
    let mut meant = given.clone();
    catalog::normalize(&mut meant);
    for spec in catalog::SPECS {
        match catalog::parse(spec.name, given.clone()) {
            // Each step is checked later, as a call of its own tool.
            Ok(Request::RunSteps(_)) => {}
            Ok(request) => {
                within(&meant, &Value::Object((spec.schema)()));
                if let Request::Navigate(args::Navigate { url, .. })
                | Request::NewTab(args::NewTab { url, .. }) = request
                {
                    let url = url.0.as_url();
                    assert!(matches!(url.scheme(), "http" | "https"), "{url}");
                    assert!(url.username().is_empty() && url.password().is_none(), "{url}");
                }
            }
            Err(error) => {
                let reason = Clean::own(&error.to_string());
                assert!((1..=2000).contains(&reason.as_str().chars().count()));
            }
        }
    }
}

/// Checks a schema's limits and field names.
fn within(value: &Value, schema: &Value) {
    let limits = |low: &str, size: f64, high: &str| {
        let limit = |name: &str| schema.get(name).and_then(Value::as_f64).unwrap_or(size);
        assert!(limit(low) <= size && size <= limit(high), "{value} is outside {schema}");
    };
    match value {
        Value::Number(n) => limits("minimum", n.as_f64().unwrap_or(f64::NAN), "maximum"),
        Value::String(text) => limits("minLength", text.chars().count() as f64, "maxLength"),
        Value::Array(items) => {
            limits("minItems", items.len() as f64, "maxItems");
            items.iter().for_each(|item| within(item, &schema["items"]));
        }
        Value::Object(fields) => {
            for (name, field) in fields.iter().filter(|(_, field)| !field.is_null()) {
                let described = schema.get("properties").and_then(|all| all.get(name));
                assert!(described.is_some(), "{name} is not in {schema}");
                described.into_iter().for_each(|schema| within(field, schema));
            }
            let mut required = schema["required"].as_array().into_iter().flatten();
            assert!(required.all(|name| name.as_str().is_some_and(|it| fields.contains_key(it))));
        }
        Value::Null | Value::Bool(_) => {}
    }
}
