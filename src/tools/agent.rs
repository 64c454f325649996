//! Child agents: chats on chatgpt.com that a client starts and then reads.

use std::sync::LazyLock;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::{Instant, sleep};

use super::read::extract;
use super::tabs::choose_browser;
use super::{BREATH, patiently};
use crate::call::{Call, Code, Page, Result, Seat, Setting, ToolError};
use crate::catalog::args::{ReadAgent, SpawnAgent};
use crate::model::tab::{Frame, TabId};
use crate::model::web::WebUrl;
use crate::policy::{Authorized, Reading, Spawning};
use crate::sanitize::{Output, Redaction};
use crate::wire::command::{Fault, Unavailable};
use crate::wire::page::{AgentPage, AgentState, Inquiry};

#[expect(clippy::expect_used, reason = "a constant")]
static CHATGPT: LazyLock<WebUrl> = LazyLock::new(|| "https://chatgpt.com/".parse().expect("a URL"));

/// How long a loaded page may take to show a composer.
const COMPOSER_PATIENCE: Duration = Duration::from_secs(10);
const LOOK_AGAIN: Duration = Duration::from_millis(500);
const MAX_TEXT: usize = 30_000;
const MAX_ANSWER: usize = 100_000;

pub async fn spawn(call: &Call<'_>, args: SpawnAgent) -> Result<Output> {
    let link = choose_browser(call, None).await?;
    let setting = call.in_browser(&link);
    let leave = call.decide(&setting, |scope| scope.spawn(&CHATGPT, &args.prompt.0)).await?;
    let seat = seat(call, &leave).await?;

    let opening = call.scope(&setting, |scope| leave.open(scope, link.run(), args.active))?;
    let opened = call.perform_guarded(&setting, opening, "", false).await;
    call.disregard_acts();
    // Only a visitor who is not signed in is sent elsewhere.
    let sent_away = opened.stopped.map(|_| unavailable(AgentState::SignedOut));
    let tab = opened.settled.and_then(|settled| {
        let tab = settled.tab.and_then(|tab| TabId::new(link.run(), tab.key));
        Ok(tab.ok_or(Fault::TabNotFound)?)
    });
    let tab = match tab {
        Ok(tab) => tab,
        Err(error) => return Err(sent_away.unwrap_or(error)),
    };

    let stray = call.stray(&link, &leave, tab);
    let sent = match sent_away {
        Some(error) => Err(error),
        None => send(call, &setting, &leave, tab).await,
    };
    if let Err(error) = sent {
        stray.close().await;
        return Err(error);
    }
    stray.keep();
    seat.take(tab);
    call.services.flows.sent(call.client(), CHATGPT.origin().host(), "", &args.prompt.0);

    let url = call.whereabouts(tab).await.map(|(_, located)| located.tab.url);
    Ok(Output::object()
        .with("tabId", u64::from(tab))
        .with("submitted", true)
        .with("active", args.active)
        .with("url", Redaction::secrets().url(url.as_deref().unwrap_or(CHATGPT.as_str()))))
}

pub async fn read(call: &Call<'_>, args: ReadAgent) -> Result<Output> {
    let until = call.wait_until(Duration::from_secs(args.wait_seconds.count() as u64));
    let (page, view, agent) = loop {
        let (page, view, agent) = patiently(|| look(call, args.tab_id)).await?;
        let left = until.saturating_duration_since(Instant::now());
        let unsettled =
            matches!(agent.state, AgentState::Generating | AgentState::Ready | AgentState::Unknown);
        if !unsettled || left.is_zero() {
            break (page, view, agent);
        }
        call.changed(&view, &agent.revision, left.min(LOOK_AGAIN)).await;
        sleep(2 * BREATH).await;
    };
    note_progress(call, args.tab_id, Some(&agent));

    let text = call.text(&page, 0..MAX_TEXT, false).await?;
    let extract = extract(call, &text, &(0..MAX_TEXT), false);
    let answer = agent.answer.map(|answer| view.redaction.document(&answer, true, &[]));
    let answer_cut = answer.as_ref().is_some_and(|answer| answer.len() > MAX_ANSWER);
    let answer = answer.map(|answer| call.show_text(&view, answer.slice(0..MAX_ANSWER)));
    let tab =
        call.sanitize_tab(&call.in_tab(&page.tab), page.tab.info)?.ok_or(Fault::TabNotFound)?;
    let state = match agent.state {
        AgentState::Generating => "generating",
        AgentState::Done => "done",
        AgentState::Ready | AgentState::Unknown => "unknown",
        AgentState::Failed
        | AgentState::SignedOut
        | AgentState::Challenge
        | AgentState::UsageLimit => "failed",
    };
    Ok(Output::object()
        .with("tabId", u64::from(args.tab_id))
        .with("title", call.show_text(&view, tab.title))
        .with("url", tab.url)
        .with("text", extract.text)
        .with("truncated", extract.truncated || answer_cut)
        .with("state", state)
        .with("answer", answer)
        .omitting(text.hidden, text.withheld))
}

async fn look(call: &Call<'_>, id: TabId) -> Result<(Page, Authorized<Reading>, AgentPage)> {
    let page = call.locate(id).await?;
    if page.tab.url.origin() != CHATGPT.origin() {
        return Err(
            Code::InvalidArgument.because("tabId: this tab is not on chatgpt.com. Use read_tab.")
        );
    }
    let view = call.view(&page).await?;
    let agent = call.inquire(&view, Inquiry::Agent).await?;
    Ok((page, view, agent))
}

/// If all seats are taken, looks at who has finished since.
async fn seat<'a>(call: &Call<'a>, leave: &Authorized<Spawning>) -> Result<Seat<'a>> {
    let children = &call.services.children;
    if let Some(seat) = children.reserve() {
        return Ok(seat);
    }
    let check = async |tab| match watch(call, leave, tab).await {
        Ok((_, agent)) => note_progress(call, tab, Some(&agent)),
        Err(error) if error.code() == Code::TabUnavailable || error.is_transient() => {
            note_progress(call, tab, None)
        }
        Err(_) => children.finished(tab),
    };
    join_all(children.tabs().into_iter().map(check)).await;
    children.reserve().ok_or_else(|| {
        Code::Busy.because(
            "Four child agents are generating already. Wait for one with read_chatgpt_agent.",
        )
    })
}

fn note_progress(call: &Call<'_>, tab: TabId, agent: Option<&AgentPage>) {
    let children = &call.services.children;
    match agent.map(|agent| agent.state) {
        None | Some(AgentState::Generating | AgentState::Unknown) => {
            let answer_len = agent.and_then(|agent| agent.answer.as_ref()).map(String::len);
            children.unfinished(tab, answer_len, Instant::now());
        }
        Some(_) => children.finished(tab),
    }
}

/// Waits for the composer, then sends the prompt. The send is never repeated.
async fn send(
    call: &Call<'_>,
    setting: &Setting,
    leave: &Authorized<Spawning>,
    tab: TabId,
) -> Result<()> {
    let until = call.wait_until(COMPOSER_PATIENCE);
    let view = loop {
        let late = Instant::now() >= until;
        match watch(call, leave, tab).await {
            Ok((view, agent)) if agent.state == AgentState::Ready => break view,
            Ok((view, agent)) if agent.state == AgentState::Unknown && !late => {
                call.changed(&view, &agent.revision, LOOK_AGAIN).await;
            }
            Ok((_, agent)) => return Err(unavailable(agent.state)),
            Err(error) if error.is_transient() && !late => {}
            Err(error) => return Err(error),
        }
        sleep(BREATH).await;
    };

    let sending =
        call.scope(setting, |scope| leave.send(scope, tab, &view.frame))?.ok_or(Fault::Moved)?;
    let Err(error) = call.perform_guarded(setting, sending, "", false).await.settled else {
        return Ok(());
    };
    // A usage limit shows only once a message is tried.
    match watch(call, leave, tab).await.map(|(_, agent)| agent.state) {
        Ok(state @ (AgentState::SignedOut | AgentState::Challenge | AgentState::UsageLimit)) => {
            Err(unavailable(state))
        }
        _ if matches!(error.code(), Code::TargetNotActionable | Code::TargetChanged) => {
            Err(unavailable(AgentState::Unknown))
        }
        _ => Err(error),
    }
}

async fn watch(
    call: &Call<'_>,
    leave: &Authorized<Spawning>,
    tab: TabId,
) -> Result<(Authorized<Reading>, AgentPage)> {
    let (_, located) = call.whereabouts(tab).await?;
    let top = Frame::top(&located.frames).ok_or(Unavailable::Loading)?;
    let view = leave.watch(tab, &top).ok_or_else(|| unavailable(AgentState::SignedOut))?;
    let agent = call.inquire(&view, Inquiry::Agent).await?;
    Ok((view, agent))
}

fn unavailable(state: AgentState) -> ToolError {
    let (reason, message) = match state {
        AgentState::SignedOut => {
            ("signed_out", "The user is not signed in to chatgpt.com. Ask them to sign in.")
        }
        AgentState::Challenge => (
            "challenge",
            "chatgpt.com shows a challenge page. Ask the user to open the site and pass it.",
        ),
        AgentState::UsageLimit => {
            ("usage_limit", "The user's ChatGPT usage limit is reached. Try again later.")
        }
        _ => (
            "unknown_markup",
            "chatgpt.com shows no composer that this version can drive. Ask the user to update the gateway.",
        ),
    };
    Code::AgentUnavailable.because(message).with("reason", reason)
}
