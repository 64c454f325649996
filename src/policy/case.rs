//! An imagined call, as `policy explain` and policy tests describe one.

use std::collections::BTreeSet;

use super::action::Action;
use super::suggest::suggest;
use super::typed::{parse_domain, parse_url};
use super::{Decision, Effect, Element, Policies, Query, Request};
use crate::catalog::NAMES;
use crate::model::client::ClientName;
use crate::model::web::{Host, WebUrl};

/// Its strings are as a person typed them.
#[derive(Clone, Debug, Default)]
pub struct Case {
    /// An action or a group. A group gets the strictest answer of its members.
    pub action: String,
    pub url: Option<String>,
    /// For `send`, whose `url` is the request's. POST unless it is given.
    pub method: Option<String>,
    pub client: Option<ClientName>,
    pub tool: Option<String>,
    pub profile: Option<String>,
    pub top: Option<String>,
    /// The call has no top-level origin, whatever its tool.
    pub no_top: bool,
    /// For `send`, the frame that is acted on, where that is not the top-level page.
    pub frame: Option<String>,
    pub own_tab: bool,
    pub element: Option<Element>,
    pub has_read: Vec<String>,
    pub carries: Vec<String>,
}

#[derive(Debug)]
pub struct Explanation {
    pub decision: Decision,
    /// The facts that Cedar saw.
    pub query: Query,
    /// Other actions that a real call needs, where their answer is stricter.
    pub obstacles: Vec<(Effect, Decision)>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CaseError(String);

impl Case {
    pub fn explain(&self, policies: &Policies) -> Result<Explanation, CaseError> {
        let mut actions = Action::within(&self.action);
        let first = actions.next().ok_or_else(|| unknown_action(&self.action))?;
        let query = self.query(first)?;
        let mut decision = policies.decide_action(&query, first);
        for action in actions {
            decision = decision.and(policies.decide_action(&self.query(action)?, action));
        }
        let decide = |&effect: &Effect| {
            let (element, carries) = (None, BTreeSet::new());
            (effect, policies.decide(&Query { effect, element, carries, ..query.clone() }))
        };
        let mut obstacles: Vec<_> = needed_first(first).iter().map(decide).collect();
        if let (Action::Do(Effect::Open), Some(url)) = (first, self.url.as_deref()) {
            let request = Some(Request { method: "GET".to_owned(), url: url_of(url)? });
            let send = Query { effect: Effect::Send, request, ..query.clone() };
            obstacles.push((Effect::Send, policies.decide(&send)));
        }
        obstacles.retain(|(_, other)| other.verdict > decision.verdict);
        Ok(Explanation { decision, query, obstacles })
    }

    pub(super) fn query(&self, action: Action) -> Result<Query, CaseError> {
        let effect = effect_of(action);
        let tool = self.tool.as_deref().unwrap_or(effect.usual_tool());
        if !NAMES.contains(&tool) {
            return Err(CaseError(format!("there is no tool {tool:?}: {}", suggest(tool, NAMES))));
        }
        let client = self.client.clone().unwrap_or_else(ClientName::cli);
        let mut query = Query::new(client, tool, effect);
        match (effect, self.url.as_deref()) {
            (Effect::Inspect, _) => {}
            (_, Some(url)) => query = query.at(&url_of(url)?),
            (_, None) => return Err(CaseError(format!("`{}` needs a URL", self.action))),
        }
        let top = match self.top.as_deref() {
            _ if self.no_top => None,
            Some(top) => Some(url_of(top)?.origin().clone()),
            None => query.origin.clone().filter(|_| has_tab(tool)),
        };
        // Both sets hold other hosts only.
        let own = query.origin.as_ref().map(|origin| origin.host().clone());
        let others = |typed: &[String]| -> Result<BTreeSet<Host>, CaseError> {
            let hosts = typed.iter().map(|host| parse_domain(host).map_err(bad));
            hosts.filter(|host| host.as_ref().ok() != own.as_ref() || host.is_err()).collect()
        };
        let element = self.element.as_ref().map(Element::folded);
        if let Some(url) = self.url.as_deref().filter(|_| effect == Effect::Send) {
            let method = self.method.as_deref().unwrap_or("POST").to_uppercase();
            let acted_on = self.frame.as_deref().or(self.top.as_deref()).unwrap_or(url);
            query = query.at(&url_of(acted_on)?);
            query.request = Some(Request { method, url: url_of(url)? });
        } else if self.method.is_some() {
            return Err(CaseError("only `send` takes a method".to_owned()));
        } else if self.frame.is_some() {
            return Err(CaseError("only `send` takes a frame".to_owned()));
        }
        Ok(Query {
            profile: self.profile.clone().unwrap_or_else(|| query.profile.clone()),
            top,
            own_tab: self.own_tab,
            element,
            has_read: others(&self.has_read)?,
            carries: others(&self.carries)?,
            ..query
        })
    }
}

/// The tool of a case that names none.
pub(super) fn usual_tool(action: Action) -> &'static str {
    effect_of(action).usual_tool()
}

fn effect_of(action: Action) -> Effect {
    if let Action::Do(effect) = action { effect } else { Effect::Read }
}

/// Whether the tool works on a tab that is already there.
pub(super) fn has_tab(tool: &str) -> bool {
    !matches!(tool, "new_tab" | "spawn_chatgpt_agent")
}

fn needed_first(action: Action) -> &'static [Effect] {
    match action {
        Action::Do(Effect::Read | Effect::Close) => &[Effect::See],
        Action::Do(Effect::Click | Effect::Type | Effect::Scroll | Effect::Capture) => {
            &[Effect::See, Effect::Read]
        }
        _ => &[],
    }
}

fn unknown_action(typed: &str) -> CaseError {
    CaseError(format!("there is no action {typed:?}: {}", Action::advice(typed)))
}

fn url_of(typed: &str) -> Result<WebUrl, CaseError> {
    parse_url(typed).map_err(bad)
}

fn bad(error: impl ToString) -> CaseError {
    CaseError(error.to_string())
}
