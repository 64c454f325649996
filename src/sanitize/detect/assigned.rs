//! Values that are secret because of the name that they are given.
//!
//! Code and prose use the same names all the time (`token = next(lexer)`, `password: required`),
//! so the value must look like a literal. The vaguer the name, the more random the value must look.

use std::ops::Range;

use super::rule::Hit;
use super::shape::{
    has_digit, has_letter, is_among, is_harmless_qualifier, is_opaque, is_random, words,
};
use crate::sanitize::rewrite::{head, tail};

/// What follows the name in a rule that uses [`password`] or [`key`].
pub const PATTERN: &str = concat!(
    r"(?:[_-]?(?:key|base|value|prod|live|\d{1,2})){0,2}",
    // These first forms are how a read shows a row's next cell, and a field after its label.
    r"(?::? (?:\| ){1,8}\[?|:?[ \n]\[|",
    r#"\\?["'`]?\]?[ \t]{0,32}(?::=|=>|=|:)\s{0,32}|>| is:? |[ \t\n]{1,4})"#,
    r#"(?:\\?"([^"\n]{1,512})"|'([^'\n]{1,512})'|`([^`\n]{1,512})`|([^\s"'`=:]\S*))"#,
);

/// People choose passwords, so one may look like anything.
pub fn password(hit: &Hit<'_>) -> Option<Range<usize>> {
    let Assignment { value, form, name } = Assignment::read(hit)?;
    let is_mixed = has_letter(value)
        && (has_digit(value)
            || value.trim_end_matches('!').contains(['!', '@', '#', '$', '%', '^']));
    let is_number = value.bytes().all(|b| b.is_ascii_digit());
    let is_secret = match form {
        // `PWD` is also the working directory, and `pass` many things.
        _ if is_among(name, "pass pwd") && !matches!(form, Form::Setting | Form::Quoted) => {
            form == Form::Bare && value.len() >= 6 && is_mixed
        }
        Form::Quoted => !is_sentence(value),
        Form::Setting => true,
        Form::Bare => is_number || (value.len() >= 6 && is_mixed),
        Form::Prose => value.len() >= 6 && is_mixed,
        Form::Beside => value.len() >= 8 && is_mixed && is_random(value),
    };
    (is_secret && value.chars().count() >= 4).then(|| hit.first(value.len()))
}

/// Machines make keys and tokens, so one is long.
pub fn key(hit: &Hit<'_>) -> Option<Range<usize>> {
    let Assignment { value, form, name } = Assignment::read(hit)?;
    let qualifier = words(hit.before().rsplit(|c| !is_name(c)).next()?).last();
    if value.len() < 8 || value.contains(' ') || qualifier.is_some_and(is_harmless_qualifier) {
        return None;
    }
    let is_vague = match name.to_ascii_lowercase().as_str() {
        "token" => !qualifier.is_some_and(|word| is_among(word, QUALIFIERS)),
        "key" | "auth" if hit.before().ends_with(['_', '-']) && is_shouted(name) => true,
        "key" if !qualifier.is_some_and(|word| is_among(word, QUALIFIERS)) => {
            let spaced = hit.before().strip_suffix(' ').and_then(|text| words(text).last());
            spaced.filter(|word| is_among(word, "api access secret private license recovery"))?;
            false
        }
        "auth" => true,
        _ => false,
    };
    let is_mixed = has_digit(value) && has_letter(value);
    let is_secret = match form {
        Form::Beside | Form::Prose => value.len() >= 20 && is_drawn(value),
        _ if is_vague => value.len() >= 12 && is_drawn(value),
        Form::Quoted | Form::Setting => is_mixed || is_random(value) || value.len() >= 12,
        Form::Bare => is_random(value) || (is_mixed && value.len() >= 12),
    };
    is_secret.then(|| hit.first(value.len()))
}

/// The credential after a scheme such as `Bearer`, in an authorization header.
pub fn header(hit: &Hit<'_>) -> Option<Range<usize>> {
    let value = hit.value();
    let has_scheme = hit.lead().trim_end().ends_with(|c: char| c.is_ascii_alphabetic());
    let is_word = value.bytes().all(|b| b.is_ascii_alphabetic() || b == b'.') && value.len() < 16;
    let is_secret =
        is_random(value) || (has_scheme && !is_word) || (has_digit(value) && has_letter(value));
    hit.accept_if(is_secret && !is_placeholder(value))
}

/// A value in a position where only a password can be.
pub fn literal(hit: &Hit<'_>) -> Option<Range<usize>> {
    hit.accept_if(has_letter(hit.value()) && !is_placeholder(hit.value()))
}

/// Words that make a "key" or "token" a credential.
const QUALIFIERS: &str = "api access account admin app application auth bearer bot client consumer \
    deploy encryption id license master oauth preshared private refresh secret security service \
    session shared signing storage subscription";

struct Assignment<'a> {
    /// The cue.
    name: &'a str,
    value: &'a str,
    form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// `name = "value"`, `<name>value</name>`
    Quoted,
    /// `NAME=value`, `;Name=value`, `--name=value`, or a line that is all `name: value`
    Setting,
    /// `name = value`, which may well be code
    Bare,
    /// `name is value`
    Prose,
    /// A label, and the next word or line
    Beside,
}

impl<'a> Assignment<'a> {
    fn read(hit: &Hit<'a>) -> Option<Self> {
        let lead = hit.lead();
        let name = head(lead, lead.find(|c: char| !c.is_ascii_alphabetic())?);
        let is_quoted = lead.ends_with(['"', '\'', '`']);
        let value = if is_quoted { hit.value().trim_end_matches('\\') } else { bare(hit) };
        let rest = tail(hit.text, hit.secret.start + value.len());
        let form = if lead.contains(" is") {
            Form::Prose
        } else if lead.contains('>') && !lead.contains("=>") {
            rest.starts_with("</").then_some(Form::Quoted)?
        } else if !lead.contains([':', '=']) || (lead.contains('\n') && lead.contains('=')) {
            Form::Beside
        } else if lead.contains('\n') {
            Form::Prose
        } else if is_quoted {
            Form::Quoted
        } else if is_setting(hit, name, value, rest) {
            Form::Setting
        } else {
            Form::Bare
        };
        let is_code = !is_quoted && is_expression(value);
        (!is_code && !is_placeholder(value)).then_some(Self { name, value, form })
    }
}

fn is_setting(hit: &Hit<'_>, name: &str, value: &str, rest: &str) -> bool {
    let outside = hit.before().trim_end_matches(is_name);
    if hit.lead().ends_with('=') && !hit.lead().contains(' ') {
        let is_argument = outside.trim_end().ends_with(['(', ',']) || rest.starts_with([',', ')']);
        return !is_argument;
    }
    let indent = outside.trim_end_matches([' ', '\t']);
    let fills_line = (indent.is_empty() || indent.ends_with('\n'))
        && (rest.is_empty() || rest.starts_with('\n'));
    let is_label = name.starts_with(char::is_uppercase) && !is_shouted(name);
    fills_line && !is_label && hit.lead().contains(':') && !value.starts_with(char::is_uppercase)
}

/// An unquoted value, without the next setting or the punctuation that closes it.
fn bare<'a>(hit: &Hit<'a>) -> &'a str {
    let run = hit.value();
    let is_parameter = hit.before().trim_end_matches(is_name).ends_with(['?', '&']);
    let starts_setting = |rest: &str| {
        let name = rest.bytes().take(40).take_while(|b| is_name(char::from(*b))).count();
        name > 0 && tail(rest, name).starts_with('=')
    };
    let mut ends = run.match_indices([';', '&', '#', ',', '<', '"']).filter(|(at, mark)| {
        let rest = tail(run, at + 1);
        match *mark {
            "&" | "#" if is_parameter => true,
            "#" => false,
            "<" => rest.starts_with('/'),
            "\"" => !rest.starts_with(|c: char| c.is_ascii_alphanumeric()),
            _ => starts_setting(rest),
        }
    });
    let value = ends.next().map_or(run, |(at, _)| head(run, at));
    value.trim_end_matches([',', ';', '.', ':', ')', ']', '}', '\'', '`', '\\'])
}

/// A call, an index, a type, a path or a field.
fn is_expression(value: &str) -> bool {
    let rest = value.trim_start_matches(['&', '*', '!']);
    let name = rest.bytes().take_while(|b| b.is_ascii_alphabetic() || b"_.".contains(b)).count();
    let (name, rest) = (head(rest, name), tail(rest, name));
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_');
    ["(", "[", "<", "{", "::", "->", "!("].iter().any(|mark| rest.starts_with(mark))
        || (rest.is_empty() && name.contains('.') && !is_random(value))
}

fn is_placeholder(value: &str) -> bool {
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

/// A prompt or a message: `"password": "Enter a password."`
fn is_sentence(value: &str) -> bool {
    value.contains(' ') && (value.starts_with(|c: char| !c.is_lowercase()) && !has_digit(value))
        || value.starts_with([' ', ',', ')'])
}

fn is_drawn(value: &str) -> bool {
    value.bytes().all(|b| b.is_ascii_alphanumeric() || b"+/=_-.~:|".contains(&b))
        && (is_random(value) || (has_digit(value) && is_opaque(value)))
}

fn is_shouted(name: &str) -> bool {
    name.bytes().all(|b| b.is_ascii_uppercase())
}

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.')
}
