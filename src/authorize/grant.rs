//! What the user has allowed in a prompt: a scope, the rules that the prompt showed, and an expiry.
//!
//! "Allow once" and "Allow for an hour" live in memory, so a restart of the gateway ends them.
//! "Always allow" is saved as a Cedar permit, and a permit cannot lift a `forbid`.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::requirement::{Evaluated, Requirement, Subject};
use crate::model::web::WebUrl;
use crate::platform::sync::{arbitrary, epoch_millis, lock};
use crate::policy::{AskingRule, Decision, Effect, Query};
use crate::wire::page::{Facts, Handle};

#[derive(Clone, Debug)]
pub struct Grant {
    id: u64,
    scope: Scope,
    /// The facts as they stood when the prompt was shown.
    shown: Query,
    rules: Vec<AskingRule>,
    /// A `forbid` asked, so the prompt was about a deed and not about a site.
    by_forbid: bool,
    /// By the wall clock, which runs on while the computer sleeps.
    expires_at: u64,
}

#[derive(Clone, Debug)]
enum Scope {
    /// The one request that the prompt showed.
    Request(Box<RequestKey>),
    /// Requests of the same kind, by the same client, on the same origin.
    Site,
    /// One button of the dialog that an approved step on this element opens.
    Confirmation { document: Option<String>, opener: String },
}

/// What makes two requests the same one. It leaves out a timer in the element's name, and the hosts
/// in `carries` and `hasRead`, which are compared as sets.
#[derive(Clone, Debug, PartialEq, Eq)]
struct RequestKey {
    query: Query,
    destination: Option<(WebUrl, bool, bool)>,
    text: Option<String>,
    facts: Option<Facts>,
    preview: Option<String>,
    subject: Subject,
}

/// The grants that "Allow for an hour" has made.
#[derive(Default)]
pub struct SiteGrants(Mutex<Vec<Grant>>);

const HOUR: Duration = Duration::from_secs(3600);
const CONFIRMATION_LIFE: Duration = Duration::from_secs(30);

impl Grant {
    pub(super) fn for_request(asked: &Evaluated, life: Duration) -> Self {
        Self {
            id: arbitrary(),
            scope: Scope::Request(RequestKey::new(&asked.requirement, &asked.query).into()),
            shown: asked.query.clone(),
            rules: asked.decision.asking.clone(),
            by_forbid: !asked.decision.grantable,
            expires_at: epoch_millis(life),
        }
    }

    pub fn query(&self) -> &Query {
        &self.shown
    }

    pub(super) fn id(&self) -> String {
        format!("hour-{:x}", self.id)
    }

    pub(super) fn expires_at(&self) -> u64 {
        self.expires_at
    }

    pub(super) fn is_for_element(&self, element: &Handle) -> bool {
        matches!(&self.scope, Scope::Request(key) if key.subject.element.as_ref() == Some(element))
    }

    /// What remains of an approval once its step is sent: one deed costs one prompt.
    pub(super) fn into_confirmation(self) -> Option<Self> {
        let Scope::Request(key) = &self.scope else { return None };
        let (document, opener) =
            (key.subject.document.clone(), key.subject.element.as_ref()?.identity());
        let (scope, expires_at) =
            (Scope::Confirmation { document, opener }, epoch_millis(CONFIRMATION_LIFE));
        (self.by_forbid && self.shown.carries.is_empty()).then_some(Self {
            scope,
            expires_at,
            ..self
        })
    }

    /// Whether this is for the confirmation of a step on that element.
    pub(super) fn confirms(&self, element: Option<&str>) -> bool {
        matches!(&self.scope, Scope::Confirmation { opener, .. } if Some(opener.as_str()) == element)
    }

    /// Whether this settles an ask. Without a requirement, only a grant for the site can.
    pub(super) fn covers(
        &self,
        requirement: Option<&Requirement>,
        query: &Query,
        decision: &Decision,
    ) -> bool {
        let in_scope = match &self.scope {
            Scope::Request(key) => requirement.is_some_and(|r| **key == RequestKey::new(r, query)),
            Scope::Site => decision.rememberable && is_same_site(&self.shown, query),
            Scope::Confirmation { document, .. } => requirement.is_some_and(|r| {
                self.confirms(r.opened_by())
                    && r.subject.document == *document
                    && query.client == self.shown.client
                    && matches!(r.effect, Effect::Click | Effect::Send)
            }),
        };
        in_scope && self.is_live() && self.showed(query, &decision.asking)
    }

    /// Whether the prompt showed each of these rules, and each host that bears on them.
    fn showed(&self, query: &Query, asking: &[AskingRule]) -> bool {
        let was_shown = |rule: &AskingRule| {
            self.rules.iter().any(|shown| shown.digest == rule.digest)
                && (!rule.tests_has_read || query.has_read.is_subset(&self.shown.has_read))
        };
        asking.iter().all(was_shown) && query.carries.is_subset(&self.shown.carries)
    }

    pub(super) fn is_live(&self) -> bool {
        self.expires_at > epoch_millis(Duration::ZERO)
    }

    #[cfg(test)]
    pub(super) fn age(&mut self, by: Duration) {
        self.expires_at -= by.as_millis() as u64;
    }
}

impl RequestKey {
    fn new(requirement: &Requirement, query: &Query) -> Self {
        let Requirement { post, any_query, text, facts, shown, subject, .. } = requirement;
        let (has_read, carries) = Default::default();
        Self {
            query: Query { element: None, has_read, carries, ..query.clone() },
            destination: requirement.destination().map(|url| (url.clone(), *post, *any_query)),
            text: text.clone(),
            facts: facts.clone().map(|facts| Facts { name: String::new(), ..facts }),
            preview: shown.as_ref().map(|shown| shown.preview.digest.clone()),
            subject: subject.clone(),
        }
    }
}

impl SiteGrants {
    /// Widens a grant for one request to its site, for an hour.
    pub fn add(&self, grant: &Grant) {
        let includes = |wide: &Grant, other: &Grant| {
            is_same_site(&wide.shown, &other.shown) && wide.showed(&other.shown, &other.rules)
        };
        let mut grants = self.live();
        if !grants.iter().any(|earlier| includes(earlier, grant)) {
            grants.retain(|earlier| !includes(grant, earlier));
            let expires_at = epoch_millis(HOUR);
            grants.push(Grant { scope: Scope::Site, expires_at, ..grant.clone() });
        }
    }

    pub fn cover(&self, query: &Query, decision: &Decision) -> bool {
        self.live().iter().any(|grant| grant.covers(None, query, decision))
    }

    /// Gives whether there was such a grant.
    pub fn revoke(&self, id: &str) -> bool {
        self.live().extract_if(.., |grant| grant.id() == id).count() > 0
    }

    pub(super) fn live(&self) -> MutexGuard<'_, Vec<Grant>> {
        let mut grants = lock(&self.0);
        grants.retain(Grant::is_live);
        grants
    }
}

/// Whether a grant for the site of `granted` has `asked` in its scope.
pub(super) fn is_same_site(granted: &Query, asked: &Query) -> bool {
    let opening = asked.effect == Effect::Open;
    let effect = granted.effect == asked.effect
        || granted.effect.interacts() && (asked.effect.interacts() || opening);
    // Opening a site in a new tab, or from itself, involves no other page that could matter.
    let from_itself = opening && (asked.top.is_none() || asked.top == asked.origin);
    (&granted.client, &granted.origin) == (&asked.client, &asked.origin)
        && effect
        && (granted.top == asked.top || from_itself)
}
