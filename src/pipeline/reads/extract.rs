//! Cuts one window out of a page's text.

use std::collections::HashSet;
use std::ops::Range;

use crate::pipeline::call::Call;
use crate::pipeline::page_text::{PageText, Source};
use crate::sanitize::{Clean, Output};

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
        parts.push(call.show_part(&frame.reading, &frame.document, shown.clone()));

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
