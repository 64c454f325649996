//! Finds real values that satisfy a solver's literals: a host that parses, a path in normal form,
//! a name that has the right words.

use std::collections::{BTreeMap, BTreeSet};

use super::fact::{Atom, Fact, Glob, Place};
use super::formula::Literal;
use super::rules::INSPECT;
use super::sample::{Sample, Value};
use crate::catalog::NAMES;
use crate::model::client::ClientName;
use crate::model::web::Host;
use crate::policy::action::Action;
use crate::policy::case::{has_tab, usual_tool};
use crate::policy::element::word_count;
use crate::policy::path;
use crate::sanitize::fold;

use Place::{Destination, Resource, Top};

/// Facts that constrain each other, and so are chosen together.
pub const GROUPS: &[&[Fact]] = &[
    &[Fact::Client],
    &[Fact::Tool],
    &[Fact::Profile],
    &[Fact::OwnTab],
    &[Fact::HasTop],
    &[Fact::Host(Resource), Fact::Host(Top), Fact::Host(Destination)],
    &[Fact::Scheme(Resource), Fact::Scheme(Top), Fact::Scheme(Destination)],
    &[Fact::Port(Resource), Fact::Port(Top), Fact::Port(Destination)],
    &[Fact::Path],
    &[Fact::Fragment],
    &[Fact::Ambiguous],
    &[Fact::Method],
    &[Fact::Target],
    &[Fact::HasRead],
    &[Fact::Carries],
    &[Fact::HasElement],
    &[Fact::Role],
    &[Fact::Secret],
    &[Fact::Submits],
    &[Fact::Script],
    &[Fact::Link],
    &[Fact::Key],
    &[Fact::FormMethod],
    &[Fact::Address],
    &[Fact::Name],
    &[Fact::Ticked, Fact::Heading, Fact::Dialog],
];

/// For one group.
const MAX_TRIES: usize = 2_000;
const MAX_PADDING: usize = 2_000;
/// What is tried in place of a wildcard.
const FILLERS: [&str; 7] = ["", "a", " ", " zq ", "zq", "1", "1.1"];
const HOSTS: [&str; 6] =
    ["example.com", "example.org", "unlisted.example", "localhost", "app.localhost", "zq.internal"];

pub struct Builder<'a> {
    pub action: Action,
    /// The solver's own choice of ports and word count.
    pub numbers: &'a BTreeMap<Fact, i64>,
}

/// No values were found for the group that satisfy all of these literals.
pub struct Conflict {
    pub group: &'static [Fact],
    pub literals: BTreeSet<Literal>,
}

impl Builder<'_> {
    pub fn build(&self, literals: &[Literal]) -> Result<Sample, Conflict> {
        let mut sample = Sample::default();
        for group in GROUPS {
            let own: Vec<_> = literals.iter().filter(|(atom, _)| is_in(group, atom)).collect();
            let mut unmet = BTreeSet::new();
            if !self.choose(group, &own, &mut sample, &mut unmet, &mut { MAX_TRIES }) {
                unmet.extend(own.into_iter().filter(|(_, holds)| *holds).cloned());
                return Err(Conflict { group, literals: unmet });
            }
        }
        Ok(sample)
    }

    fn choose(
        &self,
        facts: &[Fact],
        literals: &[&Literal],
        sample: &mut Sample,
        unmet: &mut BTreeSet<Literal>,
        tries: &mut usize,
    ) -> bool {
        let Some((&fact, rest)) = facts.split_first() else { return true };
        let settled: Vec<_> = literals.iter().filter(|(atom, _)| is_in(&[fact], atom)).collect();
        for value in self.values(fact, literals, sample) {
            let Some(fewer) = tries.checked_sub(1) else { break };
            *tries = fewer;
            sample.set(fact, value);
            match settled.iter().find(|(atom, holds)| sample.holds(atom) == Some(!holds)) {
                Some(literal) => drop(unmet.insert(Literal::clone(literal))),
                None if self.choose(rest, literals, sample, unmet, tries) => return true,
                None => {}
            }
        }
        false
    }

    /// The plainest comes first.
    fn values(&self, fact: Fact, literals: &[&Literal], sample: &Sample) -> Vec<Value> {
        let wanted: Vec<&Atom> = literals.iter().filter(|l| l.1).map(|l| &*l.0).collect();
        let flags = |usual: bool| vec![Value::Flag(usual), Value::Flag(!usual)];
        match fact {
            Fact::HasTop => flags(self.action != INSPECT && has_tab(sample.text(Fact::Tool))),
            Fact::OwnTab | Fact::Ambiguous | Fact::HasElement => flags(false),
            Fact::Secret | Fact::Submits | Fact::Script | Fact::Link => flags(false),
            Fact::Port(place) => {
                let usual = if sample.text(Fact::Scheme(place)) == "http" { 80 } else { 443 };
                let own = (place != Resource).then(|| sample.number(fact.at(Resource)));
                let ports =
                    own.into_iter().chain([usual, 8080]).chain(self.numbers.get(&fact).copied());
                ports.filter(|port| u16::try_from(*port).is_ok()).map(Value::Number).collect()
            }
            Fact::HasRead | Fact::Carries => host_sets(&wanted, sample.text(Fact::Host(Resource))),
            _ => {
                let mut texts = self.usual(fact, sample);
                if !literals.is_empty() {
                    texts.extend(self.suggested(fact, &wanted, sample));
                }
                let mut seen = BTreeSet::new();
                let normal = texts.iter().filter_map(|text| self.normal(fact, text));
                normal.filter(|text| seen.insert(text.clone())).map(Value::Text).collect()
            }
        }
    }

    fn usual(&self, fact: Fact, sample: &Sample) -> Vec<String> {
        let texts = match fact {
            Fact::Client => vec!["cli", "unlisted-client"],
            Fact::Tool => [usual_tool(self.action)].iter().chain(NAMES).copied().collect(),
            Fact::Profile => vec!["default", "unlisted-profile"],
            Fact::Host(Resource) => HOSTS.iter().take(1).copied().collect(),
            Fact::Host(_) => vec![sample.text(fact.at(Resource))],
            Fact::Scheme(Resource) => vec!["https", "http"],
            Fact::Scheme(_) => vec![sample.text(fact.at(Resource)), "https", "http"],
            Fact::Method => vec!["POST", "GET", "PUT", "PATCH", "DELETE", "OPTIONS"],
            Fact::Path | Fact::Target => vec!["/", "/zq"],
            _ => vec!["", "zq"],
        };
        texts.into_iter().map(str::to_owned).collect()
    }

    fn suggested(&self, fact: Fact, wanted: &[&Atom], sample: &Sample) -> Vec<String> {
        // What is asked of one origin's host may be what another needs.
        let is_about = |other: &Fact| match fact {
            Fact::Host(_) => true,
            Fact::Ticked | Fact::Heading | Fact::Dialog if *other == Fact::TermsAround => true,
            _ => other.source() == fact,
        };
        let (mut exact, mut globs, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        for atom in wanted {
            match atom {
                Atom::Equals(Fact::FirstWord, word) => globs.push(Glob::around(word, "")),
                Atom::Like(Fact::FirstWord, glob) => globs.push(Glob::around(&fill(glob, "a"), "")),
                Atom::Equals(other, text) if is_about(other) => exact.push(text.clone()),
                Atom::Like(other, glob) if is_about(other) => globs.push(glob.clone()),
                Atom::Has(other, member) if is_about(other) => parts.push(member.clone()),
                Atom::Within(_, members) => exact.extend(members.iter().take(20).cloned()),
                Atom::Requested(pattern) => {
                    let address = &pattern.0.address;
                    let plain = address.replacen("/*/", "/", 1).replace('*', "");
                    exact.extend([format!("{plain}/zq"), format!("{plain}?zq")]);
                    exact.insert(0, plain);
                    exact.extend(["", "/zq"].map(|end| address.replace('*', "zq") + end));
                    globs.push(address_glob(address));
                }
                _ => {}
            }
        }
        match fact {
            Fact::Host(place) => {
                exact.extend(parts);
                exact.extend(
                    (place != Resource).then(|| sample.text(Fact::Site(Resource)).to_owned()),
                );
                hosts(exact, &globs)
            }
            Fact::Name => self.names(exact, &globs, &parts),
            Fact::Target => {
                let joined = ["/", "/zq/"].map(|filler| merged(&globs, &[], filler)).to_vec();
                [exact, joined, instances(&globs, &[])].concat()
            }
            _ => [exact, instances(&globs, &parts), instances(&globs, &[])].concat(),
        }
    }

    fn names(&self, exact: Vec<String>, globs: &[Glob], parts: &[String]) -> Vec<String> {
        // In a script without spaces, a term need not be a word.
        let embedded: Vec<_> = parts.iter().map(|part| format!("字{part}")).collect();
        let short = [exact, instances(globs, parts), instances(globs, &embedded)].concat();
        let count = self.numbers.get(&Fact::WordCount).and_then(|n| usize::try_from(*n).ok());
        let counts =
            (1..=8).chain(count).chain([MAX_PADDING]).filter(|count| *count <= MAX_PADDING);
        let least = parts.iter().map(|part| word_count(part)).sum::<usize>()
            + globs.iter().map(|glob| word_count(&fill(glob, " "))).sum::<usize>();
        let padded = counts.flat_map(|count| {
            let padding = vec!["zq".to_owned(); count.saturating_sub(least)];
            [[parts, &padding].concat(), [&padding, parts].concat()]
                .map(|parts| merged(globs, &parts, " "))
        });
        short.into_iter().chain(padded).collect()
    }

    /// The text as the gateway would give it. `None` if the fact cannot have it.
    fn normal(&self, fact: Fact, text: &str) -> Option<String> {
        let rooted = || format!("/{}", text.strip_prefix('/').unwrap_or(text));
        match fact {
            Fact::Client => text.parse::<ClientName>().ok().map(|_| text.to_owned()),
            Fact::Tool => NAMES.contains(&text).then(|| text.to_owned()),
            Fact::Scheme(_) => matches!(text, "http" | "https").then(|| text.to_owned()),
            Fact::Profile | Fact::Method => Some(text.to_owned()),
            Fact::Host(_) => {
                let host = text.parse::<Host>().ok()?.to_string();
                (!host.split('.').any(str::is_empty)).then_some(host)
            }
            Fact::Path | Fact::Fragment if self.action == INSPECT => Some(String::new()),
            Fact::Path => Some(path::normalize(&rooted())),
            Fact::Fragment => Some(path::normalize(text)),
            Fact::Target => Some(rooted()),
            _ => Some(fold(text)),
        }
    }
}

pub fn is_in(group: &[Fact], atom: &Atom) -> bool {
    atom.fact().is_some_and(|fact| group.contains(&fact.source()))
}

fn hosts(named: Vec<String>, globs: &[Glob]) -> Vec<String> {
    let matching = instances(globs, &[]);
    let under = |domain: &String| {
        let own = [domain.clone(), format!("www.{domain}"), format!("zq.{domain}")];
        let inside = [globs, &[Glob::around("", &format!(".{domain}"))]].concat();
        own.into_iter().chain(if globs.is_empty() { Vec::new() } else { instances(&inside, &[]) })
    };
    let completed = |end: &str| matching.iter().map(|host| format!("{host}{end}")).collect();
    let fallbacks = HOSTS.map(str::to_owned).to_vec();
    let named = named.iter().flat_map(under).collect();
    [named, fallbacks, matching.clone(), completed(".example"), completed(".localhost")].concat()
}

fn host_sets(wanted: &[&Atom], own: &str) -> Vec<Value> {
    // A request's own host is in these sets only as another's parent.
    let reachable = |host: &str| if host == own { format!("www.{host}") } else { host.to_owned() };
    let (mut needed, mut extras) = (BTreeSet::new(), vec!["unlisted.example", "unlisted.test"]);
    for atom in wanted {
        match atom {
            Atom::Has(_, host) => drop(needed.insert(reachable(host))),
            Atom::Within(_, hosts) => extras.extend(hosts.iter().map(String::as_str)),
            _ => {}
        }
    }
    let with = |extra: &&str| needed.iter().cloned().chain([reachable(extra)]).collect();
    [needed.clone()].into_iter().chain(extras.iter().map(with)).map(Value::Set).collect()
}

/// Texts that may match all the globs and hold all the parts.
fn instances(globs: &[Glob], parts: &[String]) -> Vec<String> {
    let own = |filler| {
        let alone = globs.iter().filter(|_| parts.is_empty()).map(move |glob| fill(glob, filler));
        alone.chain([merged(globs, parts, filler)])
    };
    let singly = parts.iter().filter(|_| globs.is_empty()).cloned();
    singly.chain(FILLERS.into_iter().flat_map(own)).collect()
}

/// The longest start, every middle piece and part, and the longest end.
fn merged(globs: &[Glob], parts: &[String], filler: &str) -> String {
    let longest = |end: fn(&Glob) -> &String| globs.iter().map(end).max_by_key(|text| text.len());
    let [first, last] = [longest(|glob| &glob.first), longest(|glob| &glob.last)];
    let middle = globs.iter().flat_map(|glob| &glob.middle).chain(parts).cloned().collect();
    let [first, last] = [first, last].map(|end| end.cloned().unwrap_or_default());
    fill(&Glob { first, middle, last }, filler)
}

fn fill(glob: &Glob, filler: &str) -> String {
    glob.pieces().collect::<Vec<_>>().join(filler)
}

/// What lies below an address is covered too.
fn address_glob(address: &str) -> Glob {
    let mut pieces = address.split('*').map(str::to_owned);
    let (first, mut middle) = (pieces.next().unwrap_or_default(), pieces.collect::<Vec<_>>());
    middle.retain(|piece| !piece.is_empty());
    Glob { first, middle, last: String::new() }
}
