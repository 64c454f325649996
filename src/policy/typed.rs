//! Domains, URLs and paths as people type and paste them.

use std::net::Ipv6Addr;

use super::path;
use crate::model::web::{Host, WebUrl};

#[derive(Debug, thiserror::Error)]
pub enum TypedError {
    #[error("{0:?} is not a domain: give a name such as example.com, or an http(s) URL")]
    Domain(String),
    #[error("{0:?} is not an http(s) URL")]
    Url(String),
    #[error("{0:?} is not a path: give one such as /admin, with no query or fragment")]
    Path(String),
}

/// The host of a URL, or a name in any case or script, perhaps after `*.`.
pub fn parse_domain(typed: &str) -> Result<Host, TypedError> {
    let text = unwrapped(typed);
    let (scheme, rest) = split_scheme(text);
    let rest = rest.trim_start_matches("*.").trim_start_matches('.');
    let url = match rest.parse::<Ipv6Addr>() {
        Ok(address) => parse_url(&format!("[{address}]")),
        Err(_) => parse_url(&format!("{}{rest}", scheme.unwrap_or_default())),
    };
    let host = url.ok().map(|url| url.origin().host().clone());
    host.filter(is_plain).ok_or_else(|| TypedError::Domain(typed.to_owned()))
}

/// Without a scheme, it is https.
pub fn parse_url(typed: &str) -> Result<WebUrl, TypedError> {
    let (scheme, rest) = split_scheme(unwrapped(typed));
    let url = format!("{}{rest}", scheme.unwrap_or("https://")).parse::<WebUrl>().ok();
    // The URL parser would find a host in a file's path, an e-mail address, two lines or `http:/x`.
    let is_other = |url: &WebUrl| {
        rest.starts_with(['/', '\\'])
            || rest.contains(char::is_control)
            || scheme.is_none() && !url.as_url().username().is_empty()
            || matches!(url.origin().host().as_str(), "http" | "https")
    };
    url.filter(|url| !is_other(url)).ok_or_else(|| TypedError::Url(typed.to_owned()))
}

/// A path prefix in the form that rules see, with no slash or `*` at its end.
pub fn parse_path(typed: &str) -> Result<String, TypedError> {
    let normal = path::normalize(&format!("/{}", typed.trim().trim_end_matches('*')));
    let prefix = normal.trim_end_matches('/');
    if prefix.is_empty()
        || typed.contains(['?', '#', ';'])
        || typed.contains("://")
        || prefix.contains('*')
    {
        return Err(TypedError::Path(typed.to_owned()));
    }
    Ok(prefix.to_owned())
}

/// Whether DNS could hold the name. URLs let more through, such as `*` and quotes.
pub(super) fn is_plain(host: &Host) -> bool {
    let plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    let name = host.as_str();
    name.starts_with('[') || name.split('.').all(|l| !l.is_empty() && l.chars().all(plain))
}

fn unwrapped(typed: &str) -> &str {
    let text = typed.trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('<', '>')].into_iter().find_map(inside).unwrap_or(text)
}

/// A leading `scheme://`, and the rest. One in the query is not the URL's own.
fn split_scheme(text: &str) -> (Option<&str>, &str) {
    let end = text.find('/').and_then(|slash| text.split_at_checked(slash + 2));
    match end {
        Some((scheme, rest)) if scheme.ends_with("://") => (Some(scheme), rest),
        _ => (None, text),
    }
}
