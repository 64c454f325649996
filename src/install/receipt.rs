//! `installed.json`: what `setup` did, so that an update or `uninstall` touches nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::browsers::Places;
use super::change::Change;
use super::clients::client::Client;
use super::error::{InstallError, failed};
use super::{extension, manifest, paths, recognize};
use crate::VERSION;
use crate::platform::home::Home;
use crate::policy::shipped;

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
    /// The clients' files that `connect` has put an entry in.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) clients: BTreeMap<PathBuf, Client>,
    /// Set if this was rebuilt from the installed files.
    #[serde(skip)]
    pub damage: Option<ReceiptDamage>,
}

#[derive(Clone, Copy, Debug)]
pub enum ReceiptDamage {
    Missing,
    Invalid,
}

/// A default policy file as it was last installed.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct InstalledPolicy {
    pub sha256: String,
    pub rules: BTreeSet<String>,
}

impl Receipt {
    /// `None` if the folder holds no installation. A lost or damaged receipt is rebuilt.
    pub fn load(home: &Home) -> Result<Option<Self>, InstallError> {
        let path = paths::receipt(home);
        match fs::read(&path) {
            Ok(bytes) => match Self::parse(&bytes) {
                Some(receipt) => Ok(Some(receipt)),
                None if recognize::was_installed(home) => {
                    Ok(Some(Self::rebuild(home, ReceiptDamage::Invalid)))
                }
                None => Err(InstallError::ForeignHome(home.root().to_owned())),
            },
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let is_lost = recognize::has_installed_files(home);
                Ok(is_lost.then(|| Self::rebuild(home, ReceiptDamage::Missing)))
            }
            Err(error) => Err(failed("read", &path)(error)),
        }
    }

    /// Every receipt has this key, and another program's `installed.json` has not.
    fn parse(bytes: &[u8]) -> Option<Self> {
        let json: serde_json::Value = serde_json::from_slice(bytes).ok()?;
        json.get("userDataDirs")?;
        serde_json::from_value(json).ok()
    }

    /// Nothing tells an old default from the user's edit any more, or a new rule file from one that
    /// they deleted. So each counts as installed once and changed since, and stays as it is.
    fn rebuild(home: &Home, damage: ReceiptDamage) -> Self {
        let names = shipped::files().into_iter().map(|(name, _)| name.to_owned());
        let rule_files = names.filter(|name| name.ends_with(".cedar"));
        Self {
            version: extension::installed_version(&home.extension()).or(Some(VERSION.to_owned())),
            policies: rule_files.map(|name| (name, InstalledPolicy::default())).collect(),
            damage: Some(damage),
            ..Self::default()
        }
    }

    /// The browsers that a rebuilt receipt has forgotten, as far as they are in the usual places.
    pub(super) fn forgotten_browsers(&self, home: &Home) -> Vec<PathBuf> {
        if self.damage.is_none() {
            return Vec::new();
        }
        let mut folders = Places::of_this_user().user_data_dirs();
        folders.push(paths::own_profile(home));
        folders.retain(|folder| manifest::names(folder, &paths::binary(home)));
        folders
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
