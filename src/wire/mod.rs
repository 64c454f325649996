//! The messages between host and extension, written once here and generated for TypeScript.
//!
//! Whatever comes from the extension is untrusted input: it is parsed into these strict types,
//! and each string in it is page-made until the sanitizer has seen it.

pub mod action;
pub mod agent;
pub mod command;
pub mod frame;
pub mod input;
pub mod layout;
pub mod limits;
pub mod mark;
pub mod page;
pub mod pdf;
pub mod preview;
pub mod requests;
pub mod selector;
#[cfg(test)]
mod typescript;
pub mod ui;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use self::command::{Command, Failure, NavigationAllowance};
use self::requests::RequestLine;
use self::ui::{Overview, Status, UiRequest};

/// From host to extension. `hello` and `reload` never change shape, so that any two versions
/// can tell that they differ and mend it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ToExtension {
    /// Opens the conversation, and opens it anew when another host takes over the endpoint.
    /// The extension drops its guards and open questions, and answers with its own `hello`.
    Hello {
        version: String,
        /// A number never used before, for an extension that has no run yet.
        fresh_run: u32,
    },
    /// New files are installed.
    Reload,
    Request {
        id: u32,
        /// Milliseconds since the Unix epoch. Nothing may start after it.
        deadline: u64,
        command: Box<Command>,
        /// Who reads or acts, for the toolbar to show. Absent where the command only asks about tabs.
        client: Option<String>,
    },
    Status {
        status: Status,
    },
    Answer {
        id: u32,
        answer: Answer,
    },
}

/// From extension to host.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum FromExtension {
    /// Also sent when the user renames the profile.
    Hello(Hello),
    /// The value's type is the one that the request's [`Command`] names.
    Reply {
        id: u32,
        #[cfg_attr(test, ts(type = "unknown"))]
        value: Box<RawValue>,
    },
    Failure {
        id: u32,
        failure: Failure,
    },
    Question {
        id: u32,
        question: Question,
    },
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Hello {
    pub version: String,
    pub extension_id: String,
    /// The name that the user gave this profile, else "default".
    pub profile: String,
    /// Names the numbering of this browser's tabs, which lasts until the browser quits.
    pub run: u32,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum Question {
    /// A guard holds a top-level navigation that none of its allowances covers. The answer, `allow` or
    /// `stop`, takes as long as the user does.
    Navigation { guard: u32, url: String, method: String },
    /// A guard blocked a request after its command had ended. The answer is always `stop`.
    Blocked { guard: u32, request: RequestLine },
    /// From one of the extension's own pages. The answer is `overview`, `done` or `refused`.
    Ui { request: UiRequest },
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Answer {
    Allow { allowance: NavigationAllowance },
    Stop,
    Overview { overview: Overview },
    Done { note: Option<String> },
    Refused { message: String },
}
