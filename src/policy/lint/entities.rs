//! Entity literals that no request can bring.

use std::borrow::Cow;
use std::ops::Range;

use cedar_policy::EntityUid;

use super::Subject;
use crate::model::client::{BadClientName, ClientName};
use crate::model::web::{Host, Origin};
use crate::policy::Problem;
use crate::policy::action::{Action, GROUPS};
use crate::policy::syntax::{Token, after, tails};
use crate::policy::typed::{is_plain, parse_domain};

/// Such as `Domain::"example.com"`.
pub(in crate::policy) struct Literal<'a> {
    pub kind: &'a str,
    pub id: Cow<'a, str>,
    pub span: Range<usize>,
}

pub(in crate::policy) fn literals<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = Literal<'a>> {
    tails(tokens).filter_map(|tail| {
        let (kind, rest) = tail.split_first()?;
        let quoted = after(rest, &["::"])?.first()?;
        let id = match quoted.string()? {
            plain if !plain.contains('\\') => Cow::Borrowed(plain),
            _ => unescape(quoted.text)?.into(),
        };
        Some(Literal { kind: kind.text, id, span: kind.start..quoted.span().end })
    })
}

pub(super) fn check(rule: &Subject) -> Vec<Problem> {
    let tokens = &rule.statement.tokens;
    let misspelt = literals(tokens).filter_map(|Literal { kind, id, span }| {
        let help = match kind {
            "Action" if Action::within(&id).next().is_none() => Some(Action::advice(&id)),
            "Domain" => domain_fix(&id),
            "Origin" => origin_fix(&id),
            "Client" => client_fix(&id),
            "Browser" if id != "chrome" => Some("write Browser::\"chrome\"".to_owned()),
            _ => None,
        }?;
        Some(rule.source.problem(span, format!("{kind}::{id:?} can never match")).with_help(help))
    });
    let equated = tails(tokens).filter_map(|tail| {
        let [left, operator, kind, _, id, ..] = tail else { return None };
        let message = match (left.text, operator.text, kind.text) {
            ("resource" | "top", "==" | "!=", "Domain") => {
                "an origin is in a Domain, and never equal to one"
            }
            ("action", "==" | "!=", "Action") if GROUPS.contains(&id.string()?) => {
                "an action is in this group, and never equal to it"
            }
            _ => return None,
        };
        Some(rule.source.problem(operator.span(), message).with_help("use `in`"))
    });
    misspelt.chain(equated).collect()
}

pub(super) fn is_normal_host(text: &str) -> bool {
    text.parse::<Host>().is_ok_and(|host| host.as_str() == text && is_plain(&host))
}

fn domain_fix(id: &str) -> Option<String> {
    (!is_normal_host(id)).then(|| match parse_domain(id) {
        Ok(host) => format!("write Domain::\"{host}\", which covers every name under it too"),
        Err(_) => "a Domain is a host name in lower case, with no scheme, port or `*`".to_owned(),
    })
}

fn origin_fix(id: &str) -> Option<String> {
    let origin = id.parse::<Origin>().ok().filter(|origin| is_plain(origin.host()));
    match (origin, parse_domain(id)) {
        (Some(origin), _) if origin.to_string() == id => None,
        (Some(origin), _) => Some(format!("write Origin::\"{origin}\"")),
        (None, Ok(host)) if id.contains('*') => Some(format!("write `in Domain::\"{host}\"`")),
        (None, Ok(host)) => {
            let origin = format!("https://{}", id.trim()).parse::<Origin>();
            let origin = origin.map_or_else(|_| format!("https://{host}"), |o| o.to_string());
            Some(format!("write Origin::\"{origin}\", or `in Domain::\"{host}\"`"))
        }
        (None, Err(_)) => Some("an Origin is http(s), a host and perhaps a port".to_owned()),
    }
}

fn client_fix(id: &str) -> Option<String> {
    id.parse::<ClientName>().is_err().then(|| {
        match id.trim().to_lowercase().parse::<ClientName>() {
            Ok(name) => format!("write Client::\"{name}\""),
            Err(BadClientName) => BadClientName.to_string(),
        }
    })
}

fn unescape(quoted: &str) -> Option<String> {
    let policy = format!("permit (principal == A::{quoted}, action, resource);");
    let uid: EntityUid = policy.parse::<cedar_policy::Policy>().ok()?.entity_literals().pop()?;
    Some(uid.id().unescaped().to_owned())
}
