//! A page's text, as `read_tab` and `read_tabs` give it.

use std::ops::Range;

use super::extract::{extract, fit};
use super::notes::note;
use crate::authorize::{Authorized, Reading};
use crate::error::{Code, Result};
use crate::pipeline::call::Call;
use crate::pipeline::locate::Page;
use crate::pipeline::page_text::PageText;
use crate::pipeline::paging::Paged;
use crate::pipeline::request::TextQuery;
use crate::pipeline::text::Extent;
use crate::sanitize::Output;
use crate::wire::command::Fault;
use crate::wire::input::Intent;

pub struct Found {
    paged: Paged,
    window: Range<usize>,
    /// The part of the text that offsets count in, if that is not all of it.
    scope: Option<Range<usize>>,
    links: bool,
}

pub async fn fetch(
    call: &Call<'_>,
    page: &Page,
    top: &Authorized<Reading>,
    query: &TextQuery,
) -> Result<Found> {
    let TextQuery { window, links, refs, target, max_bytes } = query;
    let extent = Extent::new(window.end, *links).with_controls(*refs);
    let whole = |text: PageText| Paged { text: text.into(), shifted: false, outdated: false };
    let (paged, mut window, scope) = match target {
        _ if top.frame.info.failed => (whole(PageText::blank()), window.clone(), None),
        None => (call.text(page, top, window, extent).await?, window.clone(), None),
        // The whole frame is read and redacted, so that a value does not lose the label that hides it.
        Some(target) => {
            let handle =
                call.resolve(page, top, target, &Intent::Point).await?.candidate.element.handle;
            let text = call.fresh_text(page, top, extent.around(&handle)).await?;
            let scope = text.target().ok_or_else(|| {
                Code::TargetNotFound.because("That element has no place in the text that can be read. Read without a target.")
            })?;
            let place = |offset: usize| scope.start.saturating_add(offset).min(scope.end);
            (whole(text), place(window.start)..place(window.end), Some(scope))
        }
    };
    let text = &paged.text;
    if text.capped && scope.is_none() && window.start >= text.len.max(1) {
        return Err(Code::InvalidArgument.because(format!(
            "offset: only the first {} characters of this page can be read.",
            text.len
        )));
    }
    if let Some(max_bytes) = *max_bytes {
        window = fit(text, &window, max_bytes);
    }
    Ok(Found { paged, window, scope, links: *links })
}

pub fn show(
    call: &Call<'_>,
    Found { paged, window, scope, links }: Found,
    page: Page,
) -> Result<Output> {
    let text = &paged.text;
    let extract = extract(call, text, &window, links);
    let (offset, total, truncated) = match scope {
        Some(scope) => (window.start - scope.start, scope.len(), window.end < scope.end),
        None => (window.start, text.total(), extract.truncated),
    };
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
        .with("offset", offset)
        .with("returnedCharacters", extract.returned)
        .with("totalCharacters", total)
        .with("truncated", truncated)
        .with_some("changed", paged.shifted.then_some(true))
        .with_some("note", note(&paged))
        .omitting(text.hidden, text.withheld);
    Ok(Output::object().with("tab", call.show_tab(tab)).with("page", page))
}
