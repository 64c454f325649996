//! The native-messaging host manifest, which tells a browser which program the extension may start.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::change::Change;
use super::error::{InstallError, unicode};
use super::extension;

const HOST_NAME: &str = "dev.chrome_browser_mcp.host";

/// The change that registers this binary with the browser.
pub fn change(user_data_dir: &Path, binary: &Path) -> Result<Change, InstallError> {
    let manifest = json!({
        "name": HOST_NAME,
        "description": env!("CARGO_PKG_DESCRIPTION"),
        "path": unicode(binary)?,
        "type": "stdio",
        "allowed_origins": [extension::origin()],
    });
    Ok(Change::write(path(user_data_dir), format!("{manifest:#}\n")))
}

/// Whether the browser's manifest starts this binary, directly or through a link.
pub fn names(user_data_dir: &Path, binary: &Path) -> bool {
    let named = || {
        let manifest: Value = serde_json::from_slice(&fs::read(path(user_data_dir)).ok()?).ok()?;
        Some(PathBuf::from(manifest.get("path")?.as_str()?))
    };
    let resolve = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    named().is_some_and(|named| resolve(&named) == resolve(binary))
}

pub fn path(user_data_dir: &Path) -> PathBuf {
    user_data_dir.join(format!("NativeMessagingHosts/{HOST_NAME}.json"))
}
