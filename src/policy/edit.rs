//! Writes the rules behind `policy allow`, `block` and `sensitive`, and the popup's two buttons.

mod draft;

use std::fs::File;
use std::path::Path;

use self::draft::Draft;
pub use self::draft::Scope;
use super::rule_file::{RuleFile, lock};
use super::source::{Locations, Source};
use super::typed::{TypedError, is_plain};
use super::{Effect, Policies, PolicyError, Problem, Query, Verdict};
use crate::model::client::ClientName;
use crate::model::web::{Host, WebUrl};
use crate::platform::home::Home;

/// The user's own file, so that `setup` can go on refreshing the shipped ones.
pub const FILE: &str = "sites.cedar";
const HEADER: &str =
    "// Written by `policy allow`, `policy block` and the toolbar popup. Edit it as you like.\n";

#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Typed(#[from] TypedError),
    #[error(
        "{0} is a public suffix: anyone can register a name under it, so allow one site there, such as name.{0}"
    )]
    PublicSuffix(Host),
    #[error(transparent)]
    Policy(#[from] PolicyError),
}

/// Lets every client work on a domain. The result is a note for the user.
pub fn allow_site(home: &Home, dir: &Path, host: &Host) -> Result<String, EditError> {
    allow(home, dir, &Scope { hosts: vec![host.clone()], ..Scope::default() }, false)
}

/// Hides a domain from every client. The result is a note for the user.
pub fn block_site(home: &Home, dir: &Path, host: &Host) -> Result<String, EditError> {
    block(home, dir, &Scope { hosts: vec![host.clone()], ..Scope::default() })
}

/// With `confine`, also forbids every other site. The result has one sentence to a line.
pub fn allow(home: &Home, dir: &Path, scope: &Scope, confine: bool) -> Result<String, EditError> {
    if let Some(suffix) = scope.hosts.iter().find(|host| host.is_public_suffix()) {
        return Err(EditError::PublicSuffix(suffix.clone()));
    }
    let mut drafts: Vec<_> = scope.hosts.iter().flat_map(|h| Draft::allow(scope, h)).collect();
    drafts.extend(confine.then(|| Draft::confine(scope)));
    let (policies, mut notes) = apply(home, dir, scope, &drafts)?;
    notes.extend(scope.hosts.iter().flat_map(|host| forbids_that_win(&policies, scope, host)));
    Ok(notes.join("\n"))
}

/// The result has one sentence to a line.
pub fn block(home: &Home, dir: &Path, scope: &Scope) -> Result<String, EditError> {
    let drafts: Vec<_> = scope.hosts.iter().map(|host| Draft::block(scope, host)).collect();
    Ok(apply(home, dir, scope, &drafts)?.1.join("\n"))
}

/// The result has one sentence to a line.
pub fn mark_sensitive(home: &Home, dir: &Path, hosts: Vec<Host>) -> Result<String, EditError> {
    // `hasRead` holds no public suffix, so a rule on one would never ask.
    if let Some(suffix) = hosts.iter().find(|host| host.is_public_suffix()) {
        return Err(EditError::PublicSuffix(suffix.clone()));
    }
    let drafts: Vec<_> = hosts.iter().map(Draft::sensitive).collect();
    Ok(apply(home, dir, &Scope { hosts, ..Scope::default() }, &drafts)?.1.join("\n"))
}

/// All the rules, and a lock that keeps other edits out until it is dropped.
pub(super) fn locked_sources(home: &Home, dir: &Path) -> Result<(File, Vec<Source>), Problem> {
    // Taken before the files are read, and reported after, since reading explains a missing folder.
    let lock = lock(dir);
    let sources = Locations::new(home, dir.to_owned()).read()?;
    Ok((lock.map_err(|cause| Problem::new(dir, format!("cannot lock it: {cause}")))?, sources))
}

/// Saves the drafts, if all the rules are valid with them.
fn apply(
    home: &Home,
    dir: &Path,
    scope: &Scope,
    drafts: &[Draft],
) -> Result<(Policies, Vec<String>), EditError> {
    if let Some(odd) = scope.hosts.iter().find(|host| !is_plain(host)) {
        return Err(TypedError::Domain(odd.to_string()).into());
    }
    let (_lock, mut sources) = locked_sources(home, dir)?;
    let path = dir.join(FILE);
    let mut file = RuleFile::open(path.clone(), HEADER)?;
    let notes = drafts.iter().flat_map(|draft| draft.write_to(&mut file)).collect();
    sources.retain(|source| source.path != path);
    sources.push(Source::new(path, file.text()));
    let (policies, _) = Policies::compile(&sources)?;
    file.save()?;
    Ok((policies, notes))
}

/// A sentence for each `forbid` that denies, or asks about, what was just allowed.
fn forbids_that_win(policies: &Policies, scope: &Scope, host: &Host) -> Vec<String> {
    let Ok(url) = format!("https://{host}/").parse::<WebUrl>() else { return Vec::new() };
    let client = scope.client.clone().unwrap_or_else(ClientName::cli);
    let effects: &[Effect] = if scope.reading {
        &[Effect::See, Effect::Read]
    } else {
        &[Effect::See, Effect::Read, Effect::Click, Effect::Type, Effect::Scroll, Effect::Open]
    };
    let mut winners: Vec<(_, Vec<_>)> = Vec::new();
    for &effect in effects {
        let mut query = Query::new(client.clone(), effect.usual_tool(), effect).at(&url);
        query.path = scope.path.clone().unwrap_or(query.path);
        query.top.clone_from(&query.origin);
        let decision = policies.decide(&query);
        for rule in decision.rules.into_iter().filter(|_| decision.verdict != Verdict::Allow) {
            match winners.iter_mut().find(|(known, _)| *known == rule) {
                Some((_, effects)) => effects.push(effect.as_str()),
                None => winners.push((rule, vec![effect.as_str()])),
            }
        }
    }
    let sentence = |(rule, effects): (super::Rule, Vec<&str>)| {
        format!("A forbid still wins on {host} for {}: {rule}.", effects.join(", "))
    };
    winners.into_iter().map(sentence).collect()
}

impl From<Problem> for EditError {
    fn from(problem: Problem) -> Self {
        Self::Policy(problem.into())
    }
}
