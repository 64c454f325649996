//! One effect that a command needs, and how Cedar's answer and the user's word combine on it.

use std::collections::BTreeSet;

use super::{Decision, Effect, Element, Policies, Query, Verdict};
use crate::flow::Flows;
use crate::model::client::ClientName;
use crate::model::tab::{Frame, Tab, TabId};
use crate::model::web::{Host, WebUrl};
use crate::sanitize;
use crate::wire::page::{DecidedElement, Facts, Handle};

/// The circumstances of one decision.
pub struct Scope<'a> {
    pub policies: &'a Policies,
    pub flows: &'a Flows,
    pub consent: &'a dyn Consent,
    /// Who calls which tool, on which tab. Each need fills in the rest.
    pub base: Query,
    /// The id that this call's navigation guards bear.
    pub guard: u32,
}

/// What the user has said.
pub trait Consent {
    fn approved(&self, ticket: &Ticket) -> bool;
    /// Whether an hour's grant covers the query.
    fn remembered(&self, query: &Query) -> bool;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    pub query: Query,
    /// For `open`, the whole URL.
    pub url: Option<WebUrl>,
    pub post: bool,
    /// The URL is a GET form's, whose fields will make the query.
    pub(super) any_query: bool,
    /// What would be typed, selected, pressed or sent.
    pub text: Option<String>,
    /// The element's name as the page spells it.
    pub name: String,
    tab: Option<TabId>,
    /// The tab's whole URL, where no document is named.
    page: Option<WebUrl>,
    document: Option<String>,
    element: Option<Handle>,
}

/// Exactly what an approval covers: one need, in one document, under the rules that were shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ticket(Need, Vec<String>);

#[derive(Clone, Debug)]
pub struct Judged {
    pub need: Need,
    pub decision: Decision,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Allowed,
    Remembered,
    Approved,
    Ask,
    Denied,
}

impl Scope<'_> {
    pub(super) fn client(&self) -> &ClientName {
        &self.base.client
    }

    pub(super) fn need(&self, effect: Effect, resource: Option<&WebUrl>) -> Need {
        let has_read = self.flows.has_read(self.client(), resource.map(|url| url.origin().host()));
        let query = Query { effect, has_read, ..self.base.clone() };
        Need {
            query: match resource {
                Some(url) => query.at(url),
                None => query,
            },
            url: None,
            post: false,
            any_query: false,
            text: None,
            name: String::new(),
            tab: None,
            page: None,
            document: None,
            element: None,
        }
    }

    pub(super) fn to_open(&self, url: &WebUrl, post: bool) -> Need {
        Need { url: Some(url.clone()), post, ..self.need(Effect::Open, Some(url)) }
    }

    pub(super) fn judge(&self, need: Need) -> Judged {
        let decision = self.policies.decide(&need.query);
        let standing = match decision.verdict {
            Verdict::Allow => Standing::Allowed,
            Verdict::Deny => Standing::Denied,
            Verdict::Ask if self.consent.approved(&Ticket::new(&need, &decision)) => {
                Standing::Approved
            }
            // An hour's grant never lifts a rule that asks every time.
            Verdict::Ask if decision.rememberable && self.consent.remembered(&need.query) => {
                Standing::Remembered
            }
            Verdict::Ask => Standing::Ask,
        };
        Judged { need, decision, standing }
    }
}

impl Need {
    pub(super) fn about(self, tab: &Tab) -> Self {
        Self { tab: Some(tab.id), page: Some(tab.url.clone()), ..self }
    }

    pub(super) fn within(self, tab: &Tab, frame: &Frame) -> Self {
        Self { tab: Some(tab.id), document: Some(frame.info.document.clone()), ..self }
    }

    pub(super) fn on(mut self, element: Option<&DecidedElement>, facts: Option<&Facts>) -> Self {
        self.element = element.map(|held| held.handle.clone());
        self.name = facts.map(|facts| facts.name.clone()).unwrap_or_default();
        self.query.element = facts.map(|facts| Element {
            role: sanitize::fold(&facts.role),
            name: sanitize::fold(&facts.name),
            secret: facts.secret,
            submits: facts.submits,
        });
        self
    }

    /// `shown` is for the user; `typed` is the text that reaches the page, if any does.
    pub(super) fn sending(mut self, scope: &Scope<'_>, shown: &str, typed: Option<&str>) -> Self {
        if let (Some(origin), Some(typed)) = (&self.query.origin, typed) {
            let field = self.element.as_ref().map(Handle::identity).unwrap_or_default();
            self.query.carries = scope.flows.typed(scope.client(), origin.host(), &field, typed);
        }
        Self { text: Some(shown.to_owned()), ..self }
    }

    pub(super) fn with_any_query(self, any_query: bool) -> Self {
        Self { any_query, ..self }
    }

    /// Whether what it does depends on more of the page than a prompt shows, such as a form's amount.
    pub fn depends_on_page(&self) -> bool {
        matches!(self.query.effect, Effect::Click | Effect::Open | Effect::Capture | Effect::Close)
    }

    pub(super) fn carrying(mut self, hosts: BTreeSet<Host>) -> Self {
        self.query.carries = hosts;
        self
    }
}

impl Ticket {
    /// What the client reads between a prompt and its retry does not void the approval, unless
    /// it brings another rule into play.
    pub fn new(need: &Need, decision: &Decision) -> Self {
        let mut need = need.clone();
        need.query.has_read.clear();
        Self(need, decision.rules.iter().map(|rule| rule.id.clone()).collect())
    }
}

impl Standing {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Allowed | Self::Remembered | Self::Approved => Verdict::Allow,
            Self::Ask => Verdict::Ask,
            Self::Denied => Verdict::Deny,
        }
    }
}
