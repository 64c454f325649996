//! Failures, worded for the model: what happened, and what to do next.

use crate::browser::LinkError;
use crate::sanitize::{Clean, Output, Sanitized};
use crate::wire::command::{Fault, Obstacle, Unavailable};

/// `message` holds the gateway's own words. What a page wrote goes in `details`, where only
/// sanitized text fits.
#[derive(Debug)]
pub struct ToolError(Box<Parts>);

#[derive(Debug)]
struct Parts {
    code: Code,
    message: String,
    /// What to do next, where a later step may know better than the one that failed.
    advice: &'static str,
    details: Output,
    fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    PolicyDenied,
    PolicyInvalid,
    ApprovalPending,
    ApprovalDeclined,
    Paused,
    InvalidArgument,
    TabNotFound,
    RestrictedPage,
    TabUnavailable,
    TargetNotFound,
    TargetAmbiguous,
    TargetChanged,
    TargetNotActionable,
    NavigationStopped,
    AgentUnavailable,
    AuditFailed,
    VersionMismatch,
    BrowserDisconnected,
    Busy,
    Timeout,
}

impl Code {
    pub fn because(self, message: impl Into<String>) -> ToolError {
        let (message, details) = (message.into(), Output::object());
        ToolError(Box::new(Parts { code: self, message, advice: "", details, fault: None }))
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::PolicyDenied => "POLICY_DENIED",
            Self::PolicyInvalid => "POLICY_INVALID",
            Self::ApprovalPending => "APPROVAL_PENDING",
            Self::ApprovalDeclined => "APPROVAL_DECLINED",
            Self::Paused => "PAUSED",
            Self::InvalidArgument => "INVALID_ARGUMENT",
            Self::TabNotFound => "TAB_NOT_FOUND",
            Self::RestrictedPage => "RESTRICTED_PAGE",
            Self::TabUnavailable => "TAB_UNAVAILABLE",
            Self::TargetNotFound => "TARGET_NOT_FOUND",
            Self::TargetAmbiguous => "TARGET_AMBIGUOUS",
            Self::TargetChanged => "TARGET_CHANGED",
            Self::TargetNotActionable => "TARGET_NOT_ACTIONABLE",
            Self::NavigationStopped => "NAVIGATION_STOPPED",
            Self::AgentUnavailable => "AGENT_UNAVAILABLE",
            Self::AuditFailed => "AUDIT_FAILED",
            Self::VersionMismatch => "VERSION_MISMATCH",
            Self::BrowserDisconnected => "BROWSER_DISCONNECTED",
            Self::Busy => "BUSY",
            Self::Timeout => "TIMEOUT",
        }
    }
}

impl ToolError {
    pub fn disconnected() -> Self {
        Code::BrowserDisconnected.because(
            "Chrome is not connected. Ask the user to open Chrome with the extension enabled, \
             then try again.",
        )
    }

    pub fn timeout() -> Self {
        Code::Timeout.because("The call ran out of time. Look at the tab before you try again.")
    }

    pub fn paused() -> Self {
        Code::Paused.because("The user has paused browser access. Only they can resume it, in the extension's popup.")
    }

    pub fn code(&self) -> Code {
        self.0.code
    }

    /// The extension's account, where it gave one.
    pub fn fault(&self) -> Option<&Fault> {
        self.0.fault.as_ref()
    }

    /// Whether the page was only between documents, so that looking again may succeed.
    pub fn is_transient(&self) -> bool {
        matches!(
            self.fault(),
            Some(Fault::Moved | Fault::Unavailable { reason: Unavailable::Loading })
        )
    }

    pub fn with(mut self, key: &'static str, value: impl Into<Output>) -> Self {
        self.0.details = self.0.details.with(key, value);
        self
    }

    pub fn recoded(mut self, code: Code) -> Self {
        self.0.code = code;
        self
    }

    pub fn prefaced(mut self, sentence: &str) -> Self {
        self.0.message = format!("{sentence} {}", self.0.message);
        self
    }

    pub fn advising(mut self, advice: &'static str) -> Self {
        self.0.advice = advice;
        self
    }

    pub fn seal(self) -> Sanitized {
        Sanitized::error(self.0.code.as_str(), &self.0.text(), self.0.details)
    }
}

impl Parts {
    fn text(&self) -> String {
        format!("{} {}", self.message, self.advice).trim_end().to_owned()
    }
}

/// For a failure that is one item of a larger result.
impl From<ToolError> for Output {
    fn from(ToolError(error): ToolError) -> Self {
        Self::object()
            .with("code", error.code.as_str())
            .with("message", Clean::own(&error.text()))
            .with("details", error.details)
    }
}

impl From<LinkError> for ToolError {
    fn from(error: LinkError) -> Self {
        match error {
            LinkError::Disconnected => Self::disconnected(),
            LinkError::Timeout => Self::timeout(),
            LinkError::Malformed => internal(),
            LinkError::Failed(failure) => failure.fault.into(),
            LinkError::Unsendable(cause) => Code::InvalidArgument.because(format!(
                "The command, with the page's URL, is too large for the browser: {cause}. Send less."
            )),
        }
    }
}

impl From<Fault> for ToolError {
    fn from(fault: Fault) -> Self {
        let mut error = match &fault {
            Fault::TabNotFound => {
                Code::TabNotFound.because("There is no such tab. Call list_tabs for the current ids.")
            }
            Fault::Restricted => Code::RestrictedPage.because(
                "Only ordinary http(s) pages are within reach: not the browser's own pages, its \
                 extension store, local files or incognito windows. Use new_tab for a web page.",
            ),
            Fault::Opaque => Code::RestrictedPage
                .because("The page is sandboxed and has no origin, so no policy can allow it."),
            Fault::Unavailable { reason } => {
                let (reason, message) = unavailable(*reason);
                Code::TabUnavailable.because(message).with("reason", reason)
            }
            Fault::Moved => Code::TargetChanged
                .because("The tab moved to another page meanwhile. Look at it again before you go on."),
            Fault::Expired => Self::timeout(),
            Fault::NoHistory => {
                Code::InvalidArgument.because("The tab's history has no page in that direction.")
            }
            Fault::Download => Code::RestrictedPage.because(
                "The server answered with a file to download, which was not saved. Ask the user to do it.",
            ),
            Fault::TargetChanged => Code::TargetChanged.because(
                "The element is gone, or is no longer what you were shown. Call find_elements again.",
            ),
            Fault::NotActionable { reason, .. } => {
                let (reason, message) = obstacle(*reason);
                Code::TargetNotActionable.because(message).with("reason", reason)
            }
            Fault::Internal { message } => {
                let message = Clean::own(message);
                tracing::warn!(message = message.as_str(), "the extension failed");
                internal()
            }
        };
        error.0.fault = Some(fault);
        error
    }
}

impl From<Unavailable> for ToolError {
    fn from(reason: Unavailable) -> Self {
        Fault::Unavailable { reason }.into()
    }
}

fn internal() -> ToolError {
    Code::TabUnavailable
        .because("The extension could not handle this page. The gateway's host.log has the cause.")
        .with("reason", "internal")
}

fn unavailable(reason: Unavailable) -> (&'static str, &'static str) {
    match reason {
        Unavailable::Discarded => (
            "discarded",
            "Chrome discarded this tab to save memory. Call read_tab with wake: true to reload it.",
        ),
        Unavailable::Frozen => {
            ("frozen", "Chrome froze this background tab. Call activate_tab to thaw it.")
        }
        Unavailable::Crashed => {
            ("crashed", "The tab has crashed. Call navigate with its URL to load it again.")
        }
        Unavailable::Blocked => (
            "blocked",
            "The page does not answer: a dialog is open, or a script is busy. Ask the user to look at it.",
        ),
        Unavailable::SiteAccess => (
            "site_access",
            "Chrome limits the extension to some sites. Ask the user to set its Site access to \
             “On all sites” in chrome://extensions.",
        ),
        Unavailable::ErrorPage => (
            "error_page",
            "The tab shows the browser's error page. Load another URL, or reload it.",
        ),
        Unavailable::Loading => ("loading", "The page has not arrived yet. Try again in a moment."),
        Unavailable::Background => {
            ("background", "The tab is not the one showing in its window. Call activate_tab first.")
        }
    }
}

fn obstacle(reason: Obstacle) -> (&'static str, &'static str) {
    match reason {
        Obstacle::Hidden => {
            ("hidden", "The element is hidden now. Open whatever reveals it first.")
        }
        Obstacle::Disabled => {
            ("disabled", "The element is disabled. Do what the page needs to enable it.")
        }
        Obstacle::ReadOnly => ("read_only", "The field is read-only."),
        Obstacle::Covered => {
            ("covered", "Something covers the element: see coveredBy. Dismiss that first.")
        }
        Obstacle::WrongKind => (
            "wrong_kind",
            "The element does not take this action. Call find_elements to see its role.",
        ),
        Obstacle::FileInput => ("file_input", "Files cannot be uploaded. Ask the user to do it."),
        Obstacle::NoSuchOption => {
            ("no_such_option", "No option has exactly that text or value. Read the options again.")
        }
        Obstacle::AmbiguousOption => (
            "ambiguous_option",
            "Several options have that text. Give the option's value, or click it.",
        ),
        Obstacle::BadValue => (
            "bad_value",
            "The field does not take that value. Dates are YYYY-MM-DD, times HH:MM, and numbers plain digits.",
        ),
        Obstacle::FocusLost => (
            "focus_lost",
            "The page moved the focus elsewhere, so nothing was entered. Look at it again.",
        ),
        Obstacle::DidNotLand => (
            "did_not_land",
            "Read back, the element does not hold what was put in: the page changed or refused it. Look at it again.",
        ),
    }
}
