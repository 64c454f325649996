//! What every call's authorizer shares: the policies, the user's answers, and the audit log.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::Instant;

use super::grant::{Grant, SiteGrants};
use super::prompts::Prompts;
use super::wording;
use crate::audit::AuditLog;
use crate::flow::Flows;
use crate::model::client::ClientName;
use crate::platform::config::Config;
use crate::platform::home::Home;
use crate::platform::sync::lock;
use crate::policy::{PolicyStore, Query, Verdict};
use crate::wire::ui::{GrantNote, Recent};

pub struct Authority {
    pub policies: PolicyStore,
    pub flows: Flows,
    pub prompts: Prompts,
    pub site_grants: SiteGrants,
    /// For the dialogs that approved steps may open.
    pub(super) confirmations: Mutex<Vec<Grant>>,
    pub(super) audit: AuditLog,
    /// How long a call waits for the user's answer.
    pub(super) approval_wait: Duration,
    /// When each client last called the user in.
    pub(super) hand_overs: Mutex<Vec<(ClientName, Instant)>>,
    /// The latest calls, newest first.
    recent: Mutex<VecDeque<Recent>>,
}

const MAX_RECENT: usize = 30;

impl Authority {
    /// `prompts_changed` is signalled whenever a prompt opens or closes.
    pub fn new(home: &Home, config: &Config, prompts_changed: watch::Sender<()>) -> Self {
        let has_read_for = Duration::from_secs(u64::from(config.has_read_minutes) * 60);
        Self {
            policies: PolicyStore::new(home, config.policy_dir(home)),
            flows: Flows::open(home, has_read_for),
            prompts: Prompts::new(prompts_changed),
            site_grants: SiteGrants::default(),
            confirmations: Mutex::default(),
            audit: AuditLog::new(home),
            approval_wait: Duration::from_secs(config.approval_wait_seconds.into()),
            hand_overs: Mutex::default(),
            recent: Mutex::default(),
        }
    }

    /// What a call would be told, for the popup. It authorizes nothing. `None` while the policy is
    /// invalid.
    pub fn preview(&self, query: &Query) -> Option<Verdict> {
        let decision = self.policies.current().ok()?.decide(query);
        let granted = decision.verdict == Verdict::Ask && self.site_grants.cover(query, &decision);
        Some(if granted { Verdict::Allow } else { decision.verdict })
    }

    pub fn list_site_grants(&self) -> Vec<GrantNote> {
        self.site_grants.live().iter().map(wording::grant_note).collect()
    }

    pub fn recent(&self) -> Vec<Recent> {
        lock(&self.recent).iter().cloned().collect()
    }

    pub(super) fn add_recent(&self, call: Recent) {
        let mut recent = lock(&self.recent);
        recent.truncate(MAX_RECENT - 1);
        recent.push_front(call);
    }
}
