//! How far each client has read in each tab, to notice when the text before that point changes.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Mutex;

use crate::model::client::ClientName;
use crate::model::tab::TabId;
use crate::pipeline::page_text::PageText;
use crate::platform::sync::lock;

#[derive(Default)]
pub struct Bookmarks(Mutex<VecDeque<Bookmark>>);

struct Bookmark {
    client: ClientName,
    tab: TabId,
    end: usize,
    /// Of the sanitized text up to `end`, so a change to hidden or redacted text does not show.
    digest: u64,
}

const MAX_BOOKMARKS: usize = 256;

impl Bookmarks {
    /// Moves the bookmark to the end of `window`. True if the client is reading on, and the text up
    /// to the old bookmark is no longer the same.
    pub fn advance(
        &self,
        client: &ClientName,
        tab: TabId,
        text: &PageText,
        window: &Range<usize>,
    ) -> bool {
        let mut all = lock(&self.0);
        let index = all.iter().position(|old| (&old.client, old.tab) == (client, tab));
        let old = index.and_then(|index| all.remove(index)).filter(|_| window.start > 0);

        let end = window.end.min(text.len);
        all.push_front(Bookmark { client: client.clone(), tab, end, digest: text.digest(end) });
        all.truncate(MAX_BOOKMARKS);
        // A text that was fetched only up to an earlier point cannot be compared.
        old.filter(|old| text.complete || text.len >= old.end)
            .is_some_and(|old| text.digest(old.end) != old.digest)
    }
}
