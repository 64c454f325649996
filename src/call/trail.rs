//! What a call has decided and done so far, and its entries in the audit log.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::{Call, Code, Result};
use crate::audit::{Approval, Check, Entry, Stage};
use crate::model::web::Origin;
use crate::platform::sync::{epoch_millis, lock};
use crate::policy::{Effect, Judged, Standing, Ticket, Verdict};
use crate::sanitize::Redaction;
use crate::wire::command::Acted;
use crate::wire::ui::Recent;

#[derive(Default)]
pub struct Trail {
    pub origin: Option<Origin>,
    pub policy_hash: Option<String>,
    pub verdict: Option<Verdict>,
    pub approval: Option<Approval>,
    pub acted: Option<Acted>,
    /// What the user approved. It dies with the call.
    pub tickets: Vec<Ticket>,
    checks: Vec<Check>,
    omitted: usize,
}

/// A wait decides the same things again and again, and a listing has as many checks as tabs.
const MAX_CHECKS: usize = 64;
/// Far more than the log keeps. A page can make its URL megabytes long.
const MAX_URL_PART: usize = 16 * 1024;
const MAX_RECENT: usize = 30;

impl Trail {
    /// Checks that `bear` on the call make its verdict. The others only leave a tab or frame out.
    pub fn note(
        &mut self,
        judged: &Judged,
        bears: bool,
        redaction: impl FnOnce() -> Option<Arc<Redaction>>,
    ) {
        let (query, verdict) = (&judged.need.query, judged.decision.verdict);
        if bears {
            self.verdict = self.verdict.max(Some(verdict));
            self.origin = self.origin.take().or_else(|| query.origin.clone());
        }
        if judged.standing == Standing::Remembered {
            self.approval.get_or_insert(Approval::Remembered);
        }
        let mut query = query.clone();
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
            _ if bears => 8 * MAX_CHECKS,
            _ => 2 * MAX_CHECKS,
        };
        if self.checks.len() >= room {
            self.omitted += 1;
            return;
        }
        let rules = judged.decision.rules.iter().map(|rule| rule.id.clone()).collect();
        self.checks.push(Check { query, verdict, rules, redaction: redaction() });
    }
}

impl Call<'_> {
    /// Whether any of the call's actions happened.
    pub fn acted(&self) -> Acted {
        lock(&self.trail).acted.unwrap_or(Acted::No)
    }

    /// Writes the call's closing record. `outcome` is `ok` or an error code.
    pub fn finish(&self, outcome: &str, redactions: BTreeMap<String, u32>) -> Result<()> {
        let trail = lock(&self.trail);
        let mut recent = lock(&self.services.recent);
        recent.truncate(MAX_RECENT - 1);
        recent.push_front(Recent {
            time: epoch_millis(Duration::ZERO),
            client: self.client().to_string(),
            tool: self.base.tool.clone(),
            origin: trail.origin.as_ref().map(ToString::to_string),
            verdict: trail.verdict.unwrap_or(Verdict::Deny),
            outcome: outcome.to_owned(),
        });
        drop((trail, recent));
        let duration = self.started.elapsed();
        self.record(Stage::Done { outcome: outcome.to_owned(), redactions, duration })
    }

    pub(super) fn record(&self, stage: Stage) -> Result<()> {
        let trail = lock(&self.trail);
        let entry = Entry {
            call: format!("{:016x}", self.id),
            client: self.client().clone(),
            tool: self.base.tool.clone(),
            origin: trail.origin.clone(),
            policy_hash: trail.policy_hash.clone(),
            verdict: trail.verdict,
            checks: trail.checks.clone(),
            omitted_checks: trail.omitted,
            approval: trail.approval,
            stage,
        };
        self.services.audit.append(&entry).map_err(|error| {
            tracing::error!(%error, "cannot write the audit log");
            Code::AuditFailed.because(format!(
                "The audit log cannot be written ({error}), and nothing runs unrecorded. Ask the \
                 user to check the disk."
            ))
        })
    }
}
