//! Answers queries: allow, ask or deny, and what to redact.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::iter;
use std::sync::Arc;

use cedar_policy::{AuthorizationError, Authorizer, PolicyId, PolicySet};
use sha2::{Digest, Sha256};

use super::action::Action;
use super::cache::{Cache, DecisionKey, Index};
use super::compile::{Compiled, compile};
use super::footprint::Facts;
use super::request::{self, Unbuildable};
use super::request_pattern::RequestPattern;
use super::source::Source;
use super::{AskingRule, Decision, Effect, PolicyError, Problem, Query, Rule, Verdict};
use crate::model::web::Origin;
use crate::platform::config::Config;
use crate::sanitize::Redaction;

/// Enough to evaluate the deepest rule that compiles. With less, Cedar gives up, which denies.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 16 << 20 } else { 1 << 20 };

const SEND: Action = Action::Do(Effect::Send);

/// A valid set of rules.
#[derive(Debug)]
pub struct Policies {
    rules: Vec<Compiled>,
    index: Index,
    hash: String,
    gateway_port: u16,
    decisions: Cache<Decision>,
    redactions: Cache<Result<Arc<Redaction>, Decision>>,
    send_rules: Cache<Result<Arc<[SendRule]>, Decision>>,
}

/// A `forbid` of `send` that applies to a step, with the requests that it stops.
#[derive(Debug)]
pub struct SendRule {
    pub rule: AskingRule,
    /// An approval lifts it. Otherwise it refuses.
    pub asks: bool,
    pub patterns: Arc<[RequestPattern]>,
}

/// Cedar's answer to one request, with the permits or forbids behind it.
struct Answer<'a> {
    allowed: bool,
    reasons: Vec<&'a Compiled>,
}

impl Policies {
    /// Also gives the warnings.
    pub(super) fn compile(sources: &[Source]) -> Result<(Self, Vec<Problem>), PolicyError> {
        let (rules, warnings) = compile(sources)?;
        let (index, hash) = (Index::new(&rules), hash(sources));
        let (decisions, redactions, send_rules) = (Cache::new(), Cache::new(), Cache::new());
        let gateway_port = Config::default().port.get();
        Ok((Self { rules, index, hash, gateway_port, decisions, redactions, send_rules }, warnings))
    }

    /// Sets the port that `resource.gateway` tests. Call it before the first decision is cached.
    pub(super) fn with_gateway_port(self, gateway_port: u16) -> Self {
        Self { gateway_port, ..self }
    }

    /// Identifies the files' names and text, wherever their folder is.
    pub fn hash(&self) -> &str {
        &self.hash
    }

    pub fn decide(&self, query: &Query) -> Decision {
        if query.effect == Effect::Send {
            return self.decide_send(query);
        }
        let action = Action::Do(query.effect);
        let key = self.key(query, query.effect, |other| other == action);
        self.decisions.get_or(key, |key| self.judge(key, action))
    }

    /// As `decide`, for any action, and never cached.
    pub(super) fn decide_action(&self, query: &Query, action: Action) -> Decision {
        if action == SEND {
            return self.decide_send(query);
        }
        self.judge(&self.key(query, query.effect, |other| other == action), action)
    }

    pub fn has_rule(&self, id: &str) -> bool {
        self.rules().any(|rule| rule.id == id)
    }

    pub(super) fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().map(|compiled| &compiled.rule)
    }

    /// Every rule, by its number.
    pub(super) fn compiled(&self) -> &[Compiled] {
        &self.rules
    }

    pub(super) fn gateway_port(&self) -> u16 {
        self.gateway_port
    }

    /// Whether that one rule matches the query's normal reading. `None` if it fails to evaluate.
    pub(super) fn rule_matches(
        &self,
        number: usize,
        query: &Query,
        action: Action,
        approved: bool,
    ) -> Option<bool> {
        Some(!self.evaluate(&[number], query, action, approved).ok()?.reasons.is_empty())
    }

    /// What to hide from that client on that page, whatever the query's effect. If a rule fails to
    /// evaluate, the redaction is unknown, so the result is a denial.
    pub fn redaction(&self, query: &Query) -> Result<Arc<Redaction>, Decision> {
        let key = self.key(query, Effect::Read, |action| !matches!(action, Action::Do(_)));
        self.redactions.get_or(key, |key| self.redact(key).map(Arc::new))
    }

    /// The rules that stop requests while that client acts on that page. No permit is needed to send.
    pub fn send_rules(&self, query: &Query) -> Result<Arc<[SendRule]>, Decision> {
        let key = self.key(query, Effect::Send, |action| action == SEND);
        self.send_rules.get_or(key, |key| {
            let stops =
                |number: &usize| self.rules.get(*number).is_some_and(|r| !r.requests.is_empty());
            let rules: Vec<usize> = key.rules.iter().copied().filter(stops).collect();
            let mut found: Vec<SendRule> = Vec::new();
            // Those that still forbid once the user has approved come first, and refuse.
            for approved in [true, false] {
                for query in readings(&key.query) {
                    for forbid in self.evaluate(&rules, &query, SEND, approved)?.reasons {
                        let (rule, patterns) = (asking_rule(forbid), forbid.requests.clone());
                        if found.iter().all(|known| known.rule != rule) {
                            found.push(SendRule { rule, asks: !approved, patterns });
                        }
                    }
                }
            }
            Ok(found.into())
        })
    }

    /// Without a request, the answer lists every rule that an approval would lift.
    fn decide_send(&self, query: &Query) -> Decision {
        let all = match self.send_rules(query) {
            Ok(all) => all,
            Err(failed) => return failed,
        };
        let applies = |rule: &&SendRule| match (&query.request, &query.origin) {
            (Some(request), Some(origin)) => {
                rule.patterns.iter().any(|p| p.matches(request, origin))
            }
            _ => rule.asks,
        };
        let decisions = all.iter().filter(applies).map(|SendRule { rule, asks, .. }| match asks {
            true => Decision {
                asking: vec![rule.clone()],
                ..Decision::new(Verdict::Ask, vec![rule.rule.clone()])
            },
            false => Decision::new(Verdict::Deny, vec![rule.rule.clone()]),
        });
        decisions.fold(Decision::new(Verdict::Allow, Vec::new()), Decision::and)
    }

    /// Whether the answer to `open` on this origin might depend on the path or the fragment.
    pub fn path_matters(&self, origin: &Origin) -> bool {
        let opens = |action| action == Action::Do(Effect::Open);
        self.index.select(&self.rules, Some(origin), opens).1.has(Facts::PATH)
    }

    /// Whether a page of this origin might be seen, read, redacted or operated differently because
    /// of its path or fragment.
    pub fn has_path_rules(&self, origin: &Origin) -> bool {
        let on_page = |action| action != Action::Do(Effect::Open);
        self.index.select(&self.rules, Some(origin), on_page).1.has(Facts::PATH)
    }

    fn key(&self, query: &Query, effect: Effect, wanted: impl Fn(Action) -> bool) -> DecisionKey {
        let (rules, facts) = self.index.select(&self.rules, query.origin.as_ref(), wanted);
        DecisionKey::new(rules, facts, effect, query)
    }

    fn judge(&self, key: &DecisionKey, action: Action) -> Decision {
        let judge_one = |query: Cow<Query>| {
            let first = self.evaluate(&key.rules, &query, action, false)?;
            if first.allowed {
                return Ok(first.into_decision(Verdict::Allow));
            }
            if !action.can_ask() {
                return Ok(first.into_decision(Verdict::Deny));
            }
            let approved = self.evaluate(&key.rules, &query, action, true)?;
            if !approved.allowed {
                // A forbid that an approval would lift is not why the call is denied.
                return Ok(approved.into_decision(Verdict::Deny));
            }
            let grantable = first.reasons.is_empty();
            let rememberable = first.reasons.iter().all(|forbid| forbid.remember);
            let mut asking = first.reasons.clone();
            if grantable || !self.permits_unapproved(key, &query, action)? {
                asking.extend(&approved.reasons);
            }
            let asking = asking.into_iter().map(asking_rule).collect();
            let ask = if grantable { approved } else { first }.into_decision(Verdict::Ask);
            Ok(Decision { asking, rememberable, grantable, ..ask })
        };
        let decisions = readings(&key.query).map(|query| judge_one(query).unwrap_or_else(|d| d));
        decisions.reduce(Decision::and).unwrap_or_else(|| Decision::new(Verdict::Deny, Vec::new()))
    }

    /// Whether a permit matches without an approval. Cedar does not say so while a forbid matches.
    fn permits_unapproved(
        &self,
        key: &DecisionKey,
        query: &Query,
        action: Action,
    ) -> Result<bool, Decision> {
        let is_permit = |number: &usize| {
            let rule = self.rules.get(*number);
            rule.is_some_and(|rule| rule.policy.effect() == cedar_policy::Effect::Permit)
        };
        let permits: Vec<usize> = key.rules.iter().copied().filter(is_permit).collect();
        Ok(self.evaluate(&permits, query, action, false)?.allowed)
    }

    fn redact(&self, key: &DecisionKey) -> Result<Redaction, Decision> {
        let mut redaction = Redaction::default();
        let mut custom: Vec<&Compiled> = Vec::new();
        for query in readings(&key.query) {
            for action in Action::within("reveal") {
                let answer = self.evaluate(&key.rules, &query, action, false)?;
                match action {
                    _ if answer.allowed => {}
                    Action::Reveal(kind) => drop(redaction.kinds.insert(kind)),
                    _ => custom.extend(answer.reasons),
                }
            }
        }
        custom.sort_by_key(|forbid| (&forbid.rule.file, forbid.policy.id()));
        custom.dedup_by_key(|forbid| forbid.policy.id().clone());
        redaction.patterns.extend(custom.iter().filter_map(|forbid| forbid.pattern.clone()));
        redaction.selectors.extend(custom.iter().filter_map(|forbid| forbid.selector.clone()));
        Ok(redaction)
    }

    /// One Cedar request. Cedar skips a rule that fails to evaluate, even a `forbid`, so here any
    /// failure is a denial.
    fn evaluate(
        &self,
        rules: &[usize],
        query: &Query,
        action: Action,
        approved: bool,
    ) -> Result<Answer<'_>, Decision> {
        let respond = || -> Result<_, Unbuildable> {
            let rules = rules.iter().filter_map(|&number| self.rules.get(number));
            let rules = rules.filter(|rule| rule.footprint.actions.contains(&action));
            let set = PolicySet::from_policies(rules.map(|rule| rule.policy.clone()))?;
            let request = request::request(query, action, approved)?;
            let entities = request::entities(query, action, self.gateway_port)?;
            Ok(Authorizer::new().is_authorized(&request, &set, &entities))
        };
        let response = stacker::maybe_grow(STACK_BYTES, STACK_BYTES, respond)
            .map_err(|_| Decision::new(Verdict::Deny, Vec::new()))?;
        let diagnostics = response.diagnostics();
        if diagnostics.errors().next().is_some() {
            let mut failed: Vec<_> = diagnostics.errors().flat_map(|e| self.failed(e)).collect();
            failed.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
            return Err(Decision::new(Verdict::Deny, failed));
        }
        let reasons: BTreeSet<_> = diagnostics.reason().filter_map(number_of).collect();
        Ok(Answer {
            allowed: response.decision() == cedar_policy::Decision::Allow,
            reasons: reasons.into_iter().filter_map(|number| self.rules.get(number)).collect(),
        })
    }

    fn failed(&self, error: &AuthorizationError) -> Option<Rule> {
        let AuthorizationError::PolicyEvaluationError(error) = error;
        let rule = &self.rules.get(number_of(error.policy_id())?)?.rule;
        // Cedar's own message can quote facts, such as the name of an element.
        let reason = "This rule failed to evaluate, so the call is denied.";
        Some(Rule { reason: Some(reason.to_owned()), ..rule.clone() })
    }
}

impl Answer<'_> {
    fn into_decision(self, verdict: Verdict) -> Decision {
        Decision::new(verdict, self.reasons.iter().map(|reason| reason.rule.clone()).collect())
    }
}

fn asking_rule(compiled: &Compiled) -> AskingRule {
    AskingRule {
        rule: compiled.rule.clone(),
        digest: Sha256::digest(compiled.policy.to_string()).into(),
        tests_has_read: compiled.footprint.facts.has(Facts::HAS_READ),
    }
}

/// The query under each reading of its path and fragment.
fn readings(query: &Query) -> impl Iterator<Item = Cow<'_, Query>> {
    let others = query.other_readings.iter().cloned().map(|(path, fragment)| {
        Cow::Owned(Query { path, fragment, other_readings: Vec::new(), ..query.clone() })
    });
    iter::once(Cow::Borrowed(query)).chain(others)
}

fn number_of(id: &PolicyId) -> Option<usize> {
    AsRef::<str>::as_ref(id).parse().ok()
}

fn hash(sources: &[Source]) -> String {
    let mut hasher = Sha256::new();
    for source in sources {
        for part in [source.name().as_str(), &source.text] {
            hasher.update((part.len() as u64).to_le_bytes());
            hasher.update(part);
        }
    }
    hex::encode(hasher.finalize())
}
