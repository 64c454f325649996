//! What a read must say about a page's PDFs, and what follows from it for waits and screenshots.

use std::collections::BTreeSet;

use crate::error::{Code, Result};
use crate::pdf::{Caveat, MEMORY_LIMIT_MB, TIME_LIMIT};
use crate::wire::limits::MAX_PDF_BYTES;
use crate::wire::pdf::FetchFailure;

#[derive(Default)]
pub struct PdfNotes {
    notes: BTreeSet<PdfNote>,
    /// A `@pattern` rule applies to a file whose text could not all be searched for it.
    has_unchecked_text: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PdfNote {
    Late,
    Fetch(FetchFailure),
    Parse(Caveat),
}

impl PdfNotes {
    pub fn add(&mut self, note: PdfNote, has_patterns: bool) {
        self.has_unchecked_text |= has_patterns && note.leaves_text_unread();
        self.notes.insert(note);
    }

    pub fn is_loading(&self) -> bool {
        self.notes.contains(&PdfNote::Late)
    }

    /// `can_capture` says that nothing else on the page stands in the way of a screenshot.
    pub fn note(&self, can_capture: bool) -> Option<String> {
        let mut sentences: Vec<String> = self.notes.iter().map(|note| note.sentence()).collect();
        let lacks_text =
            |note: &PdfNote| !matches!(note, PdfNote::Late | PdfNote::Parse(Caveat::TextLayer));
        if can_capture && !self.has_unchecked_text && self.notes.iter().any(lacks_text) {
            sentences.push("A screenshot would show the part that is in view.".to_owned());
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// Fails where a picture could show what the user's rules hide.
    pub fn check_capture(&self) -> Result<()> {
        if !self.has_unchecked_text {
            return Ok(());
        }
        let error = Code::PolicyDenied.because(
            "A screenshot cannot be redacted, and the PDF could not be checked for what the user's \
             own rules hide. Ask the user what it says.",
        );
        Err(error.with("reason", "custom_redaction"))
    }

    /// Fails where a text that was not found may still be in a file.
    pub fn check_all_read(&self) -> Result<()> {
        match self.notes.iter().find(|note| **note != PdfNote::Late && note.leaves_text_unread()) {
            Some(note) => Err(Code::InvalidArgument
                .because(format!("textGone: the text may still be there. {}", note.sentence()))),
            None => Ok(()),
        }
    }
}

impl PdfNote {
    /// Text in pictures does not count, as it does not on a page.
    fn leaves_text_unread(self) -> bool {
        !matches!(self, Self::Parse(Caveat::TextLayer | Caveat::NoText | Caveat::UnknownCharacters))
    }

    fn sentence(self) -> String {
        let sentence = match self {
            Self::Late => {
                "The PDF is still loading, so its text is missing. Read it again in a moment."
            }
            Self::Fetch(FetchFailure::TooLarge) => {
                &format!("The PDF is larger than {} MB, so it was not read.", MAX_PDF_BYTES >> 20)
            }
            Self::Fetch(FetchFailure::NotServedAgain) => {
                "The PDF could not be read: that takes a second request, and the server did not give \
                 the file again. Its address may work only once, or it may be the answer to a form."
            }
            Self::Fetch(FetchFailure::Revoked) => {
                "The PDF could not be read: the page that made it has withdrawn its address."
            }
            Self::Fetch(FetchFailure::Network) => {
                "The PDF could not be read: that takes a second request, which failed. Reloading the \
                 tab may help."
            }
            Self::Parse(Caveat::Encrypted) => "The PDF is encrypted, so its text cannot be read.",
            Self::Parse(Caveat::Broken) => {
                "The PDF is damaged, so some or all of its text is missing."
            }
            Self::Parse(Caveat::TimeLimit) => &format!(
                "Reading the PDF was stopped after {} s, so the rest of its pages are missing.",
                TIME_LIMIT.as_secs()
            ),
            Self::Parse(Caveat::MemoryLimit) => &format!(
                "Reading the PDF was stopped at {MEMORY_LIMIT_MB} MB of memory, so the rest of its \
                 pages are missing."
            ),
            Self::Parse(Caveat::NoParser) => {
                "The PDF could not be read, because the parser did not start. The gateway's host.log \
                 has the cause."
            }
            Self::Parse(Caveat::TextLayer) => {
                "Pages marked as a scan's text layer give the unseen text that came with the scan. It \
                 may differ from what the picture shows."
            }
            Self::Parse(Caveat::NoText) => {
                "Pages marked as a picture are scans or drawings, with no text to read in them."
            }
            Self::Parse(Caveat::UnknownCharacters) => {
                "The PDF does not say which characters some of its glyphs are. Each is shown as \u{FFFD}."
            }
        };
        sentence.to_owned()
    }
}
