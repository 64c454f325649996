//! Reads a page by offsets, in time linear in its size.
//!
//! Later offsets use the same text while every frame says that nothing has changed, and at least
//! double it when it runs out. After a change the page is read again, but only so often.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;

use super::call::Call;
use super::locate::Page;
use super::page_text::PageText;
use super::state::CacheKey;
use super::text::{Extent, changed};
use crate::authorize::{Authorized, ReadFrame, Reading};
use crate::browser::note_flow;
use crate::error::Result;
use crate::sanitize::{Pattern, Redaction};

pub struct Paged {
    pub text: Arc<PageText>,
    /// The text before the window is not what the client was given.
    pub shifted: bool,
    /// The page keeps changing, so this is the text of an earlier call.
    pub outdated: bool,
}

#[derive(PartialEq, Eq)]
enum Validity {
    Current,
    Changed,
    /// A frame is now decided or redacted differently, or does not answer.
    Void,
}

/// A page that has changed before this many calls in a row is not read again for each further one.
const MAX_CHANGES: u32 = 2;

impl Call<'_> {
    /// The text at least up to `window.end`, if there is that much. From offset 0 it is always fresh.
    pub async fn text(
        &self,
        page: &Page,
        top: &Authorized<Reading>,
        window: &Range<usize>,
        extent: Extent<'_>,
    ) -> Result<Paged> {
        let (client, tab) = (self.client(), page.tab.id);
        let (text, outdated) = match window.start {
            0 => {
                // Whatever was kept is older than the first page that the client is about to get.
                self.services.texts.remove(client, tab);
                (self.fresh_text(page, top, extent).await?.into(), false)
            }
            _ => self.later_text(page, top, extent).await?,
        };
        let shifted = self.services.bookmarks.advance(client, tab, &text, window);
        Ok(Paged { text, shifted, outdated })
    }

    /// The text, and whether the page has changed since it was read.
    async fn later_text(
        &self,
        page: &Page,
        top: &Authorized<Reading>,
        extent: Extent<'_>,
    ) -> Result<(Arc<PageText>, bool)> {
        let (client, cache) = (self.client().clone(), &self.services.texts);
        let policy_hash = self.authorizer.policies()?.hash().to_owned();
        let key = CacheKey {
            client,
            tab: page.tab.id,
            policy_hash,
            frames: page.frames.clone(),
            controls: extent.controls,
        };
        let mut changes = 0;
        if let Some((text, earlier_changes)) = cache.get(&key) {
            let validity = self.validity(page, &text).await?;
            if validity == Validity::Changed {
                changes = earlier_changes + 1;
            }
            let suffices = text.complete || text.capped || text.len >= extent.characters;
            if suffices && validity == Validity::Current {
                cache.mark_unchanged(&key);
                return Ok((text, false));
            }
            if suffices && changes > MAX_CHANGES {
                return Ok((text, true));
            }
        }
        let text = Arc::new(self.fresh_text(page, top, extent.doubled()).await?);
        cache.insert(key, text.clone(), changes);
        Ok((text, false))
    }

    /// Every frame is decided again, must get the same redaction, and is asked whether it changed.
    async fn validity(&self, page: &Page, text: &PageText) -> Result<Validity> {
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
                _ => return Ok(Validity::Void),
            }
        }
        Ok(match join_all(checks).await.into_iter().collect::<Result<Vec<bool>>>() {
            Ok(changed) if changed.contains(&true) => Validity::Changed,
            Ok(_) => Validity::Current,
            Err(_) => Validity::Void,
        })
    }
}

fn same_rules(a: &Redaction, b: &Redaction) -> bool {
    (&a.kinds, &a.selectors) == (&b.kinds, &b.selectors)
        && a.patterns.iter().map(Pattern::as_str).eq(b.patterns.iter().map(Pattern::as_str))
}
