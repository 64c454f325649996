//! Values that are secret because of the name that they are given.
//!
//! Code and prose use the same names all the time (`token = next(lexer)`, `password: required`),
//! so the value must look like a literal. The vaguer the name, the more random the value must look.

use std::ops::Range;

use super::assignment::{Assignment, Form, is_shouted, line_before};
use super::rule::Hit;
use super::shape::{
    has_digit, has_letter, is_among, is_generated, is_harmless_qualifier, is_hex, is_mixed,
    is_opaque, is_password_like, is_phrase, is_placeholder, is_random, is_scrambled, words,
};
use super::syntax::is_name;
use super::vocabulary::{ACCESS, PUBLIC, QUALIFIERS};
use crate::sanitize::rewrite::{head, tail};

/// People choose passwords, so one may look like anything.
pub fn password(hit: &Hit<'_>) -> Option<Range<usize>> {
    let is_short = hit.value().len() <= 4;
    let qualifier = qualifier(hit);
    if is_short && qualifier.is_some_and(|word| is_among(word, NOT_BEFORE_PASS)) {
        return None;
    }
    // The short names are also the ends of other words, as in `APSK` and `ipw2100`.
    let is_word_end = hit.before().ends_with(|c: char| c.is_ascii_alphabetic());
    let number = hit.after().trim_start_matches('_').bytes().take_while(u8::is_ascii_digit);
    if is_short && is_word_end && number.take(2).count() == 2 {
        return None;
    }
    let found = Assignment::read(hit, false)?;
    let Assignment { value, form, .. } = found;
    // In prose, "pass" is a verb.
    let is_verb = is_short && found.rest_of_name.contains(' ') && !found.has_operator;
    if is_verb {
        return None;
    }
    let is_compound = hit.before().ends_with('_') || is_among(found.name, "pwd");
    let is_secret = match form {
        _ if !is_short || found.is_loose => is_password(&found),
        Form::Setting | Form::Quoted if is_compound => is_password(&found),
        Form::Quoted => value.len() >= 6 && !value.contains(' ') && !is_verdict(value),
        // `PWD` is also the working directory, and `pass` many things.
        Form::Setting | Form::Bare => {
            is_password_like(value) && !(is_phrase(value) && value.contains(['_', '.', '/']))
        }
        Form::Prose | Form::Labelled => is_strong(value),
        Form::Beside => false,
    };
    is_secret.then(|| with_groups(hit.text, found.range()))
}

/// Configuration is in English, so a word after one of these labels is most often prose.
pub fn foreign_password(hit: &Hit<'_>) -> Option<Range<usize>> {
    let found = Assignment::read(hit, true)?;
    let is_word = found.form == Form::Setting && found.value.chars().all(char::is_alphabetic);
    (!is_word && is_password(&found)).then(|| with_groups(hit.text, found.range()))
}

/// Machines make keys and tokens, so one is long.
pub fn key(hit: &Hit<'_>) -> Option<Range<usize>> {
    let found = Assignment::read(hit, false).filter(|found| found.value.len() >= 6)?;
    let joined = qualifier(hit);
    let spaced = || words(line_before(hit.before().strip_suffix(' ')?)).last();
    if joined.or_else(spaced).is_some_and(is_harmless_qualifier) {
        return None;
    }
    let is_in = |word: Option<&str>, list| word.is_some_and(|word| is_among(word, list));
    let strength = match found.name.to_ascii_lowercase().as_str() {
        "secret" | "apikey" | "accesskey" | "authkey" => Strength::Certain,
        "token" | "key" if is_in(joined, QUALIFIERS) => Strength::Certain,
        "token" | "key" if is_in(spaced(), "api access secret private license recovery") => {
            Strength::Certain
        }
        "token" => Strength::Likely,
        "key" if is_in(joined.or_else(spaced), DATA_KEYS) => return None,
        "key" if joined.is_some() || is_in(spaced(), QUALIFIERS) => Strength::Likely,
        "auth" | "credential" | "cred" if is_login(&found) => return Some(found.range()),
        "auth" | "credential" | "cred" | "jwt" | "_pat" => Strength::Likely,
        "api" | "login" if joined.is_some() && is_generated(found.value) => Strength::Likely,
        "login" => return None,
        _ => Strength::Possible,
    };
    is_key(hit, &found, strength).then(|| found.range())
}

pub fn foreign_key(hit: &Hit<'_>) -> Option<Range<usize>> {
    let found = Assignment::read(hit, true).filter(|found| found.value.len() >= 16)?;
    let label = [line_before(hit.before()), found.rest_of_name].concat().to_lowercase();
    let is_secret = is_generated(found.value) && is_key(hit, &found, Strength::Likely);
    (is_secret && !PUBLIC.occur_in(&label)).then(|| found.range())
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

/// A password that stands by itself on the line below a sentence that names it.
pub fn password_below(hit: &Hit<'_>) -> Option<Range<usize>> {
    let value = hit.value();
    hit.accept_if(is_password_like(value) && is_scrambled(value))
}

/// How surely a name is a credential's.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Strength {
    /// `client_secret`, `api_key`
    Certain,
    /// `token`, `acmeKey`
    Likely,
    /// `key`, `salt`
    Possible,
}

/// As in "bypass" and `first_pass`.
const NOT_BEFORE_PASS: &str = "by com encom sur tres over under multi single one two low high band \
    first second last next render";
/// Keys that look data up.
const DATA_KEYS: &str = "cache foreign sort partition row object idempotency dedup routing lookup \
    index issue project host pub site gpg pgp recv";
/// The words that commit messages start with.
const COMMIT_VERBS: &str = "add added adds allow avoid bump change check chore clean commit docs \
    document drop feat fix fixed fixes handle hide implement improve make merge move parse read \
    refactor remove removed rename replace revert rotate support test update updated \
    validate";

fn is_password(found: &Assignment<'_>) -> bool {
    let value = found.value;
    let is_secret = match found.form {
        Form::Beside => !found.is_loose && value.len() >= 8 && is_mixed(value) && is_random(value),
        _ if found.is_loose => is_strong(value),
        Form::Quoted => !is_sentence(value),
        Form::Setting => true,
        Form::Bare if value.bytes().all(|b| b.is_ascii_digit()) => true,
        Form::Bare | Form::Prose => value.len() >= 6 && is_mixed(value),
        Form::Labelled => is_password_like(value),
    };
    (is_secret && value.chars().count() >= 4)
        || (found.form != Form::Beside && is_grouped(found.from_value))
}

/// Enough like a password to count under a label that may be about something else.
fn is_strong(value: &str) -> bool {
    let is_name = value.contains(['_', '-', '.', '/']) && is_phrase(value);
    let ends_like_one = value.ends_with(|c: char| c.is_ascii_digit() || "!@#$%".contains(c));
    value.len() >= 8 && is_password_like(value) && !is_name && (ends_like_one || is_random(value))
}

fn is_verdict(value: &str) -> bool {
    is_among(value, "passed failed success skipped enabled disabled")
}

/// How long the groups are that `text` starts with, as in `a1B2 c3D4 e5F6 g7H8`.
fn groups(text: &str) -> usize {
    let is_group = |group: &&[u8]| {
        let (letters, gap) = group.split_at(group.len().min(4));
        letters.len() == 4
            && letters.iter().all(u8::is_ascii_alphanumeric)
            && !gap.iter().any(u8::is_ascii_alphanumeric)
    };
    let mut len = 0;
    for group in text.as_bytes().chunks(5).take(16).take_while(is_group) {
        len += 5;
        if !group.ends_with(b" ") {
            break;
        }
    }
    len.max(1) - 1
}

fn is_grouped(text: &str) -> bool {
    let len = groups(text);
    len >= 19 && is_random(head(text, len))
}

fn with_groups(text: &str, value: Range<usize>) -> Range<usize> {
    let rest = tail(text, value.start);
    if is_grouped(rest) { value.start..value.end.max(value.start + groups(rest)) } else { value }
}

fn is_key(hit: &Hit<'_>, found: &Assignment<'_>, strength: Strength) -> bool {
    let Assignment { value, form, .. } = *found;
    let is_literal = matches!(form, Form::Quoted | Form::Setting);
    // Frameworks draw their salts from every printable character.
    let is_noise = is_literal && value.len() >= 16 && is_scrambled(value) && !value.contains(", ");
    if value.contains(' ') {
        return is_noise && value.len() >= 32 && strength != Strength::Possible;
    }
    let is_mixed = has_digit(value) && has_letter(value);
    let is_secret = match (form, strength) {
        (Form::Beside, _) if found.is_loose => false,
        (Form::Beside, Strength::Possible) => false,
        (Form::Beside, _) => value.len() >= 20 && is_drawn(value),
        // A hash or a UUID after a bare "key" is most often a record's.
        (_, Strength::Possible) => {
            let is_quoted = form == Form::Quoted || (is_literal && is_shouted(found.name));
            let is_id = is_hex(value) && (!is_quoted || value.contains('-'));
            // A service may give out "Key 1" and "Key 2".
            let rest =
                found.rest_of_name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
            let is_label = !found.is_loose || !rest.contains(' ');
            value.len() >= 20 && is_generated(value) && is_label && !is_id
        }
        _ if found.is_loose => value.len() >= 16 && is_generated(value),
        (Form::Prose | Form::Labelled, _) => {
            (value.len() >= 20 && is_drawn(value)) || (value.len() >= 12 && is_generated(value))
        }
        (_, Strength::Likely) => is_noise || (value.len() >= 12 && is_drawn(value)),
        // The name of a private field.
        (Form::Quoted, _) if value.starts_with('_') && is_phrase(value) => false,
        (Form::Quoted | Form::Setting, _) if value.len() < 8 => is_password_like(value),
        (Form::Quoted | Form::Setting, _) => is_mixed || is_random(value) || value.len() >= 12,
        (Form::Bare, _) => {
            (value.len() >= 8 && is_random(value))
                || (value.len() >= 12 && (has_digit(value) || is_opaque(value)))
        }
    };
    is_secret && !is_commit(hit, found, strength)
}

/// Whether it is a commit's hash after its message, which only happens to name a token.
fn is_commit(hit: &Hit<'_>, found: &Assignment<'_>, strength: Strength) -> bool {
    let has_words = found.rest_of_name.contains(' ');
    let is_beside = !found.has_operator && !matches!(found.form, Form::Quoted | Form::Bare);
    if found.value.len() != 40 || !is_hex(found.value) || !(is_beside || has_words) {
        return false;
    }
    let line = line_before(hit.before());
    let is_label_word = |word| is_among(word, "your new personal") || is_among(word, QUALIFIERS);
    let is_label = found.form != Form::Beside
        && (found.form == Form::Prose
            || words(line).filter(|word| !is_label_word(word)).count() <= 1)
        && (!has_words || !is_beside || ACCESS.occur_in(&found.rest_of_name.to_lowercase()));
    (is_beside && words(line).next().is_some_and(|word| is_among(word, COMMIT_VERBS)))
        || !(is_label || strength == Strength::Certain)
}

/// `user:password`
fn is_login(found: &Assignment<'_>) -> bool {
    let is_assigned = matches!(found.form, Form::Quoted | Form::Setting | Form::Bare);
    found.value.split_once(':').is_some_and(|(user, password)| {
        is_assigned && user.chars().all(|c| is_name(c) || c == '@') && is_password_like(password)
    })
}

/// The word before the cue in a compound name.
fn qualifier<'a>(hit: &Hit<'a>) -> Option<&'a str> {
    let before = hit.before();
    words(tail(before, before.trim_end_matches(is_name).len())).last()
}

/// A prompt or a message: `"password": "Enter a password."`
fn is_sentence(value: &str) -> bool {
    value.contains(' ') && (value.starts_with(|c: char| !c.is_lowercase()) && !has_digit(value))
        || value.starts_with([' ', ',', ')'])
}

fn is_drawn(value: &str) -> bool {
    value.bytes().all(|b| b.is_ascii_alphanumeric() || b"+/=_-.~:|%".contains(&b))
        && (is_random(value) || (has_digit(value) && is_opaque(value)) || is_generated(value))
}
