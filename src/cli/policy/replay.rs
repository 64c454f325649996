//! `policy replay`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::ExitCode;

use miette::{IntoDiagnostic, Result, WrapErr};
use serde_json::{Value, json};

use super::report::{count, load, style};
use crate::audit::{self, Record};
use crate::model::client::ClientName;
use crate::model::web::Origin;
use crate::platform::home::Home;
use crate::policy::{Effect, Policies, Verdict};
use crate::sanitize::visible;

#[derive(clap::Args)]
#[command(after_help = "\
The log keeps sanitized paths and element names, so a rule about those may answer differently here
than it would live. Such rows are marked as approximate.

Exit status: 0 whether or not anything would change.")]
pub struct Args {
    /// The folder of draft rules
    dir: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Replay {
    calls: usize,
    changed_calls: usize,
    /// Decisions that were left out of the log because their record was full.
    omitted: usize,
    changes: BTreeMap<Change, Tally>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Change {
    now: Verdict,
    was: Verdict,
    origin: Option<Origin>,
    path: String,
    action: Effect,
    client: ClientName,
}

#[derive(Default)]
struct Tally {
    count: usize,
    rules: BTreeSet<String>,
    approximate: bool,
}

pub fn run(args: Args, home: &Home) -> Result<ExitCode> {
    let policies = load(home, args.dir)?;
    let (mut replay, mut calls) = (Replay::default(), audit::calls(home));
    for record in &mut calls {
        replay.add(&policies, &record.into_diagnostic().wrap_err("cannot read the audit log")?);
    }
    if args.json {
        say!("{:#}", replay.to_json(calls.unreadable()));
    } else {
        replay.print(calls.unreadable());
    }
    Ok(ExitCode::SUCCESS)
}

impl Replay {
    fn add(&mut self, policies: &Policies, record: &Record) {
        let mut changed = false;
        for check in record.checks.iter().chain(&record.sent_as_checks()) {
            let decision = policies.decide(&record.query(check));
            // The log keeps no query, so a rule that matched one cannot be tried again.
            let matched_query = check.request.is_some()
                && check.inexact
                && decision.verdict == Verdict::Allow
                && check.rules.iter().all(|id| policies.has_rule(id));
            if decision.verdict == check.decision || matched_query {
                continue;
            }
            changed = true;
            let change = Change {
                now: decision.verdict,
                was: check.decision,
                origin: check.request.as_ref().map(|to| to.origin.clone()).or(check.origin.clone()),
                path: check.request.as_ref().map_or(&check.path, |to| &to.path).clone(),
                action: check.action,
                client: record.client.clone(),
            };
            let tally = self.changes.entry(change).or_default();
            tally.count += 1;
            tally.rules.extend(decision.rules.into_iter().map(|rule| rule.id));
            tally.approximate |= check.inexact;
        }
        self.calls += usize::from(!record.checks.is_empty());
        self.changed_calls += usize::from(changed);
        self.omitted += record.omitted_checks;
    }

    fn print(&self, unreadable: usize) {
        let mut heading = None;
        for (change, tally) in &self.changes {
            if heading.replace(change.now) != Some(change.now) {
                let (style, outcome) = (style(change.now), participle(change.now));
                say!("{style}Would be {outcome}{style:#}");
            }
            let origin = change.origin.as_ref().map(Origin::to_string).unwrap_or_default();
            let place = visible(&format!("{origin}{}", change.path), 120).replace('\n', " ");
            let rules = match Vec::from_iter(tally.rules.iter().map(String::as_str)).as_slice() {
                [] => "no rule permits it".to_owned(),
                rules => rules.join(", "),
            };
            let note = if tally.approximate { "; approximate" } else { "" };
            let (action, was) = (change.action.as_str(), participle(change.was));
            say!(
                "{:>6}x {} {action} {place} (was {was}{note}): {rules}",
                tally.count,
                change.client
            );
        }
        match self.calls {
            0 => say!("The audit log holds no decisions to replay."),
            all => say!("{} of {} would change.", self.changed_calls, count(all, "logged call")),
        }
        if self.omitted > 0 {
            say!(
                "Not replayed: {} that did not fit in the log's records.",
                count(self.omitted, "decision")
            );
        }
        if unreadable > 0 {
            say!("Not replayed: {} of the log.", count(unreadable, "unreadable line"));
        }
    }

    fn to_json(&self, unreadable: usize) -> Value {
        let changes = self.changes.iter().map(|(change, tally)| {
            json!({
                "was": change.was,
                "now": change.now,
                "client": change.client,
                "action": change.action,
                "origin": change.origin,
                "path": change.path,
                "rules": tally.rules,
                "count": tally.count,
                "approximate": tally.approximate,
            })
        });
        json!({
            "calls": self.calls,
            "changedCalls": self.changed_calls,
            "changes": changes.collect::<Value>(),
            "omittedDecisions": self.omitted,
            "unreadableLines": unreadable,
        })
    }
}

fn participle(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Allow => "allowed",
        Verdict::Ask => "asked",
        Verdict::Deny => "denied",
    }
}
