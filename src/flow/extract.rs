//! Picks what is worth recognising in a text: codes, phrases, and a title as a whole.

use std::ops::Range;

use super::common::is_common;
use super::fingerprint::{Fingerprint, Key, LENGTHS, LONGEST};
use super::stream::{Stream, Word};

#[derive(Default)]
pub struct Extract {
    /// Short enough that a site could list every candidate.
    pub codes: Vec<Fingerprint>,
    pub phrases: Vec<Fingerprint>,
}

impl Extract {
    pub fn of_text(key: &Key, text: &str) -> Self {
        Self::of_stream(&Stream::new(key, text))
    }

    /// As `of_text`, plus each distinctive part of a title such as `Subject - Inbox - Mail`.
    pub fn of_title(key: &Key, title: &str) -> Self {
        let stream = Stream::new(key, title);
        let mut extract = Self::of_stream(&stream);
        let divides = |gap: &str| gap.len() > 1 && gap.contains(['-', '–', '—', '|', '·', ':']);
        let parts = stream.words.chunk_by(|_, word| !divides(word.gap));
        for words in parts.chain([stream.words.as_slice()]) {
            let [first, .., last] = words else { continue };
            let span = first.span.start..last.span.end;
            let rare = words.iter().filter(|word| !is_common(word.text)).count();
            if (rare >= 2 && span.len() >= 12) || (rare == 1 && span.len() >= 16) {
                extract.phrases.extend(both_ends(&stream, span));
            }
        }
        extract
    }

    fn of_stream(stream: &Stream) -> Self {
        let mut extract = Self::default();
        extract.add_phrases(stream);
        for token in stream.words.chunk_by(|before, word| is_joined(before, word)) {
            extract.add_code(stream, token);
            if token.len() > 1 {
                token.chunks(1).for_each(|word| extract.add_code(stream, word));
            }
        }
        for groups in stream.words.chunk_by(|before, word| is_next_group(before, word)) {
            if groups.len() > 1 {
                extract.add_code(stream, groups);
            }
        }
        extract
    }

    /// One phrase starts at each word. The more ordinary its words, the longer it must be.
    fn add_phrases(&mut self, stream: &Stream) {
        let rare: Vec<bool> = stream.words.iter().map(|word| !is_common(word.text)).collect();
        let mut rest = (stream.words.as_slice(), rare.as_slice());
        self.phrases.reserve(rare.len());
        while let (words @ [first, later_words @ ..], rare @ [_, later_rare @ ..]) = rest {
            let start = first.span.start;
            let within =
                |length| words.iter().take_while(|w| w.span.start < start + length).count();
            let rare_in = |count| rare.iter().take(count).filter(|&&rare| rare).count();
            let length = match within(24) {
                count if count >= 5 && rare_in(count) >= 2 => 24,
                count if rare_in(count) >= 1 => 32,
                _ => LONGEST,
            };
            self.phrases.extend(stream.window(start, length));
            rest = (later_words, later_rare);
        }
    }

    fn add_code(&mut self, stream: &Stream, words: &[Word]) {
        let (Some(first), Some(last)) = (words.first(), words.last()) else { return };
        let span = first.span.start..last.span.end;
        if span.len() < 6 {
            return;
        }
        match classify(words) {
            None => {}
            // Only the start of an address, because everyone at that domain shares its end.
            Some(Code::Address) => self.codes.extend(both_ends(stream, span).next()),
            Some(Code::Token) if span.len() < 16 => self.codes.extend(both_ends(stream, span)),
            // In overlapping pieces, so that a part of a long key counts too.
            Some(Code::Token) => {
                let starts = (span.start..span.end - 16).step_by(4).chain([span.end - 16]);
                self.phrases.extend(starts.filter_map(|start| stream.window(start, 16)));
            }
        }
    }
}

enum Code {
    Address,
    Token,
}

/// The longest windows that fit at the start and at the end of the span.
fn both_ends(stream: &Stream, span: Range<usize>) -> impl Iterator<Item = Fingerprint> {
    let length = LENGTHS.into_iter().rfind(|&length| length <= span.len());
    let windows = length.map(|n| [stream.window(span.start, n), stream.window(span.end - n, n)]);
    windows.into_iter().flatten().flatten()
}

/// `ORD-4821`, `12,345.67`, `first.last@example.com`.
fn is_joined(before: &Word, word: &Word) -> bool {
    match word.gap {
        "-" | "_" | "." => true,
        "+" => word.text.contains('@'),
        "," => is_number(before) && is_number(word),
        _ => false,
    }
}

/// `482 913`, `(415) 555-0132`.
fn is_next_group(before: &Word, word: &Word) -> bool {
    let is_group = |word: &Word| word.span.len() <= 5 && is_number(word);
    is_group(word)
        && is_group(before)
        && matches!(word.gap, " " | "\u{A0}" | "\u{202F}" | "-" | ") ")
}

fn classify(words: &[Word]) -> Option<Code> {
    let bytes = || words.iter().flat_map(|word| word.text.bytes());
    // Nearly every word returns here.
    if bytes().skip(1).all(|byte| byte.is_ascii_lowercase()) {
        return None;
    }
    if bytes().skip(1).any(|byte| byte == b'@') {
        return (words.len() > 1).then_some(Code::Address);
    }
    let length = bytes().count();
    let digits = bytes().filter(u8::is_ascii_digit).count();
    let changes = |test: fn(&u8) -> bool| {
        bytes().zip(bytes().skip(1)).filter(|(a, b)| test(a) != test(b)).count()
    };
    let capitals = bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    let is_code = if digits == length {
        !is_ordinary_number(words)
    } else if digits > 0 {
        // Not `iphone15`, `COVID-19` or `budget-2024`.
        let number: String = bytes().filter(u8::is_ascii_digit).map(char::from).collect();
        (digits >= 4 && !is_year(&number))
            || (words.len() == 1 && (capitals || length >= 12))
            || changes(u8::is_ascii_digit) >= 3
    } else if capitals {
        // `WDJB-MJHT`.
        length >= 8 && words.len() > 1 && words.iter().all(|word| !is_common(word.text))
    } else {
        // Random letters have far more capitals than a name in camel case.
        let upper = bytes().filter(u8::is_ascii_uppercase).count();
        length >= 12
            && words.len() == 1
            && upper * 3 >= length
            && changes(u8::is_ascii_uppercase) >= 5
    };
    is_code.then_some(Code::Token)
}

/// A date, a span of years, a round number, or a count such as a row of page links.
fn is_ordinary_number(words: &[Word]) -> bool {
    let digits: String = words.iter().map(|word| word.text).collect();
    let is_day = |word: &Word| word.text.parse::<u8>().is_ok_and(|day| day <= 31);
    let is_date = match words {
        [a, b, c] => {
            is_day(b) && ((is_year(a.text) && is_day(c)) || (is_day(a) && is_year(c.text)))
        }
        _ => false,
    };
    is_date
        || words.iter().all(|word| is_year(word.text))
        || digits.trim_end_matches('0').len() <= 2
        || (words.len() >= 6 && digits.starts_with("123456"))
}

fn is_year(text: &str) -> bool {
    text.len() == 4 && (text.starts_with("19") || text.starts_with("20"))
}

fn is_number(word: &Word) -> bool {
    word.text.bytes().all(|byte| byte.is_ascii_digit())
}
