//! Uninstalling. The home folder may hold other things, so only known names are deleted.

use std::fs;
use std::path::PathBuf;

use super::{InstallError, Receipt, binary, delete, manifest, own_profile, policies};
use crate::platform::home::Home;

/// Stops browsers from starting the host, and returns the manifests that were removed.
pub fn unregister(home: &Home, receipt: &Receipt) -> Result<Vec<PathBuf>, InstallError> {
    let ours = receipt.user_data_dirs.iter().filter(|dir| manifest::names(dir, &binary(home)));
    let manifests: Vec<PathBuf> = ours.map(|dir| manifest::path(dir)).collect();
    manifests.iter().try_for_each(|path| delete(path))?;
    Ok(manifests)
}

/// With `purge`, the user's own files go too, but never a policy folder outside the home.
pub fn remove_files(home: &Home, mut receipt: Receipt, purge: bool) -> Result<(), InstallError> {
    let binary = binary(home);
    for path in [&binary, &home.extension(), &policies::defaults_dir(home)] {
        delete(path)?;
    }
    // These fail on a folder that holds something else, as they should.
    let _ = binary.parent().map(fs::remove_dir);
    if !purge {
        receipt.version = None;
        receipt.user_data_dirs.clear();
        return receipt.save(home);
    }
    let own = [
        home.policies(),
        home.grants(),
        home.config(),
        home.tokens(),
        home.audit(),
        home.log(),
        home.log().with_extension("log.old"),
        home.run(),
        own_profile(home),
        Receipt::path(home),
    ];
    own.iter().try_for_each(|path| delete(path))?;
    let _ = fs::remove_dir(home.root());
    Ok(())
}
