//! A page's text, as `read_tab` and `read_tabs` give it.

use std::ops::Range;

use super::extract::extract;
use super::notes::note;
use crate::authorize::{Authorized, Reading};
use crate::error::{Code, Result};
use crate::pipeline::call::Call;
use crate::pipeline::locate::Page;
use crate::pipeline::page_text::PageText;
use crate::pipeline::paging::Paged;
use crate::sanitize::Output;
use crate::wire::command::Fault;

pub struct Found {
    paged: Paged,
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
    let paged = match top.frame.info.failed {
        true => Paged { text: PageText::blank().into(), shifted: false, outdated: false },
        false => call.text(page, top, window, links).await?,
    };
    let text = &paged.text;
    if text.capped && window.start >= text.len.max(1) {
        return Err(Code::InvalidArgument.because(format!(
            "offset: only the first {} characters of this page can be read.",
            text.len
        )));
    }
    Ok(Found { paged, window: window.clone(), links })
}

pub fn show(call: &Call<'_>, Found { paged, window, links }: Found, page: Page) -> Result<Output> {
    let text = &paged.text;
    let extract = extract(call, text, &window, links);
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
        .with_some("changed", paged.shifted.then_some(true))
        .with_some("note", note(&paged))
        .omitting(text.hidden, text.withheld);
    Ok(Output::object().with("tab", call.show_tab(tab)).with("page", page))
}
