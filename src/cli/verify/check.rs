//! Checks the installed files, the versions and the endpoint, and names what is broken.

use std::cmp::Ordering;

use rmcp::model::ListToolsResult;
use serde::Serialize;
use serde_json::json;

use crate::cli::print;
use crate::control::{self, Purpose, Report};
use crate::install::damage::{self, Damage};
use crate::model::client::ClientName;
use crate::platform::config::Config;
use crate::platform::home::Home;
use crate::policy::PolicyStore;
use crate::relay::Relay;
use crate::wire::ui::Problem;
use crate::{VERSION, catalog};

const SETUP: &str = "Run `chrome-browser-mcp setup`.";
const UPDATE: &str = "Run scripts/update.sh in the checkout, or `setup` with the newer binary.";

#[derive(Serialize)]
pub struct Findings {
    /// Empty if everything works.
    pub faults: Vec<Problem>,
    /// The running gateway's own report.
    pub gateway: Option<Report>,
    pub tools: Vec<String>,
}

pub async fn examine(home: &Home) -> Findings {
    let damage = damage::find(home);
    let is_installed = !matches!(damage.first(), Some(Damage::NotInstalled(_)));
    let mut faults: Vec<Problem> = damage.into_iter().map(with_fix).collect();
    let Ok(report) = control::ask(home, Purpose::Report) else {
        faults.extend(settings_fault(home, is_installed));
        if faults.is_empty() {
            faults.push(not_running(home));
        }
        return Findings { faults, gateway: None, tools: Vec::new() };
    };

    faults.extend(version_faults(&report, VERSION));
    faults.extend(report.problems.iter().cloned());
    let mut tools = Vec::new();
    if report.endpoint.is_some() || report.problems.is_empty() {
        match list_tools(home).await {
            Ok(names) => {
                faults.extend(tools_fault(&names));
                tools = names;
            }
            Err(cause) => faults.push(problem(
                format!("An MCP request failed: {cause}"),
                format!("See {}", home.log().display()),
            )),
        }
    }
    Findings { faults, gateway: Some(report), tools }
}

fn with_fix(damage: Damage) -> Problem {
    let fix = match &damage {
        Damage::ReceiptUnreadable(_) => format!("Remove it. {SETUP}"),
        Damage::ReceiptMissing(_) | Damage::ReceiptInvalid(_) => {
            format!("{SETUP} It keeps your policies, settings and tokens.")
        }
        Damage::HostMissing(_) | Damage::HostBroken(_) => {
            format!("{SETUP} Use the binary that you built or downloaded.")
        }
        Damage::Manifest { user_data_dir, .. } => format!(
            "Run `chrome-browser-mcp setup --user-data-dir {}`.",
            print::shell_word(user_data_dir)
        ),
        _ => SETUP.to_owned(),
    };
    problem(damage, fix)
}

/// What a running gateway would report itself.
fn settings_fault(home: &Home, is_installed: bool) -> Option<Problem> {
    let folder = match Config::load(home) {
        Ok(config) => is_installed.then(|| config.policy_dir(home))?,
        Err(error) => return Some(problem(error, "Correct that line.")),
    };
    if !folder.is_dir() {
        let restore = "Restore it, or change `policies` in config.toml.";
        let fix = if folder == home.policies() { SETUP } else { restore };
        return Some(problem(format!("The policy folder is missing: {}", folder.display()), fix));
    }
    let error = PolicyStore::new(home, folder).current().err()?;
    Some(problem(
        format!("The policy is invalid, so every call is refused: {error}"),
        "Mend the file and save it. `chrome-browser-mcp policy check` shows the fault.",
    ))
}

fn not_running(home: &Home) -> Problem {
    problem(
        "No browser has started the gateway.",
        format!(
            "Open the browser. On chrome://extensions, switch on \"Chrome Browser MCP\", or \"Load unpacked\" from {}. If it is on, its popup says what is wrong.",
            home.extension().display()
        ),
    )
}

fn version_faults(report: &Report, command: &str) -> Vec<Problem> {
    let host = &report.version;
    let mut faults = Vec::new();
    if report.browsers.is_empty() {
        let fix = "Reload the extension on chrome://extensions.";
        faults.push(problem("The host runs, but no extension has told it its version.", fix));
    }
    for browser in &report.browsers {
        let (profile, extension) = (&browser.profile, browser.extension_version.escape_debug());
        faults.extend(match compare(&browser.extension_version, host) {
            Some(Ordering::Equal) => None,
            Some(Ordering::Less) => Some(problem(
                format!("The extension is stale: {extension} in profile {profile:?}, and the host is {host}."),
                "Run scripts/update.sh, or `setup`. If that changes nothing, Chrome loads another folder: chrome://extensions shows which.",
            )),
            Some(Ordering::Greater) => Some(problem(
                format!("The host is stale: {host}, and the extension in profile {profile:?} is {extension}."),
                UPDATE,
            )),
            None => Some(problem(format!("The host, or the extension in profile {profile:?}, has no version."), UPDATE)),
        });
    }
    if faults.is_empty() && host != command {
        faults.push(match compare(host, command) {
            Some(Ordering::Greater) => problem(
                format!("This command is stale: {command}, and the running host is {host}."),
                "Use the installed binary, in the home folder's bin/, or update this one.",
            ),
            _ => problem(
                format!("The host and extension are stale: {host}, and this command is {command}."),
                SETUP,
            ),
        });
    }
    faults
}

fn compare(left: &str, right: &str) -> Option<Ordering> {
    let parts = |version: &str| -> Option<Vec<u32>> {
        version.split('.').map(|part| part.parse().ok()).collect()
    };
    Some(parts(left)?.cmp(&parts(right)?))
}

async fn list_tools(home: &Home) -> Result<Vec<String>, Box<dyn std::error::Error>> {
    let relay = Relay::new(home, ClientName::cli())?;
    let list: ListToolsResult = relay.request("tools/list", json!({})).await?;
    Ok(list.tools.into_iter().map(|tool| tool.name.into_owned()).collect())
}

fn tools_fault(served: &[String]) -> Option<Problem> {
    let missing: Vec<&str> = catalog::CORE
        .iter()
        .copied()
        .filter(|core| !served.iter().any(|name| name == core))
        .collect();
    (!missing.is_empty())
        .then(|| problem(format!("The endpoint lacks core tools: {}.", missing.join(", ")), UPDATE))
}

fn problem(what: impl ToString, fix: impl ToString) -> Problem {
    Problem { what: what.to_string(), fix: fix.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_fault(host: &str, extensions: &[&str], command: &str) -> String {
        let browser =
            |version| json!({"profile": "p", "extensionId": "i", "extensionVersion": version});
        let report = json!({
            "version": host, "pid": 1, "problems": [], "paused": false, "policyDir": "",
            "browsers": extensions.iter().map(browser).collect::<Vec<_>>(), "lastContact": {},
        });
        let faults = version_faults(&serde_json::from_value(report).unwrap(), command);
        faults.into_iter().next().map(|fault| fault.what).unwrap_or_default()
    }

    #[test]
    fn the_older_side_is_called_stale() {
        assert_eq!(first_fault("1.2.0", &["1.2.0"], "1.2.0"), "");
        assert!(first_fault("1.9.0", &["1.10.0"], "1.9.0").starts_with("The host is stale"));
        assert!(
            first_fault("1.10.0", &["1.10.0", "1.9.0"], "1.10.0")
                .starts_with("The extension is stale")
        );
        assert!(
            first_fault("1.0.0", &["1.0.0"], "1.0.1").starts_with("The host and extension are")
        );
        assert!(first_fault("1.0.1", &["1.0.1"], "1.0.0").starts_with("This command is stale"));
    }

    #[test]
    fn an_absent_version_is_a_fault() {
        assert!(first_fault("1.0.0", &[""], "1.0.0").contains("has no version"));
        assert!(first_fault("", &[""], "").contains("has no version"));
        assert!(first_fault("1.0.0", &[], "1.0.0").contains("no extension"));
    }

    #[test]
    fn a_missing_core_tool_is_named() {
        let mut served: Vec<String> = catalog::CORE.iter().map(ToString::to_string).collect();
        assert_eq!(tools_fault(&served), None);
        served.retain(|name| name != "click");
        assert_eq!(tools_fault(&served).unwrap().what, "The endpoint lacks core tools: click.");
    }
}
