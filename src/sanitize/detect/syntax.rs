//! The ways in which code, configuration and prose join a name to a value. Each function takes the
//! text from some point to its end, and looks only a bounded distance into it.

use super::shape::{is_among, words};
use super::vocabulary::COPULAS;
use crate::sanitize::rewrite::{head, tail};

const MAX_QUOTED: usize = 512;
const MAX_SUFFIX: usize = 32;
const MAX_BLANK: usize = 64;

/// What joins a name to its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Operator,
    Copula,
    /// `"name", "value"`
    Comma,
    /// `name("value")`
    Call,
    /// `name="name" value="value"`, and the like in YAML and JSON
    Pair,
    Element,
    Space,
}

/// Skips the rest of a compound name. `None` if the cue only starts a longer word, as in "keyboard".
pub fn skip_suffix<'a>(cue: &str, after: &'a str, inflects: bool) -> Option<&'a str> {
    if inflects {
        let ending = after.chars().take(7).take_while(|c| c.is_lowercase());
        return Some(tail(after, ending.map(char::len_utf8).sum()));
    }
    let len = after.bytes().take(MAX_SUFFIX).take_while(|b| is_name(char::from(*b))).count();
    let suffix = head(after, len).trim_end_matches(['.', '-']);
    let is_capital = cue.ends_with(|c: char| c.is_ascii_uppercase());
    let goes_on = |b: &u8| b.is_ascii_lowercase() || (is_capital && b.is_ascii_uppercase());
    let ending = head(suffix, suffix.bytes().take_while(goes_on).count());
    (ending.is_empty() || is_among(ending, "s key base value")).then(|| tail(after, suffix.len()))
}

/// Skips the rest of a label such as "Password for the database (test):", and the link after it.
pub fn skip_words(after_name: &str) -> Option<(&str, Link, &str)> {
    const MAX_WORDS: usize = 5;
    let mut spaces = 0;
    for (at, c) in after_name.char_indices().take(60) {
        let rest = tail(after_name, at);
        let is_end = match c {
            ':' | '\n' | '\t' => true,
            ' ' => rest.starts_with(" |") || rest.starts_with(" [") || copula(rest).is_some(),
            _ => false,
        };
        spaces += usize::from(c == ' ');
        if is_end && at > 0 {
            return link(rest).map(|(link, value)| (rest, link, value));
        }
        let is_in_word = c == '.' && tail(rest, 1).starts_with(char::is_alphanumeric);
        let is_wordy = c.is_alphanumeric() || !c.is_ascii() || " '\"()-_@".contains(c);
        if spaces > MAX_WORDS || !(is_wordy || is_in_word) || (at == 0 && c.is_ascii() && c != ' ')
        {
            break;
        }
    }
    None
}

/// The link that `text` starts with, and what follows it.
pub fn link(text: &str) -> Option<(Link, &str)> {
    let unquoted = strip_any(text, &["\\\"", "\"", "'", "`"]);
    let rest = unquoted.unwrap_or(text);
    let rest = strip_any(rest, &["]", "[]", "**", " *", "*"]).unwrap_or(rest);
    if let Some(value) = paired_value(rest) {
        return Some((Link::Pair, value));
    }
    if let Some(value) = strip_any(rest, &["</key>", "</name>"]).map(blank) {
        return Some((Link::Element, strip_any(value, &["<string>", "<value>"])?));
    }
    if let Some(value) = skip_attributes(rest).strip_prefix('>').map(blank) {
        return Some((Link::Element, value.strip_prefix("<![CDATA[").unwrap_or(value)));
    }
    if let Some(value) = rest.strip_prefix(',').filter(|_| unquoted.is_some()) {
        return Some((Link::Comma, blank(value)));
    }
    if let Some(value) = rest.strip_prefix('(') {
        return Some((Link::Call, value));
    }
    if let Some(value) = operator(skip_type(rest).unwrap_or(rest)) {
        return Some((Link::Operator, skip_layout(value)));
    }
    if let Some(value) = copula(rest) {
        return Some((Link::Copula, skip_layout(value.strip_prefix(':').unwrap_or(value))));
    }
    let value = skip_layout(rest);
    (value.len() < rest.len()).then_some((Link::Space, value))
}

fn operator(text: &str) -> Option<&str> {
    const OPERATORS: [&str; 15] = [
        ":::=", "::=", ":=", "?=", "+=", ".=", "||=", "===", "==", "=>", "=", "<- ", "-> ", "→",
        ":",
    ];
    let spaces = text.bytes().take(MAX_BLANK).take_while(|b| matches!(b, b' ' | b'\t')).count();
    let text = tail(text, spaces);
    strip_any(text, &OPERATORS).filter(|value| !value.starts_with(':'))
}

fn copula(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(' ').unwrap_or(text);
    if rest.len() == text.len() && rest.starts_with(|c: char| c.is_ascii()) {
        return None;
    }
    // Most words are ruled out by their length.
    let len = rest.bytes().take(8).position(|b| b == b' ' || b == b':' || b == b'\n');
    let is_listed = |word: &str| {
        COPULAS.as_bytes().split(|b| *b == b'|').any(|listed| listed == word.as_bytes())
    };
    let end = match rest.len() == text.len() {
        true => text.chars().next()?.len_utf8(),
        false => len? + 1,
    };
    is_listed(head(text, end)).then(|| tail(text, end))
}

/// Skips the attributes in `<name a="b">`.
fn skip_attributes(text: &str) -> &str {
    let skip_one = |text| {
        let name = str::strip_prefix(text, ' ')?;
        let len = name.bytes().take(MAX_SUFFIX).take_while(|b| is_name(char::from(*b))).count();
        let value = tail(name, len).strip_prefix("=\"")?;
        Some(tail(value, value.bytes().take(MAX_BLANK).position(|b| b == b'"')? + 1))
    };
    (0..3).fold(text, |rest, _| skip_one(rest).unwrap_or(rest))
}

/// Skips the type in `name: &str = …` or `name string = …`.
fn skip_type(text: &str) -> Option<&str> {
    let is_type = |b: &u8| b.is_ascii_alphabetic() || b" :&'<>[]?".contains(b);
    let (kind, rest) = text.split_at_checked(text.bytes().take(24).take_while(is_type).count())?;
    (rest.starts_with('=') && words(kind).any(|word| is_among(word, "str string text bytes")))
        .then_some(rest)
}

/// The value in `name="…" value="…"`, `{"name": "…", "value": "…"}` and their YAML.
fn paired_value(text: &str) -> Option<&str> {
    let next = blank(text.strip_prefix(',').unwrap_or(text));
    let rest = strip_any(next, &["value", "Value", "\"value\"", "\"Value\"", "content"])?;
    strip_any(rest, &["=", ":", " ="]).filter(|_| next.len() < text.len()).map(blank)
}

/// Skips spacing, and what a read or YAML writes before a value: cells, a field, a block.
fn skip_layout(text: &str) -> &str {
    let mut rest = blank(text);
    for _ in 0..8 {
        let Some(next) = strip_any(rest, &["| ", "|\n", "|-\n", ">\n", ">-\n", "```\n"]) else {
            break;
        };
        // A row's last cell does not label the first cell of the next row.
        if rest.starts_with("|\n|") {
            break;
        }
        rest = blank(next);
    }
    rest.strip_prefix('[').filter(|_| rest.len() < text.len()).unwrap_or(rest)
}

/// Skips an opening quote, and returns the character that closes it.
pub fn open_quote(text: &str) -> (&str, Option<char>) {
    const PAIRS: [(&str, char); 14] = [
        ("\"\"\"", '"'),
        ("'''", '\''),
        ("\"", '"'),
        ("\\\"", '"'),
        ("'", '\''),
        ("`", '`'),
        ("“", '”'),
        ("„", '“'),
        ("‘", '’'),
        ("« ", '»'),
        ("«", '»'),
        ("「", '」'),
        ("『", '』'),
        ("【", '】'),
    ];
    let marked = strip_any(text, &["b", "r", "u", "L", "N", "@", "["]);
    let literal = marked.filter(|rest| rest.starts_with(['"', '\''])).unwrap_or(text);
    if literal.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return (text, None);
    }
    let opened = |(open, close): &(&str, char)| Some((literal.strip_prefix(open)?, Some(*close)));
    PAIRS.iter().find_map(opened).unwrap_or((text, None))
}

pub fn quoted(text: &str, closing: char) -> Option<&str> {
    let near = head(text, text.floor_char_boundary(MAX_QUOTED));
    let value = head(near, near.find(closing)?);
    (!value.contains('\n')).then(|| value.trim_end_matches(['\\', ' ']))
}

/// A value without quotes: up to a space or the next setting, less the punctuation that closes it.
pub fn unquoted(text: &str, limit: usize, is_parameter: bool) -> &str {
    let starts_setting = |rest: &str| {
        let name = rest.bytes().take(40).take_while(|b| is_name(char::from(*b))).count();
        name > 0 && tail(rest, name).starts_with('=')
    };
    let ends = |(at, c): &(usize, char)| {
        let rest = || tail(text, at + 1);
        match c {
            _ if *at >= limit => true,
            'a'..='z' | 'A'..='Z' | '0'..='9' => false,
            '&' | '#' if is_parameter => true,
            ';' | '&' | ',' => starts_setting(rest()),
            '\\' => rest().strip_prefix('n').is_some_and(starts_setting),
            '<' => rest().starts_with('/'),
            ']' => rest().starts_with("]>"),
            '"' => !rest().starts_with(|c: char| c.is_ascii_alphanumeric()),
            '\u{FDD0}' => false,
            // Chinese, Japanese and Korean go on without a space.
            _ => c.is_whitespace() || *c >= '\u{2E80}',
        }
    };
    let value = text.char_indices().find(ends).map_or(text, |(at, _)| head(text, at));
    value.trim_end_matches([',', ';', '.', ':', ')', ']', '}', '\'', '`', '\\', '،', '।'])
}

pub fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.')
}

pub fn blank(text: &str) -> &str {
    tail(text, text.bytes().take(MAX_BLANK).take_while(u8::is_ascii_whitespace).count())
}

pub fn strip_any<'a>(text: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    let first = text.as_bytes().first();
    let mut possible = prefixes.iter().filter(|prefix| prefix.as_bytes().first() == first);
    possible.find_map(|prefix| text.strip_prefix(prefix))
}

/// The part of `text` before `rest`, which is its end.
pub fn consumed<'a>(text: &'a str, rest: &str) -> &'a str {
    head(text, text.len() - rest.len())
}
