//! Which requests a rule can match, and which of their facts it can look at.
//!
//! Decisions skip the rules that cannot match, and are cached by the facts that the others look
//! at. So when in doubt, this assumes that a rule can match, and that it looks at a fact.

use std::ops::BitOr;

use cedar_policy::{ActionConstraint, EntityUid, Policy, ResourceConstraint};

use super::action::Action;
use super::syntax::{Statement, Token, after, tails};
use crate::model::web::Origin;

#[derive(Debug)]
pub(super) struct RuleFootprint {
    pub actions: Vec<Action>,
    /// The rule matches only on these hosts or under them. `None` is anywhere.
    pub hosts: Option<Vec<String>>,
    pub facts: Facts,
}

/// A set of the parts of a request.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Facts(u16);

impl RuleFootprint {
    pub fn of(policy: &Policy, statement: &Statement) -> Self {
        let actions = match policy.action_constraint() {
            ActionConstraint::Any => Action::ALL.to_vec(),
            ActionConstraint::Eq(action) => actions_in(&[action]),
            ActionConstraint::In(actions) => actions_in(&actions),
        };
        let conditions = statement.conditions();
        let facts = tails(conditions).map(Facts::named_at).fold(Facts::default(), BitOr::bitor);
        match policy.resource_constraint() {
            ResourceConstraint::Any | ResourceConstraint::Is(_) => {
                Self { actions, hosts: listed_hosts(conditions), facts }
            }
            ResourceConstraint::In(uid)
            | ResourceConstraint::Eq(uid)
            | ResourceConstraint::IsIn(_, uid) => {
                let host = host_of(uid.type_name().basename(), uid.id().unescaped());
                Self { actions, hosts: host.map(|host| vec![host]), facts: facts | Facts::RESOURCE }
            }
        }
    }
}

impl Facts {
    pub const RESOURCE: Self = Self(1);
    pub const TOOL: Self = Self(1 << 1);
    pub const PROFILE: Self = Self(1 << 2);
    /// The path or the fragment.
    pub const PATH: Self = Self(1 << 3);
    pub const TOP: Self = Self(1 << 4);
    pub const OWN_TAB: Self = Self(1 << 5);
    pub const ELEMENT: Self = Self(1 << 6);
    pub const HAS_READ: Self = Self(1 << 7);
    pub const CARRIES: Self = Self(1 << 8);
    pub const ACTION: Self = Self(1 << 9);
    pub const ALL: Self = Self(u16::MAX);

    pub fn has(self, fact: Self) -> bool {
        self.0 & fact.0 != 0
    }

    fn named_at(tokens: &[Token]) -> Self {
        let word = |index: usize| tokens.get(index).map_or("", |token| token.text);
        match (word(0), word(1), word(2)) {
            ("context", "." | "has", attribute) => match attribute {
                "approved" => Self::default(),
                "tool" => Self::TOOL,
                "profile" => Self::PROFILE,
                "path" | "fragment" => Self::PATH,
                "top" => Self::TOP,
                "ownTab" => Self::OWN_TAB,
                "element" => Self::ELEMENT,
                "hasRead" => Self::HAS_READ,
                "carries" => Self::CARRIES,
                _ => Self::ALL,
            },
            ("context", ..) => Self::ALL,
            ("action" | "Action", ..) => Self::ACTION,
            ("resource", ..) => Self::RESOURCE,
            // A literal has attributes and parents only where the request brings that entity.
            ("Domain" | "Origin", ..) => Self::RESOURCE | Self::TOP,
            _ => Self::default(),
        }
    }
}

impl BitOr for Facts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

fn actions_in(uids: &[EntityUid]) -> Vec<Action> {
    uids.iter().flat_map(|uid| Action::within(uid.id().unescaped())).collect()
}

/// The hosts of a first clause that is exactly `when { resource in [..] }`. Cedar stops at a false
/// clause, so elsewhere the rule neither matches nor fails.
fn listed_hosts(conditions: &[Token]) -> Option<Vec<String>> {
    let mut rest = after(conditions, &["when", "{", "resource", "in", "["])?;
    let mut hosts = Vec::new();
    while after(rest, &["]", "}"]).is_none() {
        let (kind, tail) = rest.split_first()?;
        let (id, tail) = after(tail, &["::"])?.split_first()?;
        hosts.push(host_of(kind.text, id.string().filter(|id| !id.contains('\\'))?)?);
        rest = after(tail, &[","]).unwrap_or(tail);
    }
    Some(hosts)
}

fn host_of(kind: &str, id: &str) -> Option<String> {
    match kind {
        "Domain" => Some(id.to_owned()),
        "Origin" => Some(id.parse::<Origin>().ok()?.host().to_string()),
        _ => None,
    }
}
