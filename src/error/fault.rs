//! The error for each fault that the extension can report.

use super::{Code, ToolError};
use crate::sanitize::Clean;
use crate::wire::command::{Fault, Obstacle, Unavailable, Validity};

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
            Fault::Opaque => Code::RestrictedPage.because(
                "This document is sandboxed, so it cannot be acted on. To follow one of its links, \
                 give the link's address to navigate or new_tab.",
            ),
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
            Fault::InvalidForm { problem, .. } => {
                let why = invalid(*problem);
                let message = format!("The browser did not submit the form, because a field {why}: see field. Correct it, then submit again.");
                Code::TargetNotActionable.because(message).with("reason", "invalid_form")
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
            "The page does not answer: a dialog is open, or a script is busy. Only the user can answer a dialog: call hand_over.",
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
        Obstacle::FileInput => (
            "file_input",
            "Only the user can choose a file. Call hand_over, and say which control to use.",
        ),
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
            "The field does not take that value, or not with line breaks. Dates are YYYY-MM-DD, times HH:MM, and numbers plain digits.",
        ),
        Obstacle::FocusLost => (
            "focus_lost",
            "The page moved the focus elsewhere, so nothing was entered. Look at it again.",
        ),
        Obstacle::ScriptAddress => (
            "script_address",
            "The key would leave a javascript: address in the field, which a link could then run.",
        ),
        Obstacle::DidNotLand => (
            "did_not_land",
            "Read back, the element does not hold what was put in: the page changed or refused it. Look at it again.",
        ),
        Obstacle::SingleChoice => ("single_choice", "The field takes only one value."),
        Obstacle::ScriptBlocked => (
            "script_blocked",
            "This javascript: address did not run: the page's own security policy forbids it, or it stands in editable content.",
        ),
        Obstacle::DropRefused => (
            "drop_refused",
            "The destination did not take the drop, and the drag was cancelled. Try the list or area around it.",
        ),
    }
}

fn invalid(problem: Validity) -> &'static str {
    match problem {
        Validity::ValueMissing => "is required and empty",
        Validity::TypeMismatch => {
            "does not hold the kind of value that it asks for, such as an e-mail address or a URL"
        }
        Validity::PatternMismatch => "does not have the format that the page asks for",
        Validity::TooLong => "is too long",
        Validity::TooShort => "is too short",
        Validity::RangeUnderflow => "is below its minimum",
        Validity::RangeOverflow => "is above its maximum",
        Validity::StepMismatch => "lies between two of its allowed steps",
        Validity::BadInput => "holds something that the browser cannot read",
        Validity::CustomError => "was rejected by the page",
    }
}
