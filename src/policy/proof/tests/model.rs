//! A proof is sound if no formula or axiom ever excludes a real request. This needs no solver.

use std::collections::HashMap;
use std::time::Duration;

use super::requests::request;
use super::rules::{PATTERNS, modelled, rules};
use super::{draw, policies};
use crate::policy::action::Action;
use crate::policy::proof::STACK_BYTES;
use crate::policy::proof::axioms::axioms;
use crate::policy::proof::fact::{Fact, Place};
use crate::policy::proof::formula::{Formula, Formulas, Node};
use crate::policy::proof::rules::RuleCache;
use crate::policy::proof::sample::{Sample, Value};
use crate::policy::{Query, Verdict, shipped};

/// Gives formulas their truth for one request. `None` is one that hangs on an unmodelled atom.
struct Valuation<'a> {
    formulas: &'a Formulas,
    sample: Sample,
    known: HashMap<usize, Option<bool>>,
}

impl<'a> Valuation<'a> {
    fn new(formulas: &'a Formulas, query: &Query) -> Self {
        // The axioms speak of all three origins, so any origin stands in for an absent one.
        let mut sample = Sample::of(query);
        for place in [Place::Resource, Place::Top, Place::Destination] {
            if sample.text(Fact::Host(place)).is_empty() {
                sample.set(Fact::Host(place), Value::Text("absent.invalid".to_owned()));
                sample.set(Fact::Scheme(place), Value::Text("https".to_owned()));
            }
        }
        Self { formulas, sample, known: HashMap::new() }
    }

    fn truth(&mut self, formula: Formula) -> Option<bool> {
        let truth = match (self.known.get(&formula.node).copied(), self.formulas.node(formula)) {
            (Some(known), _) => known,
            (None, Node::Atom(atom)) => self.sample.holds(&atom),
            (None, Node::All(parts)) => {
                let truths: Vec<_> = parts.iter().map(|part| self.truth(*part)).collect();
                match truths.contains(&Some(false)) {
                    true => Some(false),
                    false => (!truths.contains(&None)).then_some(true),
                }
            }
        };
        self.known.insert(formula.node, truth);
        truth.map(|truth| truth != formula.negated)
    }
}

/// Checks each request under each reading of its URL. Gives the share that the formulas decide.
fn compare(text: &str, requests: &[(Action, Query)]) -> f64 {
    stacker::grow(STACK_BYTES, || {
        let (f, policies) = (&Formulas::new(), policies(text));
        let cache = RuleCache::new(f, Duration::from_secs(600));
        let (mut by_action, mut decided, mut all) = (HashMap::new(), 0_u32, 0_u32);
        for (action, query) in requests {
            let (rules, axioms) = by_action.entry(*action).or_insert_with(|| {
                let rules = cache.for_action(&policies, *action);
                let parts = rules.rules.iter().flat_map(|rule| [rule.unapproved, rule.approved]);
                let parts = parts.flat_map(|part| [part.matches, part.fails]);
                let patterns = rules.gives(f, Verdict::Ask);
                let atoms = parts.chain([patterns]).flat_map(|part| f.atoms_in(part));
                let axioms = axioms(f, f.all(atoms.map(|(atom, _)| atom)), *action);
                (rules, axioms)
            });
            let normal = (query.path.clone(), query.fragment.clone());
            for (path, fragment) in query.other_readings.iter().cloned().chain([normal]) {
                let query = Query { path, fragment, other_readings: Vec::new(), ..query.clone() };
                let mut valuation = Valuation::new(f, &query);
                assert_ne!(valuation.truth(*axioms), Some(false), "axioms of\n{text}{query:#?}");
                let verdict = policies.decide_action(&query, *action).verdict;
                let agrees = valuation.truth(rules.gives(f, verdict));
                assert_ne!(agrees, Some(false), "{verdict:?} for {action:?}\n{text}{query:#?}");
                (decided, all) = (decided + u32::from(agrees.is_some()), all + 1);
            }
        }
        f64::from(decided) / f64::from(all)
    })
}

#[test]
fn the_formulas_of_generated_rules_admit_the_evaluators_verdict() {
    let (folders, requests) = (draw(30, rules()), draw(30 * 30, request()));
    let shares = folders.iter().zip(requests.chunks(30)).map(|(text, some)| compare(text, some));
    assert!(shares.sum::<f64>() / 30.0 > 0.8);
}

#[test]
fn each_modelled_condition_has_an_exact_formula() {
    let clicks = requests_for("click", 40);
    for condition in modelled() {
        let text = format!("permit (principal, action, resource) when {{ {condition} }};\n");
        assert_eq!(compare(&text, &clicks), 1.0, "{condition}");
    }
}

#[test]
fn the_axioms_about_all_conditions_together_hold_for_every_request() {
    let permit =
        |test: &String| format!("permit (principal, action, resource) when {{ {test} }};\n");
    let forbid = |patterns: &&str| {
        format!(
            r#"@request({patterns:?}) forbid (principal, action == Action::"send", resource)
            unless {{ context.approved || resource.site == "b.example" }};"#
        )
    };
    let text: String = modelled().iter().map(permit).chain(PATTERNS.iter().map(forbid)).collect();
    assert_eq!(compare(&text, &draw(300, request())), 1.0);
}

#[test]
fn the_default_rules_have_exact_formulas() {
    let files = shipped::files().into_iter().filter(|(name, _)| name.ends_with(".cedar"));
    let text: String = files.map(|(_, text)| text).collect();
    assert_eq!(compare(&text, &draw(60, request())), 1.0);
}

fn requests_for(action: &str, count: usize) -> Vec<(Action, Query)> {
    let all = draw(count * 10, request()).into_iter();
    all.filter(|(own, _)| own.as_str() == action).take(count).collect()
}
