//! `setup`.

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, miette};

use super::print::{self, BOLD, GOOD, WARN, fact};
use super::{connect, tunnel, verify};
use crate::VERSION;
use crate::control::{self, Purpose, Report};
use crate::install::browsers::Places;
use crate::install::{self, Installed, KeptPolicy, Plan, PolicyUpdate, Receipt};
use crate::platform::config::Config;
use crate::platform::home::Home;
use crate::policy::case::Case;
use crate::policy::{PolicyStore, Verdict};

/// Long enough for a person to load the extension by hand.
const FIRST_CONNECTION: Duration = Duration::from_secs(300);
const RECONNECTION: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[command(after_help = "Safe to run again: edited policies, tokens and logs are kept.")]
pub struct Args {
    /// The endpoint's port, saved in config.toml [default: unchanged, or 2091]
    #[arg(long, value_name = "N")]
    port: Option<NonZeroU16>,
    /// Register only with the browser whose data folder is DIR
    #[arg(long, value_name = "DIR")]
    user_data_dir: Option<PathBuf>,
    /// Use the policies in DIR where they are, such as a checkout's policies/
    #[arg(long, value_name = "DIR")]
    policies: Option<PathBuf>,
    /// Do not wait for the extension to connect
    #[arg(long)]
    no_wait: bool,
    /// Register with no new browser, and wait only for one that is open
    #[arg(long, conflicts_with = "user_data_dir")]
    update: bool,
}

pub fn run(args: Args, home: &Home) -> Result<ExitCode> {
    let user_data_dirs = browsers(&args, home)?;
    let plan = Plan { port: args.port, policies: args.policies, user_data_dirs };
    // Ask before installing, because a changed config makes the gateway restart by itself.
    let running = control::ask(home, Purpose::Report).ok();
    let installed = install::install(home, &plan).into_diagnostic()?;
    describe(&installed, home);

    let replaced = control::ask(home, Purpose::Reload).ok().or(running);
    if !args.update {
        connect::offer(home);
    }
    match (&replaced, args.update) {
        (Some(_), _) => say!("\nThe extension is reloading."),
        (None, true) => {
            say!("\nThe browser is closed. It will run this version when it opens.");
            return Ok(ExitCode::SUCCESS);
        }
        (None, false) => explain_loading(home),
    }
    if args.no_wait {
        say!("Check it with: {} verify", print::command(home));
        return Ok(ExitCode::SUCCESS);
    }

    say!("Waiting for it to connect. Ctrl-C stops the wait, and undoes nothing.\n");
    await_gateway(home, replaced.as_ref());
    let healthy = verify::show(&verify::examine(home)?, home);
    if healthy && !args.update {
        say!();
        print::how_to_connect(&print::command(home), &installed.config.endpoint());
    }
    Ok(if healthy { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub fn explain_loading(home: &Home) {
    say!("\n{BOLD}Load the extension{BOLD:#}, once in each browser profile:");
    say!("  1. Open chrome://extensions and switch on Developer mode. Leave it on.");
    say!("  2. Click \"Load unpacked\" and pick {}", home.extension().display());
    let shortcut = if cfg!(target_os = "macos") { "Cmd-Shift-G" } else { "Ctrl-L" };
    say!("     ({shortcut} lets you paste the path.)");
}

pub fn describe_policies(PolicyUpdate { kept, withheld, now_asks }: &PolicyUpdate) {
    if !now_asks.is_empty() {
        say!("\n{WARN}These default rules are new or changed, and ask{WARN:#}:");
        now_asks.iter().for_each(|(id, reason)| say!("  {id}: {reason}"));
    }
    for KeptPolicy { name, deleted, lacks, default } in kept {
        if let Some(fault) = withheld.get(name) {
            say!(
                "\n{WARN}Withheld the new {name}{WARN:#}, since it does not fit your own rules or tests:"
            );
            say!(
                "  {fault}\nMend that and run `setup` again, or copy what you want from {}",
                default.display()
            );
        } else if !lacks.is_empty() {
            let state = if *deleted { "deleted" } else { "edited" };
            say!("\n{WARN}New default rules{WARN:#} that your {state} {name} lacks:");
            lacks.iter().for_each(|rule| say!("  {rule}"));
            say!("Copy those you want from {}", default.display());
        } else if *deleted {
            say!(
                "\nYou deleted {name}, so it was not installed. The default is {}",
                default.display()
            );
        } else {
            say!("\nKept your edited {name}. The current default is {}", default.display());
            say!(
                "To take its changes, copy the rules that differ over yours, then run `policy check`."
            );
        }
    }
}

fn browsers(args: &Args, home: &Home) -> Result<Vec<PathBuf>> {
    if let Some(folder) = &args.user_data_dir {
        let named = std::path::absolute(folder).into_diagnostic()?;
        let folder = Places::of_this_user().manifest_folder(&named);
        if folder != named {
            say!("Brave ignores a host manifest in {},", named.display());
            say!("so it goes in {}, which Brave reads for every profile.\n", folder.display());
        }
        return Ok(vec![folder]);
    }
    if args.update {
        return match Receipt::load(home).into_diagnostic()?.and_then(|receipt| receipt.version) {
            Some(_) => Ok(Vec::new()),
            None => Err(miette!("nothing to update in {}: run `setup`", home.root().display())),
        };
    }
    let found = Places::of_this_user().user_data_dirs();
    if found.is_empty() {
        return Err(miette!(
            help = "for a browser in another place, pass `--user-data-dir` the folder above the \"Profile Path\" on its chrome://version page",
            "found no Chrome, Chromium, Brave or Edge"
        ));
    }
    Ok(found)
}

fn describe(installed: &Installed, home: &Home) {
    match installed.previous.as_deref() {
        Some(old) if old != VERSION => say!("{GOOD}Updated{GOOD:#} from {old} to {VERSION}"),
        _ => say!("{GOOD}Installed{GOOD:#} {VERSION}"),
    }
    fact("Command", install::binary(home).display());
    fact("Extension", home.extension().display());
    fact("Policies", installed.config.policy_dir(home).display());
    fact("Settings", home.config().display());
    fact("Endpoint", installed.config.endpoint());
    installed.user_data_dirs.iter().for_each(|folder| fact("Browser", folder.display()));
    if installed.mended {
        say!("\n{WARN}The receipt was lost or damaged{WARN:#}, and is written anew.");
        say!("Policy files that differ from the defaults count as your edits.");
        say!("If a browser is not listed above, run `setup --user-data-dir DIR` for it.");
    }
    describe_policies(&installed.policies);
    if let Some(problem) = tunnel::profile::problem(home) {
        say!("\n{WARN}Unsafe:{WARN:#} {}\n   Fix: {}", problem.what, problem.fix);
    }
    warn_of_stale_port_rule(installed, home);
}

/// `setup` never changes the user's own rules, so one may still name the default port.
fn warn_of_stale_port_rule(Installed { config, policies, .. }: &Installed, home: &Home) {
    let (folder, default) = (config.policy_dir(home), Config::default());
    if config.port == default.port || (policies.kept.is_empty() && folder == home.policies()) {
        return;
    }
    let Ok(policies) = PolicyStore::new(home, folder).current() else { return };
    let is_denied = |config: &Config| {
        let case = Case { action: "open".into(), url: Some(config.endpoint()), ..Case::default() };
        case.explain(&policies).is_ok_and(|answer| answer.decision.verdict == Verdict::Deny)
    };
    if is_denied(&default) && !is_denied(config) {
        let (old, new) = (default.port, config.port);
        say!("\n{WARN}Your rules protect port {old}{WARN:#}, but the gateway is on port {new}.");
        say!(
            "To follow the port, write `when {{ resource.gateway }}` in the rule not-the-gateway."
        );
    }
}

/// Waits until the new gateway and its browsers are connected, or until the deadline.
fn await_gateway(home: &Home, replaced: Option<&Report>) {
    let deadline = Instant::now() + replaced.map_or(FIRST_CONNECTION, |_| RECONNECTION);
    let settled = |report: Report| match replaced {
        // During a restart, the port and the versions can be wrong for a moment.
        Some(old) => {
            report.pid != old.pid
                && report.version == VERSION
                && report.endpoint.is_some()
                && report.browsers.len() >= old.browsers.len().max(1)
                && report.browsers.iter().all(|browser| browser.extension_version == VERSION)
        }
        None => {
            !report.browsers.is_empty()
                && (report.endpoint.is_some() || !report.problems.is_empty())
        }
    };
    while !control::ask(home, Purpose::Report).is_ok_and(settled) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(100));
    }
}
