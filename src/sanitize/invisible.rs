//! Characters that a model reads and a person does not see.
//!
//! A run of them is kept only if real writing needs exactly that run at that place. Any other
//! run could spell a message, so it is dropped.

use std::ops::Range;

use unicode_properties::UnicodeEmoji;

use super::rewrite::{head, part, tail};
use super::scan;

/// Text to show to a person. Nothing is redacted, and invisible characters are made visible.
pub fn visible(text: &str, max_chars: usize) -> String {
    let mut shown = String::new();
    let mut chars = text.chars();
    for c in chars.by_ref().take(max_chars) {
        if is_invisible(c) || matches!(c, '\t' | '\u{2028}' | '\u{2029}' | '\u{FDD0}') {
            shown.extend(c.escape_unicode());
        } else {
            shown.push(c);
        }
    }
    match chars.count() {
        0 => shown,
        1 => format!("{shown}… (1 more character)"),
        missing => format!("{shown}… ({missing} more characters)"),
    }
}

/// The runs to drop, in order.
pub fn needless_runs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = next_unusual(text, at)?;
            let rest = tail(text, start);
            at = start + rest.find(|c| !is_invisible(c)).unwrap_or(rest.len());
            if at == start {
                at += rest.chars().next()?.len_utf8();
                continue;
            }
            let before = head(text, start).chars().next_back().unwrap_or(' ');
            let after = tail(text, at).chars().next().unwrap_or(' ');
            if !is_needed(before, part(text, start..at), after) {
                return Some(start..at);
            }
        }
    })
}

/// Control characters except tab and line feed, Unicode's default-ignorable characters, and
/// noncharacters except U+FDD0, which stands for hidden content.
pub fn is_invisible(c: char) -> bool {
    matches!(c,
        '\0'..='\u{8}' | '\u{B}'..='\u{1F}' | '\u{7F}'..='\u{9F}' | '\u{AD}' | '\u{34F}'
        | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}' | '\u{180B}'..='\u{180F}'
        | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{3164}'
        | '\u{FDD1}'..='\u{FDEF}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}'
        | '\u{FFF0}'..='\u{FFFB}' | '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D173}'..='\u{1D17A}'
        | '\u{E0000}'..='\u{E0FFF}'
    ) || u32::from(c) & 0xFFFE == 0xFFFE
}

/// The offset of the next character that is not printable ASCII, a tab or a line feed.
pub fn next_unusual(text: &str, from: usize) -> Option<usize> {
    let unusual = |b: &u8| (*b > b'~') | ((*b < b' ') & (*b != b'\n') & (*b != b'\t'));
    scan::position(text.as_bytes(), from, unusual)
}

fn is_needed(before: char, run: &str, after: char) -> bool {
    let mut chars = run.chars();
    match (chars.next(), chars.as_str()) {
        (Some('\u{200D}'), "") | (Some('\u{FE0F}'), "\u{200D}") if is_emoji(before) => {
            is_emoji(after)
        }
        (Some('\u{200C}' | '\u{200D}'), "") => uses_joiners(before) || uses_joiners(after),
        (Some('\u{FE0E}' | '\u{FE0F}'), "") => {
            is_emoji(before) || (before.is_emoji_char() && after == '\u{20E3}')
        }
        (Some('\u{200E}' | '\u{200F}' | '\u{61C}'), "") => {
            is_right_to_left(before) || is_right_to_left(after)
        }
        (Some('\u{FE00}'..='\u{FE02}' | '\u{E0100}'..='\u{E011F}'), "") => is_ideograph(before),
        (Some('\u{180B}'..='\u{180F}'), "") => matches!(before, '\u{1820}'..='\u{18AA}'),
        _ => before == '🏴' && is_flag(run),
    }
}

fn is_emoji(c: char) -> bool {
    !c.is_ascii() && c.is_emoji_char()
}

/// Arabic, Syriac, N'Ko, the Indic scripts, Tibetan, Myanmar, Khmer and Mongolian.
fn uses_joiners(c: char) -> bool {
    matches!(c,
        '\u{600}'..='\u{DFF}' | '\u{F00}'..='\u{109F}' | '\u{1780}'..='\u{18AF}'
        | '\u{FB50}'..='\u{FDCF}' | '\u{FE70}'..='\u{FEFC}')
}

fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDCF}' | '\u{FE70}'..='\u{FEFC}')
}

fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{323AF}')
}

/// England, Scotland and Wales. Tags mirror ASCII, so any other "flag" is a hidden message.
fn is_flag(run: &str) -> bool {
    ["gbeng\x7F", "gbsct\x7F", "gbwls\x7F"]
        .iter()
        .any(|code| run.chars().map(u32::from).eq(code.bytes().map(|b| 0xE0000 + u32::from(b))))
}
