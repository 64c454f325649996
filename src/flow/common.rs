//! Words that say little about where a text came from. The list is English and model-written: in
//! other languages every word counts as rare, so a phrase is recognised a little sooner.

use std::sync::LazyLock;

use super::fingerprint::FingerprintSet;

pub fn is_common(word: &str) -> bool {
    // A Latin word of one or two letters, or a small number.
    word.len() <= 2 || (word.len() <= 12 && COMMON.contains(&hash(word)))
}

static COMMON: LazyLock<FingerprintSet> =
    LazyLock::new(|| include_str!("common.txt").split_whitespace().map(hash).collect());

/// FNV-1a, in lower case.
fn hash(word: &str) -> u64 {
    word.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte | 0x20)).wrapping_mul(0x0100_0000_01B3)
    })
}
