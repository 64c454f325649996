//! Hands each stage of an action to the file for its kind.

use super::stage::{Next, Plan, Stage};
use super::{agent, capture, element, element_result, navigation};
use crate::authorize::{CallSite, TabOperation};
use crate::error::{Result, ToolError};
use crate::pipeline::call::Call;
use crate::pipeline::request::Step;
use crate::pipeline::send::Sent;
use crate::sanitize::Output;

/// Locates the tab and resolves the target. `None` means that there is nothing to do.
pub async fn plan<'a>(call: &'a Call<'_>, stage: &mut Stage<'a>) -> Result<Option<Plan>> {
    let plan = match *stage {
        Stage::Requested(step) => match step {
            Step::Element(tab, step) => element::plan(call, tab, step).await,
            Step::Field(tab, form, index) => element::plan_field(call, tab, form, index).await,
            Step::Drag { tab, from, to } => element::plan_drag(call, tab, from, to).await,
            // A retry finds the prompt that is there already.
            Step::HandOver(..) if call.authorizer.has_handed_over() => return Ok(None),
            Step::HandOver(tab, _) => {
                call.authorizer.admit_hand_over()?;
                navigation::plan_activate(call, tab, false).await
            }
            Step::Navigate(tab, url) => navigation::plan_navigate(call, tab, url).await,
            Step::Open { url, active, profile } => {
                navigation::plan_open(call, url, active, profile).await
            }
            Step::History(tab, to) => navigation::plan_history(call, tab, to).await,
            Step::Wake(tab) => return navigation::plan_wake(call, tab).await,
            Step::Activate(tab) => navigation::plan_activate(call, tab, true).await,
            Step::Close(tab) => navigation::plan_close(call, tab).await,
            Step::Capture(tab) => capture::plan(call, tab).await,
            Step::Spawn { prompt, active } => {
                let agent = agent::admit(call, prompt, active).await?;
                let plan = agent::plan_open(&agent);
                *stage = Stage::OpenAgent(agent);
                Ok(plan)
            }
        },
        Stage::UndoHistory { ref from, made, .. } => navigation::plan_undo(call, from, made).await,
        Stage::Raise(tab) => navigation::plan_activate(call, tab, false).await,
        Stage::OpenAgent(ref agent) => Ok(agent::plan_open(agent)),
        Stage::SendPrompt(ref agent, tab) => agent::plan_send(call, agent, tab).await,
        Stage::CloseAgent { ref spawning, tab } => agent::plan_close(call, spawning, tab).await,
    };
    plan.map(Some)
}

/// Turns the browser's reply into the step's sanitized outcome, or into its next stage.
pub async fn observe<'a>(
    call: &Call<'_>,
    stage: Stage<'a>,
    site: CallSite,
    operation: TabOperation,
    sent: Sent,
) -> Result<Next<'a>> {
    let output = match (stage, operation) {
        (Stage::OpenAgent(agent), _) => return agent::opened(call, agent, sent),
        (Stage::SendPrompt(agent, tab), _) => agent::sent(call, agent, tab, sent).await?,
        (Stage::CloseAgent { .. }, _) => sent.reply.map(|_| Output::object())?,
        (Stage::UndoHistory { from, made, landing }, _) => {
            return navigation::undone(call, &site, &from, made, &landing, sent).await;
        }
        (Stage::Requested(Step::HandOver(_, reason)), TabOperation::Activate { tab }) => {
            sent.settled()?;
            call.authorizer.hand_over(&tab, reason);
            Output::object()
        }
        (stage, TabOperation::Element(operation)) => {
            let in_form = matches!(stage, Stage::Requested(Step::Field(..)));
            element_result::observe(call, &site, *operation, sent, in_form)?
        }
        (_, TabOperation::History { from, to, .. }) => {
            return navigation::moved(call, &site, from, to, sent);
        }
        (_, TabOperation::Wake { tab, to_activate: true }) => {
            return sent.settled().map(|_| Next::Then(Stage::Raise(tab.id)));
        }
        (_, TabOperation::Wake { .. }) => sent.settled().map(|_| Output::object())?,
        (
            _,
            TabOperation::Navigate { .. }
            | TabOperation::Open { .. }
            | TabOperation::Activate { .. },
        ) => navigation::landed(call, &site, sent.settled()?)?,
        (_, TabOperation::Close { tab }) => navigation::closed(call, &site, tab, sent)?,
        (_, TabOperation::Capture { tab, showing, frames }) => {
            return capture::observe(call, &site, tab, frames, &showing, sent)
                .await
                .map(Next::Done);
        }
        (
            _,
            TabOperation::OpenAgent { .. }
            | TabOperation::SendPrompt { .. }
            | TabOperation::CloseAgent { .. },
        ) => return Err(ToolError::internal()),
    };
    Ok(Next::Done(output.into()))
}
