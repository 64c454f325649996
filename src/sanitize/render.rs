//! The `text` format: one compact copy of a sanitized value, for a model to read.
//!
//! Only a page's text spans lines. Any other string that could be mistaken for syntax is quoted, so
//! no page can start a line of its own outside its text.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde_json::{Map, Value};

/// How a result is given to a client.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Json,
    Text,
}

/// Some clients cut a longer result without saying so.
pub const MAX_RESULT_BYTES: usize = 32_000;

const START: &str = "[UNTRUSTED]";
const END: &str = "[END UNTRUSTED]";
/// Kept free for the notes and the end marker.
const RESERVE: usize = 1_500;

type Fields = Map<String, Value>;

#[derive(Default)]
struct Writer {
    lines: Vec<Line>,
    /// The gateway's own advice, which follows the untrusted part.
    notes: Vec<String>,
}

struct Line {
    text: String,
    is_item: bool,
}

pub(super) fn text(value: &Value, from_page: bool, max_bytes: usize) -> String {
    let (mut writer, mut all) = (Writer::default(), Vec::new());
    let fields = value.as_object().cloned().unwrap_or_default();
    match fields.get("error") {
        Some(error) => {
            all.push(format!("{}: {}", string(error, "code"), string(error, "message")));
            error
                .get("details")
                .and_then(Value::as_object)
                .into_iter()
                .for_each(|own| writer.object(own));
        }
        None => writer.object(&fields),
    }
    let withheld = value.pointer("/security/withheldFrames").and_then(Value::as_u64);
    writer.notes.extend(
        withheld.filter(|&count| count > 0).map(|count| format!("Withheld frames: {count}.")),
    );
    writer.cut(max_bytes.saturating_sub(RESERVE + all.concat().len()));

    let is_fenced = from_page && !writer.lines.is_empty();
    all.extend(is_fenced.then(|| START.to_owned()));
    all.extend(writer.lines.into_iter().map(|line| line.text));
    all.extend(is_fenced.then(|| END.to_owned()));
    writer.notes.dedup();
    let notes = writer.notes.join(" ");
    let notes = notes.get(..notes.floor_char_boundary(RESERVE - 100)).unwrap_or_default();
    all.extend((!notes.is_empty()).then(|| notes.to_owned()));
    all.join("\n")
}

impl Writer {
    fn object(&mut self, fields: &Fields) {
        let mut plain = Fields::new();
        for (key, value) in fields {
            match (key.as_str(), value) {
                ("security", _) | (_, Value::Null) => {}
                // Where the tab stayed as it was, the model knows it already.
                ("tab", _) if stays(fields, value) => {}
                ("tab", Value::Object(tab)) => self.line(tab_line(tab), false),
                ("page" | "changes", Value::Object(page)) => self.page(key, page),
                // The page changed while it settled, so the causes of no change do not apply.
                ("result", _)
                    if string(value, "observed") == "no_change" && has_changes(fields) => {}
                ("result", Value::Object(result)) => self.line(result_line(result), false),
                ("content", Value::Object(inner)) => self.object(inner),
                ("note", Value::String(note)) => self.notes.push(note.clone()),
                ("text" | "answer", Value::String(text)) => {
                    self.line(format!("{key}:\n{text}"), false)
                }
                ("truncated", Value::Bool(more)) if fields.contains_key("elements") => {
                    self.notes.extend(
                        more.then(|| "There are more: raise offset, or give a query.".to_owned()),
                    );
                }
                ("count", _)
                    if fields
                        .values()
                        .any(|other| other.as_array().is_some_and(|all| !all.is_empty())) => {}
                (_, Value::Array(items)) => items.iter().for_each(|item| self.item(key, item)),
                _ => drop(plain.insert(key.clone(), value.clone())),
            }
        }
        if !plain.is_empty() {
            self.line(pairs(&plain, &[]), false);
        }
    }

    fn item(&mut self, list: &str, item: &Value) {
        match (list, item.as_object()) {
            ("tabs", Some(tab)) => self.line(tab_line(tab), true),
            (_, Some(element)) if element.contains_key("ref") => {
                self.line(element_line(element), true)
            }
            (_, Some(result)) if result.contains_key("observed") => {
                self.line(result_line(result), true)
            }
            ("results", Some(fields)) => match fields.get("content").and_then(Value::as_object) {
                Some(content) => self.object(content),
                None => self.object(fields),
            },
            _ => self.line(format!("{list}: {}", inline(item)), true),
        }
    }

    fn page(&mut self, key: &str, page: &Fields) {
        let text = page.get("text").and_then(Value::as_str).unwrap_or_default();
        let count = |name| page.get(name).and_then(Value::as_u64).unwrap_or_default();
        match key {
            "changes" if text.is_empty() => {}
            "changes" if page.contains_key("newPage") => self.line(text.to_owned(), false),
            "changes" => self.line(format!("New or changed:\n{text}"), false),
            _ => self.line(text.to_owned(), false),
        }
        for link in page.get("links").and_then(Value::as_array).into_iter().flatten() {
            self.line(format!("link {} {}", quoted(link, "text"), quoted(link, "href")), false);
        }
        if count("removedLines") > 0 {
            self.notes.push(format!("Lines gone or replaced: {}.", count("removedLines")));
        }
        if page.get("truncated") == Some(&Value::Bool(true))
            && page.contains_key("returnedCharacters")
        {
            let next = count("offset") + count("returnedCharacters");
            self.notes.push(format!("The text goes on: call read_tab with offset {next}."));
        }
        self.notes.extend(page.get("note").and_then(Value::as_str).map(str::to_owned));
    }

    fn line(&mut self, text: String, is_item: bool) {
        self.lines.push(Line { text, is_item });
    }

    /// Keeps the lines that fit. A page's text is fitted before it gets here.
    fn cut(&mut self, mut room: usize) {
        let Some(first) =
            self.lines.iter().position(|line| match room.checked_sub(line.text.len() + 1) {
                Some(left) => {
                    room = left;
                    false
                }
                None => true,
            })
        else {
            return;
        };
        let items = self.lines.iter().take(first).filter(|line| line.is_item).count();
        let first_cut = self.lines.drain(first..).next();
        let advice = match first_cut {
            Some(Line { text, is_item: false }) => {
                // A cut inside a marker or a ref would leave half of one.
                let kept = text
                    .get(..text.floor_char_boundary(room.saturating_sub(1)))
                    .unwrap_or_default();
                let open =
                    kept.rfind('[').filter(|&at| kept.rfind(']').is_none_or(|close| close < at));
                self.line(
                    kept.get(..open.unwrap_or(kept.len())).unwrap_or_default().to_owned(),
                    false,
                );
                "The result was cut: call read_tab for the rest.".to_owned()
            }
            _ => format!("The list was cut after {items} items: add that to offset for the rest."),
        };
        self.notes.insert(0, advice);
    }
}

fn stays(fields: &Fields, tab: &Value) -> bool {
    let has_news = ["stoppedNavigation", "stoppedRequest", "withheld"]
        .iter()
        .any(|key| tab.get(key).is_some());
    let is_new = fields.get("changes").is_some_and(|changes| changes.get("newPage").is_some());
    fields.get("result").is_some_and(|result| string(result, "observed") != "navigated")
        && !has_news
        && !is_new
}

fn has_changes(fields: &Fields) -> bool {
    fields.get("changes").is_some_and(|changes| {
        !string(changes, "text").is_empty()
            || changes.get("removedLines").is_some_and(|count| count != 0)
    })
}

fn tab_line(tab: &Fields) -> String {
    let mut rest = tab.clone();
    rest.retain(|key, value| {
        !matches!(
            (key.as_str(), value.as_str()),
            ("status", Some("complete")) | ("profile", Some("default"))
        )
    });
    format!("tab {}", pairs_after(&rest, &["tabId", "title", "url"], &["windowId", "index"]))
}

fn element_line(element: &Fields) -> String {
    pairs_after(element, &["ref", "role", "name"], &[])
}

fn result_line(result: &Fields) -> String {
    let mut line = pairs_after(result, &["observed"], &["action", "element", "openedTabs"]);
    let opened = result.get("openedTabs").and_then(Value::as_array).into_iter().flatten();
    for tab in opened.filter_map(Value::as_object) {
        _ = write!(line, "\nopened {}", tab_line(tab));
    }
    line
}

/// The values of the `leading` fields, then the others by name.
fn pairs_after(fields: &Fields, leading: &[&str], left_out: &[&str]) -> String {
    let values = leading.iter().filter_map(|key| fields.get(*key)).map(inline);
    let rest = pairs(fields, &[leading, left_out].concat());
    values.chain((!rest.is_empty()).then_some(rest)).collect::<Vec<_>>().join(" ")
}

fn pairs(fields: &Fields, left_out: &[&str]) -> String {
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

fn inline(value: &Value) -> String {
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
            format!("({})", element_line(fields))
        }
        Value::Object(fields) => format!("({})", pairs(fields, &[])),
        other => other.to_string(),
    }
}

fn string<'a>(value: &'a Value, key: &str) -> &'a str {
    value.get(key).and_then(Value::as_str).unwrap_or_default()
}

fn quoted(value: &Value, key: &str) -> String {
    value.get(key).map(inline).unwrap_or_default()
}

impl FromStr for Format {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_ascii_lowercase().as_str() {
            "json" => Ok(Self::Json),
            "text" => Ok(Self::Text),
            _ => Err("The format must be json or text."),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Json { "json" } else { "text" })
    }
}
