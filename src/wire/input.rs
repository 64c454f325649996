//! What a person would do with the keyboard or the pointer.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What is about to be done to a target, as far as that bears on its effects.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Intent {
    Click {
        gesture: Gesture,
    },
    Type {
        mode: TypeMode,
    },
    Select {
        value: String,
    },
    Check,
    Key {
        key: Key,
    },
    /// Either end of a drag.
    Drag,
    /// Hover, scroll or wait.
    Point,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Key {
    /// A `KeyboardEvent.key` value: one character, or a name such as `Enter`.
    pub key: String,
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
    pub meta: bool,
}

/// How an element is clicked. The default is a plain left click.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gesture {
    pub double: bool,
    pub right: bool,
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
    pub meta: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum TypeMode {
    #[default]
    Replace,
    Append,
    Prepend,
}

/// A list of values is chosen one at a time, so that each is decided by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum SelectMode {
    Single,
    /// The first of several. It replaces what was chosen, and the field must take several.
    First,
    /// It is added to what is chosen.
    Further,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_modifiers(f, [self.ctrl, self.alt, self.shift, self.meta])?;
        f.write_str(if self.key == " " { "Space" } else { &self.key })
    }
}

impl fmt::Display for Gesture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_modifiers(f, [self.ctrl, self.alt, self.shift, self.meta])?;
        let count = if self.double { "double " } else { "" };
        write!(f, "{count}{}click", if self.right { "right " } else { "" })
    }
}

fn write_modifiers(f: &mut fmt::Formatter<'_>, held: [bool; 4]) -> fmt::Result {
    let names = ["Control", "Alt", "Shift", "Meta"].into_iter().zip(held);
    names.filter(|(_, held)| *held).try_for_each(|(name, _)| write!(f, "{name}+"))
}
