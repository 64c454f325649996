//! The native-messaging host manifest, which tells a browser which program the extension may start.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::change::Change;
use super::error::{InstallError, unicode};
use super::{extension, paths};

const HOST_NAME: &str = "dev.chrome_browser_mcp.host";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum State {
    #[error("is in order")]
    Ours,
    #[error("is missing")]
    Missing,
    #[error("is damaged")]
    Damaged,
    #[error("names another installation")]
    Foreign,
}

/// The change that registers this binary with the browser.
pub fn change(user_data_dir: &Path, binary: &Path) -> Result<Change, InstallError> {
    Ok(Change::write(path(user_data_dir), format!("{:#}\n", contents(unicode(binary)?))))
}

/// Whether the browser's manifest starts this binary, directly or through a link.
pub fn names(user_data_dir: &Path, binary: &Path) -> bool {
    let manifest = read(user_data_dir).unwrap_or_default();
    let named = manifest.get("path").and_then(Value::as_str);
    named.is_some_and(|named| paths::is_same_file(Path::new(named), binary))
}

pub fn state(user_data_dir: &Path, binary: &Path) -> State {
    let (found, expected) = (read(user_data_dir).unwrap_or_default(), contents(""));
    let is_whole = found.get("path").is_some_and(Value::is_string)
        && ["name", "type", "allowed_origins"]
            .iter()
            .all(|key| found.get(key) == expected.get(key));
    match is_whole {
        true if names(user_data_dir, binary) => State::Ours,
        true => State::Foreign,
        false if path(user_data_dir).exists() => State::Damaged,
        false => State::Missing,
    }
}

fn contents(binary: &str) -> Value {
    json!({
        "name": HOST_NAME,
        "description": env!("CARGO_PKG_DESCRIPTION"),
        "path": binary,
        "type": "stdio",
        "allowed_origins": [extension::origin()],
    })
}

fn read(user_data_dir: &Path) -> Option<Value> {
    serde_json::from_slice(&fs::read(path(user_data_dir)).ok()?).ok()
}

pub fn path(user_data_dir: &Path) -> PathBuf {
    user_data_dir.join(format!("NativeMessagingHosts/{HOST_NAME}.json"))
}
