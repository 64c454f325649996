//! The facts of a request, and the simplest statements about them.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use cedar_policy_symcc::op::Op;
use cedar_policy_symcc::term::{Term, TermVar};
use cedar_policy_symcc::term_factory as factory;
use cedar_policy_symcc::term_type::TermType;
use cedar_policy_symcc::type_abbrevs::SIXTY_FOUR;

use crate::policy::request_pattern::RequestPattern;

/// The origins in a request. The destination is where a `send` goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Resource,
    Top,
    Destination,
}

/// In the order in which a sample's facts are chosen. Each derived one follows what it derives from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    Client,
    Tool,
    Profile,
    OwnTab,
    HasTop,
    Host(Place),
    Site(Place),
    Local(Place),
    /// The host and all its parents.
    Domains(Place),
    /// The destination lies within the resource's site.
    OnSite,
    Scheme(Place),
    Port(Place),
    Path,
    Fragment,
    /// The URL has too many readings to try.
    Ambiguous,
    /// Of a `send`.
    Method,
    /// The path and query of a `send`.
    Target,
    HasRead,
    Carries,
    HasElement,
    Role,
    Secret,
    Submits,
    Script,
    Link,
    Key,
    FormMethod,
    Address,
    Name,
    Words,
    Terms,
    FirstWord,
    WordCount,
    Ticked,
    Heading,
    Dialog,
    TermsAround,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    Flag(Fact),
    Equals(Fact, String),
    Like(Fact, Glob),
    /// The set has this member.
    Has(Fact, String),
    /// The set has no member but these.
    Within(Fact, BTreeSet<String>),
    /// The resource's host or site is the top-level page's too. The fact is the resource's.
    SameAsTop(Fact),
    /// A comparison of ports, word counts and constants.
    Number(Term),
    /// The target matches the pattern's address.
    Requested(ByAddress),
    /// A part of the named rule that is not modelled, and so may be true or false.
    Unmodelled(usize, String),
}

/// A `like` pattern, as the two or more texts around its wildcards.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Glob {
    pub first: String,
    pub middle: Vec<String>,
    pub last: String,
}

#[derive(Clone, Debug)]
pub struct ByAddress(pub RequestPattern);

pub const NUMBERS: [Fact; 4] = [
    Fact::Port(Place::Resource),
    Fact::Port(Place::Top),
    Fact::Port(Place::Destination),
    Fact::WordCount,
];

impl Fact {
    /// By the path that a rule takes to it.
    pub fn named(path: &str) -> Option<Self> {
        let (owner, name) = path.rsplit_once('.').unwrap_or(("", path));
        let place = if owner == "context.top" { Place::Top } else { Place::Resource };
        Some(match (owner, name) {
            ("", "principal") => Self::Client,
            ("context", "tool") => Self::Tool,
            ("context", "profile") => Self::Profile,
            ("context", "ownTab") => Self::OwnTab,
            ("context", "path") => Self::Path,
            ("context", "fragment") => Self::Fragment,
            ("context", "hasRead") => Self::HasRead,
            ("context", "carries") => Self::Carries,
            ("has context", "top") => Self::HasTop,
            ("has context", "element") => Self::HasElement,
            ("resource" | "context.top", "scheme") => Self::Scheme(place),
            ("resource" | "context.top", "host") => Self::Host(place),
            ("resource" | "context.top", "port") => Self::Port(place),
            ("resource" | "context.top", "site") => Self::Site(place),
            ("resource" | "context.top", "local") => Self::Local(place),
            ("context.element", "role") => Self::Role,
            ("context.element", "name") => Self::Name,
            ("context.element", "words") => Self::Words,
            ("context.element", "secret") => Self::Secret,
            ("context.element", "submits") => Self::Submits,
            ("context.element", "script") => Self::Script,
            ("context.element", "link") => Self::Link,
            ("context.element", "key") => Self::Key,
            ("context.element", "dialog") => Self::Dialog,
            ("context.element", "heading") => Self::Heading,
            ("context.element", "ticked") => Self::Ticked,
            ("context.element", "method") => Self::FormMethod,
            ("context.element", "address") => Self::Address,
            ("context.element", "terms") => Self::Terms,
            ("context.element", "termsAround") => Self::TermsAround,
            ("context.element", "wordCount") => Self::WordCount,
            ("context.element", "firstWord") => Self::FirstWord,
            _ => return None,
        })
    }

    /// The fact whose choice settles this one.
    pub fn source(self) -> Self {
        match self {
            Self::Site(place) | Self::Local(place) | Self::Domains(place) => Self::Host(place),
            Self::OnSite => Self::Host(Place::Destination),
            Self::Words | Self::Terms | Self::FirstWord | Self::WordCount => Self::Name,
            Self::TermsAround => Self::Dialog,
            _ => self,
        }
    }

    pub fn place(self) -> Option<Place> {
        match self.source() {
            Self::Host(place) | Self::Scheme(place) | Self::Port(place) => Some(place),
            _ => None,
        }
    }

    /// The same fact about another origin.
    pub fn at(self, place: Place) -> Self {
        match self {
            Self::Host(_) => Self::Host(place),
            Self::Site(_) => Self::Site(place),
            Self::Local(_) => Self::Local(place),
            Self::Domains(_) => Self::Domains(place),
            Self::Scheme(_) => Self::Scheme(place),
            Self::Port(_) => Self::Port(place),
            _ => self,
        }
    }

    /// The solver's variable for it.
    pub fn variable(self, ty: TermType) -> Term {
        TermVar { id: format!("{self:?}").into(), ty }.into()
    }

    pub fn number(self) -> Term {
        self.variable(TermType::Bitvec { n: SIXTY_FOUR })
    }
}

impl Atom {
    /// The fact that it is about; of several, the last to be chosen.
    pub fn fact(&self) -> Option<Fact> {
        match self {
            Self::Flag(fact)
            | Self::Equals(fact, _)
            | Self::Like(fact, _)
            | Self::Has(fact, _)
            | Self::Within(fact, _) => Some(*fact),
            Self::SameAsTop(fact) => Some(fact.at(Place::Top)),
            Self::Number(term) => NUMBERS.into_iter().rfind(|fact| mentions(term, &fact.number())),
            Self::Requested(_) => Some(Fact::Target),
            Self::Unmodelled(..) => None,
        }
    }

    pub fn port_is(place: Place, port: u16) -> Self {
        Self::Number(factory::eq(Fact::Port(place).number(), i64::from(port).into()))
    }

    pub fn at_least(fact: Fact, least: usize) -> Self {
        let least = i64::try_from(least).unwrap_or(i64::MAX);
        Self::Number(factory::bvsle(least.into(), fact.number()))
    }
}

impl Glob {
    pub fn around(first: &str, last: &str) -> Self {
        Self { first: first.to_owned(), middle: Vec::new(), last: last.to_owned() }
    }

    pub fn pieces(&self) -> impl Iterator<Item = &str> {
        [&self.first].into_iter().chain(&self.middle).chain([&self.last]).map(String::as_str)
    }

    pub fn matches(&self, text: &str) -> bool {
        let inside = text.strip_prefix(&self.first).and_then(|rest| rest.strip_suffix(&self.last));
        let after = |rest: Option<_>, piece: &String| Some(str::split_once(rest?, piece)?.1);
        self.middle.iter().fold(inside, after).is_some()
    }
}

/// An operation on numbers, which is carried out if they are constants. `None` for any other.
pub fn arithmetic(op: &Op, operands: &[Term]) -> Option<Term> {
    Some(match (op, operands) {
        (Op::Bvneg, [a]) => factory::bvneg(a.clone()),
        (Op::Bvnego, [a]) => factory::bvnego(a.clone()),
        (_, [a, b]) => {
            let apply = match op {
                Op::Eq => factory::eq,
                Op::Bvadd => factory::bvadd,
                Op::Bvsub => factory::bvsub,
                Op::Bvmul => factory::bvmul,
                Op::Bvslt => factory::bvslt,
                Op::Bvsle => factory::bvsle,
                Op::Bvsaddo => factory::bvsaddo,
                Op::Bvssubo => factory::bvssubo,
                Op::Bvsmulo => factory::bvsmulo,
                _ => return None,
            };
            apply(a.clone(), b.clone())
        }
        _ => return None,
    })
}

fn mentions(term: &Term, variable: &Term) -> bool {
    match term {
        Term::App { args, .. } => args.iter().any(|arg| mentions(arg, variable)),
        _ => term == variable,
    }
}

impl Ord for ByAddress {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.address.cmp(&other.0.address)
    }
}

impl PartialOrd for ByAddress {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ByAddress {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for ByAddress {}
