//! `@request("METHOD PATTERN; …")`: which requests a `send` rule is about.

use std::ops::Range;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use regex::Regex;

use super::path;
use super::query::Request;
use crate::model::web::{Host, Origin, WebUrl};
use crate::sanitize::fold;
use crate::wire::requests::RequestFilter;

#[derive(Clone, Debug)]
pub struct RequestPattern {
    /// In upper case. `None` is every method.
    pub(super) method: Option<String>,
    pub(super) hosts: Hosts,
    /// For path and query: in lower case, decoded, and starting with a slash.
    pub(super) address: String,
    regex: Regex,
}

#[derive(Clone, Debug)]
pub(super) enum Hosts {
    /// The site that is acted on.
    Site,
    Any,
    Within(Host),
}

/// What is wrong, and where in the annotation's text.
#[derive(Debug, PartialEq, Eq)]
pub struct PatternError {
    pub span: Range<usize>,
    pub cause: String,
}

const METHODS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];
/// Chrome gives a regular expression 2 KB, which is enough for about this many characters.
const MAX_REGEX_TEXT: usize = 48;
const ENCODED: &AsciiSet = &CONTROLS.add(b' ');
/// Where a pattern may end: what `^` matches in Chrome's URL filters.
const BOUNDARY: &str = "(?:[^a-z0-9_.%-]|$)";

pub(super) fn parse(text: &str) -> Result<Vec<RequestPattern>, PatternError> {
    let (mut patterns, mut start) = (Vec::new(), 0);
    for part in text.split(';') {
        let span = start + part.len() - part.trim_start().len()..start + part.trim_end().len();
        start += part.len() + 1;
        if !part.trim().is_empty() {
            patterns.push(RequestPattern::new(part).map_err(|cause| PatternError { span, cause })?);
        }
    }
    match patterns.is_empty() {
        true => Err(PatternError { span: 0..text.len(), cause: "it has no pattern".to_owned() }),
        false => Ok(patterns),
    }
}

/// Filters for the navigations that may match one of the patterns, few enough for Chrome's limits.
pub fn holds<'a>(patterns: impl IntoIterator<Item = &'a RequestPattern>) -> Vec<RequestFilter> {
    let mut groups: Vec<(Option<String>, Vec<String>)> = Vec::new();
    // A navigation is a GET or a POST.
    let navigates = |method: &str| matches!(method, "GET" | "POST");
    for pattern in patterns.into_iter().filter(|p| p.method.as_deref().is_none_or(navigates)) {
        let address = pattern.encoded();
        let longest = address.split('*').max_by_key(|piece| piece.len()).unwrap_or_default();
        let piece: String = longest.chars().take(MAX_REGEX_TEXT).collect();
        let (method, size) = (pattern.method.as_deref().map(str::to_lowercase), piece.len());
        let has_room = |pieces: &[String]| pieces.join("||").len() + size <= MAX_REGEX_TEXT;
        match groups.iter_mut().find(|(own, pieces)| *own == method && has_room(pieces)) {
            Some((_, pieces)) => pieces.push(piece),
            None => groups.push((method, vec![piece])),
        }
    }
    let escaped =
        |pieces: Vec<String>| pieces.iter().map(|p| escape(p)).collect::<Vec<_>>().join("|");
    let mut any: Vec<_> =
        groups.into_iter().map(|(method, pieces)| (method, escaped(pieces))).collect();
    if !any.is_empty() {
        // No honest address encodes a letter, and only the host can decode one.
        any.push((None, "%[46][1-9a-f]|%[57][0-9a]|%25[4-7]".to_owned()));
    }
    let filter = |(method, any)| {
        let regex = Some(format!("^http.*(?:{any}).*"));
        RequestFilter { method, domain: None, url_filter: None, regex }
    };
    any.into_iter().map(filter).collect()
}

impl RequestPattern {
    fn new(text: &str) -> Result<Self, String> {
        let [method, place] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err("write a method and a pattern, as in `POST /api/*`, with `;` between two"
                .to_owned());
        };
        let method = Some(method.to_uppercase()).filter(|method| method != "*");
        if method.as_deref().is_some_and(|method| !METHODS.contains(&method)) {
            return Err(format!("the method must be * or one of {}", METHODS.join(", ")));
        }
        if place.contains("://") {
            return Err("leave out the scheme, and start with the host or the path".to_owned());
        }
        if let Some(odd) = place.chars().find(|c| "|^#".contains(*c)) {
            return Err(format!("a pattern cannot hold `{odd}`; `*` is the only wildcard"));
        }
        let (host, address) = place.find('/').map_or((place, "/*"), |at| place.split_at(at));
        let hosts = match host.strip_prefix("*.").unwrap_or(host) {
            "" => Hosts::Site,
            "*" => Hosts::Any,
            name => Hosts::Within(name.parse().ok().filter(|_| !name.contains('*')).ok_or(
                "start with a slash, or with a host that has no port and no `*` inside it",
            )?),
        };
        let address = fold(&path::decode_fully(address));
        let regex =
            Regex::new(&format!("(?s)^{}", regex_of(&address))).map_err(|_| "it is too long")?;
        Ok(Self { method, hosts, address, regex })
    }

    pub fn matches(&self, Request { method, url }: &Request, acted_on: &Origin) -> bool {
        let is_within = |domain: Host| url.origin().host().is_within(domain.as_str());
        self.method.as_ref().is_none_or(|own| own == method)
            && self.domain(acted_on).is_none_or(is_within)
            && self.matches_address(url)
    }

    /// The URL is tried as it is written, and in each way that a server might decode it.
    pub(super) fn matches_address(&self, url: &WebUrl) -> bool {
        let (raw, query) = (url.as_url().path(), url.as_url().query());
        let query = query.map(|query| format!("?{query}")).unwrap_or_default();
        let (normal, decoded) = (path::normalize(raw), fold(&path::decode_fully(&query)));
        let Some(others) = path::other_readings(raw, &normal) else { return true };
        let readings = others.into_iter().chain([normal]).map(|path| path + &decoded);
        readings
            .chain([format!("{raw}{query}").to_lowercase()])
            .any(|address| self.regex.is_match(&address))
    }

    /// Those of the others whose every address this one matches too. It may miss some.
    pub(super) fn covered<'a>(&self, others: &[&'a Self]) -> Vec<&'a Self> {
        // In an outline, \0 is any text, which only a `*` takes, and \x01 is any boundary.
        let strict = regex_of(&self.address).replace(BOUNDARY, "(?:[^a-z0-9_.%\0-]|$)");
        let regex = Regex::new(&format!("(?s)^{strict}")).ok();
        let Some(regex) = regex.filter(|_| !self.address.contains(['\0', '\x01'])) else {
            return Vec::new();
        };
        let is_covered = |other: &&Self| {
            let outline = other.address.replace('*', "\0");
            let short = other.address.starts_with("/*/").then(|| outline.replacen("/\0", "", 1));
            let ends: &[&str] =
                if is_open_ended(&other.address) { &["\0"] } else { &["", "\x01\0"] };
            let mut starts = short.iter().chain([&outline]);
            starts.all(|start| ends.iter().all(|end| regex.is_match(&format!("{start}{end}"))))
        };
        others.iter().copied().filter(is_covered).collect()
    }

    pub fn filter(&self, acted_on: &Origin) -> RequestFilter {
        let address = self.encoded();
        // A URL filter cannot say where the path starts, and Chrome allows few regular expressions.
        let (url_filter, regex) = match address.strip_prefix("/*") {
            Some("") => (None, None),
            None if address.len() <= MAX_REGEX_TEXT => {
                (None, Some(format!("^https?://[^/]*{}", regex_of(&address))))
            }
            rest => {
                let rest = rest.filter(|rest| rest.starts_with('/')).unwrap_or(&address);
                (Some(format!("://*{rest}{}", if is_open_ended(rest) { "" } else { "^" })), None)
            }
        };
        let method = self.method.as_deref().map(str::to_lowercase);
        RequestFilter {
            method,
            domain: self.domain(acted_on).map(|host| host.to_string()),
            url_filter,
            regex,
        }
    }

    fn domain(&self, acted_on: &Origin) -> Option<Host> {
        match &self.hosts {
            Hosts::Site => Some(acted_on.host().site()),
            Hosts::Any => None,
            Hosts::Within(host) => Some(host.clone()),
        }
    }

    fn encoded(&self) -> String {
        utf8_percent_encode(&self.address, ENCODED).to_string().to_lowercase()
    }
}

/// A pattern covers what lies below its address too, and a leading `/*/` also matches a lone slash.
fn regex_of(address: &str) -> String {
    let (start, rest) =
        address.strip_prefix("/*/").map_or(("", address), |rest| ("(?:/.*)?/", rest));
    let pieces: Vec<_> = rest.split('*').map(escape).collect();
    format!("{start}{}{}", pieces.join(".*"), if is_open_ended(address) { "" } else { BOUNDARY })
}

fn is_open_ended(address: &str) -> bool {
    address.ends_with(['*', '/', '=', '?', '&'])
}

/// For both Rust's and Chrome's regular expressions.
fn escape(text: &str) -> String {
    text.chars()
        .flat_map(|c| r"\.+?()[]{}$|^".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(patterns: &str, request: &str) -> bool {
        let (method, url) = request.split_once(' ').unwrap();
        let request = Request { method: method.to_owned(), url: url.parse().unwrap() };
        let acted_on = "https://git.example.com".parse().unwrap();
        parse(patterns).unwrap().iter().any(|pattern| pattern.matches(&request, &acted_on))
    }

    #[test]
    fn a_pattern_covers_its_address_in_any_spelling_and_what_lies_below() {
        for address in
            ["/delete", "/a/b/DELETE?x=1", "/a/%64elete/7", "/a/%2564elete", "/a%2Fdelete"]
        {
            assert!(
                matches("post /*/delete", &format!("POST https://api.example.com{address}")),
                "{address}"
            );
        }
        assert!(matches("* /*action=trash", "GET https://example.com/p.php?id=1&action=%74rash"));
        assert!(matches("DELETE *", "DELETE https://other.test/"));
        assert!(matches(
            "PUT /a; GET *.other.test/löschen",
            "GET http://x.other.test:81/L%C3%B6schen"
        ));
    }

    #[test]
    fn a_pattern_leaves_other_methods_sites_and_words_alone() {
        for request in [
            "GET https://example.com/delete",
            "POST https://other.test/delete",
            "POST https://example.com/deleted",
            "POST https://example.com/undelete",
            "POST https://example.com/search?q=delete",
            "POST https://example.com/v1/api/x",
        ] {
            assert!(!matches("POST /*/delete; POST /api/*", request), "{request}");
        }
    }

    #[test]
    fn a_pattern_covers_another_only_if_it_matches_all_that_the_other_does() {
        let covers = |wide: &str, narrow: &str| {
            let [wide, narrow] = [wide, narrow].map(|text| parse(&format!("* {text}")).unwrap());
            !wide[0].covered(&[&narrow[0]]).is_empty()
        };
        for (wide, narrow) in
            [("/api", "/api/*/x"), ("/*/delete", "/a/delete"), ("/*/delete*", "/*/delete")]
        {
            assert!(covers(wide, narrow), "{wide} {narrow}");
            assert!(!covers(narrow, wide), "{narrow} {wide}");
        }
        for (one, other) in [("/api", "/api*"), ("/api/", "/api"), ("/**/x/y", "/*/x/y")] {
            assert!(!covers(one, other), "{one} {other}");
        }
    }

    #[test]
    fn a_bad_pattern_is_an_error_at_its_place() {
        for bad in [
            "FETCH /a",
            "/a",
            "GET /a POST /b",
            "GET https://a.test/",
            "GET a*.test/",
            "GET /a|b",
            "GET a.test:1/",
        ] {
            assert_eq!(
                parse(&format!("GET /ok;  {bad} ;")).unwrap_err().span,
                10..10 + bad.len(),
                "{bad}"
            );
        }
        assert!(parse(" ; ").is_err());
    }
}
