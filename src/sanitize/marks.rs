//! Takes the page script's marks out of a text before detection, and spells them after it.
//!
//! A label is text that stands in the middle of other text, such as an icon's name between
//! "Password:" and the password. So it is taken out whole, and sanitized by itself in its context.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;

use super::clean::LABEL_START;
use super::finding::Source;
use super::pipeline::{self, Draft, HIDDEN, Inserted, SOFT_SPACE, Targets};
use super::rewrite::{Edge, Moves, Rewriter, head, part, tail};
use crate::wire::mark::Mark;

/// A text without its marks.
pub struct Unmarked<'a> {
    pub text: Cow<'a, str>,
    moves: Moves,
    marks: Vec<Removed<'a>>,
}

struct Removed<'a> {
    mark: Mark,
    /// In the text that had the marks.
    raw_at: usize,
    /// In the text without them.
    at: usize,
    label: &'a str,
    /// A soft space stands in its place.
    softened: bool,
}

/// In characters. The page script sends more, so that a secret at the cut is seen whole.
const MAX_LABEL: usize = 100;
/// How much text on either side of a label is searched with it, in bytes.
const CONTEXT: usize = 200;
/// A longer superscript or subscript gets brackets.
const MAX_BARE: usize = 12;

impl<'a> Unmarked<'a> {
    pub fn new(raw: &'a str) -> Self {
        let (mut rewriter, mut marks, mut from) = (Rewriter::new(raw), Vec::new(), 0);
        while let Some((raw_at, mark)) = next_mark(raw, from) {
            from = raw_at + MARK_BYTES;
            let mut label = "";
            if mark == Mark::LabelStart {
                let end = next_mark(raw, from).map_or(raw.len(), |(end, _)| end);
                // A label is one line. Anything longer stays in the text, and is searched with it.
                label = Some(part(raw, from..end)).filter(|own| !own.contains('\n')).unwrap_or("");
                from += label.len();
            }
            // A footnote's number after a card's must not hide the card, so both readings are searched.
            let softened = matches!(mark, Mark::SuperscriptStart | Mark::SubscriptStart)
                && head(raw, raw_at).ends_with(|c: char| c.is_ascii_digit());
            let soft_space = SOFT_SPACE.to_string();
            let at = rewriter.replace(raw_at..from, if softened { &soft_space } else { "" });
            marks.push(Removed { mark, raw_at, at, label, softened });
        }
        let rewritten = rewriter.finish();
        Self { text: rewritten.text, moves: rewritten.moves, marks }
    }

    /// Sanitizes the text and puts the marks back. `offsets` are into the text that had the marks.
    /// `end` is into the text without them, and comes last among the draft's offsets.
    pub fn sanitize(
        &self,
        source: Source,
        offsets: &[(usize, Edge)],
        end: Option<usize>,
        targets: Targets<'_>,
    ) -> Draft<'_> {
        let callers = offsets.iter().map(|&(at, edge)| (self.moves.forward(at, Edge::End), edge));
        let end_offset = (end.unwrap_or(self.text.len()), Edge::Start);
        let own = self.marks.iter().flat_map(|mark| [(mark.at, Edge::Start), (mark.at, Edge::End)]);
        let all = callers.chain([end_offset]).chain(own).collect();
        let mut draft = pipeline::run(&self.text, source, all, targets);
        if !self.marks.is_empty() {
            let places = draft.offsets.split_off(offsets.len() + 1);
            let marks_before = |at: usize| self.marks.partition_point(|mark| mark.raw_at < at);
            let earlier = offsets.iter().map(|&(at, _)| marks_before(at));
            let earlier = earlier.chain([if end.is_some() { 0 } else { self.marks.len() }]);
            self.put_back(&mut draft, &places, earlier, targets);
        }
        draft
    }

    /// `places` has two offsets for each mark, which differ if it was inside a redaction.
    /// `earlier` says for each of the draft's offsets how many marks came before it.
    fn put_back(
        &self,
        draft: &mut Draft<'_>,
        places: &[(usize, Edge)],
        earlier: impl Iterator<Item = usize>,
        targets: Targets<'_>,
    ) {
        let text = std::mem::take(&mut draft.text);
        let mut insertions: Vec<Insertion> = Vec::new();
        let mut open: Vec<(Mark, usize)> = Vec::new();
        let mut from = 0;
        for (removed, &[(start, _), (end, _)]) in self.marks.iter().zip(places.as_chunks().0) {
            let at = from.max(if opening_of(removed.mark).is_some() { end } else { start });
            let softened = removed.softened && tail(&text, at).starts_with(SOFT_SPACE);
            from = at + if softened { SOFT_SPACE.len_utf8() } else { 0 };
            let mut insertion = Insertion { old: at..from, ..Insertion::default() };
            match (removed.mark, opening_of(removed.mark)) {
                (Mark::LabelStart, _) if start == end && !removed.label.trim().is_empty() => {
                    let label = self.label(removed, targets);
                    draft.hides_custom |= label.hides_custom;
                    insertion.text = format!("{LABEL_START}{}]", label.text);
                    insertion.label = Some(label);
                }
                (Mark::LabelStart | Mark::LabelEnd, _) => {}
                (_, Some(opening)) => {
                    let opened = open.iter().rposition(|(mark, _)| *mark == opening);
                    let opened = opened.map(|index| open.remove(index).1);
                    let is_nested = opened.is_some_and(|index| index + 1 < insertions.len());
                    let next = self.marks.get(insertions.len() + 1);
                    let after = if next.is_some_and(|next| next.at == removed.at) {
                        ""
                    } else {
                        tail(&text, at)
                    };
                    if let Some(opened) = opened.and_then(|index| insertions.get_mut(index)) {
                        let inside = part(&text, opened.old.end..at);
                        let signs = signs(opening, inside, is_nested || runs_on(inside, after));
                        (opened.text, insertion.text) = signs.map(str::to_owned).into();
                        insertion.kind = opened.kind;
                    }
                }
                (mark, None) => match state_name(mark) {
                    Some(state) => insertion.text = format!("[{state}]"),
                    None => {
                        let [opening, _] = signs(mark, "not closed", true);
                        insertion.text = opening.to_owned();
                        insertion.kind =
                            if mark == Mark::BoldStart { Kind::Emphasis } else { Kind::Sign };
                        // Pairs nest only so deep, which keeps the search for an opening short.
                        if open.len() < MAX_OPEN {
                            open.push((mark, insertions.len()));
                        }
                    }
                },
            }
            insertions.push(insertion);
        }
        insert(draft, &text, insertions, earlier);
    }

    /// A label's own text, with whatever is redacted in it by itself or where it stands.
    fn label(&self, removed: &Removed<'_>, targets: Targets<'_>) -> Label {
        let start = self.text.floor_char_boundary(removed.at.saturating_sub(CONTEXT));
        let end = self.text.floor_char_boundary(removed.at + CONTEXT);
        let (before, after) =
            (part(&self.text, start..removed.at), part(&self.text, removed.at..end));
        let own = removed.label.split_whitespace().collect::<Vec<_>>().join(" ");
        let in_place = Label::sanitize(&format!("{before} "), &own, &format!(" {after}"), targets);
        match in_place.text.contains(HIDDEN) {
            true => in_place,
            false => Label::sanitize("", &own, "", targets),
        }
    }
}

const MARK_BYTES: usize = 3;
const MAX_OPEN: usize = 16;

#[derive(Default)]
struct Insertion {
    old: Range<usize>,
    text: String,
    kind: Kind,
    label: Option<Label>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    /// A label or a state. It stands apart, like a word.
    #[default]
    Word,
    Emphasis,
    /// The text means something else without it.
    Sign,
}

struct Label {
    text: String,
    /// The redactions in it, by offset.
    labels: Vec<(usize, super::finding::Label)>,
    hides_custom: bool,
}

impl Label {
    fn sanitize(before: &str, own: &str, after: &str, targets: Targets<'_>) -> Self {
        let whole = [before, own, after].concat();
        let offsets = vec![(before.len(), Edge::Start), (before.len() + own.len(), Edge::End)];
        let draft = pipeline::run(&whole, Source::Text, offsets, targets);
        let &[(start, _), (end, _)] = draft.offsets.as_slice() else {
            return Self { text: String::new(), labels: Vec::new(), hides_custom: true };
        };
        let text: String =
            part(&draft.text, start..end.max(start)).chars().take(MAX_LABEL).collect();
        let labels = draft.labels.range(start..start + text.len());
        let labels = labels.map(|(at, label)| (at - start, *label)).collect();
        Self { text, labels, hides_custom: draft.hides_custom }
    }
}

fn insert(
    draft: &mut Draft<'_>,
    text: &str,
    insertions: Vec<Insertion>,
    earlier: impl Iterator<Item = usize>,
) {
    let (mut rewriter, mut labels, mut ends) = (Rewriter::new(text), Vec::new(), Vec::new());
    let (mut last, mut copied) = (' ', 0);
    let next_places: Vec<usize> = insertions.iter().map(|insertion| insertion.old.start).collect();
    for (index, Insertion { old, text: spelled, kind, label }) in insertions.into_iter().enumerate()
    {
        last = part(text, copied..old.start).chars().next_back().unwrap_or(last);
        let is_word = kind == Kind::Word && !spelled.is_empty();
        let lead = if is_word && !last.is_whitespace() { " " } else { "" };
        let is_last_here = next_places.get(index + 1) != Some(&old.end);
        let after_word =
            is_word || spelled.is_empty() && last == ']' && copied == old.start && index > 0;
        let trail =
            after_word && is_last_here && tail(text, old.end).starts_with(char::is_alphanumeric);
        let spelled = [lead, &spelled, if trail { " " } else { "" }].concat();
        let start = rewriter.replace(old.clone(), &spelled);
        let inner = start + lead.len() + LABEL_START.len();
        labels
            .extend(label.into_iter().flat_map(|l| l.labels).map(|(at, kind)| (inner + at, kind)));
        if !spelled.is_empty() {
            let bytes = start..start + spelled.len();
            draft.inserted.push(Inserted { bytes, is_sign: kind == Kind::Sign });
        }
        ends.push((old.start, start + spelled.len()));
        (last, copied) = (spelled.chars().next_back().unwrap_or(last), old.end);
    }
    let rewritten = rewriter.finish();
    let offsets = std::mem::take(&mut draft.offsets);
    draft.adopt(rewritten.text.into_owned(), &rewritten.moves);
    draft.labels.extend(labels);
    // An offset stays on the same side of each mark that stands at the same place.
    let moved = offsets.into_iter().zip(earlier).map(|((at, edge), earlier)| {
        let passed = ends.partition_point(|&(place, _)| place <= at).min(earlier);
        let past_marks = passed.checked_sub(1).and_then(|last| ends.get(last)).map_or(0, |e| e.1);
        (rewritten.moves.forward(at, Edge::End).max(past_marks), edge)
    });
    draft.offsets = moved.collect();
}

/// What a pair is spelled as, around this text.
fn signs(opening: Mark, inside: &str, needs_brackets: bool) -> [&'static str; 2] {
    let is_bare =
        !needs_brackets && inside.len() <= MAX_BARE && inside.chars().all(char::is_alphanumeric);
    match opening {
        _ if inside.len() <= MAX_BARE && inside.trim().is_empty() => ["", ""],
        Mark::SuperscriptStart if is_bare => ["^", ""],
        Mark::SuperscriptStart => ["^(", ")"],
        Mark::SubscriptStart if is_bare => ["_", ""],
        Mark::SubscriptStart => ["_(", ")"],
        Mark::StruckStart => ["~~", "~~"],
        _ => ["**", "**"],
    }
}

/// Whether a reader could not tell where `inside` ends, as between two digits or two letters.
fn runs_on(inside: &str, after: &str) -> bool {
    let meet = |kind: fn(char) -> bool| inside.ends_with(kind) && after.starts_with(kind);
    meet(char::is_numeric) || meet(char::is_alphabetic)
}

fn opening_of(closing: Mark) -> Option<Mark> {
    match closing {
        Mark::SuperscriptEnd => Some(Mark::SuperscriptStart),
        Mark::SubscriptEnd => Some(Mark::SubscriptStart),
        Mark::StruckEnd => Some(Mark::StruckStart),
        Mark::BoldEnd => Some(Mark::BoldStart),
        _ => None,
    }
}

fn state_name(mark: Mark) -> Option<&'static str> {
    match mark {
        Mark::Selected => Some("selected"),
        Mark::Current => Some("current"),
        Mark::Expanded => Some("expanded"),
        Mark::Collapsed => Some("collapsed"),
        Mark::Pressed => Some("pressed"),
        Mark::Invalid => Some("invalid"),
        Mark::Disabled => Some("disabled"),
        _ => None,
    }
}

fn next_mark(raw: &str, from: usize) -> Option<(usize, Mark)> {
    // Every mark starts with these two bytes in UTF-8.
    memmem::find_iter(tail(raw, from).as_bytes(), b"\xEF\xB7")
        .find_map(|at| Some((from + at, Mark::of(tail(raw, from + at).chars().next()?)?)))
}
