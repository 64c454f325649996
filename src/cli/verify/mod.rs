//! `verify`.

mod check;

use std::process::ExitCode;
use std::time::{Duration, UNIX_EPOCH};

use miette::{IntoDiagnostic, Result};

use self::check::Findings;
use super::print::{BAD, GOOD, WARN, fact};
use super::runtime::block_on;
use super::tunnel;
use crate::control::Report;
use crate::model::client::ClientName;
use crate::platform::home::Home;
use crate::platform::tokens::Tokens;

#[derive(clap::Args)]
#[command(after_help = "If something is broken, it says what and how to fix it, and exits with 1.")]
pub struct Args {
    /// Print the findings as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, home: &Home) -> Result<ExitCode> {
    let mut findings = examine(home)?;
    findings.faults.extend(tunnel::profile::problem(home));
    if args.json {
        say!("{}", serde_json::to_string_pretty(&findings).into_diagnostic()?);
    } else {
        show(&findings, home);
    }
    Ok(if findings.faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Checks the installed files and the running gateway.
pub fn examine(home: &Home) -> Result<Findings> {
    block_on(async { Ok(check::examine(home).await) })
}

/// Prints the findings, and returns whether all is well.
pub fn show(findings: &Findings, home: &Home) -> bool {
    if let Some(report) = &findings.gateway {
        describe(report, findings, home);
        say!();
    }
    for fault in &findings.faults {
        say!("{BAD}Broken:{BAD:#} {}\n   Fix: {}", fault.what, fault.fix);
    }
    if findings.faults.is_empty() {
        say!("{GOOD}Everything is working.{GOOD:#}");
    }
    if findings.gateway.as_ref().is_some_and(|report| report.paused) {
        say!("{WARN}Paused:{WARN:#} calls are refused until you resume in the extension's popup.");
    }
    findings.faults.is_empty()
}

fn describe(report: &Report, findings: &Findings, home: &Home) {
    for browser in &report.browsers {
        fact("Profile", browser.profile.escape_debug());
        fact("Extension ID", browser.extension_id.escape_debug());
        fact("Extension version", browser.extension_version.escape_debug());
    }
    fact("Server version", &report.version);
    fact("Endpoint", report.endpoint.as_deref().unwrap_or("not served"));
    fact("Policies", &report.policy_dir);
    let label = format!("Tools ({})", findings.tools.len());
    for (row, names) in findings.tools.chunks(5).enumerate() {
        fact(if row == 0 { &label } else { "" }, names.join(" "));
    }
    let mut clients: Vec<ClientName> = Tokens::new(home).clients();
    clients.extend(report.last_contact.keys().cloned());
    clients.sort();
    clients.dedup();
    for (row, client) in clients.iter().enumerate() {
        let contact = last_contact(report, client);
        fact(if row == 0 { "Last contact" } else { "" }, format_args!("{client}: {contact}"));
    }
}

/// tunnel-client's start-up probe is a contact too, so only a call shows that ChatGPT is there.
fn last_contact(report: &Report, client: &ClientName) -> String {
    let Some(&contact) = report.last_contact.get(client) else {
        return "none since the gateway started".to_owned();
    };
    match report.last_call.as_ref().map(|calls| calls.get(client)) {
        Some(Some(&call)) => format!("{}, last tool call {}", ago(contact), ago(call)),
        Some(None) => format!("{}, but no tool call yet", ago(contact)),
        None => ago(contact),
    }
}

fn ago(time: u64) -> String {
    match (UNIX_EPOCH + Duration::from_millis(time)).elapsed().unwrap_or_default().as_secs() {
        seconds @ 0..120 => format!("{seconds} s ago"),
        seconds @ 120..7200 => format!("{} min ago", seconds / 60),
        seconds => format!("{} h ago", seconds / 3600),
    }
}
