//! Finds and reads the policy files. Whatever should be there and cannot be read is an error,
//! since it might hold a `forbid`.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, io};

use serde::de::DeserializeOwned;

use super::Problem;
use crate::platform::home::Home;
use crate::platform::text_file;

/// The administrator's folder. No setting turns it off.
const MANAGED: &str = if cfg!(target_os = "macos") {
    "/Library/Application Support/chrome-browser-mcp/policies"
} else {
    "/etc/chrome-browser-mcp/policies"
};

/// Names one more managed folder.
const MANAGED_VARIABLE: &str = "CHROME_BROWSER_MCP_MANAGED_POLICIES";

const MAX_FILE_BYTES: u64 = 8 << 20;

/// Everywhere that rules come from.
#[derive(Clone, Debug)]
pub(super) struct Locations {
    dir: PathBuf,
    grants: PathBuf,
    extra_managed: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Source {
    pub path: PathBuf,
    pub text: Arc<str>,
    pub managed: bool,
}

impl Locations {
    pub fn new(home: &Home, dir: PathBuf) -> Self {
        let extra_managed = env::var_os(MANAGED_VARIABLE).filter(|path| !path.is_empty());
        Self { dir, grants: home.grants(), extra_managed: extra_managed.map(PathBuf::from) }
    }

    pub fn read(&self) -> Result<Vec<Source>, Problem> {
        let mut sources = Vec::new();
        let system = Some(Path::new(MANAGED)).filter(|path| is_present(path));
        for folder in system.into_iter().chain(self.extra_managed.as_deref()) {
            for path in files_in(folder, "cedar")? {
                sources.push(Source { managed: true, ..Source::read(path)? });
            }
        }
        let mut paths = files_in(&self.dir, "cedar")?;
        if is_present(&self.grants) && !paths.contains(&self.grants) {
            paths.push(self.grants.clone());
        }
        for path in paths {
            sources.push(Source::read(path)?);
        }
        Ok(sources)
    }
}

impl Source {
    pub fn new(path: PathBuf, text: &str) -> Self {
        Self { path, text: text.into(), managed: false }
    }

    pub fn read(path: PathBuf) -> Result<Self, Problem> {
        match read_text(&path) {
            Ok(text) => Ok(Self::new(path, &text)),
            Err(cause) => Err(Problem::new(&path, format!("cannot read this file: {cause}"))),
        }
    }

    pub fn problem(&self, span: Range<usize>, message: impl Into<String>) -> Problem {
        Problem::new(&self.path, message).at(&self.text, span)
    }

    pub fn parse_toml<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        toml::from_str(&self.text).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let line_start = self.text.get(..span.start).and_then(|before| before.rfind('\n'));
            // TOML often notices such a character only further along the line.
            let help = (line_start.unwrap_or(0)..=span.end).find_map(|at| self.pasted_at(at));
            help.into_iter().fold(self.problem(span, error.message()), Problem::with_help)
        })
    }

    /// Advice for a syntax error at a character that came along when the text was pasted.
    pub fn pasted_at(&self, offset: usize) -> Option<&'static str> {
        match self.text.get(offset..)?.chars().next()? {
            '“' | '”' | '„' | '‘' | '’' => Some("strings take straight double quotes"),
            '`' => Some("remove the Markdown fence"),
            '\u{1B}' => Some("remove the terminal's colour codes"),
            '\u{A0}' | '\u{200B}' | '\u{202F}' | '\u{3000}' | '\u{FEFF}' => {
                Some("there is a no-break or invisible space here: type a plain one")
            }
            _ => None,
        }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// The folder's files with that extension, by name. Editors' lock, swap and backup files either
/// end otherwise or start with one of `.#~`.
pub(super) fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, Problem> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.map_err(|cause| {
        let problem = Problem::new(folder, format!("cannot read the policy folder: {cause}"));
        match cause.kind() {
            io::ErrorKind::NotFound => problem.with_help("`chrome-browser-mcp setup` creates one"),
            _ => problem,
        }
    })?;
    let mut paths: Vec<_> = entries
        .iter()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '#', '~']))
        .map(fs::DirEntry::path)
        .filter(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension)))
        .collect();
    paths.sort();
    Ok(paths)
}

/// False only if there is certainly nothing there, not even a broken link.
pub(super) fn is_present(path: &Path) -> bool {
    !fs::symlink_metadata(path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
}

fn read_text(path: &Path) -> io::Result<String> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound && path.is_symlink() => {
            Err(io::Error::other("it is a link to a file that does not exist"))
        }
        Err(error) => Err(error),
        // Reading a pipe would block every call.
        Ok(file) if !file.is_file() => Err(io::Error::other("it is not a regular file")),
        Ok(file) if file.len() > MAX_FILE_BYTES => {
            Err(io::Error::other(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)))
        }
        Ok(_) => text_file::read(path),
    }
}
