//! The ways a text could be read: as it is, and through percent, base64, base32 and hex encoding.
//!
//! Nothing here looks for where an encoded part begins. Each decoder runs over all the characters
//! of its alphabet, at every alignment, and keeps whatever comes out as text.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;

/// Returns `None` if the text has too many decodings to search.
pub fn decodings(text: &str) -> Option<BTreeSet<String>> {
    let mut budget = 16 * text.len() + 4096;
    let mut decodings = BTreeSet::new();
    let mut pending = vec![text.to_owned()];
    while let Some(text) = pending.pop() {
        if text.len() < SHORTEST || decodings.contains(&text) {
            continue;
        }
        budget = budget.checked_sub(text.len())?;
        let unescaped = percent_decode_str(&text).decode_utf8_lossy();
        if unescaped != text {
            pending.push(unescaped.into_owned());
        }
        let unprefixed = text.replace("0x", "");
        decode(&unprefixed, 4, hex, &mut pending);
        decode(&text, 5, base32, &mut pending);
        decode(&text, 6, |byte| base64(byte, *b"+/"), &mut pending);
        if text.contains(['+', '/', '-', '_']) {
            decode(&text, 6, |byte| base64(byte, *b"-_"), &mut pending);
        }
        decodings.insert(text);
    }
    Some(decodings)
}

/// Text shorter than this has no fingerprint.
const SHORTEST: usize = 6;

fn decode(text: &str, bits: u32, value: impl Fn(u8) -> Option<u8>, out: &mut Vec<String>) {
    let values: Vec<u8> = text.bytes().filter_map(value).collect();
    let alignments = 8 >> bits.trailing_zeros();
    for skip in 0..alignments {
        let mut bytes = Vec::with_capacity(values.len());
        let (mut buffer, mut held) = (0_u32, 0);
        for &value in values.iter().skip(skip) {
            buffer = buffer << bits | u32::from(value);
            held += bits;
            if held >= 8 {
                held -= 8;
                bytes.push((buffer >> held) as u8);
            }
        }
        out.push(printable_runs(&bytes));
    }
}

/// The runs of printable text. A wrong decoding has almost none, which ends the search.
fn printable_runs(bytes: &[u8]) -> String {
    let is_noise = |c: char| c.is_control() && !matches!(c, '\t' | '\n' | '\r');
    let runs = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().split(is_noise));
    runs.filter(|run| run.len() >= SHORTEST).collect::<Vec<_>>().join(" ")
}

fn hex(byte: u8) -> Option<u8> {
    char::from(byte).to_digit(16).map(|digit| digit as u8)
}

fn base32(byte: u8) -> Option<u8> {
    match byte.to_ascii_uppercase() {
        letter @ b'A'..=b'Z' => Some(letter - b'A'),
        digit @ b'2'..=b'7' => Some(digit - b'2' + 26),
        _ => None,
    }
}

fn base64(byte: u8, last_two: [u8; 2]) -> Option<u8> {
    match byte {
        b'A'..=b'Z' => Some(byte - b'A'),
        b'a'..=b'z' => Some(byte - b'a' + 26),
        b'0'..=b'9' => Some(byte - b'0' + 52),
        _ => last_two.iter().position(|&other| other == byte).map(|index| 62 + index as u8),
    }
}
