//! `launch`.

pub mod browser;

use std::process::ExitCode;
use std::time::Duration;

use miette::{IntoDiagnostic, Result, miette};
use tokio::signal::unix::{SignalKind, signal};
use url::Url;

use self::browser::{Browser, Options};
use super::print::{self, GOOD, WARN, fact};
use super::runtime::block_on;
use super::setup;
use crate::VERSION;
use crate::control::{self, Purpose, Report};
use crate::install::browsers::Places;
use crate::install::{self, Plan};
use crate::platform::home::Home;

const POLL: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
#[command(after_help = "The profile is kept in the home folder, so its sign-ins last.
The browser is the one in CHROME_BIN, else the first found of Chromium, Chrome and Edge.
Brave cannot start the gateway from a separate profile.")]
pub struct Args {
    /// Show no window, as where there is no display. Nobody can then approve a call
    #[arg(long)]
    headless: bool,
    /// Pages to open
    #[arg(value_name = "URL", value_parser = web_address)]
    urls: Vec<Url>,
}

pub fn run(args: Args, home: &Home) -> Result<ExitCode> {
    let program = Places::of_this_user().program().into_diagnostic()?;
    let plan = Plan { user_data_dirs: vec![install::own_profile(home)], ..Plan::default() };
    setup::describe_policies(&install::install(home, &plan).into_diagnostic()?.policies);
    if control::ask(home, Purpose::Report).is_ok_and(|report| report.version != VERSION) {
        let _ = control::ask(home, Purpose::Reload);
    }

    let headless = args.headless || !has_display();
    let options = Options { program, headless, urls: args.urls, flags: Vec::new() };
    block_on(with_browser(home, &options, async |report| {
        announce(&report, &options, home);
        std::future::pending().await
    }))
}

/// Runs `work` once the browser's gateway serves. The browser has always quit on return, even
/// after an error or a signal.
pub async fn with_browser(
    home: &Home,
    options: &Options,
    work: impl AsyncFnOnce(Report) -> Result<ExitCode>,
) -> Result<ExitCode> {
    let listen = |kind| signal(kind).into_diagnostic();
    let mut interrupt = listen(SignalKind::interrupt())?;
    let mut terminate = listen(SignalKind::terminate())?;
    let mut hangup = listen(SignalKind::hangup())?;

    let others = control::ask(home, Purpose::Report).map_or(0, |report| report.browsers.len());
    let mut browser = Browser::start(home, options).await?;
    let timeout = if browser.remote.loads_extension() {
        Duration::from_secs(60)
    } else {
        say!("This browser takes no extension from the command line.");
        setup::explain_loading(home);
        Duration::MAX
    };
    let serve = async {
        let report = tokio::time::timeout(timeout, serving(home, others)).await.map_err(|_| {
            miette!(
                help = "a browser from Snap or Flatpak cannot start native hosts: name another in CHROME_BIN",
                "the extension in {} did not connect",
                options.program.display()
            )
        })??;
        browser.remote.open_pages().await?;
        work(report).await
    };
    let outcome = tokio::select! {
        outcome = serve => outcome,
        outcome = browser.process.exited() => outcome.map(|()| ExitCode::SUCCESS),
        _ = interrupt.recv() => Ok(ExitCode::SUCCESS),
        _ = terminate.recv() => Ok(ExitCode::SUCCESS),
        _ = hangup.recv() => Ok(ExitCode::SUCCESS),
    };
    browser.stop().await;
    let _ = tokio::time::timeout(Duration::from_secs(3), host_exited(home, others)).await;
    outcome
}

/// The host ends a moment after its browser, and writes in the home folder until then.
async fn host_exited(home: &Home, others: usize) {
    let is_running = |report: Report| !(1..=others).contains(&report.browsers.len());
    while control::ask(home, Purpose::Report).is_ok_and(is_running) {
        tokio::time::sleep(POLL).await;
    }
}

/// Waits until one more browser than `others` is connected.
async fn serving(home: &Home, others: usize) -> Result<Report> {
    loop {
        match control::ask(home, Purpose::Report) {
            Ok(report) if report.browsers.len() <= others => {}
            Ok(report) if report.endpoint.is_some() => return Ok(report),
            Ok(Report { problems, .. }) => {
                if let Some(problem) = problems.into_iter().next() {
                    return Err(miette!(help = problem.fix, "{}", problem.what));
                }
            }
            Err(_) => {}
        }
        tokio::time::sleep(POLL).await;
    }
}

fn announce(report: &Report, options: &Options, home: &Home) {
    let endpoint = report.endpoint.as_deref().unwrap_or_default();
    say!("{GOOD}Serving{GOOD:#} {endpoint}");
    fact("Browser", options.program.display());
    fact("Profile", install::own_profile(home).display());
    fact("Policies", &report.policy_dir);
    for problem in &report.problems {
        say!("{WARN}Problem:{WARN:#} {} {}", problem.what, problem.fix);
    }
    say!();
    let command = print::command(home);
    print::how_to_connect(&command, endpoint);
    if options.headless {
        say!("\nThere is no window in which to approve a call. Allow a site beforehand:");
        say!("  {command} policy allow DOMAIN");
    }
    say!("\nCtrl-C stops the browser and the gateway.");
}

fn has_display() -> bool {
    let set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(target_os = "macos") || set("DISPLAY") || set("WAYLAND_DISPLAY")
}

fn web_address(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("give a whole address, starting with http:// or https://")
}
