//! Format 1 of the log. Fields may be added; those here keep their names and meanings.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::entry::{Approval, Check, Entry, LoggedRequest, Stage};
use super::scrub::{MAX_HOST_BYTES, Scrubber, bounded};
use crate::model::client::ClientName;
use crate::model::web::{Host, Origin};
use crate::policy::{Effect, Element, Query, Request, Verdict};

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub v: u32,
    /// Counts from 1, across files.
    pub seq: u64,
    pub time: Timestamp,
    pub call: String,
    pub client: ClientName,
    pub tool: String,
    pub origin: Option<Origin>,
    pub decision: Option<Verdict>,
    /// The rules behind `decision`.
    pub rules: Vec<String>,
    pub policy_hash: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub approval: Option<Approval>,
    /// `ok`, an error code, or `unknown` on a record that is written before an action.
    pub outcome: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub redactions: BTreeMap<String, u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duration_ms: Option<f64>,
    /// Refusals first.
    pub checks: Vec<LoggedCheck>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub omitted_checks: usize,
    /// The changing requests that the call's actions caused.
    #[serde(default, skip_serializing_if = "is_default")]
    pub requests: Vec<LoggedRequest>,
}

/// The facts that Cedar saw, except the client and the tool, which the record holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LoggedCheck {
    pub action: Effect,
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<Origin>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub path: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fragment: String,
    pub profile: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub top: Option<Origin>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_tab: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub element: Option<Element>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_read: BTreeSet<Host>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub carries: BTreeSet<Host>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub request: Option<LoggedRequest>,
    /// A fact was masked or cut, so a replay does not see quite what Cedar saw.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inexact: bool,
    pub decision: Verdict,
    pub rules: Vec<String>,
}

impl Record {
    /// The part of an entry that is safe to store. The writer sets its number.
    pub(super) fn of(entry: &Entry) -> Self {
        let (checks, omitted) = select(&entry.checks);
        let deciding = checks.iter().filter(|check| Some(check.decision) == entry.verdict);
        let mut seen = HashSet::new();
        let rules = deciding.flat_map(|check| &check.rules).filter(|rule| seen.insert(*rule));
        let (outcome, redactions, duration_ms) = match &entry.stage {
            Stage::Acting => (UNKNOWN.to_owned(), BTreeMap::new(), None),
            Stage::Done { outcome, redactions, duration } => {
                (label(outcome), redactions.clone(), Some(duration.as_micros() as f64 / 1000.0))
            }
        };
        Self {
            v: FORMAT,
            seq: 0,
            time: Timestamp::UNIX_EPOCH,
            call: label(&entry.call),
            client: entry.client.clone(),
            tool: label(&entry.tool),
            origin: entry.origin.as_ref().map(bounded),
            decision: entry.verdict,
            rules: rules.take(MAX_RULES).cloned().collect(),
            policy_hash: entry.policy_hash.as_deref().map(label),
            approval: entry.approval,
            outcome,
            redactions,
            duration_ms,
            checks,
            omitted_checks: entry.omitted_checks + omitted,
            requests: entry.requests.clone(),
        }
    }

    /// Whether this is the record of a call's end.
    pub fn is_done(&self) -> bool {
        self.outcome != UNKNOWN
    }

    /// The requests that went out unasked, each as an allowed `send` on the page that was acted on.
    pub fn sent_as_checks(&self) -> Vec<LoggedCheck> {
        let acted = self.checks.iter().find(|check| check.action.interacts());
        let Some(acted) = acted.filter(|_| self.approval != Some(Approval::Once)) else {
            return Vec::new();
        };
        let as_check = |request: &LoggedRequest| LoggedCheck {
            action: Effect::Send,
            request: Some(request.clone()),
            decision: Verdict::Allow,
            rules: Vec::new(),
            ..acted.clone()
        };
        self.requests.iter().map(as_check).collect()
    }

    /// The query behind one of this record's checks, so that it can be decided again.
    pub fn query(&self, check: &LoggedCheck) -> Query {
        Query {
            origin: check.origin.clone(),
            path: check.path.clone(),
            fragment: check.fragment.clone(),
            profile: check.profile.clone(),
            top: check.top.clone(),
            own_tab: check.own_tab,
            element: check.element.clone(),
            has_read: check.has_read.clone(),
            carries: check.carries.clone(),
            request: check.request.as_ref().and_then(
                |LoggedRequest { method, origin, path, .. }| {
                    Some(Request {
                        method: method.clone(),
                        url: format!("{origin}{path}").parse().ok()?,
                    })
                },
            ),
            ..Query::new(self.client.clone(), &self.tool, check.action)
        }
    }
}

impl LoggedCheck {
    fn of(check: &Check) -> Self {
        let query = &check.query;
        let scrubber = Scrubber::new(check.redaction.as_deref());
        // Such a URL is known to hold another site's text.
        let (path, fragment) = if query.effect == Effect::Open && !query.carries.is_empty() {
            ("/[REDACTED:carried]".to_owned(), String::new())
        } else {
            (scrubber.path(&query.path), scrubber.fragment(&query.fragment))
        };
        let element = query.element.as_ref().map(|element| Element {
            address: scrubber.path(&element.address),
            // A key can be one character of a password.
            key: if element.key.chars().count() > 1 { element.key.clone() } else { String::new() },
            ..element.map_texts(|text| scrubber.name(text))
        });
        let sent = query.request.as_ref();
        let request =
            sent.map(|request| LoggedRequest::new(request, None, check.redaction.as_deref()));
        let (has_read, carries) = (some_hosts(&query.has_read), some_hosts(&query.carries));
        let origin = query.origin.as_ref().map(bounded);
        Self {
            inexact: !query.other_readings.is_empty()
                || path != query.path
                || fragment != query.fragment
                || element != query.element
                || origin != query.origin
                || sent.is_some_and(|request| request.url.as_url().query().is_some())
                || has_read.len() != query.has_read.len()
                || carries.len() != query.carries.len(),
            action: query.effect,
            origin,
            path,
            fragment,
            profile: label(&query.profile),
            top: query.top.as_ref().map(bounded),
            own_tab: query.own_tab,
            element,
            has_read,
            carries,
            request,
            decision: check.verdict,
            rules: check.rules.iter().take(MAX_RULES).map(|rule| label(rule)).collect(),
        }
    }

    /// About how many bytes it takes in the file.
    fn weight(&self) -> usize {
        let origins = self.origin.iter().chain(&self.top).map(Origin::host);
        let hosts = origins.chain(&self.has_read).chain(&self.carries).map(Host::as_str);
        let element = self.element.iter().flat_map(Element::texts);
        let texts = self.rules.iter().chain([&self.path, &self.fragment]);
        let texts = texts.chain(self.request.iter().map(|request| &request.path));
        160 + hosts
            .chain(element)
            .chain(texts.map(String::as_str))
            .map(|text| text.len() + 3)
            .sum::<usize>()
    }
}

const UNKNOWN: &str = "unknown";
const MAX_CHECKS: usize = 64;
const MAX_CHECK_BYTES: usize = 16 << 10;
const MAX_RULES: usize = 16;
const MAX_HOSTS: usize = 64;

/// The distinct checks that fit, and how many did not. Refusals come first, then effects, and
/// last `see` and `read`, of which one listing can have hundreds.
fn select(checks: &[Check]) -> (Vec<LoggedCheck>, usize) {
    let mut seen = HashSet::new();
    let mut distinct: Vec<_> =
        checks.iter().filter(|check| seen.insert((&check.query, check.verdict))).collect();
    distinct.sort_by_key(|check| {
        let effect = check.query.effect;
        (Reverse(check.verdict), effect == Effect::See, effect == Effect::Read)
    });
    let (mut kept, mut bytes, mut omitted) = (Vec::new(), 0, distinct.len());
    for check in distinct.into_iter().take(MAX_CHECKS) {
        if bytes > MAX_CHECK_BYTES {
            break;
        }
        omitted -= 1;
        let logged = LoggedCheck::of(check);
        if !kept.contains(&logged) {
            bytes += logged.weight();
            kept.push(logged);
        }
    }
    (kept, omitted)
}

fn some_hosts(hosts: &BTreeSet<Host>) -> BTreeSet<Host> {
    let real = hosts.iter().filter(|host| host.as_str().len() <= MAX_HOST_BYTES);
    real.take(MAX_HOSTS).cloned().collect()
}

fn label(text: &str) -> String {
    text.chars().take(100).collect()
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
