//! `token`.

use std::io;
use std::process::ExitCode;

use miette::{IntoDiagnostic, Result, WrapErr, miette};

use super::print;
use crate::model::client::ClientName;
use crate::platform::home::Home;
use crate::platform::tokens::Tokens;

#[derive(clap::Args)]
#[command(after_help = "A change takes effect at once, without a restart.")]
pub struct Args {
    /// The client, as policies and the audit log will know it. A new name gets a new token
    name: ClientName,
    /// Replace the token, and print the new one
    #[arg(long, conflicts_with = "revoke")]
    rotate: bool,
    /// Delete the token
    #[arg(long)]
    revoke: bool,
}

pub fn run(Args { name, rotate, revoke }: Args, home: &Home) -> Result<ExitCode> {
    let tokens = Tokens::new(home);
    if revoke {
        return match tokens.revoke(&name) {
            Ok(()) => {
                print::aside(format_args!("Revoked the token of `{name}`."));
                Ok(ExitCode::SUCCESS)
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(unknown(&name, &tokens)),
            Err(error) => Err(miette!("cannot remove {}: {error}", tokens.path(&name).display())),
        };
    }
    let token = if rotate { tokens.rotate(&name) } else { tokens.get_or_create(&name) };
    let failed = || format!("cannot write {}", tokens.path(&name).display());
    say!("{}", token.into_diagnostic().wrap_err_with(failed)?);
    Ok(ExitCode::SUCCESS)
}

/// A misspelt name must not look like a successful revocation.
fn unknown(name: &ClientName, tokens: &Tokens) -> miette::Report {
    let clients: Vec<String> = tokens.clients().iter().map(ClientName::to_string).collect();
    let clients = if clients.is_empty() { "none".to_owned() } else { clients.join(", ") };
    miette!("`{name}` has no token. Clients that have one: {clients}")
}
