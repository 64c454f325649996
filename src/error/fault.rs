//! The error for each fault that the extension can report.

use super::{Code, ToolError};
use crate::sanitize::Clean;
use crate::wire::command::{Fault, Obstacle, Unavailable};

impl From<Fault> for ToolError {
    fn from(fault: Fault) -> Self {
        let mut error = match &fault {
            Fault::TabNotFound => {
                Code::TabNotFound.because("There is no such tab. Call list_tabs for the current ids.")
            }
            Fault::Restricted => Code::RestrictedPage.because(
                "Only ordinary http(s) pages can be used: not the browser's own pages, its \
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
                Self::internal()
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
            "The page failed to load, so the tab is empty or shows the browser's error page. Load another URL, or reload it.",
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
        Obstacle::Pdf => (
            "pdf",
            "The tab shows a PDF, which can be read but not clicked, typed in or scrolled. Ask the user to do it.",
        ),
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
