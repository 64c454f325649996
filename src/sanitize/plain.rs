//! The plain view of a text: what detectors and name matching read, and nobody is shown.

use unicode_normalization::UnicodeNormalization;

use super::invisible::{is_invisible, next_unusual};
use super::rewrite::{Rewriter, Rewritten, tail};

/// These count as invisible, but they separate words.
const LINE_BREAKS: [char; 4] = ['\r', '\u{B}', '\u{C}', '\u{85}'];

/// Text as names, queries and waits compare it, so that every Unicode spelling is the same.
/// The page script computes the same key.
pub fn match_key(text: &str) -> String {
    usual_spelling(text).to_lowercase().replace('ς', "σ")
}

/// The text in NFKC, with ASCII quotes and dashes, and with spacing collapsed and trimmed.
pub fn usual_spelling(text: &str) -> String {
    let spaced = text.replace(LINE_BREAKS, " ");
    let mut plain = view(&spaced).text;
    if !plain.is_ascii() {
        let ascii = |c| match c {
            '‘' | '’' | '‚' | '‛' | 'ʼ' | '′' => '\'',
            '“' | '”' | '„' | '‟' | '«' | '»' => '"',
            '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
            c => c,
        };
        plain = plain.nfkc().map(ascii).collect();
    }
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Text as Cedar sees it: plain, in lower case, with spacing collapsed and trimmed.
pub fn fold(text: &str) -> String {
    let spaced = text.replace(LINE_BREAKS, " ");
    view(&spaced).text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Drops every invisible character, and writes other forms of ASCII characters as ASCII.
pub fn view(text: &str) -> Rewritten<'_> {
    let mut rewriter = Rewriter::new(text);
    let mut at = 0;
    while let Some(start) = next_unusual(text, at)
        && let Some(c) = tail(text, start).chars().next()
    {
        at = start + c.len_utf8();
        if is_invisible(c) {
            rewriter.replace(start..at, "");
        } else if let Some(ascii) = ascii_form(c) {
            rewriter.replace(start..at, ascii.encode_utf8(&mut [0; 4]));
        }
    }
    rewriter.finish()
}

fn ascii_form(c: char) -> Option<char> {
    let nth = |first: char, of: u32| (u32::from(c) - u32::from(first)) % of;
    let digit = |zero| char::from_digit(nth(zero, 10), 10);
    match c {
        '\u{A0}' | '\u{1680}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{205F}' | '\u{2800}' => {
            Some(' ')
        }
        '\u{3000}' => Some(' '),
        '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{2010}'..='\u{2013}' | '\u{2212}' | '\u{FE63}' => Some('-'),
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0),
        '\u{660}'..='\u{669}' => digit('\u{660}'),
        '\u{6F0}'..='\u{6F9}' => digit('\u{6F0}'),
        '\u{966}'..='\u{96F}' => digit('\u{966}'),
        // Mathematical bold, italic, monospace and so on.
        '\u{1D7CE}'..='\u{1D7FF}' => digit('\u{1D7CE}'),
        '\u{1D400}'..='\u{1D6A3}' => {
            ('A'..='Z').chain('a'..='z').nth(nth('\u{1D400}', 52) as usize)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::{fold, match_key};

    #[test]
    fn every_spelling_of_a_name_has_one_match_key() {
        for (typed, shown) in [
            ("Save as...", "Save\u{A0}as…"),
            ("Don't \"save\"", "Don’t «save»"),
            ("café", "CAFE\u{301}"),
            ("file 1-2", "ﬁle １—２"),
            ("οδοσ", "ΟΔΟΣ"),
            ("ガイド", "ｶﾞｲﾄﾞ"),
            ("한글", "\u{1112}\u{1161}\u{11AB}\u{1100}\u{1173}\u{11AF}"),
        ] {
            assert_eq!(match_key(typed), match_key(shown));
        }
        assert_ne!(match_key("schon"), match_key("schön"));
    }

    #[test]
    fn cedar_sees_the_spelling_of_the_page() {
        assert_eq!(fold(" Save  As… "), "save as…");
    }
}
