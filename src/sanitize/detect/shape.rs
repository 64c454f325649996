//! Tells random strings from words.

/// Whether it looks random: it keeps changing between capitals, small letters and digits.
/// Names such as `sha256_digest` and `HttpClient2` do not.
pub fn is_random(text: &str) -> bool {
    let (length, changes) = changes(text);
    changes >= 3 && changes * if has_digit(text) { 6 } else { 5 } > length
}

/// Whether it is random in both cases. Even a name of many short words has fewer capitals.
pub fn is_scrambled(text: &str) -> bool {
    let count = |class: fn(&u8) -> bool| text.bytes().filter(class).count();
    let (capitals, small) = (count(u8::is_ascii_uppercase), count(u8::is_ascii_lowercase));
    let (length, changes) = changes(text);
    capitals * 7 >= small * 2 && small * 6 >= capitals && changes >= 4 && changes * 5 > length
}

/// Whether a machine surely made it. With no label of its own, a value must pass this test.
pub fn is_generated(text: &str) -> bool {
    let pieces = text.split(|c: char| !c.is_ascii_alphanumeric());
    let longest = pieces.max_by_key(|piece| piece.len()).unwrap_or_default();
    let is_one_case =
        !longest.contains(char::is_lowercase) || !longest.contains(char::is_uppercase);
    let vowels = longest.bytes().filter(|b| b"aeiouAEIOU".contains(b)).count();
    let is_unspoken = longest.len() >= 20 && vowels * 4 < longest.len() && has_letter(longest);
    let is_token = text.bytes().all(|b| b.is_ascii_alphanumeric() || b"+/=_-.~:|".contains(&b));
    is_token
        && !is_file(text)
        && (is_scrambled(text)
            || (is_hex(text) && text.len() >= 16 && has_digit(text) && has_letter(text))
            || (longest.len() >= 16 && is_scrambled(longest))
            || (is_one_case && (is_unspoken || (longest.len() >= 12 && is_random(longest))))
            || (is_random(text) && is_evenly_grouped(text)))
}

/// Whether it could be a password where only the layout says so: it mixes letters with digits or
/// signs, and is no address, file, amount or algorithm.
pub fn is_password_like(text: &str) -> bool {
    let is_email = text.split_once('@').is_some_and(|(_, host)| is_file(host));
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || ".-:".contains(c));
    let is_amount = is_among(unit, "d day days h hours min ms bit bits byte bytes chars am pm")
        || text.bytes().all(|b| b.is_ascii_digit() || b"-:.+TZv".contains(&b));
    let is_algorithm = words(text)
        .all(|word| is_among(word, "sha md aes rsa argon id pbkdf scram base oauth utf"));
    text.len() >= 6
        && is_mixed(text)
        && !(is_email || is_amount || is_algorithm || is_file(text) || is_placeholder(text))
        && !text.contains(char::is_whitespace)
}

/// Whether it has letters, and digits or signs too.
pub fn is_mixed(text: &str) -> bool {
    text.contains(char::is_alphabetic)
        && (has_digit(text) || text.trim_end_matches('!').contains(['!', '@', '#', '$', '%', '^']))
}

/// A hash or a UUID.
pub fn is_hex(text: &str) -> bool {
    text.bytes().all(|b| b.is_ascii_hexdigit() || b == b'-')
}

pub fn is_placeholder(value: &str) -> bool {
    const STAND_INS: &str = "none null nil true false undefined string str text bytes required \
        optional empty password passwd passphrase pass pwd token value hidden redacted";
    let is_variable = value.strip_prefix(['$', '%']).is_some_and(|name| {
        name.starts_with(['{', '('])
            || name.chars().all(|c| c.is_ascii_alphabetic() || "_%".contains(c))
    });
    let is_path = ["/", "./", "../", "~/"].iter().any(|root| value.starts_with(root));
    is_variable
        || value.starts_with(['<', '{', '['])
        || value.contains("://")
        || (is_path && !is_random(value))
        || value.chars().all(|c| "xX*.-_•●… \u{FDD0}".contains(c))
        || is_among(value, STAND_INS)
        || (!has_digit(value) && words(value).any(|word| is_among(word, "your here")))
}

/// Whether it ends as the name of a file or a host does.
fn is_file(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(_, ending)| {
        (2..=7).contains(&ending.len()) && ending.bytes().all(|b| b.is_ascii_lowercase())
    })
}

/// As in `7QX2M-K9D4B-3HT8W-P6RC5`.
fn is_evenly_grouped(text: &str) -> bool {
    let size = text.find('-').unwrap_or_default();
    size >= 4 && text.len() >= 19 && text.split('-').all(|group| group.len() == size)
}

/// How many letters and digits it has, and how often one is of another class than the last.
fn changes(text: &str) -> (usize, usize) {
    let class = |b: u8| (b.is_ascii_digit(), b.is_ascii_uppercase());
    let (mut length, mut changes) = (0, 0);
    for piece in text.as_bytes().split(|b| !b.is_ascii_alphanumeric()) {
        length += piece.len();
        let pairs = piece.iter().zip(piece.iter().skip(1));
        // A capital and then a small letter is how a word starts.
        let is_change = |(a, b): &(&u8, &u8)| {
            class(**a) != class(**b) && !(a.is_ascii_uppercase() && b.is_ascii_lowercase())
        };
        changes += pairs.filter(is_change).count();
    }
    (length, changes)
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
    // Splitting the list costs several times as much as looking for the first letter.
    let (word, list) = (word.as_bytes(), list.as_bytes());
    let Some(first) = word.first().filter(|_| !word.contains(&b' ')) else { return false };
    let is_gap = |byte: Option<&u8>| byte.is_none_or(|b| *b == b' ');
    memchr::memchr2_iter(first.to_ascii_lowercase(), first.to_ascii_uppercase(), list).any(|at| {
        is_gap(list.get(at.wrapping_sub(1)))
            && is_gap(list.get(at + word.len()))
            && list.get(at..at + word.len()).is_some_and(|own| own.eq_ignore_ascii_case(word))
    })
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
