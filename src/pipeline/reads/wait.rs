//! The conditions of `wait_for`. They see only what `read_tab` and `find_elements` would show.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::poll::{LOOK_AGAIN, POLL, pause};
use crate::authorize::{Authorized, Reading};
use crate::error::{Code, Result};
use crate::pipeline::call::Call;
use crate::pipeline::locate::Page;
use crate::pipeline::page_text::{MAX_TEXT, PageText, Source};
use crate::pipeline::request::Condition;
use crate::pipeline::text::Extent;
use crate::sanitize::{Output, match_key};
use crate::wire::input::Intent;
use crate::wire::page::Sparse;

/// Whether the condition holds. If it does not, this returns once it is worth looking again.
pub async fn fetch(
    call: &Call<'_>,
    page: &Page,
    top: &Authorized<Reading>,
    condition: Condition<'_>,
    timeout: Duration,
    until: Instant,
) -> Result<bool> {
    let spent_before = call.busy_time();
    let wanted = if matches!(condition, Condition::Target(_)) { 0 } else { MAX_TEXT };
    let text = call.fresh_text(page, top, Extent::new(wanted, false)).await?;
    let met = match condition {
        Condition::Text(wanted) => shows(&text, wanted),
        Condition::TextGone(unwanted) => !shows(&text, unwanted) && is_all_read(&text, until)?,
        Condition::Target(target) => {
            !call.matches(page, top, target, &Intent::Point).await?.targets.is_empty()
        }
    };
    if let Some(frame) = text.frames.first().filter(|_| !met) {
        // Leaves time for one more look.
        let (left, spent) =
            (until.saturating_duration_since(Instant::now() + 2 * POLL), call.busy_time());
        let earliest = Instant::now() + pause(timeout, left, spent, spent - spent_before);
        call.await_change(&frame.reading, &frame.revision, left.min(LOOK_AGAIN)).await;
        sleep_until(earliest).await;
        go_on(until)?;
    }
    Ok(met)
}

pub fn show(call: &Call<'_>, page: Page) -> Result<Output> {
    let tab = call.show_landed(&call.authorizer.in_tab(&page.tab), page.tab.info)?;
    Ok(Output::object().with("tab", tab))
}

/// Fails once the wait is over.
pub fn go_on(until: Instant) -> Result<()> {
    if Instant::now() < until {
        return Ok(());
    }
    Err(Code::Timeout.because("It did not happen in time. Read the tab to see how it stands."))
}

/// Text is gone only if everything that could hold it was read.
fn is_all_read(text: &PageText, until: Instant) -> Result<bool> {
    if text.capped || text.has_cut_frame {
        return Err(Code::InvalidArgument.because(
            "textGone: the page is too large to read to its end, so the text may still be there.",
        ));
    }
    if text.has_unread_frame && Instant::now() + 2 * POLL >= until {
        return Err(Code::Timeout.because(
            "A frame on the page did not answer, or there are too many, so the text may still be there.",
        ));
    }
    text.pdfs.check_all_read()?;
    let loading = text.frames.iter().any(|frame| frame.sparse == Some(Sparse::Loading));
    Ok(!loading && !text.pdfs.is_loading() && !text.has_unread_frame)
}

/// The text may be given as a read shows it, or as the page has it without the read's marks.
fn shows(text: &PageText, wanted: &str) -> bool {
    let (mut marked, mut unmarked) = (String::new(), String::new());
    for piece in &text.pieces {
        match &piece.source {
            Source::Label(_) => [&mut marked, &mut unmarked].into_iter().for_each(|t| t.push('\n')),
            Source::Frame { index, range } => {
                let Some(frame) = text.frames.get(*index) else { continue };
                let shown = frame.document.slice(range.clone());
                marked.push_str(shown.as_str());
                let bare = frame.document.without_marks(range.clone());
                unmarked.push_str(bare.as_deref().unwrap_or(shown.as_str()));
            }
        }
    }
    let wanted = match_key(wanted);
    match_key(&marked).contains(&wanted)
        || unmarked != marked && match_key(&unmarked).contains(&wanted)
}
