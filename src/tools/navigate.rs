//! The tools that open, move, raise and close tabs.

use super::read::awake;
use super::tabs::choose_browser;
use crate::call::{Call, Code, Result, Setting, ToolError};
use crate::catalog::args::{Navigate, NavigateHistory, NewTab};
use crate::model::tab::{Frame, Tab, TabId, ordinary};
use crate::policy::Scope;
use crate::sanitize::{Clean, Output};
use crate::wire::command::{Fault, HistoryMove, Navigation, Settled};

pub async fn to_url(call: &Call<'_>, args: Navigate) -> Result<Output> {
    let url = ordinary(args.url.0.as_str()).ok_or(Fault::Restricted)?;
    let _turn = call.turn(args.tab_id).await;
    let tab = call.locate(args.tab_id).await?.tab;
    let setting = call.in_tab(&tab);
    let acting = call.decide(&setting, |scope| scope.navigate(&tab, &url)).await?;
    call.outdate_approvals(tab.id);
    let settled = call.perform_guarded(&setting, acting, url.as_str(), true).await.unstopped()?;
    landed(call, &setting, settled)
}

pub async fn new_tab(call: &Call<'_>, args: NewTab) -> Result<Output> {
    let url = ordinary(args.url.0.as_str()).ok_or(Fault::Restricted)?;
    let link = choose_browser(call, args.profile.as_ref().map(|name| name.0.as_str())).await?;
    let setting = call.in_browser(&link);
    let acting = call.decide(&setting, |scope| scope.open(link.run(), &url, args.active)).await?;
    let settled = call.perform_guarded(&setting, acting, url.as_str(), true).await.unstopped()?;
    landed(call, &setting, settled)
}

pub async fn history(call: &Call<'_>, args: NavigateHistory) -> Result<Output> {
    let _turn = call.turn(args.tab_id).await;
    loop {
        let page = call.locate(args.tab_id).await?;
        let (top, setting) = (page.top()?, call.in_tab(&page.tab));
        let acting = call.decide(&setting, |scope| scope.history(&page.tab, &top, args.to)).await?;
        call.outdate_approvals(page.tab.id);
        let settled = call.perform_guarded(&setting, acting, "", true).await.unstopped()?;

        // A move within a document, or out of the back/forward cache, makes no request that a
        // guard could hold. So it is judged now, and undone before anyone is asked.
        let landing = settled.tab.as_ref().and_then(|tab| ordinary(&tab.url));
        let Some(landing) =
            landing.filter(|url| url != &page.tab.url && args.to != HistoryMove::Reload)
        else {
            return landed(call, &setting, settled);
        };
        let arrive = |scope: &Scope<'_>| scope.pass(&landing, false, "");
        if call.probe(&setting, arrive)?.is_some() {
            return landed(call, &setting, settled);
        }
        undo(call, &page.tab, args.to).await?;
        let undone = |refusal: ToolError| {
            refusal.prefaced("The move was undone.").recoded(Code::NavigationStopped)
        };
        let _allowed = call.decide(&setting, arrive).await.map_err(undone)?;
    }
}

pub async fn activate(call: &Call<'_>, id: TabId) -> Result<Output> {
    let _turn = call.turn(id).await;
    let mut tab = call.locate(id).await?.tab;
    let setting = call.in_tab(&tab);
    let mut acting = call.decide(&setting, |scope| scope.activate(&tab)).await?;
    if tab.info.discarded {
        // Raising it would load it too, but Chrome does not report when that has ended.
        tab = awake(call, id, true).await?.tab;
        acting = call.decide(&call.in_tab(&tab), |scope| scope.activate(&tab)).await?;
    }
    landed(call, &setting, call.perform_guarded(&setting, acting, "", true).await.unstopped()?)
}

pub async fn close(call: &Call<'_>, id: TabId) -> Result<Output> {
    let _turn = call.turn(id).await;
    let tab = call.locate(id).await?.tab;
    let setting = call.in_tab(&tab);
    call.perform::<()>(call.decide(&setting, |scope| scope.close(&tab)).await?).await?;
    call.services.children.finished(id);
    Ok(Output::object().with("closed", true).with("tab", call.show_landed(&setting, tab.info)?))
}

/// Adds that the page is still loading, or why it did not load.
pub fn with_progress(output: Output, navigation: &Navigation) -> Output {
    match navigation {
        Navigation::None | Navigation::Usable => output,
        Navigation::Loading => output.with("loading", true),
        Navigation::Failed { error } => output.with("loadError", Clean::own(error)),
    }
}

async fn undo(call: &Call<'_>, from: &Tab, made: HistoryMove) -> Result<()> {
    let back = if made == HistoryMove::Back { HistoryMove::Forward } else { HistoryMove::Back };
    let (_, now) = call.whereabouts(from.id).await?;
    let there = Frame::top(&now.frames).ok_or(Fault::Moved)?;
    let setting = call.in_tab(from);
    let undoing = call.decide_unasked(&setting, |scope| scope.history(from, &there, back))?;
    call.perform_guarded(&setting, undoing, "", false).await.unstopped().map(drop)
}

fn landed(call: &Call<'_>, setting: &Setting, settled: Settled) -> Result<Output> {
    let tab = call.show_landed(setting, settled.tab.ok_or(Fault::TabNotFound)?)?;
    Ok(with_progress(Output::object().with("tab", tab), &settled.navigation))
}
