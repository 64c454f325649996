//! `policy prove`: the guarantees hold, no rule can fail to evaluate, and each rule can apply.

use std::collections::{BTreeMap, BTreeSet};

use super::STACK_BYTES;
use super::example::Example;
use super::fact::Fact;
use super::formula::{Formulas, TRUE};
use super::rules::{ActionRules, RuleCache};
use super::scope;
use super::search::{Answer, Question, Search};
use super::solver::Solver;
use crate::policy::action::Action;
use crate::policy::guarantee::Guarantee;
use crate::policy::{Policies, Query, Rule, Verdict};

pub enum Finding<'a> {
    Guarantee(&'a Guarantee, Outcome),
    /// No request has all of the guarantee's facts, so it says nothing.
    Vacuous(&'a Guarantee),
    /// Whether the rule always evaluates. Without a rule: all of them do.
    Evaluates(Option<&'a Rule>, Outcome),
    Unused(&'a Rule, Unused),
}

pub enum Outcome {
    Proved,
    Refuted(Box<Example>),
    /// With the reason.
    Undecided(String),
}

/// Why a rule can never apply.
pub enum Unused {
    NeverMatches,
    /// A permit that matches only where a forbid does.
    Overridden,
    /// Whether it can apply is not known, for this reason.
    Undecided(String),
}

struct Prover<'a> {
    formulas: &'a Formulas,
    policies: &'a Policies,
    actions: Vec<(Action, ActionRules<'a>)>,
    search: Search<'a>,
}

/// Reports each finding as soon as it is made.
pub fn prove(
    policies: &Policies,
    guarantees: &[Guarantee],
    solver: &mut Solver,
    report: &mut dyn FnMut(Finding),
) {
    stacker::grow(STACK_BYTES, || {
        let formulas = &Formulas::new();
        let cache = RuleCache::new(formulas, solver.limit());
        let actions = Action::ALL.map(|action| (action, cache.for_action(policies, action))).into();
        let mut prover =
            Prover { formulas, policies, actions, search: Search::new(formulas, solver) };
        for guarantee in guarantees {
            report(prover.guarantee(guarantee));
        }
        prover.failures(report);
        prover.unused(report);
    });
}

impl Prover<'_> {
    fn guarantee<'g>(&mut self, guarantee: &'g Guarantee) -> Finding<'g> {
        let (f, policies) = (self.formulas, self.policies);
        let (mut outcome, mut is_vacuous) = (Outcome::Proved, true);
        for (action, rules) in self.actions.iter().filter(|(a, _)| guarantee.actions.contains(a)) {
            let (action, scope) = (*action, scope::formula(f, &guarantee.scope, *action));
            let milder =
                [Verdict::Allow, Verdict::Ask].into_iter().filter(|v| *v < guarantee.expect);
            let goal = f.any(milder.map(|verdict| rules.gives(f, verdict)));
            let confirm =
                &|query: &Query| policies.decide_action(query, action).verdict < guarantee.expect;
            match self.search.find(&Question { action, scope, goal, confirm }) {
                Answer::Impossible => {}
                Answer::Undecided(reason) => outcome = Outcome::Undecided(reason),
                Answer::Found(found) => {
                    let example = Example::new(policies, action, *found);
                    return Finding::Guarantee(guarantee, Outcome::Refuted(example.into()));
                }
            }
            let any = Question { action, scope, goal: TRUE, confirm: &|_| true };
            is_vacuous = is_vacuous && matches!(self.search.find(&any), Answer::Impossible);
        }
        if is_vacuous {
            Finding::Vacuous(guarantee)
        } else {
            Finding::Guarantee(guarantee, outcome)
        }
    }

    fn failures(&mut self, report: &mut dyn FnMut(Finding)) {
        let (f, policies) = (self.formulas, self.policies);
        let (scope, mut outcomes) = (!f.flag(Fact::Ambiguous), BTreeMap::new());
        for (action, all) in &self.actions {
            for rule in &all.rules {
                if let Some((_, Outcome::Refuted(_))) = outcomes.get(&rule.number) {
                    continue;
                }
                let action = *action;
                let goal =
                    f.any([rule.unapproved.fails, f.all([all.is_retried, rule.approved.fails])]);
                let confirm = &|query: &Query| {
                    let fails = |approved| {
                        policies.rule_matches(rule.number, query, action, approved).is_none()
                    };
                    (fails(false) || fails(true))
                        && policies.decide_action(query, action).verdict == Verdict::Deny
                };
                let outcome = match self.search.find(&Question { action, scope, goal, confirm }) {
                    Answer::Impossible => continue,
                    Answer::Undecided(reason) => Outcome::Undecided(reason),
                    Answer::Found(found) => {
                        Outcome::Refuted(Example::new(policies, action, *found).into())
                    }
                };
                outcomes.insert(rule.number, (&rule.compiled.rule, outcome));
            }
        }
        if outcomes.is_empty() {
            report(Finding::Evaluates(None, Outcome::Proved));
        }
        outcomes
            .into_values()
            .for_each(|(rule, outcome)| report(Finding::Evaluates(Some(rule), outcome)));
    }

    fn unused(&mut self, report: &mut dyn FnMut(Finding)) {
        let (f, policies) = (self.formulas, self.policies);
        let scope = !f.flag(Fact::Ambiguous);
        let (mut applies, mut causes) = (BTreeSet::new(), BTreeMap::new());
        for (action, all) in &self.actions {
            let action = *action;
            // Fewer forbids match once the user has approved, so an example is easier to find.
            for approved in
                [true, false].into_iter().filter(|approved| action.can_ask() || !approved)
            {
                let forbidden = all.forbids(f, approved, |_| true);
                for rule in &all.rules {
                    if applies.contains(&rule.number) {
                        continue;
                    }
                    let matches = |query: &Query| {
                        policies.rule_matches(rule.number, query, action, approved) == Some(true)
                    };
                    let stands = |query: &Query| {
                        matches(query)
                            && policies.decide_action(query, action).verdict != Verdict::Deny
                    };
                    let matching = Question {
                        action,
                        scope,
                        goal: rule.when(approved).matches,
                        confirm: &matches,
                    };
                    let standing = Question {
                        goal: f.all([matching.goal, !forbidden]),
                        confirm: &stands,
                        ..matching
                    };
                    let is_permit = rule.permits();
                    match self.search.find(if is_permit { &standing } else { &matching }) {
                        Answer::Found(_) => drop(applies.insert(rule.number)),
                        Answer::Undecided(reason) => {
                            drop(causes.insert(rule.number, Unused::Undecided(reason)))
                        }
                        Answer::Impossible if !is_permit || causes.contains_key(&rule.number) => {}
                        Answer::Impossible => {
                            if !matches!(self.search.find(&matching), Answer::Impossible) {
                                causes.insert(rule.number, Unused::Overridden);
                            }
                        }
                    }
                }
            }
        }
        for (number, rule) in policies.rules().enumerate().filter(|(n, _)| !applies.contains(n)) {
            report(Finding::Unused(rule, causes.remove(&number).unwrap_or(Unused::NeverMatches)));
        }
    }
}
