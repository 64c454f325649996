//! What an action changed on a page: the lines of its sanitized text that are new.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::time::Duration;

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};
use tokio::time::Instant;

use super::extract::{extract, fit};
use crate::authorize::{Authorized, Reading};
use crate::error::Result;
use crate::pipeline::call::{Baseline, Call};
use crate::pipeline::locate::Page;
use crate::pipeline::page_text::PageText;
use crate::pipeline::request::Observation;
use crate::pipeline::text::Extent;
use crate::platform::sync::lock;
use crate::sanitize::{Clean, Output};

/// Changes further into a page than this many characters are not seen.
const MAX_COMPARED: usize = 200_000;
const MAX_SHOWN_BYTES: usize = 6_000;
const DIFF_TIME: Duration = Duration::from_millis(200);
/// A page that never rests is reported as it stands after this long.
pub const SETTLE_TIME: Duration = Duration::from_secs(3);

/// `None` while the page has not settled.
pub async fn fetch(
    call: &Call<'_>,
    page: &Page,
    top: &Authorized<Reading>,
    observation: Observation,
    until: Instant,
) -> Result<Option<Output>> {
    let document = &top.frame.info.document;
    let extent = |characters| Extent::new(characters, false).with_controls(true);
    match observation {
        Observation::Baseline => {
            let text = call.fresh_text(page, top, extent(MAX_COMPARED)).await?;
            let lines = lines(&text).into_iter().map(|(_, key)| key).collect();
            *lock(&call.baseline) = Some(Baseline { document: document.clone(), lines });
            Ok(Some(Output::object()))
        }
        Observation::Settle(quiet) => {
            let left = until.saturating_duration_since(Instant::now());
            let text = call.fresh_text(page, top, Extent::new(0, false)).await?;
            let Some(frame) = text.frames.first().filter(|_| !left.is_zero()) else {
                return Ok(Some(Output::object()));
            };
            let changed = call.await_change(&frame.reading, &frame.revision, quiet.min(left)).await;
            let is_busy = changed || page.fetching || call.locate(page.tab.id).await?.fetching;
            Ok((!is_busy).then(Output::object))
        }
        Observation::Changes => {
            let baseline = lock(&call.baseline).clone().filter(|old| old.document == *document);
            let wanted = if baseline.is_some() { MAX_COMPARED } else { MAX_SHOWN_BYTES };
            let text = call.fresh_text(page, top, extent(wanted)).await?;
            let changes = match baseline {
                Some(baseline) => difference(call, &baseline.lines, &text),
                None => start(call, page, &text)?,
            };
            Ok(Some(Output::object().with("changes", changes.omitting(0, text.withheld))))
        }
    }
}

/// The tab is given again, since it may have left its page only after the action returned.
fn start(call: &Call<'_>, page: &Page, text: &PageText) -> Result<Output> {
    let extract = extract(call, text, &fit(text, &(0..MAX_SHOWN_BYTES), MAX_SHOWN_BYTES), false);
    let tab = call.show_landed(&call.authorizer.in_tab(&page.tab), page.tab.info.clone())?;
    Ok(Output::object()
        .with("newPage", true)
        .with("tab", tab)
        .with("text", extract.text)
        .with("returnedCharacters", extract.returned)
        .with("truncated", extract.truncated))
}

fn difference(call: &Call<'_>, old: &[u64], text: &PageText) -> Output {
    let (places, new): (Vec<Range<usize>>, Vec<u64>) = lines(text).into_iter().unzip();
    let deadline = Some(std::time::Instant::now() + DIFF_TIME);
    let (mut parts, mut removed, mut room, mut next) = (Vec::new(), 0, MAX_SHOWN_BYTES, None);
    for edit in capture_diff_slices_deadline(Algorithm::Myers, old, &new, deadline) {
        if edit.tag() == DiffTag::Equal {
            continue;
        }
        removed += edit.old_range().len();
        let added = places.get(edit.new_range()).unwrap_or_default();
        let (Some(first), Some(last), None) = (added.first(), added.last(), next) else { continue };
        let window = fit(text, &(first.start..last.end), room);
        next = (window.end < last.end).then_some(window.end);
        let part = extract(call, text, &window, false).text;
        room = room.saturating_sub(part.as_str().len() + 5);
        parts.extend((!parts.is_empty()).then(Clean::gap).into_iter().chain([part]));
    }
    let note = match next {
        Some(offset) => {
            Some(Clean::own(&format!("More has changed: call read_tab with offset {offset}.")))
        }
        None if !text.complete => {
            Some(Clean::own("Only the start of this long page was compared."))
        }
        None => None,
    };
    Output::object()
        .with("text", Clean::concat(parts))
        .with("removedLines", removed)
        .with("truncated", next.is_some())
        .with_some("note", note)
}

/// Each line's place, and a digest of its text and controls. A line with a new ref counts as new.
fn lines(text: &PageText) -> Vec<(Range<usize>, u64)> {
    let whole = Clean::concat(text.parts(0..text.len));
    let (mut controls, mut start, mut lines) = (text.controls().peekable(), 0, Vec::new());
    for line in whole.as_str().split('\n') {
        let (end, mut hasher, mut is_empty) =
            (start + line.chars().count(), DefaultHasher::new(), line.is_empty());
        line.hash(&mut hasher);
        while let Some((_, control)) = controls.next_if(|(at, _)| *at <= end) {
            control.handle.identity().hash(&mut hasher);
            is_empty = false;
        }
        lines.extend((!is_empty).then(|| (start..end, hasher.finish())));
        start = end + 1;
    }
    lines
}
