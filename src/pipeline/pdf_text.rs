//! Gives each frame that shows a PDF the file's text, which is then sanitized like any frame's.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tokio::time::{sleep, timeout_at};

use super::call::Call;
use super::locate::Page;
use super::page_text::MAX_TEXT;
use super::pdf_notes::{PdfNote, PdfNotes};
use super::visited::{Child, Visited};
use crate::authorize::{Authorized, Reading};
use crate::error::{Result, ToolError};
use crate::pdf::{self, Parsed};
use crate::wire::limits::{MAX_PDF_BYTES, PDF_CHUNK_BYTES};
use crate::wire::page::{Content, Inquiry, Sparse};
use crate::wire::pdf::{FetchFailure, PdfChunk};

/// How long a read waits for a file to arrive. The frame goes on fetching it for the next read.
const FETCH_PATIENCE: Duration = Duration::from_secs(15);
/// How long a read spends on all of a page's files.
const PATIENCE: Duration = Duration::from_secs(40);
const POLL: Duration = Duration::from_millis(25);

/// Why a frame gave no file.
enum Missing {
    Fetch(FetchFailure),
    Late,
    Frame(ToolError),
}

impl Call<'_> {
    /// Each text is cut at its frame's `budget`, as a page's would be.
    pub async fn read_pdfs(
        &self,
        page: &Page,
        visited: &mut Visited<Content>,
        budget: &(dyn Fn(&Reading) -> usize + Sync),
    ) -> Result<PdfNotes> {
        let (mut notes, mut stack) = (PdfNotes::default(), vec![visited]);
        let until = self.deadline.wait_until(PATIENCE);
        while let Some(Visited { reading, reply, children }) = stack.pop() {
            let is_pdf = reply.sparse == Some(Sparse::Pdf);
            if is_pdf && holds_only_viewer(page, reading) {
                children.clear();
                reply.layout.slots.clear();
            }
            stack.extend(children.iter_mut().rev().filter_map(|child| match child {
                Child::Read(child) => Some(&mut **child),
                _ => None,
            }));
            if !is_pdf {
                continue;
            }
            reply.layout.slots.iter_mut().for_each(|slot| slot.at = 0);
            reply.headings.clear();
            reply.links.clear();
            reply.text.clear();

            let entry = self.services.pdfs.entry(reading);
            let parsed = timeout_at(until, entry.get_or_try_init(|| self.parse_pdf(reading))).await;
            let has_patterns = !reading.redaction.patterns.is_empty();
            match parsed.unwrap_or(Err(Missing::Late)) {
                Ok(parsed) => {
                    fill(reply, parsed, budget(reading));
                    parsed
                        .caveats
                        .iter()
                        .for_each(|&each| notes.add(PdfNote::Parse(each), has_patterns));
                }
                Err(Missing::Fetch(reason)) => notes.add(PdfNote::Fetch(reason), has_patterns),
                Err(Missing::Frame(error)) if reading.frame.info.parent.is_none() => {
                    return Err(error);
                }
                Err(Missing::Late | Missing::Frame(_)) => notes.add(PdfNote::Late, has_patterns),
            }
        }
        Ok(notes)
    }

    async fn parse_pdf(
        &self,
        reading: &Authorized<Reading>,
    ) -> std::result::Result<Parsed, Missing> {
        // A slow server must not hold up other tabs' files, so the turn is taken once it has answered.
        let first = self.pdf_chunk(reading, 0);
        let first = timeout_at(self.deadline.wait_until(FETCH_PATIENCE), first).await;
        let (mut file, mut last) = first.unwrap_or(Err(Missing::Late))?;
        let _turn = self.services.pdfs.parsers.acquire().await;
        while !last {
            let more;
            (more, last) = self.pdf_chunk(reading, file.len()).await?;
            file.extend(more);
            if file.len() > MAX_PDF_BYTES as usize {
                return Err(Missing::Fetch(FetchFailure::TooLarge));
            }
        }
        Ok(pdf::parse(file, MAX_TEXT).await)
    }

    /// The bytes at that offset, and whether they are the last.
    async fn pdf_chunk(
        &self,
        reading: &Authorized<Reading>,
        offset: usize,
    ) -> std::result::Result<(Vec<u8>, bool), Missing> {
        loop {
            let reply = self.inquire(reading, Inquiry::Pdf { offset: offset as u32 }).await;
            match reply.and_then(|reply| reply.note_flow(self.flows())).map_err(Missing::Frame)? {
                PdfChunk::Pending => sleep(POLL).await,
                PdfChunk::Failed { reason } => return Err(Missing::Fetch(reason)),
                PdfChunk::Data { base64, last } => {
                    let bytes = BASE64_STANDARD.decode(base64).ok();
                    let bytes =
                        bytes.filter(|bytes| last || bytes.len() == PDF_CHUNK_BYTES as usize);
                    return Ok((bytes.ok_or_else(|| Missing::Frame(ToolError::internal()))?, last));
                }
            }
        }
    }
}

/// The viewer is a frame too, which Chrome lists only as `about:blank` while it starts. Any other
/// frame was put there by a page, and counts as it would on a page.
fn holds_only_viewer(page: &Page, reading: &Reading) -> bool {
    let inside = |frame| page.frames.iter().filter(move |info| info.parent == Some(frame));
    inside(reading.frame.info.frame)
        .all(|info| info.url == "about:blank" && inside(info.frame).count() == 0)
}

fn fill(reply: &mut Content, parsed: &Parsed, budget: usize) {
    reply.text = parsed.text.chars().take(budget).collect();
    reply.complete = reply.text.len() == parsed.text.len() && !parsed.capped;
    reply.estimate = parsed.text.chars().count() as u32;
    reply.hidden = parsed.hidden;
}
