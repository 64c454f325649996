//! One atomic change to the file system.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use super::error::{InstallError, failed};
use crate::platform::home;

#[derive(Debug)]
pub enum Change {
    Write { path: PathBuf, contents: Vec<u8> },
    CopyProgram { from: PathBuf, to: PathBuf },
    Rename { from: PathBuf, to: PathBuf },
    Delete(PathBuf),
}

impl Change {
    pub fn write(path: PathBuf, contents: impl Into<Vec<u8>>) -> Self {
        Self::Write { path, contents: contents.into() }
    }

    /// The caller must hold the home folder's lock, because temporary files have fixed names.
    pub fn apply(&self) -> Result<(), InstallError> {
        match self {
            Self::Write { path, contents } => write(path, contents).map_err(failed("write", path)),
            Self::CopyProgram { from, to } => copy_program(from, to).map_err(failed("install", to)),
            Self::Rename { from, to } => rename(from, to).map_err(failed("create", to)),
            Self::Delete(path) => delete(path),
        }
    }
}

pub fn holds(path: &Path, contents: &[u8]) -> bool {
    fs::read(path).is_ok_and(|present| present == contents)
}

/// Deletes a file or a whole folder, and what an interrupted write of it left behind. It is not
/// an error if there is nothing to delete.
pub fn delete(path: &Path) -> Result<(), InstallError> {
    remove(&partial(path)).and_then(|()| remove(path)).map_err(failed("remove", path))
}

fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Follow a symbolic link, so that a file kept in a dotfiles repository stays there.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if holds(&path, contents) {
        return remove(&partial(&path));
    }
    replace(&path, 0o600, |file| {
        file.write_all(contents)?;
        // Otherwise a power failure could leave an empty file, which would look like an edit.
        file.sync_all()
    })
}

/// Writing over a running binary fails on Linux, and gets it killed on macOS.
fn copy_program(from: &Path, to: &Path) -> io::Result<()> {
    if fs::canonicalize(to).ok() == Some(fs::canonicalize(from)?) {
        return remove(&partial(to));
    }
    replace(to, 0o700, |file| io::copy(&mut File::open(from)?, file).map(drop))
}

fn replace(
    path: &Path,
    mode: u32,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let partial = partial(path);
    home::create_private_dir(parent(path))?;
    remove(&partial)?;
    let create = OpenOptions::new().write(true).create_new(true).mode(mode).open(&partial);
    let result = create.and_then(|mut file| fill(&mut file)).and_then(|()| rename(&partial, path));
    result.inspect_err(|_| drop(remove(&partial)))
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    // This keeps the changes in order across a power failure. Some file systems cannot do it.
    let _ = File::open(parent(to)).and_then(|folder| folder.sync_all());
    Ok(())
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
    }
}

/// The name is fixed, so that the next run cleans up after an interrupted one.
fn partial(path: &Path) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    name.push(".partial");
    path.with_file_name(name)
}

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}
