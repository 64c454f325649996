//! URLs, in fields and inside text.
//!
//! A URL is edited in place, never parsed and written anew, so what is not sensitive keeps its
//! exact spelling and the link still works. Each layer of encoding is undone and searched in turn.

mod locate;
mod sensitive;

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use memchr::{memchr, memchr2_iter, memmem};

use self::locate::Form;
use super::finding::{Finding, Kind, Label, Source, Treatment};
use super::plain;
use super::rewrite::{Rewriter, Rewritten, head, part, tail};

/// Finds secrets in decoded text.
pub type Search<'a> = &'a dyn Fn(&str) -> Vec<Finding>;

/// Finds the parts of URLs that are removed under any policy, and runs `search` on the URLs'
/// decoded text. `text` is a plain view.
pub fn find(text: &str, source: Source, search: Search<'_>, findings: &mut Vec<Finding>) {
    let urls = match source {
        Source::Url => vec![(0..text.len(), Form::Whole)],
        Source::Text | Source::Excerpt => locate::urls(text),
    };
    for (range, form) in urls {
        let whole = part(text, range.clone());
        let mut found: Vec<_> = user_info(whole).collect();
        // A password may hold a `#`.
        let first_hash = whole.find('#').unwrap_or(whole.len());
        let host = found
            .first()
            .filter(|info| info.range.start <= first_hash)
            .map_or(0, |info| info.range.end);
        let fragment = tail(whole, host).find('#').filter(|_| form != Form::Partial);
        let url = head(whole, fragment.map_or(whole.len(), |at| host + at));
        found.push(Finding { range: url.len()..whole.len(), treatment: Treatment::Remove });
        found.extend(in_layers(url, search, MAX_LAYERS));
        findings.extend(found.into_iter().filter(|found| !found.range.is_empty()).map(|found| {
            let range = range.start + found.range.start..range.start + found.range.end;
            Finding { range, ..found }
        }));
    }
}

/// The scheme of a URL that holds its content rather than pointing to it.
pub fn inline_content(url: &str) -> Option<&'static str> {
    let url = url.trim_start();
    ["data:", "javascript:"].into_iter().find(|scheme| {
        url.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme))
    })
}

const MAX_LAYERS: usize = 4;
const CREDENTIAL: Treatment = Treatment::Redact(Label::Kind(Kind::Credential));

fn in_layers(url: &str, search: Search<'_>, layers: usize) -> Vec<Finding> {
    let mut found: Vec<_> = sensitive::path_segments(url).map(credential).collect();
    let mut done = 0;
    for (name, start) in parameters(url) {
        if start < done {
            continue;
        }
        let is_matrix =
            head(url, start - name.len() - 1).ends_with(';') && !url_has_query(url, start);
        let ends = |b: u8| b == b'&' || b == b'#' || (is_matrix && b";/?".contains(&b));
        let end =
            |limit| start + tail(url, start).bytes().take(limit).take_while(|b| !ends(*b)).count();
        let sample = part(url, start..url.floor_char_boundary(end(SAMPLE)));
        let treatment = match sensitive::parameter(name, sample) {
            true => Some(CREDENTIAL),
            false => in_base64(sample, search, layers),
        };
        if let Some(treatment) = treatment {
            done = end(usize::MAX);
            found.push(Finding { range: start..done, treatment });
        }
    }

    let decoded = decode(url);
    if decoded.moves.is_empty() {
        return found;
    }
    let view = plain::view(&decoded.text);
    let inner = uncovered(&view.text, search, layers);
    found.extend(
        inner.into_iter().map(|found| Finding {
            range: decoded.moves.back(view.moves.back(found.range)),
            ..found
        }),
    );
    found
}

/// How much of a value is looked at to decide on it.
const SAMPLE: usize = 512;

/// Whether the parameter at `start` is in a query, as far as the text shortly before it shows.
fn url_has_query(url: &str, start: usize) -> bool {
    head(url, start).bytes().rev().take(SAMPLE).find(|b| b"?&/".contains(b)) != Some(b'/')
}

/// Each `name=` after a delimiter, with where its value starts. This includes nested URLs.
fn parameters(url: &str) -> impl Iterator<Item = (&str, usize)> {
    url.match_indices(['?', '&', ';', '#']).filter_map(|(at, _)| {
        let rest = tail(url, at + 1);
        let is_name = |b: &u8| b.is_ascii_alphanumeric() || b"_-.[]".contains(b);
        let len = rest.bytes().take(64).take_while(is_name).count();
        tail(rest, len).starts_with('=').then(|| (head(rest, len), at + len + 2))
    })
}

/// The user info of the URL and of nested URLs. A web URL works without it, so it is removed.
/// A connection string's password becomes a marker, because a reader expects one there.
fn user_info(url: &str) -> impl Iterator<Item = Finding> {
    let is_space = |c: char| c.is_ascii_whitespace();
    memmem::find_iter(url.as_bytes(), "://").filter_map(move |colon| {
        let start = colon + 3;
        let rest = tail(url, start);
        let authority = rest.split(|c| matches!(c, '/' | '?' | '#') || is_space(c)).next()?;
        let end = authority.rfind('@').or_else(|| {
            // People paste passwords into connection strings without encoding them.
            let (_, port) = authority.split_once(':').filter(|_| !authority.starts_with('['))?;
            let is_port = port.bytes().all(|b| b.is_ascii_digit()) || port.starts_with(['$', '{']);
            let nearby = head(rest, rest.floor_char_boundary(SAMPLE));
            memchr(b'@', nearby.as_bytes()).filter(|_| !is_port)
        })?;
        let scheme = head(url, colon).bytes().rev().take(5).map(|b| b.to_ascii_lowercase());
        let is_web = scheme.skip_while(|b| *b == b's').take(4).eq(*b"ptth");
        match head(rest, end) {
            "\u{FDD0}" => None,
            info if info.contains(':') && !is_web => Some(credential(start..start + end)),
            _ => Some(Finding { range: start..start + end + 1, treatment: Treatment::Remove }),
        }
    })
}

/// How to treat a value that is base64 of text with a secret in it.
fn in_base64(value: &str, search: Search<'_>, layers: usize) -> Option<Treatment> {
    let symbols = value.trim_end_matches('=');
    let is_symbol = |b: u8| b.is_ascii_alphanumeric() || b"+/-_".contains(&b);
    if symbols.len() < 16 || !symbols.bytes().all(is_symbol) {
        return None;
    }
    let symbols = symbols.replace('+', "-").replace('/', "_");
    let text = String::from_utf8(URL_SAFE_NO_PAD.decode(symbols).ok()?).ok()?;
    let found = uncovered(&text, search, layers);
    found.iter().map(|found| found.treatment).min().map(|treatment| match treatment {
        Treatment::Redact(_) => treatment,
        Treatment::Remove | Treatment::Replace(_) => CREDENTIAL,
    })
}

/// Runs every search on text that has just been decoded.
fn uncovered(text: &str, search: Search<'_>, layers: usize) -> Vec<Finding> {
    let mut found = search(text);
    found.extend(user_info(text));
    found.extend(layers.checked_sub(1).into_iter().flat_map(|left| in_layers(text, search, left)));
    found
}

/// Undoes one layer of percent-encoding, and a query's `+` for a space.
fn decode(url: &str) -> Rewritten<'_> {
    let byte_at = |at: usize| match url.as_bytes().get(at..at + 3)? {
        [b'%', high, low] => {
            u8::try_from(char::from(*high).to_digit(16)? * 16 + char::from(*low).to_digit(16)?).ok()
        }
        _ => None,
    };
    let query = url.find('?').unwrap_or(url.len());
    let mut rewriter = Rewriter::new(url);
    for at in memchr2_iter(b'%', b'+', url.as_bytes()) {
        if let Some(first) = byte_at(at) {
            let len = first.leading_ones().clamp(1, 4) as usize;
            let bytes: Vec<_> = (0..len).map_while(|i| byte_at(at + 3 * i)).collect();
            // A continuation byte is not valid UTF-8 alone, so it is not decoded twice.
            if let Ok(character) = str::from_utf8(&bytes) {
                rewriter.replace(at..at + 3 * len, character);
            }
        } else if at > query && tail(url, at).starts_with('+') {
            rewriter.replace(at..at + 1, " ");
        }
    }
    rewriter.finish()
}

fn credential(range: Range<usize>) -> Finding {
    Finding { range, treatment: CREDENTIAL }
}
