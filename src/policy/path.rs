//! Normalizes paths and fragments, so that no respelling of a URL gets around a rule.
//!
//! Servers disagree about encoded slashes, `;parameters` and the `..` that those can hide:
//! `/admin/..%2Fhelp` is `/help` to one and a page under `/admin` to another. No single normal
//! form is safe for both, so such a path has several readings, and the strictest answer wins.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;

use crate::sanitize::fold;

/// How many steps a chain of proxies, servers and routers is assumed to take.
const STEPS: usize = 4;

/// Servers commonly stop at this length, but a page can give its own tab a URL of megabytes.
const MAX_AMBIGUOUS_BYTES: usize = 8 << 10;

pub(super) fn normalize(raw: &str) -> String {
    if is_plain(raw) { tidy(raw) } else { resolve_dots(&tidy(&drop_parameters(raw))) }
}

/// The ways other than `normal` in which a path might be read. `None` if it is too long to tell.
pub(super) fn other_readings(raw: &str, normal: &str) -> Option<Vec<String>> {
    if is_plain(raw) {
        return Some(Vec::new());
    }
    if raw.len() > MAX_AMBIGUOUS_BYTES {
        let ambiguous = decode_fully(raw).contains(';') || tidy(raw) != normal;
        return (!ambiguous).then(Vec::new);
    }
    let mut forms = BTreeSet::from([raw.to_owned()]);
    for _ in 0..STEPS {
        let steps = [decode_once, drop_parameters, resolve_dots];
        let next: Vec<_> = forms.iter().flat_map(|form| steps.map(|step| step(form))).collect();
        let known = forms.len();
        forms.extend(next);
        if forms.len() == known {
            break;
        }
    }
    let tidied = forms.iter().map(|form| tidy(form));
    let mut others: BTreeSet<_> = tidied.flat_map(|form| [resolve_dots(&form), form]).collect();
    others.remove(normal);
    Some(others.into_iter().collect())
}

/// Everything that loses no segment: `..` stays.
pub(super) fn tidy(raw: &str) -> String {
    let plain = drop_parameters(&fold(&decode_fully(raw)).replace('\\', "/"));
    let blank = |c: char| c.is_whitespace() || c.is_control();
    let segments: Vec<_> = plain.split('/').map(|segment| segment.trim_matches(blank)).collect();
    let named = segments.iter().copied().filter(|segment| !matches!(*segment, "" | "."));
    join(plain.starts_with('/'), named.collect(), matches!(segments.last(), Some(&("" | "."))))
}

fn is_plain(raw: &str) -> bool {
    !raw.contains(['%', ';', '\\']) && !raw.contains("..")
}

fn resolve_dots(path: &str) -> String {
    let mut kept = Vec::new();
    for segment in path.split('/') {
        match segment {
            ".." => drop(kept.pop()),
            "" | "." => {}
            name => kept.push(name),
        }
    }
    join(path.starts_with('/'), kept, matches!(path.rsplit('/').next(), Some("" | "." | "..")))
}

fn join(rooted: bool, segments: Vec<&str>, is_folder: bool) -> String {
    let root = if rooted { "/" } else { "" };
    let end = if is_folder && !segments.is_empty() { "/" } else { "" };
    [root, &segments.join("/"), end].concat()
}

fn drop_parameters(path: &str) -> String {
    let names = path.split('/').map(|part| part.split_once(';').map_or(part, |(name, _)| name));
    names.collect::<Vec<_>>().join("/")
}

fn decode_once(path: &str) -> String {
    percent_decode_str(path).decode_utf8_lossy().replace('\\', "/")
}

/// Decodes until no escape is left, in linear time however deep the encoding.
pub(super) fn decode_fully(text: &str) -> String {
    let mut bytes = Vec::with_capacity(text.len());
    for byte in text.bytes() {
        bytes.push(byte);
        let mut decoded = [0];
        while let [.., b'%', high, low] = *bytes.as_slice()
            && hex::decode_to_slice([high, low], &mut decoded).is_ok()
        {
            bytes.truncate(bytes.len() - 3);
            bytes.extend(decoded);
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
