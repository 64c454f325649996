//! Why installing or uninstalling failed.

use std::io;
use std::path::{Path, PathBuf};

use crate::platform::config::ConfigError;
use crate::platform::home::HOME_VARIABLE;

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error("cannot {verb} {}: {cause}", path.display())]
    File { verb: &'static str, path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("{} is in use for something else: set {HOME_VARIABLE} to a folder of its own", .0.display())]
    ForeignHome(PathBuf),
    #[error("{} is not a folder: `--policies` takes a folder of *.cedar files", .0.display())]
    NoPolicyFolder(PathBuf),
    #[error("the path {} is not UTF-8, which Chrome and config.toml need", .0.display())]
    NotUnicode(PathBuf),
    #[error("nothing is installed in {}: run `setup` first", .0.display())]
    NotInstalled(PathBuf),
    #[error("your home directory is not known: set HOME")]
    NoUserFolder,
    #[error("{}:{line}:{column}: {problem}", path.display())]
    InvalidConfig { path: PathBuf, line: usize, column: usize, problem: String },
    #[error("{} is read-only", .0.display())]
    ReadOnlyConfig(PathBuf),
    #[error("{} has another server called `{name}`", path.display())]
    NameTaken { path: PathBuf, name: String },
    #[error("`{} mcp add` failed: {said}", program.display())]
    ClientFailed { program: PathBuf, said: String },
}

pub fn failed(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> InstallError {
    move |cause| InstallError::File { verb, path: path.to_owned(), cause }
}

pub fn unicode(path: &Path) -> Result<&str, InstallError> {
    path.to_str().ok_or_else(|| InstallError::NotUnicode(path.to_owned()))
}
