//! Calls the user into a tab. It grants nothing, and keeps every client out of the tab meanwhile.

use std::time::Duration;

use tokio::time::Instant;

use super::authorizer::Authorizer;
use super::prompts::Outcome;
use crate::error::{Code, Result};
use crate::model::tab::{Tab, TabId};
use crate::platform::sync::lock;
use crate::wire::ui::Choice;

/// Each hand-over takes the user's focus, so a client gets only so many in this time.
const MAX_HAND_OVERS: usize = 5;
const PERIOD: Duration = Duration::from_secs(60);

impl Authorizer<'_> {
    pub fn admit_hand_over(&self) -> Result<()> {
        let mut recent = lock(&self.authority.hand_overs);
        recent.retain(|(_, at)| at.elapsed() < PERIOD);
        if recent.iter().filter(|(client, _)| client == self.client()).count() >= MAX_HAND_OVERS {
            return Err(Code::Busy.because("The user was called in too often. Wait a minute."));
        }
        recent.push((self.client().clone(), Instant::now()));
        Ok(())
    }

    pub fn hand_over(&self, tab: &Tab, reason: &str) {
        self.authority.prompts.raise_hand_over(&self.caller, self.digest, tab, reason);
    }

    /// Whether an identical call has handed a tab over, and its answer has not been picked up.
    pub fn has_handed_over(&self) -> bool {
        self.authority.prompts.hand_over_of(self.client(), self.digest).is_some()
    }

    pub fn check_not_handed_over(&self, tab: TabId) -> Result<()> {
        if !self.authority.prompts.is_handed_over(tab) {
            return Ok(());
        }
        let message = "The tab is handed over to the user, and nothing can use it until they are \
                       done. Repeat the hand_over call unchanged to wait for that.";
        Err(Code::TabUnavailable.because(message).with("reason", "handed_over"))
    }

    pub async fn await_hand_back(&self) -> Result<()> {
        let until = self.deadline.wait_until(self.authority.approval_wait);
        let outcome = match self.authority.prompts.hand_over_of(self.client(), self.digest) {
            Some(id) => self.await_answer(&id, until).await,
            None => Outcome::Withdrawn,
        };
        match outcome {
            Outcome::Answered(Choice::Deny) => Err(Code::ApprovalDeclined.because(
                "The user cancelled. Do not call them in again for this; tell them instead.",
            )),
            Outcome::Answered(_) => Ok(()),
            Outcome::Pending => Err(Code::ApprovalPending
                .because("The user is not done yet. Repeat this call unchanged to go on waiting.")),
            Outcome::Withdrawn => {
                Err(Code::Timeout.because("The request ended without an answer from the user."))
            }
        }
    }
}
