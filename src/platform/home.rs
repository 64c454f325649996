//! The per-user folder, and how its files are written.

use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

pub const HOME_VARIABLE: &str = "CHROME_BROWSER_MCP_HOME";

#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `$CHROME_BROWSER_MCP_HOME`, else the platform's data folder. It need not exist yet.
    pub fn locate() -> io::Result<Self> {
        let root = std::env::var_os(HOME_VARIABLE)
            .filter(|path| !path.is_empty())
            .map(PathBuf::from)
            .or_else(|| Some(dirs::data_dir()?.join("chrome-browser-mcp")))
            .ok_or_else(|| {
                io::Error::other(format!("no home folder is known: set {HOME_VARIABLE}"))
            })?;
        Ok(Self::at(std::path::absolute(root)?))
    }

    pub fn at(root: PathBuf) -> Self {
        Self(root)
    }

    pub fn root(&self) -> &Path {
        &self.0
    }

    pub fn config(&self) -> PathBuf {
        self.0.join("config.toml")
    }

    /// The default policy folder. The config may name another.
    pub fn policies(&self) -> PathBuf {
        self.0.join("policies")
    }

    /// The permits that "Always allow" appends.
    pub fn grants(&self) -> PathBuf {
        self.0.join("grants.cedar")
    }

    pub fn extension(&self) -> PathBuf {
        self.0.join("extension")
    }

    pub fn audit(&self) -> PathBuf {
        self.0.join("audit")
    }

    pub fn tokens(&self) -> PathBuf {
        self.0.join("tokens")
    }

    pub fn log(&self) -> PathBuf {
        self.0.join("host.log")
    }

    /// The running gateway's lock, socket and state.
    pub fn run(&self) -> PathBuf {
        self.0.join("run")
    }
}

/// Creates a folder and its missing parents. Only the user can enter them.
pub fn create_private_dir(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Replaces a file in one step, so a reader never sees half of it. Only the user can read it.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Writing through a symbolic link keeps a file that lives in a dotfiles repository there.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new("."));
    create_private_dir(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(contents)?;
    file.persist(&path)?;
    Ok(())
}
