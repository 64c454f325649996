//! `installed.json`: what `setup` did, so that an update or `uninstall` touches nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::change::Change;
use super::error::{InstallError, failed};
use super::paths;
use crate::platform::home::Home;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Receipt {
    /// Absent until the first `setup` has finished, and after `uninstall`.
    pub version: Option<String>,
    /// The browser folders that hold a host manifest.
    pub user_data_dirs: BTreeSet<PathBuf>,
    /// The default policy files, by name.
    pub(super) policies: BTreeMap<String, InstalledPolicy>,
    /// The digest of each preset's file as it was last shipped, by file name.
    pub(super) presets: BTreeMap<String, String>,
    /// The digests of what unfinished runs were about to write, by file name. With these, the
    /// next run does not mistake such a file for the user's edit, even if it is a later release.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) pending: BTreeMap<String, BTreeSet<String>>,
}

/// A default policy file as it was last installed.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct InstalledPolicy {
    pub sha256: String,
    pub rules: BTreeSet<String>,
}

impl Receipt {
    /// A damaged receipt is read as an empty one, so no existing policy file gets replaced.
    pub fn load(home: &Home) -> Result<Option<Self>, InstallError> {
        let path = paths::receipt(home);
        match fs::read(&path) {
            Ok(bytes) => Ok(Some(serde_json::from_slice(&bytes).unwrap_or_default())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(failed("read", &path)(error)),
        }
    }

    /// The change that saves the receipt as it is now.
    pub(super) fn to_change(&self, home: &Home) -> Result<Change, InstallError> {
        let path = paths::receipt(home);
        let json = serde_json::to_vec_pretty(self).map_err(io::Error::from);
        let json = json.map_err(failed("write", &path))?;
        Ok(Change::write(path, json))
    }

    /// Whether `setup` wrote, or may have written, text with this digest to that policy file.
    pub(super) fn wrote(&self, name: &str, digest: &str) -> bool {
        self.policies.get(name).is_some_and(|file| file.sha256 == digest)
            || self.presets.get(name).is_some_and(|known| known == digest)
            || self.pending.get(name).is_some_and(|digests| digests.contains(digest))
    }
}
