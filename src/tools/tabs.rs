//! The status, and the tools that list tabs.

use std::sync::Arc;

use futures_util::future::try_join_all;

use super::has_words;
use crate::VERSION;
use crate::browser::Link;
use crate::call::{Call, Code, Result, Setting, ShownTab, ToolError};
use crate::catalog::args::{ListTabs, SearchTabs};
use crate::model::tab::ordinary;
use crate::sanitize::{Clean, Output};
use crate::wire::command::{Fault, Tabs};

/// Answers while paused and while versions differ, since that is what it is for.
pub fn status(call: &Call<'_>) -> Result<Output> {
    let links = call.services.browsers.all();
    let link = links.first().ok_or_else(ToolError::disconnected)?;
    let _allowed = call.decide_unasked(&call.in_browser(link), |scope| scope.inspect())?;
    let hello = link.hello();
    let profiles: Vec<Clean> = links.iter().map(|link| Clean::own(&link.hello().profile)).collect();
    Ok(Output::object()
        .with("connected", true)
        .with("extensionId", Clean::own(&hello.extension_id))
        .with("extensionVersion", Clean::own(&hello.version))
        .with("mcpVersion", VERSION)
        .with("writeEnabled", !call.services.pause.is_on())
        .with("profiles", profiles))
}

pub async fn list(call: &Call<'_>, args: ListTabs) -> Result<Output> {
    let (tabs, withheld) = visible(call, args.window_id.map(|id| id.get().into())).await?;
    Ok(listing(call, Output::object(), tabs).with("withheld", withheld))
}

/// Matches only sanitized text, so a query cannot probe what is redacted.
pub async fn search(call: &Call<'_>, args: SearchTabs) -> Result<Output> {
    let (mut tabs, _) = visible(call, None).await?;
    tabs.retain(|tab| {
        has_words(&format!("{} {}", tab.title.as_str(), tab.url.as_str()), &args.query.0)
    });
    tabs.truncate(args.max_results.count());
    Ok(listing(call, Output::object().with("query", Clean::own(&args.query.0)), tabs))
}

pub async fn active(call: &Call<'_>) -> Result<Output> {
    let none =
        || Code::TabNotFound.because("There is no active tab that you may see. Call list_tabs.");
    let browsers = inspect(call, true).await?;
    let (setting, tabs) =
        browsers.into_iter().max_by_key(|(_, tabs)| tabs.focused_at).ok_or_else(none)?;
    let info = tabs.tabs.into_iter().find(|tab| Some(tab.key) == tabs.current).ok_or_else(none)?;
    ordinary(&info.url).ok_or(Fault::Restricted)?;
    let tab = call.sanitize_tab(&setting, info)?.ok_or_else(none)?;
    Ok(Output::object().with("tab", call.show_tab(tab)))
}

/// The browser for a new tab: the named profile, else the one that had the focus last.
pub async fn choose_browser(call: &Call<'_>, profile: Option<&str>) -> Result<Arc<Link>> {
    let mut links = call.links()?;
    links.retain(|link| profile.is_none_or(|name| link.hello().profile == name));
    if links.len() > 1 {
        let tabs = try_join_all(links.iter().map(|link| link.tabs(false, call.deadline))).await?;
        let latest = links.into_iter().zip(tabs).max_by_key(|(_, tabs)| tabs.focused_at);
        links = latest.into_iter().map(|(link, _)| link).collect();
    }
    links.pop().ok_or_else(|| {
        Code::InvalidArgument
            .because("profile: no open profile has that name. browser_status lists them.")
    })
}

fn listing(call: &Call<'_>, output: Output, tabs: Vec<ShownTab>) -> Output {
    let count = tabs.len();
    let tabs: Vec<Output> = tabs.into_iter().map(|tab| call.show_tab(tab)).collect();
    output.with("tabs", tabs).with("count", count)
}

/// The tabs that the client may see, and how many others there are.
async fn visible(call: &Call<'_>, window: Option<i64>) -> Result<(Vec<ShownTab>, usize)> {
    let (mut shown, mut withheld) = (Vec::new(), 0);
    for (setting, Tabs { tabs, .. }) in inspect(call, false).await? {
        for info in tabs.into_iter().filter(|tab| window.is_none_or(|id| tab.window_id == id)) {
            match call.sanitize_tab(&setting, info)? {
                Some(tab) => shown.push(tab),
                None => withheld += 1,
            }
        }
    }
    Ok((shown, withheld))
}

/// The tabs of each profile that the client may inspect. It fails only if there is no such profile.
async fn inspect(call: &Call<'_>, current: bool) -> Result<Vec<(Setting, Tabs)>> {
    let links = call.links()?;
    let mut allowed = Vec::new();
    for link in &links {
        if call.probe(&call.in_browser(link), |scope| scope.inspect())?.is_some() {
            allowed.push(link);
        }
    }
    if allowed.is_empty() {
        allowed.extend(links.first());
    }
    let tabs_of = |link: &Arc<Link>| {
        let (link, setting) = (link.clone(), call.in_browser(link));
        async move {
            let _allowed = call.decide(&setting, |scope| scope.inspect()).await?;
            Ok((setting, link.tabs(current, call.deadline).await?))
        }
    };
    try_join_all(allowed.into_iter().map(tabs_of)).await
}
