//! Finds what is wrong with the installed files.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::error::InstallError;
use super::manifest::{self, State};
use super::receipt::{Receipt, ReceiptDamage};
use super::{extension, paths, policies};
use crate::VERSION;
use crate::platform::home::Home;

#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error("Nothing is installed in {}", .0.display())]
    NotInstalled(PathBuf),
    #[error("The receipt cannot be used: {0}")]
    ReceiptUnreadable(InstallError),
    #[error("The receipt is missing from {}", .0.display())]
    ReceiptMissing(PathBuf),
    #[error("The receipt is damaged: {}", .0.display())]
    ReceiptInvalid(PathBuf),
    #[error("`setup` was interrupted before it finished.")]
    SetupUnfinished,
    #[error("An update was interrupted, so every call is refused.")]
    UpdateUnfinished,
    #[error("The host is missing from {}", .0.display())]
    HostMissing(PathBuf),
    #[error("The host does not start: {}", .0.display())]
    HostBroken(PathBuf),
    #[error("A file of the extension is missing or changed: {}", .0.display())]
    Extension(PathBuf),
    #[error("No browser has a host manifest that names this installation.")]
    Unregistered,
    #[error("The host manifest {state}: {}", manifest::path(user_data_dir).display())]
    Manifest { user_data_dir: PathBuf, state: State },
}

pub fn find(home: &Home) -> Vec<Damage> {
    let (binary, receipt_path) = (paths::binary(home), paths::receipt(home));
    let receipt = match Receipt::load(home) {
        Ok(Some(receipt)) if receipt.version.is_some() || receipt.damage.is_some() => receipt,
        Ok(Some(_)) if binary.exists() => return vec![Damage::SetupUnfinished],
        Ok(_) => return vec![Damage::NotInstalled(home.root().to_owned())],
        Err(error) => return vec![Damage::ReceiptUnreadable(error)],
    };
    let mut found = Vec::new();
    found.extend(receipt.damage.map(|damage| match damage {
        ReceiptDamage::Missing => Damage::ReceiptMissing(receipt_path),
        ReceiptDamage::Invalid => Damage::ReceiptInvalid(receipt_path),
    }));
    found.extend(policies::is_unfinished(home).then_some(Damage::UpdateUnfinished));
    if !binary.is_file() {
        found.push(Damage::HostMissing(binary.clone()));
    } else if !starts(&binary) {
        found.push(Damage::HostBroken(binary.clone()));
    }
    // This binary knows the files of its own version only.
    if receipt.version.as_deref() == Some(VERSION) {
        found.extend(extension::first_difference(&home.extension()).map(Damage::Extension));
    }
    if receipt.damage.is_none() {
        found.extend(manifests(&receipt, &binary));
    }
    found
}

/// A browser whose whole folder is gone was removed by the user.
fn manifests(receipt: &Receipt, binary: &Path) -> Vec<Damage> {
    let folders = || receipt.user_data_dirs.iter().filter(|folder| folder.is_dir());
    let faulty = folders().filter_map(|folder| {
        let state = manifest::state(folder, binary);
        (state != State::Ours).then(|| Damage::Manifest { user_data_dir: folder.clone(), state })
    });
    let is_registered = folders().any(|folder| manifest::names(folder, binary));
    faulty.chain((!is_registered).then_some(Damage::Unregistered)).collect()
}

fn starts(binary: &Path) -> bool {
    let output = Command::new(binary).arg("--version").stdin(Stdio::null()).output();
    output.is_ok_and(|output| output.stdout.starts_with(paths::PROGRAM.as_bytes()))
}
