//! `policy`: check, try out and edit the rules. None of it needs a running browser.

mod check;
mod edit;
mod explain;
mod replay;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Subcommand;
use clap::builder::styling::Style;
use miette::{IntoDiagnostic, Result, miette};

use super::print::{self, BAD, GOOD, WARN};
use crate::platform::config::Config;
use crate::platform::home::Home;
use crate::policy::{Policies, PolicyError, PolicyStore, Problem, Verdict};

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
    Explain(explain::Args),
    /// Let clients work on a site without asking
    Allow(edit::Allow),
    /// Hide a site from clients
    Block(edit::Block),
    /// Switch to a preset, keeping your own rules; or list the presets
    Preset(edit::Switch),
    /// Show which logged decisions a folder of draft rules would change
    Replay(replay::Args),
}

/// More would scroll the first problem, which is the one to fix, off the screen.
const MAX_SHOWN: usize = 20;

pub fn run(args: Args, home: &Home) -> Result<ExitCode> {
    match args.command {
        Command::Check(args) => check::run(args, home),
        Command::Explain(args) => explain::run(args, home),
        Command::Allow(args) => edit::allow(args, home),
        Command::Block(args) => edit::block(args, home),
        Command::Preset(args) => edit::switch(&args, home),
        Command::Replay(args) => replay::run(args, home),
    }
}

fn live_dir(home: &Home) -> Result<PathBuf> {
    Ok(Config::load(home).into_diagnostic()?.policy_dir(home))
}

fn load(home: &Home, dir: PathBuf) -> Result<Arc<Policies>> {
    PolicyStore::new(home, dir).current().map_err(|error| {
        show_errors(&error);
        miette!("these rules are not valid, so the gateway would refuse every call under them")
    })
}

fn show_errors(error: &PolicyError) {
    show(error.problems.iter().filter(|problem| problem.is_error()));
}

/// Errors first, each with its source.
fn show<'a>(problems: impl IntoIterator<Item = &'a Problem>) {
    let mut problems: Vec<_> = problems.into_iter().collect();
    problems.sort_by_key(|problem| !problem.is_error());
    for &problem in problems.iter().take(MAX_SHOWN) {
        let label = if problem.is_error() { "error" } else { "warning" };
        let report = format!("{:?}", miette::Report::new(problem.clone()));
        print::aside(format!("{label}:\n{}\n", report.trim_end()));
    }
    if problems.len() > MAX_SHOWN {
        print::aside(format!("{} more are not shown.", problems.len() - MAX_SHOWN));
    }
}

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Allow => GOOD,
        Verdict::Ask => WARN,
        Verdict::Deny => BAD,
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
