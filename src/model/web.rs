//! Hosts, origins and URLs, parsed once at the edge.

use std::collections::HashSet;
use std::fmt;
use std::iter;
use std::net::{IpAddr, Ipv4Addr};
use std::str::FromStr;
use std::sync::LazyLock;

use publicsuffix::{List, Psl};
use serde::{Deserialize, Serialize};
use url::Url;

/// A host name in lower case and punycode, with no trailing dot; or an IP address as URLs spell it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Host(String);

/// An HTTP(S) origin. A trailing dot on the host is dropped, so it is no way around a rule.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Origin {
    host: Host,
    secure: bool,
    port: u16,
}

/// An absolute HTTP(S) URL.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WebUrl {
    url: Url,
    origin: Origin,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum UrlError {
    #[error("{0}")]
    Syntax(#[from] url::ParseError),
    #[error("only http and https are allowed")]
    Scheme,
}

impl Host {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name one label shorter. An IP address has none.
    pub fn parent(&self) -> Option<Self> {
        let (_, parent) = self.0.split_once('.').filter(|_| self.address().is_none())?;
        Some(Self(parent.to_owned()))
    }

    /// The registrable domain; the host itself where there is none.
    pub fn site(&self) -> Self {
        let domain = SUFFIXES.domain(self.0.as_bytes()).filter(|_| self.address().is_none());
        domain.map_or_else(|| self.clone(), |d| Self(String::from_utf8_lossy(d.as_bytes()).into()))
    }

    /// Whether the Public Suffix List lets strangers register names directly under this one.
    pub fn is_public_suffix(&self) -> bool {
        let child = format!("unlisted-name.{self}");
        self.address().is_none()
            && SUFFIXES
                .suffix(child.as_bytes())
                .is_some_and(|suffix| suffix.is_known() && suffix.as_bytes().len() >= self.0.len())
    }

    /// Whether the spelling alone puts the host on this machine or its private network.
    pub fn is_local(&self) -> bool {
        match self.address().map(|address| address.to_canonical()) {
            Some(IpAddr::V4(ip)) => is_local_v4(ip),
            Some(IpAddr::V6(ip)) => {
                ip.is_loopback()
                    || ip.is_unspecified()
                    || ip.is_unique_local()
                    || ip.is_unicast_link_local()
            }
            None => !self.0.contains('.') || RESERVED.iter().any(|suffix| self.is_within(suffix)),
        }
    }

    /// Whether all the names under this one are local, or none is. `None` if they differ.
    pub fn subdomains_are_local(&self) -> Option<bool> {
        let holds_reserved = RESERVED.iter().any(|suffix| suffix.ends_with(&format!(".{self}")));
        (!holds_reserved).then(|| RESERVED.iter().any(|suffix| self.is_within(suffix)))
    }

    /// Whether every name under this one has the same site as it has.
    pub fn shares_site_with_subdomains(&self) -> bool {
        // The list spells international names in Unicode, so those are not looked up.
        !self.0.contains("xn--")
            && !ABOVE_SUFFIXES.contains(self.as_str())
            && Self(format!("unlisted-name.{self}")).site() == self.site()
    }

    /// Whether this is `domain` or a name under it.
    pub fn is_within(&self, domain: &str) -> bool {
        self.0.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }

    pub fn address(&self) -> Option<IpAddr> {
        self.0.trim_matches(['[', ']']).parse().ok()
    }
}

impl Origin {
    pub fn host(&self) -> &Host {
        &self.host
    }

    pub fn scheme(&self) -> &'static str {
        if self.secure { "https" } else { "http" }
    }

    pub fn port(&self) -> u16 {
        self.port
    }
}

impl WebUrl {
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn as_url(&self) -> &Url {
        &self.url
    }

    pub fn as_str(&self) -> &str {
        self.url.as_str()
    }
}

impl FromStr for Host {
    type Err = UrlError;

    fn from_str(text: &str) -> Result<Self, UrlError> {
        let host = url::Host::parse(text)?.to_string();
        match host.trim_end_matches('.') {
            "" => Err(url::ParseError::EmptyHost.into()),
            host => Ok(Self(host.to_owned())),
        }
    }
}

impl FromStr for Origin {
    type Err = UrlError;

    /// The origin of any HTTP(S) URL.
    fn from_str(text: &str) -> Result<Self, UrlError> {
        Ok(text.parse::<WebUrl>()?.origin)
    }
}

impl FromStr for WebUrl {
    type Err = UrlError;

    fn from_str(text: &str) -> Result<Self, UrlError> {
        let url = Url::parse(text)?;
        let (secure, default_port) = match url.scheme() {
            "https" => (true, 443),
            "http" => (false, 80),
            _ => return Err(UrlError::Scheme),
        };
        let host = url.host_str().unwrap_or_default().parse()?;
        let origin = Origin { host, secure, port: url.port().unwrap_or(default_port) };
        Ok(Self { url, origin })
    }
}

impl TryFrom<String> for Host {
    type Error = UrlError;

    fn try_from(text: String) -> Result<Self, UrlError> {
        text.parse()
    }
}

impl TryFrom<String> for Origin {
    type Error = UrlError;

    fn try_from(text: String) -> Result<Self, UrlError> {
        text.parse()
    }
}

impl From<Origin> for String {
    fn from(origin: Origin) -> Self {
        origin.to_string()
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.secure, self.port) {
            (true, 443) | (false, 80) => write!(f, "{}://{}", self.scheme(), self.host),
            (_, port) => write!(f, "{}://{}:{port}", self.scheme(), self.host),
        }
    }
}

const RESERVED: [&str; 8] =
    ["localhost", "local", "localdomain", "internal", "home.arpa", "lan", "home", "corp"];

static SUFFIX_LIST: &str = include_str!("../../data/public_suffix_list.dat");

#[expect(clippy::expect_used, reason = "the list is embedded, and the tests parse it")]
static SUFFIXES: LazyLock<List> =
    LazyLock::new(|| SUFFIX_LIST.parse().expect("a valid Public Suffix List"));

/// The names that have an entry of the list somewhere under them.
static ABOVE_SUFFIXES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let parent = |name: &&'static str| Some(name.split_once('.')?.1);
    let entries = SUFFIX_LIST.lines().filter(|line| !line.starts_with("//"));
    entries.flat_map(|entry| iter::successors(parent(&entry), parent)).collect()
});

fn is_local_v4(ip: Ipv4Addr) -> bool {
    let [first, second, ..] = ip.octets();
    let carrier_grade = first == 100 && (64..128).contains(&second);
    ip.is_loopback() || ip.is_private() || ip.is_link_local() || first == 0 || carrier_grade
}

#[cfg(test)]
mod tests {
    use super::*;

    fn host(text: &str) -> Host {
        text.parse().unwrap()
    }

    #[test]
    fn every_spelling_of_an_origin_is_one_origin() {
        for url in ["https://Example.COM:443/a", "https://example.com./", "https://u:p@example.com"]
        {
            assert_eq!(url.parse::<Origin>().unwrap().to_string(), "https://example.com");
        }
        assert_eq!(
            "http://0x7f.1:81".parse::<Origin>().unwrap().to_string(),
            "http://127.0.0.1:81"
        );
        assert_eq!(host("bücher.example").as_str(), "xn--bcher-kva.example");
        assert_eq!("file:///etc".parse::<Origin>(), Err(UrlError::Scheme));
    }

    #[test]
    fn sites_follow_the_public_suffix_list() {
        assert_eq!(host("a.b.example.co.uk").site(), host("example.co.uk"));
        assert_eq!(host("docs.someone.github.io").site(), host("someone.github.io"));
        assert_eq!(host("10.1.2.3").site(), host("10.1.2.3"));
        assert_eq!(host("10.1.2.3").parent(), None);
        for suffix in ["com", "co.uk", "github.io", "ck", "xn--p1ai"] {
            assert!(host(suffix).is_public_suffix(), "{suffix}");
        }
        for name in ["localhost", "example.com", "someone.github.io", "127.0.0.1"] {
            assert!(!host(name).is_public_suffix(), "{name}");
        }
    }

    #[test]
    fn local_hosts_are_known_by_spelling() {
        for name in
            ["localhost", "nas", "a.local", "192.168.1.1", "[::1]", "[::ffff:10.0.0.1]", "0"]
        {
            assert!(host(name).is_local(), "{name}");
        }
        for name in ["example.com", "notlocal.org", "192.0.2.1", "[2001:db8::1]"] {
            assert!(!host(name).is_local(), "{name}");
        }
    }
}
