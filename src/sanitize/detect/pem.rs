//! Private keys, and pieces of them.

use std::ops::Range;

use super::rule::Hit;
use super::shape::is_random;
use crate::sanitize::rewrite::{head, part, tail};

/// From the header to the footer, or as far as the lines of base64 go. Between those lines may be
/// quotes, line numbers, diff marks or an encrypted key's headers.
pub fn key(hit: &Hit<'_>) -> Option<Range<usize>> {
    const MAX_GAP: usize = 200;
    let (mut at, mut body_end, mut has_body) = (hit.whole.end, None, false);
    while at - body_end.unwrap_or(hit.whole.end) < MAX_GAP {
        let rest = tail(hit.text, at);
        if let Some(label) = rest.strip_prefix("-----END ") {
            let name = label.bytes().take(40).take_while(|b| b.is_ascii_uppercase() || *b == b' ');
            let name = name.count();
            let dashes = label.bytes().skip(name).take(5).take_while(|b| *b == b'-').count();
            return has_body.then_some(hit.whole.start..at + "-----END ".len() + name + dashes);
        }
        let Some(next) = rest.chars().next().filter(|_| !rest.starts_with("-----BEGIN")) else {
            break;
        };
        let run = rest.bytes().take_while(is_base64).count();
        at += run.max(next.len_utf8());
        has_body |= run >= 8;
        if run >= 2 * LINE || (run >= LINE && is_random(head(rest, run))) {
            body_end = Some(at);
        }
    }
    body_end.map(|end| hit.whole.start..end)
}

/// Lines of base64 that follow one another, with the short line that ends them.
pub fn blobs(text: &str) -> impl Iterator<Item = Range<usize>> {
    const MAX_GAP: usize = 16;
    let mut blobs: Vec<Range<usize>> = Vec::new();
    let mut at = 0;
    for piece in text.as_bytes().split(|b| !is_base64(b) && !b"-_".contains(b)) {
        let run = at..at + piece.len();
        at = run.end + 1;
        let is_last_line = || {
            !piece.is_empty()
                && (piece.ends_with(b"=") || tail(text, run.end).trim_start().starts_with("-----"))
        };
        match blobs.last_mut().filter(|blob| run.start - blob.end <= MAX_GAP) {
            Some(blob) if run.len() >= LINE || is_last_line() => blob.end = run.end,
            _ if run.len() >= LINE => blobs.push(run),
            _ => {}
        }
    }
    // Hashes, paths and long names are mostly of one case.
    blobs.into_iter().filter(move |blob| {
        let count = |class: fn(&u8) -> bool| part(text, blob.clone()).bytes().filter(class).count();
        blob.len() >= 100
            && count(u8::is_ascii_uppercase) * 4 >= blob.len()
            && count(u8::is_ascii_lowercase) * 10 >= blob.len()
    })
}

/// A run of base64 this long cannot be a word.
const LINE: usize = 20;

fn is_base64(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/=".contains(byte)
}
