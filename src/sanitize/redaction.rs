//! What the policy chose to hide, for one client and one origin, and the ways to apply it.

use std::collections::BTreeSet;
use std::ops::Range;

use super::clean::Clean;
use super::document::Document;
pub use super::finding::Kind;
use super::finding::Source;
use super::invisible::is_invisible;
use super::marks::Unmarked;
pub use super::pipeline::Pattern;
use super::pipeline::{self, Targets};
use super::rewrite::{Edge, head};
use super::{layout, urls};
use crate::model::web::Origin;
use crate::wire::page::Excerpt;

/// How many characters an incomplete document loses, not counting spacing and invisible ones.
/// No rule looks further ahead than this to decide that a secret has begun.
pub const HOLD_BACK: usize = 2048;

#[derive(Clone, Debug, Default)]
pub struct Redaction {
    pub kinds: BTreeSet<Kind>,
    /// From `@pattern` rules.
    pub patterns: Vec<Pattern>,
    /// From `@selector` rules. The page script applies them.
    pub selectors: Vec<String>,
}

impl Redaction {
    /// For text that belongs to no origin, so that no policy can be asked about it.
    pub fn secrets() -> Self {
        let kinds = [Kind::Credential, Kind::Card, Kind::BankAccount, Kind::NationalId].into();
        Self { kinds, ..Self::default() }
    }

    /// A string that stands alone, such as a title.
    pub fn text(&self, raw: &str, max_chars: usize) -> Clean {
        self.field(raw, Source::Text, max_chars, may_be_cut(raw))
    }

    /// A URL of any scheme.
    pub fn url(&self, raw: &str) -> Clean {
        if let Some(kind) = urls::inline_content(raw) {
            return Clean::concat([self.text(kind, 100), Clean::fixed("…")]);
        }
        let read = head(raw, raw.floor_char_boundary(16 * MAX_URL));
        self.field(read, Source::Url, MAX_URL, read.len() < raw.len() || may_be_cut(raw))
    }

    /// The excerpt's text, with any secret redacted that it holds or only overlaps.
    pub fn excerpt(&self, excerpt: &Excerpt, max_chars: usize) -> Clean {
        if excerpt.text.is_empty() {
            return self.text("", max_chars);
        }
        let (document, shown) = self.in_place(excerpt, &excerpt.text);
        document.bounded(shown, max_chars, false).respaced(layout::flatten)
    }

    /// Whether any of the excerpt's text is redacted, by itself or because of the text around it.
    pub fn hides_any_of(&self, excerpt: &Excerpt) -> bool {
        let alone = self.document(&excerpt.text, true, &[]);
        let in_place = self.excerpt(excerpt, usize::MAX);
        [alone.as_str(), in_place.as_str()].iter().any(|text| text.contains("[REDACTED:"))
    }

    /// Whether replacing the excerpt's text would change how the text around it is redacted.
    pub fn reaches_beyond(&self, excerpt: &Excerpt) -> bool {
        let sides = |text: &str| {
            let (document, own) = self.in_place(excerpt, text);
            let sides = [document.slice(0..own.start), document.slice(own.end..document.len())];
            sides.map(|side| side.as_str().replace(|c: char| !c.is_alphanumeric(), ""))
        };
        self.hides_any_of(excerpt) && sides(&excerpt.text) != sides("?")
    }

    /// A long text. `offsets` count UTF-16 units of `raw`; one past its end means its end.
    ///
    /// Unless `complete`, `raw` may stop in the middle of a secret. Its tail is then held back,
    /// so that the result is a prefix of what the whole text would give.
    pub fn document(&self, raw: &str, complete: bool, offsets: &[u32]) -> Document {
        self.sanitize(
            raw,
            Source::Text,
            byte_offsets(raw, offsets),
            (!complete).then_some(HOLD_BACK),
        )
    }

    /// Like [`Self::document`], for text in which the page script has written marks.
    pub fn page_text(&self, raw: &str, complete: bool, offsets: &[u32]) -> Document {
        let unmarked = Unmarked::new(raw);
        let end = (!complete).then(|| start_of_last(&unmarked.text, HOLD_BACK));
        let offsets = byte_offsets(raw, offsets);
        Document::render(unmarked.sanitize(Source::Text, &offsets, end, self.targets()))
    }

    /// A user's pattern can match across any distance, so no hold-back is enough for it.
    pub fn needs_whole_text(&self) -> bool {
        !self.patterns.is_empty()
    }

    pub(super) fn targets(&self) -> Targets<'_> {
        Targets { kinds: &self.kinds, patterns: &self.patterns }
    }

    /// Sanitizes the excerpt with this text in its middle, and returns where the text ended up.
    fn in_place(
        &self,
        Excerpt { before, after, headings, .. }: &Excerpt,
        text: &str,
    ) -> (Document, Range<usize>) {
        let [before, after] = [before, after].map(|side| Unmarked::new(side).text);
        let headings = headings.as_deref().unwrap_or_default();
        let before = layout::under_headings(&before, headings, text).map_or(before, Into::into);
        let whole = [&before, text, &after].concat();
        let offsets = [(before.len(), Edge::Start), (before.len() + text.len(), Edge::End)];
        let unmarked = Unmarked::new(&whole);
        let draft = unmarked.sanitize(Source::Excerpt, &offsets, None, self.targets());
        let document = Document::render(draft);
        let own = document.offset(0).unwrap_or_default()..document.offset(1).unwrap_or_default();
        (document, own)
    }

    fn field(&self, raw: &str, source: Source, max_chars: usize, was_cut: bool) -> Clean {
        let document = self.sanitize(raw, source, Vec::new(), was_cut.then_some(FIELD_HOLD_BACK));
        document.bounded(0..document.len(), max_chars, was_cut)
    }

    fn sanitize(
        &self,
        raw: &str,
        source: Source,
        mut offsets: Vec<(usize, Edge)>,
        hold_back: Option<usize>,
    ) -> Document {
        offsets.push((hold_back.map_or(raw.len(), |count| start_of_last(raw, count)), Edge::Start));
        Document::render(pipeline::run(raw, source, offsets, self.targets()))
    }
}

impl Clean {
    /// The gateway's own words, such as a version or a rule's reason. They may quote a caller or
    /// a file, so they are sanitized and bounded too, but they are not marked as page content.
    pub fn own(text: &str) -> Self {
        Redaction::secrets().text(text, MAX_OWN).unmarked()
    }

    pub fn frame_start(origin: &Origin, parent: &Redaction) -> Self {
        // A page chooses its frames' host names.
        let origin = parent.url(&origin.to_string());
        Self::concat([Self::fixed("\n[FRAME "), origin, Self::fixed("]\n")])
    }
}

const MAX_OWN: usize = 2000;
const MAX_URL: usize = 8192;
/// The extension cuts a lone string at this many UTF-16 units.
const FIELD_LIMIT: usize = 4096;
/// Longer than any secret that cannot be recognised by its beginning alone.
const FIELD_HOLD_BACK: usize = 512;

fn may_be_cut(raw: &str) -> bool {
    // One short of the limit, if the cut avoided splitting a surrogate pair.
    (FIELD_LIMIT - 1..=FIELD_LIMIT).contains(&raw.encode_utf16().take(FIELD_LIMIT + 1).count())
}

/// Where the last `count` characters start. Padding cannot push a secret's beginning out of them.
fn start_of_last(raw: &str, count: usize) -> usize {
    let mut solid =
        raw.char_indices().rev().filter(|(_, c)| !c.is_whitespace() && !is_invisible(*c));
    solid.nth(count - 1).map_or(0, |(at, _)| at)
}

/// An offset inside a surrogate pair moves past it.
fn byte_offsets(raw: &str, offsets: &[u32]) -> Vec<(usize, Edge)> {
    let mut offsets: Vec<_> = offsets.iter().map(|units| (*units as usize, Edge::Start)).collect();
    let mut in_order: Vec<_> = offsets.iter_mut().map(|(at, _)| at).collect();
    in_order.sort_unstable();
    let (mut chars, mut units) = (raw.chars(), 0);
    for at in in_order {
        while units < *at
            && let Some(c) = chars.next()
        {
            units += c.len_utf16();
        }
        *at = raw.len() - chars.as_str().len();
    }
    offsets
}
