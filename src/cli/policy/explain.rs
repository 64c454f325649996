//! `policy explain`.

use std::path::PathBuf;
use std::process::ExitCode;

use miette::{IntoDiagnostic, Result};
use serde_json::{Value, json};

use super::report::{live_dir, load, style};
use crate::model::client::ClientName;
use crate::platform::home::Home;
use crate::policy::case::{Case, Explanation};
use crate::policy::{Decision, Element, Rule, Verdict};
use crate::sanitize::visible;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  chrome-browser-mcp policy explain read https://mail.example.com
  chrome-browser-mcp policy explain click shop.example.com --name 'Pay now' --client work
  chrome-browser-mcp policy explain type docs.example.com --carries mail.example.com

Exit status: 0 whatever the decision.")]
pub struct Args {
    /// inspect, see, read, click, type, scroll, open, close, capture, spawn, send or reveal_KIND
    action: String,
    /// The page, or for `open` and `send` the destination; `inspect` needs none
    url: Option<String>,
    /// For `send`, the request's method [default: POST]
    #[arg(long)]
    method: Option<String>,
    /// The client that calls [default: cli]
    #[arg(long, value_name = "NAME")]
    client: Option<ClientName>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Use the rules in this folder instead of the live ones
    #[arg(long, value_name = "DIR")]
    policies: Option<PathBuf>,

    /// The element's name, such as a button's label
    #[arg(long, help_heading = "Element")]
    name: Option<String>,
    /// The element's role, such as button, link or textbox
    #[arg(long, help_heading = "Element")]
    role: Option<String>,
    /// It is a password, one-time-code or payment field
    #[arg(long, help_heading = "Element")]
    secret: bool,
    /// Acting on it submits a form
    #[arg(long, help_heading = "Element")]
    submits: bool,
    /// Acting on it runs a javascript: address
    #[arg(long, help_heading = "Element")]
    script: bool,
    /// It is a plain link
    #[arg(long, help_heading = "Element")]
    link: bool,
    /// The key that is pressed on it, such as Enter
    #[arg(long, help_heading = "Element")]
    key: Option<String>,
    /// The text of the dialog that it answers
    #[arg(long, value_name = "TEXT", help_heading = "Element")]
    dialog: Option<String>,
    /// The heading of the form that it submits
    #[arg(long, value_name = "TEXT", help_heading = "Element")]
    heading: Option<String>,
    /// The boxes newly ticked in that form
    #[arg(long, value_name = "TEXT", help_heading = "Element")]
    ticked: Option<String>,
    /// The method of its link or form: get or post
    #[arg(long, value_name = "METHOD", help_heading = "Element")]
    form_method: Option<String>,
    /// The host, path and query that its link or form leads to
    #[arg(long, value_name = "TEXT", help_heading = "Element")]
    address: Option<String>,

    /// Sites that the client has read lately
    #[arg(long, value_name = "HOST", value_delimiter = ',', help_heading = "Flows")]
    has_read: Vec<String>,
    /// Sites whose text is in the call's arguments
    #[arg(long, value_name = "HOST", value_delimiter = ',', help_heading = "Flows")]
    carries: Vec<String>,

    /// The tool called [default: the usual one for the action]
    #[arg(long, value_name = "NAME", help_heading = "Call")]
    tool: Option<String>,
    /// The tab's top-level page, where URL is a frame or a destination
    #[arg(long, value_name = "URL", help_heading = "Call")]
    top: Option<String>,
    /// The call has no top-level page
    #[arg(long, conflicts_with = "top", help_heading = "Call")]
    no_top: bool,
    /// For `send`, the frame that is acted on [default: the top-level page]
    #[arg(long, value_name = "URL", help_heading = "Call")]
    frame: Option<String>,
    /// The client opened the tab
    #[arg(long, help_heading = "Call")]
    own_tab: bool,
    /// The browser profile's name [default: default]
    #[arg(long, value_name = "NAME", help_heading = "Call")]
    profile: Option<String>,
}

pub fn run(args: Args, home: &Home) -> Result<ExitCode> {
    let Args { action, url, client, tool, profile, top, own_tab, has_read, carries, .. } = args;
    let Args { name, role, secret, submits, script, link, key, dialog, heading, ticked, .. } = args;
    let is_named = name.is_some() || role.is_some();
    let [name, role, key, dialog, heading, ticked] =
        [name, role, key, dialog, heading, ticked].map(Option::unwrap_or_default);
    let element = Element {
        role,
        name,
        secret,
        submits,
        script,
        link,
        key,
        dialog,
        heading,
        ticked,
        method: args.form_method.unwrap_or_default(),
        address: args.address.unwrap_or_default(),
    };
    let element = (is_named || element != Element::default()).then_some(element);
    let method = args.method;
    let case = Case {
        action,
        url,
        method,
        client,
        tool,
        profile,
        top,
        no_top: args.no_top,
        frame: args.frame,
        own_tab,
        element,
        has_read,
        carries,
    };
    let policies = load(home, args.policies.map_or_else(|| live_dir(home), Ok)?)?;
    let explanation = case.explain(&policies).into_diagnostic()?;
    if args.json {
        say!("{:#}", to_json(&case, &explanation));
    } else {
        print(&case, &explanation);
    }
    Ok(ExitCode::SUCCESS)
}

fn print(case: &Case, Explanation { decision, query, obstacles }: &Explanation) {
    let style = style(decision.verdict);
    say!("{style}{}{style:#}", decision.verdict.word());
    match query.request.is_some() && decision.verdict == Verdict::Allow {
        true => say!("  No @request pattern matches it."),
        false => print_rules(decision),
    }

    let origin = query.origin.as_ref().map_or_else(|| "the browser".to_owned(), |o| o.to_string());
    let hash = if query.fragment.is_empty() { "" } else { "#" };
    let place = visible(&format!("{origin}{}{hash}{}", query.path, query.fragment), 500);
    say!("That is `{}` on {place}, by client {}.", case.action, query.client);
    if !query.other_readings.is_empty() {
        say!("A server could read this URL in several ways, and the strictest answer counts.");
    }
    if query.undecidable_path {
        say!("This URL has too many readings to try, so any rule about paths denies it.");
    }
    if case.action.starts_with("reveal") && decision.verdict == Verdict::Deny {
        say!("Such text is redacted.");
    }
    if decision.verdict == Verdict::Ask {
        say!("The prompt offers: {}.", offers(decision));
    }
    for (effect, other) in obstacles {
        say!("A real call also needs `{}`, which gets {}:", effect.as_str(), other.verdict.word());
        print_rules(other);
    }
}

/// The ways in which the user can allow it.
pub fn offers(decision: &Decision) -> String {
    let hour = if decision.rememberable { ", for an hour" } else { "" };
    let always = if decision.grantable { ", always" } else { "" };
    format!("once{hour}{always}")
}

fn print_rules(decision: &Decision) {
    if decision.rules.is_empty() {
        say!("  No rule permits it.");
    }
    for rule in &decision.rules {
        say!("  {rule}");
        if let Some(reason) = &rule.reason {
            say!("    {reason}");
        }
    }
}

fn to_json(case: &Case, Explanation { decision, query, obstacles }: &Explanation) -> Value {
    let obstacles = obstacles.iter().map(|(effect, other)| {
        json!({ "action": effect, "decision": other.verdict, "rules": rules_json(other) })
    });
    json!({
        "decision": decision.verdict,
        "rules": rules_json(decision),
        "action": case.action,
        "client": query.client,
        "origin": query.origin,
        "path": query.path,
        "fragment": query.fragment,
        "alsoNeeds": obstacles.collect::<Value>(),
    })
}

fn rules_json(decision: &Decision) -> Value {
    let rule = |Rule { id, reason, file, line }: &Rule| json!({ "id": id, "reason": reason, "file": file.to_string_lossy(), "line": line });
    decision.rules.iter().map(rule).collect()
}
