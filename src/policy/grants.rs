//! `grants.cedar`: the permits that "Always allow" writes.

use std::io;

use sha2::{Digest, Sha256};

use super::rule_file::{RuleFile, lock};
use super::syntax::{Statement, quote};
use super::{PolicyError, Query};
use crate::platform::home::{Home, create_private_dir};

const HEADER: &str = "// Written by \"Always allow\". Revoke a grant in the toolbar popup, or delete its rule here.\n";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grant {
    pub id: String,
    pub covers: String,
}

/// What "Always allow" would cover, for the person who is asked.
pub fn describe(query: &Query) -> String {
    use super::Effect::*;
    let deed = match query.effect {
        Inspect => "list tabs",
        See => "see tabs",
        Read => "read pages",
        Click | Type | Scroll => "click, type, scroll and open pages",
        Open => "open pages",
        Close => "close tabs",
        Capture => "take screenshots",
        Spawn => "start child agents",
        Send => "send requests",
    };
    let place = query.origin.as_ref().map_or_else(String::new, |origin| format!(" on {origin}"));
    format!("{} may {deed}{place}", query.client)
}

/// Permits the query's effect for its client and origin. An interaction brings all of `interact`,
/// and `open`.
pub fn add(home: &Home, query: &Query) -> io::Result<()> {
    let action = if query.effect.interacts() {
        r#"action in [Action::"interact", Action::"open"]"#.to_owned()
    } else {
        format!("action == Action::{}", quote(query.effect.as_str()))
    };
    let resource = match &query.origin {
        Some(origin) => format!("resource == Origin::{}", quote(&origin.to_string())),
        None => "resource is Browser".to_owned(),
    };
    let client = quote(query.client.as_str());
    let permit =
        format!("permit (\n  principal == Client::{client},\n  {action},\n  {resource}\n);");
    let digest: String = hex::encode(Sha256::digest(&permit)).chars().take(12).collect();
    let id = format!("grant-{digest}");
    change(home, |file| {
        if file.rule(&id).is_none() {
            let reason = quote(&describe(query));
            file.append(&format!("@id({})\n@reason({reason})\n{permit}", quote(&id)));
        }
    })
}

/// The rules that have an `@id`, oldest first. An unreadable file is reported as a policy error.
pub fn list(home: &Home) -> Vec<Grant> {
    let grant = |rule: &Statement| {
        let id = rule.id()?;
        let reason = rule.annotation("reason").and_then(|reason| reason.value?.string());
        Some(Grant { id: id.to_owned(), covers: reason.unwrap_or(id).to_owned() })
    };
    let file = RuleFile::open(home.grants(), HEADER);
    file.map(|file| file.statements().iter().filter_map(grant).collect()).unwrap_or_default()
}

/// Revoking a grant that is already gone is no error.
pub fn revoke(home: &Home, id: &str) -> io::Result<()> {
    change(home, |file| while file.remove(id) {})
}

fn change(home: &Home, edit: impl FnOnce(&mut RuleFile)) -> io::Result<()> {
    create_private_dir(home.root())?;
    let _lock = lock(home.root())?;
    let opened = RuleFile::open(home.grants(), HEADER).map_err(PolicyError::from);
    let mut file = opened.map_err(io::Error::other)?;
    edit(&mut file);
    file.save().map_err(io::Error::other)
}
