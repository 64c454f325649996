//! Acting, from top to bottom.

use super::handle::Pipeline;
use super::request::{Outcome, Step};
use super::steps::{self, Next, Plan, Stage};
use crate::authorize::TabOperation;
use crate::error::Result;
use crate::sanitize::Output;

impl Pipeline<'_> {
    pub async fn act(&self, step: Step<'_>) -> Result<Outcome> {
        self.act_from(Stage::Requested(step)).await
    }

    /// Most steps take one command. Some take more, such as waking a tab and then raising it, and
    /// each of those goes the whole way.
    pub(super) async fn act_from<'a>(&'a self, mut stage: Stage<'a>) -> Result<Outcome> {
        let (call, authorizer) = (&self.call, &self.call.authorizer);

        // Lock the tab, so that nothing changes it between the decision and the action.
        let mut lock = call.lock_tab(stage.tab(), stage.keeps_lock()).await;
        loop {
            if lock.tab() != stage.tab() {
                lock = call.lock_tab(stage.tab(), false).await;
            }

            // Locate the tab and resolve the target, which gives the operation as a value.
            let Some(Plan { site, operation }) = steps::plan(call, &mut stage).await? else {
                return Ok(Outcome::from(Output::object()));
            };

            // Decide its requirements, or ask the user.
            authorizer.pick_up_admitted(operation.tab().filter(|_| operation.changes_page()));
            let authorized = match stage.may_ask() {
                true => authorizer.authorize(&site, &operation).await?,
                false => authorizer.authorize_unasked(&site, &operation)?,
            };

            // Write the decision to the audit log. If that fails, nothing runs.
            let recorded = authorizer.record(authorized)?;

            // Note what it changes: approvals that depended on the page, and text that is sent.
            if let Some(tab) = operation.tab().filter(|_| operation.changes_page()) {
                authorizer.withdraw_approvals_on(tab);
            }
            if let TabOperation::Element(element) = &operation {
                authorizer.spend_approvals(element);
                call.note_typed(element);
            }

            // Register the guard, which holds each navigation that is not decided yet, and blocks the
            // requests that the `send` rules name.
            let (guarded, held) = call.services.guards.register(recorded, &lock)?;

            // Send the command, and decide the navigations and requests that its guard stops.
            let sent = call.send(guarded, held, stage.may_ask(), stage.counts_as_acting()).await;

            // Observe what followed, and sanitize it.
            match steps::observe(call, stage, site, operation, sent).await? {
                Next::Done(outcome) => return Ok(outcome),
                Next::Then(next) => stage = next,
            }
        }
    }
}
