//! `connect`, and the offer of it that `setup` makes.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use miette::{IntoDiagnostic, Result, miette};

use super::print::{self, GOOD, fact};
use crate::install::InstallError;
use crate::install::clients::{self, Client, Request};
use crate::platform::home::Home;
use crate::sanitize::Format;

#[derive(clap::Args)]
#[command(after_help = "Safe to run again. The rest of the client's file stays as it is, and so do
its approval settings. The entry holds no token.")]
pub struct Args {
    /// The client, which policies and the audit log will know by this name, unless its entry has another
    client: Client,
    /// Only show the entry
    #[arg(long)]
    print: bool,
    /// The format of results: json or text [default: what the entry names, or text]
    #[arg(long)]
    format: Option<Format>,
    /// The server's name in the client [default: chrome]
    #[arg(long, value_parser = server_name)]
    name: Option<String>,
}

pub fn run(args: Args, home: &Home) -> Result<ExitCode> {
    let request = Request { client: args.client, name: args.name, format: args.format };
    if args.print {
        if let Some(file) = args.client.config_file() {
            print::aside(format_args!("For {}:", file.display()));
        }
        say!("{}", clients::snippet(home, &request).into_diagnostic()?.trim());
    } else {
        connect(home, &request)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Asks about each client that is found and not yet connected, if a person is there to answer.
pub fn offer(home: &Home) {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return;
    }
    for client in Client::ALL {
        if client.is_present()
            && !clients::is_connected(home, client)
            && agrees(&format!("Connect {} to your browser?", client.title()))
            && let Err(error) = connect(home, &Request { client, name: None, format: None })
        {
            print::error(&error);
        }
    }
}

fn connect(home: &Home, request: &Request) -> Result<()> {
    let (client, title) = (request.client, request.client.title());
    let outcome = clients::connect(home, request).map_err(|error| match help(&error, client) {
        Some(help) => miette!(help = help, "{error}"),
        None => miette!("{error}"),
    })?;
    match outcome.changed {
        true => say!("{GOOD}Connected{GOOD:#} {title}. Restart it if it is running."),
        false => say!("{title} is connected already."),
    }
    fact("Server", &outcome.name);
    fact("Client", &outcome.client);
    fact("File", outcome.file.display());
    if client == Client::Codex {
        say!(
            "`codex exec` cannot ask you, so it cancels the tools that act. If you want them there,"
        );
        say!("add default_tools_approval_mode = \"approve\" to that server's entry.");
    }
    Ok(())
}

fn help(error: &InstallError, client: Client) -> Option<String> {
    let name = client.name();
    match error {
        InstallError::InvalidConfig { .. } => {
            Some("the file was not changed. Correct it, and run this again".to_owned())
        }
        InstallError::NameTaken { .. } => {
            Some(format!("choose another name, as in `connect {name} --name browser`"))
        }
        InstallError::ReadOnlyConfig(_) | InstallError::ClientFailed { .. } => {
            Some(format!("`connect {name} --print` shows the entry, to add by hand"))
        }
        _ => None,
    }
}

fn agrees(question: &str) -> bool {
    let _ = write!(io::stdout(), "\n{question} [y/N] ").and_then(|()| io::stdout().flush());
    let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}

/// What every client takes, and none mistakes for an option.
fn server_name(text: &str) -> Result<String, &'static str> {
    let is_plain = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    is_plain.then(|| text.to_owned()).ok_or("start with a letter, and use letters, digits, - and _")
}
