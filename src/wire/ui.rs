//! What the approval window and the toolbar popup show, and what the user does in them.
//!
//! Strings here are cleaned of invisible characters and bounded, but some are written by a page
//! or a model: show them as text only. Times are milliseconds since the Unix epoch.

use serde::{Deserialize, Serialize};

use super::command::TabKey;
use super::page::{Handle, Pin};
use super::preview::PreviewRow;

/// Sent after `hello`, and whenever it changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// The MCP endpoint's URL, while it is being served.
    pub endpoint: Option<String>,
    /// What is broken between the client and the browser. Empty if all is well.
    pub problems: Vec<Problem>,
    pub paused: bool,
    /// Oldest first. One that leaves the list was answered, or has expired.
    pub prompts: Vec<Prompt>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    pub what: String,
    pub fix: String,
}

/// Never changes once shown: another question has another id.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Prompt {
    pub id: String,
    pub client: String,
    pub tool: String,
    pub expires_at: u64,
    /// Such a prompt has no items and grants nothing. `once` means "Done", and `deny` "Cancel".
    pub hand_over: Option<HandOver>,
    pub items: Vec<PromptItem>,
    /// What would be sent or destroyed.
    pub preview: Vec<PreviewRow>,
    /// The control that the prompt is about, for the button that shows it.
    pub control: Option<Control>,
    /// The `send` rules that "Allow once" lifts for this step, and for one confirmation of it.
    pub lifts: Vec<RuleNote>,
    /// The request was stopped already. "Allow once" admits it on the client's next action.
    pub stopped: bool,
    /// What "Allow for an hour" covers, if it is offered.
    pub hour: Option<String>,
    /// What "Always allow" covers, if it is offered.
    pub always: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Control {
    pub tab: TabKey,
    pub pin: Pin,
    pub handle: Handle,
}

/// A client asks the user to do something in a tab.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HandOver {
    /// In punycode.
    pub origin: String,
    /// The model's words.
    pub reason: String,
}

/// One effect that needs the user's approval.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PromptItem {
    /// The Cedar action: `click`, `type`, `scroll`, `open`, `send`, `close`, `capture`, `spawn`, `read` or `inspect`.
    pub action: String,
    /// In punycode. Absent for `inspect`.
    pub origin: Option<String>,
    /// The tab's origin, where it is another.
    pub top: Option<String>,
    /// For `open` and `send`, the full URL.
    pub url: Option<String>,
    /// For `send`.
    pub method: Option<String>,
    /// The `open` sends a form's contents.
    pub post: bool,
    pub element: Option<PromptElement>,
    /// All of what would be typed, selected, pressed or sent.
    pub text: Option<String>,
    pub rules: Vec<RuleNote>,
    /// The other hosts whose text this would send.
    pub carries: Vec<String>,
    /// The other hosts that the client has read lately.
    pub has_read: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PromptElement {
    pub role: String,
    pub name: String,
    pub secret: bool,
    pub submits: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RuleNote {
    pub id: String,
    pub reason: Option<String>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum UiRequest {
    /// `url` is the current tab's.
    Overview {
        url: Option<String>,
    },
    Decide {
        prompt: String,
        choice: Choice,
    },
    Pause {
        paused: bool,
    },
    AllowSite {
        url: String,
    },
    BlockSite {
        url: String,
    },
    Revoke {
        grant: String,
    },
    ForgetReads,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Choice {
    Once,
    Hour,
    Always,
    Deny,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    /// Absent off HTTP(S), and while the policy is invalid.
    pub site: Option<SiteAccess>,
    /// Newest first.
    pub recent: Vec<Recent>,
    pub grants: Vec<GrantNote>,
    /// The hosts that any client has read lately.
    pub has_read: Vec<String>,
}

/// What one client, the latest to call, may do on a site.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SiteAccess {
    pub host: String,
    pub client: String,
    pub read: Verdict,
    pub interact: Verdict,
    pub open: Verdict,
}

/// In rising strictness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Verdict {
    Allow,
    Ask,
    Deny,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Recent {
    pub time: u64,
    pub client: String,
    pub tool: String,
    pub origin: Option<String>,
    pub verdict: Verdict,
    /// `ok`, or an error code.
    pub outcome: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GrantNote {
    pub id: String,
    pub covers: String,
    /// Absent for "Always allow".
    pub expires_at: Option<u64>,
}
