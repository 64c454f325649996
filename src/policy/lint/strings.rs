//! Strings that an attribute is compared with, and can never equal.

use super::Subject;
use super::entities::is_normal_host;
use crate::catalog::NAMES;
use crate::policy::suggest::suggest;
use crate::policy::syntax::{Token, after, tails};
use crate::policy::typed::parse_domain;
use crate::policy::{Problem, element, path};
use crate::sanitize::fold;

/// Such as `context.path like "/admin*"`.
pub(super) struct Comparison<'a> {
    pub attribute: &'a str,
    pub like: bool,
    pub literal: Token<'a>,
    pub text: &'a str,
}

pub(super) fn check(rule: &Subject) -> Vec<Problem> {
    let dead = |comparison: Comparison| {
        let help = fix(&comparison)?;
        let Comparison { attribute, literal, .. } = comparison;
        let message = match attribute {
            "tool" => format!("there is no tool {}", literal.text),
            _ => format!("`{attribute}` can never match {}", literal.text),
        };
        Some(rule.source.problem(literal.span(), message).with_help(help))
    };
    comparisons(rule.statement.conditions()).into_iter().filter_map(dead).collect()
}

/// The usual ways to compare an attribute with strings. Those with escapes are left out.
pub(super) fn comparisons<'a>(tokens: &[Token<'a>]) -> Vec<Comparison<'a>> {
    let mut found = Vec::new();
    for tail in tails(tokens) {
        let compared = attribute_first(tail).or_else(|| strings_first(tail));
        let Some((attribute, like, literals)) = compared else { continue };
        found.extend(literals.iter().filter_map(|&literal| {
            let text = literal.string().filter(|text| !text.contains('\\'))?;
            Some(Comparison { attribute, like, literal, text })
        }));
    }
    found
}

type Compared<'t, 'a> = (&'a str, bool, &'t [Token<'a>]);

/// `a.b == "x"`, `a.b like "x"`, `a.b.contains("x")` or `a.b.containsAny(["x"])`.
fn attribute_first<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<Compared<'t, 'a>> {
    let (attribute, rest) = after(tokens, &["."])?.split_first()?;
    let (operator, operand) = rest.split_first()?;
    let literals = match operator.text {
        "==" | "!=" | "like" => operand.get(..1)?,
        "." => {
            let arguments = after(operand.get(1..)?, &["("])?;
            list(arguments).map_or(arguments.get(..1)?, |(strings, _)| strings)
        }
        _ => return None,
    };
    Some((attribute.text, operator.text == "like", literals))
}

/// `"x" == a.b` or `["x"].contains(a.b)`.
fn strings_first<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<Compared<'t, 'a>> {
    let (literals, mut rest) = match list(tokens) {
        Some((strings, rest)) => (strings, after(rest, &[".", "contains", "("])?),
        None => {
            let (literal, rest) = tokens.split_at_checked(1)?;
            (literal, after(rest, &["=="]).or_else(|| after(rest, &["!="]))?)
        }
    };
    while let Some(further) = after(rest.get(1..)?, &["."]) {
        rest = further;
    }
    Some((rest.first()?.text, false, literals))
}

/// The inside of a leading `[..]` of strings, and what follows it.
fn list<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(&'t [Token<'a>], &'t [Token<'a>])> {
    let inside = after(tokens, &["["])?;
    let end = inside.iter().position(|token| token.text != "," && token.string().is_none())?;
    let (strings, rest) = inside.split_at_checked(end)?;
    Some((strings, after(rest, &["]"])?))
}

/// What to write, if the string is not as the gateway gives that attribute.
fn fix(&Comparison { attribute, like, text, .. }: &Comparison) -> Option<String> {
    let respell =
        |right: String, why: &str| (right != text).then(|| format!("write {right:?}: {why}"));
    let star = !like && text.contains('*');
    match attribute {
        "tool" if like => {
            let parts = |name: &&str| text.split('*').all(|part| name.contains(part));
            (!NAMES.iter().any(parts)).then(|| suggest(text, NAMES))
        }
        "tool" => (!NAMES.contains(&text)).then(|| suggest(text, NAMES)),
        "scheme" if !like && !matches!(text, "http" | "https") => {
            Some(suggest(text, &["http", "https"]))
        }
        "host" | "site" => host_fix(attribute, like, text),
        "path" | "fragment" if star && text.ends_with('*') => {
            Some("`*` is a wildcard only after `like`".to_owned())
        }
        "path" if text.contains("://") => Some("a path has no scheme or host".to_owned()),
        "path" if text.contains(['?', '#']) => {
            Some("a path ends before `?` and `#`, and rules do not see the query".to_owned())
        }
        "path" => {
            let root = if text.is_empty() || text.starts_with(['/', '*']) { "" } else { "/" };
            let why = "a path starts with a slash, and is decoded and in lower case";
            respell(path::tidy(&format!("{root}{text}")), why)
        }
        "fragment" => {
            let why = "a fragment has no leading `#` or `!`, and is decoded and in lower case";
            respell(path::tidy(text.trim_start_matches(['#', '!'])), why)
        }
        "terms" | "termsAround" => {
            let phrase = element::words(&fold(text)).collect::<Vec<_>>().join(" ");
            respell(phrase, "a term is lower-case words with single spaces between them")
        }
        "name" | "role" | "key" | "firstWord" => {
            respell(fold(text), "it is in lower case, with single spaces")
        }
        "words" if !element::words(text).eq([text]) => {
            Some("a word is letters and digits; match a phrase with `name like`".to_owned())
        }
        "words" => respell(fold(text), "words are in lower case"),
        _ => None,
    }
}

fn host_fix(attribute: &str, like: bool, text: &str) -> Option<String> {
    let possible = if like {
        let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "*.-_[]:".contains(c);
        text.chars().all(plain) && (!text.contains(':') || text.starts_with(['[', '*']))
    } else {
        let is_site = || parse_domain(text).is_ok_and(|host| host.site() == host);
        is_normal_host(text) && (attribute == "host" || is_site())
    };
    (!possible).then(|| match parse_domain(text.trim_matches('*')) {
        Ok(host) => format!("write `resource in Domain::\"{host}\"`"),
        Err(_) => "a host is in lower case and punycode, with no scheme, port or path".to_owned(),
    })
}
