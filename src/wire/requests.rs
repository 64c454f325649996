//! The requests that a guard stops, and those that it saw. Never a body, a header or a cookie.

use serde::{Deserialize, Serialize};

/// What the policy's `@request` patterns come to in Chrome's rule language.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RequestRules {
    /// For a page's own requests, which Chrome can only block.
    pub blocks: Vec<RequestFilter>,
    /// For top-level navigations. These match too much, and the host decides what they hold.
    pub holds: Vec<RequestFilter>,
    /// Requests that were stopped and then approved. Each may go once.
    pub admitted: Vec<RequestLine>,
}

/// Case is ignored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RequestFilter {
    /// In lower case. Absent for every method.
    pub method: Option<String>,
    /// The destination or a parent of it. Absent for every host.
    pub domain: Option<String>,
    /// At most one of these two is given.
    pub url_filter: Option<String>,
    pub regex: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct RequestLine {
    /// In upper case.
    pub method: String,
    pub url: String,
}

/// A request that was blocked, or whose method can change something.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct ObservedRequest {
    pub line: RequestLine,
    pub source: RequestSource,
    /// Absent if there is no response yet, or was none.
    pub status: Option<u16>,
    /// By this extension or by another one.
    pub blocked: bool,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum RequestSource {
    /// A top-level navigation.
    Tab,
    Document {
        id: String,
    },
    /// A worker, or a frame's navigation.
    Other,
}
