//! Screenshots. Pixels escape redaction, so one is refused where it would show what the policy hides.

use super::stage::Plan;
use crate::authorize::{CallSite, TabOperation};
use crate::browser::Reply;
use crate::error::{Code, Result, ToolError};
use crate::model::tab::{Frame, Tab, TabId};
use crate::pipeline::call::Call;
use crate::pipeline::locate::Page;
use crate::pipeline::page_text::MAX_TEXT;
use crate::pipeline::request::Outcome;
use crate::pipeline::send::Sent;
use crate::pipeline::text::Extent;
use crate::sanitize::Output;
use crate::wire::command::{Fault, FrameInfo, Unavailable};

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
    showing: &[Frame],
    sent: Sent,
) -> Result<Outcome> {
    let Reply::Picture(picture) = sent.reply? else { return Err(ToolError::internal()) };
    // The page can have changed while the user was being asked.
    let page = Page { tab, frames };
    if showable(call, &page).await? != showing {
        return Err(Fault::Moved.into());
    }
    let output = Output::object().with("tab", call.show_landed(site, page.tab.info)?);
    Ok(Outcome { output, jpeg: Some(picture.jpeg) })
}

/// The visible frames, if all that they show may be shown.
async fn showable(call: &Call<'_>, page: &Page) -> Result<Vec<Frame>> {
    let text =
        call.fresh_text(page, &call.read_top(page).await?, Extent::new(MAX_TEXT, false)).await?;
    let refuse = |reason: &'static str, why: &str| {
        let message = format!("A screenshot cannot be redacted, and {why}. Use read_tab.");
        Err(Code::PolicyDenied.because(message).with("reason", reason))
    };
    text.pdfs.check_capture()?;
    if text.withheld > 0 {
        return refuse("withheld_frame", "the page shows a frame that is withheld");
    }
    if text.frames.iter().any(|frame| frame.document.hides_custom()) {
        return refuse(
            "custom_redaction",
            "the page shows something that the user's own rules hide",
        );
    }
    if !text.complete {
        return refuse("too_large", "the page is too large to check");
    }
    for frame in &text.frames {
        // The picture's words are known from the text, so flow control can follow them.
        call.show_part(&frame.reading, &frame.document, 0..100_000);
    }
    Ok(text.frames.iter().map(|frame| frame.reading.frame.clone()).collect())
}
