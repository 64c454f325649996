//! Prints output. Colour is used only on a terminal, and a closed pipe is not an error.

use std::fmt::{Arguments, Display};
use std::io::Write;
use std::path::Path;

use clap::builder::styling::{AnsiColor, Style};

use crate::install;
use crate::install::clients::Client;
use crate::platform::home::Home;

macro_rules! say {
    () => { $crate::cli::print::line(format_args!("")) };
    ($($argument:tt)+) => { $crate::cli::print::line(format_args!($($argument)+)) };
}

pub const NAME: &str = env!("CARGO_PKG_NAME");

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARN: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

pub fn line(text: Arguments) {
    let _ = writeln!(anstream::stdout(), "{text}");
}

/// One row of a two-column summary.
pub fn fact(label: &str, value: impl Display) {
    say!("  {label:<18} {value}");
}

/// Prints to standard error, so that a program can still parse standard output.
pub fn aside(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn error(error: &miette::Report) {
    aside(format!("{error:?}").trim_end());
}

/// Wrapping would break the paths and commands that people copy from an error.
pub fn style_errors() {
    let options = miette::MietteHandlerOpts::new().wrap_lines(false);
    let _ = miette::set_hook(Box::new(move |_| Box::new(options.clone().build())));
}

/// A path as one word of a shell command.
pub fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.chars().all(|c| c.is_ascii_alphanumeric() || "/._-+".contains(c)) {
        return text.into_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// The installed binary, which works from any shell and knows its home.
pub fn command(home: &Home) -> String {
    shell_word(&install::binary(home))
}

pub fn how_to_connect(command: &str, endpoint: &str) {
    say!("{BOLD}Connect a client{BOLD:#}, each under a name of its own:");
    fact("In one command", format_args!("{command} connect CLIENT"));
    fact("", Client::ALL.map(Client::name).join(", "));
    fact("Over stdio", format_args!("{command} stdio --client NAME"));
    fact("Over HTTP", format_args!("{endpoint}, with the header X-Gateway-Token from"));
    fact("", format_args!("{command} token NAME"));
    fact("ChatGPT", format_args!("{command} tunnel TUNNEL_ID"));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_survives_the_shell() {
        for path in ["/plain/path", "/Application Support/it's $HOME `id`"] {
            let script = format!("printf %s {}", shell_word(Path::new(path)));
            let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
            assert_eq!(output.stdout, path.as_bytes());
        }
    }
}
