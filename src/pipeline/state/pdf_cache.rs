//! The text of the PDFs that were read lately, so that each is fetched and parsed once.
//!
//! It is kept as the file has it. Every read is still decided, and redacted under its own rules.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{OnceCell, Semaphore};
use tokio::time::Instant;

use crate::authorize::Reading;
use crate::model::tab::TabId;
use crate::pdf::Parsed;
use crate::platform::sync::lock;

pub struct PdfCache {
    /// The last used comes first.
    entries: Mutex<VecDeque<Entry>>,
    /// Bounds how many files and parsers are in memory at once.
    pub parsers: Semaphore,
}

struct Entry {
    key: Key,
    used_at: Instant,
    parsed: Arc<OnceCell<Parsed>>,
}

/// The tab, Chrome's id of the document, and its URL without the fragment.
type Key = (TabId, String, String);

const MAX_PARSERS: usize = 2;
const MAX_ENTRIES: usize = 64;
const MAX_BYTES: usize = 32 << 20;
const LIFE: Duration = Duration::from_secs(300);

impl Default for PdfCache {
    fn default() -> Self {
        Self { entries: Mutex::default(), parsers: Semaphore::new(MAX_PARSERS) }
    }
}

impl PdfCache {
    /// The place for this frame's text. Calls that find it empty take turns to fill it.
    pub fn entry(&self, reading: &Reading) -> Arc<OnceCell<Parsed>> {
        let info = &reading.frame.info;
        let url = info.url.split('#').next().unwrap_or_default();
        let key = (reading.tab, info.document.clone(), url.to_owned());
        let mut all = lock(&self.entries);
        let known = all.iter().position(|entry| entry.key == key).and_then(|at| all.remove(at));
        let parsed = known.map(|entry| entry.parsed).unwrap_or_default();
        all.push_front(Entry { key, used_at: Instant::now(), parsed: parsed.clone() });
        parsed
    }

    /// Frees the texts that are too old or too many.
    pub fn expire(&self) {
        let (mut all, mut bytes) = (lock(&self.entries), 0);
        all.truncate(MAX_ENTRIES);
        all.retain(|entry| {
            bytes += entry.parsed.get().map_or(0, |parsed| parsed.text.len());
            bytes <= MAX_BYTES && entry.used_at.elapsed() < LIFE
        });
    }
}
