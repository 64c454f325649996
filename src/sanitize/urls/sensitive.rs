//! Which parts of a URL grant access. Names are compared word by word: `author` is not `auth`.

use std::ops::Range;

use crate::sanitize::detect::shape::{
    has_digit, is_among, is_harmless_qualifier, is_opaque, is_random, words,
};

pub fn parameter(name: &str, value: &str) -> bool {
    let words: Vec<_> = words(name).collect();
    let (qualifier, last) = match words.as_slice() {
        [.., qualifier, last] => (Some(*qualifier), *last),
        [last] => (None, *last),
        [] => return false,
    };
    if value.is_empty() || value == "\u{FDD0}" || qualifier.is_some_and(is_harmless_qualifier) {
        return false;
    }
    let lower = last.to_ascii_lowercase();
    let is_qualified = |list| qualifier.is_some_and(|word| is_among(word, list));
    let is_paging = lower.strip_suffix("token").is_some_and(is_harmless_qualifier);
    match lower.as_str() {
        _ if is_among(last, ALWAYS) => true,
        _ if ENDINGS.iter().any(|ending| lower.ends_with(ending)) => !is_paging,
        "key" | "code" | "hash" | "ticket" | "verifier" if is_qualified(GRANTING) => true,
        "id" => is_qualified("session sess key"),
        "response" | "request" => is_qualified("saml"),
        // These names just as often mean a country, a sort order or a conference session.
        "code" | "session" | "sid" | "pin" if qualifier.is_none() => {
            value.len() >= if lower == "pin" { 4 } else { 6 }
        }
        "key" if name.len() == 3 => value.len() >= 16 || (value.len() >= 9 && has_digit(value)),
        _ if qualifier.is_none() && is_among(last, IF_OPAQUE) => is_opaque(value),
        _ => false,
    }
}

/// Random-looking segments that come soon after a segment such as `reset-password`.
pub fn path_segments(url: &str) -> impl Iterator<Item = Range<usize>> {
    let (mut at, mut reach) = (0, 0_u8);
    url.split_inclusive(['/', '?', '&', '#', ';']).filter_map(move |piece| {
        let segment = piece.trim_end_matches(['/', '?', '&', '#', ';']);
        let range = at..at + segment.len();
        at += piece.len();
        let sample = segment.get(..128).unwrap_or(segment);
        let is_secret = reach > 0 && is_token(sample);
        reach = if !piece.ends_with('/') || is_among(segment, "commit commits blob tree raw") {
            0
        } else if segment.len() <= 32 && !segment.contains('.') && words(segment).any(grants) {
            2
        } else {
            reach.saturating_sub(1)
        };
        is_secret.then_some(range)
    })
}

const ALWAYS: &str = "auth authorization bearer jwt sig hmac otp totp pass pwd pw passcode \
    passphrase credential credentials assertion csrf xsrf samlresponse samlrequest samlart \
    authcode oobcode rlkey resourcekey cvv cvc ssn";
const ENDINGS: [&str; 11] = [
    "token",
    "secret",
    "password",
    "passwd",
    "signature",
    "apikey",
    "accesskey",
    "authkey",
    "secretkey",
    "sessionid",
    "sessid",
];
const GRANTING: &str = "access activation api app auth authorization client code confirm \
    confirmation device encryption invitation invite license login magic master mfa oauth oob otp \
    private recovery reset secret security session signing subscription token verification verify";
const IF_OPAQUE: &str = "state nonce ticket invite invitation reset verify confirm magic login";

fn grants(word: &str) -> bool {
    const WORDS: &str = "reset password verify verification confirm confirmation activate \
        activation invite invitation invitations invites magic magiclink login signin auth token \
        unsubscribe recover recovery otp secret webhook webhooks";
    is_among(word, WORDS)
}

/// Not a title's slug, a file's name or a short number.
fn is_token(segment: &str) -> bool {
    let is_file = segment.rsplit_once('.').is_some_and(|(_, extension)| extension.len() <= 4);
    !is_file
        && !segment.contains('%')
        && (is_opaque(segment) && segment.len() >= 12 || is_random(segment) && segment.len() >= 8)
}
