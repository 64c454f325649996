//! The browsers that are connected.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::time::{Instant, sleep, timeout_at};

use super::link::{Link, LinkError};
use crate::platform::sync::lock;
use crate::wire::command::Tabs;

pub struct Browsers {
    links: Mutex<Vec<Arc<Link>>>,
    /// Until then, a browser that is missing may only be reconnecting.
    unsettled_until: Mutex<Instant>,
}

/// How long an extension takes to come back after its worker has died, and after a takeover.
const RECONNECTING: Duration = Duration::from_secs(4);
const TAKING_OVER: Duration = Duration::from_secs(1);
/// How long the other browsers have to list their tabs once one has, and how long one has that
/// left its last listing unanswered.
const GRACE: Duration = Duration::from_secs(2);
const GRACE_WHEN_OVERDUE: Duration = Duration::from_millis(200);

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

    /// Waits briefly for a missing browser to return, so that its tabs are not taken for closed.
    pub async fn wait_for(&self, run: u32) {
        while self.by_run(run).is_none() && Instant::now() < *lock(&self.unsettled_until) {
            sleep(Duration::from_millis(25)).await;
        }
    }
}

/// Each browser's tabs, or `None` for one that hangs or has gone. It fails only if none answers.
pub async fn tabs_of_each(
    links: &[Arc<Link>],
    current: bool,
    deadline: Instant,
) -> Result<Vec<Option<Tabs>>, LinkError> {
    let mut asking = FuturesUnordered::new();
    for (index, link) in links.iter().enumerate() {
        asking.push(async move { (index, link.tabs(current, deadline).await) });
    }
    let mut answers: Vec<Option<Tabs>> = links.iter().map(|_| None).collect();
    let (mut until, mut failure) = (deadline, LinkError::Timeout);
    while let Ok(Some((index, answer))) = timeout_at(until, asking.next()).await {
        match (answer, answers.get_mut(index)) {
            (Ok(tabs), Some(slot)) => *slot = Some(tabs),
            (Ok(_), None) => {}
            (Err(error), _) => {
                failure = error;
                continue;
            }
        }
        let mut silent = links.iter().zip(&answers).filter(|(_, answer)| answer.is_none());
        let all_overdue = silent.all(|(link, _)| link.is_overdue());
        until = until.min(Instant::now() + if all_overdue { GRACE_WHEN_OVERDUE } else { GRACE });
    }
    for (link, _) in links.iter().zip(&answers).filter(|(_, answer)| answer.is_none()) {
        link.mark_overdue();
    }
    if answers.iter().any(Option::is_some) { Ok(answers) } else { Err(failure) }
}
