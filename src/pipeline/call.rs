//! The state of one tool call. The files beside this one add its methods, and no tool can reach it.

use std::sync::Mutex;
use std::time::Duration;

use super::services::Services;
use crate::authorize::{Authorized, Authorizer, Spawning};
use crate::browser::TabLock;
use crate::flow::Flows;
use crate::model::client::ClientName;
use crate::model::tab::TabId;
use crate::platform::deadline::Deadline;
use crate::platform::sync::lock;
use crate::wire::command::Acted;

pub struct Call<'a> {
    pub services: &'a Services,
    pub authorizer: Authorizer<'a>,
    pub deadline: Deadline,
    /// For each step that was sent, whether it happened.
    acted: Mutex<Vec<Acted>>,
    /// How long its inquiries have kept pages busy.
    busy: Mutex<Duration>,
    /// A form's fields are set under one lock, so that no other call gets between them.
    kept_lock: Mutex<Option<TabLock>>,
    /// The tab of a child agent that has not got its prompt yet. It is closed if the call ends first.
    pub starting_agent: Mutex<Option<(Authorized<Spawning>, TabId)>>,
    pub baseline: Mutex<Option<Baseline>>,
}

/// A page's text before the call's actions, as a digest of each line.
#[derive(Clone)]
pub struct Baseline {
    pub document: String,
    pub lines: Vec<u64>,
}

impl<'a> Call<'a> {
    pub fn new(services: &'a Services, client: ClientName, tool: &str, digest: [u8; 32]) -> Self {
        Self::within(services, client, tool, digest, Deadline::start())
    }

    pub fn within(
        services: &'a Services,
        client: ClientName,
        tool: &str,
        digest: [u8; 32],
        deadline: Deadline,
    ) -> Self {
        Self {
            services,
            authorizer: Authorizer::new(&services.authority, client, tool, digest, deadline),
            deadline,
            acted: Mutex::default(),
            busy: Mutex::default(),
            kept_lock: Mutex::default(),
            starting_agent: Mutex::default(),
            baseline: Mutex::default(),
        }
    }

    pub fn client(&self) -> &ClientName {
        self.authorizer.client()
    }

    pub fn flows(&self) -> &Flows {
        &self.services.authority.flows
    }

    pub fn add_busy_time(&self, milliseconds: u32) {
        *lock(&self.busy) += Duration::from_millis(milliseconds.into());
    }

    pub fn busy_time(&self) -> Duration {
        *lock(&self.busy)
    }

    /// Waits for the tab's lock, unless this call holds it already. With `keep`, the call holds it
    /// until it ends or locks another tab.
    pub async fn lock_tab(&self, tab: Option<TabId>, keep: bool) -> TabLock {
        let kept = lock(&self.kept_lock).take().filter(|kept| kept.tab() == tab);
        let tab_lock = match kept {
            Some(kept) => kept,
            None => self.services.tab_locks.lock(tab).await,
        };
        *lock(&self.kept_lock) = keep.then(|| tab_lock.clone());
        tab_lock
    }

    /// Notes that a step is being sent. It counts as `unknown` until the function that this returns
    /// says otherwise, since the call can be cancelled or run out of time in between.
    pub fn begin_step(&self) -> impl FnOnce(Acted) {
        let mut steps = lock(&self.acted);
        let index = steps.len();
        steps.push(Acted::Unknown);
        move |acted| lock(&self.acted).get_mut(index).into_iter().for_each(|step| *step = acted)
    }

    /// Whether any of the call's steps happened.
    pub fn acted(&self) -> Acted {
        let steps = lock(&self.acted);
        [Acted::Yes, Acted::Unknown]
            .into_iter()
            .find(|acted| steps.contains(acted))
            .unwrap_or(Acted::No)
    }
}
