//! `read_tab` and `read_tabs`.

use std::collections::HashSet;
use std::ops::Range;

use futures_util::future::join_all;

use super::patiently;
use crate::call::{Call, Code, Page, PageText, Result, Source};
use crate::catalog::args::{ReadTab, ReadTabs};
use crate::model::tab::TabId;
use crate::sanitize::{Clean, Output};
use crate::wire::command::Fault;
use crate::wire::page::Sparse;

/// One window on a page's text, with the headings and links that start in it.
#[derive(Default)]
pub struct Extract {
    pub text: Clean,
    pub truncated: bool,
    returned: usize,
    headings: Vec<Output>,
    links: Vec<Output>,
    links_left_out: usize,
}

const MAX_HEADINGS: usize = 200;
const MAX_LINKS: usize = 200;
/// All of a result's link targets together, in bytes.
const MAX_HREFS: usize = 40_000;
const MAX_LABEL: usize = 200;

pub async fn one(call: &Call<'_>, args: ReadTab) -> Result<Output> {
    let window = args.offset.count()..args.offset.count() + args.max_characters.count();
    read(call, args.tab_id, window, args.include_links, args.wake).await
}

pub async fn many(call: &Call<'_>, args: ReadTabs) -> Result<Output> {
    call.links()?;
    let item = async |id: TabId| {
        let window = 0..args.max_characters_per_tab.count();
        let item = Output::object().with("tabId", u64::from(id));
        match read(call, id, window, args.include_links, args.wake).await {
            Ok(content) => item.with("ok", true).with("content", content),
            Err(error) => item.with("ok", false).with("error", error),
        }
    };
    let results = join_all(args.tab_ids.0.iter().copied().map(item)).await;
    Ok(Output::object().with("results", results).with("count", args.tab_ids.0.len()))
}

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
        parts.push(call.show_text(&frame.view, frame.document.slice(shown.clone())));

        // A textless link can stand at the very end of a frame.
        let starts_here = |span: &Range<usize>| {
            shown.contains(&span.start)
                || span.start == shown.end && shown.end == frame.document.len()
        };
        let words = |span: &Range<usize>| {
            let words = frame.document.slice(span.start..span.end.min(span.start + MAX_LABEL));
            call.show_text(&frame.view, words.uncounted())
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
                    call.show_text(&frame.view, frame.view.redaction.text(label, MAX_LABEL))
                }
                None => words(span),
            };
            let href = call.show_link(&frame.view, &link.href);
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

async fn read(
    call: &Call<'_>,
    id: TabId,
    window: Range<usize>,
    links: bool,
    wake: bool,
) -> Result<Output> {
    let (page, text) = patiently(|| async {
        let page = awake(call, id, wake).await?;
        let text = match page.top()?.info.failed {
            true => call.view(&page).await.map(|_| PageText::blank().into())?,
            false => call.text(&page, window.clone(), links).await?,
        };
        Ok((page, text))
    })
    .await?;
    if text.capped && window.start >= text.len {
        return Err(Code::InvalidArgument.because(format!(
            "offset: only the first {} characters of this page can be read.",
            text.len
        )));
    }

    let extract = extract(call, &text, &window, links);
    let tab =
        call.sanitize_tab(&call.in_tab(&page.tab), page.tab.info)?.ok_or(Fault::TabNotFound)?;
    let (language, description) = match text.frames.first() {
        Some(top) => (
            top.view.redaction.text(&top.language, 35),
            call.show_text(&top.view, top.view.redaction.text(&top.description, 500)),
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

/// Locates the tab, and reloads it first if it is discarded and the caller wants that.
pub async fn awake(call: &Call<'_>, id: TabId, wake: bool) -> Result<Page> {
    let page = call.locate(id).await?;
    if !(wake && page.tab.info.discarded) {
        return Ok(page);
    }
    let setting = call.in_tab(&page.tab);
    let waking = call.decide(&setting, |scope| scope.wake(&page.tab)).await?;
    call.perform_guarded(&setting, waking, "", true).await.unstopped()?;
    call.locate(id).await
}

fn note(text: &PageText) -> Option<&'static str> {
    if text.frames.is_empty() {
        return Some("The page failed to load, and the tab shows the browser's error page.");
    }
    if text.capped {
        return Some("The page is too large to read to its end.");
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
