//! Reads what follows a secret's name: the rest of the name, whatever joins it to a value, and the
//! value. `assigned` decides whether that value is a secret.

use std::ops::Range;

use super::rule::Hit;
use super::shape::{is_among, is_mixed, is_opaque, is_placeholder, is_random, words};
use super::syntax::{
    Link, blank, consumed, is_name, link, open_quote, quoted, skip_suffix, skip_words, strip_any,
    unquoted,
};
use super::vocabulary::ATTRIBUTES;
use crate::sanitize::rewrite::{head, tail};

pub struct Assignment<'a> {
    /// The cue.
    pub name: &'a str,
    /// What the name or label has after the cue: `_STAGING`, " for the database".
    pub rest_of_name: &'a str,
    /// Only the start of a long one.
    pub value: &'a str,
    pub form: Form,
    /// The value may belong to something else, so it has to look like a secret by itself.
    pub is_loose: bool,
    /// Whether `:` or `=` stands between the two.
    pub has_operator: bool,
    /// From the value to the end of the text.
    pub from_value: &'a str,
    start: usize,
    is_closed: bool,
    is_parameter: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// `name = "value"`, `<name>value</name>`
    Quoted,
    /// `NAME=value`, `;Name=value`, `--name=value`, or a line that is all `name: value`
    Setting,
    /// `name = value`, which may well be code, or `--name value`
    Bare,
    /// `name is value`, `name("value")`
    Prose,
    /// A short label, and a value that has the rest of the line, the next line or the next cell
    Labelled,
    /// A word in running text, and the next one
    Beside,
}

impl<'a> Assignment<'a> {
    /// `inflects` allows the name an ending, as languages other than English need.
    pub fn read(hit: &Hit<'a>, inflects: bool) -> Option<Self> {
        let (name, after) = (hit.value(), hit.after());
        let after_name = skip_suffix(name, after, inflects)?;
        let direct = link(after_name)
            .and_then(|(link, rest)| Self::with(hit, consumed(after, after_name), link, rest));
        let is_word = |found: &Self| {
            found.form == Form::Beside || !(is_mixed(found.value) || is_opaque(found.value))
        };
        match direct {
            Some(found) if !matches!(found.form, Form::Beside | Form::Labelled) => Some(found),
            Some(found) if !is_word(&found) => Some(found),
            direct => {
                let remote = skip_words(after_name).and_then(|(after_words, link, rest)| {
                    Self::with(hit, consumed(after, after_words), link, rest)
                });
                remote.filter(|found| found.form != Form::Beside).or(direct)
            }
        }
        .filter(|found| {
            let is_attribute = |word| is_among(word, ATTRIBUTES);
            // Vault calls a role's password its "secret id".
            !words(found.rest_of_name).any(is_attribute)
                || (is_among(name, "secret") && is_among(found.rest_of_name, "_id -id id"))
        })
    }

    /// Where the whole value is.
    pub fn range(&self) -> Range<usize> {
        let len = match self.is_closed {
            true => self.value.len(),
            false => unquoted(self.from_value, usize::MAX, self.is_parameter).len(),
        };
        self.start..self.start + len
    }

    fn with(hit: &Hit<'a>, rest_of_name: &'a str, link: Link, rest: &'a str) -> Option<Self> {
        let joint = consumed(tail(hit.after(), rest_of_name.len()), rest);
        let outside = hit.before().trim_end_matches(is_name);
        let is_parameter = outside.ends_with(['?', '&']);
        let (from_value, closing) = open_quote(rest);
        let quoted = closing.and_then(|closing| quoted(from_value, closing));
        let value = quoted.unwrap_or_else(|| unquoted(from_value, SAMPLE, is_parameter));
        let is_code = quoted.is_none() && is_expression(value);
        if value.len() < 4 || is_code || is_placeholder(value) {
            return None;
        }
        let (name, after) = (hit.value(), tail(from_value, value.len()));
        let is_flag = tail(hit.before(), outside.len()).starts_with('-');
        // A list of names looks like a call that defines one, but for its brackets.
        let is_argument = outside.trim_end_matches(['"', '\'', ' ']).ends_with('(');
        let form = match link {
            Link::Element => {
                let is_closed = ["</", "]]>"].iter().any(|end| blank(after).starts_with(end));
                (is_closed || value.len() >= SAMPLE - 4).then_some(Form::Quoted)?
            }
            Link::Comma if !is_argument && !is_opaque(value) => return None,
            Link::Comma => quoted.and(Some(Form::Quoted))?,
            Link::Call => quoted.and(Some(Form::Prose))?,
            Link::Pair if quoted.is_some() => Form::Quoted,
            Link::Pair => Form::Setting,
            Link::Copula => Form::Prose,
            Link::Operator if joint.contains('\n') && joint.contains('=') && quoted.is_none() => {
                Form::Beside
            }
            Link::Operator if joint.contains('\n') => Form::Prose,
            Link::Operator if quoted.is_some() => Form::Quoted,
            Link::Operator if is_setting(outside, name, joint, value, after) => Form::Setting,
            Link::Operator => Form::Bare,
            Link::Space if is_flag && joint == " " => Form::Bare,
            Link::Space if quoted.is_some() && joint == " " => Form::Prose,
            Link::Space if is_short(line_before(hit.before())) && ends_line(after) => {
                Form::Labelled
            }
            Link::Space => Form::Beside,
        };
        let is_defined = || {
            is_argument
                && after.trim_start_matches(['"', '\'', ' ']).starts_with(')')
                && is_shouted(name)
        };
        let is_plain = |word| is_among(word, "key base value prod live string str");
        let is_loose = (link == Link::Comma && !is_defined())
            || rest_of_name.contains(|c| c == ' ' || c >= '\u{2E80}')
            || (name.is_ascii() && !words(rest_of_name).all(is_plain));
        let start = hit.text.len() - from_value.len();
        let is_closed = quoted.is_some();
        Some(Self {
            name,
            rest_of_name,
            value,
            form,
            is_loose,
            has_operator: joint.contains([':', '=']),
            from_value,
            start,
            is_closed,
            is_parameter,
        })
    }
}

/// How much of a value without quotes is judged, in bytes.
const SAMPLE: usize = 128;

/// The part of the line or cell that `before` ends with.
pub fn line_before(before: &str) -> &str {
    before.rsplit(['\n', '|', '\t']).next().unwrap_or_default()
}

pub fn is_shouted(name: &str) -> bool {
    name.bytes().all(|b| b.is_ascii_uppercase())
}

fn is_setting(outside: &str, name: &str, joint: &str, value: &str, after: &str) -> bool {
    if joint.ends_with('=') && !joint.contains(' ') {
        let is_argument = outside.trim_end().ends_with(['(', ',']) || after.starts_with([',', ')']);
        return !is_argument;
    }
    let indent = outside.trim_end_matches([' ', '\t']);
    let fills_line = (indent.is_empty() || indent.ends_with('\n'))
        && (after.is_empty() || after.starts_with('\n'));
    let is_label = name.starts_with(char::is_uppercase) && !is_shouted(name);
    fills_line && !is_label && joint.contains(':') && !value.starts_with(char::is_uppercase)
}

/// A call, an index, a type, a path or a field.
fn is_expression(value: &str) -> bool {
    // A function's name may have digits, but so may a password with a bracket in it.
    let is_snake_case = |text: &str| text.chars().all(|c| is_name(c) && !c.is_ascii_uppercase());
    if let Some((name, argument)) = value.split_once('(')
        && name.matches('_').count() >= 2
        && is_snake_case(name)
        && is_snake_case(argument)
    {
        return true;
    }
    let rest = value.trim_start_matches(['&', '*', '!']);
    let name = rest.bytes().take_while(|b| b.is_ascii_alphabetic() || b"_.".contains(b)).count();
    let (name, rest) = (head(rest, name), tail(rest, name));
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_');
    strip_any(rest, &["(", "[", "<", "{", "::", "->", "!("]).is_some()
        || (rest.is_empty() && name.contains('.') && !is_random(value))
}

fn is_short(line: &str) -> bool {
    line.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count() <= 4
}

/// Whether the line or cell ends here, or has only a button or two left, such as "Copy".
fn ends_line(after: &str) -> bool {
    let near = head(after, after.floor_char_boundary(48));
    let line = near.split(['\n', '|', '\t']).next().unwrap_or_default();
    let mut rest = line.trim_start_matches(']').split_whitespace();
    !line.contains(['.', ','])
        && rest.by_ref().take(2).all(|word| !word.starts_with(char::is_lowercase))
        && rest.next().is_none()
}
