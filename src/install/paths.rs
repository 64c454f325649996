//! Where the installed files are in the home folder.

use std::fs;
use std::path::PathBuf;

use crate::platform::home::Home;

/// The copy that Chrome starts.
pub fn binary(home: &Home) -> PathBuf {
    home.root().join("bin/chrome-browser-mcp")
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

/// The home folder that this binary is installed in, if it is the installed copy. A host manifest
/// cannot pass arguments or variables, so this is how the host finds a home in a custom place.
pub fn own_home() -> Option<Home> {
    let program = std::env::current_exe().and_then(fs::canonicalize).ok()?;
    let home = Home::at(program.parent()?.parent()?.to_owned());
    (binary(&home) == program && receipt(&home).is_file()).then_some(home)
}
