//! Starts a child agent: opens a chat on chatgpt.com, and sends it the prompt once.

use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::{Instant, sleep};

use super::navigation::choose_browser;
use super::stage::{Next, Plan, Stage, StartingAgent};
use crate::authorize::{Authorized, Reading, Spawn, Spawning, TabOperation};
use crate::browser::{Progress, Reply};
use crate::error::{Code, Result, ToolError};
use crate::model::tab::{Frame, TabId};
use crate::pipeline::call::Call;
use crate::pipeline::reads::{CHATGPT, LOOK_AGAIN, POLL};
use crate::pipeline::send::Sent;
use crate::pipeline::state::Seat;
use crate::platform::sync::lock;
use crate::sanitize::{Output, Redaction};
use crate::wire::agent::{AgentPage, AgentState};
use crate::wire::command::{Fault, Unavailable};
use crate::wire::page::Inquiry;

/// How long a loaded page may take to show a composer.
const COMPOSER_PATIENCE: Duration = Duration::from_secs(10);

/// Decides `spawn`, which covers every command that starting the child takes, and finds it a seat.
pub async fn admit<'a>(
    call: &'a Call<'_>,
    prompt: &str,
    active: bool,
) -> Result<StartingAgent<'a>> {
    let site = call.authorizer.in_browser(choose_browser(call, None).await?.hello());
    let spawning = call.authorizer.authorize(&site, &Spawn { url: &CHATGPT, prompt }).await?;
    let seat = reserve_seat(call, &spawning).await?;
    Ok(StartingAgent { site: site.into(), spawning, seat, active })
}

pub fn plan_open(StartingAgent { site, spawning, active, .. }: &StartingAgent<'_>) -> Plan {
    let operation = TabOperation::OpenAgent { spawning: spawning.clone(), active: *active };
    Plan { site: *site.clone(), operation }
}

pub fn opened<'a>(call: &Call<'_>, agent: StartingAgent<'a>, sent: Sent) -> Result<Next<'a>> {
    let tab = sent.reply.and_then(Reply::settled).and_then(|settled| {
        let tab = settled.tab.and_then(|tab| TabId::new(agent.site.run, tab.key));
        Ok(tab.ok_or(Fault::TabNotFound)?)
    });
    if let Ok(tab) = tab {
        *lock(&call.starting_agent) = Some((agent.spawning.clone(), tab));
    }
    // Only a visitor who is not signed in is sent to another site.
    if sent.stopped.is_some() {
        return Err(unavailable(AgentState::SignedOut));
    }
    Ok(Next::Then(Stage::SendPrompt(agent, tab?)))
}

/// Waits for the composer.
pub async fn plan_send(call: &Call<'_>, agent: &StartingAgent<'_>, tab: TabId) -> Result<Plan> {
    let until = call.deadline.wait_until(COMPOSER_PATIENCE);
    let reading = loop {
        let late = Instant::now() >= until;
        match watch(call, &agent.spawning, tab).await {
            Ok((reading, Progress { state: AgentState::Ready, .. })) => break reading,
            Ok((reading, Progress { state: AgentState::Unknown, revision, .. })) if !late => {
                call.await_change(&reading, &revision, LOOK_AGAIN).await;
            }
            Ok((_, progress)) => return Err(unavailable(progress.state)),
            Err(error) if error.is_transient() && !late => {}
            Err(error) => return Err(error),
        }
        sleep(POLL).await;
    };
    let operation = TabOperation::SendPrompt { spawning: agent.spawning.clone(), reading };
    Ok(Plan { site: *agent.site.clone(), operation })
}

/// A prompt that failed is never sent again.
pub async fn sent(
    call: &Call<'_>,
    agent: StartingAgent<'_>,
    tab: TabId,
    sent: Sent,
) -> Result<Output> {
    if let Err(error) = sent.reply {
        // A usage limit shows only once a message is tried.
        return Err(match watch(call, &agent.spawning, tab).await.map(|(_, now)| now.state) {
            Ok(
                state @ (AgentState::SignedOut | AgentState::Challenge | AgentState::UsageLimit),
            ) => unavailable(state),
            _ if matches!(error.code(), Code::TargetNotActionable | Code::TargetChanged) => {
                unavailable(AgentState::Unknown)
            }
            _ => error,
        });
    }
    *lock(&call.starting_agent) = None;
    agent.seat.take(tab);
    call.flows().sent(call.client(), CHATGPT.origin().host(), "", &agent.spawning.prompt);

    let url = call.locate_unchecked(tab).await.map(|(_, located)| located.tab.url);
    Ok(Output::object()
        .with("tabId", u64::from(tab))
        .with("submitted", true)
        .with("active", agent.active)
        .with("url", Redaction::secrets().url(url.as_deref().unwrap_or(CHATGPT.as_str()))))
}

pub async fn plan_close(
    call: &Call<'_>,
    spawning: &Authorized<Spawning>,
    tab: TabId,
) -> Result<Plan> {
    let (link, located) = call.locate_unchecked(tab).await?;
    let operation =
        TabOperation::CloseAgent { spawning: spawning.clone(), tab, url: located.tab.url };
    Ok(Plan { site: call.authorizer.in_browser(link.hello()), operation })
}

/// If all seats are taken, this first looks which children have finished.
async fn reserve_seat<'a>(call: &'a Call<'_>, spawning: &Authorized<Spawning>) -> Result<Seat<'a>> {
    let agents = &call.services.agents;
    if let Some(seat) = agents.reserve() {
        return Ok(seat);
    }
    let check = async |tab| match watch(call, spawning, tab).await {
        Ok((_, progress)) => agents.note_progress(tab, Some(&progress)),
        Err(error) if error.code() == Code::TabUnavailable || error.is_transient() => {
            agents.note_progress(tab, None);
        }
        Err(_) => agents.finished(tab),
    };
    join_all(agents.tabs().into_iter().map(check)).await;
    agents.reserve().ok_or_else(|| {
        Code::Busy.because(
            "Four child agents are generating already. Wait for one with read_chatgpt_agent.",
        )
    })
}

async fn watch(
    call: &Call<'_>,
    spawning: &Authorized<Spawning>,
    tab: TabId,
) -> Result<(Authorized<Reading>, Progress)> {
    let (_, located) = call.locate_unchecked(tab).await?;
    let top = Frame::top(&located.frames).ok_or(Unavailable::Loading)?;
    let reading = spawning.watch(tab, &top).ok_or_else(|| unavailable(AgentState::SignedOut))?;
    let progress = call.inquire::<AgentPage>(&reading, Inquiry::Agent).await?.progress();
    Ok((reading, progress))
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
