//! A page's sanitized text with its frames in place, read only as far as it is needed.
//!
//! Offsets count characters of this text, after redaction. Reading on by offsets reuses it while
//! every frame says that nothing has changed, and at least doubles it when it runs out, so a
//! whole page costs time linear in its size.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::Instant;

use super::{Call, Page, Result, Visited};
use crate::model::client::ClientName;
use crate::model::tab::TabId;
use crate::platform::sync::lock;
use crate::policy::{Authorized, Reading};
use crate::sanitize::{Clean, Document, HOLD_BACK, Pattern, Redaction};
use crate::wire::command::FrameInfo;
use crate::wire::page::{Content, Inquiry, Link, Sparse};

#[derive(Default)]
pub struct PageText {
    /// The top frame first.
    pub frames: Vec<FrameText>,
    pub pieces: Vec<Piece>,
    pub len: usize,
    /// Nothing follows.
    pub complete: bool,
    /// Something follows, but is past the limit.
    pub capped: bool,
    pub hidden: u32,
    pub withheld: u32,
    /// A guess at how much follows.
    unread: usize,
    /// How many bytes came from the frame that stopped short.
    stopped_at: usize,
}

pub struct FrameText {
    pub view: Authorized<Reading>,
    pub document: Document,
    pub language: String,
    pub description: String,
    pub sparse: Option<Sparse>,
    pub headings: Vec<(Range<usize>, u8)>,
    pub links: Vec<(Range<usize>, Link)>,
    pub revision: String,
}

/// A stretch of the whole text, which starts at `at`.
pub struct Piece {
    pub at: usize,
    pub source: Source,
}

pub enum Source {
    Frame { index: usize, range: Range<usize> },
    Label(Clean),
}

#[derive(Default)]
pub struct TextCache(Mutex<VecDeque<Cached>>);

struct Cached {
    key: (ClientName, TabId),
    policy_hash: String,
    frames: Vec<FrameInfo>,
    read_at: Instant,
    text: Arc<PageText>,
}

/// The most that is read of a top frame, in UTF-16 units.
pub const MAX_TEXT: usize = 4_000_000;
/// The child frames share as much again, but each may have this much.
const MIN_FRAME_SHARE: usize = 100_000;
/// How long a frame may be kept busy. A client that has read far into a page is given longer, at
/// this many characters for each millisecond.
const TIME_MS: usize = crate::wire::limits::READ_TIME_MS as usize;
const SLOWEST_PER_MS: usize = 250;
const MAX_CACHED: usize = 8;
/// Bounds how long a change that no observer reports, such as one by style rules alone, can lag.
const CACHE_LIFE: Duration = Duration::from_secs(30);

impl Call<'_> {
    /// The text at least up to `window.end`, if there is that much. From offset 0 it is always fresh.
    pub async fn text(
        &self,
        page: &Page,
        window: Range<usize>,
        links: bool,
    ) -> Result<Arc<PageText>> {
        if window.start == 0 {
            // Whatever was kept is older than the first page that the client is about to get.
            self.services.texts.remove(&(self.client().clone(), page.tab.id));
            return Ok(self.fresh_text(page, window.end, links).await?.into());
        }
        if let Some(text) = self.cached_text(page, window.end).await? {
            return Ok(text);
        }
        let policy_hash = self.policies()?.hash().to_owned();
        let wanted = window.end.saturating_mul(2);
        let time_ms = TIME_MS.max(wanted.min(MAX_TEXT) / SLOWEST_PER_MS);
        let text = Arc::new(self.text_within(page, wanted, true, time_ms).await?);
        self.services.texts.insert(Cached {
            key: (self.client().clone(), page.tab.id),
            policy_hash,
            frames: page.frames.clone(),
            read_at: Instant::now(),
            text: text.clone(),
        });
        Ok(text)
    }

    pub async fn fresh_text(&self, page: &Page, wanted: usize, links: bool) -> Result<PageText> {
        self.text_within(page, wanted, links, TIME_MS).await
    }

    async fn text_within(
        &self,
        page: &Page,
        wanted: usize,
        links: bool,
        time_ms: usize,
    ) -> Result<PageText> {
        let share = (MAX_TEXT / page.frames.len().max(1)).max(MIN_FRAME_SHARE);
        let mut budget = wanted.saturating_add(2 * HOLD_BACK + wanted / 16);
        loop {
            let ask = |view: &Reading| {
                let limit = if view.frame.info.parent.is_none() { MAX_TEXT } else { share };
                let budget =
                    if view.redaction.needs_whole_text() { limit } else { budget.min(limit) };
                Inquiry::Read { budget: budget as u32, links, time_ms: time_ms as u32 }
            };
            let mut text = PageText::default();
            text.complete = text.add(self.survey(page, &ask).await?);
            if text.complete || text.len >= wanted {
                return Ok(text);
            }
            // A frame that stopped short of the budget has met another limit, which more cannot lift.
            if budget >= MAX_TEXT || text.stopped_at < budget {
                return Ok(PageText { capped: true, ..text });
            }
            budget = budget.saturating_mul(4);
        }
    }

    /// Whether the frame differs from that revision, after waiting at most this long for it to.
    pub async fn changed(
        &self,
        view: &Authorized<Reading>,
        revision: &str,
        wait: Duration,
    ) -> bool {
        let wait_ms = u32::try_from(wait.as_millis()).unwrap_or(u32::MAX);
        let inquiry = Inquiry::Changed { revision: revision.to_owned(), wait_ms };
        self.inquire(view, inquiry).await.unwrap_or(true)
    }

    /// Every frame is decided again, and must get the same redaction.
    async fn cached_text(&self, page: &Page, wanted: usize) -> Result<Option<Arc<PageText>>> {
        let policies = self.policies()?;
        let kept = lock(&self.services.texts.0).iter().find_map(|cached| {
            let same = (&cached.key.0, cached.key.1) == (self.client(), page.tab.id)
                && cached.policy_hash == policies.hash()
                && cached.frames == page.frames
                && cached.read_at.elapsed() < CACHE_LIFE;
            same.then(|| cached.text.clone())
        });
        let Some(text) = kept.filter(|text| text.complete || text.capped || text.len >= wanted)
        else {
            return Ok(None);
        };
        let _top = self.view(page).await?;
        let mut checks = Vec::new();
        for frame in &text.frames {
            let step = |scope: &crate::policy::Scope<'_>| scope.read(&page.tab, &frame.view.frame);
            match self.probe(&self.in_tab(&page.tab), step)? {
                Some(view) if same_rules(&view.redaction, &frame.view.redaction) => {
                    self.note_read(&view)?;
                    checks.push(async move {
                        self.changed(&view, &frame.revision, Duration::ZERO).await
                    });
                }
                _ => return Ok(None),
            }
        }
        let changed = join_all(checks).await.contains(&true);
        Ok((!changed).then_some(text))
    }
}

impl PageText {
    /// The text of a page that failed to load.
    pub fn blank() -> Self {
        Self { complete: true, ..Self::default() }
    }

    /// Coarse while it is a guess, since it comes from lengths before redaction.
    pub fn total(&self) -> usize {
        if self.complete { self.len } else { (self.len + self.unread + 1).next_multiple_of(1_000) }
    }

    /// Adds a frame with its children in their places. False if its text stops short, in which
    /// case nothing may be added after it.
    fn add(&mut self, Visited { view, reply, children }: Visited<Content>) -> bool {
        let slots = reply.layout.slots.iter().filter(|slot| slot.visible).map(|slot| slot.at);
        let headings = reply.headings.iter().flat_map(|heading| [heading.start, heading.end]);
        let links = reply.links.iter().flat_map(|link| [link.start, link.end]);
        let marks: Vec<u32> = slots.chain(headings).chain(links).collect();
        let document = view.redaction.document(&reply.text, reply.complete, &marks);

        let mut marks = (0..marks.len()).map(|index| document.mark(index));
        let places: Vec<Option<usize>> = marks.by_ref().take(children.len()).collect();
        let mut span = || match (marks.next().flatten(), marks.next().flatten()) {
            (Some(start), end) => Some(start..end.unwrap_or(document.len()).max(start)),
            _ => None,
        };
        let headings = reply.headings.iter().filter_map(|h| Some((span()?, h.level))).collect();
        let links = reply.links.into_iter().filter_map(|link| Some((span()?, link))).collect();

        let redaction = view.redaction.clone();
        let (index, len) = (self.frames.len(), document.len());
        self.hidden = self.hidden.saturating_add(reply.hidden);
        self.unread += (reply.estimate as usize).saturating_sub(len);
        self.frames.push(FrameText {
            view,
            document,
            language: reply.language,
            description: reply.description,
            sparse: reply.sparse,
            headings,
            links,
            revision: reply.revision,
        });

        let mut from = 0;
        for (place, child) in places.into_iter().zip(children) {
            let Some(place) = place.map(|place| place.clamp(from, len)) else { continue };
            self.push(Source::Frame { index, range: from..place });
            from = place;
            if !self.add_child(child, &redaction) {
                return false;
            }
        }
        self.push(Source::Frame { index, range: from..len });
        self.stopped_at = reply.text.len();
        reply.complete
    }

    fn add_child(&mut self, child: Option<Visited<Content>>, parent: &Redaction) -> bool {
        let Some(child) = child else {
            self.withheld += 1;
            self.push(Source::Label(Clean::frame_withheld()));
            return true;
        };
        if child.reply.complete && child.reply.text.is_empty() && child.children.is_empty() {
            return self.add(child);
        }
        self.push(Source::Label(Clean::frame_start(child.view.frame.place.origin(), parent)));
        let complete = self.add(child);
        if complete {
            self.push(Source::Label(Clean::frame_end()));
        }
        complete
    }

    fn push(&mut self, source: Source) {
        let at = self.len;
        self.len += match &source {
            Source::Frame { range, .. } => range.len(),
            Source::Label(label) => label.as_str().chars().count(),
        };
        self.pieces.push(Piece { at, source });
    }
}

impl TextCache {
    /// Frees the texts that are too old to be used.
    pub fn expire(&self) {
        lock(&self.0).retain(|cached| cached.read_at.elapsed() < CACHE_LIFE);
    }

    fn remove(&self, key: &(ClientName, TabId)) {
        lock(&self.0).retain(|cached| &cached.key != key);
    }

    fn insert(&self, cached: Cached) {
        self.remove(&cached.key);
        let mut all = lock(&self.0);
        all.push_front(cached);
        while all.len() > MAX_CACHED
            || all.len() > 1 && all.iter().map(|cached| cached.text.len).sum::<usize>() > MAX_TEXT
        {
            all.pop_back();
        }
    }
}

fn same_rules(a: &Redaction, b: &Redaction) -> bool {
    (&a.kinds, &a.selectors) == (&b.kinds, &b.selectors)
        && a.patterns.iter().map(Pattern::as_str).eq(b.patterns.iter().map(Pattern::as_str))
}
