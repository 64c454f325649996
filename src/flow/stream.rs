//! Text as a stream of letters, digits and `@`, in lower case. Spacing and punctuation are not in
//! the stream, so no change to them alters a fingerprint.

use std::ops::Range;

use super::fingerprint::{Fingerprint, FingerprintSet, Key, LENGTHS};

pub struct Stream<'a> {
    key: &'a Key,
    /// The hash of every prefix, from the empty one.
    prefixes: Vec<u64>,
    pub words: Vec<Word<'a>>,
}

/// A run of symbols, as the text spelt it. Where a script has no spaces, each character is one.
pub struct Word<'a> {
    pub text: &'a str,
    /// What lies between the previous word and this one.
    pub gap: &'a str,
    pub span: Range<usize>,
}

impl<'a> Stream<'a> {
    pub fn new(key: &'a Key, text: &'a str) -> Self {
        let mut prefixes = Vec::with_capacity(text.len() + 1);
        prefixes.push(0);
        let mut words = Vec::with_capacity(text.len() / 5);
        let (mut hash, mut gap_start) = (0, 0);
        let mut chars = text.char_indices();
        while let Some((start, first)) = chars.find_map(|(at, c)| Some((at, symbol(c)?))) {
            let from = prefixes.len() - 1;
            let mut push = |symbol| {
                hash = key.extend(hash, symbol);
                prefixes.push(hash);
            };
            push(first);
            let mut end = chars.offset();
            if is_unspaced(first) {
                // One such character says about as much as two letters.
                push(first);
            } else {
                let (mut ahead, mut last) = (chars.clone(), first);
                while let Some(next) = ahead.next().and_then(|(_, c)| symbol(c)) {
                    if begins_word(last, next) {
                        break;
                    }
                    push(next);
                    last = next;
                    chars = ahead.clone();
                    end = chars.offset();
                }
            }
            words.push(Word {
                text: text.get(start..end).unwrap_or_default(),
                gap: text.get(gap_start..start).unwrap_or_default(),
                span: from..prefixes.len() - 1,
            });
            gap_start = end;
        }
        Self { key, prefixes, words }
    }

    pub fn len(&self) -> usize {
        self.prefixes.len() - 1
    }

    /// None past the end.
    pub fn window(&self, start: usize, length: usize) -> Option<Fingerprint> {
        self.key.window(*self.prefixes.get(start)?, *self.prefixes.get(start + length)?, length)
    }

    /// The fingerprints of every length at every position, in batches of bounded size.
    pub fn every_window(&self) -> impl Iterator<Item = FingerprintSet> {
        const BATCH: usize = 4096;
        (0..self.len()).step_by(BATCH).map(|from| {
            let starts = from..self.len().min(from + BATCH);
            let mut fingerprints = FingerprintSet::default();
            fingerprints.reserve(starts.len() * LENGTHS.len());
            for start in starts {
                fingerprints.extend(LENGTHS.iter().map_while(|&length| self.window(start, length)));
            }
            fingerprints
        })
    }
}

/// The character's form in the stream, or `None` if it is left out.
#[inline]
pub fn symbol(c: char) -> Option<char> {
    match c {
        'a'..='z' | '0'..='9' | '@' => Some(c),
        'A'..='Z' => Some(c.to_ascii_lowercase()),
        '\0'..='\x7F' => None,
        _ => wide_symbol(c),
    }
}

fn wide_symbol(c: char) -> Option<char> {
    match c {
        // Full-width forms and invisible tag characters each mirror ASCII.
        '\u{FF01}'..='\u{FF5E}' => symbol(char::from_u32(u32::from(c) - 0xFEE0)?),
        '\u{E0020}'..='\u{E007E}' => symbol(char::from_u32(u32::from(c) - 0xE0000)?),
        // Hangul fillers are letters that show nothing.
        '\u{115F}' | '\u{1160}' | '\u{3164}' | '\u{FFA0}' => None,
        'ς' => Some('σ'),
        _ => c.to_lowercase().next().filter(|c| c.is_alphanumeric()),
    }
}

/// Korean and Thai, among others, put no space around a number: `482913입니다`.
#[inline]
fn begins_word(last: char, next: char) -> bool {
    if next.is_ascii() {
        !last.is_ascii() && next.is_ascii_digit()
    } else {
        last.is_ascii_digit() || is_unspaced(next)
    }
}

/// Kana and Han.
#[inline]
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..)
}
