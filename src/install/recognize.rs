//! Tells a home folder of ours from any other folder, even if its receipt is lost.

use std::fs;

use super::{extension, paths};
use crate::platform::home::Home;

/// The home folder that this binary is installed in, if it is the installed copy. A host manifest
/// cannot pass arguments or variables, so this is how the host finds a home in a custom place.
pub fn own_home() -> Option<Home> {
    let program = std::env::current_exe().and_then(fs::canonicalize).ok()?;
    let home = Home::at(program.parent()?.parent()?.to_owned());
    let is_ours = || paths::receipt(&home).is_file() || has_installed_files(&home);
    (paths::binary(&home) == program && is_ours()).then_some(home)
}

/// It takes two signs, since `cargo install` also puts the binary in a `bin/`, and a checkout also
/// has the extension and the policies.
pub fn has_installed_files(home: &Home) -> bool {
    let has_binary = paths::binary(home).is_file();
    let has_policies = home.policies().join("schema.cedarschema").is_file();
    match extension::installed_version(&home.extension()) {
        Some(_) => has_binary || home.config().is_file(),
        None => has_binary && has_policies,
    }
}

/// Also true of what `uninstall` leaves, unless something else has since taken the emptied places.
pub fn was_installed(home: &Home) -> bool {
    let is_emptied = !home.extension().exists() && !home.root().join("bin").exists();
    has_installed_files(home)
        || (is_emptied && home.policies().join("schema.cedarschema").is_file())
}
