//! `uninstall`.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result};

use super::print::{GOOD, WARN, fact};
use crate::control::{self, Purpose};
use crate::install::{self, Receipt};
use crate::platform::home::Home;

const STOP_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Args {
    /// Also delete the policies, grants, settings, tokens, logs and the profile of `launch`
    #[arg(long)]
    purge: bool,
}

pub fn run(args: Args, home: &Home) -> Result<ExitCode> {
    let root = home.root().display();
    let Some(receipt) = Receipt::load(home).into_diagnostic()? else {
        say!("Nothing is installed in {root}");
        return Ok(ExitCode::SUCCESS);
    };
    let manifests = install::unregister(home, &receipt).into_diagnostic()?;
    let entries = install::clients::disconnect(home, &receipt);
    let stopped = stop_gateway(home);
    install::remove_files(home, receipt, args.purge).into_diagnostic()?;

    say!("{GOOD}Uninstalled{GOOD:#}");
    manifests.iter().for_each(|path| fact("Removed", path.display()));
    for entry in &entries {
        match entry {
            Ok(path) => fact("Removed", format_args!("the entry in {}", path.display())),
            Err(error) => say!("{WARN}Remove the gateway's entry by hand{WARN:#}, since {error}"),
        }
    }
    if !args.purge {
        fact("Kept", format_args!("policies, settings, tokens and logs in {root}"));
    } else if home.root().exists() {
        fact("Kept", format_args!("other files in {root}"));
    }
    say!("Remove \"Chrome Browser MCP\" on chrome://extensions to finish.");
    if !stopped {
        say!("{WARN}The gateway is still running{WARN:#} until you do, or quit the browser.");
    }
    Ok(if stopped { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// A reloading extension drops its host, and without a manifest it cannot start another.
fn stop_gateway(home: &Home) -> bool {
    let deadline = Instant::now() + STOP_TIMEOUT;
    let mut running = control::ask(home, Purpose::Reload).is_ok();
    while running && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(100));
        running = control::ask(home, Purpose::Report).is_ok();
    }
    !running
}
