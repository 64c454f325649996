//! `policy`: check, try out and edit the rules. None of it needs a running browser.

mod check;
mod diff;
mod edit;
mod example;
mod explain;
mod prove;
mod replay;
mod report;

use std::process::ExitCode;

use clap::Subcommand;
use miette::Result;

use crate::platform::home::Home;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Validate the rules and run the folder's policy tests
    Check(check::Args),
    /// Say whether an action is allowed, asked or denied, and by which rules
    Explain(Box<explain::Args>),
    /// Prove the folder's guarantees over every request, with the cvc5 solver
    Prove(prove::Args),
    /// Show what a folder of draft rules newly allows, asks and denies, with the cvc5 solver
    Diff(diff::Args),
    /// Let clients work on a site without asking
    Allow(edit::Allow),
    /// Hide a site from clients
    Block(edit::Block),
    /// Ask before every write elsewhere, once a client has read one of these sites
    Sensitive(edit::Sensitive),
    /// Switch to a preset, keeping your own rules; or list the presets
    Preset(edit::Switch),
    /// Show which logged decisions a folder of draft rules would change
    Replay(replay::Args),
}

pub fn run(args: Args, home: &Home) -> Result<ExitCode> {
    match args.command {
        Command::Check(args) => check::run(args, home),
        Command::Explain(args) => explain::run(*args, home),
        Command::Prove(args) => prove::run(args, home),
        Command::Diff(args) => diff::run(&args, home),
        Command::Allow(args) => edit::allow(args, home),
        Command::Block(args) => edit::block(args, home),
        Command::Sensitive(args) => edit::sensitive(&args, home),
        Command::Preset(args) => edit::switch(&args, home),
        Command::Replay(args) => replay::run(args, home),
    }
}
