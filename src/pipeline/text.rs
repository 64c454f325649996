//! Fetches a page's text, only as far as it is needed.
//!
//! Reading on by offsets uses the same text while every frame says that nothing has changed, and
//! at least doubles it when it runs out. So a whole page costs time linear in its size.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;

use super::call::Call;
use super::locate::Page;
use super::page_text::{MAX_TEXT, PageText};
use super::state::CacheKey;
use crate::authorize::{Authorized, ReadFrame, Reading};
use crate::browser::note_flow;
use crate::error::Result;
use crate::sanitize::{HOLD_BACK, Pattern, Redaction};
use crate::wire::limits::READ_TIME_MS;
use crate::wire::page::Inquiry;

/// How much of a page to fetch.
#[derive(Clone, Copy)]
pub struct Extent {
    pub characters: usize,
    pub links: bool,
    time_ms: u32,
}

/// The child frames share as much again as the top frame may have, but each may have this much.
const MIN_FRAME_SHARE: usize = 100_000;
/// A client that has read far into a page is given longer: a millisecond for this many characters.
const SLOWEST_PER_MS: usize = 250;

impl Extent {
    pub fn new(characters: usize, links: bool) -> Self {
        Self { characters, links, time_ms: READ_TIME_MS }
    }
}

impl Call<'_> {
    /// The text at least up to `window.end`, if there is that much. From offset 0 it is always fresh.
    pub async fn text(
        &self,
        page: &Page,
        top: &Authorized<Reading>,
        window: &Range<usize>,
        links: bool,
    ) -> Result<Arc<PageText>> {
        let (client, cache) = (self.client().clone(), &self.services.texts);
        if window.start == 0 {
            // Whatever was kept is older than the first page that the client is about to get.
            cache.remove(&client, page.tab.id);
            return Ok(self.fresh_text(page, top, Extent::new(window.end, links)).await?.into());
        }
        let policy_hash = self.authorizer.policies()?.hash().to_owned();
        let key = CacheKey { client, tab: page.tab.id, policy_hash, frames: page.frames.clone() };
        if let Some(text) = cache.get(&key)
            && (text.complete || text.capped || text.len >= window.end)
            && self.still_holds(page, &text).await?
        {
            return Ok(text);
        }
        let characters = window.end.saturating_mul(2);
        let time_ms = READ_TIME_MS.max((characters.min(MAX_TEXT) / SLOWEST_PER_MS) as u32);
        let extent = Extent { characters, links: true, time_ms };
        let text = Arc::new(self.fresh_text(page, top, extent).await?);
        cache.insert(key, text.clone());
        Ok(text)
    }

    pub async fn fresh_text(
        &self,
        page: &Page,
        top: &Authorized<Reading>,
        Extent { characters, links, time_ms }: Extent,
    ) -> Result<PageText> {
        let share = (MAX_TEXT / page.frames.len().max(1)).max(MIN_FRAME_SHARE);
        let mut budget = characters.saturating_add(2 * HOLD_BACK + characters / 16);
        loop {
            let inquiry = |reading: &Reading| {
                let limit = if reading.frame.info.parent.is_none() { MAX_TEXT } else { share };
                let budget =
                    if reading.redaction.needs_whole_text() { limit } else { budget.min(limit) };
                Inquiry::Read { budget: budget as u32, links, time_ms }
            };
            let mut text = PageText::default();
            let mut visited = self.inquire_all(page, top, &inquiry).await?;
            text.pdfs = self.read_pdfs(page, &mut visited, &inquiry).await?;
            text.complete = text.add(visited);
            if text.complete || text.len >= characters {
                return Ok(text);
            }
            // A frame that stopped short of the budget has met another limit, which more cannot lift.
            if budget >= MAX_TEXT || text.stopped_at < budget {
                text.capped = true;
                return Ok(text);
            }
            budget = budget.saturating_mul(4);
        }
    }

    /// Returns when the frame differs from that revision, or after `wait`.
    pub async fn await_change(
        &self,
        reading: &Authorized<Reading>,
        revision: &str,
        wait: Duration,
    ) {
        self.inquire::<bool>(reading, changed(revision, wait)).await.ok();
    }

    /// Every frame is decided again, must get the same redaction, and must say that it is unchanged.
    async fn still_holds(&self, page: &Page, text: &PageText) -> Result<bool> {
        let (site, mut checks) = (self.authorizer.in_tab(&page.tab), Vec::new());
        for frame in &text.frames {
            let operation = ReadFrame { tab: &page.tab, frame: &frame.reading.frame };
            match self.authorizer.authorize_optional(&site, &operation)? {
                Some(reading) if same_rules(&reading.redaction, &frame.reading.redaction) => {
                    note_flow(self.flows(), &reading)?;
                    checks.push(async move {
                        let inquiry = changed(&frame.revision, Duration::ZERO);
                        self.inquire::<bool>(&reading, inquiry).await?.note_flow(self.flows())
                    });
                }
                _ => return Ok(false),
            }
        }
        Ok(join_all(checks).await.iter().all(|changed| matches!(changed, Ok(false))))
    }
}

fn changed(revision: &str, wait: Duration) -> Inquiry {
    let wait_ms = u32::try_from(wait.as_millis()).unwrap_or(u32::MAX);
    Inquiry::Changed { revision: revision.to_owned(), wait_ms }
}

fn same_rules(a: &Redaction, b: &Redaction) -> bool {
    (&a.kinds, &a.selectors) == (&b.kinds, &b.selectors)
        && a.patterns.iter().map(Pattern::as_str).eq(b.patterns.iter().map(Pattern::as_str))
}
