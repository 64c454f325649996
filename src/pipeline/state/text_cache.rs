//! The text of the pages that clients are reading by offsets.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::Instant;

use crate::model::client::ClientName;
use crate::model::tab::TabId;
use crate::pipeline::page_text::{MAX_TEXT, PageText};
use crate::platform::sync::lock;
use crate::wire::command::FrameInfo;

#[derive(Default)]
pub struct TextCache(Mutex<VecDeque<Cached>>);

/// A text is used again only if all of this is the same.
#[derive(Clone, PartialEq, Eq)]
pub struct CacheKey {
    pub client: ClientName,
    pub tab: TabId,
    /// Another policy may allow a frame that the text marks as withheld.
    pub policy_hash: String,
    pub frames: Vec<FrameInfo>,
    pub controls: bool,
}

struct Cached {
    key: CacheKey,
    read_at: Instant,
    text: Arc<PageText>,
    /// Before how many calls in a row the page had changed.
    changes: u32,
}

const MAX_CACHED: usize = 8;
/// Bounds how long a change that no observer reports, such as one by style rules alone, can lag.
const LIFE: Duration = Duration::from_secs(30);

impl TextCache {
    /// The text, and before how many calls in a row the page had changed.
    pub fn get(&self, key: &CacheKey) -> Option<(Arc<PageText>, u32)> {
        self.expire();
        let all = lock(&self.0);
        all.iter()
            .find(|cached| &cached.key == key)
            .map(|cached| (cached.text.clone(), cached.changes))
    }

    pub fn mark_unchanged(&self, key: &CacheKey) {
        let mut all = lock(&self.0);
        all.iter_mut().filter(|cached| &cached.key == key).for_each(|cached| cached.changes = 0);
    }

    pub fn insert(&self, key: CacheKey, text: Arc<PageText>, changes: u32) {
        self.remove(&key.client, key.tab);
        let mut all = lock(&self.0);
        all.push_front(Cached { key, read_at: Instant::now(), text, changes });
        while all.len() > MAX_CACHED
            || all.len() > 1 && all.iter().map(|cached| cached.text.len).sum::<usize>() > MAX_TEXT
        {
            all.pop_back();
        }
    }

    pub fn remove(&self, client: &ClientName, tab: TabId) {
        lock(&self.0).retain(|cached| (&cached.key.client, cached.key.tab) != (client, tab));
    }

    /// Frees the texts that are too old to be used.
    pub fn expire(&self) {
        lock(&self.0).retain(|cached| cached.read_at.elapsed() < LIFE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_not_used_under_another_policy_or_by_another_client() {
        let (client, policy_hash) = (ClientName::cli(), "a".to_owned());
        let key =
            CacheKey { client, tab: 1.into(), policy_hash, frames: Vec::new(), controls: false };
        let cache = TextCache::default();
        cache.insert(key.clone(), PageText::blank().into(), 0);
        assert!(cache.get(&key).is_some());
        assert!(cache.get(&CacheKey { policy_hash: "b".to_owned(), ..key.clone() }).is_none());
        assert!(cache.get(&CacheKey { client: ClientName::anonymous(), ..key }).is_none());
    }
}
