//! The name by which policies, tokens and the audit log know an MCP client.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Safe as a file name and inside a Cedar string. Lower case only, since some file systems
/// would give `Work` the token of `work`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ClientName(String);

#[derive(Debug, thiserror::Error)]
#[error(
    "a client name has 1 to 64 lower-case letters, digits, `-` or `_`, and starts with a letter or digit"
)]
pub struct BadClientName;

impl ClientName {
    /// A caller without a token, where `allow_anonymous` lets one in.
    pub fn anonymous() -> Self {
        Self("anonymous".to_owned())
    }

    /// The command line's own client.
    pub fn cli() -> Self {
        Self("cli".to_owned())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for ClientName {
    type Error = BadClientName;

    fn try_from(name: String) -> Result<Self, BadClientName> {
        let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
        let valid = name.len() <= 64
            && name.starts_with(plain)
            && name.chars().all(|c| plain(c) || c == '-' || c == '_');
        if valid { Ok(Self(name)) } else { Err(BadClientName) }
    }
}

impl FromStr for ClientName {
    type Err = BadClientName;

    fn from_str(name: &str) -> Result<Self, BadClientName> {
        name.to_owned().try_into()
    }
}

impl fmt::Display for ClientName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
