//! Narrows a question to the rules that can match it and the facts that they look at, and
//! remembers the answers. Most tabs then share one answer, whatever their number.

use std::collections::HashMap;
use std::iter;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use super::action::Action;
use super::compile::Compiled;
use super::footprint::Facts;
use super::{Effect, Element, Query};
use crate::model::web::Origin;

/// The bytes of keys that one cache may hold, roughly.
const CACHE_BYTES: usize = 512 << 10;

/// Stands for the origin where no rule asks which it is.
static ANY_ORIGIN: LazyLock<Option<Origin>> = LazyLock::new(|| "https://any.invalid".parse().ok());

/// Rules, by their index, under the hosts that they are confined to.
#[derive(Debug, Default)]
pub(super) struct Index {
    anywhere: Vec<usize>,
    by_host: HashMap<String, Vec<usize>>,
}

/// All that an answer depends on.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct DecisionKey {
    pub rules: Vec<usize>,
    /// With a fixed value for each fact that none of the rules looks at.
    pub query: Query,
}

#[derive(Debug)]
pub(super) struct Cache<T>(Mutex<Entries<T>>);

#[derive(Debug)]
struct Entries<T> {
    answers: HashMap<DecisionKey, T>,
    bytes: usize,
}

impl Index {
    pub fn new(rules: &[Compiled]) -> Self {
        let mut index = Self::default();
        for (number, rule) in rules.iter().enumerate() {
            match &rule.footprint.hosts {
                None => index.anywhere.push(number),
                Some(hosts) => hosts
                    .iter()
                    .for_each(|host| index.by_host.entry(host.clone()).or_default().push(number)),
            }
        }
        index
    }

    /// The rules that can match one of the actions there, and the facts that they look at.
    pub fn select(
        &self,
        rules: &[Compiled],
        origin: Option<&Origin>,
        wanted: impl Fn(Action) -> bool,
    ) -> (Vec<usize>, Facts) {
        let host = origin.map(|origin| origin.host().as_str());
        let names = iter::successors(host, |name| Some(name.split_once('.')?.1));
        let local = names.filter_map(|name| self.by_host.get(name)).flatten();
        let (mut selected, mut facts) = (Vec::new(), Facts::default());
        for &number in self.anywhere.iter().chain(local) {
            if let Some(Compiled { footprint, .. }) = rules.get(number)
                && footprint.actions.iter().copied().any(&wanted)
            {
                selected.push(number);
                facts = facts | footprint.facts;
            }
        }
        selected.sort_unstable();
        selected.dedup();
        (selected, facts)
    }
}

impl DecisionKey {
    pub fn new(rules: Vec<usize>, facts: Facts, effect: Effect, query: &Query) -> Self {
        fn keep<T: Clone + Default>(wanted: bool, fact: &T) -> T {
            if wanted { fact.clone() } else { T::default() }
        }
        let origin = match &query.origin {
            Some(_) if !facts.has(Facts::RESOURCE) => ANY_ORIGIN.clone(),
            origin => origin.clone(),
        };
        let query = Query {
            client: query.client.clone(),
            effect,
            origin,
            path: keep(facts.has(Facts::PATH), &query.path),
            fragment: keep(facts.has(Facts::PATH), &query.fragment),
            other_readings: keep(facts.has(Facts::PATH), &query.other_readings),
            undecidable_path: keep(facts.has(Facts::PATH), &query.undecidable_path),
            tool: keep(facts.has(Facts::TOOL), &query.tool),
            profile: keep(facts.has(Facts::PROFILE), &query.profile),
            top: keep(facts.has(Facts::TOP), &query.top),
            own_tab: keep(facts.has(Facts::OWN_TAB), &query.own_tab),
            element: keep(facts.has(Facts::ELEMENT), &query.element),
            has_read: keep(facts.has(Facts::HAS_READ), &query.has_read),
            carries: keep(facts.has(Facts::CARRIES), &query.carries),
            request: None,
        };
        Self { rules, query }
    }

    fn bytes(&self) -> usize {
        let Query { path, fragment, other_readings, element, has_read, carries, .. } = &self.query;
        let hosts = has_read.iter().chain(carries).map(|host| host.as_str().len() + 32);
        let origins = self.query.origin.iter().chain(&self.query.top);
        size_of::<Self>()
            + size_of_val(self.rules.as_slice())
            + path.len()
            + fragment.len()
            + other_readings.iter().map(|(path, part)| path.len() + part.len()).sum::<usize>()
            + element.iter().flat_map(Element::texts).map(str::len).sum::<usize>()
            + origins.map(|origin| origin.host().as_str().len()).sum::<usize>()
            + hosts.sum::<usize>()
    }
}

impl<T: Clone> Cache<T> {
    pub fn new() -> Self {
        Self(Mutex::new(Entries { answers: HashMap::new(), bytes: 0 }))
    }

    /// A full cache is emptied, since an answer is too cheap to be worth an eviction order.
    pub fn get_or(&self, key: DecisionKey, work_out: impl FnOnce(&DecisionKey) -> T) -> T {
        if let Some(answer) = self.entries().answers.get(&key) {
            return answer.clone();
        }
        let (answer, bytes) = (work_out(&key), key.bytes());
        if bytes <= CACHE_BYTES / 16 {
            let mut entries = self.entries();
            if entries.bytes + bytes > CACHE_BYTES {
                *entries = Entries { answers: HashMap::new(), bytes: 0 };
            }
            entries.bytes += bytes;
            entries.answers.insert(key, answer.clone());
        }
        answer
    }

    fn entries(&self) -> MutexGuard<'_, Entries<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
