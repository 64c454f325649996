//! Each tool turns its arguments into reads and steps. It reaches the browser only through
//! [`Pipeline::read`] and [`Pipeline::act`].

#[cfg(bypass)]
mod bypass;
mod element;
mod form;
mod observe;
mod read;

use std::time::Duration;

pub use self::observe::{observe, quiet_time};
use crate::catalog::Request;
use crate::catalog::args::ReadTab;
use crate::error::{Code, Result};
use crate::pipeline::{
    ElementStep, Observation, Outcome, PageQuery, Pipeline, Read, Step, TabQuery,
};
use crate::sanitize::Format;
use crate::wire::action::Action;

/// Runs a tool, and observes what it changed if it is an action and the client wants that.
pub async fn run(pipeline: &Pipeline<'_>, request: Request, format: Format) -> Result<Outcome> {
    let observing =
        request.observing().filter(|(_, wanted)| wanted.unwrap_or(format == Format::Text));
    let Some((tab, _)) = observing else { return run_plain(pipeline, request, format).await };
    let quiet = quiet_time(&request);
    if let Some(tab) = tab {
        observe(pipeline, tab, Observation::Baseline).await;
    }
    let outcome = run_plain(pipeline, request, format).await?;
    let Some(tab) = outcome.tab().or(tab) else { return Ok(outcome) };
    observe(pipeline, tab, Observation::Settle(quiet)).await;
    Ok(outcome.and(observe(pipeline, tab, Observation::Changes).await))
}

pub async fn run_plain(
    pipeline: &Pipeline<'_>,
    request: Request,
    format: Format,
) -> Result<Outcome> {
    let read = async |read| pipeline.read(read).await.map(Outcome::from);
    let act = async |step| pipeline.act(step).await;
    let on_element = async |tab, target, action| {
        pipeline.act(Step::Element(tab, &ElementStep { target, action })).await
    };
    match request {
        Request::BrowserStatus(_) => read(Read::Status).await,
        Request::ListTabs(args) => {
            let window = args.window_id.map(|id| id.get().into());
            let end = args.max_results.map_or(usize::MAX, |max| args.offset.count() + max.count());
            read(Read::Tabs(TabQuery::All { window, page: args.offset.count()..end })).await
        }
        Request::GetActiveTab(args) if !args.read => read(Read::Tabs(TabQuery::Active)).await,
        Request::GetActiveTab(_) => {
            let active = read(Read::Tabs(TabQuery::ActiveId)).await?;
            let Some(tab) = active.tab() else { return Ok(active) };
            Ok(active.and(read::one(pipeline, ReadTab::of(tab), format).await?))
        }
        Request::SearchTabs(ref args) => {
            let (query, max) = (args.query.0.as_str(), args.max_results.count());
            read(Read::Tabs(TabQuery::Matching { query, max })).await
        }
        Request::ReadTab(args) => read::one(pipeline, args, format).await.map(Outcome::from),
        Request::ReadTabs(args) => read::many(pipeline, args, format).await.map(Outcome::from),
        Request::FindElements(ref args) => {
            let query = args.query.as_ref().map(|query| query.0.as_str());
            let (offset, max) = (args.offset.count(), args.max_results.count());
            read(Read::Page(args.tab_id, PageQuery::Elements { query, offset, max })).await
        }
        Request::WaitFor(ref args) => read(Read::Page(args.tab_id, read::wait(args)?)).await,
        Request::ReadAgent(args) => {
            let wait = Duration::from_secs(args.wait_seconds.count() as u64);
            read(Read::Page(args.tab_id, PageQuery::Agent { wait })).await
        }
        Request::Click(args) => {
            let action = element::click(&args);
            on_element(args.tab_id, Some(args.target.0), action).await
        }
        Request::Hover(args) => on_element(args.tab_id, Some(args.target.0), Action::Hover).await,
        Request::Type(args) => {
            let action = Action::Type { text: args.text.0, mode: args.mode };
            on_element(args.tab_id, Some(args.target.0), action).await
        }
        Request::SelectOption(args) => element::select(pipeline, args).await,
        Request::Drag(ref args) => {
            act(Step::Drag { tab: args.tab_id, from: &args.target.0, to: &args.to.0 }).await
        }
        Request::HandOver(ref args) => {
            pipeline.act(Step::HandOver(args.tab_id, &args.reason.0)).await?;
            read(Read::HandedBack(args.tab_id)).await
        }
        Request::PressKey(args) => {
            let action = Action::Key { key: args.key.0 };
            on_element(args.tab_id, args.target.map(|target| target.0), action).await
        }
        Request::Scroll(args) => {
            let action = element::scroll(&args)?;
            on_element(args.tab_id, args.target.map(|target| target.0), action).await
        }
        Request::FillForm(args) => form::fill(pipeline, args).await.map(Outcome::from),
        Request::Navigate(ref args) => act(Step::Navigate(args.tab_id, &args.url.0)).await,
        Request::NewTab(ref args) => {
            let profile = args.profile.as_ref().map(|name| name.0.as_str());
            act(Step::Open { url: &args.url.0, active: args.active, profile }).await
        }
        Request::NavigateHistory(args) => act(Step::History(args.tab_id, args.to)).await,
        Request::ActivateTab(args) => act(Step::Activate(args.tab_id)).await,
        Request::CloseTab(args) => act(Step::Close(args.tab_id)).await,
        Request::RunSteps(_) => Err(Code::InvalidArgument.because("run_steps cannot be a step.")),
        Request::Screenshot(args) => act(Step::Capture(args.tab_id)).await,
        Request::SpawnAgent(ref args) => {
            act(Step::Spawn { prompt: &args.prompt.0, active: args.active }).await
        }
    }
}
