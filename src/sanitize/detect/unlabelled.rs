//! Long random values with no label of their own: those that have a vendor's prefix, and those that
//! a sentence nearby announces.

use std::ops::Range;

use super::rule::{Hit, MIN_RUN, is_in_run};
use super::shape::{has_digit, is_among, is_generated, is_hex, is_phrase, is_scrambled, words};
use super::vocabulary::{ANNOUNCEMENTS, IDENTIFIERS, KEYS, LAST_CHANCES, PASSWORDS, TOKENS};
use crate::sanitize::rewrite::{head, part, tail};
use crate::sanitize::scan;

/// The first [`MIN_RUN`] characters of a run.
pub const PATTERN: &str = r"[\u+/.~]{16}";

/// Where the runs start that may be random. Each has a change, and most text has few.
pub fn starts(text: &str) -> impl Iterator<Item = usize> {
    let (bytes, mut from) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            let change = scan::pair_position(bytes, from, is_change)?;
            let lead = bytes.get(from..change)?.iter().rev().take_while(|b| is_in_run(**b));
            let start = change - lead.count();
            let run = run_at(text, start);
            from = start + run.len();
            if run.len() >= MIN_RUN && may_be_random(run) {
                return Some(start);
            }
        }
    })
}

/// `acme_…`, `acme-live-…`. Ids have prefixes too, so the body must be longer than theirs are,
/// unless the prefix says that it is a key.
pub fn prefixed(hit: &Hit<'_>) -> Option<Range<usize>> {
    let (token, range) = token(hit)?;
    let mut body = token;
    for _ in 0..4 {
        let Some((word, rest)) = body.split_once(['_', '-', '.']) else { break };
        let is_word = (word.starts_with(|c: char| c.is_ascii_alphabetic()) || body != token)
            && (1..=12).contains(&word.len())
            && word.bytes().all(|b| b.is_ascii_alphanumeric())
            && is_phrase(word);
        // The first group of a UUID may look like a word.
        if !is_word || (body.len() == 36 && is_hex(body)) {
            break;
        }
        body = rest;
    }
    let prefix = head(token, token.len() - body.len());
    let has = |list| words(prefix).any(|word| is_among(word, list));
    // A long word with a capital starts a file's name, or has run into a token.
    let is_title = words(prefix).next().is_some_and(|word| {
        word.len() > 6 && word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase)
    });
    let is_module = prefix.matches('.').count() >= 3;
    if prefix.len() < 3
        || is_title
        || is_module
        || body.len() < 20
        || has(IDENTIFIERS)
        || has(NOT_VENDORS)
    {
        return None;
    }
    let is_piece = body.bytes().all(|b| b.is_ascii_alphanumeric());
    let is_secret = if has(KEY_WORDS) {
        is_generated(body) && (is_scrambled(body) || !body.contains(['/', '.']))
    } else if is_scrambled(body) {
        body.len() >= 32
    } else {
        // A hash of a usual length ends the names of many files and builds.
        let is_hash = is_hex(body) && matches!(body.len(), 32 | 40);
        let is_vendor = !is_hash || (prefix.ends_with('_') && (prefix.len() <= 6 || has("v")));
        is_vendor && is_piece && body.len() >= 32 && has_digit(body) && is_generated(body)
    };
    (is_secret && !is_identified(hit.before())).then_some(range)
}

/// A value that stands apart, near a sentence such as "Copy your new token now".
pub fn announced(hit: &Hit<'_>) -> Option<Range<usize>> {
    let (token, range) = token(hit)?;
    let (before, after) = (head(hit.text, range.start), tail(hit.text, range.end));
    let is_apart = |c: char| c.is_whitespace() || !c.is_ascii() || "[]()\"'`,.".contains(c);
    let is_path = token.contains('/') && !is_scrambled(token);
    let stands_apart = before.chars().next_back().is_none_or(|c| is_apart(c) || c == ':')
        && after.chars().next().is_none_or(is_apart);
    if !stands_apart || is_path || !is_generated(token) || is_identified(hit.before()) {
        return None;
    }
    let before = tail(before, before.len() - reach(before.chars().rev()));
    let around = [before, head(after, reach(after.chars()))].join("\n").to_lowercase();
    let names_secret = || [&TOKENS, &KEYS, &PASSWORDS].iter().any(|terms| terms.name(&around));
    (LAST_CHANCES.occur_in(&around) || (ANNOUNCEMENTS.occur_in(&around) && names_secret()))
        .then_some(range)
}

const KEY_WORDS: &str = "sk ak rk key apikey api pat token tok secret sec live test prod sandbox \
    access auth oauth bot priv private";
/// Keys that are meant to be public, and the prefixes of records and files.
const NOT_VENDORS: &str = "pk pub phc pubkey cs msg req resp rs fc run call file img image tmp \
    temp cache node user org evt txn tx trace span job task item chatcmpl docker layer blob";

/// The run that the match starts, with its padding and without the full stop that may follow it.
fn token<'a>(hit: &Hit<'a>) -> Option<(&'a str, Range<usize>)> {
    let (start, run) = (hit.whole.start, run_at(hit.text, hit.whole.start));
    let token = run.trim_end_matches('.');
    let padding = tail(hit.text, start + token.len()).bytes().take(2).take_while(|b| *b == b'=');
    (may_be_random(run) && token.len() >= MIN_RUN && !token.starts_with("//"))
        .then(|| (token, start..start + token.len() + padding.count()))
}

fn run_at(text: &str, start: usize) -> &str {
    let len = tail(text, start).bytes().take_while(|b| is_in_run(*b)).count();
    part(text, start..start + len)
}

/// A quick test that most names and paths fail.
fn may_be_random(run: &str) -> bool {
    let pairs = run.as_bytes().iter().zip(run.as_bytes().iter().skip(1));
    let changes = pairs.filter(|(a, b)| is_change(**a, **b)).count();
    changes >= 2 && changes * 20 >= run.len().min(100)
}

fn is_change(a: u8, b: u8) -> bool {
    (a.is_ascii_digit() & (b | 0x20).is_ascii_lowercase())
        | (a.is_ascii_lowercase() & b.is_ascii_uppercase())
}

/// Whether the words just before a value call it an id, a hash or a public key.
fn is_identified(before: &str) -> bool {
    let label = before.trim_end_matches(|c: char| !c.is_alphabetic());
    let gap = tail(before, label.len());
    let line = label.rsplit(['\n', '|', '\t', ',', '.']).next().unwrap_or_default();
    let words: Vec<_> = words(line).collect();
    let is_id = match words.as_slice() {
        [.., qualifier, last] if is_among(last, "key") => is_among(qualifier, IDENTIFIERS),
        [.., last] => is_among(last, IDENTIFIERS) || is_among(last, "cursor"),
        [] => false,
    };
    is_id && gap.len() <= 12 && !gap.contains(['.', '\u{FDD0}'])
}

/// How many bytes of these characters are near enough. An element's name comes with as many.
fn reach(chars: impl Iterator<Item = char>) -> usize {
    const REACH: usize = 200;
    /// If a redaction counted as one character, each would bring more of a list within reach.
    const REDACTION: usize = 70;
    let mut distance = 0;
    let near = chars.take_while(|c| {
        distance += if *c == '\u{FDD0}' { REDACTION } else { 1 };
        distance <= REACH
    });
    near.map(char::len_utf8).sum()
}
