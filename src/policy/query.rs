//! A question to the policy, and its answer.

use std::collections::BTreeSet;
use std::fmt;
use std::iter::once;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::element::Element;
use super::{Verdict, path};
use crate::model::client::ClientName;
use crate::model::web::{Host, Origin, WebUrl};

/// Each reading of a URL costs an evaluation. An honest URL has one or two.
const MAX_READINGS: usize = 32;
/// In characters. A page can make a link megabytes long.
const MAX_ADDRESS: usize = 2_000;

/// A Cedar action, other than the `reveal` group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Inspect,
    See,
    Read,
    Click,
    Type,
    Scroll,
    Open,
    Close,
    Capture,
    Spawn,
    Send,
}

/// The facts that Cedar sees, except `approved`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Query {
    pub client: ClientName,
    pub effect: Effect,
    /// Absent for the browser as a whole.
    pub origin: Option<Origin>,
    /// Normalized.
    pub path: String,
    pub fragment: String,
    /// Other ways in which a server or router might read an oddly spelt path and fragment. Each is
    /// decided too. They are not sanitized, so they are never written anywhere.
    #[serde(skip)]
    pub other_readings: Vec<(String, String)>,
    /// There are too many readings to try, so the answer is no wherever a rule looks at paths.
    #[serde(skip)]
    pub undecidable_path: bool,
    pub tool: String,
    pub profile: String,
    pub top: Option<Origin>,
    pub own_tab: bool,
    pub element: Option<Element>,
    /// Hosts alone: their parents are added for Cedar.
    pub has_read: BTreeSet<Host>,
    pub carries: BTreeSet<Host>,
    /// For `send`. Cedar does not see it: it is matched against the rules' `@request` patterns.
    #[serde(skip)]
    pub request: Option<Request>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    /// In upper case.
    pub method: String,
    pub url: WebUrl,
}

#[must_use]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub verdict: Verdict,
    /// The permits behind an allow; the forbids behind a denial, or the rules that failed to
    /// evaluate; for an ask, the forbids that an approval lifts, else the permits that await one.
    /// Empty where no rule permits.
    pub rules: Vec<Rule>,
    /// For an ask, every rule that waits for the approval: the forbids that it lifts, and the
    /// permits that need it if no permit matches without it. A prompt shows all of these.
    pub asking: Vec<AskingRule>,
    /// Whether "Allow for an hour" can settle this ask: every forbid behind it has `@remember`.
    pub rememberable: bool,
    /// Whether a new permit would settle this ask.
    pub grantable: bool,
}

/// A rule that waits for the user's approval.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AskingRule {
    pub rule: Rule,
    /// Of the rule's text. A rule that was edited is another rule, whatever its id.
    pub digest: [u8; 32],
    pub tests_has_read: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// Its `@id`, else its file's name and line.
    pub id: String,
    pub reason: Option<String>,
    pub file: PathBuf,
    pub line: usize,
}

impl Query {
    /// About the browser as a whole, in the default profile.
    pub fn new(client: ClientName, tool: &str, effect: Effect) -> Self {
        Self {
            client,
            effect,
            origin: None,
            path: String::new(),
            fragment: String::new(),
            other_readings: Vec::new(),
            undecidable_path: false,
            tool: tool.to_owned(),
            profile: "default".to_owned(),
            top: None,
            own_tab: false,
            element: None,
            has_read: BTreeSet::new(),
            carries: BTreeSet::new(),
            request: None,
        }
    }

    /// About that URL's origin, path and fragment.
    pub fn at(self, url: &WebUrl) -> Self {
        // To a router, `#!/admin` is `#/admin`.
        let route = url.as_url().fragment().unwrap_or_default().trim_start_matches('!');
        let raw_path = url.as_url().path();
        let (path, fragment) = (path::normalize(raw_path), path::normalize(route));
        let others = path::other_readings(raw_path, &path)
            .zip(path::other_readings(route, &fragment))
            .filter(|(paths, fragments)| (paths.len() + 1) * (fragments.len() + 1) <= MAX_READINGS)
            .map(|(paths, fragments)| {
                let pairs = once(&path).chain(&paths).flat_map(|path| {
                    once(&fragment).chain(&fragments).map(move |fragment| (path, fragment))
                });
                pairs.skip(1).map(|(path, fragment)| (path.clone(), fragment.clone())).collect()
            });
        Self {
            origin: Some(url.origin().clone()),
            path,
            fragment,
            undecidable_path: others.is_none(),
            other_readings: others.unwrap_or_default(),
            ..self
        }
    }
}

impl Request {
    pub fn navigation(url: &WebUrl, post: bool) -> Self {
        Self { method: if post { "POST" } else { "GET" }.to_owned(), url: url.clone() }
    }

    /// The host, path and query, decoded.
    pub fn address(&self) -> String {
        let rest = &self.url.as_url()[url::Position::BeforePath..url::Position::AfterQuery];
        let rest: String = rest.chars().take(MAX_ADDRESS).collect();
        format!("{}{}", self.url.origin().host(), path::decode_fully(&rest))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}:{})", self.id, self.file.display(), self.line)
    }
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Ask => "ask",
            Self::Deny => "deny",
        }
    }
}

impl Decision {
    pub fn new(verdict: Verdict, rules: Vec<Rule>) -> Self {
        Self { verdict, rules, asking: Vec::new(), rememberable: false, grantable: false }
    }

    /// The stricter of two decisions. Where both ask, one approval has to settle both.
    pub(super) fn and(mut self, other: Self) -> Self {
        if self.verdict != other.verdict {
            return if self.verdict > other.verdict { self } else { other };
        }
        self.rememberable &= other.rememberable;
        self.grantable &= other.grantable;
        for rule in other.rules {
            if !self.rules.contains(&rule) {
                self.rules.push(rule);
            }
        }
        for rule in other.asking {
            if !self.asking.contains(&rule) {
                self.asking.push(rule);
            }
        }
        self
    }
}

impl Effect {
    /// The Cedar action's name.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Inspect => "inspect",
            Self::See => "see",
            Self::Read => "read",
            Self::Click => "click",
            Self::Type => "type",
            Self::Scroll => "scroll",
            Self::Open => "open",
            Self::Close => "close",
            Self::Capture => "capture",
            Self::Spawn => "spawn",
            Self::Send => "send",
        }
    }

    /// The tool that stands for it where a question is only imagined.
    pub(super) fn usual_tool(self) -> &'static str {
        match self {
            Self::Inspect | Self::See => "list_tabs",
            Self::Read => "read_tab",
            Self::Click | Self::Send => "click",
            Self::Type => "type",
            Self::Scroll => "scroll",
            Self::Open => "navigate",
            Self::Close => "close_tab",
            Self::Capture => "screenshot",
            Self::Spawn => "spawn_chatgpt_agent",
        }
    }

    /// Whether it is in Cedar's `interact` group.
    pub fn interacts(self) -> bool {
        matches!(self, Self::Click | Self::Type | Self::Scroll)
    }
}
