//! `policy check`.

use std::path::PathBuf;
use std::process::ExitCode;

use miette::Result;

use super::report::{count, live_dir, show};
use crate::cli::print::{BAD, GOOD};
use crate::platform::home::Home;
use crate::policy::check::{Report, check};

#[derive(clap::Args)]
#[command(after_help = "Exit status: 1 on an error or a failed test. Warnings alone give 0.")]
pub struct Args {
    /// The folder of .cedar files and .toml tests [default: the live one]
    dir: Option<PathBuf>,
}

pub fn run(args: Args, home: &Home) -> Result<ExitCode> {
    let dir = args.dir.map_or_else(|| live_dir(home), Ok)?;
    let report = check(home, &dir);
    show(&report.problems);

    let errors = report.problems.iter().filter(|problem| problem.is_error()).count();
    let mut facts = if report.valid { tally(&report) } else { vec![count(errors, "error")] };
    if report.problems.len() > errors {
        facts.push(count(report.problems.len() - errors, "warning"));
    }
    let (style, word) = if errors == 0 { (GOOD, "ok") } else { (BAD, "failed") };
    say!("{style}{word}{style:#}: {}: {}", dir.display(), facts.join(", "));
    if !report.valid {
        say!("While such a folder is live, the gateway refuses every call.");
    }
    Ok(if errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn tally(report: &Report) -> Vec<String> {
    let mut files = count(report.files, "file");
    if report.managed_files > 0 {
        files = format!("{files} ({} managed)", report.managed_files);
    }
    let mut facts = vec![
        format!("{} in {files}", count(report.rules, "rule")),
        format!("{} passed", count(report.tests_passed, "test")),
    ];
    let others = [(report.tests_failed, "failed"), (report.tests_skipped, "skipped")];
    facts.extend(others.iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{n} {what}")));
    facts
}
