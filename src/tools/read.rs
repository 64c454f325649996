//! `read_tab`, `read_tabs` and `wait_for`.

use std::time::Duration;

use futures_util::future::join_all;

use crate::catalog::args::{ReadTab, ReadTabs, WaitFor};
use crate::error::{Code, Result, ToolError};
use crate::model::tab::TabId;
use crate::pipeline::{Condition, PageQuery, Pipeline, Read, Step, TextQuery};
use crate::sanitize::{Format, MAX_RESULT_BYTES, Output};

/// What a `text` result needs besides a page's text: its tab, markers and notes.
const FRAME_BYTES: usize = 2_000;
/// A tab's title and URL.
const TAB_BYTES: usize = 600;

pub async fn one(pipeline: &Pipeline<'_>, args: ReadTab, format: Format) -> Result<Output> {
    let is_text = format == Format::Text;
    let is_bounded = is_text && !args.max_characters.is_above_default();
    let links = args.include_links.unwrap_or(!is_text);
    // The links' addresses follow the text, and get the rest of the room.
    let max_bytes = (MAX_RESULT_BYTES - FRAME_BYTES - TAB_BYTES) / if links { 2 } else { 1 };
    let query = TextQuery {
        window: args.offset.count()..args.offset.count() + args.max_characters.count(),
        links,
        refs: args.refs.unwrap_or(is_text),
        target: args.target.map(|target| target.0),
        max_bytes: is_bounded.then_some(max_bytes),
    };
    text(pipeline, args.tab_id, &query, args.wake).await
}

pub async fn many(pipeline: &Pipeline<'_>, args: ReadTabs, format: Format) -> Result<Output> {
    let tabs = &args.tab_ids.0;
    let is_bounded = format == Format::Text && !args.max_characters_per_tab.is_above_default();
    let query = TextQuery {
        window: 0..args.max_characters_per_tab.count(),
        links: args.include_links,
        refs: false,
        target: None,
        max_bytes: is_bounded.then(|| (MAX_RESULT_BYTES - FRAME_BYTES) / tabs.len() - TAB_BYTES),
    };
    let read = |&tab| text(pipeline, tab, &query, args.wake);
    let mut results = join_all(tabs.iter().map(read)).await;
    // Without a browser to ask, the call as a whole has failed.
    if results.iter().all(|result| result.as_ref().is_err_and(is_about_the_browser))
        && let Some(Err(error)) = results.pop()
    {
        return Err(error);
    }
    let items = tabs.iter().zip(results).map(|(&tab, result)| {
        let item = Output::object().with("tabId", u64::from(tab));
        match result {
            Ok(content) => item.with("ok", true).with("content", content),
            Err(error) => item.with("ok", false).with("error", error),
        }
    });
    Ok(Output::object().with("results", items.collect::<Vec<_>>()).with("count", tabs.len()))
}

pub fn wait(args: &WaitFor) -> Result<PageQuery<'_>> {
    let condition = match (&args.text, &args.text_gone, &args.target) {
        (Some(text), None, None) => Condition::Text(&text.0),
        (None, Some(text), None) => Condition::TextGone(&text.0),
        (None, None, Some(target)) => Condition::Target(&target.0),
        _ => {
            return Err(
                Code::InvalidArgument.because("Give exactly one of text, textGone and target.")
            );
        }
    };
    Ok(PageQuery::Wait {
        condition,
        timeout: Duration::from_millis(args.timeout_ms.count() as u64),
    })
}

async fn text(
    pipeline: &Pipeline<'_>,
    tab: TabId,
    query: &TextQuery,
    wake: bool,
) -> Result<Output> {
    let read = || pipeline.read(Read::Page(tab, PageQuery::Text(query)));
    match read().await {
        Err(error) if wake && error.is_discarded() => {
            pipeline.act(Step::Wake(tab)).await?;
            read().await
        }
        result => result,
    }
}

fn is_about_the_browser(error: &ToolError) -> bool {
    matches!(error.code(), Code::BrowserDisconnected | Code::VersionMismatch)
}
