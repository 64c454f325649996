//! A guarantee: what the rules must decide for every request that has certain facts.

use serde::Deserialize;
use toml::Spanned;

use super::action::Action;
use super::request_pattern::{self, RequestPattern};
use super::source::Source;
use super::suggest::suggest;
use super::typed::{parse_domain, parse_path, parse_url};
use super::{Effect, Policies, Problem, Verdict};
use crate::catalog::NAMES;
use crate::model::client::ClientName;
use crate::model::web::{Host, Origin, WebUrl};

/// A `[[guarantee]]` table, as it was typed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    name: Option<String>,
    if_rule: Option<String>,
    unless_rule: Option<String>,
    expect: Spanned<Verdict>,
    action: OneOrMore,
    domain: Option<OneOrMore>,
    except: Option<OneOrMore>,
    url: Option<String>,
    path: Option<String>,
    method: Option<String>,
    request: Option<String>,
    client: Option<ClientName>,
    tool: Option<String>,
    profile: Option<String>,
    top: Option<String>,
    own_tab: Option<bool>,
    element: Option<ElementFacts>,
    has_read: Option<OneOrMore>,
    carries: Option<OneOrMore>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

/// Unlike in a test, a fact that is left out stands for every value.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ElementFacts {
    pub role: Option<String>,
    pub name: Option<String>,
    pub secret: Option<bool>,
    pub submits: Option<bool>,
    pub script: Option<bool>,
    pub link: Option<bool>,
    pub key: Option<String>,
    pub dialog: Option<String>,
    pub heading: Option<String>,
    pub ticked: Option<String>,
    pub method: Option<String>,
    pub address: Option<String>,
}

#[derive(Debug)]
pub struct Guarantee {
    pub name: String,
    /// The mildest verdict that keeps it.
    pub(super) expect: Verdict,
    pub(super) actions: Vec<Action>,
    pub(super) scope: Scope,
    if_rule: Option<String>,
    unless_rule: Option<String>,
}

/// The requests that a guarantee is about. `None` is every value.
#[derive(Debug)]
pub(super) struct Scope {
    pub domains: Option<Vec<Host>>,
    pub except: Vec<Host>,
    pub url: Option<Address>,
    /// That path and what is below it.
    pub path: Option<String>,
    pub method: Option<String>,
    pub requests: Option<Vec<RequestPattern>>,
    pub client: Option<ClientName>,
    pub tool: Option<String>,
    pub profile: Option<String>,
    pub top: Option<Origin>,
    pub own_tab: Option<bool>,
    pub element: Option<ElementFacts>,
    /// At least these hosts. An empty list is none at all.
    pub has_read: Option<Vec<Host>>,
    pub carries: Option<Vec<Host>>,
}

#[derive(Debug)]
pub(super) struct Address {
    pub url: WebUrl,
    /// A URL that ends at its host stands for every page there.
    pub has_path: bool,
}

impl Guarantee {
    pub(super) fn new(entry: &Spanned<Entry>, file: &Source) -> Result<Self, Problem> {
        let (span, entry) = (entry.span(), entry.get_ref());
        let expect = *entry.expect.get_ref();
        if expect == Verdict::Allow {
            let problem =
                file.problem(entry.expect.span(), "a guarantee says what is never allowed");
            return Err(problem.with_help(r#"write "deny", or "ask" for never without the user"#));
        }
        let fault = |cause: String| file.problem(span.clone(), cause);
        let actions = entry.actions().map_err(fault)?;
        let scope = entry.scope(&actions).map_err(fault)?;
        let line = 1 + file.text.get(..span.start).unwrap_or_default().matches('\n').count();
        let name = entry.name.clone().unwrap_or_else(|| format!("{}:{line}", file.name()));
        let (if_rule, unless_rule) = (entry.if_rule.clone(), entry.unless_rule.clone());
        Ok(Self { name, expect, actions, scope, if_rule, unless_rule })
    }

    /// Why its `if_rule` or `unless_rule` sets it aside, if one does.
    pub fn set_aside_by(&self, policies: &Policies) -> Option<String> {
        let missing = self.if_rule.as_ref().filter(|id| !policies.has_rule(id));
        let present = self.unless_rule.as_ref().filter(|id| policies.has_rule(id));
        let missing = missing.map(|id| format!("there is no rule {id}"));
        missing.or(present.map(|id| format!("the rule {id} is in force")))
    }

    /// Whether it is about requests from some domains, which is easily read as "to".
    pub fn confines_sender(&self) -> bool {
        self.scope.domains.is_some() && self.actions.contains(&Action::Do(Effect::Send))
    }
}

impl Entry {
    fn actions(&self) -> Result<Vec<Action>, String> {
        let names = self.action.as_slice();
        if let Some(typed) = names.iter().find(|name| Action::within(name).next().is_none()) {
            return Err(format!("there is no action {typed:?}: {}", Action::advice(typed)));
        }
        let actions: Vec<_> = names.iter().flat_map(|name| Action::within(name)).collect();
        let has_place = self.domain.is_some() || self.url.is_some() || self.path.is_some();
        let has_request = self.method.is_some() || self.request.is_some();
        let is_send = |action: &Action| *action == Action::Do(Effect::Send);
        if actions.is_empty() {
            Err("`action` names no action".to_owned())
        } else if has_place && actions.contains(&Action::Do(Effect::Inspect)) {
            Err("`inspect` is about the whole browser, and takes no domain, url or path".to_owned())
        } else if has_request && !actions.iter().all(is_send) {
            Err("only `send` takes a method or a request".to_owned())
        } else {
            Ok(actions)
        }
    }

    fn scope(&self, actions: &[Action]) -> Result<Scope, String> {
        if let Some(tool) = self.tool.as_deref().filter(|tool| !NAMES.contains(tool)) {
            return Err(format!("there is no tool {tool:?}: {}", suggest(tool, NAMES)));
        }
        if self.path.is_some() && actions.contains(&Action::Do(Effect::Send)) {
            return Err(r#"`send` takes no path: write request = "POST /path""#.to_owned());
        }
        let domains = hosts(self.domain.as_ref())?;
        if domains.as_ref().is_some_and(Vec::is_empty) {
            return Err("`domain` is empty: leave it out to mean every domain".to_owned());
        }
        let requests = self.request.as_deref().map(request_pattern::parse).transpose();
        let top = self.top.as_deref().map(parse_url).transpose().map_err(|e| e.to_string())?;
        Ok(Scope {
            domains,
            except: hosts(self.except.as_ref())?.unwrap_or_default(),
            url: self.url.as_deref().map(Address::new).transpose()?,
            path: self.path.as_deref().map(parse_path).transpose().map_err(|e| e.to_string())?,
            method: self.method.as_deref().map(str::to_uppercase),
            requests: requests.map_err(|error| format!("bad request: {}", error.cause))?,
            client: self.client.clone(),
            tool: self.tool.clone(),
            profile: self.profile.clone(),
            top: top.map(|url| url.origin().clone()),
            own_tab: self.own_tab,
            element: self.element.clone(),
            has_read: hosts(self.has_read.as_ref())?,
            carries: hosts(self.carries.as_ref())?,
        })
    }
}

impl Address {
    fn new(typed: &str) -> Result<Self, String> {
        let url = parse_url(typed).map_err(|error| error.to_string())?;
        let after_scheme = typed.split_once("://").map_or(typed, |(_, rest)| rest);
        Ok(Self { url, has_path: after_scheme.contains(['/', '?']) })
    }
}

impl OneOrMore {
    fn as_slice(&self) -> &[String] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::More(all) => all,
        }
    }
}

fn hosts(typed: Option<&OneOrMore>) -> Result<Option<Vec<Host>>, String> {
    let parse = |list: &OneOrMore| list.as_slice().iter().map(|name| parse_domain(name)).collect();
    typed.map(parse).transpose().map_err(|error: super::typed::TypedError| error.to_string())
}
