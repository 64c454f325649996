//! Actions on one tab run one after another, in the order of their arrival.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::OwnedMutexGuard;

use crate::model::tab::TabId;
use crate::platform::sync::lock;

#[derive(Default)]
pub struct TabLocks(Mutex<HashMap<TabId, Weak<tokio::sync::Mutex<()>>>>);

/// The tab is locked until the last clone is dropped.
#[derive(Clone)]
pub struct TabLock(Option<(TabId, Arc<OwnedMutexGuard<()>>)>);

impl TabLocks {
    /// Waits for the tab's earlier actions. A step that opens a tab has none to wait for.
    pub async fn lock(&self, tab: Option<TabId>) -> TabLock {
        let Some(tab) = tab else { return TabLock(None) };
        let queue = {
            let mut queues = lock(&self.0);
            queues.retain(|_, queue| queue.strong_count() > 0);
            let queue = queues.get(&tab).and_then(Weak::upgrade).unwrap_or_default();
            queues.insert(tab, Arc::downgrade(&queue));
            queue
        };
        TabLock(Some((tab, queue.lock_owned().await.into())))
    }
}

impl TabLock {
    pub fn tab(&self) -> Option<TabId> {
        self.0.as_ref().map(|(tab, _)| *tab)
    }
}
