//! Text that has been through the sanitizer.

use std::collections::BTreeMap;

use super::finding::Label;
use super::rewrite::tail;

/// What the label of a picture or an icon starts with.
pub(super) const LABEL_START: &str = "[label: ";

/// Text that may be shown to the model. Only the sanitizer can make it.
#[derive(Clone, Debug, Default)]
pub struct Clean {
    text: String,
    counts: Counts,
}

impl Clean {
    pub fn concat(parts: impl IntoIterator<Item = Self>) -> Self {
        let joined = parts.into_iter().reduce(|mut whole, part| {
            whole.text.push_str(&part.text);
            whole.counts.add(&part.counts);
            whole
        });
        joined.unwrap_or_default()
    }

    pub fn frame_end() -> Self {
        Self::fixed("\n[END FRAME]\n")
    }

    pub fn frame_withheld() -> Self {
        Self::fixed("\n[FRAME withheld]\n")
    }

    /// Puts a ref after this text's last word, with the control's role and name if they are needed.
    /// The name takes the place of an icon's label that says the same.
    #[must_use]
    pub fn with_reference(mut self, number: u32, role: Option<Self>, name: Option<Self>) -> Self {
        let spaces = self.text.split_off(self.text.trim_end_matches(' ').len());
        if let Some(label) = name.as_ref().map(|name| format!("{LABEL_START}{}]", name.text))
            && let Some(at) = self.text.rfind(&label)
            && let after = tail(&self.text, at + label.len()).trim_start_matches(' ')
            // Only states may follow it. Otherwise its removal could join two halves of a forged ref.
            && (after.is_empty() || after.starts_with(['[', '*']) && !after.contains('\n'))
        {
            self.text.replace_range(at..self.text.len() - after.len(), "");
        }
        self.text.push_str(&format!("[@e{number}"));
        for word in role.into_iter().chain(name).filter(|word| !word.text.is_empty()) {
            self.text.push(' ');
            self.text.push_str(&word.text.replace('\n', " "));
            self.counts.add(&word.counts);
        }
        self.text.push(']');
        self.text.push_str(&spaces);
        self
    }

    /// Stands between two parts of a text that are not next to each other.
    pub fn gap() -> Self {
        Self::fixed("\n…\n")
    }

    /// The part of a frame label that falls in a window, by characters.
    #[must_use]
    pub fn label_part(&self, chars: std::ops::Range<usize>) -> Self {
        let text = self.text.chars().take(chars.end).skip(chars.start).collect();
        Self { text, counts: Counts::default() }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// For text that repeats what the result holds elsewhere, such as a heading.
    #[must_use]
    pub fn uncounted(self) -> Self {
        Self { counts: Counts { from_page: self.counts.from_page, ..Counts::default() }, ..self }
    }

    /// The same text, no longer marked as page content.
    pub(super) fn unmarked(self) -> Self {
        Self { counts: Counts::default(), ..self }
    }

    /// The same text, with what `respace` does to the gaps between its words.
    pub(super) fn respaced(self, respace: fn(String) -> String) -> Self {
        Self { text: respace(self.text), ..self }
    }

    pub(super) fn fixed(text: &'static str) -> Self {
        Self { text: text.to_owned(), counts: Counts::default() }
    }

    pub(super) fn from_page(text: String, counts: Counts) -> Self {
        Self { text, counts: Counts { from_page: true, ..counts } }
    }

    pub(super) fn into_parts(self) -> (String, Counts) {
        (self.text, self.counts)
    }
}

/// What a result's `security` field reports.
#[derive(Clone, Debug, Default)]
pub(super) struct Counts {
    pub from_page: bool,
    pub redacted: BTreeMap<Label, u32>,
    pub invisible: u32,
    pub hidden_text: u32,
    pub withheld_frames: u32,
}

impl Counts {
    pub fn add(&mut self, other: &Self) {
        self.from_page |= other.from_page;
        for (label, count) in &other.redacted {
            self.add_redactions(*label, *count);
        }
        self.invisible = self.invisible.saturating_add(other.invisible);
        self.hidden_text = self.hidden_text.saturating_add(other.hidden_text);
        self.withheld_frames = self.withheld_frames.saturating_add(other.withheld_frames);
    }

    pub fn add_redactions(&mut self, label: Label, count: u32) {
        let total = self.redacted.entry(label).or_default();
        *total = total.saturating_add(count);
    }
}
