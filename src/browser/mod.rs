//! The links to the browsers: one for each profile that runs the extension.

mod link;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::{Instant, sleep};

pub use self::link::{Link, LinkError, Pipe, Responder};
use crate::platform::sync::lock;

pub struct Browsers {
    links: Mutex<Vec<Arc<Link>>>,
    /// Until then, a browser that is missing may only be reconnecting.
    unsettled_until: Mutex<Instant>,
}

/// How long an extension takes to come back after its worker has died, and after a takeover.
const RECONNECTING: Duration = Duration::from_secs(4);
const TAKING_OVER: Duration = Duration::from_secs(1);

impl Default for Browsers {
    fn default() -> Self {
        Self { links: Mutex::default(), unsettled_until: Mutex::new(Instant::now() + TAKING_OVER) }
    }
}

impl Browsers {
    /// A link that claims a run replaces the one that had it: the extension has reconnected.
    pub fn add(&self, link: Arc<Link>) {
        let mut links = lock(&self.links);
        links.retain(|other| other.run() != link.run());
        links.push(link);
        links.sort_by_key(|link| link.run());
    }

    pub fn remove(&self, link: &Arc<Link>) {
        lock(&self.links).retain(|other| !Arc::ptr_eq(other, link));
        *lock(&self.unsettled_until) = Instant::now() + RECONNECTING;
    }

    pub fn all(&self) -> Vec<Arc<Link>> {
        lock(&self.links).clone()
    }

    pub fn by_run(&self, run: u32) -> Option<Arc<Link>> {
        lock(&self.links).iter().find(|link| link.run() == run).cloned()
    }

    /// Gives a missing browser its moment to return, so that its tabs are not taken for closed.
    pub async fn wait_for(&self, run: u32) {
        while self.by_run(run).is_none() && Instant::now() < *lock(&self.unsettled_until) {
            sleep(Duration::from_millis(25)).await;
        }
    }
}
