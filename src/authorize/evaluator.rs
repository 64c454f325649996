//! Evaluates one requirement: gathers its facts, asks Cedar, and applies the user's grants.

use std::collections::BTreeSet;

use super::grant::{Grant, SiteGrants};
use super::requirement::{CallSite, Evaluated, Payload, Requirement, Status};
use crate::flow::Flows;
use crate::model::web::{Host, WebUrl};
use crate::policy::{Effect, Element, Policies, Query, Request, Verdict};
use crate::wire::page::{Facts, Handle, Setting};

/// Everything that one decision depends on.
pub struct Evaluator<'a> {
    pub policies: &'a Policies,
    pub flows: &'a Flows,
    pub site_grants: &'a SiteGrants,
    /// What the user has approved for this call.
    pub approvals: &'a [Grant],
    /// The stopped requests that the user has approved for this step.
    pub admitted: &'a [Request],
    pub site: &'a CallSite,
}

impl Evaluator<'_> {
    pub fn evaluate(&self, requirement: Requirement) -> Evaluated {
        let query = self.query(&requirement);
        let decision = self.policies.decide(&query);
        let approves = |grant: &Grant| grant.covers(Some(&requirement), &query, &decision);
        let is_lifted = query.effect == Effect::Send
            && decision.asking.iter().all(|rule| self.site.lifted.contains(rule));
        let status = match decision.verdict {
            Verdict::Allow => Status::Allowed,
            Verdict::Deny => Status::Denied,
            Verdict::Ask if self.approvals.iter().any(approves) => Status::Approved,
            Verdict::Ask if is_lifted => Status::Approved,
            Verdict::Ask if self.site_grants.cover(&query, &decision) => Status::Remembered,
            Verdict::Ask => Status::Ask,
        };
        Evaluated { requirement, query, decision, status }
    }

    fn query(&self, requirement: &Requirement) -> Query {
        let (base, resource) = (&self.site.base, requirement.resource.as_ref());
        let query = Query {
            effect: requirement.effect,
            has_read: self.flows.has_read(&base.client, resource.map(|url| url.origin().host())),
            carries: resource.map(|url| self.carries(requirement, url)).unwrap_or_default(),
            element: element(requirement),
            request: requirement.request.clone().filter(|_| requirement.effect == Effect::Send),
            ..base.clone()
        };
        match resource {
            Some(url) => query.at(url),
            None => query,
        }
    }

    fn carries(&self, requirement: &Requirement, url: &WebUrl) -> BTreeSet<Host> {
        let (client, host) = (&self.site.base.client, url.origin().host());
        match &requirement.payload {
            Payload::Nothing => BTreeSet::new(),
            Payload::Typed(text) => {
                let field = requirement.subject.element.as_ref().map(Handle::identity);
                self.flows.typed(client, host, &field.unwrap_or_default(), text)
            }
            Payload::Url => self.flows.carried_by_url(client, url),
            // What a page puts in its own URLs is not the client's doing, unless the client sent it.
            Payload::UrlAfter(sent) if sent.is_empty() => BTreeSet::new(),
            Payload::UrlAfter(sent) => {
                &self.flows.carried_by_url(client, url) & &self.flows.typed(client, host, "", sent)
            }
        }
    }
}

fn element(requirement: &Requirement) -> Option<Element> {
    let Facts { role, name, secret, submits, script, link, setting, .. } =
        requirement.facts.clone()?;
    let Setting { dialog, heading, ticked, .. } = setting.unwrap_or_default();
    let key = requirement.key.clone().unwrap_or_default();
    let leads_to = requirement.request.as_ref().map(|to| (to.method.clone(), to.address()));
    let (method, address) = leads_to.unwrap_or_default();
    let element = Element {
        role,
        name,
        secret,
        submits,
        script,
        link,
        key,
        dialog,
        heading,
        ticked,
        method,
        address,
    };
    Some(element.folded())
}
