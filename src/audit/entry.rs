//! What the gateway tells the log about a call.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use super::scrub::{Scrubber, bounded};
use crate::model::client::ClientName;
use crate::model::web::Origin;
use crate::policy::{Query, Request, Verdict};
use crate::sanitize::Redaction;

#[derive(Clone, Debug)]
pub struct Entry {
    /// Shared by the entries of one call, and by no other call's.
    pub call: String,
    pub client: ClientName,
    pub tool: String,
    pub origin: Option<Origin>,
    pub policy_hash: Option<String>,
    /// The strictest decision in the call. Absent if it was refused before the policy was asked.
    pub verdict: Option<Verdict>,
    pub checks: Vec<Check>,
    /// How many more checks there were than the call could keep.
    pub omitted_checks: usize,
    pub approval: Option<Approval>,
    pub requests: Vec<LoggedRequest>,
    pub stage: Stage,
}

/// A request that an action caused, or that a `send` check was about. The path is scrubbed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoggedRequest {
    pub method: String,
    pub origin: Origin,
    pub path: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
}

/// One question to the policy, and its answer.
#[derive(Clone, Debug)]
pub struct Check {
    pub query: Query,
    pub verdict: Verdict,
    pub rules: Vec<String>,
    /// The user's rules for that origin. They apply on top of [`Redaction::secrets`].
    pub redaction: Option<Arc<Redaction>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Approval {
    Once,
    Hour,
    Always,
    Declined,
    Pending,
    /// An earlier "Allow for an hour" covered it.
    Remembered,
}

impl LoggedRequest {
    pub fn new(request: &Request, status: Option<u16>, redaction: Option<&Redaction>) -> Self {
        let path = percent_decode_str(request.url.as_url().path()).decode_utf8_lossy();
        Self {
            method: request.method.chars().filter(char::is_ascii_uppercase).take(10).collect(),
            origin: bounded(request.url.origin()),
            path: Scrubber::new(redaction).path(&path),
            status,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Stage {
    /// Written before each action runs.
    Acting,
    Done {
        /// `ok`, or an error code.
        outcome: String,
        redactions: BTreeMap<String, u32>,
        duration: Duration,
    },
}
