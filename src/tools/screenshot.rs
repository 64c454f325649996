//! `screenshot`. Pixels escape redaction, so it is refused where they would show what the policy hides.

use crate::call::{Call, Code, MAX_TEXT, Page, Result};
use crate::model::tab::{Frame, TabId};
use crate::sanitize::{Clean, Output, Sanitized};
use crate::wire::command::{Fault, Picture, Unavailable};

pub async fn take(call: &Call<'_>, id: TabId) -> Result<Sanitized> {
    let _turn = call.turn(id).await;
    let page = call.locate(id).await?;
    if !page.tab.info.active {
        return Err(Unavailable::Background.into());
    }
    let showing = showable(call, &page).await?;
    let documents: Vec<String> = page.frames.iter().map(|frame| frame.document.clone()).collect();
    let setting = call.in_tab(&page.tab);
    let acting =
        call.decide(&setting, |scope| scope.capture(&page.tab, &showing, &documents)).await?;
    let picture: Picture = call.perform(acting).await?;

    // The page can have changed while the user was being asked.
    if showable(call, &page).await? != showing {
        return Err(Fault::Moved.into());
    }
    let output = Output::object().with("tab", call.show_landed(&setting, page.tab.info)?);
    Sanitized::image(output, picture.jpeg)
        .ok_or_else(|| Fault::Internal { message: "the capture is no JPEG".to_owned() }.into())
}

/// The visible frames, if all that they show may be shown.
async fn showable(call: &Call<'_>, page: &Page) -> Result<Vec<Frame>> {
    let text = call.fresh_text(page, MAX_TEXT, false).await?;
    let refuse = |reason: &'static str, why: &str| {
        let message = format!("A screenshot cannot be redacted, and {why}. Use read_tab.");
        Err(Code::PolicyDenied.because(message).with("reason", reason))
    };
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
        let words: Clean = frame.document.slice(0..100_000);
        call.show_text(&frame.view, words);
    }
    Ok(text.frames.iter().map(|frame| frame.view.frame.clone()).collect())
}
