//! Tells the model what a person could see on the page and the text lacks.

use crate::pipeline::paging::Paged;
use crate::sanitize::Clean;
use crate::wire::page::{Omitted, Sparse};

pub fn note(Paged { text, shifted, outdated }: &Paged) -> Option<Clean> {
    let mut sentences = Vec::new();
    if *shifted {
        sentences.push(
            "The page changed since the part that you read before, so this offset may skip or \
             repeat text. Read from offset 0 to see it as it is now.",
        );
    }
    if *outdated {
        sentences.push("The page keeps changing, so this part is as it was up to 30 s ago.");
    }
    if text.frames.is_empty() {
        sentences.push(
            "The page failed to load, so the tab is empty or shows the browser's error page.",
        );
    }
    if text.capped {
        sentences.push("The page is too large to read to its end.");
    }
    if text.has_cut_frame {
        sentences.push("A frame is too large to read to its end.");
    }
    if text.has_unread_frame {
        sentences.push(
            "A frame that is marked as withheld did not answer, or the page has too many frames. \
             Its text is missing.",
        );
    }
    let sparse = text.frames.first().and_then(|top| top.sparse);
    sentences.extend(sparse.map(about_sparse));
    let can_capture = text.bars_screenshot().is_none();
    if sparse == Some(Sparse::Canvas) {
        sentences.push(match can_capture {
            true => "A screenshot would show it.",
            false => "No screenshot of this page is allowed, so ask the user what it shows.",
        });
    }
    let pdfs = text.pdfs.note(can_capture);
    sentences.extend(pdfs.as_deref());
    for omitted in text.frames.iter().flat_map(|frame| &frame.omitted) {
        let said =
            *omitted == Omitted::Pictures && matches!(sparse, Some(Sparse::Canvas | Sparse::Media));
        if !said && !sentences.contains(&about_omitted(*omitted)) {
            sentences.push(about_omitted(*omitted));
        }
    }
    (!sentences.is_empty()).then(|| Clean::own(&sentences.join(" ")))
}

fn about_sparse(sparse: Sparse) -> &'static str {
    match sparse {
        Sparse::Canvas => "The page draws on a canvas, which has no text to read.",
        Sparse::Pdf => "The tab shows a PDF, which can be read but not acted on.",
        Sparse::Media => "The tab shows an image, video or sound, with little text.",
        Sparse::Loading => "The page is still loading. Use wait_for, or read it again.",
    }
}

fn about_omitted(omitted: Omitted) -> &'static str {
    match omitted {
        Omitted::Labels => "Some labels of pictures and icons are cut or left out.",
        Omitted::Pictures => "The page shows a picture or chart that has no text.",
        Omitted::Generated => "Some text that CSS draws could not be read.",
        Omitted::Clipped => "A box on the page holds more than it shows. Scroll it to read on.",
    }
}
