//! Where the installed files are in the home folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::platform::home::Home;

pub const PROGRAM: &str = "chrome-browser-mcp";

/// The copy that Chrome starts.
pub fn binary(home: &Home) -> PathBuf {
    home.root().join("bin").join(PROGRAM)
}

/// The browser profile that `launch` runs.
pub fn own_profile(home: &Home) -> PathBuf {
    home.root().join("profile")
}

pub fn receipt(home: &Home) -> PathBuf {
    home.root().join("installed.json")
}

/// Holds the current default of each policy file that the user edited or deleted.
pub fn default_policies(home: &Home) -> PathBuf {
    home.root().join("default-policies")
}

/// Where the policy folder is while it is being created or deleted, so that the gateway never
/// loads part of it.
pub fn staged_policies(home: &Home) -> PathBuf {
    home.root().join(".policies.partial")
}

/// Whether both lead to one file, directly or through links. It need not exist.
pub fn is_same_file(left: &Path, right: &Path) -> bool {
    let resolve = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    resolve(left) == resolve(right)
}
