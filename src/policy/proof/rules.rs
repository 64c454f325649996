//! A folder's rules as formulas, combined as `decide` combines them.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::time::Duration;

use super::fact::{Atom, ByAddress, Fact, Place};
use super::formula::{FALSE, Formula, Formulas, TRUE};
use super::symbolic::{self, Terms};
use super::translate::{Memo, Translator};
use crate::policy::action::Action;
use crate::policy::compile::Compiled;
use crate::policy::footprint::Facts;
use crate::policy::request_pattern::{Hosts, RequestPattern};
use crate::policy::{Effect, Policies, Verdict, syntax};

pub const INSPECT: Action = Action::Do(Effect::Inspect);
pub const SEND: Action = Action::Do(Effect::Send);

/// What a rule does in one evaluation.
#[derive(Clone, Copy, Debug)]
pub struct Behaviour {
    pub matches: Formula,
    pub fails: Formula,
}

/// A rule that the gateway evaluates for some action.
#[derive(Clone, Copy)]
pub struct ActiveRule<'a> {
    pub number: usize,
    pub compiled: &'a Compiled,
    pub unapproved: Behaviour,
    pub approved: Behaviour,
}

/// All that one action's verdict depends on.
pub struct ActionRules<'a> {
    pub rules: Vec<ActiveRule<'a>>,
    allow: Formula,
    ask: Formula,
    /// Some rule fails to evaluate before the user is asked.
    pub fails: Formula,
    /// The request is evaluated a second time, as approved.
    pub is_retried: Formula,
}

/// Translates each rule once, even if two folders have it.
pub struct RuleCache<'f> {
    formulas: &'f Formulas,
    limit: Duration,
    /// By the rule's text, and the action where that makes a difference.
    known: RefCell<HashMap<RuleKey, [Behaviour; 2]>>,
    unmodelled: Cell<usize>,
}

impl<'f> RuleCache<'f> {
    pub fn new(formulas: &'f Formulas, limit: Duration) -> Self {
        Self { formulas, limit, known: RefCell::default(), unmodelled: Cell::new(0) }
    }

    pub fn for_action<'a>(&self, policies: &'a Policies, action: Action) -> ActionRules<'a> {
        let numbered = policies.compiled().iter().enumerate();
        let covering: Vec<_> =
            numbered.filter(|(_, r)| r.footprint.actions.contains(&action)).collect();
        let evaluated =
            covering.iter().filter(|(_, rule)| action != SEND || !rule.requests.is_empty());
        let keyed: Vec<_> =
            evaluated.map(|&(number, rule)| (number, rule, key(rule, action))).collect();

        let mut known = self.known.borrow_mut();
        let new: Vec<_> = keyed.iter().filter(|(.., key)| !known.contains_key(key)).collect();
        let is_faithful = |text: &str| syntax::statements(text).iter().all(symbolic::is_faithful);
        let (faithful, others): (Vec<_>, Vec<_>) =
            new.into_iter().partition(|r| is_faithful(&r.2.0));
        let to_compile = faithful.iter().map(|(_, rule, _)| rule.policy.clone()).collect();
        let mut compiled = symbolic::compile(to_compile, action, self.limit).into_iter();
        for (_, rule, key) in faithful.into_iter().chain(others) {
            let terms = compiled.next().flatten();
            let port = policies.gateway_port();
            let translate = |approved| self.translate(rule, terms.as_ref(), action, approved, port);
            known.insert(key.clone(), [false, true].map(translate));
        }

        let active = keyed.iter().filter_map(|(number, compiled, key)| {
            let [unapproved, approved] = *known.get(key)?;
            Some(ActiveRule { number: *number, compiled, unapproved, approved })
        });
        let f = self.formulas;
        let path_rules = covering.iter().filter(|(_, rule)| rule.footprint.facts.has(Facts::PATH));
        let path_matters = f.any(path_rules.map(|(_, rule)| is_selected(f, rule, action)));
        let refused = f.all([TRUE.is(action != INSPECT), f.flag(Fact::Ambiguous), path_matters]);
        ActionRules::new(f, action, active.collect(), refused)
    }

    fn translate(
        &self,
        rule: &Compiled,
        terms: Option<&Terms>,
        action: Action,
        approved: bool,
        gateway_port: u16,
    ) -> Behaviour {
        let f = self.formulas;
        let unmodelled = || {
            self.unmodelled.set(self.unmodelled.get() + 1);
            f.atom(Atom::Unmodelled(self.unmodelled.get(), rule.rule.to_string()))
        };
        let Some(Terms { matches, fails }) = terms else {
            let [matches, fails] =
                [(); 2].map(|()| f.all([is_selected(f, rule, action), unmodelled()]));
            return Behaviour { matches, fails };
        };
        let memo = Memo::default();
        let mut translator =
            Translator { formulas: f, approved, gateway_port, unmodelled: &unmodelled, memo };
        // Each use of an optional fact tests for it anew. Testing once removes all of those.
        let test_once = |formula, fact| {
            let is_there = f.flag(fact);
            f.choose(is_there, f.given(formula, is_there), f.given(formula, !is_there))
        };
        let [matches, fails] = [matches, fails].map(|term| {
            [Fact::HasTop, Fact::HasElement].into_iter().fold(translator.truth(term), test_once)
        });
        Behaviour { matches, fails }
    }
}

impl<'a> ActionRules<'a> {
    fn new(f: &Formulas, action: Action, rules: Vec<ActiveRule<'a>>, refused: Formula) -> Self {
        let any = |wanted: &dyn Fn(&ActiveRule) -> Formula| f.any(rules.iter().map(wanted));
        let fails = |approved| f.any([refused, any(&|rule| rule.when(approved).fails)]);
        if action == SEND {
            let stops = |approved| {
                any(&|rule| {
                    let patterns =
                        rule.compiled.requests.iter().map(|pattern| requested(f, pattern));
                    f.all([rule.when(approved).matches, f.any(patterns)])
                })
            };
            let fails = f.any([fails(false), fails(true)]);
            let [allow, ask] =
                [false, true].map(|asks| f.all([!fails, !stops(true), stops(false).is(asks)]));
            return Self { rules, allow, ask, fails, is_retried: TRUE };
        }
        let allowed = |approved| {
            let matching = |permit: bool| {
                any(&|rule| {
                    if rule.permits() == permit { rule.when(approved).matches } else { FALSE }
                })
            };
            f.all([!fails(approved), matching(true), !matching(false)])
        };
        let (allow, fails) = (allowed(false), fails(false));
        let is_retried = f.all([TRUE.is(action.can_ask()), !fails, !allow]);
        let ask = f.all([is_retried, allowed(true)]);
        Self { rules, allow, ask, fails, is_retried }
    }

    pub fn gives(&self, f: &Formulas, verdict: Verdict) -> Formula {
        match verdict {
            Verdict::Allow => self.allow,
            Verdict::Ask => self.ask,
            Verdict::Deny => f.all([!self.allow, !self.ask]),
        }
    }

    /// Whether one of the chosen forbids matches.
    pub fn forbids(
        &self,
        f: &Formulas,
        approved: bool,
        chosen: impl Fn(&Compiled) -> bool,
    ) -> Formula {
        let forbids = self.rules.iter().filter(|rule| !rule.permits() && chosen(rule.compiled));
        f.any(forbids.map(|rule| rule.when(approved).matches))
    }
}

impl ActiveRule<'_> {
    pub fn when(&self, approved: bool) -> Behaviour {
        if approved { self.approved } else { self.unapproved }
    }

    pub fn permits(&self) -> bool {
        self.compiled.policy.effect() == cedar_policy::Effect::Permit
    }
}

/// Whether the request of a `send` matches the pattern.
pub fn requested(f: &Formulas, pattern: &RequestPattern) -> Formula {
    let method = pattern.method.as_ref().map_or(TRUE, |method| f.equals(Fact::Method, method));
    let host = match &pattern.hosts {
        Hosts::Any => TRUE,
        Hosts::Site => f.flag(Fact::OnSite),
        Hosts::Within(host) => f.has(Fact::Domains(Place::Destination), host.as_str()),
    };
    let address = match pattern.address.as_str() {
        "/" | "/*" => TRUE,
        _ => f.atom(Atom::Requested(ByAddress(pattern.clone()))),
    };
    f.all([method, host, address])
}

/// Whether the gateway's index picks the rule for the request's host.
fn is_selected(f: &Formulas, rule: &Compiled, action: Action) -> Formula {
    match &rule.footprint.hosts {
        None => TRUE,
        Some(_) if action == INSPECT => FALSE,
        Some(hosts) => f.any(hosts.iter().map(|host| f.has(Fact::Domains(Place::Resource), host))),
    }
}

/// Past its head, a rule can tell two actions on origins apart only by naming `action` again.
fn key(rule: &Compiled, action: Action) -> (String, Option<Action>) {
    let text = rule.policy.to_string();
    let names_action = rule.footprint.facts.has(Facts::ACTION);
    (text, (names_action || action == INSPECT).then_some(action))
}

/// A rule's text, and the action if its behaviour depends on that.
type RuleKey = (String, Option<Action>);
