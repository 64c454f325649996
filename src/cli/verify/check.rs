//! Checks the installed files, the versions and the endpoint, and names what is broken.

use std::cmp::Ordering;

use rmcp::model::ListToolsResult;
use serde::Serialize;
use serde_json::json;

use crate::control::{self, Purpose, Report};
use crate::install::{self, Receipt};
use crate::model::client::ClientName;
use crate::platform::config::Config;
use crate::platform::home::Home;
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
    let mut faults: Vec<Problem> = installation_fault(home).into_iter().collect();
    let Ok(report) = control::ask(home, Purpose::Report) else {
        faults.extend(Config::load(home).err().map(|error| problem(error, "Correct that line.")));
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

fn installation_fault(home: &Home) -> Option<Problem> {
    let what = match Receipt::load(home) {
        Err(error) => error.to_string(),
        Ok(Some(_)) if install::is_unfinished(home) => {
            "An update was interrupted, so every call is refused.".to_owned()
        }
        Ok(Some(receipt)) if receipt.version.is_some() => {
            if !install::binary(home).is_file() {
                format!("The host is missing from {}", install::binary(home).display())
            } else if !install::is_registered(home, &receipt) {
                "No browser has a host manifest that names this installation.".to_owned()
            } else {
                return None;
            }
        }
        Ok(_) => format!("Nothing is installed in {}", home.root().display()),
    };
    Some(problem(what, SETUP))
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
