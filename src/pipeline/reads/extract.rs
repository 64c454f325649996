//! Cuts one window out of a page's text.

use std::collections::HashSet;
use std::ops::Range;

use crate::pipeline::call::Call;
use crate::pipeline::page_text::{FrameText, PageText, Source};
use crate::sanitize::{Clean, Output};
use crate::wire::page::ControlSpan;

/// One window on a page's text, with the headings and links that start in it.
#[derive(Default)]
pub struct Extract {
    pub text: Clean,
    pub truncated: bool,
    pub returned: usize,
    pub headings: Vec<Output>,
    pub links: Vec<Output>,
    pub links_left_out: usize,
}

const MAX_HEADINGS: usize = 200;
const MAX_LINKS: usize = 200;
/// All of a result's link targets together, in bytes.
const MAX_HREFS: usize = 40_000;
const MAX_LABEL: usize = 200;
const MAX_ROLE: usize = 20;
const MAX_NAME: usize = 80;
const REF_BYTES: usize = "[@e1234567]".len();
const MARKER_BYTES: usize = 16;

pub fn extract(call: &Call<'_>, text: &PageText, window: &Range<usize>, links: bool) -> Extract {
    let (mut parts, mut extract) = (Vec::new(), Extract::default());
    let (mut listed, mut href_bytes) = (HashSet::new(), 0);
    for piece in text.pieces.iter().filter(|piece| piece.at < window.end) {
        let from = window.start.saturating_sub(piece.at);
        let (index, range) = match &piece.source {
            Source::Label(label) => {
                parts.push(label.label_part(from..window.end - piece.at));
                continue;
            }
            Source::Frame { index, range } => (*index, range),
        };
        let shown = range.start + from..range.end.min(range.start + window.end - piece.at);
        let Some(frame) = text.frames.get(index).filter(|_| shown.start <= shown.end) else {
            continue;
        };
        parts.push(with_refs(call, frame, &shown));

        // A textless link can stand at the very end of a frame.
        let starts_here = |span: &Range<usize>| {
            shown.contains(&span.start)
                || span.start == shown.end && shown.end == frame.document.len()
        };
        let words = |span: &Range<usize>| {
            let words = frame.document.name(span.start..span.end.min(span.start + MAX_LABEL));
            call.show_text(&frame.reading, words)
        };
        for (span, level) in frame.headings.iter().filter(|(span, _)| starts_here(span)) {
            if extract.headings.len() < MAX_HEADINGS {
                extract
                    .headings
                    .push(Output::object().with("level", *level).with("text", words(span)));
            }
        }
        for (span, link) in frame.links.iter().filter(|(span, _)| links && starts_here(span)) {
            if extract.links.len() >= MAX_LINKS || href_bytes >= MAX_HREFS {
                extract.links_left_out += 1;
                continue;
            }
            let label = match link.label.as_deref().filter(|_| span.is_empty()) {
                Some(label) => {
                    call.show_text(&frame.reading, frame.reading.redaction.text(label, MAX_LABEL))
                }
                None => words(span),
            };
            let href = call.show_link(&frame.reading, &link.href);
            if listed.insert((label.as_str().to_owned(), href.as_str().to_owned())) {
                href_bytes += href.as_str().len();
                extract.links.push(Output::object().with("text", label).with("href", href));
            }
        }
    }
    Extract {
        text: Clean::concat(parts),
        truncated: !text.complete || window.end < text.len,
        returned: window.end.min(text.len).saturating_sub(window.start),
        ..extract
    }
}

/// The longest start of the window whose text and refs take at most `max_bytes`.
pub fn fit(text: &PageText, window: &Range<usize>, max_bytes: usize) -> Range<usize> {
    let mut end = window.end.min(text.len).max(window.start);
    loop {
        let inside = text.controls().filter(|(at, _)| (window.start..=end).contains(at));
        let refs = inside.map(|(_, ControlSpan { role, name, .. })| {
            // A redaction's marker can be longer than the text that it stands for.
            let name =
                name.as_ref().map_or(0, |name| (name.text.len() + MARKER_BYTES).min(4 * MAX_NAME));
            REF_BYTES + role.as_ref().map_or(0, |role| role.len().min(4 * MAX_ROLE) + 1) + name
        });
        let bytes = refs.sum::<usize>()
            + text.parts(window.start..end).map(|part| part.as_str().len()).sum::<usize>();
        if bytes <= max_bytes || end <= window.start + 1 {
            return window.start..if end == text.len { window.end } else { end };
        }
        end = window.start + ((end - window.start) * max_bytes / bytes * 49 / 50).max(1);
    }
}

/// Flow control and redaction have seen the text whole before any ref goes into it.
fn with_refs(call: &Call<'_>, frame: &FrameText, shown: &Range<usize>) -> Clean {
    let (reading, document) = (&frame.reading, &frame.document);
    let whole = call.show_part(reading, document, shown.clone());
    let (mut parts, mut from) = (Vec::new(), shown.start);
    for (end, ControlSpan { handle, role, name, .. }) in frame.controls_in(shown) {
        let role = role.as_deref().map(|role| reading.redaction.text(role, MAX_ROLE));
        let name = name
            .as_ref()
            .map(|name| call.show_text(reading, reading.redaction.excerpt(name, MAX_NAME)));
        let number = call.name_ref(reading, handle);
        parts.push(document.slice(from..*end).with_reference(number, role, name));
        from = *end;
    }
    if parts.is_empty() {
        return whole;
    }
    Clean::concat(parts.into_iter().chain([document.slice(from..shown.end)]))
}
