//! Uninstalling. The home folder may hold other things, so only known names are deleted.

use std::fs;
use std::path::PathBuf;

use super::change::delete;
use super::error::{InstallError, failed};
use super::manifest;
use super::paths::{self, binary, own_profile};
use super::receipt::Receipt;
use crate::platform::home::Home;

/// Stops browsers from starting the host, and returns the manifests that were removed.
pub fn unregister(home: &Home, receipt: &Receipt) -> Result<Vec<PathBuf>, InstallError> {
    let forgotten = receipt.forgotten_browsers(home);
    let folders = receipt.user_data_dirs.iter().chain(&forgotten);
    let ours = folders.filter(|dir| manifest::names(dir, &binary(home)));
    let manifests: Vec<PathBuf> = ours.map(|dir| manifest::path(dir)).collect();
    manifests.iter().try_for_each(|path| delete(path))?;
    Ok(manifests)
}

/// With `purge`, the user's own files go too, but never a policy folder outside the home.
pub fn remove_files(home: &Home, mut receipt: Receipt, purge: bool) -> Result<(), InstallError> {
    let (binary, staged) = (binary(home), paths::staged_policies(home));
    for path in [&binary, &home.extension(), &paths::default_policies(home), &staged] {
        delete(path)?;
    }
    // `remove_dir` leaves a folder that still holds something else.
    let _ = binary.parent().map(fs::remove_dir);
    if !purge {
        receipt.version = None;
        receipt.user_data_dirs.clear();
        receipt.clients.clear();
        return receipt.to_change(home)?.apply();
    }
    // Move the folder away first. A later `setup` would take half a folder for the user's choice.
    if home.policies().is_dir() {
        fs::rename(home.policies(), &staged).map_err(failed("remove", &home.policies()))?;
    }
    let own = [
        staged,
        home.policies(),
        home.grants(),
        home.config(),
        home.tokens(),
        home.audit(),
        home.log(),
        home.log().with_extension("log.old"),
        home.run(),
        own_profile(home),
        paths::receipt(home),
    ];
    own.iter().try_for_each(|path| delete(path))?;
    let _ = fs::remove_dir(home.root());
    Ok(())
}
