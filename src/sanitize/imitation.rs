//! Page text that looks like one of the gateway's markers, refs or frame labels.

use memchr::memchr_iter;

use super::finding::{Finding, Treatment};
use super::rewrite::tail;

/// Turns the square brackets of each imitation into round ones. `text` is a plain view.
pub fn find(text: &str, findings: &mut Vec<Finding>) {
    let mut put = |at: usize, bracket| {
        findings.push(Finding { range: at..at + 1, treatment: Treatment::Replace(bracket) });
    };
    for open in memchr_iter(b'[', text.as_bytes()) {
        let inside = tail(text, open + 1);
        if is_imitation(inside) {
            put(open, "(");
            let mut nearby = inside.bytes().take(MAX_LABEL).enumerate();
            if let Some((close, b']')) = nearby.find(|(_, b)| b"[]\n".contains(b)) {
                put(open + 1 + close, ")");
            }
        }
    }
}

const MAX_LABEL: usize = 300;

/// `[framework]`, `[frame]` and `[redacted]` are ordinary text.
fn is_imitation(inside: &str) -> bool {
    after_word(inside, "redacted:").is_some()
        || after_word(inside, "@e")
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        || after_word(inside, "enduntrusted").is_some()
        || after_word(inside, "endframe")
            .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_alphanumeric()))
        || after_word(inside, "frame").is_some_and(|rest| {
            rest.starts_with(char::is_whitespace)
                || ["http", "withheld", ":"].iter().any(|word| after_word(rest, word).is_some())
        })
}

/// What follows `word`, if `text` starts with it in any case or spacing. A border between cells
/// counts as spacing, since it becomes that in an element's name.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    word.chars().try_fold(text, |rest, letter| {
        rest.trim_start_matches(|c: char| c.is_whitespace() || c == '|')
            .strip_prefix(|c: char| latin(c).eq_ignore_ascii_case(&letter))
    })
}

/// The Latin letter that a Cyrillic or Greek letter, or a small capital, looks like.
fn latin(c: char) -> char {
    match c {
        'А' | 'а' | 'Α' | 'ᴀ' => 'a',
        'С' | 'с' | 'Ϲ' | 'ᴄ' => 'c',
        'ԁ' | 'ᴅ' => 'd',
        'Е' | 'е' | 'Ε' | 'ᴇ' => 'e',
        'Ϝ' | 'ꜰ' => 'f',
        'М' | 'м' | 'Μ' | 'ᴍ' => 'm',
        'Ν' | 'ɴ' => 'n',
        'ʀ' => 'r',
        'Т' | 'т' | 'Τ' | 'ᴛ' => 't',
        'Ѕ' | 'ѕ' | 'ꜱ' => 's',
        'ᴜ' | 'Ս' => 'u',
        _ => c,
    }
}
