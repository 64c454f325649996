//! Looks for a real request that makes a formula hold, or proves that there is none.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::time::Instant;

use super::axioms::{axioms, enough_words};
use super::candidates::{Builder, Conflict, GROUPS, is_in};
use super::example::case_of;
use super::fact::{Atom, Fact, Place};
use super::formula::{FALSE, Formula, Formulas, Literal};
use super::rules::INSPECT;
use super::sample::{Sample, Value};
use super::solver::Solver;
use crate::policy::Query;
use crate::policy::action::Action;
use crate::policy::case::Case;

/// How many of the solver's answers may lead to no real request, for want of an axiom.
const MAX_DEAD_ENDS: usize = 20;

pub struct Question<'a> {
    pub action: Action,
    /// Which requests count. It has no unmodelled atom.
    pub scope: Formula,
    pub goal: Formula,
    /// Whether the ordinary evaluator agrees that a request meets the goal.
    pub confirm: &'a dyn Fn(&Query) -> bool,
}

pub enum Answer {
    Impossible,
    Found(Box<(Case, Query)>),
    Undecided(String),
}

pub struct Search<'a> {
    formulas: &'a Formulas,
    solver: &'a mut Solver,
    /// Many actions share their rules. The flag is for `inspect`, which has axioms of its own.
    impossible: HashSet<(Formula, bool)>,
}

impl<'a> Search<'a> {
    pub fn new(formulas: &'a Formulas, solver: &'a mut Solver) -> Self {
        Self { formulas, solver, impossible: HashSet::new() }
    }

    pub fn find(&mut self, question: &Question) -> Answer {
        let f = self.formulas;
        let goal = f.all([question.scope, question.goal]);
        let key = (goal, question.action == INSPECT);
        if goal == FALSE || self.impossible.contains(&key) {
            return Answer::Impossible;
        }
        // Most rules are met by the plainest request that fits their head.
        let builder = Builder { action: question.action, numbers: &BTreeMap::new() };
        let plainest = builder.build(&f.demands(goal)).ok();
        if let Some(found) = plainest.and_then(|sample| self.replay(question, &sample)) {
            return Answer::Found(found);
        }
        let answer = self.refine(question, goal);
        if let Answer::Impossible = answer {
            self.impossible.insert(key);
        }
        answer
    }

    /// Asks again after each answer that no real request fits, with that answer ruled out.
    fn refine(&mut self, question: &Question, goal: Formula) -> Answer {
        let (f, deadline) = (self.formulas, Instant::now() + self.solver.limit());
        let atoms: Vec<_> = f.atoms_in(goal).into_iter().map(|(atom, _)| atom).collect();
        let mut known = vec![goal, axioms(f, goal, question.action)];
        // An answer that was ruled out without a proof may have hidden a real request.
        let mut doubts: Vec<String> = Vec::new();
        while doubts.len() < MAX_DEAD_ENDS {
            let model = match self.solver.solve(f, f.all(known.iter().copied()), &atoms, deadline) {
                Ok(Some(model)) => model,
                Ok(None) if doubts.is_empty() => return Answer::Impossible,
                Ok(None) => break,
                Err(error) => return Answer::Undecided(error.to_string()),
            };
            let Some(literals) = f.reasons(goal, &|atom, _| model.true_atoms.contains(&atom))
            else {
                return Answer::Undecided("the solver's answer is wrong".to_owned());
            };
            let builder = Builder { action: question.action, numbers: &model.numbers };
            let unmet = match builder.build(&literals) {
                Ok(sample) => match variations(sample).find_map(|s| self.replay(question, &s)) {
                    Some(found) => {
                        return Answer::Found(self.simplify(question, &builder, literals, found));
                    }
                    None => literals,
                },
                Err(conflict) => match self.lemma(goal, &conflict).filter(|l| !known.contains(l)) {
                    Some(lemma) => {
                        known.push(lemma);
                        continue;
                    }
                    None => conflict.literals.into_iter().collect(),
                },
            };
            doubts.push(doubt(&unmet));
            known.push(!f.all(unmet.iter().map(|literal| f.literal(literal))));
        }
        Answer::Undecided(doubts.into_iter().next().unwrap_or_default())
    }

    /// An axiom that would be too costly to state for every atom beforehand.
    fn lemma(&self, goal: Formula, Conflict { group, literals }: &Conflict) -> Option<Formula> {
        let f = self.formulas;
        let value_of = |fact: &Fact| {
            literals.iter().find_map(|(atom, holds)| match &**atom {
                Atom::Equals(own, text) if *holds && own == fact => Some((*fact, text)),
                _ => None,
            })
        };
        let Some(values) = group.iter().map(value_of).collect::<Option<Vec<_>>>() else {
            return (*group == [Fact::Name]).then(|| enough_words(f, literals));
        };
        // Once its texts are given, all else about a group follows.
        let mut sample = Sample::default();
        values.iter().for_each(|(fact, text)| sample.set(*fact, Value::Text(String::clone(text))));
        let atoms = f.atoms_in(goal);
        let own = atoms
            .iter()
            .filter(|(_, atom)| is_in(group, atom) && !matches!(**atom, Atom::Number(_)));
        let mut follows: Vec<_> =
            own.filter_map(|(formula, atom)| Some(formula.is(sample.holds(atom)?))).collect();
        if *group == [Fact::Name] {
            let count = usize::try_from(sample.number(Fact::WordCount)).ok()?;
            let at_least = |count| f.atom(Atom::at_least(Fact::WordCount, count));
            follows.extend([at_least(count), !at_least(count + 1)]);
        }
        let given = values.iter().map(|(fact, text)| f.equals(*fact, text));
        Some(f.implies(f.all(given), f.all(follows)))
    }

    /// Drops each fact that the example can do without.
    fn simplify(
        &self,
        question: &Question,
        builder: &Builder,
        mut literals: Vec<Literal>,
        mut found: Box<(Case, Query)>,
    ) -> Box<(Case, Query)> {
        let of_element = GROUPS.iter().copied().flatten().filter(|fact| **fact >= Fact::HasElement);
        let element: Vec<_> = of_element.copied().collect();
        for group in [element.as_slice()].into_iter().chain(GROUPS.iter().copied()) {
            let fewer: Vec<_> = literals.iter().filter(|l| !is_in(group, &l.0)).cloned().collect();
            if fewer.len() < literals.len()
                && let Some(simpler) =
                    builder.build(&fewer).ok().and_then(|s| self.replay(question, &s))
            {
                (literals, found) = (fewer, simpler);
            }
        }
        found
    }

    /// Rebuilds the request from its URLs, and keeps it only if it is what was asked for.
    fn replay(&self, question: &Question, sample: &Sample) -> Option<Box<(Case, Query)>> {
        let case = case_of(sample, question.action)?;
        let query = case.query(question.action).ok()?;
        let real = Sample::of(&query);
        self.formulas.reasons(question.scope, &|_, atom| real.holds(atom) == Some(true))?;
        (question.confirm)(&query).then(|| Box::new((case, query)))
    }
}

/// The sample, and changes to it that often decide a condition which is not modelled.
fn variations(sample: Sample) -> impl Iterator<Item = Sample> {
    let own = format!("www.{}", sample.text(Fact::Host(Place::Resource)));
    let set = |host: &str| Value::Set(BTreeSet::from([host.to_owned()]));
    let changes = [
        vec![],
        vec![(Fact::HasRead, set(&own))],
        vec![(Fact::HasRead, set("unlisted.example"))],
        vec![(Fact::Carries, set("unlisted.example"))],
        vec![(Fact::HasRead, set(&own)), (Fact::Carries, set(&own))],
        vec![(Fact::Name, Value::Text("zq".to_owned()))],
        vec![(Fact::Fragment, Value::Text(sample.text(Fact::Path).to_owned()))],
    ];
    changes.into_iter().map(move |changes| {
        let mut changed = sample.clone();
        changes.into_iter().for_each(|(fact, value)| changed.set(fact, value));
        changed
    })
}

fn doubt(literals: &[Literal]) -> String {
    let unmodelled = literals.iter().find_map(|(atom, _)| match &**atom {
        Atom::Unmodelled(_, rule) => Some(format!("a condition of {rule} is not modelled")),
        _ => None,
    });
    let otherwise = "the solver found requests that could be neither built nor ruled out";
    unmodelled.unwrap_or_else(|| otherwise.to_owned())
}
