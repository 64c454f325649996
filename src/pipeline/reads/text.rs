//! A page's text, as `read_tab` and `read_tabs` give it.

use std::ops::Range;
use std::sync::Arc;

use super::extract::extract;
use crate::authorize::{Authorized, Reading};
use crate::error::{Code, Result};
use crate::pipeline::call::Call;
use crate::pipeline::locate::Page;
use crate::pipeline::page_text::PageText;
use crate::sanitize::Output;
use crate::wire::command::Fault;
use crate::wire::page::Sparse;

pub struct Found {
    text: Arc<PageText>,
    window: Range<usize>,
    links: bool,
}

pub async fn fetch(
    call: &Call<'_>,
    page: &Page,
    top: &Authorized<Reading>,
    window: &Range<usize>,
    links: bool,
) -> Result<Found> {
    let text = match top.frame.info.failed {
        true => PageText::blank().into(),
        false => call.text(page, top, window, links).await?,
    };
    if text.capped && window.start >= text.len {
        return Err(Code::InvalidArgument.because(format!(
            "offset: only the first {} characters of this page can be read.",
            text.len
        )));
    }
    Ok(Found { text, window: window.clone(), links })
}

pub fn show(call: &Call<'_>, Found { text, window, links }: Found, page: Page) -> Result<Output> {
    let extract = extract(call, &text, &window, links);
    let tab = call
        .sanitize_tab(&call.authorizer.in_tab(&page.tab), page.tab.info)?
        .ok_or(Fault::TabNotFound)?;
    let (language, description) = match text.frames.first() {
        Some(top) => (
            top.reading.redaction.text(&top.language, 35),
            call.show_text(&top.reading, top.reading.redaction.text(&top.description, 500)),
        ),
        None => Default::default(),
    };
    let page = Output::object()
        .with("title", tab.title.clone().uncounted())
        .with("url", tab.url.clone().uncounted())
        .with("language", language)
        .with("description", description)
        .with("headings", extract.headings)
        .with("links", extract.links)
        .with_some("linksLeftOut", Some(extract.links_left_out).filter(|&count| count > 0))
        .with("text", extract.text)
        .with("offset", window.start)
        .with("returnedCharacters", extract.returned)
        .with("totalCharacters", text.total())
        .with("truncated", extract.truncated)
        .with_some("note", note(&text))
        .omitting(text.hidden, text.withheld);
    Ok(Output::object().with("tab", call.show_tab(tab)).with("page", page))
}

fn note(text: &PageText) -> Option<&'static str> {
    if text.frames.is_empty() {
        return Some("The page failed to load, and the tab shows the browser's error page.");
    }
    if text.capped {
        return Some("The page is too large to read to its end.");
    }
    if text.has_unread_frame {
        return Some(
            "A frame that is marked as withheld did not answer, or the page has too many frames. \
             Its text is missing.",
        );
    }
    Some(match text.frames.first()?.sparse? {
        Sparse::Canvas => {
            "The page draws on a canvas, which has no text to read. A screenshot would show it."
        }
        Sparse::Pdf => {
            "The tab shows the PDF viewer, whose text an extension cannot read. A screenshot would show it."
        }
        Sparse::Media => "The tab shows an image, video or sound, with little text.",
        Sparse::Loading => "The page is still loading. Use wait_for, or read it again.",
    })
}
