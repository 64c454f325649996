//! `policy allow`, `policy block`, `policy sensitive` and `policy preset`.

use std::path::Path;
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser};
use miette::{IntoDiagnostic, Report, Result, miette};

use super::report::{live_dir, show_errors};
use crate::cli::print::BOLD;
use crate::model::client::ClientName;
use crate::platform::home::Home;
use crate::platform::tokens::Tokens;
use crate::policy::edit::{self, EditError, Scope};
use crate::policy::preset::{self, PRESETS};
use crate::policy::typed::{parse_domain, parse_path, parse_url};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  chrome-browser-mcp policy allow wikipedia.org
  chrome-browser-mcp policy allow corp.example.com --client work --read-only --only")]
pub struct Allow {
    #[command(flatten)]
    sites: Sites,
    /// Allow reading there, and forbid acting
    #[arg(long)]
    read_only: bool,
    /// Forbid every other site, replacing an earlier --only list
    #[arg(long)]
    only: bool,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  chrome-browser-mcp policy block bank.example
  chrome-browser-mcp policy block corp.example.com --client work --path /admin")]
pub struct Block {
    #[command(flatten)]
    sites: Sites,
    /// Block only what is inside the pages: their tabs stay listed
    #[arg(long)]
    reading: bool,
}

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  chrome-browser-mcp policy sensitive mail.example.com bank.example")]
pub struct Sensitive {
    /// A domain, which covers the names under it, or a URL on it
    #[arg(value_name = "DOMAIN", required = true)]
    domains: Vec<String>,
}

#[derive(clap::Args)]
struct Sites {
    /// A domain, which covers the names under it, or a URL on it
    #[arg(value_name = "DOMAIN", required = true)]
    domains: Vec<String>,
    /// For this client alone
    #[arg(long, value_name = "NAME")]
    client: Option<ClientName>,
    /// For this path and what is below it, such as /admin
    #[arg(long)]
    path: Option<String>,
}

#[derive(clap::Args)]
pub struct Switch {
    /// The preset to switch to
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(
        PRESETS.map(|preset| PossibleValue::new(preset.name).help(preset.summary))
    ))]
    name: Option<String>,
}

pub fn allow(args: Allow, home: &Home) -> Result<ExitCode> {
    let (dir, scope) = (live_dir(home)?, args.sites.scope(args.read_only)?);
    say!("{}", edit::allow(home, &dir, &scope, args.only).map_err(refusal)?);
    args.sites.print_caveats(home, &dir);
    Ok(ExitCode::SUCCESS)
}

pub fn block(args: Block, home: &Home) -> Result<ExitCode> {
    let (dir, scope) = (live_dir(home)?, args.sites.scope(args.reading)?);
    say!("{}", edit::block(home, &dir, &scope).map_err(refusal)?);
    args.sites.print_caveats(home, &dir);
    Ok(ExitCode::SUCCESS)
}

pub fn sensitive(args: &Sensitive, home: &Home) -> Result<ExitCode> {
    let hosts = args.domains.iter().map(|typed| parse_domain(typed).into_diagnostic());
    let (hosts, dir) = (hosts.collect::<Result<_>>()?, live_dir(home)?);
    say!("{}", edit::mark_sensitive(home, &dir, hosts).map_err(refusal)?);
    say!("Saved in {}.", dir.join(edit::FILE).display());
    Ok(ExitCode::SUCCESS)
}

pub fn switch(args: &Switch, home: &Home) -> Result<ExitCode> {
    let dir = live_dir(home)?;
    let name = args.name.as_deref().unwrap_or_default();
    if let Some(chosen) = PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name)) {
        say!("{}", chosen.apply(home, &dir).map_err(refusal)?.join("\n"));
    } else {
        let current = preset::current(&dir);
        for preset in PRESETS {
            let mark = if preset == current { '*' } else { ' ' };
            say!("{mark} {BOLD}{:<10}{BOLD:#} {}", preset.name, preset.summary);
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl Sites {
    fn scope(&self, reading: bool) -> Result<Scope> {
        let mut hosts = Vec::new();
        for typed in &self.domains {
            let host = parse_domain(typed).into_diagnostic()?;
            if !hosts.contains(&host) {
                hosts.push(host);
            }
        }
        let path = self.path.as_deref().map(parse_path).transpose().into_diagnostic()?;
        Ok(Scope { hosts, client: self.client.clone(), path, reading })
    }

    /// Points out where the rule is broader or narrower than the user might expect.
    fn print_caveats(&self, home: &Home, dir: &Path) {
        for url in self.domains.iter().filter_map(|typed| parse_url(typed).ok()) {
            let host = url.origin().host();
            if url.as_url().port().is_some() {
                say!("The rule covers every port of {host}.");
            }
            if url.as_url().path() != "/" && self.path.is_none() {
                say!("The rule covers all of {host}. To narrow one, use --path.");
            }
            if let Some(bare) = host.as_str().strip_prefix("www.") {
                say!("It does not cover {bare} itself, or other names under that.");
            }
        }
        if let Some(client) = &self.client
            && ![ClientName::cli(), ClientName::anonymous()].contains(client)
            && !Tokens::new(home).clients().contains(client)
        {
            say!(
                "There is no client {client} yet: `chrome-browser-mcp token {client}` creates it."
            );
        }
        say!("Saved in {}.", dir.join(edit::FILE).display());
    }
}

fn refusal(error: EditError) -> Report {
    match error {
        EditError::Policy(error) => {
            show_errors(&error);
            miette!("the change was not made")
        }
        other => miette!("{other}"),
    }
}
