//! What the page script is told to do, and what it saw follow.

use serde::{Deserialize, Serialize};

use super::input::{Gesture, Intent, Key, SelectMode, TypeMode};
use super::page::{Effects, Excerpt, Handle};

/// An element as it was decided on. The action fails with `targetChanged` unless both still hold.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DecidedElement {
    pub handle: Handle,
    pub effects: Effects,
    /// The digest of the preview that the user was shown. It must still hold too.
    #[cfg_attr(test, ts(optional = nullable))]
    pub preview: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Action {
    Click {
        gesture: Gesture,
    },
    Hover,
    Type {
        text: String,
        mode: TypeMode,
    },
    Select {
        value: String,
        mode: SelectMode,
    },
    Check {
        checked: bool,
    },
    Key {
        key: Key,
    },
    Scroll {
        delta_x: i32,
        delta_y: i32,
    },
    /// `to` is in the same frame.
    Drag {
        to: Box<DecidedElement>,
    },
    /// Puts the prompt in ChatGPT's composer, checks it, and sends it once.
    SendPrompt {
        prompt: String,
    },
}

/// What the page script saw right after acting.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ActOutcome {
    /// The DOM, the focus or a field changed.
    pub changed: bool,
    /// The page began to leave or to submit a form, so the worker waits for where it lands.
    #[allow(dead_code, reason = "for the worker")]
    pub leaving: bool,
    /// A link or form was aimed at a new tab, so the worker waits for that tab.
    #[allow(dead_code, reason = "for the worker")]
    pub opening: bool,
    /// The field's value as read back. Never a secret field's.
    pub value: Option<Excerpt>,
    pub checked: Option<bool>,
    pub scroll: Option<Scrolled>,
    /// The same for the horizontal axis.
    #[cfg_attr(test, ts(optional))]
    pub scroll_x: Option<Scrolled>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Scrolled {
    pub moved: i32,
    pub position: i32,
    pub max: i32,
}

impl Action {
    /// The caller's text that this puts into the page.
    pub fn typed(&self) -> Option<&str> {
        match self {
            Self::Type { text, .. }
            | Self::Select { value: text, .. }
            | Self::SendPrompt { prompt: text } => Some(text),
            Self::Key { key } if key.key.chars().count() == 1 => Some(&key.key),
            _ => None,
        }
    }

    pub fn intent(&self) -> Intent {
        match self {
            Self::Click { gesture } => Intent::Click { gesture: *gesture },
            Self::Hover | Self::Scroll { .. } => Intent::Point,
            Self::Type { mode, .. } => Intent::Type { mode: *mode },
            Self::SendPrompt { .. } => Intent::Type { mode: TypeMode::Replace },
            Self::Select { value, .. } => Intent::Select { value: value.clone() },
            Self::Check { .. } => Intent::Check,
            Self::Key { key } => Intent::Key { key: key.clone() },
            Self::Drag { .. } => Intent::Drag,
        }
    }
}
