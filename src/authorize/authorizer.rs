//! Decides for one call. Every authorization that it gives is in the call's record.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::Instant;

use super::authority::Authority;
use super::element_operation::ElementOperation;
use super::evaluator::Evaluator;
use super::grant::Grant;
use super::operation::{Operation, See};
use super::prompts::{Outcome, Overflow};
use super::proof::{Authorized, Recorded};
use super::record::{CallRecord, Necessity};
use super::refusal::Refusal;
use super::requirement::{CallSite, Evaluated, Requirement, Status};
use super::stops;
use super::wording::Question;
use crate::audit::{Approval, Stage};
use crate::error::{Code, Result};
use crate::model::client::ClientName;
use crate::model::tab::{Tab, TabId};
use crate::model::web::Origin;
use crate::platform::deadline::Deadline;
use crate::platform::sync::{epoch_millis, lock};
use crate::policy::{Effect, Policies, Query, Request, Verdict};
use crate::sanitize::{Clean, Redaction};
use crate::wire::Hello;
use crate::wire::command::Fault;
use crate::wire::ui::{Choice, Recent};

pub struct Authorizer<'a> {
    pub(super) authority: &'a Authority,
    /// Who calls which tool.
    pub(super) caller: Query,
    /// A digest of the tool and its arguments, by which a retry finds its prompt.
    pub(super) digest: [u8; 32],
    pub(super) deadline: Deadline,
    pub(super) record: Mutex<CallRecord>,
    /// What the user has approved for this call's steps.
    approvals: Mutex<Vec<Grant>>,
    pub(super) admitted: Mutex<Vec<Request>>,
}

/// The proof, or the requirements as evaluated if one of them is not met.
type Decided<T> = std::result::Result<Authorized<T>, Vec<Evaluated>>;

impl<'a> Authorizer<'a> {
    pub fn new(
        authority: &'a Authority,
        client: ClientName,
        tool: &str,
        digest: [u8; 32],
        deadline: Deadline,
    ) -> Self {
        let (caller, record) =
            (Query::new(client, tool, Effect::Inspect), CallRecord::new().into());
        let (approvals, admitted) = Default::default();
        Self { authority, caller, digest, deadline, record, approvals, admitted }
    }

    pub fn client(&self) -> &ClientName {
        &self.caller.client
    }

    pub fn in_browser(&self, Hello { run, profile, .. }: Hello) -> CallSite {
        CallSite {
            run,
            base: Query { profile, ..self.caller.clone() },
            tab: None,
            page: None,
            lifted: Vec::new(),
        }
    }

    pub fn in_tab(&self, tab: &Tab) -> CallSite {
        let base = Query {
            profile: tab.profile.clone(),
            top: Some(tab.url.origin().clone()),
            own_tab: tab.info.owner.as_deref() == Some(self.client().as_str()),
            ..self.caller.clone()
        };
        CallSite {
            run: tab.id.run(),
            base,
            tab: Some(tab.id),
            page: Some(tab.url.clone()),
            lifted: Vec::new(),
        }
    }

    /// The policies on disk now. Older ones never stand in for a broken file.
    pub fn policies(&self) -> Result<Arc<Policies>> {
        let policies = self.authority.policies.current().map_err(|error| {
            Code::PolicyInvalid.because(format!(
                "{error}. Every call is refused until the user mends it; `chrome-browser-mcp \
                 policy check` shows how."
            ))
        })?;
        lock(&self.record).policy_hash = Some(policies.hash().to_owned());
        Ok(policies)
    }

    /// Allows, asks or denies. After each answer the operation is decided again, since the policy
    /// may have changed while the user was being asked.
    pub async fn authorize<O: Operation>(
        &self,
        site: &CallSite,
        operation: &O,
    ) -> Result<Authorized<O::Proof>> {
        let until = self.deadline.wait_until(self.authority.approval_wait);
        loop {
            match self.decide(site, operation, Necessity::Required)? {
                Ok(authorized) => return Ok(authorized),
                Err(evaluated) => self.ask(site, evaluated, until).await?,
            }
        }
    }

    /// Like [`Self::authorize`], but refuses where that would ask.
    pub fn authorize_unasked<O: Operation>(
        &self,
        site: &CallSite,
        operation: &O,
    ) -> Result<Authorized<O::Proof>> {
        self.decide(site, operation, Necessity::Required)?.or_else(|evaluated| {
            self.refuse(site, Refusal::Unasked, self.to_ask(site, evaluated)?.first())
        })
    }

    /// For a tab or frame that is left out unless the policy allows it without asking.
    pub fn authorize_optional<O: Operation>(
        &self,
        site: &CallSite,
        operation: &O,
    ) -> Result<Option<Authorized<O::Proof>>> {
        Ok(self.decide(site, operation, Necessity::Optional)?.ok())
    }

    /// Whether the operation would be allowed without a prompt. It authorizes nothing.
    pub fn would_allow(&self, site: &CallSite, operation: &ElementOperation) -> Result<bool> {
        self.with_evaluator(site, |evaluator| {
            let mut requirements = operation.requirements().into_iter();
            requirements.all(|requirement| evaluator.evaluate(requirement).status.allows())
        })
    }

    /// Asks about several steps in one prompt. It authorizes nothing: each step is decided again
    /// in its turn.
    pub async fn ask_ahead(&self, site: &CallSite, steps: &[&ElementOperation]) -> Result<()> {
        let until = self.deadline.wait_until(self.authority.approval_wait);
        loop {
            let evaluated = self.with_evaluator(site, |evaluator| {
                let evaluated = evaluate_ahead(evaluator, steps);
                self.note(evaluator, &evaluated, Necessity::Required);
                evaluated
            })?;
            if evaluated.iter().all(|evaluated| evaluated.status.allows()) {
                return Ok(());
            }
            self.ask(site, evaluated, until).await?;
        }
    }

    /// Writes the call's decisions to the audit log, before the step that they allow runs.
    pub fn record<T>(&self, Authorized(proof): Authorized<T>) -> Result<Recorded<T>> {
        self.append(Stage::Acting).map(|()| Recorded(proof))
    }

    /// An approval to act on an element belongs to one step. Once that is sent, it covers only one
    /// button of a dialog that the step opens.
    pub fn spend_approvals(&self, operation: &ElementOperation) {
        let Some((element, decided)) = &operation.element else { return };
        let (mut approvals, mut confirmations) =
            (lock(&self.approvals), lock(&self.authority.confirmations));
        let opener = decided.effects.on.setting.as_ref().and_then(|own| own.opened_by.as_deref());
        if operation.presses() {
            confirmations.retain(|grant| grant.is_live() && !grant.confirms(opener));
        }
        let spent: Vec<_> =
            approvals.extract_if(.., |grant| grant.is_for_element(&element.handle)).collect();
        confirmations.extend(
            spent.into_iter().filter(|_| operation.presses()).filter_map(Grant::into_confirmation),
        );
    }

    /// The user approves "Pay" for the form as it stands, not for what is typed into it next.
    pub fn withdraw_approvals_on(&self, tab: TabId) {
        self.authority.prompts.withdraw_for_change(tab, self.client(), self.digest);
    }

    /// Writes the call's closing record. `outcome` is `ok` or an error code.
    pub fn finish(&self, outcome: &str, redactions: BTreeMap<String, u32>) -> Result<()> {
        let record = lock(&self.record);
        self.authority.add_recent(Recent {
            time: epoch_millis(Duration::ZERO),
            client: self.client().to_string(),
            tool: self.caller.tool.clone(),
            origin: record.origin.as_ref().map(ToString::to_string),
            verdict: record.verdict.unwrap_or(Verdict::Deny),
            outcome: outcome.to_owned(),
        });
        drop(record);
        let duration = self.deadline.elapsed();
        self.append(Stage::Done { outcome: outcome.to_owned(), redactions, duration })
    }

    /// A page chooses where its links lead, so an origin is sanitized as that page's text.
    pub fn sanitize_origin(&self, site: &CallSite, origin: &Origin) -> Clean {
        let of_page = site.page.as_ref().and_then(|page| {
            self.with_evaluator(site, |evaluator| prove(evaluator, &See(page)).1).ok()?
        });
        of_page.unwrap_or_else(|| Redaction::secrets().into()).url(&origin.to_string())
    }

    fn decide<O: Operation>(
        &self,
        site: &CallSite,
        operation: &O,
        necessity: Necessity,
    ) -> Result<Decided<O::Proof>> {
        self.with_evaluator(site, |evaluator| {
            let (evaluated, proof) = prove(evaluator, operation);
            self.note(evaluator, &evaluated, necessity);
            proof.map(Authorized).ok_or(evaluated)
        })
    }

    /// Returns once the operation is worth deciding again.
    async fn ask(&self, site: &CallSite, evaluated: Vec<Evaluated>, until: Instant) -> Result<()> {
        let (prompts, asks) = (&self.authority.prompts, self.to_ask(site, evaluated)?);
        let lifts = self.with_evaluator(site, |evaluator| stops::liftable(evaluator, &asks))?;
        let question =
            Question { call: self.digest, site, asks: &asks, lifts: &lifts, stopped: false };
        let id = prompts.raise(&question).map_err(|overflow| match overflow {
            Overflow::TooMany => Code::Busy.because(
                "Too many requests await the user's approval. Let the user answer those first.",
            ),
            Overflow::TooLong => Code::InvalidArgument.because(
                "This needs the user's approval, and is too long to show them. Send less at a time.",
            ),
        })?;

        let outcome = self.await_answer(&id, until).await;
        match outcome {
            Outcome::Pending => self.refuse(site, Refusal::Pending, asks.first()),
            Outcome::Answered(Choice::Deny) => self.refuse(site, Refusal::Declined, asks.first()),
            Outcome::Withdrawn => Ok(()),
            Outcome::Answered(choice) => {
                let granted = asks.iter().chain(lifts.iter().filter(|_| choice == Choice::Once));
                let grants = granted.map(|ask| Grant::for_request(ask, Deadline::CALL_LIMIT));
                lock(&self.approvals).extend(grants);
                Ok(())
            }
        }
    }

    /// Waits for a prompt's answer, and notes it in the call's record.
    pub(super) async fn await_answer(&self, id: &str, until: Instant) -> Outcome {
        lock(&self.record).approval = Some(Approval::Pending);
        // With too little time left to act, an answer is better kept for the retry.
        let too_late = Instant::now() > self.deadline.wait_until(Duration::from_secs(1));
        let outcome =
            if too_late { Outcome::Pending } else { self.authority.prompts.wait(id, until).await };
        lock(&self.record).approval = match outcome {
            Outcome::Pending => Some(Approval::Pending),
            Outcome::Withdrawn => None,
            Outcome::Answered(Choice::Once) => Some(Approval::Once),
            Outcome::Answered(Choice::Hour) => Some(Approval::Hour),
            Outcome::Answered(Choice::Always) => Some(Approval::Always),
            Outcome::Answered(Choice::Deny) => Some(Approval::Declined),
        };
        outcome
    }

    /// The requirements to ask about, each once. Fails if one is denied outright.
    fn to_ask(&self, site: &CallSite, evaluated: Vec<Evaluated>) -> Result<Vec<Evaluated>> {
        match evaluated.iter().find(|evaluated| evaluated.status == Status::Denied) {
            // A tab that may not be seen is treated as one that does not exist.
            Some(denied) if denied.query.effect == Effect::See => Err(Fault::TabNotFound.into()),
            Some(denied) => self.refuse(site, Refusal::Denied, Some(denied)),
            None => {
                let mut asks: Vec<Evaluated> = Vec::new();
                for ask in evaluated.into_iter().filter(|ask| ask.status == Status::Ask) {
                    if !asks.iter().any(|earlier| earlier.requirement == ask.requirement) {
                        asks.push(ask);
                    }
                }
                Ok(asks)
            }
        }
    }

    fn refuse<T>(&self, site: &CallSite, why: Refusal, refused: Option<&Evaluated>) -> Result<T> {
        let refused = refused.ok_or_else(|| Code::PolicyDenied.because("No rule permits it."))?;
        let origin = refused.query.origin.as_ref().map(|origin| self.sanitize_origin(site, origin));
        Err(why.error(refused, origin))
    }

    pub(super) fn with_evaluator<R>(
        &self,
        site: &CallSite,
        run: impl FnOnce(&Evaluator<'_>) -> R,
    ) -> Result<R> {
        let Authority { flows, site_grants, .. } = self.authority;
        let (policies, admitted) = (self.policies()?, lock(&self.admitted));
        let mut approvals = lock(&self.approvals).clone();
        approvals.extend_from_slice(&lock(&self.authority.confirmations));
        let (policies, approvals, admitted) = (&*policies, &*approvals, &**admitted);
        Ok(run(&Evaluator { policies, flows, site_grants, approvals, admitted, site }))
    }

    pub(super) fn note(
        &self,
        evaluator: &Evaluator<'_>,
        evaluated: &[Evaluated],
        necessity: Necessity,
    ) {
        let mut record = lock(&self.record);
        evaluated
            .iter()
            .for_each(|evaluated| record.note(evaluated, necessity, evaluator.policies));
    }

    fn append(&self, stage: Stage) -> Result<()> {
        let entry = lock(&self.record).entry(&self.caller, stage);
        self.authority.audit.append(&entry).map_err(|error| {
            tracing::error!(%error, "cannot write the audit log");
            Code::AuditFailed.because(format!(
                "The audit log cannot be written ({error}), and nothing runs unrecorded. Ask the \
                 user to check the disk."
            ))
        })
    }
}

/// Evaluates every requirement, and builds the proof if all are met.
fn prove<O: Operation>(
    evaluator: &Evaluator<'_>,
    operation: &O,
) -> (Vec<Evaluated>, Option<O::Proof>) {
    let mut evaluated = evaluate_all(evaluator, operation.requirements());
    if !evaluated.iter().all(|evaluated| evaluated.status.allows()) {
        return (evaluated, None);
    }
    let proof = operation.proof(evaluator, &evaluated).map_err(|denial| {
        if let Some(last) = evaluated.last_mut() {
            (last.decision, last.status) = (denial, Status::Denied);
        }
    });
    (evaluated, proof.ok())
}

/// A prompt shows only the steps that ask. A click that follows a step which it would not show is
/// left for its turn, when the user can see on the page what that step has filled in.
fn evaluate_ahead(evaluator: &Evaluator<'_>, steps: &[&ElementOperation]) -> Vec<Evaluated> {
    let (mut all, mut after_unshown) = (Vec::new(), false);
    for step in steps {
        let evaluated = evaluate_all(evaluator, step.requirements());
        let shown = evaluated.iter().any(|e| matches!(e.status, Status::Ask | Status::Approved));
        all.extend(evaluated.into_iter().filter(|e| {
            !after_unshown || e.status == Status::Denied || !e.requirement.depends_on_page()
        }));
        after_unshown |= !shown;
    }
    all
}

fn evaluate_all(evaluator: &Evaluator<'_>, requirements: Vec<Requirement>) -> Vec<Evaluated> {
    requirements.into_iter().map(|requirement| evaluator.evaluate(requirement)).collect()
}
