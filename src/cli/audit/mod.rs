//! `audit`: shows the log, follows it, and checks its chain.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::time::Duration;

use miette::{IntoDiagnostic, Result, WrapErr};

use self::filter::Filter;
use super::print::{self, BAD, GOOD};
use crate::audit::{self, Calls, Record};
use crate::platform::home::Home;

mod filter;
mod table;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print JSON Lines, with every fact that the policy saw
    #[arg(long)]
    json: bool,
    /// Keep printing calls as they end, until Ctrl-C
    #[arg(short, long)]
    follow: bool,
    /// Start from the last N matching calls
    #[arg(short = 'n', long, value_name = "N")]
    last: Option<usize>,
    #[command(flatten)]
    filter: Filter,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Check that no record was edited or removed
    Verify {
        /// A hash that an earlier run printed, kept elsewhere: its record must still be there
        #[arg(long, value_name = "HASH")]
        anchor: Option<String>,
    },
}

const EXAMPLES: &str = "\
Examples:
  chrome-browser-mcp audit --since 2h --decision deny
  chrome-browser-mcp audit --site example.com --client chatgpt --json
  chrome-browser-mcp audit -n 20 --follow";

pub fn run(args: Args, home: &Home) -> Result<ExitCode> {
    let outcome = match &args.command {
        Some(Command::Verify { anchor }) => verify(home, anchor.as_deref()),
        None => show(&args, home).map(|()| ExitCode::SUCCESS),
    };
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(ExitCode::SUCCESS),
        outcome => outcome
            .into_diagnostic()
            .wrap_err_with(|| format!("cannot show the audit log in {}", home.audit().display())),
    }
}

fn show(args: &Args, home: &Home) -> io::Result<()> {
    const POLL: Duration = Duration::from_millis(200);
    let mut calls = if args.follow { audit::calls(home).following() } else { audit::calls(home) };
    let mut printer =
        Printer { args, out: BufWriter::new(anstream::stdout()), rows: 0, skipped: 0 };
    printer.drain(&mut calls, args.last)?;
    if printer.rows == 0 && !args.json {
        print::aside(if args.follow { "Waiting for calls." } else { "No calls to show." });
    }
    if args.follow {
        loop {
            std::thread::sleep(POLL);
            printer.drain(&mut calls, None)?;
        }
    }
    Ok(())
}

struct Printer<'a, W> {
    args: &'a Args,
    out: W,
    rows: usize,
    skipped: usize,
}

impl<W: Write> Printer<'_, W> {
    /// Prints what the log holds now, or only the `last` of it.
    fn drain(&mut self, calls: &mut Calls, last: Option<usize>) -> io::Result<()> {
        let mut held = VecDeque::new();
        for record in calls.by_ref() {
            let record = record?;
            match last {
                _ if !self.args.filter.matches(&record) => {}
                None => self.print(&record)?,
                Some(last) => {
                    held.push_back(record);
                    held.drain(..held.len().saturating_sub(last));
                }
            }
        }
        held.iter().try_for_each(|record| self.print(record))?;
        self.out.flush()?;
        if calls.unreadable() > self.skipped {
            self.skipped = calls.unreadable();
            print::aside(format_args!(
                "Skipped {}: damaged, or written by a newer release. Run `audit verify`.",
                count(self.skipped as u64, "line")
            ));
        }
        Ok(())
    }

    fn print(&mut self, record: &Record) -> io::Result<()> {
        self.rows += 1;
        if self.args.json {
            return writeln!(self.out, "{}", table::json(record)?);
        }
        if self.rows == 1 {
            writeln!(self.out, "{}", table::heading())?;
        }
        writeln!(self.out, "{}", table::row(record))
    }
}

fn verify(home: &Home, anchor: Option<&str>) -> io::Result<ExitCode> {
    const MAX_FAULTS: usize = 50;
    let report = audit::verify(home, anchor)?;
    let records = count(report.records, "record");
    if !report.faults.is_empty() {
        let faults = count(report.faults.len() as u64, "fault");
        say!("{BAD}The chain is broken{BAD:#}: {faults} among {records}.");
        report.faults.iter().take(MAX_FAULTS).for_each(|fault| say!("  {fault}"));
        return Ok(ExitCode::FAILURE);
    }
    match report.last_hash {
        Some(hash) => say!("{GOOD}The chain is intact{GOOD:#}: {records}, ending in {hash}"),
        None => say!("The log is empty."),
    }
    if report.torn {
        say!("The last line is unfinished, as after a crash. The gateway will cut it off.");
    }
    Ok(ExitCode::SUCCESS)
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
