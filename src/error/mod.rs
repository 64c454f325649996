//! Failures, worded for the model: what happened, and what to do next.

mod fault;

use crate::sanitize::{Clean, Output, Sanitized};
use crate::wire::command::{Fault, Unavailable};

/// `message` holds the gateway's own words. What a page wrote goes in `details`, where only
/// sanitized text fits.
#[derive(Debug)]
pub struct ToolError(Box<Parts>);

pub type Result<T> = std::result::Result<T, ToolError>;

#[derive(Debug)]
struct Parts {
    code: Code,
    message: String,
    /// What to do next. It is kept apart, so that a caller that knows better can replace it.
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
    RequestStopped,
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
            Self::RequestStopped => "REQUEST_STOPPED",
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

    /// The extension failed in a way that only its log can explain.
    pub fn internal() -> Self {
        Code::TabUnavailable
            .because(
                "The extension could not handle this page. The gateway's host.log has the cause.",
            )
            .with("reason", "internal")
    }

    pub fn code(&self) -> Code {
        self.0.code
    }

    /// The fault that the extension reported, if it reported one.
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

    pub fn is_blocked(&self) -> bool {
        matches!(self.fault(), Some(Fault::Unavailable { reason: Unavailable::Blocked }))
    }

    pub fn is_discarded(&self) -> bool {
        matches!(self.fault(), Some(Fault::Unavailable { reason: Unavailable::Discarded }))
    }

    pub fn with(mut self, key: &'static str, value: impl Into<Output>) -> Self {
        self.0.details = self.0.details.with(key, value);
        self
    }

    /// Adds the fields of an object to the details.
    pub fn and(mut self, more: Output) -> Self {
        self.0.details = self.0.details.and(more);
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
