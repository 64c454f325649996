//! What the gateway tells the log about a call.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::model::client::ClientName;
use crate::model::web::Origin;
use crate::policy::{Query, Verdict};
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
    pub stage: Stage,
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
