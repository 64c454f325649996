//! One request's facts, in the form that atoms speak of.

use std::collections::{BTreeMap, BTreeSet};
use std::iter;

use cedar_policy_symcc::term::{Term, TermPrim};

use super::fact::{Atom, Fact, NUMBERS, Place, arithmetic};
use crate::model::web::{Host, Origin};
use crate::policy::Query;
use crate::policy::element::{terms, word_count, words};
use crate::policy::request::lineage;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Flag(bool),
    Text(String),
    Number(i64),
    Set(BTreeSet<String>),
}

/// A fact that was never set is false, empty or zero.
#[derive(Clone, Debug, Default)]
pub struct Sample(BTreeMap<Fact, Value>);

/// In the order of `Element::texts`.
pub const ELEMENT_TEXTS: [Fact; 8] = [
    Fact::Role,
    Fact::Name,
    Fact::Key,
    Fact::Dialog,
    Fact::Heading,
    Fact::Ticked,
    Fact::FormMethod,
    Fact::Address,
];

impl Sample {
    pub fn of(query: &Query) -> Self {
        let mut sample = Self::default();
        let request = query.request.as_ref();
        let origins = [query.origin.as_ref(), query.top.as_ref(), request.map(|r| r.url.origin())];
        for (place, origin) in
            [Place::Resource, Place::Top, Place::Destination].into_iter().zip(origins)
        {
            origin.into_iter().for_each(|origin| sample.set_origin(place, origin));
        }
        let element = query.element.clone().unwrap_or_default();
        let target = request.map(|request| &request.url.as_url()[url::Position::BeforePath..]);
        let texts = [
            (Fact::Client, query.client.as_str()),
            (Fact::Tool, &query.tool),
            (Fact::Profile, &query.profile),
            (Fact::Path, &query.path),
            (Fact::Fragment, &query.fragment),
            (Fact::Method, request.map_or("", |request| &request.method)),
            (Fact::Target, target.unwrap_or_default()),
        ];
        for (fact, text) in texts.into_iter().chain(ELEMENT_TEXTS.into_iter().zip(element.texts()))
        {
            sample.set(fact, Value::Text(text.to_owned()));
        }
        for (fact, holds) in [
            (Fact::OwnTab, query.own_tab),
            (Fact::HasTop, query.top.is_some()),
            (Fact::Ambiguous, query.undecidable_path),
            (Fact::HasElement, query.element.is_some()),
            (Fact::Secret, element.secret),
            (Fact::Submits, element.submits),
            (Fact::Script, element.script),
            (Fact::Link, element.link),
        ] {
            sample.set(fact, Value::Flag(holds));
        }
        for (fact, hosts) in [(Fact::HasRead, &query.has_read), (Fact::Carries, &query.carries)] {
            sample.set(fact, Value::Set(hosts.iter().map(Host::to_string).collect()));
        }
        sample
    }

    /// Also sets the facts that derive from it.
    pub fn set(&mut self, fact: Fact, value: Value) {
        self.0.insert(fact, value);
        let text = self.text(fact).to_owned();
        let derived = match fact {
            Fact::Host(place) => {
                text.parse().map(|host| self.of_host(place, host)).unwrap_or_default()
            }
            Fact::Name => vec![
                (Fact::Words, Value::Set(words(&text).map(str::to_owned).collect())),
                (Fact::Terms, Value::Set(terms(&text))),
                (Fact::FirstWord, Value::Text(words(&text).next().unwrap_or_default().to_owned())),
                (Fact::WordCount, Value::Number(word_count(&text).try_into().unwrap_or(i64::MAX))),
            ],
            Fact::Ticked | Fact::Heading | Fact::Dialog => {
                let texts = [Fact::Ticked, Fact::Heading, Fact::Dialog].map(|fact| self.text(fact));
                vec![(Fact::TermsAround, Value::Set(texts.into_iter().flat_map(terms).collect()))]
            }
            Fact::HasRead | Fact::Carries => {
                let own = self.text(Fact::Host(Place::Resource));
                let others = self.members(fact).filter(|host| *host != own);
                let lineages = others.flat_map(str::parse).flat_map(|host| lineage(&host));
                vec![(fact, Value::Set(lineages.map(|host| host.to_string()).collect()))]
            }
            _ => Vec::new(),
        };
        self.0.extend(derived);
    }

    fn set_origin(&mut self, place: Place, origin: &Origin) {
        self.set(Fact::Host(place), Value::Text(origin.host().to_string()));
        self.set(Fact::Scheme(place), Value::Text(origin.scheme().to_owned()));
        self.set(Fact::Port(place), Value::Number(origin.port().into()));
    }

    fn of_host(&self, place: Place, host: Host) -> Vec<(Fact, Value)> {
        let mut facts = vec![
            (Fact::Site(place), Value::Text(host.site().to_string())),
            (Fact::Local(place), Value::Flag(host.is_local())),
        ];
        if place == Place::Destination {
            let site = self.text(Fact::Site(Place::Resource));
            facts.push((Fact::OnSite, Value::Flag(host.is_within(site))));
        }
        let domains = iter::successors(Some(host), Host::parent).map(|host| host.to_string());
        facts.push((Fact::Domains(place), Value::Set(domains.collect())));
        facts
    }

    pub fn flag(&self, fact: Fact) -> bool {
        self.0.get(&fact) == Some(&Value::Flag(true))
    }

    pub fn text(&self, fact: Fact) -> &str {
        if let Some(Value::Text(text)) = self.0.get(&fact) { text } else { "" }
    }

    pub fn number(&self, fact: Fact) -> i64 {
        if let Some(Value::Number(number)) = self.0.get(&fact) { *number } else { 0 }
    }

    pub fn members(&self, fact: Fact) -> impl Iterator<Item = &str> {
        let set = if let Some(Value::Set(set)) = self.0.get(&fact) { Some(set) } else { None };
        set.into_iter().flatten().map(String::as_str)
    }

    /// `None` for an atom that is not modelled.
    pub fn holds(&self, atom: &Atom) -> Option<bool> {
        Some(match atom {
            Atom::Flag(fact) => self.flag(*fact),
            Atom::Equals(fact, text) => self.text(*fact) == text,
            Atom::Like(fact, glob) => glob.matches(self.text(*fact)),
            Atom::Has(fact, member) => self.members(*fact).any(|each| each == member),
            Atom::Within(fact, all) => self.members(*fact).all(|each| all.contains(each)),
            Atom::SameAsTop(fact) => self.text(*fact) == self.text(fact.at(Place::Top)),
            Atom::Number(term) => match self.calculate(term)? {
                Term::Prim(TermPrim::Bool(holds)) => holds,
                _ => return None,
            },
            Atom::Requested(pattern) => {
                let url = format!("https://any.invalid{}", self.text(Fact::Target));
                pattern.0.matches_address(&url.parse().ok()?)
            }
            Atom::Unmodelled(..) => return None,
        })
    }

    fn calculate(&self, term: &Term) -> Option<Term> {
        match term {
            Term::App { op, args, .. } => {
                let operands: Option<Vec<_>> = args.iter().map(|arg| self.calculate(arg)).collect();
                arithmetic(op, &operands?)
            }
            Term::Var(_) => {
                Some(self.number(NUMBERS.into_iter().find(|fact| fact.number() == *term)?).into())
            }
            _ => Some(term.clone()),
        }
    }
}
