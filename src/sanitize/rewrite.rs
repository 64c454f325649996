//! Replacing parts of a text while remembering how offsets moved.

use std::borrow::Cow;
use std::ops::Range;

/// A text after one stage. It borrows the stage's input if nothing changed.
pub struct Rewritten<'a> {
    pub text: Cow<'a, str>,
    pub moves: Moves,
}

/// Maps byte offsets between a stage's input and its output.
#[derive(Default)]
pub struct Moves(Vec<Splice>);

/// Whether an offset inside a replaced range moves to the replacement's start or its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Start,
    End,
}

pub struct Rewriter<'a> {
    source: &'a str,
    text: String,
    copied: usize,
    splices: Vec<Splice>,
}

impl<'a> Rewriter<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, text: String::new(), copied: 0, splices: Vec::new() }
    }

    /// Ranges must come in order and not overlap. Returns where the replacement starts.
    pub fn replace(&mut self, old: Range<usize>, with: &str) -> usize {
        if self.splices.is_empty() {
            self.text.reserve(self.source.len());
        }
        self.text.push_str(part(self.source, self.copied..old.start));
        let start = self.text.len();
        self.text.push_str(with);
        self.copied = old.end;
        self.splices.push(Splice { old, new: start..self.text.len() });
        start
    }

    pub fn finish(mut self) -> Rewritten<'a> {
        if self.splices.is_empty() {
            return Rewritten { text: self.source.into(), moves: Moves::default() };
        }
        self.text.push_str(tail(self.source, self.copied));
        Rewritten { text: self.text.into(), moves: Moves(self.splices) }
    }
}

impl Moves {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn forward(&self, offset: usize, edge: Edge) -> usize {
        self.map(offset, edge, |splice| (&splice.old, &splice.new))
    }

    /// Where the character at `offset` went, unless it was replaced.
    pub fn survivor(&self, offset: usize) -> Option<usize> {
        let next = self.0.get(self.0.partition_point(|splice| splice.old.end <= offset));
        next.is_none_or(|splice| offset < splice.old.start)
            .then(|| self.forward(offset, Edge::Start))
    }

    /// The part of the input that became `range`.
    pub fn back(&self, range: Range<usize>) -> Range<usize> {
        let back = |offset, edge| self.map(offset, edge, |splice| (&splice.new, &splice.old));
        back(range.start, Edge::Start)..back(range.end, Edge::End)
    }

    fn map(&self, offset: usize, edge: Edge, sides: impl Fn(&Splice) -> Sides<'_>) -> usize {
        let begun = self.0.partition_point(|splice| match edge {
            Edge::Start => sides(splice).0.start <= offset,
            Edge::End => sides(splice).0.start < offset,
        });
        let Some((from, to)) = begun.checked_sub(1).and_then(|last| self.0.get(last)).map(sides)
        else {
            return offset;
        };
        match (offset.checked_sub(from.end), edge) {
            (Some(past), _) => to.end + past,
            (None, Edge::Start) => to.start,
            (None, Edge::End) => to.end,
        }
    }
}

/// `text[range]`. A faulty range gives nothing, so a bug can lose text but never show it.
pub fn part(text: &str, range: Range<usize>) -> &str {
    debug_assert!(text.get(range.clone()).is_some(), "{range:?} is no part of the text");
    text.get(range).unwrap_or_default()
}

pub fn head(text: &str, end: usize) -> &str {
    part(text, 0..end)
}

pub fn tail(text: &str, start: usize) -> &str {
    part(text, start..text.len())
}

struct Splice {
    old: Range<usize>,
    new: Range<usize>,
}

type Sides<'a> = (&'a Range<usize>, &'a Range<usize>);
