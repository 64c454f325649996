//! Sanitized text with its markers spelled out. Every offset and cut that a caller sees is in
//! this text, so none can show part of a secret, or tell how long one was.

use std::ops::Range;

use memchr::memchr2_iter;

use super::clean::{Clean, Counts, LABEL_START};
use super::finding::Label;
use super::pipeline::{Draft, HIDDEN, Inserted, SOFT_SPACE};
use super::rewrite::{Edge, Rewriter, part, tail};

/// One frame's sanitized text, addressed in characters.
#[derive(Clone, Debug, Default)]
pub struct Document {
    text: String,
    len: usize,
    /// How many characters start before each multiple of [`BLOCK`] bytes.
    index: Vec<usize>,
    offsets: Vec<Option<usize>>,
    /// Sorted byte ranges. `dropped` is sorted by byte offset too.
    markers: Vec<(Range<usize>, Label)>,
    dropped: Vec<(usize, u32)>,
    inserted: Vec<Inserted>,
    hides_custom: bool,
}

impl Document {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Where the caller's offset of that index is now; `None` if it was held back. One inside a
    /// secret is at the start of its marker.
    pub fn offset(&self, index: usize) -> Option<usize> {
        self.offsets.get(index).copied().flatten()
    }

    /// Whether a `@pattern` or `@selector` rule matched.
    pub fn hides_custom(&self) -> bool {
        self.hides_custom
    }

    /// The characters in that range. A marker is counted in the slice where it starts.
    pub fn slice(&self, chars: Range<usize>) -> Clean {
        let start = self.byte_offset(chars.start);
        let bytes = start..self.byte_offset(chars.end).max(start);
        let mut counts = Counts::default();
        let first = self.markers.partition_point(|(marker, _)| marker.start < start);
        let markers = self.markers.iter().skip(first);
        for (_, label) in markers.take_while(|(marker, _)| marker.start < bytes.end) {
            counts.add_redactions(*label, 1);
        }
        // What was dropped at the very end belongs to the last slice.
        let is_last = bytes.end == self.text.len() && (!bytes.is_empty() || self.is_empty());
        let first = self.dropped.partition_point(|(at, _)| *at < start);
        let dropped = self.dropped.iter().skip(first);
        for (_, count) in dropped.take_while(|(at, _)| is_last || *at < bytes.end) {
            counts.invisible = counts.invisible.saturating_add(*count);
        }
        Clean::from_page(part(&self.text, bytes).to_owned(), counts)
    }

    /// Those characters as the name of a link or heading: without labels and states, unless a label
    /// is all that there is. Its redactions are not counted, since the text has them too.
    pub fn name(&self, chars: Range<usize>) -> Clean {
        let whole = self.slice(chars.clone()).uncounted();
        let Some(name) = self.without(chars, |inserted| !inserted.is_sign) else { return whole };
        let name = match name.trim() {
            "" => whole
                .as_str()
                .split(LABEL_START)
                .nth(1)
                .and_then(|label| label.rsplit_once(']'))
                .map_or("", |(label, _)| label),
            name => name,
        };
        Clean::from_page(name.to_owned(), Counts::default())
    }

    /// Those characters as the page has them, for matching. `None` if they hold no mark.
    pub fn without_marks(&self, chars: Range<usize>) -> Option<String> {
        self.without(chars, |_| true)
    }

    fn without(&self, chars: Range<usize>, left_out: impl Fn(&Inserted) -> bool) -> Option<String> {
        let mut from = self.byte_offset(chars.start);
        let end = self.byte_offset(chars.end).max(from);
        let first = self.inserted.partition_point(|inserted| inserted.bytes.end <= from);
        let inside =
            self.inserted.iter().skip(first).take_while(|inserted| inserted.bytes.start < end);
        let mut text: Option<String> = None;
        for Inserted { bytes, .. } in inside.filter(|inserted| left_out(inserted)) {
            text.get_or_insert_default().push_str(part(&self.text, from..bytes.start.max(from)));
            from = bytes.end.min(end);
        }
        text.map(|text| text + part(&self.text, from..end))
    }

    /// At most `max` of those characters. A cut ends in `…`, and leaves no half marker.
    pub(super) fn bounded(&self, chars: Range<usize>, max: usize, was_cut: bool) -> Clean {
        if chars.len() <= max && !was_cut {
            return self.slice(chars);
        }
        let Some(room) = max.checked_sub(1) else { return self.slice(0..0) };
        let end = self.byte_offset(chars.end.min(chars.start.saturating_add(room)));
        let next = self.markers.get(self.markers.partition_point(|(marker, _)| marker.end <= end));
        let end = self.char_offset(next.map_or(end, |(marker, _)| marker.start.min(end)));
        Clean::concat([self.slice(chars.start..end), Clean::fixed("…")])
    }

    /// Spells out the markers of a draft, up to the last of its offsets.
    pub(super) fn render(mut draft: Draft<'_>) -> Self {
        let end = draft.offsets.pop().map_or(0, |(end, _)| end);
        let shown = part(&draft.text, 0..end);
        let mut rewriter = Rewriter::new(shown);
        let mut markers = Vec::new();
        // Their first bytes in UTF-8.
        for at in memchr2_iter(0xEF, 0xE2, shown.as_bytes()) {
            if tail(shown, at).starts_with(SOFT_SPACE) {
                rewriter.replace(at..at + SOFT_SPACE.len_utf8(), " ");
            }
            if !tail(shown, at).starts_with(HIDDEN) {
                continue;
            }
            let label = draft.labels.get(&at).copied().unwrap_or(Label::Custom);
            let marker = ["[REDACTED:", label.as_str(), "]"].concat();
            let start = rewriter.replace(at..at + HIDDEN.len_utf8(), &marker);
            markers.push((start..start + marker.len(), label));
        }
        let rendered = rewriter.finish();
        let moved = |at: usize| (at <= end).then(|| rendered.moves.forward(at, Edge::Start));
        let mut dropped: Vec<_> =
            draft.dropped.iter().filter_map(|(at, count)| Some((moved(*at)?, *count))).collect();
        dropped.sort_unstable();

        let inserted = draft.inserted.iter().filter_map(|Inserted { bytes, is_sign }| {
            Some(Inserted { bytes: moved(bytes.start)?..moved(bytes.end)?, is_sign: *is_sign })
        });
        let inserted = inserted.collect();

        let mut document = Self {
            markers,
            dropped,
            inserted,
            hides_custom: draft.hides_custom,
            ..Self::default()
        };
        for block in rendered.text.as_bytes().chunks(BLOCK) {
            document.index.push(document.len);
            document.len += count_chars(block);
        }
        let offsets: Vec<_> = draft.offsets.iter().map(|(at, _)| moved(*at)).collect();
        document.text = rendered.text.into_owned();
        document.offsets = offsets.into_iter().map(|at| Some(document.char_offset(at?))).collect();
        document
    }

    fn char_offset(&self, byte: usize) -> usize {
        let within = self.text.as_bytes().get(byte / BLOCK * BLOCK..byte).unwrap_or_default();
        self.index.get(byte / BLOCK).map_or(self.len, |before| before + count_chars(within))
    }

    fn byte_offset(&self, chars: usize) -> usize {
        let block = self.index.partition_point(|before| *before <= chars).saturating_sub(1);
        let start = self.text.ceil_char_boundary(block * BLOCK);
        let skip = chars - self.index.get(block).copied().unwrap_or_default();
        let found = tail(&self.text, start).char_indices().nth(skip);
        found.map_or(self.text.len(), |(at, _)| start + at)
    }
}

const BLOCK: usize = 128;

/// Counts the bytes that start a character. There are at most [`BLOCK`].
fn count_chars(bytes: &[u8]) -> usize {
    bytes.iter().fold(0u8, |count, byte| count.wrapping_add(u8::from(byte & 0xC0 != 0x80))).into()
}
