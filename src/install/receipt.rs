//! `installed.json`: what `setup` did, so that an update or `uninstall` touches nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::policies::Written;
use super::{InstallError, failed};
use crate::platform::home::Home;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Receipt {
    /// Absent once uninstalled.
    pub version: Option<String>,
    /// The browser folders that hold a host manifest.
    pub user_data_dirs: BTreeSet<PathBuf>,
    /// By file name.
    pub(super) policies: BTreeMap<String, Written>,
    /// The digest of each preset's file as it was last shipped, by file name.
    pub(super) presets: BTreeMap<String, String>,
}

impl Receipt {
    pub fn path(home: &Home) -> PathBuf {
        home.root().join("installed.json")
    }

    /// A damaged receipt reads as an empty one, under which every policy file counts as edited.
    pub fn load(home: &Home) -> Result<Option<Self>, InstallError> {
        let path = Self::path(home);
        match fs::read(&path) {
            Ok(bytes) => Ok(Some(serde_json::from_slice(&bytes).unwrap_or_default())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(failed("read", &path)(error)),
        }
    }

    pub(super) fn save(&self, home: &Home) -> Result<(), InstallError> {
        let path = Self::path(home);
        let json = serde_json::to_vec_pretty(self).map_err(io::Error::from);
        super::write(&path, &json.map_err(failed("write", &path))?)
    }
}
