//! `wait_for`. It sees only what `read_tab` and `find_elements` would show.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::BREATH;
use crate::call::{Call, Code, MAX_TEXT, Page, PageText, Result, Source};
use crate::catalog::args::WaitFor;
use crate::sanitize::{Output, fold};
use crate::wire::page::{Intent, Sparse};

enum Condition {
    Text { folded: String, present: bool },
    Target(String),
}

/// A change in a child frame, or in style alone, is noticed this late at most.
const LOOK_AGAIN: Duration = Duration::from_millis(500);

pub async fn until(call: &Call<'_>, args: WaitFor) -> Result<Output> {
    let condition = match (args.text, args.text_gone, args.target) {
        (Some(text), None, None) => Condition::Text { folded: fold(&text.0), present: true },
        (None, Some(text), None) => Condition::Text { folded: fold(&text.0), present: false },
        (None, None, Some(target)) => Condition::Target(target.0),
        _ => {
            return Err(
                Code::InvalidArgument.because("Give exactly one of text, textGone and target.")
            );
        }
    };
    let until = call.wait_until(Duration::from_millis(args.timeout_ms.count() as u64));
    loop {
        let page = call.locate(args.tab_id).await?;
        let met = match look(call, &page, &condition, until).await {
            Err(error) if error.is_transient() => false,
            met => met?,
        };
        if met {
            let tab = call.show_landed(&call.in_tab(&page.tab), page.tab.info)?;
            return Ok(Output::object().with("tab", tab));
        }
        if Instant::now() >= until {
            return Err(Code::Timeout
                .because("It did not happen in time. Read the tab to see how it stands."));
        }
        sleep(BREATH).await;
    }
}

/// Whether the condition holds. If it does not, returns once it is worth looking again.
async fn look(call: &Call<'_>, page: &Page, condition: &Condition, until: Instant) -> Result<bool> {
    let wanted = if matches!(condition, Condition::Text { .. }) { MAX_TEXT } else { 0 };
    let text = call.fresh_text(page, wanted, false).await?;
    let met = match condition {
        Condition::Text { folded, present } if fold(&whole(&text)).contains(folded) => *present,
        Condition::Text { present: false, .. } if text.capped => {
            return Err(Code::InvalidArgument.because(
                "textGone: the page is too large to read to its end, so the text may still be there.",
            ));
        }
        // What has yet to arrive may hold the text.
        Condition::Text { present, .. } => {
            !present && text.frames.iter().all(|frame| frame.sparse != Some(Sparse::Loading))
        }
        Condition::Target(target) => !call.matches(page, target, &Intent::Point).await?.is_empty(),
    };
    if let Some(top) = text.frames.first().filter(|_| !met) {
        // Leaves time for one more look.
        let wait = until.saturating_duration_since(Instant::now() + 2 * BREATH).min(LOOK_AGAIN);
        call.changed(&top.view, &top.revision, wait).await;
    }
    Ok(met)
}

fn whole(text: &PageText) -> String {
    let mut whole = String::new();
    for piece in &text.pieces {
        match &piece.source {
            Source::Label(_) => whole.push('\n'),
            Source::Frame { index, range } => {
                let part = text.frames.get(*index).map(|frame| frame.document.slice(range.clone()));
                whole.push_str(part.unwrap_or_default().as_str());
            }
        }
    }
    whole
}
