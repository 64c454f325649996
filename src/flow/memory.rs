//! The fingerprints of what each host showed each client, in bounded memory.
//!
//! A host that shows much forgets its own oldest text, not another host's.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use super::extract::Extract;
use super::fingerprint::{Fingerprint, FingerprintSet};
use crate::model::client::ClientName;
use crate::model::web::Host;

/// For all clients together. One read may exceed it, until the next read evicts.
const BUDGET: usize = 6 << 20;

pub struct Memory {
    shown: BTreeMap<ClientName, BTreeMap<Host, HostMemory>>,
    bytes: usize,
    /// A host unread for this long is evicted first.
    idle_after: Duration,
}

/// A piece of one host's text, found in what is about to be sent.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Match {
    pub source: Host,
    fingerprint: Fingerprint,
    is_code: bool,
}

impl Memory {
    pub fn new(idle_after: Duration) -> Self {
        Self { shown: BTreeMap::new(), bytes: 0, idle_after }
    }

    pub fn add(&mut self, client: &ClientName, host: &Host, extract: &Extract, now: Instant) {
        if extract.codes.is_empty() && extract.phrases.is_empty() {
            return;
        }
        while self.bytes > BUDGET
            && let Some((client, host)) = self.victim(client, host, now)
        {
            self.evict(&client, &host);
        }
        let hosts = self.shown.entry(client.clone()).or_default();
        self.bytes -= hosts.get(host).map_or(0, HostMemory::bytes);
        let shown = hosts.entry(host.clone()).or_insert_with(|| HostMemory {
            site: host.site(),
            read: now,
            codes: Generations::default(),
            phrases: Generations::default(),
        });
        shown.read = now;
        shown.codes.add(&extract.codes, CODES);
        shown.phrases.add(&extract.phrases, PHRASES);
        self.bytes += shown.bytes();
    }

    pub fn has_sources(&self, client: &ClientName, destination: &Host) -> bool {
        self.sources(client, destination).next().is_some()
    }

    /// Adds those of `fingerprints` that another host showed and the destination did not.
    pub fn find(
        &self,
        client: &ClientName,
        destination: &Host,
        fingerprints: &FingerprintSet,
        found: &mut BTreeSet<Match>,
    ) {
        let own = self.shown.get(client).and_then(|hosts| hosts.get(destination));
        for (source, shown) in self.sources(client, destination) {
            let codes = shown.codes.among(fingerprints).map(|fingerprint| (fingerprint, true));
            let phrases = shown.phrases.among(fingerprints).map(|fingerprint| (fingerprint, false));
            let matches = codes.chain(phrases).filter(|&(fingerprint, is_code)| {
                !own.is_some_and(|own| own.holds(fingerprint) && (!is_code || own.has_few_codes()))
            });
            found.extend(matches.map(|(fingerprint, is_code)| Match {
                source: source.clone(),
                fingerprint,
                is_code,
            }));
        }
    }

    /// The answer for a text that could not be searched.
    pub fn every_source(&self, client: &ClientName, destination: &Host) -> BTreeSet<Match> {
        let sources = self.sources(client, destination);
        sources
            .map(|(source, _)| Match { source: source.clone(), fingerprint: 0, is_code: true })
            .collect()
    }

    /// Drops the matches that are there only because a host showed this exact link.
    pub fn exempt_link(&self, client: &ClientName, link: Fingerprint, found: &mut BTreeSet<Match>) {
        let hosts = self.shown.get(client).into_iter().flatten();
        let link_hosts: Vec<_> = hosts.filter(|(_, shown)| shown.phrases.contains(link)).collect();
        found.retain(|found| {
            !link_hosts.iter().any(|(link_host, shown)| {
                !found.is_code || shown.has_few_codes() || **link_host == found.source
            })
        });
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.shown.values().flat_map(BTreeMap::values).map(HostMemory::bytes).sum()
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.idle_after);
    }

    fn sources(
        &self,
        client: &ClientName,
        destination: &Host,
    ) -> impl Iterator<Item = (&Host, &HostMemory)> {
        self.shown.get(client).into_iter().flatten().filter(move |(host, _)| *host != destination)
    }

    /// The host to evict from. An idle host comes first, then the host being read if it is over its
    /// share. Last is the largest host of the largest site, so many subdomains gain a site nothing.
    fn victim(&self, client: &ClientName, host: &Host, now: Instant) -> Option<(ClientName, Host)> {
        let all = || {
            let clients = self.shown.iter();
            clients
                .flat_map(|(client, hosts)| hosts.iter().map(move |(h, shown)| (client, h, shown)))
        };
        let idle = all().filter(|(.., shown)| now.duration_since(shown.read) > self.idle_after);
        let victim = idle
            .min_by_key(|(.., shown)| shown.read)
            .or_else(|| {
                all().find(|&(c, h, shown)| (c, h) == (client, host) && shown.bytes() > SHARE)
            })
            .or_else(|| {
                let mut sites = BTreeMap::<_, usize>::new();
                for (client, _, shown) in all() {
                    *sites.entry((client, &shown.site)).or_default() += shown.bytes();
                }
                all().max_by_key(|&(c, _, shown)| (sites.get(&(c, &shown.site)), shown.bytes()))
            });
        victim.map(|(client, host, _)| (client.clone(), host.clone()))
    }

    /// Frees part of a host's memory. Phrases are evicted before codes.
    fn evict(&mut self, client: &ClientName, host: &Host) {
        let Some(hosts) = self.shown.get_mut(client) else { return };
        let Some(mut shown) = hosts.remove(host) else { return };
        self.bytes -= shown.bytes();
        if shown.phrases.evict() || shown.codes.evict() {
            self.bytes += shown.bytes();
            hosts.insert(host.clone(), shown);
        }
    }
}

/// Fingerprints in a generation. Each fills a hash table of a power of two slots exactly.
const PHRASES: usize = 57_344;
const CODES: usize = 14_336;
/// What a host may take from others when memory is full.
const SHARE: usize = 256 << 10;
/// A host that shows this many codes has one chance in 500 of holding a given six-digit one.
const FEW_CODES: usize = 2000;

struct HostMemory {
    site: Host,
    read: Instant,
    codes: Generations,
    phrases: Generations,
}

impl HostMemory {
    fn holds(&self, fingerprint: Fingerprint) -> bool {
        self.codes.contains(fingerprint) || self.phrases.contains(fingerprint)
    }

    /// A host that shows very many codes may be listing candidates, so they exempt nothing.
    fn has_few_codes(&self) -> bool {
        self.codes.new.len() + self.codes.old.len() <= FEW_CODES
    }

    /// The fixed part also bounds the number of hosts, and so the cost of a search.
    fn bytes(&self) -> usize {
        4096 + self.codes.bytes() + self.phrases.bytes()
    }
}

/// When the new generation is full it becomes the old one, and the old one is forgotten.
#[derive(Default)]
struct Generations {
    new: FingerprintSet,
    old: FingerprintSet,
}

impl Generations {
    fn add(&mut self, fingerprints: &[Fingerprint], limit: usize) {
        if self.new.is_empty() {
            self.new.reserve(fingerprints.len().min(limit));
        }
        for &fingerprint in fingerprints {
            if self.new.len() >= limit {
                self.old = std::mem::take(&mut self.new);
            }
            self.new.insert(fingerprint);
        }
    }

    fn contains(&self, fingerprint: Fingerprint) -> bool {
        self.new.contains(&fingerprint) || self.old.contains(&fingerprint)
    }

    fn among<'a>(&'a self, fingerprints: &'a FingerprintSet) -> impl Iterator<Item = Fingerprint> {
        self.new.intersection(fingerprints).chain(self.old.intersection(fingerprints)).copied()
    }

    /// Forgets the oldest generation, if there is any.
    fn evict(&mut self) -> bool {
        let oldest = if self.old.is_empty() { &mut self.new } else { &mut self.old };
        !std::mem::take(oldest).is_empty()
    }

    /// A table has eight slots for every seven entries, and a control byte for each slot.
    fn bytes(&self) -> usize {
        (self.new.capacity() + self.old.capacity()) * 8 / 7 * (size_of::<Fingerprint>() + 1)
    }
}
