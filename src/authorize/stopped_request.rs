//! Decides a request that Chrome has blocked already. An approval admits it on the next action.

use super::authorizer::Authorizer;
use super::prompts::Outcome;
use super::record::Necessity;
use super::refusal::Refusal;
use super::requirement::{CallSite, Evaluated, Requirement, Status};
use super::wording::Question;
use crate::audit::LoggedRequest;
use crate::error::{Code, Result, ToolError};
use crate::model::tab::TabId;
use crate::platform::sync::lock;
use crate::policy::Request;
use crate::wire::ui::Choice;

/// A blocked request that one of the policy's patterns matches.
pub struct StoppedRequest {
    evaluated: Evaluated,
    /// Absent if the policy refuses it, or the user cannot be asked.
    prompt: Option<String>,
}

impl Authorizer<'_> {
    /// Hands the step the stopped requests that the user has approved for the tab, if it has one.
    pub fn pick_up_admitted(&self, tab: Option<TabId>) {
        let admitted = tab.map(|tab| self.authority.prompts.take_admitted(self.client(), tab));
        *lock(&self.admitted) = admitted.unwrap_or_default();
    }

    /// Notes the decision, and asks the user if the policy says so. `None` if no pattern matches, as
    /// when another extension blocked the request.
    pub fn review_blocked(
        &self,
        site: &CallSite,
        pages: &[Requirement],
        request: &Request,
    ) -> Result<Option<StoppedRequest>> {
        let stop = self.with_evaluator(site, |evaluator| {
            let sends = pages.iter().map(|page| Requirement {
                request: Some(request.clone()),
                facts: page.facts.clone(),
                ..Requirement::new(page.effect, page.resource.as_ref())
            });
            let stop =
                sends.map(|send| evaluator.evaluate(send)).max_by_key(|send| send.decision.verdict);
            self.note(evaluator, stop.as_slice(), Necessity::Required);
            stop.filter(|send| send.status != Status::Allowed)
        })?;
        Ok(stop.map(|evaluated| {
            let asks = std::slice::from_ref(&evaluated);
            let question = Question { call: [0; 32], site, asks, lifts: &[], stopped: true };
            let may_ask = evaluated.status != Status::Denied && site.tab.is_some();
            let prompt = may_ask.then(|| self.authority.prompts.raise(&question).ok()).flatten();
            StoppedRequest { evaluated, prompt }
        }))
    }

    /// Waits for the user's answer, and words it for the model.
    pub async fn explain_stopped(&self, site: &CallSite, stop: StoppedRequest) -> ToolError {
        let until = self.deadline.wait_until(self.authority.approval_wait);
        let outcome = match &stop.prompt {
            Some(id) => Some(self.await_answer(id, until).await),
            None => None,
        };
        let (reason, advice) = match outcome {
            None if stop.evaluated.status == Status::Denied => {
                ("denied", "The user's policy forbids it. Do not look for a way around.")
            }
            Some(Outcome::Answered(Choice::Deny)) => {
                ("declined", "The user said no. Do not try again, or by another way.")
            }
            Some(Outcome::Answered(_)) => (
                "approved",
                "The user has now approved it, once, for your next action in this tab. Read the tab, then repeat the action.",
            ),
            Some(Outcome::Pending) => (
                "pending",
                "The user has been asked in the browser and has not answered yet. Tell them so; once they have approved, repeat the action.",
            ),
            None | Some(Outcome::Withdrawn) => {
                ("pending", "It needs the user's approval. Repeat the action to ask them.")
            }
        };
        let origin =
            stop.evaluated.query.origin.as_ref().map(|origin| self.sanitize_origin(site, origin));
        let preface = "A request was stopped before it left the browser. The page may now show an error, or show the change as made although the server never heard of it.";
        let error = Refusal::Denied.error(&stop.evaluated, origin).prefaced(preface);
        error.recoded(Code::RequestStopped).advising(advice).with("reason", reason)
    }

    pub fn note_requests(&self, requests: impl IntoIterator<Item = LoggedRequest>) {
        lock(&self.record).requests.extend(requests);
    }
}
