//! Installing and updating, from top to bottom.

use std::fs::{self, File};
use std::num::NonZeroU16;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use super::change::Change;
use super::error::{InstallError, failed, unicode};
use super::policies::{self, PolicyUpdate, Shipped};
use super::receipt::Receipt;
use super::{extension, manifest, paths};
use crate::VERSION;
use crate::platform::config::Config;
use crate::platform::home::{self, Home};

/// What to install. A setting that is absent stays as it is.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub port: Option<NonZeroU16>,
    /// A policy folder to use in place.
    pub policies: Option<PathBuf>,
    /// The browsers to register with, besides those of earlier runs.
    pub user_data_dirs: Vec<PathBuf>,
}

#[derive(Debug)]
pub struct Installed {
    /// The version that was there before.
    pub previous: Option<String>,
    /// Whether the receipt was lost or damaged.
    pub mended: bool,
    pub config: Config,
    pub user_data_dirs: Vec<PathBuf>,
    pub policies: PolicyUpdate,
}

pub(super) struct Release {
    pub program: PathBuf,
    pub policies: Shipped,
}

/// Safe to repeat, to interrupt, and to run while the gateway is serving.
pub fn install(home: &Home, plan: &Plan) -> Result<Installed, InstallError> {
    // Reject bad settings before the home folder is created.
    settings(plan)?;
    let _home_lock = claim(home)?;
    // `policy preset` edits the same files, under this lock.
    let _policy_lock = File::open(home.policies()).and_then(|dir| dir.lock().map(|()| dir));
    let program = std::env::current_exe().map_err(failed("install", &paths::binary(home)))?;
    let release = Release { program, policies: Shipped::current() };
    let mut plan = plan.clone();
    plan.user_data_dirs.extend(Receipt::load(home)?.unwrap_or_default().forgotten_browsers(home));
    let (changes, installed) = list_changes(home, &plan, &release)?;
    changes.iter().try_for_each(Change::apply)?;
    Ok(installed)
}

/// Reads the home folder, and changes nothing.
pub(super) fn list_changes(
    home: &Home,
    plan: &Plan,
    release: &Release,
) -> Result<(Vec<Change>, Installed), InstallError> {
    let mut receipt = Receipt::load(home)?.unwrap_or_default();
    let (config, config_text) = Config::edited(home, &settings(plan)?)?;
    let binary = paths::binary(home);

    // The binary goes first, because the new policies may use facts that the old one lacks.
    let mut changes =
        vec![Change::CopyProgram { from: release.program.clone(), to: binary.clone() }];
    changes.extend(extension::changes(&home.extension()));
    let policies = if config.policy_dir(home) == home.policies() {
        policies::plan(home, &release.policies, &mut receipt, &mut changes)?
    } else {
        PolicyUpdate::default()
    };
    // The settings follow the policies, so that a new port is protected from the start.
    changes.extend(config_text.map(|text| Change::write(home.config(), text)));

    // Forget a browser folder that is gone, or that another installation has taken over.
    receipt.user_data_dirs.retain(|folder| manifest::names(folder, &binary));
    receipt.user_data_dirs.extend(plan.user_data_dirs.iter().cloned());
    // Record each manifest before it is written, so that `uninstall` can always find it.
    changes.push(receipt.to_change(home)?);
    for folder in &receipt.user_data_dirs {
        changes.push(manifest::change(folder, &binary)?);
    }
    let previous = receipt.version.replace(VERSION.to_owned());
    changes.push(receipt.to_change(home)?);

    let mended = receipt.damage.is_some();
    let user_data_dirs = receipt.user_data_dirs.into_iter().collect();
    Ok((changes, Installed { previous, mended, config, user_data_dirs, policies }))
}

fn settings(plan: &Plan) -> Result<Vec<(&'static str, toml_edit::Value)>, InstallError> {
    let mut settings = Vec::new();
    if let Some(port) = plan.port {
        settings.push(("port", i64::from(port.get()).into()));
    }
    if let Some(folder) = &plan.policies {
        let absolute = fs::canonicalize(folder).ok().filter(|path| path.is_dir());
        let absolute = absolute.ok_or_else(|| InstallError::NoPolicyFolder(folder.clone()))?;
        settings.push(("policies", unicode(&absolute)?.into()));
    }
    Ok(settings)
}

/// Marks the folder as ours, and keeps other installers out until the returned lock is dropped.
fn claim(home: &Home) -> Result<File, InstallError> {
    let root = home.root();
    unicode(root)?;
    home::create_private_dir(root).map_err(failed("create", root))?;
    let folder = File::open(root).map_err(failed("open", root))?;
    folder.lock().map_err(failed("lock", root))?;
    if Receipt::load(home)?.is_some() {
        return Ok(folder);
    }
    // Updates and `uninstall --purge` delete files in these, so they must not be someone else's.
    if home.extension().exists() || paths::own_profile(home).exists() || root.join("bin").exists() {
        return Err(InstallError::ForeignHome(root.to_owned()));
    }
    // A folder that holds other things may be shared on purpose. Each file is private anyway.
    if fs::read_dir(root).map_err(failed("read", root))?.next().is_none() {
        let private = fs::Permissions::from_mode(0o700);
        folder.set_permissions(private).map_err(failed("restrict", root))?;
    }
    Receipt::default().to_change(home)?.apply()?;
    Ok(folder)
}
