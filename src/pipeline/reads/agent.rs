//! A child agent's answer and state, as `read_chatgpt_agent` gives them.

use std::sync::{Arc, LazyLock};

use tokio::time::{Instant, sleep};

use super::extract::extract;
use super::poll::{LOOK_AGAIN, POLL};
use crate::authorize::{Authorized, Reading};
use crate::error::{Code, Result};
use crate::model::web::WebUrl;
use crate::pipeline::call::Call;
use crate::pipeline::locate::Page;
use crate::pipeline::page_text::PageText;
use crate::pipeline::text::Extent;
use crate::sanitize::Output;
use crate::wire::agent::{AgentPage, AgentState};
use crate::wire::command::Fault;
use crate::wire::page::Inquiry;

#[expect(clippy::expect_used, reason = "a constant")]
pub static CHATGPT: LazyLock<WebUrl> =
    LazyLock::new(|| "https://chatgpt.com/".parse().expect("a URL"));

pub struct Found {
    top: Authorized<Reading>,
    agent: AgentPage,
    text: Arc<PageText>,
}

const MAX_TEXT: usize = 30_000;
const MAX_ANSWER: usize = 100_000;

pub fn check(page: &Page) -> Result<()> {
    if page.tab.url.origin() == CHATGPT.origin() {
        return Ok(());
    }
    Err(Code::InvalidArgument.because("tabId: this tab is not on chatgpt.com. Use read_tab."))
}

/// `None` while the child is at work and there is time to wait for it.
pub async fn fetch(
    call: &Call<'_>,
    page: &Page,
    top: Authorized<Reading>,
    until: Instant,
) -> Result<Option<Found>> {
    let reply = call.inquire::<AgentPage>(&top, Inquiry::Agent).await?;
    let (progress, left) = (reply.progress(), until.saturating_duration_since(Instant::now()));
    if matches!(progress.state, AgentState::Generating | AgentState::Ready | AgentState::Unknown)
        && !left.is_zero()
    {
        call.await_change(&top, &progress.revision, left.min(LOOK_AGAIN)).await;
        sleep(POLL).await;
        return Ok(None);
    }
    call.services.agents.note_progress(page.tab.id, Some(&progress));
    let text = call.text(page, &top, &(0..MAX_TEXT), Extent::new(MAX_TEXT, false)).await?.text;
    Ok(Some(Found { top, agent: reply.note_flow(call.flows())?, text }))
}

pub fn show(call: &Call<'_>, Found { top, agent, text }: Found, page: Page) -> Result<Output> {
    let extract = extract(call, &text, &(0..MAX_TEXT), false);
    let answer = agent.answer.map(|answer| top.redaction.page_text(&answer, true, &[]));
    let answer_cut = answer.as_ref().is_some_and(|answer| answer.len() > MAX_ANSWER);
    let answer = answer.map(|answer| call.show_text(&top, answer.slice(0..MAX_ANSWER)));
    let note = (agent.state == AgentState::Generating && !page.tab.info.active).then_some(
        "Chrome draws nothing in a background tab, which can hold an answer back. If it does not \
         grow, call activate_tab on this tab and read it again.",
    );
    let site = call.authorizer.in_tab(&page.tab);
    let tab = call.sanitize_tab(&site, page.tab.info)?.ok_or(Fault::TabNotFound)?;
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
        .with("tabId", u64::from(page.tab.id))
        .with("title", call.show_text(&top, tab.title))
        .with("url", tab.url)
        .with("text", extract.text)
        .with("truncated", extract.truncated || answer_cut)
        .with("state", state)
        .with("answer", answer)
        .with_some("note", note)
        .omitting(text.hidden, text.withheld))
}
