//! Restates the symbolic compiler's terms as formulas over the facts of a request.
//!
//! The compiler knows nothing of URLs, and puts long lists to the solver as operations on sets,
//! which are slow. Whatever has no exact restatement becomes an unmodelled atom.

use std::collections::{BTreeSet, HashMap};

use cedar_policy_core::ast::PatternElem;
use cedar_policy_symcc::op::Op;
use cedar_policy_symcc::term::{Term, TermPrim};
use cedar_policy_symcc::term_factory::eq;
use cedar_policy_symcc::term_type::TermType;

use super::fact::{Atom, Fact, Glob, Place, arithmetic};
use super::formula::{FALSE, Formula, Formulas, TRUE};
use super::symbolic::variables;
use crate::model::web::Origin;

/// The most values that one expression may take, through its `if`s.
const MAX_CASES: usize = 256;

pub struct Translator<'a> {
    pub formulas: &'a Formulas,
    pub approved: bool,
    pub gateway_port: u16,
    /// Gives a new unmodelled atom.
    pub unmodelled: &'a dyn Fn() -> Formula,
    pub memo: Memo,
}

/// By the address of a term's operands. Terms share parts, and as trees can be exponentially large.
#[derive(Default)]
pub struct Memo {
    truth: HashMap<usize, Formula>,
    defined: HashMap<usize, Formula>,
    cases: HashMap<usize, Cases>,
}

/// The values that a term takes, each with its condition.
type Cases = Vec<(Formula, Value)>;

#[derive(Clone, PartialEq)]
enum Value {
    Fact(Fact),
    Origin(Place),
    /// A string, or an entity's id.
    Text(String),
    Number(Term),
    /// A record, a list or a Boolean, as the rule spells it out.
    Term(Term),
    Unknown,
}

impl Translator<'_> {
    /// Of a Boolean term, or of an optional one where it is defined.
    pub fn truth(&mut self, term: &Term) -> Formula {
        match term {
            Term::Prim(TermPrim::Bool(value)) => TRUE.is(*value),
            Term::None(_) => FALSE,
            Term::Some(inner) => self.truth(inner),
            Term::Var(variable) => self.flag(&variable.id).unwrap_or_else(self.unmodelled),
            Term::App { op, args, .. } => {
                let key = args.as_ptr().addr();
                let known = self.memo.truth.get(&key).copied();
                let formula = known.unwrap_or_else(|| self.apply(term, op, args));
                self.memo.truth.insert(key, formula);
                formula
            }
            _ => (self.unmodelled)(),
        }
    }

    fn flag(&self, name: &str) -> Option<Formula> {
        let f = self.formulas;
        if let Some(Value::Origin(place)) = name.strip_suffix(".gateway").map(named) {
            let on_port = f.atom(Atom::port_is(place, self.gateway_port));
            return Some(f.all([f.flag(Fact::Local(place)), on_port]));
        }
        match named(name) {
            Value::Fact(fact) => Some(f.flag(fact)),
            _ => (name == "context.approved").then_some(TRUE.is(self.approved)),
        }
    }

    fn apply(&mut self, term: &Term, op: &Op, args: &[Term]) -> Formula {
        let f = self.formulas;
        match (op, args) {
            (Op::Not, [a]) => !self.truth(a),
            (Op::And, [a, b]) => f.all([self.truth(a), self.truth(b)]),
            (Op::Or, [a, b]) => f.any([self.truth(a), self.truth(b)]),
            (Op::Ite, [test, a, b]) => f.choose(self.truth(test), self.truth(a), self.truth(b)),
            (Op::OptionGet, [a]) => self.truth(a),
            (Op::Eq, [Term::App { op: Op::SetInter, args: sets, .. }, Term::Set { elts, .. }])
                if elts.is_empty() =>
            {
                !self.relate(sets, Self::intersect)
            }
            (Op::Eq, [a, b]) => self.equal_terms(a, b),
            (Op::SetMember, _) => self.relate(args, Self::member),
            (Op::SetSubset, _) => self.relate(args, Self::subset),
            (Op::StringLike(pattern), [text]) => {
                let pieces = pattern.get_elems().split(|elem| *elem == PatternElem::Wildcard);
                let pieces: Vec<String> = pieces.map(text_of).collect();
                self.for_each(text, |_, text| like(f, text, &pieces))
            }
            _ => self.for_each(term, |this, value| match value {
                Value::Term(inner) => Some(this.truth(inner)),
                Value::Number(comparison) => Some(compare(f, comparison.clone())),
                _ => None,
            }),
        }
    }

    /// Whether an optional term has a value.
    fn defined(&mut self, term: &Term) -> Formula {
        let Term::App { op, args, .. } = term else {
            return match term {
                Term::Some(_) => TRUE,
                Term::None(_) => FALSE,
                _ => (self.unmodelled)(),
            };
        };
        let key = args.as_ptr().addr();
        let formula = match (self.memo.defined.get(&key), op, args.as_slice()) {
            (Some(known), ..) => *known,
            (None, Op::Ite, [test, a, b]) => {
                self.formulas.choose(self.truth(test), self.defined(a), self.defined(b))
            }
            _ => (self.unmodelled)(),
        };
        self.memo.defined.insert(key, formula);
        formula
    }

    fn equal_terms(&mut self, a: &Term, b: &Term) -> Formula {
        let f = self.formulas;
        let (ty, has_a, has_b) = match a.type_of() {
            TermType::Option { ty } => (TermType::clone(&ty), self.defined(a), self.defined(b)),
            ty => (ty, TRUE, TRUE),
        };
        let same = match ty {
            _ if has_a == FALSE || has_b == FALSE => FALSE,
            TermType::Bool => f.iff(self.truth(a), self.truth(b)),
            TermType::Set { .. } => self.relate(&[a.clone(), b.clone()], |this, a, b| {
                Some(f.all([this.subset(a, b)?, this.subset(b, a)?]))
            }),
            _ => self.relate(&[a.clone(), b.clone()], Self::equal),
        };
        f.any([f.all([has_a, has_b, same]), f.all([!has_a, !has_b])])
    }

    fn equal(&mut self, a: &Value, b: &Value) -> Option<Formula> {
        let f = self.formulas;
        match (a, b) {
            (Value::Unknown | Value::Term(_), _) | (_, Value::Unknown | Value::Term(_)) => None,
            _ if a == b => Some(TRUE),
            (Value::Text(_), Value::Text(_)) => Some(FALSE),
            (Value::Fact(fact), Value::Text(text)) => Some(f.equals(*fact, text)),
            (Value::Origin(place), Value::Text(id)) => {
                let origin = id.parse::<Origin>().ok().filter(|origin| origin.to_string() == *id);
                Some(origin.map_or(FALSE, |origin| f.origin_is(*place, &origin)))
            }
            (Value::Text(_), _) => self.equal(b, a),
            (Value::Number(a), Value::Number(b)) => Some(compare(f, eq(a.clone(), b.clone()))),
            (Value::Origin(_), Value::Origin(_)) => {
                let [port, top] = [Place::Resource, Place::Top].map(|at| Fact::Port(at).number());
                let [host, scheme] = [Fact::Host, Fact::Scheme].map(|fact| fact(Place::Resource));
                let port = compare(f, eq(port, top));
                Some(f.all([same_as_top(f, host), same_as_top(f, scheme), port]))
            }
            (Value::Fact(a), Value::Fact(b)) if a.at(Place::Top) == b.at(Place::Top) => {
                Some(same_as_top(f, a.at(Place::Resource)))
            }
            _ => None,
        }
    }

    fn member(&mut self, item: &Value, set: &Value) -> Option<Formula> {
        let f = self.formulas;
        match (item, set) {
            (Value::Text(text), Value::Fact(set)) => Some(f.has(*set, text)),
            (_, Value::Term(Term::Set { elts, .. })) => {
                Some(f.any(elts.iter().map(|each| self.for_each(each, |t, v| t.equal(item, v)))))
            }
            _ => None,
        }
    }

    fn intersect(&mut self, a: &Value, b: &Value) -> Option<Formula> {
        let f = self.formulas;
        match (a, b) {
            (Value::Term(Term::Set { elts, .. }), other)
            | (other, Value::Term(Term::Set { elts, .. })) => {
                Some(f.any(elts.iter().map(|each| self.for_each(each, |t, v| t.member(v, other)))))
            }
            _ => None,
        }
    }

    fn subset(&mut self, a: &Value, b: &Value) -> Option<Formula> {
        let f = self.formulas;
        match (a, b) {
            (Value::Term(Term::Set { elts, .. }), _) => {
                Some(f.all(elts.iter().map(|each| self.for_each(each, |t, v| t.member(v, b)))))
            }
            (Value::Fact(set), Value::Term(Term::Set { elts, .. })) => {
                let texts: Option<BTreeSet<_>> = elts.iter().map(constant).collect();
                Some(f.atom(Atom::Within(*set, texts?)))
            }
            _ => None,
        }
    }

    /// Whether the test passes for the value that the term has.
    fn for_each(
        &mut self,
        term: &Term,
        mut test: impl FnMut(&mut Self, &Value) -> Option<Formula>,
    ) -> Formula {
        let f = self.formulas;
        let cases = self.cases(term);
        f.any(cases.iter().map(|(condition, value)| {
            f.all([*condition, test(self, value).unwrap_or_else(self.unmodelled)])
        }))
    }

    fn relate(
        &mut self,
        operands: &[Term],
        relation: impl Fn(&mut Self, &Value, &Value) -> Option<Formula>,
    ) -> Formula {
        let [a, b] = operands else { return (self.unmodelled)() };
        self.for_each(a, |this, a| Some(this.for_each(b, |this, b| relation(this, a, b))))
    }

    /// An optional term has no case where it is undefined. The compiler never uses it there.
    fn cases(&mut self, term: &Term) -> Cases {
        let value = match term {
            Term::None(_) => return Vec::new(),
            Term::Some(inner) => return self.cases(inner),
            Term::App { op, args, .. } if !matches!(op, Op::And | Op::Or | Op::Not) => {
                let key = args.as_ptr().addr();
                let known = self.memo.cases.get(&key).cloned();
                let cases = known.unwrap_or_else(|| self.cases_of(term, op, args));
                self.memo.cases.insert(key, cases.clone());
                return cases;
            }
            Term::Prim(TermPrim::Bitvec(_)) => Value::Number(term.clone()),
            Term::Prim(TermPrim::Ext(_)) => Value::Unknown,
            Term::Var(variable) if variable.ty != TermType::Bool => named(&variable.id),
            _ => constant(term).map_or_else(|| Value::Term(term.clone()), Value::Text),
        };
        vec![(TRUE, value)]
    }

    fn cases_of(&mut self, term: &Term, op: &Op, args: &[Term]) -> Cases {
        let f = self.formulas;
        let unknown = || vec![(TRUE, Value::Unknown)];
        let under = |outer: Formula, cases: Cases| {
            cases.into_iter().map(move |(inner, value)| (f.all([outer, inner]), value))
        };
        let mut cases = Vec::new();
        match (op, args) {
            (Op::OptionGet, [inner]) => return self.cases(inner),
            (Op::Ite, [test, a, b]) => {
                let test = self.truth(test);
                cases.extend(under(test, self.cases(a)).chain(under(!test, self.cases(b))));
            }
            (Op::RecordGet(name), [record]) => {
                for (condition, record) in self.cases(record) {
                    let field = match &record {
                        Value::Term(Term::Record(fields)) => fields.get(name),
                        _ => None,
                    };
                    cases.extend(under(condition, field.map_or_else(unknown, |t| self.cases(t))));
                }
            }
            (Op::Uuf(function), [entity]) => {
                cases.extend(self.cases(entity).into_iter().map(|(condition, entity)| {
                    let Value::Origin(place) = entity else { return (condition, Value::Unknown) };
                    let path = if place == Place::Top { "context.top" } else { "resource" };
                    match &function.out {
                        TermType::Set { .. } => (condition, Value::Fact(Fact::Domains(place))),
                        attributes => (condition, Value::Term(variables(path, attributes))),
                    }
                }));
            }
            (_, [a, rest @ ..]) if matches!(a.type_of(), TermType::Bitvec { .. }) => {
                let seconds = rest.first().map(|b| self.cases(b));
                for (condition, a) in self.cases(a) {
                    let Some(seconds) = &seconds else {
                        cases.push((condition, calculate(op, &[&a])));
                        continue;
                    };
                    let results = seconds.iter().map(|(also, b)| (*also, calculate(op, &[&a, b])));
                    cases.extend(under(condition, results.collect()));
                }
            }
            (Op::Eq | Op::SetMember | Op::SetSubset | Op::StringLike(_), _) => {
                return vec![(TRUE, Value::Term(term.clone()))];
            }
            _ => return unknown(),
        }
        merge(f, cases).unwrap_or_else(unknown)
    }
}

/// Joins the cases of one value. `None` if too many are left.
fn merge(f: &Formulas, cases: Cases) -> Option<Cases> {
    let mut merged: Cases = Vec::new();
    for (condition, value) in cases.into_iter().filter(|(condition, _)| *condition != FALSE) {
        // Comparing two terms of the compiler's can take exponential time.
        let is_same = |known: &Value| !matches!(known, Value::Term(_)) && *known == value;
        match merged.iter().position(|(_, known)| is_same(known)) {
            Some(at) => merged.get_mut(at).map(|(known, _)| *known = f.any([*known, condition]))?,
            None if merged.len() < MAX_CASES => merged.push((condition, value)),
            None => return None,
        }
    }
    Some(merged)
}

fn calculate(op: &Op, operands: &[&Value]) -> Value {
    let number = |value: &&Value| match value {
        Value::Number(term) => Some(term.clone()),
        _ => None,
    };
    let numbers: Option<Vec<_>> = operands.iter().map(number).collect();
    numbers.and_then(|numbers| arithmetic(op, &numbers)).map_or(Value::Unknown, Value::Number)
}

fn compare(f: &Formulas, comparison: Term) -> Formula {
    match comparison {
        Term::Prim(TermPrim::Bool(holds)) => TRUE.is(holds),
        open => f.atom(Atom::Number(open)),
    }
}

fn same_as_top(f: &Formulas, fact: Fact) -> Formula {
    match fact {
        Fact::Scheme(_) => f.iff(f.equals(fact, "https"), f.equals(fact.at(Place::Top), "https")),
        _ => f.atom(Atom::SameAsTop(fact)),
    }
}

fn like(f: &Formulas, text: &Value, pieces: &[String]) -> Option<Formula> {
    let glob = match pieces {
        [first, middle @ .., last] => {
            Some(Glob { first: first.clone(), middle: middle.to_vec(), last: last.clone() })
        }
        _ => None,
    };
    match (text, glob) {
        (Value::Text(text), Some(glob)) => Some(TRUE.is(glob.matches(text))),
        (Value::Text(text), None) => Some(TRUE.is(*text == pieces.concat())),
        (Value::Fact(fact), Some(glob)) => Some(f.atom(Atom::Like(*fact, glob))),
        (Value::Fact(fact), None) => Some(f.equals(*fact, &pieces.concat())),
        _ => None,
    }
}

fn text_of(elems: &[PatternElem]) -> String {
    let letter = |elem: &PatternElem| if let PatternElem::Char(c) = elem { Some(*c) } else { None };
    elems.iter().filter_map(letter).collect()
}

fn constant(term: &Term) -> Option<String> {
    match term {
        Term::Prim(TermPrim::String(text)) => Some(text.to_string()),
        Term::Prim(TermPrim::Entity(uid)) => Some(uid.id().unescaped().to_owned()),
        _ => None,
    }
}

fn named(variable: &str) -> Value {
    match (variable, Fact::named(variable)) {
        ("resource", _) => Value::Origin(Place::Resource),
        ("context.top", _) => Value::Origin(Place::Top),
        (_, Some(fact @ (Fact::Port(_) | Fact::WordCount))) => Value::Number(fact.number()),
        (_, fact) => fact.map_or(Value::Unknown, Value::Fact),
    }
}
