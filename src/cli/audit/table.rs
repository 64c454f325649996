//! A call as one line. The log holds text from pages, and may have been edited, so control
//! characters are always escaped.

use std::fmt::Write;

use clap::builder::styling::Style;
use jiff::tz::TimeZone;

use crate::audit::{Approval, LoggedCheck, Record};
use crate::cli::print::{BAD, BOLD, GOOD, WARN};
use crate::policy::{Effect, Verdict};
use crate::sanitize::visible;

pub fn heading() -> String {
    let names = ["TIME", "CLIENT", "TOOL", "DECISION", "OUTCOME", "WHERE"];
    format!("{BOLD}{}{BOLD:#}", columns(names.map(str::to_owned), Style::new()))
}

pub fn row(record: &Record) -> String {
    let time = record.time.to_zoned_datetime(TimeZone::system()).strftime("%F %T").to_string();
    let (decision, style) = match record.decision {
        Some(Verdict::Allow) => ("allow", GOOD),
        Some(Verdict::Ask) => ("ask", WARN),
        Some(Verdict::Deny) => ("deny", BAD),
        None => ("-", Style::new()),
    };
    let cells = [
        time,
        record.client.to_string(),
        record.tool.clone(),
        decision.to_owned(),
        record.outcome.clone(),
        details(record).join("  "),
    ];
    columns(cells.map(|cell| visible(&cell, 1000).replace('\n', r"\n")), style)
}

/// JSON lets DEL, C1 controls and bidi overrides through, so all but printable ASCII is escaped.
pub fn json(record: &Record) -> serde_json::Result<String> {
    let mut line = String::new();
    for unit in serde_json::to_string(record)?.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ b' '..=b'~') => line.push(byte.into()),
            _ => _ = write!(line, "\\u{unit:04x}"),
        }
    }
    Ok(line)
}

/// The widths are fixed, since rows are printed as they come.
fn columns([time, client, tool, decision, outcome, rest]: [String; 6], style: Style) -> String {
    let decision = format!("{style}{decision:<8}{style:#}");
    let line = format!("{time:<19}  {client:<8}  {tool:<16}  {decision}  {outcome:<18}  {rest}");
    line.trim_end().to_owned()
}

fn details(record: &Record) -> Vec<String> {
    let mut details = Vec::new();
    let check = deciding(record);
    match check.and_then(|check| Some((check.origin.as_ref()?, &check.path))) {
        Some((origin, path)) => details.push(format!("{origin}{path}")),
        None => details.extend(record.origin.as_ref().map(ToString::to_string)),
    }
    if let Some(element) = check.and_then(|check| check.element.as_ref()) {
        details.push(format!("{} \"{}\"", element.role, element.name));
    }
    if let Some(check) = check.filter(|check| !check.carries.is_empty()) {
        let hosts: Vec<_> = check.carries.iter().map(|host| host.as_str()).collect();
        details.push(format!("text from {}", hosts.join(", ")));
    }
    if record.decision > Some(Verdict::Allow) && !record.rules.is_empty() {
        details.push(format!("rule {}", record.rules.join(", ")));
    }
    details.extend(record.approval.and_then(approval).map(str::to_owned));
    details
}

/// The check that says most about the call: its effect, rather than the `see` or `read` before it.
fn deciding(record: &Record) -> Option<&LoggedCheck> {
    let checks = record.checks.iter().filter(|check| Some(check.decision) == record.decision);
    checks.min_by_key(|check| match check.action {
        Effect::See => 2,
        Effect::Read => 1,
        _ => 0,
    })
}

/// The outcome column already shows a declined or pending approval.
fn approval(approval: Approval) -> Option<&'static str> {
    match approval {
        Approval::Once => Some("(allowed once)"),
        Approval::Hour => Some("(allowed for an hour)"),
        Approval::Always => Some("(always allowed)"),
        Approval::Remembered => Some("(allowed earlier)"),
        Approval::Declined | Approval::Pending => None,
    }
}
