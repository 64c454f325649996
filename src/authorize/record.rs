//! What a call has decided so far. Each of its entries in the audit log is made from this.

use super::requirement::{Evaluated, Status};
use crate::audit::{Approval, Check, Entry, LoggedRequest, Stage};
use crate::model::web::Origin;
use crate::platform::sync::arbitrary;
use crate::policy::{Effect, Policies, Query, Verdict};

pub struct CallRecord {
    id: u64,
    pub origin: Option<Origin>,
    pub policy_hash: Option<String>,
    pub verdict: Option<Verdict>,
    pub approval: Option<Approval>,
    pub requests: Vec<LoggedRequest>,
    checks: Vec<Check>,
    omitted: usize,
}

/// What it means for the call if a requirement is not met.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Necessity {
    /// The call fails. Such checks make the call's verdict.
    Required,
    /// A tab or frame is left out.
    Optional,
}

/// A wait decides the same things again and again, and a listing has as many checks as tabs.
const MAX_CHECKS: usize = 64;
/// Far more than the log keeps. A page can make its URL megabytes long.
const MAX_URL_PART: usize = 16 * 1024;

impl CallRecord {
    pub fn new() -> Self {
        Self {
            id: arbitrary(),
            origin: None,
            policy_hash: None,
            verdict: None,
            approval: None,
            requests: Vec::new(),
            checks: Vec::new(),
            omitted: 0,
        }
    }

    pub fn note(&mut self, evaluated: &Evaluated, necessity: Necessity, policies: &Policies) {
        let (mut query, verdict) = (evaluated.query.clone(), evaluated.decision.verdict);
        // Sending needs no permit, so a request that no pattern matches is no decision.
        if (query.effect, verdict) == (Effect::Send, Verdict::Allow) {
            return;
        }
        if necessity == Necessity::Required {
            self.verdict = self.verdict.max(Some(verdict));
            self.origin = self.origin.take().or_else(|| query.origin.clone());
        }
        if evaluated.status == Status::Remembered {
            self.approval.get_or_insert(Approval::Remembered);
        }
        for part in [&mut query.path, &mut query.fragment] {
            part.truncate(part.floor_char_boundary(MAX_URL_PART));
            part.shrink_to_fit();
        }
        if self.checks.iter().any(|check| check.verdict == verdict && check.query == query) {
            return;
        }
        // However many tabs come first, room is left for a withheld one, and then for an effect.
        let room = match (verdict, query.effect) {
            (Verdict::Allow, Effect::See | Effect::Read) => MAX_CHECKS,
            _ if necessity == Necessity::Required => 8 * MAX_CHECKS,
            _ => 2 * MAX_CHECKS,
        };
        if self.checks.len() >= room {
            self.omitted += 1;
            return;
        }
        let rules = evaluated.decision.rules.iter().map(|rule| rule.id.clone()).collect();
        let redaction =
            query.origin.as_ref().and_then(|_| policies.redaction(&evaluated.query).ok());
        self.checks.push(Check { query, verdict, rules, redaction });
    }

    /// `caller` gives the client and the tool.
    pub fn entry(&self, caller: &Query, stage: Stage) -> Entry {
        Entry {
            call: format!("{:016x}", self.id),
            client: caller.client.clone(),
            tool: caller.tool.clone(),
            origin: self.origin.clone(),
            policy_hash: self.policy_hash.clone(),
            verdict: self.verdict,
            checks: self.checks.clone(),
            omitted_checks: self.omitted,
            approval: self.approval,
            requests: self.requests.clone(),
            stage,
        }
    }
}
