//! What the page script reports of a child agent's tab.

use serde::Deserialize;

/// A chatgpt.com page, as far as the selector table can tell.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct AgentPage {
    pub revision: String,
    pub state: AgentState,
    /// The visible text of the latest answer, at most 200,000 units.
    pub answer: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum AgentState {
    /// A composer, and no conversation yet.
    Ready,
    Generating,
    Done,
    Failed,
    SignedOut,
    Challenge,
    UsageLimit,
    Unknown,
}
