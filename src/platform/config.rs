//! `config.toml`.

use std::io;
use std::num::{NonZeroU16, NonZeroU32};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, de};

use crate::platform::home::Home;
use crate::platform::text_file;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub port: NonZeroU16,
    pub approval_wait_seconds: u32,
    pub allow_anonymous: bool,
    /// The live policy folder, if it is not the one in the home folder.
    #[serde(deserialize_with = "some_path")]
    pub policies: Option<PathBuf>,
    /// How long a host stays in `context.hasRead`.
    pub has_read_minutes: u32,
    /// Each client's sustained rate. It may burst to twice as many.
    pub calls_per_second: NonZeroU32,
}

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{}:{line}: {problem}", path.display())]
    Invalid { path: PathBuf, line: usize, problem: String },
}

/// What a new file holds: every key, commented out at its default.
const TEMPLATE: &str = "
# Settings of chrome-browser-mcp. Saving a change restarts the gateway.

# The endpoint is http://127.0.0.1:PORT/mcp.
# port = 2091

# How long a call waits for your answer before it returns APPROVAL_PENDING.
# approval_wait_seconds = 45

# Let in callers without a token, as the client `anonymous`: any program on this computer.
# allow_anonymous = false

# The folder of *.cedar files. A relative path starts from this file's folder.
# policies = \"policies\"

# How long a site counts as read, for rules on context.hasRead.
# has_read_minutes = 60

# Each client's sustained rate. It may burst to twice as many.
# calls_per_second = 100
";

/// Each key, and the values that it accepts.
const KEYS: [(&str, &str); 6] = [
    ("port", "a whole number from 1 to 65535"),
    ("approval_wait_seconds", "a whole number of seconds"),
    ("allow_anonymous", "true or false"),
    ("policies", "a folder's path in quotes"),
    ("has_read_minutes", "a whole number of minutes"),
    ("calls_per_second", "a whole number above 0"),
];

impl Config {
    /// Gives the defaults if there is no file.
    pub fn load(home: &Home) -> Result<Self, ConfigError> {
        let path = home.config();
        read(&path)?.map_or_else(|| Ok(Self::default()), |text| parse(&path, &text))
    }

    /// The configured port. With an invalid file nothing is served, so the default will do.
    pub fn port_of(home: &Home) -> u16 {
        Self::load(home).unwrap_or_default().port.get()
    }

    /// The settings with these keys changed, and the file's new text if it needs writing. The rest
    /// of the text stays as the user wrote it.
    pub fn edited(
        home: &Home,
        changes: &[(&str, toml_edit::Value)],
    ) -> Result<(Self, Option<String>), ConfigError> {
        let path = home.config();
        let old = read(&path)?;
        let text = old.as_deref().unwrap_or(TEMPLATE);
        let mut document: toml_edit::DocumentMut =
            text.parse().map_err(|error: toml_edit::TomlError| {
                invalid(&path, text, error.span(), error.message())
            })?;
        for (key, value) in changes {
            let mut value = value.clone();
            match document.get_mut(key).and_then(toml_edit::Item::as_value_mut) {
                Some(present) => {
                    *value.decor_mut() = present.decor().clone();
                    *present = value;
                }
                None => drop(document.insert(key, value.into())),
            }
        }
        let new = document.to_string();
        let config = parse(&path, &new)?;
        let needs_writing = old.is_none() || !changes.is_empty();
        Ok((config, needs_writing.then(|| new.trim_start().to_owned())))
    }

    /// A relative path starts from the home folder, and `~` stands for the user's home directory.
    pub fn policy_dir(&self, home: &Home) -> PathBuf {
        let Some(path) = &self.policies else { return home.policies() };
        match (path.strip_prefix("~"), dirs::home_dir()) {
            (Ok(rest), Some(user)) => user.join(rest),
            _ => home.root().join(path),
        }
    }

    pub fn endpoint(&self) -> String {
        format!("http://127.0.0.1:{}/mcp", self.port)
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            port: const { NonZeroU16::new(2091).unwrap() },
            approval_wait_seconds: 45,
            allow_anonymous: false,
            policies: None,
            has_read_minutes: 60,
            calls_per_second: const { NonZeroU32::new(100).unwrap() },
        }
    }
}

/// An empty path would name the home folder itself.
fn some_path<'de, D: Deserializer<'de>>(source: D) -> Result<Option<PathBuf>, D::Error> {
    match String::deserialize(source)? {
        path if path.trim().is_empty() => Err(de::Error::custom("the path is empty")),
        path => Ok(Some(path.into())),
    }
}

fn read(path: &Path) -> Result<Option<String>, ConfigError> {
    match text_file::read(path) {
        Ok(text) => Ok(Some(text)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(ConfigError::Unreadable { path: path.to_owned(), cause }),
    }
}

fn parse(path: &Path, text: &str) -> Result<Config, ConfigError> {
    toml::from_str(text).map_err(|error| invalid(path, text, error.span(), error.message()))
}

/// Describes an error by the key on its line, because the parser's message names Rust types.
fn invalid(path: &Path, text: &str, span: Option<Range<usize>>, message: &str) -> ConfigError {
    let start = span.map_or(0, |span| span.start);
    let index = text.bytes().take(start).filter(|&byte| byte == b'\n').count();
    let line = text.lines().nth(index).unwrap_or_default().trim();
    let key = line.split(['=', ':']).next().unwrap_or_default().trim();
    let shown = printable(line);
    let problem = match KEYS.iter().find(|(name, _)| *name == key) {
        Some(_) if message.starts_with("duplicate") => format!("`{key}` is set twice"),
        Some((_, takes)) => format!("`{shown}`: write `{key} =` and then {takes}"),
        None if line.starts_with("```") => "remove this Markdown fence".to_owned(),
        None if message.starts_with("unknown field") => {
            format!("unknown key `{}`: {}", printable(key), suggest(key))
        }
        None => format!("`{shown}`: {}", message.trim().replace('\n', "; ")),
    };
    ConfigError::Invalid { path: path.to_owned(), line: index + 1, problem }
}

/// Escapes no-break spaces and control characters, which the user could not see otherwise.
fn printable(text: &str) -> String {
    let show = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().take(80).map(show).collect()
}

fn suggest(key: &str) -> String {
    let names = KEYS.map(|(name, _)| name);
    match names.iter().find(|name| strsim::jaro_winkler(&key.to_lowercase(), name) > 0.85) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the keys are {}", names.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn home_with(text: &str) -> (tempfile::TempDir, Home) {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().to_owned());
        std::fs::write(home.config(), text).unwrap();
        (folder, home)
    }

    #[test]
    fn the_template_shows_every_key_at_its_default() {
        let lines: Vec<&str> = KEYS
            .iter()
            .map(|(key, _)| format!("# {key} = "))
            .map(|start| TEMPLATE.lines().find(|line| line.starts_with(&start)).unwrap())
            .map(|line| line.trim_start_matches("# "))
            .collect();
        let config = parse(Path::new(""), &lines.join("\n")).unwrap();
        assert_eq!(config, Config { policies: Some("policies".into()), ..Config::default() });
    }

    #[test]
    fn an_error_names_its_line_and_its_fix() {
        for (text, expected) in [
            (
                "\n# é\nallow_anonymus = true",
                ":3: unknown key `allow_anonymus`: did you mean `allow_anonymous`?",
            ),
            ("colour = 1", ":1: unknown key `colour`: the keys are port, "),
            ("[gateway]\nport = 1", ":1: unknown key `[gateway]`"),
            (
                "\r\nport = \"2091\"",
                ":2: `port = \"2091\"`: write `port =` and then a whole number",
            ),
            ("```toml\nport = 1\n```", ":1: remove this Markdown fence"),
            ("port = 0", "from 1 to 65535"),
            ("policies = ''", "a folder's path"),
            ("port: 5", "write `port =`"),
            ("allow_anonymous = yes", "true or false"),
            ("port = 1\nport = 2", ":2: `port` is set twice"),
        ] {
            let error = Config::load(&home_with(text).1).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }

    #[test]
    fn a_byte_order_mark_and_crlf_change_nothing() {
        let (_folder, home) = home_with("\u{FEFF}port = 7\r\nallow_anonymous = true\r\n");
        let config = Config::load(&home).unwrap();
        assert_eq!((config.port.get(), config.allow_anonymous), (7, true));
    }

    #[test]
    fn setting_a_key_keeps_the_users_comments() {
        let (_folder, home) = home_with("# mine\nport = 7 # why\nhas_read_minutes = 5\n");
        let (_, text) = Config::edited(&home, &[("port", 8.into())]).unwrap();
        assert_eq!(text.unwrap(), "# mine\nport = 8 # why\nhas_read_minutes = 5\n");
    }

    #[test]
    fn an_invalid_file_is_not_rewritten() {
        let (_folder, home) = home_with("prot = 7\n");
        assert!(Config::edited(&home, &[("port", 8.into())]).is_err());
        assert_eq!(std::fs::read_to_string(home.config()).unwrap(), "prot = 7\n");
    }
}
