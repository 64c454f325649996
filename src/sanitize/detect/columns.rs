//! Cells that their column's heading labels, in tables as a read writes them: `| a | b |`.

use std::collections::BTreeSet;
use std::ops::Range;

use memchr::{memchr, memchr_iter, memmem};

use super::numbers::is_gtin;
use super::shape::{has_digit, is_among, is_generated, is_password_like, is_placeholder, words};
use super::vocabulary::{ACCESS, ATTRIBUTES, BARCODES, KEYS, PASSWORDS, PUBLIC, TOKENS};
use crate::sanitize::finding::{Finding, Kind, Label, Treatment};
use crate::sanitize::rewrite::{part, tail};

/// Each covers more than the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Password,
    Token,
    /// A bare "Key", which may as well head the names of settings.
    Key,
    Barcode,
}

impl Column {
    pub fn of(heading: &str) -> Option<Self> {
        if heading.len() > MAX_HEADING || heading.split_whitespace().count() > 5 {
            return None;
        }
        let lower = heading.replace('_', " ").to_lowercase();
        let spaced = format!("{lower} {}", words(heading).collect::<Vec<_>>().join(" "));
        let spaced = spaced.to_lowercase();
        let is_about = || words(heading).last().is_some_and(|word| is_among(word, ATTRIBUTES));
        match () {
            () if BARCODES.name(&spaced) => Some(Self::Barcode),
            () if is_about() || PUBLIC.occur_in(&lower) => None,
            () if PASSWORDS.name(&spaced) && !lower.contains("api") => Some(Self::Password),
            () if TOKENS.name(&spaced) => Some(Self::Token),
            () if !KEYS.name(&spaced) => None,
            () if ACCESS.occur_in(&lower) => Some(Self::Token),
            () => Some(Self::Key),
        }
    }

    /// A heading that [`Self::of`] gives this column for.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Password => "Password",
            Self::Token => "Token",
            Self::Key => "Key",
            Self::Barcode => "Barcode",
        }
    }

    /// `is_alone` if the word is all that its cell holds.
    fn covers(self, word: &str, is_alone: bool) -> bool {
        match self {
            Self::Password => is_password_like(word) || (is_alone && is_weak_password(word)),
            Self::Token => word.len() >= 12 && is_generated(word),
            Self::Key => word.len() >= 16 && is_generated(word),
            Self::Barcode => is_gtin(word),
        }
    }
}

/// Adds the credentials that a heading labels, and takes out the cards that one shows to be barcodes.
pub fn apply(text: &str, kinds: &BTreeSet<Kind>, findings: &mut Vec<Finding>) {
    let mut barcodes = BTreeSet::new();
    let (mut table, mut end) = (Table::default(), 0);
    for row in rows(text) {
        if row.start > end + 1 {
            table = Table::default();
        }
        end = row.end;
        let cells = cells(text, row.clone());
        for (column, cell) in table.labelled(&cells, row.len()) {
            for word in covered(text, cell, column) {
                if column == Column::Barcode {
                    barcodes.insert((word.start, word.end));
                } else if kinds.contains(&Kind::Credential) {
                    findings.push(Finding::redact(word, Kind::Credential));
                }
            }
        }
        table.note_headings(text, &cells);
    }
    findings.retain(|Finding { range, treatment }| {
        *treatment != Treatment::Redact(Label::Kind(Kind::Card))
            || !barcodes.contains(&(range.start, range.end))
    });
}

const MAX_HEADING: usize = 80;
const MAX_COLUMNS: usize = 16;
/// In bytes. A cell is judged by the rest of its row only if that is within what a read holds back.
const MAX_ROW: usize = 2000;

#[derive(Default)]
struct Table {
    /// Each labelled column, how many come before it, and how many after.
    columns: Vec<(Column, usize, usize)>,
    /// Whether a row with more than a caption has been seen.
    has_begun: bool,
}

impl Table {
    /// A `|` in a cell's text shifts the cells after it, so they are counted from both ends.
    fn labelled(&self, cells: &[Range<usize>], row_len: usize) -> Vec<(Column, Range<usize>)> {
        let mut labelled = Vec::new();
        for &(column, before, after) in &self.columns {
            let from_end = cells.len().checked_sub(after + 1).filter(|at| *at != before);
            let from_end = from_end.filter(|_| row_len <= MAX_ROW && column != Column::Barcode);
            let places = [Some(before), from_end].into_iter().flatten();
            labelled.extend(places.filter_map(|at| Some((column, cells.get(at)?.clone()))));
        }
        labelled
    }

    /// The first row heads a table, unless it pairs a label with its value. Another table may
    /// follow with no gap, so a later row of three or more words with no digit counts too.
    fn note_headings(&mut self, text: &str, cells: &[Range<usize>]) {
        let texts = || cells.iter().map(|cell| part(text, cell.clone()).trim());
        let filled = texts().filter(|cell| !cell.is_empty()).count();
        let is_value = |cell: &str| is_password_like(cell) || cell.contains('\u{FDD0}');
        let is_header = match self.has_begun {
            true => filled >= 3 && texts().all(|cell| cell.len() <= 40 && !has_digit(cell)),
            false => filled > 2 || !texts().skip(1).any(is_value),
        };
        self.has_begun |= filled > 1;
        for (at, heading) in texts().enumerate().filter(|_| is_header) {
            if let Some(column) = Column::of(heading).map(|of| (of, at, cells.len() - at - 1))
                && self.columns.len() < MAX_COLUMNS
                && !self.columns.contains(&column)
            {
                self.columns.push(column);
            }
        }
    }
}

/// A row starts a line with `| `. Its cells may have several lines, so it goes on to the first line
/// that ends with `|`, or to the next row.
fn rows(text: &str) -> impl Iterator<Item = Range<usize>> {
    let later = memmem::find_iter(text.as_bytes(), "\n|").map(|at| at + 1);
    let mut starts = text.starts_with('|').then_some(0).into_iter().chain(later).peekable();
    std::iter::from_fn(move || {
        let start = starts.next()?;
        let limit = starts.peek().map_or(text.len(), |next| next - 1);
        let mut end = start;
        while let Some(line) = memchr(b'\n', part(text, end..limit).as_bytes()) {
            if part(text, start..end + line).ends_with('|') {
                return Some(start..end + line);
            }
            end += line + 1;
        }
        Some(start..limit)
    })
}

fn cells(text: &str, row: Range<usize>) -> Vec<Range<usize>> {
    let bytes = part(text, row.clone()).as_bytes();
    let is_gap = |at: usize| bytes.get(at).is_none_or(u8::is_ascii_whitespace);
    let is_border = |at: &usize| *at > 0 && is_gap(at - 1) && is_gap(at + 1);
    let (mut cells, mut from) = (Vec::new(), 1);
    for border in memchr_iter(b'|', bytes).filter(is_border) {
        cells.push(row.start + from..row.start + border);
        from = border + 1;
    }
    cells.extend((from < bytes.len()).then_some(row.start + from..row.end));
    cells
}

/// The words of a cell that its column covers, without a field's brackets.
fn covered(text: &str, cell: Range<usize>, column: Column) -> impl Iterator<Item = Range<usize>> {
    let whole = part(text, cell.clone());
    let mut at = cell.start;
    whole.split_inclusive(|c: char| c.is_ascii_whitespace()).filter_map(move |piece| {
        let start = at + usize::from(piece.starts_with('['));
        at += piece.len();
        let word = tail(piece, usize::from(piece.starts_with('['))).trim_end();
        let word = word.strip_suffix(']').unwrap_or(word);
        let is_alone = whole.len() <= MAX_HEADING && whole.trim() == piece.trim();
        column.covers(word, is_alone).then_some(start..start + word.len())
    })
}

/// A number or a passphrase in small letters. A word with a capital is more often a button or a state.
fn is_weak_password(word: &str) -> bool {
    const STATES: &str = "change changed default disabled enabled encrypted expired hashed locked \
        missing passed failed skipped pending stored strong medium unknown unchanged";
    let is_small = word.bytes().all(|b| b.is_ascii_lowercase() || b == b'-');
    let is_number = word.bytes().all(|b| b.is_ascii_digit());
    ((is_small && word.len() >= 6) || (is_number && word.len() >= 4))
        && !is_placeholder(word)
        && !is_among(word, STATES)
}
