//! Puts the binary, the extension, the default policies and the host manifests in place, and
//! takes them away again.

pub mod browsers;
pub mod extension;
mod manifest;
mod policies;
mod receipt;
mod remove;

use std::fs;
use std::io;
use std::num::NonZeroU16;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

pub use self::policies::KeptPolicy;
pub use self::receipt::Receipt;
pub use self::remove::{remove_files, unregister};
use crate::platform::config::{Config, ConfigError};
use crate::platform::home::{self, Home};
use crate::{VERSION, policy};

/// What to install. Settings that are absent stay as they are.
#[derive(Debug, Default)]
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
    pub config: Config,
    pub user_data_dirs: Vec<PathBuf>,
    pub kept: Vec<KeptPolicy>,
}

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error("cannot {verb} {}: {cause}", path.display())]
    File { verb: &'static str, path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("{} is in use for something else: set {} to a folder of its own", .0.display(), home::HOME_VARIABLE)]
    ForeignHome(PathBuf),
    #[error("{} is not a folder: `--policies` takes a folder of *.cedar files", .0.display())]
    NoPolicyFolder(PathBuf),
    #[error("the path {} is not UTF-8, which Chrome and config.toml need", .0.display())]
    NotUnicode(PathBuf),
}

/// Safe to repeat, and safe under a running gateway: each file is replaced in one step.
pub fn install(home: &Home, plan: &Plan) -> Result<Installed, InstallError> {
    let settings = settings(plan)?;
    let _lock = claim(home)?;
    let mut receipt = Receipt::load(home)?.unwrap_or_default();
    let config = Config::update(home, &settings)?;

    copy_binary(home)?;
    extension::write(&home.extension())?;
    let kept = if config.policy_dir(home) == home.policies() {
        policies::refresh_presets(home, policy::preset::files(), &mut receipt.presets)?;
        policies::refresh(home, policy::shipped::files(), &mut receipt.policies)?
    } else {
        Vec::new()
    };

    // A folder that is gone since an earlier run, or that another installation has taken over,
    // is left alone.
    receipt.user_data_dirs.retain(|folder| manifest::names(folder, &binary(home)));
    receipt.user_data_dirs.extend(plan.user_data_dirs.iter().cloned());
    let previous = receipt.version.replace(VERSION.to_owned());
    receipt.save(home)?;
    for folder in &receipt.user_data_dirs {
        manifest::write(folder, &binary(home))?;
    }
    let user_data_dirs = receipt.user_data_dirs.into_iter().collect();
    Ok(Installed { previous, config, user_data_dirs, kept })
}

/// The copy that Chrome starts.
pub fn binary(home: &Home) -> PathBuf {
    home.root().join("bin/chrome-browser-mcp")
}

/// The browser profile that `launch` runs.
pub fn own_profile(home: &Home) -> PathBuf {
    home.root().join("profile")
}

/// The home folder that this binary is installed in, if it is the installed copy. A host manifest
/// passes neither arguments nor variables, so this is how the host finds a home that was moved
/// from the default place.
pub fn own_home() -> Option<Home> {
    let program = std::env::current_exe().and_then(fs::canonicalize).ok()?;
    let home = Home::at(program.parent()?.parent()?.to_owned());
    (binary(&home) == program && Receipt::path(&home).is_file()).then_some(home)
}

/// Whether some browser would start this home's binary.
pub fn is_registered(home: &Home, receipt: &Receipt) -> bool {
    receipt.user_data_dirs.iter().any(|folder| manifest::names(folder, &binary(home)))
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

/// Makes the folder ours, and keeps other installers out until the returned lock is dropped.
fn claim(home: &Home) -> Result<fs::File, InstallError> {
    let root = home.root();
    unicode(root)?;
    home::create_private_dir(root).map_err(failed("create", root))?;
    let folder = fs::File::open(root).map_err(failed("open", root))?;
    folder.lock().map_err(failed("lock", root))?;
    if Receipt::path(home).exists() {
        return Ok(folder);
    }
    // Updates and `uninstall --purge` delete inside these, so they must start out as ours.
    if home.extension().exists() || own_profile(home).exists() || root.join("bin").exists() {
        return Err(InstallError::ForeignHome(root.to_owned()));
    }
    // A folder that holds other things may be shared on purpose. Each file is private anyway.
    if fs::read_dir(root).map_err(failed("read", root))?.next().is_none() {
        let private = fs::Permissions::from_mode(0o700);
        folder.set_permissions(private).map_err(failed("restrict", root))?;
    }
    Receipt::default().save(home)?;
    Ok(folder)
}

/// By rename: writing over a running binary fails on Linux, and gets it killed on macOS.
fn copy_binary(home: &Home) -> Result<(), InstallError> {
    let target = binary(home);
    let copy = || {
        let source = fs::canonicalize(std::env::current_exe()?)?;
        if fs::canonicalize(&target).is_ok_and(|target| target == source) {
            return Ok(());
        }
        let folder = target.parent().unwrap_or(home.root());
        home::create_private_dir(folder)?;
        let staged = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
        fs::copy(source, &staged)?;
        fs::set_permissions(&staged, fs::Permissions::from_mode(0o700))?;
        Ok(staged.persist(&target)?)
    };
    copy().map_err(failed("install", &target))
}

/// Leaves a file that is already right untouched.
fn write(path: &Path, contents: &[u8]) -> Result<(), InstallError> {
    if fs::read(path).is_ok_and(|present| present == contents) {
        return Ok(());
    }
    home::write_atomically(path, contents).map_err(failed("write", path))
}

/// Takes a file or a whole folder. What is absent is no error.
fn delete(path: &Path) -> Result<(), InstallError> {
    let removal = match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
    };
    removal.map_err(failed("remove", path))
}

fn unicode(path: &Path) -> Result<&str, InstallError> {
    path.to_str().ok_or_else(|| InstallError::NotUnicode(path.to_owned()))
}

fn failed(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> InstallError {
    move |cause| InstallError::File { verb, path: path.to_owned(), cause }
}
