//! What the host asks of the extension's worker, and what comes back.

use serde::{Deserialize, Serialize};

use super::action::{ActOutcome, Action, DecidedElement};
use super::page::{ElementInfo, Inquiry, Pin};
use super::requests::{ObservedRequest, RequestRules};

/// The extension's own number for a tab. Unlike Chrome's id it survives a discard, and it is
/// never reused within a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TabKey(pub u32);

/// Each variant's comment names its reply. An `expected_url` is the tab's URL as it was decided on: if
/// the tab shows another by now, the command fails with `moved`. Here and in a pin, a URL of more than
/// 65,536 bytes is sent as `sha256:` and its digest in hex.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Command {
    /// [`Tabs`]. Without `current`, that field is left empty, which spares a call to Chrome.
    Tabs { current: bool },
    /// [`Located`]. Touches no page.
    Locate { tab: TabKey },
    /// The reply that the [`Inquiry`] names.
    Inquire { tab: TabKey, pin: Pin, inquiry: Inquiry },
    /// [`Settled`], with an outcome.
    Act {
        tab: TabKey,
        pin: Pin,
        /// Absent where the action is aimed at the page as a whole.
        element: Option<Box<DecidedElement>>,
        action: Action,
        guard: Guard,
    },
    /// [`Settled`].
    Navigate { tab: TabKey, expected_url: String, url: String, guard: Guard },
    /// [`Settled`]. Fails with `noHistory` if there is nowhere to go.
    History { tab: TabKey, pin: Pin, to: HistoryMove, guard: Guard },
    /// [`Settled`], about the new tab. If its first navigation is stopped, the tab is closed
    /// again and the command fails with `tabNotFound`.
    Open { url: String, active: bool, owner: String, guard: Guard },
    /// [`Settled`]. Reloads a discarded tab without raising it.
    Wake { tab: TabKey, expected_url: String, guard: Guard },
    /// [`Settled`].
    Activate { tab: TabKey, expected_url: String, guard: Guard },
    /// `null`, once the tab is gone.
    Close { tab: TabKey, expected_url: String },
    /// [`Picture`]. Fails unless, from before the capture until after it, the tab is its window's
    /// active one and holds exactly these documents.
    Capture { tab: TabKey, expected_url: String, documents: Vec<String> },
}

impl Command {
    /// Every command that can cause a navigation has a guard.
    pub fn guard(&self) -> Option<&Guard> {
        match self {
            Self::Act { guard, .. }
            | Self::Navigate { guard, .. }
            | Self::History { guard, .. }
            | Self::Open { guard, .. }
            | Self::Wake { guard, .. }
            | Self::Activate { guard, .. } => Some(guard),
            Self::Tabs { .. }
            | Self::Locate { .. }
            | Self::Inquire { .. }
            | Self::Close { .. }
            | Self::Capture { .. } => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum HistoryMove {
    Back,
    Forward,
    Reload,
}

/// Holds the top-level navigations that a command causes until the host has decided them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Guard {
    /// Names one step of one client.
    pub id: u32,
    /// The client, which owns the tabs that open under this guard.
    pub owner: String,
    /// Destinations that are decided already.
    pub allowances: Vec<NavigationAllowance>,
    pub requests: RequestRules,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum NavigationAllowance {
    /// Any URL of this origin.
    Origin { origin: String },
    /// This URL, which has neither query nor fragment, with any query; by POST too if `post`.
    Path { url: String, post: bool },
    /// This URL, which has no fragment; by POST too if `post`.
    Exact { url: String, post: bool },
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Tabs {
    /// In window and index order, without the extension's own windows.
    pub tabs: Vec<TabInfo>,
    /// The active tab of the browser window that had the focus last.
    pub current: Option<TabKey>,
    /// When a window of this profile last gained the focus, in milliseconds since the epoch; 0 if unknown.
    pub focused_at: u64,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct TabInfo {
    pub key: TabKey,
    pub window_id: i64,
    pub index: u32,
    /// At most 4,096 UTF-16 units.
    pub title: String,
    /// The committed URL; the pending one while nothing has committed yet.
    pub url: String,
    pub active: bool,
    pub pinned: bool,
    pub discarded: bool,
    pub status: TabStatus,
    /// The client that opened the tab, directly or by acting on a page.
    pub owner: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum TabStatus {
    Unloaded,
    Loading,
    Complete,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Located {
    pub tab: TabInfo,
    /// The frames of the page now showing: none from the back/forward cache or a prerender.
    /// Empty for a discarded tab and before the first commit.
    pub frames: Vec<FrameInfo>,
    /// The tab awaits a response that may change the page. It is known only while a guard stands.
    pub fetching: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FrameInfo {
    /// 0 for the top frame.
    pub frame: u32,
    pub parent: Option<u32>,
    /// Chrome's `documentId`.
    pub document: String,
    pub url: String,
    /// The frame shows Chrome's error page.
    pub failed: bool,
}

/// How things stand once a command's navigation, if any, is usable, stopped, or slow.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settled {
    /// Absent if the page closed its own tab.
    pub tab: Option<TabInfo>,
    pub navigation: Navigation,
    pub opened: Vec<TabInfo>,
    pub outcome: Option<ActOutcome>,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Vec<ObservedRequest>>", optional))]
    pub requests: Vec<ObservedRequest>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum Navigation {
    None,
    /// The tab's URL changed or its document was replaced, and the DOM is ready.
    Usable,
    Loading,
    /// Chrome's name for the fault, such as `net::ERR_CONNECTION_REFUSED`.
    Failed {
        error: String,
    },
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Picture {
    /// Base64.
    pub jpeg: String,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Failure {
    pub fault: Fault,
    pub acted: Acted,
}

/// Whether a failed action happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Acted {
    No,
    Yes,
    Unknown,
}

impl Acted {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::No => "no",
            Self::Yes => "yes",
            Self::Unknown => "unknown",
        }
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum Fault {
    TabNotFound,
    /// Chrome lets no extension into this page.
    Restricted,
    Unavailable {
        reason: Unavailable,
    },
    /// The frame no longer shows the document, URL or origin that was decided on.
    Moved,
    /// The document is sandboxed, and either it was to be acted on or nothing tells where it came from.
    Opaque,
    /// The deadline passed before the command could start.
    Expired,
    NoHistory,
    /// The server answered with a file, which the guard kept Chrome from saving.
    Download,
    /// The element is gone, or is no longer what was shown or decided on.
    TargetChanged,
    NotActionable {
        reason: Obstacle,
        by: Option<Box<ElementInfo>>,
    },
    /// The browser refused to submit a form because of this field.
    InvalidForm {
        field: Box<ElementInfo>,
        problem: Validity,
        /// The page's own words for it. The browser's words are left out, since they quote the value.
        message: Option<String>,
    },
    /// A fault of the extension itself, or a `@selector` that Chrome rejects.
    Internal {
        message: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Unavailable {
    Discarded,
    Frozen,
    Crashed,
    /// No answer: a dialog is open, or a script is busy.
    Blocked,
    ErrorPage,
    Loading,
    /// A screenshot needs the tab to be showing.
    Background,
    /// The user has limited the extension to some sites.
    SiteAccess,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Obstacle {
    Hidden,
    Disabled,
    ReadOnly,
    /// `by` names what covers the element.
    Covered,
    /// The element does not take this action: typing into a link, say.
    WrongKind,
    FileInput,
    /// The document is Chrome's PDF viewer.
    Pdf,
    NoSuchOption,
    AmbiguousOption,
    /// The field's type does not take this value: a malformed date, say.
    BadValue,
    /// The focus or selection went elsewhere, so nothing was typed.
    FocusLost,
    /// The key would leave a `javascript:` address in the field.
    ScriptAddress,
    /// Read back, the element did not hold what was put in.
    DidNotLand,
    /// Several values were given to a field that takes one.
    SingleChoice,
    /// The page's own Content Security Policy, or its being editable, keeps a `javascript:` address
    /// from running.
    ScriptBlocked,
    /// A drag began, and its destination did not take it.
    DropRefused,
}

/// The member of a field's `ValidityState` that is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Validity {
    ValueMissing,
    TypeMismatch,
    PatternMismatch,
    TooLong,
    TooShort,
    RangeUnderflow,
    RangeOverflow,
    StepMismatch,
    BadInput,
    CustomError,
}
