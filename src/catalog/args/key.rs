//! Key presses as people write them: `Enter`, `ctrl+a`, `Shift+Tab`.

use serde::Deserialize;

use super::values::Text;
use crate::wire::input::Key;

#[derive(Debug, Deserialize)]
#[serde(try_from = "Text<1, 50>")]
pub struct KeyPress(pub Key);

/// Each key's `KeyboardEvent.key`, then its other spellings.
const NAMED: &[(&str, &[&str])] = &[
    ("Enter", &["return"]),
    ("Escape", &["esc"]),
    ("Tab", &[]),
    (" ", &["space", "spacebar"]),
    ("Backspace", &[]),
    ("Delete", &["del"]),
    ("Insert", &[]),
    ("Home", &[]),
    ("End", &[]),
    ("PageUp", &[]),
    ("PageDown", &[]),
    ("ArrowUp", &["up"]),
    ("ArrowDown", &["down"]),
    ("ArrowLeft", &["left"]),
    ("ArrowRight", &["right"]),
    ("ContextMenu", &[]),
];

impl TryFrom<Text<1, 50>> for KeyPress {
    type Error = &'static str;

    fn try_from(Text(text): Text<1, 50>) -> Result<Self, Self::Error> {
        let mut key =
            Key { key: String::new(), ctrl: false, alt: false, shift: false, meta: false };
        let mut rest = text.as_str();
        while let Some((modifier, after)) = rest.split_once('+').filter(|_| rest != "+") {
            match modifier.trim().to_lowercase().as_str() {
                "control" | "ctrl" => key.ctrl = true,
                "alt" | "option" => key.alt = true,
                "shift" => key.shift = true,
                "meta" | "cmd" | "command" => key.meta = true,
                _ => return Err("the modifiers are Control, Alt, Shift and Meta"),
            }
            rest = after;
        }
        key.key = name(rest).or_else(|| name(rest.trim())).ok_or(
            "must be one character, or a key such as Enter, Escape, Tab, Space, Backspace, \
             ArrowDown or F2; to enter text, use the type tool",
        )?;
        Ok(Self(key))
    }
}

fn name(written: &str) -> Option<String> {
    if written.chars().count() == 1 && !written.contains(char::is_control) {
        return Some(written.to_owned());
    }
    let lower = written.to_lowercase();
    if let Some(number @ 1..=12) = lower.strip_prefix('f').and_then(|n| n.parse::<u8>().ok()) {
        return Some(format!("F{number}"));
    }
    let known = |(name, others): &&(&str, &[&str])| {
        name.eq_ignore_ascii_case(&lower) || others.contains(&lower.as_str())
    };
    NAMED.iter().find(known).map(|(name, _)| (*name).to_owned())
}
