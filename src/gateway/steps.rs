//! `run_steps`. Each step is a call of its own: admitted, decided, recorded and guarded by itself.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::Value;
use tokio::time::{Instant, timeout_at};

use super::digest::{Digest, digest};
use super::limits::Limits;
use super::resumption::{Progress, Resumptions};
use crate::catalog::args::{RunSteps, STEP_TOOLS, Step};
use crate::catalog::{self, Request};
use crate::error::{Code, Result, ToolError};
use crate::model::tab::TabId;
use crate::pipeline::{CallHandle, Observation, Outcome};
use crate::sanitize::{Format, Output};
use crate::tools::{observe, quiet_time, run_plain};
use crate::wire::command::Acted;

struct Parsed {
    tool: &'static str,
    digest: Digest,
    request: Request,
}

/// No step starts with less of the call's time left.
const STEP_TIME: Duration = Duration::from_secs(8);

pub async fn run(
    call: &CallHandle<'_>,
    own: Digest,
    args: RunSteps,
    format: Format,
    (limits, resumptions): (&Limits, &Resumptions),
) -> Result<Outcome> {
    let (tab, count, pipeline) = (args.tab_id, args.steps.0.len(), call.pipeline()?);
    let steps = args.steps.0.into_iter().enumerate().map(|(index, step)| parse(tab, index, step));
    let steps = steps.collect::<Result<Vec<_>>>()?;
    let observes = args.observe.unwrap_or(format == Format::Text);
    let mut progress = resumptions.begin(call.client(), own)?;
    if observes {
        observe(pipeline, tab, Observation::Baseline).await;
    }

    let (first, mut results) = (progress.next, Vec::new());
    let is_late = || Instant::now() + STEP_TIME > call.deadline();
    for (index, step) in steps.into_iter().enumerate().skip(first) {
        let quiet = quiet_time(&step.request);
        let ran = match is_late() {
            true => {
                Err(Code::Timeout.because("The call's time is up. Repeat it unchanged to resume."))
            }
            false => run_step(call, step, format, limits, &mut progress).await,
        };
        match ran {
            Ok(outcome) => {
                results.push(outcome.output);
                (progress.next, progress.has_acted) = (index + 1, false);
            }
            Err(error) => {
                match error.code() {
                    // A form that waits at a later field sets the earlier ones to the same values.
                    Code::ApprovalPending => progress.has_acted = false,
                    Code::Busy if !progress.has_acted => {}
                    Code::Timeout if !progress.has_acted && is_late() => {}
                    _ => progress.end(),
                }
                let done = format!("Stopped with {index} of {count} steps done.");
                let error = error.prefaced(&done).with("results", results).with("count", index);
                return Err(match observes && index > first {
                    true => error.and(observe(pipeline, tab, Observation::Changes).await),
                    false => error,
                });
            }
        }
        // The next step may name what this one brings onto the page.
        if observes || index + 1 < count {
            observe(pipeline, tab, Observation::Settle(quiet)).await;
        }
    }
    let output = Output::object().with("results", results).with("count", count);
    let output = output.with_some("resumedAt", (first > 0).then_some(first));
    let output = match observes {
        true => output.and(observe(pipeline, tab, Observation::Changes).await),
        false => output,
    };
    progress.end();
    Ok(output.into())
}

/// Notes whether a step has acted, also when its call is dropped in the middle.
struct Watch<'a>(&'a CallHandle<'a>, &'a mut bool);

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        *self.1 = self.0.acted() != Acted::No;
    }
}

async fn run_step(
    call: &CallHandle<'_>,
    step: Parsed,
    format: Format,
    limits: &Limits,
    progress: &mut Progress<'_>,
) -> Result<Outcome> {
    let _admitted = limits.admit(call.client()).map_err(|refusal| refusal.error)?;
    let (mut own, end_step) = (call.step(step.tool, step.digest), call.begin_step());
    let watch = Watch(&own, &mut progress.has_acted);
    let running = async { Box::pin(run_plain(own.pipeline()?, step.request, format)).await };
    let ran =
        timeout_at(own.deadline(), running).await.unwrap_or_else(|_| Err(ToolError::timeout()));
    drop(watch);
    let acted = own.acted();
    end_step(acted);
    own.finish(ran.as_ref().map_or_else(|error| error.code().as_str(), |_| "ok"), BTreeMap::new())
        .await?;
    // The call's own `acted` speaks of the steps before this one too.
    ran.map_err(|error| error.with("stepActed", acted.as_str()))
}

/// A step has the digest that its tool would have if it were called alone, so either picks up its approval.
fn parse(tab: TabId, index: usize, Step { tool, mut arguments }: Step) -> Result<Parsed> {
    let bad = |cause: String| Code::InvalidArgument.because(format!("steps[{index}]: {cause}"));
    let tool = STEP_TOOLS.into_iter().find(|name| *name == tool);
    let tool = tool.ok_or_else(|| bad(format!("tool must be one of {}", STEP_TOOLS.join(", "))))?;
    let own = Value::from(u64::from(tab));
    if arguments
        .insert("tabId".to_owned(), own.clone())
        .is_some_and(|other| other != own && !other.is_null())
    {
        return Err(bad("every step runs in the call's own tab".to_owned()));
    }
    let arguments = Value::Object(arguments);
    let digest = digest(tool, &arguments).0;
    Ok(Parsed {
        tool,
        digest,
        request: catalog::parse(tool, arguments).map_err(|cause| bad(cause.to_string()))?,
    })
}
