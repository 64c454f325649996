//! Fetches a page's text, only as far as it is needed.

use std::time::Duration;

use super::call::Call;
use super::locate::Page;
use super::page_text::{MAX_TEXT, PageText};
use super::visited::{Child, Visited};
use crate::authorize::{Authorized, Reading};
use crate::error::Result;
use crate::sanitize::HOLD_BACK;
use crate::wire::limits::READ_TIME_MS;
use crate::wire::page::{Content, Inquiry};

/// How much of a page to fetch.
#[derive(Clone, Copy)]
pub struct Extent {
    pub characters: usize,
    pub links: bool,
    time_ms: u32,
}

/// Child frames are asked together for this much each. One that has more is then asked alone, so
/// that a page of many long frames cannot fill the memory.
const FRAME_SHARE: usize = 100_000;
/// A client that has read far into a page is given longer: a millisecond for this many characters.
const SLOWEST_PER_MS: usize = 250;

impl Extent {
    pub fn new(characters: usize, links: bool) -> Self {
        Self { characters, links, time_ms: READ_TIME_MS }
    }

    /// For a client that is reading on by offsets, and has come as far as `end`.
    pub fn ahead_of(end: usize) -> Self {
        let characters = end.saturating_mul(2);
        let time_ms = READ_TIME_MS.max((characters.min(MAX_TEXT) / SLOWEST_PER_MS) as u32);
        Self { characters, links: true, time_ms }
    }
}

impl Call<'_> {
    pub async fn fresh_text(
        &self,
        page: &Page,
        top: &Authorized<Reading>,
        extent: Extent,
    ) -> Result<PageText> {
        let characters = extent.characters;
        let mut budget = characters.saturating_add(2 * HOLD_BACK + characters / 16);
        loop {
            let mut visited = self.read_frame(page, top, extent, budget, MAX_TEXT).await?;
            self.read_long_frames(page, &mut visited, extent, budget).await;
            let pdfs =
                self.read_pdfs(page, &mut visited, &|reading| wanted(reading, budget)).await?;
            let mut text = PageText::new(visited, budget);
            text.pdfs = pdfs;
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

    /// Reads at most `limit` of a frame, and a share of each frame inside it.
    async fn read_frame(
        &self,
        page: &Page,
        frame: &Authorized<Reading>,
        Extent { links, time_ms, .. }: Extent,
        budget: usize,
        limit: usize,
    ) -> Result<Visited<Content>> {
        let inquiry = |reading: &Reading| {
            let limit = if reading.frame == frame.frame { limit } else { FRAME_SHARE };
            Inquiry::Read { budget: wanted(reading, budget).min(limit) as u32, links, time_ms }
        };
        self.inquire_all(page, frame, &inquiry).await
    }

    /// Reads on in the child frames that stopped at their share, in reading order.
    async fn read_long_frames(
        &self,
        page: &Page,
        top: &mut Visited<Content>,
        extent: Extent,
        budget: usize,
    ) {
        let mut left = MAX_TEXT;
        let mut stack: Vec<_> = top.children.iter_mut().rev().collect();
        while let Some(child) = stack.pop() {
            let Child::Read(frame) = child else { continue };
            let is_long = !frame.reply.complete && frame.reply.text.len() >= FRAME_SHARE;
            if is_long
                && wanted(&frame.reading, budget).min(left) > FRAME_SHARE
                && let Ok(longer) =
                    self.read_frame(page, &frame.reading, extent, budget, left).await
            {
                **frame = longer;
                left = left.saturating_sub(frame.reply.text.chars().count());
            }
            stack.extend(frame.children.iter_mut().rev());
        }
    }
}

pub fn changed(revision: &str, wait: Duration) -> Inquiry {
    let wait_ms = u32::try_from(wait.as_millis()).unwrap_or(u32::MAX);
    Inquiry::Changed { revision: revision.to_owned(), wait_ms }
}

fn wanted(reading: &Reading, budget: usize) -> usize {
    if reading.redaction.needs_whole_text() { MAX_TEXT } else { budget }
}
