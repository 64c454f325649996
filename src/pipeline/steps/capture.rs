//! Screenshots. Pixels escape redaction, so one is refused where it would show what the policy hides.

use super::stage::Plan;
use crate::authorize::{CallSite, TabOperation, View};
use crate::browser::Reply;
use crate::error::{Code, Result, ToolError};
use crate::model::tab::{Tab, TabId};
use crate::pipeline::call::Call;
use crate::pipeline::locate::Page;
use crate::pipeline::page_text::MAX_TEXT;
use crate::pipeline::request::Outcome;
use crate::pipeline::send::Sent;
use crate::pipeline::text::Extent;
use crate::sanitize::Output;
use crate::wire::command::{Fault, FrameInfo, Unavailable};
use crate::wire::page::Sparse;

pub async fn plan(call: &Call<'_>, id: TabId) -> Result<Plan> {
    let page = call.locate(id).await?;
    if !page.tab.info.active {
        return Err(Unavailable::Background.into());
    }
    let (showing, site) = (showable(call, &page).await?, call.authorizer.in_tab(&page.tab));
    let Page { tab, frames } = page;
    Ok(Plan { site, operation: TabOperation::Capture { tab, showing, frames } })
}

pub async fn observe(
    call: &Call<'_>,
    site: &CallSite,
    tab: Tab,
    frames: Vec<FrameInfo>,
    showing: &View,
    sent: Sent,
) -> Result<Outcome> {
    let Reply::Picture(picture) = sent.reply? else { return Err(ToolError::internal()) };
    // The page can have changed while the user was being asked.
    let page = Page { tab, frames };
    if showable(call, &page).await? != *showing {
        return Err(Fault::Moved.into());
    }
    let output = Output::object().with("tab", call.show_landed(site, page.tab.info)?);
    Ok(Outcome { output, jpeg: Some(picture.jpeg) })
}

/// What a screenshot would show, if all of it may be shown.
async fn showable(call: &Call<'_>, page: &Page) -> Result<View> {
    let mut text =
        call.fresh_text(page, &call.read_top(page).await?, Extent::new(MAX_TEXT, false)).await?;
    text.pdfs.check_capture()?;
    text.capped = !text.complete;
    if let Some((reason, why)) = text.bars_screenshot() {
        let advice = match text.frames.first().and_then(|top| top.sparse) {
            Some(Sparse::Canvas | Sparse::Media) => "Ask the user what it shows.",
            Some(Sparse::Loading | Sparse::Pdf) | None => "Use read_tab.",
        };
        let message = format!("A screenshot cannot be redacted, and {why}. {advice}");
        return Err(Code::PolicyDenied.because(message).with("reason", reason));
    }
    for frame in &text.frames {
        // The picture's words are known from the text, so flow control can follow them.
        call.show_part(&frame.reading, &frame.document, 0..100_000);
    }
    let frames = text.frames.iter().map(|frame| frame.reading.frame.clone()).collect();
    Ok(View { frames, withheld: text.withheld_out_of_view })
}
