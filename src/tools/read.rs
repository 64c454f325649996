//! `read_tab`, `read_tabs` and `wait_for`.

use std::ops::Range;
use std::time::Duration;

use futures_util::future::join_all;

use crate::catalog::args::{ReadTab, ReadTabs, WaitFor};
use crate::error::{Code, Result, ToolError};
use crate::model::tab::TabId;
use crate::pipeline::{Condition, PageQuery, Pipeline, Read, Step};
use crate::sanitize::Output;

pub async fn one(pipeline: &Pipeline<'_>, args: ReadTab) -> Result<Output> {
    let window = args.offset.count()..args.offset.count() + args.max_characters.count();
    text(pipeline, args.tab_id, window, args.include_links, args.wake).await
}

pub async fn many(pipeline: &Pipeline<'_>, args: ReadTabs) -> Result<Output> {
    let (tabs, window) = (&args.tab_ids.0, 0..args.max_characters_per_tab.count());
    let read = |&tab| text(pipeline, tab, window.clone(), args.include_links, args.wake);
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
    window: Range<usize>,
    links: bool,
    wake: bool,
) -> Result<Output> {
    let read = || pipeline.read(Read::Page(tab, PageQuery::Text { window: window.clone(), links }));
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
