//! The `text` format: one compact copy of a sanitized value, for a model to read.
//!
//! Only a page's text spans lines. Any other string that could be mistaken for syntax is quoted, so
//! no page can start a line of its own outside its text.

mod line;

use std::fmt;
use std::str::FromStr;

use serde_json::Value;

use self::line::{Fields, inline, pairs, string};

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

/// What a tab can tell beside where it is.
const NEWS: [&str; 3] = ["stoppedNavigation", "stoppedRequest", "withheld"];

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
        let (mut plain, shows_changes) = (Fields::new(), has_changes(fields));
        let steps = fields.get("results").and_then(Value::as_array).into_iter().flatten();
        let outcomes: Vec<&Fields> = steps.filter_map(Value::as_object).chain([fields]).collect();
        for tab in notable_tabs(fields, &outcomes) {
            self.line(line::tab(tab), false);
        }
        for (key, value) in fields {
            match (key.as_str(), value) {
                ("security", _) | ("tab", Value::Object(_)) | (_, Value::Null) => {}
                ("page" | "changes", Value::Object(page)) => self.page(key, page),
                ("result", Value::Object(result)) => self.result("", result, shows_changes),
                ("results", Value::Array(items)) => {
                    // `count` includes the steps that ran before the call was resumed.
                    let count = fields.get("count").and_then(Value::as_u64).unwrap_or_default();
                    self.results(items, count.saturating_sub(items.len() as u64), shows_changes);
                }
                ("elements", Value::Array(items)) => self.elements(items),
                ("note", Value::String(note)) => self.notes.push(note.clone()),
                ("text" | "answer", Value::String(text)) => {
                    self.line(format!("{key}:\n{text}"), false)
                }
                ("truncated", Value::Bool(more)) if fields.contains_key("elements") => {
                    self.notes.extend(
                        more.then(|| "There are more: raise offset, or give a query.".to_owned()),
                    );
                }
                ("count", count) if outcomes.len() > 1 && !is_reading(&outcomes) => {
                    self.notes.push(format!("Steps done: {count}."));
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
        let text = match (list, item.as_object()) {
            ("tabs", Some(tab)) => line::tab(tab),
            (_, Some(element)) if element.contains_key("ref") => line::element(element, &[]),
            _ => format!("{list}: {}", inline(item)),
        };
        self.line(text, true);
    }

    /// Neighbours share their nearby text, so it is given once.
    fn elements(&mut self, elements: &[Value]) {
        let mut last = None;
        for element in elements.iter().filter_map(Value::as_object) {
            let nearby = element.get("nearby");
            let text = match nearby.is_some() && nearby == last {
                true => line::element(element, &["nearby"]) + " nearby=same",
                false => line::element(element, &[]),
            };
            self.line(text, true);
            last = nearby;
        }
    }

    /// The steps of `run_steps`, the fields of `fill_form`, or the tabs of `read_tabs`.
    fn results(&mut self, items: &[Value], first: u64, shows_changes: bool) {
        for (index, item) in (first..).zip(items.iter().filter_map(Value::as_object)) {
            let (object, step) = (|key| item.get(key)?.as_object(), format!("{}: ", index + 1));
            if let Some(result) = object("result").or(item.contains_key("observed").then_some(item))
            {
                self.result(&step, result, shows_changes);
            } else if let Some(fields) = item.get("results").and_then(Value::as_array) {
                self.results(fields, 0, shows_changes);
            } else if !item.contains_key("tab") {
                self.object(object("content").unwrap_or(item));
            } else if item.len() > 1 {
                self.line(format!("{step}{}", pairs(item, &["tab"])), false);
            }
        }
    }

    fn result(&mut self, step: &str, result: &Fields, shows_changes: bool) {
        for text in line::result(result, shows_changes) {
            self.line(format!("{step}{text}"), false);
        }
    }

    fn page(&mut self, key: &str, page: &Fields) {
        let text = page.get("text").and_then(Value::as_str).unwrap_or_default();
        let count = |name| page.get(name).and_then(Value::as_u64).unwrap_or_default();
        if let Some(tab) = page.get("tab").and_then(Value::as_object) {
            self.line(line::tab(tab), false);
        }
        match key {
            "changes" if text.is_empty() => {}
            "changes" if !page.contains_key("newPage") => {
                self.line(format!("Changed:\n{text}"), false);
            }
            _ => self.line(text.to_owned(), false),
        }
        for link in page.get("links").and_then(Value::as_array).into_iter().flatten() {
            let quoted = |key| link.get(key).map(inline).unwrap_or_default();
            self.line(format!("link {} {}", quoted("text"), quoted("href")), false);
        }
        // A line that was shown anew is not gone.
        let shown = text.lines().filter(|line| !matches!(*line, "" | "…")).count();
        let gone = count("removedLines").saturating_sub(shown as u64);
        self.notes.extend((gone > 0).then(|| format!("Lines gone: {gone}.")));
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

/// The tabs in a result's outcomes that the model does not know as they are. That is any with news,
/// and the last one if the tab has moved within its document. A new page brings its own.
fn notable_tabs<'a>(fields: &Fields, outcomes: &[&'a Fields]) -> Vec<&'a Fields> {
    let is_new_page = fields.get("changes").is_some_and(|changes| changes.get("newPage").is_some());
    let is_action = |outcome: &&Fields| outcome.contains_key("result");
    let navigated = |outcome: &&Fields| {
        outcome.get("result").is_some_and(|result| string(result, "observed") == "navigated")
    };
    let has_moved = !outcomes.iter().any(is_action) || outcomes.iter().any(navigated);
    let tabs: Vec<&Fields> =
        outcomes.iter().filter_map(|outcome| outcome.get("tab")?.as_object()).collect();
    let is_notable = |&(index, tab): &(usize, &&Fields)| {
        NEWS.iter().any(|key| tab.contains_key(*key))
            || has_moved && !is_new_page && index + 1 == tabs.len()
    };
    tabs.iter().enumerate().filter(is_notable).map(|(_, tab)| *tab).collect()
}

/// Whether they are the tabs of `read_tabs`.
fn is_reading(outcomes: &[&Fields]) -> bool {
    outcomes.iter().any(|outcome| outcome.contains_key("ok"))
}

fn has_changes(fields: &Fields) -> bool {
    fields.get("changes").is_some_and(|changes| {
        !string(changes, "text").is_empty()
            || changes.get("removedLines").is_some_and(|count| count != 0)
    })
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
