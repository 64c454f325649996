//! The command line, and the entry by which Chrome starts the native host.

#[macro_use]
mod print;

mod audit;
mod call;
mod connect;
mod demo;
mod launch;
mod policy;
mod runtime;
mod setup;
mod stdio;
mod token;
mod tunnel;
mod uninstall;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use miette::{IntoDiagnostic, Result, miette};

use crate::install;
use crate::pdf;
use crate::platform::home::{HOME_VARIABLE, Home};

#[derive(Parser)]
#[command(version, about, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Start with `demo` to see it work, then `setup` to use it with your own browser.

Environment:
  CHROME_BROWSER_MCP_HOME  The folder for settings, policies, tokens and logs
  CHROME_BIN               The browser that `launch` and `demo` run

Exit status: 0 on success, 1 on a failure or a refused call, 2 on a wrong command line.";

#[derive(Subcommand)]
enum Command {
    /// Show a tab being read and a call being refused, without installing anything
    Demo,
    /// Install or update the gateway and its extension for your browsers
    Setup(setup::Args),
    /// Register the gateway with a client, such as Claude Code or Codex
    Connect(connect::Args),
    /// Run a separate browser profile with the gateway serving, until Ctrl-C
    Launch(launch::Args),
    /// Check the installation, the extension and the endpoint
    Verify(verify::Args),
    /// Call a tool through the gateway and print its result
    Call(call::Args),
    /// Print, rotate or revoke a client's token
    Token(token::Args),
    /// Serve MCP on standard input and output, relayed to the gateway
    Stdio(stdio::Args),
    /// Write the tunnel-client profile that connects ChatGPT
    Tunnel(tunnel::Args),
    /// Check, try out and edit the rules
    Policy(policy::Args),
    /// Show what clients did and were refused, or check the log's chain
    Audit(audit::Args),
    /// Remove what setup and connect installed
    Uninstall(uninstall::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(chrome-browser-mcp completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    print::style_errors();
    let first = std::env::args_os().nth(1).unwrap_or_default();
    let outcome = match first.to_str().filter(|argument| is_origin(argument)) {
        Some(origin) => serve_chrome(origin),
        None if first == pdf::CHILD_ARGUMENT => {
            pdf::run_child().into_diagnostic().map(|()| ExitCode::SUCCESS)
        }
        None => run(Cli::parse().command),
    };
    outcome.unwrap_or_else(|error| {
        print::error(&error);
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> Result<ExitCode> {
    let home = &home()?;
    match command {
        Command::Demo => demo::run(),
        Command::Setup(args) => setup::run(args, home),
        Command::Connect(args) => connect::run(args, home),
        Command::Launch(args) => launch::run(args, home),
        Command::Verify(args) => verify::run(args, home),
        Command::Call(args) => call::run(args, home),
        Command::Token(args) => token::run(args, home),
        Command::Stdio(args) => stdio::run(args, home),
        Command::Tunnel(args) => tunnel::run(args, home),
        Command::Policy(args) => policy::run(args, home),
        Command::Audit(args) => audit::run(args, home),
        Command::Uninstall(args) => uninstall::run(args, home),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), print::NAME, &mut script);
            say!("{}", String::from_utf8_lossy(&script).trim_end());
            Ok(ExitCode::SUCCESS)
        }
    }
}

/// Standard output belongs to Chrome from here on.
fn serve_chrome(origin: &str) -> Result<ExitCode> {
    let ours = install::extension::origin();
    if origin != ours {
        return Err(miette!("refusing to serve {origin:?}: this host serves only {ours}"));
    }
    // Prefer the home that the binary is in. Chrome may have inherited another home's variable.
    let home = install::own_home().map_or_else(Home::locate, Ok).into_diagnostic()?;
    crate::host::run(home).into_diagnostic()?;
    Ok(ExitCode::SUCCESS)
}

fn is_origin(argument: &str) -> bool {
    argument.contains("://") && !argument.starts_with('-')
}

fn home() -> Result<Home> {
    let named = std::env::var_os(HOME_VARIABLE).is_some_and(|path| !path.is_empty());
    install::own_home().filter(|_| !named).map_or_else(Home::locate, Ok).into_diagnostic()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_and_argument_has_help() {
        fn check(command: &clap::Command) {
            assert!(command.get_about().is_some(), "{}", command.get_name());
            for argument in command.get_arguments() {
                assert!(argument.get_help().is_some(), "{} {argument}", command.get_name());
            }
            command.get_subcommands().for_each(check);
        }
        Cli::command().debug_assert();
        let mut command = Cli::command().disable_help_subcommand(true);
        command.build();
        check(&command);
    }
}
