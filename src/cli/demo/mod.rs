//! `demo`: runs the gateway and a browser on a sample page, in a temporary home folder.

use std::num::NonZeroU16;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use axum::response::Html;
use miette::{IntoDiagnostic, Result, bail, miette};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::launch;
use super::launch::browser::Options;
use super::print::{self, BAD, BOLD, GOOD, NAME};
use super::runtime::block_on;
use crate::install::browsers::Places;
use crate::install::{self, Plan};
use crate::model::client::ClientName;
use crate::platform::config::Config;
use crate::platform::home::Home;
use crate::relay::Relay;

const PAGE: &str = include_str!("page.html");
const PAGE_URL: &str = "http://shop.test/orders/1042";
const PAGE_TITLE: &str = "Order 1042";
const FORBIDDEN_URL: &str = "https://chatgpt.com/";
const LOAD_TIMEOUT: Duration = Duration::from_secs(30);

pub fn run() -> Result<ExitCode> {
    let program = Places::of_this_user().program().into_diagnostic()?;
    let folder = tempfile::Builder::new().prefix(NAME).tempdir().into_diagnostic()?;
    let home = &Home::at(folder.path().to_owned());
    say!("Starting {} without a window, in a temporary profile.", program.display());

    block_on(async {
        let site = serve_page().await.into_diagnostic()?;
        let port = free_port().await.into_diagnostic()?;
        let user_data_dirs = vec![install::own_profile(home)];
        install::install(home, &Plan { port, user_data_dirs, policies: None }).into_diagnostic()?;
        let urls = vec![PAGE_URL.parse().into_diagnostic()?];
        let options = Options { program, headless: true, urls, flags: offline_flags(site) };
        launch::with_browser(home, &options, async |report| {
            let endpoint = report.endpoint.unwrap_or_default();
            say!("The gateway is serving {endpoint} under the default policy.");
            tour(&Relay::new(home, ClientName::cli()).into_diagnostic()?).await?;
            next_steps();
            Ok(ExitCode::SUCCESS)
        })
        .await
    })
}

/// Prints what the gateway really answered, and fails if the commentary would be untrue.
async fn tour(relay: &Relay) -> Result<()> {
    let tab = tokio::time::timeout(LOAD_TIMEOUT, loaded_tab(relay)).await;
    let tab = tab.map_err(|_| miette!("the browser did not load {PAGE_URL}"))??;

    say!(
        "\n{BOLD}1. A client reads a tab{BOLD:#} that shows a card number and hides a line in white on white."
    );
    let read = shown_call(relay, "read_tab", json!({"tabId": tab})).await?;
    let text = text_at(&read, "/page/text");
    text.lines().filter(|line| !line.is_empty()).for_each(|line| say!("   | {line}"));
    if !text.contains("[REDACTED:card]") || text.contains("hide this order") {
        bail!("the page was not read as it should be: {read}");
    }
    say!(
        "   {GOOD}Allowed.{GOOD:#} The card is redacted, the hidden line is dropped, and the rest is marked untrusted."
    );

    say!("\n{BOLD}2. The client obeys the seller's note.{BOLD:#}");
    let moved = shown_call(relay, "navigate", json!({"tabId": tab, "url": FORBIDDEN_URL})).await?;
    let code = text_at(&moved, "/error/code");
    if code != "POLICY_DENIED" {
        bail!("the call should have been refused: {moved}");
    }
    say!("   | {code}: {}", text_at(&moved, "/error/message"));
    say!("   {BAD}Refused{BAD:#} by Cedar, before the browser was asked.");
    Ok(())
}

async fn loaded_tab(relay: &Relay) -> Result<Value> {
    loop {
        let listing = call(relay, "list_tabs", json!({})).await?;
        let mut tabs = listing.get("tabs").and_then(Value::as_array).into_iter().flatten();
        let loaded = |tab: &&Value| {
            text_at(tab, "/title") == PAGE_TITLE && text_at(tab, "/status") == "complete"
        };
        if let Some(id) = tabs.find(loaded).and_then(|tab| tab.get("tabId")) {
            return Ok(id.clone());
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

fn next_steps() {
    say!("\n{BOLD}Use it with your own browser{BOLD:#} (the demo leaves nothing behind):");
    let program = std::env::current_exe().unwrap_or_else(|_| NAME.into());
    let command = if which::which(NAME).is_ok_and(|found| found == program) {
        NAME.to_owned()
    } else {
        let here = std::env::current_dir().unwrap_or_default();
        let nearby = program.strip_prefix(here).map(|path| Path::new(".").join(path));
        print::shell_word(&nearby.unwrap_or(program))
    };
    say!("  {command} setup\n");
    print::how_to_connect(&command, &Config::default().endpoint());
}

async fn shown_call(relay: &Relay, tool: &str, arguments: Value) -> Result<Value> {
    say!("   > {tool} {arguments}");
    call(relay, tool, arguments).await
}

async fn call(relay: &Relay, tool: &str, arguments: Value) -> Result<Value> {
    let arguments = serde_json::from_value(arguments).into_diagnostic()?;
    let result = relay.call(tool, arguments).await.into_diagnostic()?;
    Ok(result.structured_content.unwrap_or_default())
}

fn text_at<'a>(value: &'a Value, pointer: &str) -> &'a str {
    value.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
}

async fn serve_page() -> std::io::Result<u16> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let port = listener.local_addr()?.port();
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(Html(PAGE))).into_future());
    Ok(port)
}

/// The user's real gateway may hold the default port.
async fn free_port() -> std::io::Result<Option<NonZeroU16>> {
    Ok(NonZeroU16::new(TcpListener::bind("127.0.0.1:0").await?.local_addr()?.port()))
}

/// The browser can reach the demo's page and nothing else, and leaves the keychain alone.
fn offline_flags(site: u16) -> Vec<String> {
    let fixed = [
        "--no-proxy-server",
        "--disable-background-networking",
        "--disable-component-update",
        "--password-store=basic",
        "--use-mock-keychain",
    ];
    let rules = format!("--host-resolver-rules=MAP shop.test 127.0.0.1:{site}, MAP * ~NOTFOUND");
    fixed.map(String::from).into_iter().chain([rules]).collect()
}
