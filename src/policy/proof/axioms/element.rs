//! An element's words and terms come from its texts.

use std::collections::BTreeSet;

use crate::policy::element::{MAX_RUN, terms, words};
use crate::policy::proof::fact::{Atom, Fact, Glob};
use crate::policy::proof::formula::{FALSE, Formula, Formulas, Literal};

pub fn axioms(f: &Formulas, atoms: &[&Atom]) -> Vec<Formula> {
    let known: BTreeSet<&Atom> = atoms.iter().copied().collect();
    let counts = atoms.iter().any(|atom| atom.fact() == Some(Fact::WordCount));
    let name_globs: Vec<_> = atoms
        .iter()
        .filter_map(|atom| if let Atom::Like(Fact::Name, glob) = atom { Some(glob) } else { None })
        .collect();
    let mut axioms = Vec::new();
    for &atom in atoms {
        let mut implied = consequences(atom);
        if let Atom::Has(Fact::Words | Fact::Terms, text) | Atom::Equals(Fact::FirstWord, text) =
            atom
        {
            let is_inside = |glob: &&&Glob| {
                glob.first.is_empty()
                    && glob.last.is_empty()
                    && words(text).any(|w| glob.matches(w))
            };
            implied.extend(
                name_globs.iter().filter(is_inside).map(|&g| Atom::Like(Fact::Name, g.clone())),
            );
        }
        let is_wanted =
            |other: &Atom| known.contains(other) || counts && matches!(other, Atom::Number(_));
        let mut implied: Vec<_> =
            implied.into_iter().filter(is_wanted).map(|a| f.atom(a)).collect();
        implied.extend((!is_possible(atom)).then_some(FALSE));
        if !implied.is_empty() {
            axioms.push(f.implies(f.atom(atom.clone()), f.all(implied)));
        }
    }
    if atoms.iter().any(|atom| says_no_words(atom)) {
        let none = !f.atom(Atom::at_least(Fact::WordCount, 1));
        axioms.extend(
            atoms
                .iter()
                .filter(|atom| says_no_words(atom))
                .map(|&a| f.iff(f.atom(a.clone()), none)),
        );
    }
    axioms
}

/// A name has at least as many words as these literals give it.
pub fn enough_words(f: &Formulas, literals: &BTreeSet<Literal>) -> Formula {
    let (mut premises, mut all) = (Vec::new(), BTreeSet::new());
    for literal in literals.iter().filter(|(_, holds)| *holds) {
        premises.push(f.literal(literal));
        all.extend(
            consequences(&literal.0).into_iter().filter(|a| matches!(a, Atom::Has(Fact::Words, _))),
        );
    }
    f.implies(f.all(premises), f.atom(Atom::at_least(Fact::WordCount, all.len())))
}

fn says_no_words(atom: &Atom) -> bool {
    match atom {
        Atom::Equals(Fact::FirstWord, word) => word.is_empty(),
        Atom::Within(Fact::Words | Fact::Terms, members) => members.is_empty(),
        _ => false,
    }
}

fn is_possible(atom: &Atom) -> bool {
    let is_lower = |text: &str| !text.contains(|c: char| c.is_ascii_uppercase());
    match atom {
        Atom::Has(Fact::Words, word) => is_lower(word) && words(word).eq([word.as_str()]),
        Atom::Has(Fact::Terms | Fact::TermsAround, term) => {
            is_lower(term) && terms(term).contains(term)
        }
        _ => true,
    }
}

fn consequences(atom: &Atom) -> Vec<Atom> {
    let has =
        |set, texts: BTreeSet<String>| texts.into_iter().map(move |text| Atom::Has(set, text));
    let in_name = |text: &str| -> Vec<Atom> {
        let own: Vec<_> = words(text).map(str::to_owned).collect();
        let count = Atom::at_least(Fact::WordCount, own.len());
        has(Fact::Words, own.into_iter().collect())
            .chain(has(Fact::Terms, terms(text)))
            .chain([count])
            .collect()
    };
    let around = |text: &str| has(Fact::TermsAround, terms(text));
    match atom {
        Atom::Has(Fact::Words, word) | Atom::Equals(Fact::FirstWord | Fact::Name, word) => {
            in_name(word)
        }
        // A short term may be a run inside a word of a script without spaces.
        Atom::Has(Fact::Terms, run) if !run.contains(' ') && run.chars().count() <= MAX_RUN => {
            has(Fact::Terms, terms(run)).chain([Atom::at_least(Fact::WordCount, 1)]).collect()
        }
        Atom::Has(Fact::Terms, phrase) => in_name(phrase),
        Atom::Has(Fact::TermsAround, text)
        | Atom::Equals(Fact::Ticked | Fact::Heading | Fact::Dialog, text) => around(text).collect(),
        Atom::Like(Fact::Name, glob) => {
            let whole = whole_words(glob);
            let first = whole.first().and_then(|start| words(start).next());
            let first = first.map(|word| Atom::Equals(Fact::FirstWord, word.to_owned()));
            whole.iter().flat_map(|text| in_name(text)).chain(first).collect()
        }
        Atom::Like(Fact::Ticked | Fact::Heading | Fact::Dialog, glob) => {
            whole_words(glob).into_iter().flat_map(around).collect()
        }
        _ => Vec::new(),
    }
}

/// Each piece of the glob, less the words that a wildcard could lengthen.
fn whole_words(glob: &Glob) -> Vec<&str> {
    let first = glob.first.trim_end_matches(char::is_alphanumeric);
    let middle = glob.middle.iter().map(|piece| piece.trim_matches(char::is_alphanumeric));
    let last = glob.last.trim_start_matches(char::is_alphanumeric);
    [first].into_iter().chain(middle).chain([last]).collect()
}
