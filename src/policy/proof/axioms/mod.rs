//! What is true of every real request, and a solver cannot know.
//!
//! A missing axiom costs only an "undecided". A wrong one would prove what is false.

mod element;
mod hosts;

use std::collections::{BTreeMap, BTreeSet};

use super::fact::{Atom, Fact, Glob, NUMBERS};
use super::formula::{Formula, Formulas};
use super::rules::INSPECT;
use super::sample::ELEMENT_TEXTS;
use crate::catalog::NAMES;
use crate::model::client::ClientName;
use crate::model::web::Host;
use crate::policy::action::Action;
use crate::policy::request::lineage;

pub use self::element::enough_words;

/// More than a message from the extension can hold.
const MAX_WORDS: usize = 1 << 32;

/// The axioms about the goal's atoms. Each step also covers the atoms that earlier ones brought in.
pub fn axioms(f: &Formulas, goal: Formula, action: Action) -> Formula {
    let mut all = vec![goal];
    type Step<'a> = &'a dyn Fn(&[&Atom]) -> Vec<Formula>;
    let steps: [Step; 6] = [
        &|atoms| hosts::axioms(f, atoms),
        &|atoms| element::axioms(f, atoms),
        &|atoms| sets(f, atoms),
        &|atoms| addresses(f, atoms),
        &|atoms| ranges(f, atoms, action),
        &|atoms| texts(f, atoms),
    ];
    for step in steps {
        let atoms = f.atoms_in(f.all(all.iter().copied()));
        all.extend(step(&atoms.iter().map(|(_, atom)| &**atom).collect::<Vec<_>>()));
    }
    f.all(all.into_iter().skip(1))
}

/// The values that a fact can have at all.
fn ranges(f: &Formulas, atoms: &[&Atom], action: Action) -> Vec<Formula> {
    let one_of = |fact, texts: &[&str]| f.any(texts.iter().map(|text| f.equals(fact, text)));
    let mut facts: BTreeSet<Fact> = atoms.iter().filter_map(|atom| atom.fact()).collect();
    if atoms.iter().any(|atom| matches!(atom, Atom::Number(_))) {
        facts.extend(NUMBERS);
    }
    let below = |fact, limit| {
        f.all([f.atom(Atom::at_least(fact, 0)), !f.atom(Atom::at_least(fact, limit))])
    };
    let range = |fact| match fact {
        Fact::Tool => Some(one_of(fact, NAMES)),
        Fact::Scheme(_) => Some(one_of(fact, &["http", "https"])),
        Fact::Path | Fact::Fragment if action == INSPECT => Some(f.equals(fact, "")),
        Fact::Path => Some(f.atom(Atom::Like(fact, Glob::around("/", "")))),
        Fact::Port(_) => Some(below(fact, 1 << 16)),
        Fact::WordCount => Some(below(fact, MAX_WORDS)),
        _ => None,
    };
    facts.into_iter().filter_map(range).collect()
}

/// A fact has one value, and only in its normal form.
fn texts(f: &Formulas, atoms: &[&Atom]) -> Vec<Formula> {
    let (mut axioms, mut values) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for &atom in atoms {
        let is_possible = match atom {
            Atom::Like(fact, glob) => glob.pieces().all(|piece| may_hold(*fact, piece)),
            Atom::Equals(fact, text) => {
                values.entry(*fact).or_default().push(f.equals(*fact, text));
                may_hold(*fact, text) && may_be(*fact, text)
            }
            _ => true,
        };
        axioms.extend((!is_possible).then(|| !f.atom(atom.clone())));
    }
    // The tree of domains already keeps hosts apart.
    values.retain(|fact, _| !matches!(fact, Fact::Host(_)));
    axioms.extend(values.values().map(|values| f.at_most_one(values)));
    axioms
}

fn may_hold(fact: Fact, piece: &str) -> bool {
    let has_capital = piece.contains(|c: char| c.is_ascii_uppercase());
    match fact {
        Fact::Path | Fact::Fragment => {
            !has_capital && !["//", "/./", ";", "\\"].iter().any(|gone| piece.contains(gone))
        }
        Fact::Host(_) | Fact::Site(_) => !has_capital && !piece.contains('/'),
        Fact::FirstWord => !has_capital && piece.chars().all(char::is_alphanumeric),
        _ if ELEMENT_TEXTS.contains(&fact) => !has_capital && !piece.contains("  "),
        _ => true,
    }
}

fn may_be(fact: Fact, text: &str) -> bool {
    match fact {
        Fact::Client => text.parse::<ClientName>().is_ok(),
        Fact::Host(_) | Fact::Site(_) => hosts::parse(text).is_some(),
        _ if ELEMENT_TEXTS.contains(&fact) => text.trim_matches(' ') == text,
        _ => true,
    }
}

/// A host that was read brings its parents, and `Within` agrees with the members.
fn sets(f: &Formulas, atoms: &[&Atom]) -> Vec<Formula> {
    let mut members = BTreeMap::<Fact, BTreeSet<String>>::new();
    for atom in atoms {
        match atom {
            Atom::Has(set, member) => drop(members.entry(*set).or_default().insert(member.clone())),
            Atom::Within(set, all) => members.entry(*set).or_default().extend(all.iter().cloned()),
            _ => {}
        }
    }
    let mut axioms = Vec::new();
    for (&set, named) in
        members.iter_mut().filter(|(set, _)| matches!(set, Fact::HasRead | Fact::Carries))
    {
        for host in named.clone().iter().filter_map(|name| hosts::parse(name)) {
            let line: Vec<Host> = lineage(&host).collect();
            for (child, parent) in line.iter().zip(line.iter().skip(1)) {
                axioms.push(f.implies(f.has(set, child.as_str()), f.has(set, parent.as_str())));
                named.insert(parent.to_string());
            }
        }
    }
    for &atom in atoms {
        let Atom::Within(set, allowed) = atom else { continue };
        let named = members.get(set).cloned().unwrap_or_default();
        let outside = named.difference(allowed).map(|member| !f.has(*set, member));
        let only_named = f.atom(Atom::Within(*set, named.clone()));
        axioms.push(f.iff(f.atom(atom.clone()), f.all(outside.chain([only_named]))));
    }
    axioms
}

/// What matches one `@request` pattern matches every wider one.
fn addresses(f: &Formulas, atoms: &[&Atom]) -> Vec<Formula> {
    let requested = |atom: &&'_ Atom| match atom {
        Atom::Requested(pattern) => Some((pattern.0.address.clone(), f.atom(Atom::clone(atom)))),
        _ => None,
    };
    let formulas: BTreeMap<_, _> = atoms.iter().filter_map(requested).collect();
    let patterns: Vec<_> = atoms
        .iter()
        .filter_map(
            |atom| if let Atom::Requested(pattern) = atom { Some(&pattern.0) } else { None },
        )
        .collect();
    let pairs = patterns
        .iter()
        .flat_map(|wide| wide.covered(&patterns).into_iter().map(move |narrow| (narrow, wide)));
    pairs
        .filter_map(|(narrow, wide)| {
            Some(f.implies(*formulas.get(&narrow.address)?, *formulas.get(&wide.address)?))
        })
        .collect()
}
