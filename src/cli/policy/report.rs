//! Loads the rules for a command, and prints their problems and verdicts.

use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::styling::Style;
use miette::{IntoDiagnostic, Result, miette};

use crate::cli::print::{self, BAD, GOOD, WARN};
use crate::platform::config::Config;
use crate::platform::home::Home;
use crate::policy::{Policies, PolicyError, PolicyStore, Problem, Verdict};

/// More would scroll the first problem, which is the one to fix, off the screen.
const MAX_SHOWN: usize = 20;

pub fn live_dir(home: &Home) -> Result<PathBuf> {
    Ok(Config::load(home).into_diagnostic()?.policy_dir(home))
}

pub fn load(home: &Home, dir: PathBuf) -> Result<Arc<Policies>> {
    PolicyStore::new(home, dir).current().map_err(|error| {
        show_errors(&error);
        miette!("these rules are not valid, so the gateway would refuse every call under them")
    })
}

pub fn show_errors(error: &PolicyError) {
    show(error.problems.iter().filter(|problem| problem.is_error()));
}

/// Errors first, each with its source.
pub fn show<'a>(problems: impl IntoIterator<Item = &'a Problem>) {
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

pub fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Allow => GOOD,
        Verdict::Ask => WARN,
        Verdict::Deny => BAD,
    }
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
