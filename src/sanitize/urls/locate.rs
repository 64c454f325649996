//! Where the URLs in a text start and end.

use std::ops::Range;

use memchr::memchr2;

use crate::sanitize::rewrite::{head, part, tail};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// It has a scheme or a host. Chrome titles an untitled page with its URL, minus the scheme.
    Whole,
    /// A path or a query alone, in which a `#` may be anything.
    Partial,
}

pub fn urls(text: &str) -> Vec<(Range<usize>, Form)> {
    let mut urls = Vec::new();
    let (mut at, mut floor) = (0, 0);
    while let Some(found) = memchr2(b'/', b'?', tail(text, at).as_bytes()) {
        let mark = at + found;
        at = mark + 1;
        if let Some((lead, form)) = start(part(text, floor..mark), tail(text, mark)) {
            let end = mark + length(tail(text, mark));
            urls.push((mark - lead..end, form));
            (at, floor) = (at.max(end), end);
        }
    }
    urls
}

/// How much of `before` belongs to a URL that continues with `rest`, which starts with `/` or `?`.
fn start(before: &str, rest: &str) -> Option<(usize, Form)> {
    let is_host = |b: &u8| b.is_ascii_alphanumeric() || b".-:".contains(b);
    let lead = before.bytes().rev().take(260).take_while(is_host).count();
    let word = tail(before, before.len() - lead);
    if (word.len() > 1 && word.ends_with(':') && rest.starts_with("//")) || is_host_name(word) {
        return Some((lead, Form::Whole));
    }
    let opens = tail(rest, 1).starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    (opens && (word.is_empty() || rest.starts_with('?'))).then_some((0, Form::Partial))
}

fn is_host_name(word: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    let host =
        word.rsplit_once(':').filter(|(_, port)| is_number(port)).map_or(word, |(host, _)| host);
    host == "localhost"
        || host.rsplit_once('.').is_some_and(|(name, last)| {
            let is_domain = last.len() >= 2 && last.bytes().all(|b| b.is_ascii_lowercase());
            !name.is_empty() && (is_domain || (is_number(last) && name.matches('.').count() == 2))
        })
}

/// A URL ends at a space, a quote or an unmatched bracket. Trailing punctuation is left out.
fn length(rest: &str) -> usize {
    let (mut depth, mut previous) = (0_usize, '/');
    let end = rest.find(|c: char| {
        let ends = match c {
            '(' => {
                depth += 1;
                false
            }
            ')' => depth.checked_sub(1).map(|outer| depth = outer).is_none(),
            '"' | '<' | '>' | '`' | '“' | '”' | '、'..='〟' => true,
            // Chinese and Japanese put no space after a URL.
            '\u{3040}'..='\u{9FFF}' => previous.is_ascii_alphanumeric() || previous == ',',
            _ => c.is_whitespace(),
        };
        previous = c;
        ends
    });
    let url = head(rest, end.unwrap_or(rest.len()));
    url.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', ']', '}', '*']).len()
}
