//! Reads and writes a client's file. Its link, permissions, byte order mark and line ends stay.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use similar::{ChangeTag, TextDiff};

use super::document::{Document, Invalid, Syntax};
use super::json::Json;
use super::toml::Toml;
use crate::install::error::{InstallError, failed};
use crate::platform::home;

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

pub struct ConfigFile {
    pub path: PathBuf,
    pub document: Box<dyn Document>,
    /// The text as it was read. Empty if there was no file.
    original: String,
    permissions: Option<Permissions>,
}

pub fn parse(text: &str, syntax: Syntax) -> Result<Box<dyn Document>, Invalid> {
    Ok(match syntax {
        Syntax::Toml => Box::new(Toml::parse(text)?),
        Syntax::Json { comments, trailing_commas } => {
            Box::new(Json::parse(text, comments, trailing_commas)?)
        }
    })
}

impl ConfigFile {
    pub fn open(path: &Path, syntax: Syntax) -> Result<Self, InstallError> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read.map_err(failed("read", path))?,
        };
        let original = String::from_utf8(bytes).map_err(|error| {
            let problem = "this is not UTF-8: save the file as UTF-8".to_owned();
            let offset = error.utf8_error().valid_up_to();
            locate(path, error.as_bytes(), Invalid { offset, problem })
        })?;
        let text = plain(&original);
        let document = parse(&text, syntax).map_err(|why| locate(path, text.as_bytes(), why))?;
        let permissions = fs::metadata(path).ok().map(|found| found.permissions());
        Ok(Self { path: path.to_owned(), document, original, permissions })
    }

    /// Whether a client's own command can be given the file. One may replace a link by a copy,
    /// or take an empty file for a damaged one.
    pub fn is_ordinary(&self) -> bool {
        !self.path.is_symlink() && (self.permissions.is_none() || !self.original.trim().is_empty())
    }

    /// Whether the file on disk still has every line that was read, but for a comma at its end.
    pub fn has_kept_every_line(&self) -> bool {
        let now = fs::read_to_string(&self.path).unwrap_or_default();
        let mut lines = now.split('\n').map(|line| line.trim_end_matches(','));
        self.original
            .split_terminator('\n')
            .all(|line| lines.any(|other| other == line.trim_end_matches(',')))
    }

    pub fn check_writable(&self) -> Result<(), InstallError> {
        match &self.permissions {
            Some(permissions) if permissions.readonly() => {
                Err(InstallError::ReadOnlyConfig(self.path.clone()))
            }
            _ => Ok(()),
        }
    }

    pub fn restore_permissions(&self) -> Result<(), InstallError> {
        let restore = |permissions| fs::set_permissions(&self.path, permissions);
        self.permissions.clone().map_or(Ok(()), restore).map_err(failed("write", &self.path))
    }

    /// Puts back the text that was read, if there was a file and it has lost a line since.
    pub fn restore(&self) -> Result<(), InstallError> {
        match self.has_kept_every_line() {
            true => Ok(()),
            false => self.replace(&self.original).map_err(failed("write", &self.path)),
        }
    }

    pub fn save(&self) -> Result<(), InstallError> {
        self.check_writable()?;
        self.replace(&self.edited_text()).map_err(failed("write", &self.path))
    }

    /// The lines that did not change are the original's own, and new ones end as its first does.
    fn edited_text(&self) -> String {
        let body = self.original.trim_start_matches(BYTE_ORDER_MARK);
        let lines: Vec<&str> = body.split_inclusive('\n').collect();
        let ending =
            if lines.first().is_some_and(|it| it.ends_with("\r\n")) { "\r\n" } else { "\n" };
        let (old, new) = (plain(body), self.document.to_string());
        let [old, new] = [&old, &new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());

        let mut text = self.original.strip_suffix(body).unwrap_or_default().to_owned();
        let diff = TextDiff::from_slices(&old, &new);
        for change in diff.iter_all_changes().filter(|change| change.tag() != ChangeTag::Delete) {
            match change.old_index().and_then(|index| lines.get(index)) {
                Some(line) => text.push_str(line),
                None => text.push_str(&change.value().replace('\n', ending)),
            }
        }
        text
    }

    fn replace(&self, text: &str) -> io::Result<()> {
        let Some(permissions) = self.permissions.clone() else {
            // A link to a file that is yet to be made must stay a link.
            return match self.path.is_symlink() {
                true => fs::write(&self.path, text),
                false => home::write_atomically(&self.path, text.as_bytes()),
            };
        };
        let target = fs::canonicalize(&self.path)?;
        let mut file = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(Path::new("/")))?;
        file.write_all(text.as_bytes())?;
        file.as_file().set_permissions(permissions)?;
        file.as_file().sync_all()?;
        file.persist(target)?;
        Ok(())
    }
}

fn plain(text: &str) -> String {
    text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n")
}

fn locate(path: &Path, text: &[u8], Invalid { offset, problem }: Invalid) -> InstallError {
    let before = String::from_utf8_lossy(text.get(..offset).unwrap_or(text));
    InstallError::InvalidConfig {
        path: path.to_owned(),
        line: before.split('\n').count(),
        column: 1 + before.chars().rev().take_while(|&c| c != '\n').count(),
        problem,
    }
}
