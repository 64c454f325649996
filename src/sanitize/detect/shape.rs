//! Tells random strings from words.

/// Whether it looks random: it keeps changing between capitals, small letters and digits.
/// Names such as `sha256_digest` and `HttpClient2` do not.
pub fn is_random(text: &str) -> bool {
    let class = |b: u8| (b.is_ascii_digit(), b.is_ascii_uppercase());
    let (mut length, mut changes, mut digits) = (0, 0, 0);
    for piece in text.as_bytes().split(|b| !b.is_ascii_alphanumeric()) {
        length += piece.len();
        digits += piece.iter().filter(|b| b.is_ascii_digit()).count();
        let pairs = piece.iter().zip(piece.iter().skip(1));
        // A capital and then a small letter is how a word starts.
        let is_change = |(a, b): &(&u8, &u8)| {
            class(**a) != class(**b) && !(a.is_ascii_uppercase() && b.is_ascii_lowercase())
        };
        changes += pairs.filter(is_change).count();
    }
    changes >= 3 && changes * if digits > 0 { 6 } else { 5 } > length
}

/// Whether it is random, or has a stretch too long for a word.
pub fn is_opaque(text: &str) -> bool {
    let is_long = |piece: &str| piece.len() >= if has_digit(piece) { 16 } else { 24 };
    is_random(text) || text.split(|c: char| !c.is_ascii_alphanumeric()).any(is_long)
}

/// Whether it is all words and small numbers, as a name or a placeholder is. A real token almost
/// never is. So, unlike [`is_random`], this test can safely rule out a match with a known prefix.
pub fn is_phrase(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphanumeric()).all(|piece| {
        let word = piece.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_one_case = word.bytes().skip(1).all(|b| b.is_ascii_lowercase())
            || word.bytes().all(|b| b.is_ascii_uppercase());
        is_one_case && piece.len() < 16 && piece.len() - word.len() <= 4
    })
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|b| b.is_ascii_digit())
}

pub fn has_letter(text: &str) -> bool {
    text.bytes().any(|b| b.is_ascii_alphabetic())
}

/// Whether `word` is in a list of words between spaces, whatever its case.
pub fn is_among(word: &str, list: &str) -> bool {
    // By bytes: `str::split` costs several times as much on words this short.
    list.as_bytes().split(|&b| b == b' ').any(|listed| listed.eq_ignore_ascii_case(word.as_bytes()))
}

/// The words of `snake_case`, `kebab-case` or `camelCase`.
pub fn words(name: &str) -> impl Iterator<Item = &str> {
    let mut rest = name;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_ascii_alphabetic());
        let ends = |(a, b): (u8, u8)| {
            !b.is_ascii_alphabetic() || (a.is_ascii_lowercase() && b.is_ascii_uppercase())
        };
        let len =
            rest.bytes().zip(rest.bytes().skip(1)).position(ends).map_or(rest.len(), |i| i + 1);
        let (word, after) = rest.split_at_checked(len).filter(|_| len > 0)?;
        rest = after;
        Some(word)
    })
}

/// Whether this word marks a "token" or "key" as one that grants no access, such as a public key.
pub fn is_harmless_qualifier(word: &str) -> bool {
    is_among(
        word,
        "page next prev previous continuation pagination cursor sync skip public publishable",
    )
}
