//! The clients that `connect` knows: where each keeps its servers, and how it adds one.

use std::env;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::document::Syntax;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Client {
    ClaudeCode,
    ClaudeDesktop,
    Codex,
    Cursor,
    Gemini,
}

impl Client {
    pub const ALL: [Self; 5] =
        [Self::ClaudeCode, Self::ClaudeDesktop, Self::Codex, Self::Cursor, Self::Gemini];

    /// As the command line, the policies and the audit log know it.
    pub fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "claude-code",
            Self::ClaudeDesktop => "claude-desktop",
            Self::Codex => "codex",
            Self::Cursor => "cursor",
            Self::Gemini => "gemini",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::ClaudeDesktop => "Claude Desktop",
            Self::Codex => "Codex",
            Self::Cursor => "Cursor",
            Self::Gemini => "Gemini CLI",
        }
    }

    /// The file that lists the user's servers for all projects. It need not exist.
    pub fn config_file(self) -> Option<PathBuf> {
        let variable =
            |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let user = dirs::home_dir();
        let path = match self {
            Self::ClaudeCode => variable("CLAUDE_CONFIG_DIR").or(user)?.join(".claude.json"),
            Self::ClaudeDesktop => dirs::config_dir()?.join("Claude/claude_desktop_config.json"),
            Self::Codex => {
                variable("CODEX_HOME").or_else(|| Some(user?.join(".codex")))?.join("config.toml")
            }
            Self::Cursor => user?.join(".cursor/mcp.json"),
            Self::Gemini => variable("GEMINI_CLI_HOME").or(user)?.join(".gemini/settings.json"),
        };
        std::path::absolute(path).ok()
    }

    /// Whether this user seems to have the client.
    pub fn is_present(self) -> bool {
        let has_settings = self.config_file().is_some_and(|file| match self {
            Self::ClaudeCode => file.is_file(),
            _ => file.parent().is_some_and(|folder| folder.is_dir()),
        });
        has_settings || self.program().is_some()
    }

    pub(super) fn syntax(self) -> Syntax {
        match self {
            Self::ClaudeCode | Self::ClaudeDesktop => {
                Syntax::Json { comments: false, trailing_commas: false }
            }
            Self::Gemini => Syntax::Json { comments: true, trailing_commas: false },
            Self::Cursor => Syntax::Json { comments: true, trailing_commas: true },
            Self::Codex => Syntax::Toml,
        }
    }

    /// The client's own command, if it has one that adds a server, and it is on `PATH`.
    pub(super) fn program(self) -> Option<PathBuf> {
        let name = match self {
            Self::ClaudeCode => "claude",
            Self::Codex => "codex",
            Self::Gemini => "gemini",
            Self::ClaudeDesktop | Self::Cursor => return None,
        };
        // An empty or relative entry of PATH would run whatever is in the current folder.
        let path = env::var_os("PATH")?;
        let folders = env::split_paths(&path).filter(|folder| folder.is_absolute());
        folders.map(|folder| folder.join(name)).find(|program| which::which(program).is_ok())
    }

    /// The arguments of that command, up to the server's own.
    pub(super) fn add_arguments<'a>(self, server: &'a str, command: &'a str) -> Vec<&'a str> {
        match self {
            Self::Codex => vec!["mcp", "add", server, "--", command],
            Self::Gemini => vec!["mcp", "add", "--scope", "user", server, command, "--"],
            _ => vec!["mcp", "add", "--scope", "user", server, "--", command],
        }
    }

    /// Claude Code keeps its running state in the same file, and rewrites it at every start.
    pub(super) fn owns_its_file(self) -> bool {
        self == Self::ClaudeCode
    }
}
