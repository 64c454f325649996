//! The steps that open, move, raise and close tabs.

use std::sync::Arc;

use super::stage::{Next, Plan, Stage};
use crate::authorize::{CallSite, Navigation, TabOperation};
use crate::browser::{Link, tabs_of_each};
use crate::error::{Code, Result};
use crate::model::tab::{Frame, Tab, TabId, ordinary};
use crate::model::web::WebUrl;
use crate::pipeline::call::Call;
use crate::pipeline::request::Step;
use crate::pipeline::send::Sent;
use crate::sanitize::{Clean, Output};
use crate::wire::command::{self, Fault, HistoryMove, Settled};

pub async fn plan_navigate(call: &Call<'_>, id: TabId, url: &WebUrl) -> Result<Plan> {
    let url = ordinary(url.as_str()).ok_or(Fault::Restricted)?;
    let tab = call.locate(id).await?.tab;
    Ok(Plan { site: call.authorizer.in_tab(&tab), operation: TabOperation::Navigate { tab, url } })
}

pub async fn plan_open(
    call: &Call<'_>,
    url: &WebUrl,
    active: bool,
    profile: Option<&str>,
) -> Result<Plan> {
    let url = ordinary(url.as_str()).ok_or(Fault::Restricted)?;
    let site = call.authorizer.in_browser(choose_browser(call, profile).await?.hello());
    Ok(Plan { site, operation: TabOperation::Open { url, active } })
}

pub async fn plan_history(call: &Call<'_>, id: TabId, to: HistoryMove) -> Result<Plan> {
    let page = call.locate(id).await?;
    let (top, site) = (page.top()?, call.authorizer.in_tab(&page.tab));
    Ok(Plan { site, operation: TabOperation::History { from: page.tab, top, to } })
}

pub async fn plan_undo(call: &Call<'_>, from: &Tab, made: HistoryMove) -> Result<Plan> {
    let to = if made == HistoryMove::Back { HistoryMove::Forward } else { HistoryMove::Back };
    let (_, now) = call.locate_unchecked(from.id).await?;
    let top = Frame::top(&now.frames).ok_or(Fault::Moved)?;
    let operation = TabOperation::History { from: from.clone(), top, to };
    Ok(Plan { site: call.authorizer.in_tab(from), operation })
}

pub async fn plan_wake(call: &Call<'_>, id: TabId) -> Result<Option<Plan>> {
    let tab = call.locate(id).await?.tab;
    Ok(tab.info.discarded.then(|| Plan {
        site: call.authorizer.in_tab(&tab),
        operation: TabOperation::Wake { tab, to_activate: false },
    }))
}

pub async fn plan_activate(call: &Call<'_>, id: TabId, may_wake: bool) -> Result<Plan> {
    let tab = call.locate(id).await?.tab;
    let site = call.authorizer.in_tab(&tab);
    // Raising a discarded tab would load it too, but Chrome does not report when that has ended.
    let operation = match may_wake && tab.info.discarded {
        true => TabOperation::Wake { tab, to_activate: true },
        false => TabOperation::Activate { tab },
    };
    Ok(Plan { site, operation })
}

pub async fn plan_close(call: &Call<'_>, id: TabId) -> Result<Plan> {
    let tab = call.locate(id).await?.tab;
    Ok(Plan { site: call.authorizer.in_tab(&tab), operation: TabOperation::Close { tab } })
}

/// The browser for a new tab: the named profile, or else the one that had the focus last.
pub async fn choose_browser(call: &Call<'_>, profile: Option<&str>) -> Result<Arc<Link>> {
    let mut links = call.links()?;
    links.retain(|link| profile.is_none_or(|name| link.hello().profile == name));
    if links.len() > 1 {
        let answers = tabs_of_each(&links, false, call.deadline.at()).await?;
        let focused_at = answers.into_iter().map(|tabs| tabs.map(|tabs| tabs.focused_at));
        let latest = links.into_iter().zip(focused_at).max_by_key(|(_, at)| *at);
        links = latest.into_iter().map(|(link, _)| link).collect();
    }
    links.pop().ok_or_else(|| {
        Code::InvalidArgument
            .because("profile: no open profile has that name. browser_status lists them.")
    })
}

/// A move within a document, or out of the back/forward cache, makes no request that a guard could
/// hold. So it is decided once it has landed, and undone before anyone is asked.
pub fn moved<'a>(
    call: &Call<'_>,
    site: &CallSite,
    from: Tab,
    made: HistoryMove,
    sent: Sent,
) -> Result<Next<'a>> {
    let settled = sent.settled()?;
    if let Some(landing) = settled.tab.as_ref().and_then(|tab| ordinary(&tab.url))
        && landing != from.url
        && made != HistoryMove::Reload
        && call.authorizer.authorize_optional(site, &arrival(&landing))?.is_none()
    {
        return Ok(Next::Then(Stage::UndoHistory { from: from.into(), made, landing }));
    }
    Ok(Next::Done(landed(call, site, settled)?.into()))
}

/// Asks about the landing, and makes the move again if the user allows it.
pub async fn undone<'a>(
    call: &Call<'_>,
    site: &CallSite,
    from: &Tab,
    made: HistoryMove,
    landing: &WebUrl,
    sent: Sent,
) -> Result<Next<'a>> {
    sent.settled()?;
    match call.authorizer.authorize(site, &arrival(landing)).await {
        Ok(_) => Ok(Next::Then(Stage::Requested(Step::History(from.id, made)))),
        Err(refusal) => {
            Err(refusal.prefaced("The move was undone.").recoded(Code::NavigationStopped))
        }
    }
}

pub fn closed(call: &Call<'_>, site: &CallSite, tab: Tab, sent: Sent) -> Result<Output> {
    sent.reply?;
    call.services.agents.finished(tab.id);
    Ok(Output::object().with("closed", true).with("tab", call.show_landed(site, tab.info)?))
}

pub fn landed(call: &Call<'_>, site: &CallSite, settled: Settled) -> Result<Output> {
    let tab = call.show_landed(site, settled.tab.ok_or(Fault::TabNotFound)?)?;
    Ok(with_progress(Output::object().with("tab", tab), &settled.navigation))
}

/// Adds that the page is still loading, or why it did not load.
pub fn with_progress(output: Output, navigation: &command::Navigation) -> Output {
    match navigation {
        command::Navigation::None | command::Navigation::Usable => output,
        command::Navigation::Loading => output.with("loading", true),
        command::Navigation::Failed { error } => output.with("loadError", Clean::own(error)),
    }
}

fn arrival(url: &WebUrl) -> Navigation<'_> {
    Navigation { url, post: false, sent: "" }
}
