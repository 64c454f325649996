//! Boolean formulas over atoms. Equal formulas are stored once, so what two policy folders share
//! cancels out before any solver is asked.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Not;
use std::rc::Rc;

use super::fact::{Atom, Fact, Place};
use crate::model::web::Origin;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Formula {
    pub node: usize,
    pub negated: bool,
}

#[derive(Clone, Debug)]
pub enum Node {
    Atom(Rc<Atom>),
    All(Rc<[Formula]>),
}

/// An atom, and whether it holds.
pub type Literal = (Rc<Atom>, bool);

#[derive(Debug)]
pub struct Formulas {
    nodes: RefCell<Vec<Node>>,
    atoms: RefCell<BTreeMap<Rc<Atom>, usize>>,
    conjunctions: RefCell<HashMap<Rc<[Formula]>, usize>>,
}

pub const TRUE: Formula = Formula { node: 0, negated: false };
pub const FALSE: Formula = Formula { node: 0, negated: true };

impl Formula {
    /// This formula, or else its negation.
    pub fn is(self, holds: bool) -> Self {
        if holds { self } else { !self }
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}

impl Formulas {
    pub fn new() -> Self {
        let nodes = RefCell::new(vec![Node::All(Rc::new([]))]);
        Self { nodes, atoms: RefCell::default(), conjunctions: RefCell::default() }
    }

    pub fn node(&self, formula: Formula) -> Node {
        self.nodes.borrow().get(formula.node).cloned().unwrap_or(Node::All(Rc::new([])))
    }

    pub fn atom(&self, atom: Atom) -> Formula {
        let atom = Rc::new(atom);
        let mut atoms = self.atoms.borrow_mut();
        let node = *atoms.entry(atom.clone()).or_insert_with(|| self.push(Node::Atom(atom)));
        Formula { node, negated: false }
    }

    pub fn flag(&self, fact: Fact) -> Formula {
        self.atom(Atom::Flag(fact))
    }

    pub fn equals(&self, fact: Fact, text: &str) -> Formula {
        self.atom(Atom::Equals(fact, text.to_owned()))
    }

    pub fn has(&self, set: Fact, member: &str) -> Formula {
        self.atom(Atom::Has(set, member.to_owned()))
    }

    pub fn origin_is(&self, place: Place, origin: &Origin) -> Formula {
        self.all([
            self.equals(Fact::Host(place), origin.host().as_str()),
            self.equals(Fact::Scheme(place), origin.scheme()),
            self.atom(Atom::port_is(place, origin.port())),
        ])
    }

    pub fn literal(&self, (atom, holds): &Literal) -> Formula {
        self.atom(Atom::clone(atom)).is(*holds)
    }

    pub fn all(&self, parts: impl IntoIterator<Item = Formula>) -> Formula {
        let mut parts: Vec<_> = parts.into_iter().filter(|part| *part != TRUE).collect();
        parts.sort_unstable();
        parts.dedup();
        let opposed = parts.windows(2).any(|pair| matches!(pair, [a, b] if a.node == b.node));
        match parts.as_slice() {
            [] => TRUE,
            [only] => *only,
            [first, ..] if opposed || *first == FALSE => FALSE,
            _ => {
                let parts: Rc<[Formula]> = parts.into();
                let mut known = self.conjunctions.borrow_mut();
                let node =
                    known.entry(parts.clone()).or_insert_with(|| self.push(Node::All(parts)));
                Formula { node: *node, negated: false }
            }
        }
    }

    pub fn any(&self, parts: impl IntoIterator<Item = Formula>) -> Formula {
        !self.all(parts.into_iter().map(Not::not))
    }

    pub fn implies(&self, premise: Formula, conclusion: Formula) -> Formula {
        self.any([!premise, conclusion])
    }

    pub fn iff(&self, a: Formula, b: Formula) -> Formula {
        self.choose(a, b, !b)
    }

    pub fn choose(&self, test: Formula, then: Formula, otherwise: Formula) -> Formula {
        match (then, otherwise) {
            _ if then == otherwise => then,
            (TRUE, _) => self.any([test, otherwise]),
            (_, TRUE) => self.any([!test, then]),
            _ => self.any([self.all([test, then]), self.all([!test, otherwise])]),
        }
    }

    /// Its size is linear in their number.
    pub fn at_most_one(&self, parts: &[Formula]) -> Formula {
        self.at_most_one_and_any(parts).0
    }

    fn at_most_one_and_any(&self, parts: &[Formula]) -> (Formula, Formula) {
        if parts.len() < 2 {
            return (TRUE, self.any(parts.iter().copied()));
        }
        let (left, right) = parts.split_at(parts.len() / 2);
        let [(left, in_left), (right, in_right)] =
            [left, right].map(|p| self.at_most_one_and_any(p));
        (self.all([left, right, !self.all([in_left, in_right])]), self.any([in_left, in_right]))
    }

    /// What is left of the formula once that literal is known to hold.
    pub fn given(&self, formula: Formula, literal: Formula) -> Formula {
        let known = TRUE.is(!literal.negated);
        self.replace(formula, &mut HashMap::from([(literal.node, known)]))
    }

    fn replace(&self, formula: Formula, done: &mut HashMap<usize, Formula>) -> Formula {
        let new = match (done.get(&formula.node), self.node(formula)) {
            (Some(known), _) => *known,
            (None, Node::Atom(_)) => return formula,
            (None, Node::All(parts)) => self.all(parts.iter().map(|p| self.replace(*p, done))),
        };
        done.insert(formula.node, new);
        new.is(!formula.negated)
    }

    /// In the order of their creation.
    pub fn atoms_in(&self, formula: Formula) -> Vec<(Formula, Rc<Atom>)> {
        let (mut seen, mut atoms, mut stack) = (BTreeSet::new(), BTreeMap::new(), vec![formula]);
        while let Some(next) = stack.pop() {
            match self.node(next) {
                _ if !seen.insert(next.node) => {}
                Node::Atom(atom) => drop(atoms.insert(Formula { negated: false, ..next }, atom)),
                Node::All(parts) => stack.extend(parts.iter()),
            }
        }
        atoms.into_iter().collect()
    }

    /// The literals that the formula plainly demands. They may not be enough to make it hold.
    pub fn demands(&self, formula: Formula) -> Vec<Literal> {
        self.collect(
            formula,
            |formula, parts| if formula.negated { vec![] } else { parts.to_vec() },
        )
    }

    /// Few literals that make the formula hold, out of those that `value` gives. `None` if it does
    /// not hold.
    pub fn reasons(
        &self,
        formula: Formula,
        value: &dyn Fn(Formula, &Atom) -> bool,
    ) -> Option<Vec<Literal>> {
        let mut costs = HashMap::new();
        self.cost(formula, value, &mut costs)?;
        Some(self.collect(formula, |formula, parts| match formula.negated {
            false => parts.to_vec(),
            true => {
                let cost = |part: &Formula| Some((costs.get(&!*part).copied()??, !*part));
                parts.iter().filter_map(cost).min().map(|(_, part)| part).into_iter().collect()
            }
        }))
    }

    /// How much it takes to make the formula hold. An atom that holds costs more than one that
    /// does not, since an example has to spell it out.
    fn cost(
        &self,
        formula: Formula,
        value: &dyn Fn(Formula, &Atom) -> bool,
        costs: &mut HashMap<Formula, Option<u64>>,
    ) -> Option<u64> {
        if let Some(known) = costs.get(&formula) {
            return *known;
        }
        let cost = match (self.node(formula), formula.negated) {
            (Node::Atom(atom), false) => value(formula, &atom).then_some(100),
            (Node::Atom(atom), true) => (!value(!formula, &atom)).then_some(1),
            (Node::All(parts), false) => parts
                .iter()
                .try_fold(0, |sum, part| Some(self.cost(*part, value, costs)?.saturating_add(sum))),
            (Node::All(parts), true) => {
                parts.iter().filter_map(|part| self.cost(!*part, value, costs)).min()
            }
        };
        costs.insert(formula, cost);
        cost
    }

    fn collect(
        &self,
        formula: Formula,
        follow: impl Fn(Formula, &[Formula]) -> Vec<Formula>,
    ) -> Vec<Literal> {
        let (mut seen, mut literals, mut stack) = (BTreeSet::new(), Vec::new(), vec![formula]);
        while let Some(next) = stack.pop() {
            match self.node(next) {
                _ if !seen.insert(next) => {}
                Node::Atom(atom) => literals.push((atom, !next.negated)),
                Node::All(parts) => stack.extend(follow(next, &parts).into_iter().rev()),
            }
        }
        literals
    }

    fn push(&self, node: Node) -> usize {
        let mut nodes = self.nodes.borrow_mut();
        nodes.push(node);
        nodes.len() - 1
    }
}
