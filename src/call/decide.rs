//! Puts a step to the policy, and to the user where the policy says to ask.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::{Call, Code, Result, ToolError};
use crate::approval::{Outcome, Question, Refusal};
use crate::audit::Approval;
use crate::browser::Link;
use crate::model::tab::{Tab, TabId};
use crate::model::web::{Origin, WebUrl};
use crate::platform::sync::lock;
use crate::policy::{
    Authorized, Consent, Effect, Judged, Policies, Query, Ruling, Scope, Standing, Ticket,
};
use crate::sanitize::{Clean, Output, Redaction};
use crate::wire::command::Fault;
use crate::wire::ui::Choice;

/// Where a step takes place: in which browser, and on which tab if there is one.
#[derive(Clone)]
pub struct Setting {
    pub run: u32,
    pub base: Query,
    pub tab: Option<TabId>,
    pub page: Option<WebUrl>,
}

impl Call<'_> {
    pub fn in_browser(&self, link: &Link) -> Setting {
        let hello = link.hello();
        Setting {
            run: hello.run,
            base: Query { profile: hello.profile, ..self.base.clone() },
            tab: None,
            page: None,
        }
    }

    pub fn in_tab(&self, tab: &Tab) -> Setting {
        let base = Query {
            profile: tab.profile.clone(),
            top: Some(tab.url.origin().clone()),
            own_tab: tab.info.owner.as_deref() == Some(self.client().as_str()),
            ..self.base.clone()
        };
        Setting { run: tab.id.run(), base, tab: Some(tab.id), page: Some(tab.url.clone()) }
    }

    /// The policies as they stand now: never stale ones in place of a broken file.
    pub fn policies(&self) -> Result<Arc<Policies>> {
        let policies = self.services.policies.current().map_err(|error| {
            Code::PolicyInvalid.because(format!(
                "{error}. Every call is refused until the user mends it; `chrome-browser-mcp \
                 policy check` shows how."
            ))
        })?;
        lock(&self.trail).policy_hash = Some(policies.hash().to_owned());
        Ok(policies)
    }

    /// Allows, asks or denies. After every answer the step is judged again, by the policy of then.
    pub async fn decide<T>(
        &self,
        setting: &Setting,
        step: impl Fn(&Scope<'_>) -> Ruling<T>,
    ) -> Result<Authorized<T>> {
        let wait = Duration::from_secs(self.services.config.approval_wait_seconds.into());
        let until = self.wait_until(wait);
        loop {
            match self.rule(setting, true, &step)? {
                Ruling { authorized: Some(authorized), .. } => return Ok(authorized),
                Ruling { judged, .. } => {
                    self.ask(setting, &self.asks(setting, judged)?, until).await?
                }
            }
        }
    }

    /// As [`Self::decide`], where no one is there to ask.
    pub fn decide_unasked<T>(
        &self,
        setting: &Setting,
        step: impl FnOnce(&Scope<'_>) -> Ruling<T>,
    ) -> Result<Authorized<T>> {
        let Ruling { judged, authorized } = self.rule(setting, true, step)?;
        match authorized {
            Some(authorized) => Ok(authorized),
            None => Err(self.refusal(
                setting,
                Code::PolicyDenied,
                "It needs the user's approval.",
                &self.asks(setting, judged)?,
            )),
        }
    }

    /// For a tab or frame that is left out if the policy does not plainly allow it.
    pub fn probe<T>(
        &self,
        setting: &Setting,
        step: impl FnOnce(&Scope<'_>) -> Ruling<T>,
    ) -> Result<Option<Authorized<T>>> {
        Ok(self.rule(setting, false, step)?.authorized)
    }

    pub fn scope<R>(&self, setting: &Setting, use_it: impl FnOnce(&Scope<'_>) -> R) -> Result<R> {
        Ok(use_it(&Scope {
            policies: &*self.policies()?,
            flows: &self.services.flows,
            consent: self,
            base: setting.base.clone(),
            guard: self.guard_id(),
        }))
    }

    fn rule<T>(
        &self,
        setting: &Setting,
        bears: bool,
        step: impl FnOnce(&Scope<'_>) -> Ruling<T>,
    ) -> Result<Ruling<T>> {
        self.scope(setting, |scope| {
            let ruling = step(scope);
            let mut trail = lock(&self.trail);
            for judged in &ruling.judged {
                let query = &judged.need.query;
                trail.note(judged, bears, || {
                    query.origin.as_ref().and_then(|_| scope.policies.redaction(query).ok())
                });
            }
            ruling
        })
    }

    /// Returns once the question is worth judging again.
    async fn ask(&self, setting: &Setting, asks: &[Judged], until: Instant) -> Result<()> {
        let approvals = &self.services.approvals;
        let question = Question {
            call: self.digest,
            run: setting.run,
            tab: setting.tab,
            base: &setting.base,
            asks,
        };
        let id = approvals.raise(&question).map_err(|refused| match refused {
            Refusal::Crowded => Code::Busy
                .because("Too many requests await the user's approval. Let the user answer those first."),
            Refusal::TooLong => Code::InvalidArgument
                .because("This needs the user's approval, and is too long to show them. Send less at a time."),
        })?;

        lock(&self.trail).approval = Some(Approval::Pending);
        // With too little time left to act, an answer is better kept for the retry.
        let too_late = Instant::now() > self.wait_until(Duration::from_secs(1));
        let choice = match if too_late {
            Outcome::Pending
        } else {
            approvals.wait(&id, until).await
        } {
            Outcome::Answered(choice) => choice,
            Outcome::Withdrawn => {
                lock(&self.trail).approval = None;
                return Ok(());
            }
            Outcome::Pending => {
                let next = "The user has been asked in the browser and has not answered yet. Tell \
                            them so; once they have, repeat this exact call.";
                return Err(self.refusal(setting, Code::ApprovalPending, next, asks));
            }
        };

        lock(&self.trail).approval = Some(match choice {
            Choice::Once => Approval::Once,
            Choice::Hour => Approval::Hour,
            Choice::Always => Approval::Always,
            Choice::Deny => Approval::Declined,
        });
        if choice == Choice::Deny {
            let next = "The user said no. Do not try again, or by another way.";
            return Err(self.refusal(setting, Code::ApprovalDeclined, next, asks));
        }
        let tickets = asks.iter().map(|ask| Ticket::new(&ask.need, &ask.decision));
        lock(&self.trail).tickets.extend(tickets);
        Ok(())
    }

    /// A page chooses where its links lead, so an origin is named under that page's redaction.
    pub(super) fn name_origin(&self, setting: &Setting, origin: &Origin) -> Clean {
        let rules = setting.page.as_ref().and_then(|page| {
            self.scope(setting, |scope| scope.see(page).authorized)
                .ok()?
                .map(Authorized::into_inner)
        });
        rules.unwrap_or_else(|| Redaction::secrets().into()).url(&origin.to_string())
    }

    /// The needs to ask about, unless one is denied outright.
    fn asks(&self, setting: &Setting, judged: Vec<Judged>) -> Result<Vec<Judged>> {
        match judged.iter().find(|judged| judged.standing == Standing::Denied) {
        // A tab that may not be seen is like one that is not there.
        Some(denied) if denied.need.query.effect == Effect::See => Err(Fault::TabNotFound.into()),
        Some(denied) => Err(self.refusal(setting,
            Code::PolicyDenied,
            "The user's policy forbids it, and only the user can change that. Do not look for a way around.",
            std::slice::from_ref(denied),
        )),
        None => {
            let mut asks: Vec<Judged> = Vec::new();
            for ask in judged.into_iter().filter(|judged| judged.standing == Standing::Ask) {
                if !asks.iter().any(|earlier| earlier.need == ask.need) {
                    asks.push(ask);
                }
            }
            Ok(asks)
        }
    }
    }

    /// Names what was refused, and by which rules and for what reasons.
    fn refusal(
        &self,
        setting: &Setting,
        code: Code,
        next: &'static str,
        refused: &[Judged],
    ) -> ToolError {
        let Some(Judged { need, decision, .. }) = refused.first() else {
            return code.because(next);
        };
        let action = need.query.effect.as_str();
        let origin = need.query.origin.as_ref().map(|origin| self.name_origin(setting, origin));
        let place = origin.as_ref().map_or("the browser", Clean::as_str);
        let rules = || decision.rules.iter().take(5);
        let cited: Vec<String> = rules()
            .map(|rule| match &rule.reason {
                Some(reason) => format!("rule \"{}\" ({reason})", rule.id),
                None => format!("rule \"{}\"", rule.id),
            })
            .collect();
        let why = match cited.as_slice() {
            [] => "no rule permits it".to_owned(),
            cited => cited.join(", "),
        };
        let listed = rules().map(|rule| {
            Output::object()
                .with("id", Clean::own(&rule.id))
                .with_some("reason", rule.reason.as_deref().map(Clean::own))
        });
        code.because(format!("`{action}` on {place}: {why}."))
            .advising(next)
            .with("action", action)
            .with("origin", origin)
            .with("rules", listed.collect::<Vec<_>>())
    }
}

impl Consent for Call<'_> {
    fn approved(&self, ticket: &Ticket) -> bool {
        lock(&self.trail).tickets.contains(ticket)
    }

    fn remembered(&self, query: &Query) -> bool {
        self.services.hour_grants.cover(query)
    }
}
