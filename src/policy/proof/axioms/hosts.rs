//! A host lies under its parents and no other domain, and settles its site and whether it is local.
//!
//! They assume names that DNS can hold: no empty label, and at most 253 bytes.

use std::collections::{BTreeMap, BTreeSet};
use std::iter;

use crate::model::web::Host;
use crate::policy::proof::fact::{Atom, Fact, Glob, Place};
use crate::policy::proof::formula::{Formula, Formulas};

/// What a question says about one origin's host.
#[derive(Clone, Default)]
struct Vocabulary {
    hosts: BTreeSet<Host>,
    domains: BTreeSet<Host>,
    sites: BTreeSet<Host>,
    globs: BTreeSet<Glob>,
    site_globs: BTreeSet<Glob>,
    tests_site: bool,
    tests_local: bool,
}

pub fn axioms(f: &Formulas, atoms: &[&Atom]) -> Vec<Formula> {
    let compares = atoms.iter().any(|atom| matches!(atom, Atom::SameAsTop(_)));
    let about = |places: &[Place]| {
        let is_about =
            |atom: &&Atom| atom.fact().and_then(Fact::place).is_some_and(|p| places.contains(&p));
        Vocabulary::new(atoms.iter().copied().filter(is_about))
    };
    let [resource, top] = match compares {
        true => [(); 2].map(|()| about(&[Place::Resource, Place::Top])),
        false => [about(&[Place::Resource]), about(&[Place::Top])],
    };
    let mut destination = about(&[Place::Destination]);
    let mut axioms = [resource.axioms(f, Place::Resource), top.axioms(f, Place::Top)].concat();
    if compares {
        axioms.extend(resource.same_as_top(f));
    }
    let names_destinations = !destination.domains.is_empty() || !destination.hosts.is_empty();
    if names_destinations && atoms.contains(&&Atom::Flag(Fact::OnSite)) {
        for (there, site) in resource.known_sites(f, Place::Resource) {
            let within = f.has(Fact::Domains(Place::Destination), site.as_str());
            axioms.push(f.implies(there, f.iff(f.flag(Fact::OnSite), within)));
            destination.domains.insert(site);
        }
    }
    axioms.extend(destination.axioms(f, Place::Destination));
    axioms
}

/// The host, if that is how the gateway spells one.
pub fn parse(text: &str) -> Option<Host> {
    text.parse().ok().filter(|host: &Host| host.as_str() == text)
}

impl Vocabulary {
    fn new<'a>(atoms: impl Iterator<Item = &'a Atom>) -> Self {
        let mut all = Self::default();
        for atom in atoms {
            match atom {
                Atom::Equals(Fact::Host(_), host) => all.hosts.extend(parse(host)),
                Atom::Equals(Fact::Site(_), site) => all.sites.extend(parse(site)),
                Atom::Has(_, domain) => all.domains.extend(parse(domain)),
                Atom::Like(Fact::Host(_), glob) => drop(all.globs.insert(glob.clone())),
                Atom::Like(Fact::Site(_), glob) => drop(all.site_globs.insert(glob.clone())),
                _ => {}
            }
            all.tests_site |= matches!(atom.fact(), Some(Fact::Site(_)));
            all.tests_local |= matches!(atom.fact(), Some(Fact::Local(_)));
        }
        let ends = all.globs.iter().chain(&all.site_globs).filter_map(domain_at_end);
        all.domains.extend(ends);
        if all.tests_site {
            all.sites.extend(all.hosts.iter().chain(&all.domains).map(Host::site));
            all.domains.extend(all.sites.iter().cloned());
        }
        // Such a domain is no guide to the names under it, or has none.
        all.hosts.extend(all.domains.iter().filter(|domain| domain.parent().is_none()).cloned());
        all
    }

    fn axioms(&self, f: &Formulas, place: Place) -> Vec<Formula> {
        let is = |host: &Host| f.equals(Fact::Host(place), host.as_str());
        let within = |domain: &Host| f.has(Fact::Domains(place), domain.as_str());
        let site_is = |site: &Host| f.equals(Fact::Site(place), site.as_str());
        let mut axioms = self.tree(f, place);
        let addresses = self.domains.iter().filter(|domain| domain.address().is_some());
        axioms.extend(addresses.map(|address| f.implies(within(address), is(address))));
        if self.tests_local {
            let local = f.flag(Fact::Local(place));
            axioms.extend(
                self.hosts.iter().map(|host| f.implies(is(host), local.is(host.is_local()))),
            );
            for domain in self.domains.iter().filter(|domain| domain.address().is_none()) {
                let Some(are_local) = domain.subdomains_are_local() else { continue };
                let itself = self.hosts.contains(domain).then(|| !is(domain));
                axioms.push(f.implies(
                    f.all(itself.into_iter().chain([within(domain)])),
                    local.is(are_local),
                ));
            }
        }
        if self.tests_site {
            axioms.extend(self.sites.iter().map(|site| f.implies(site_is(site), within(site))));
            let known = self.known_sites(f, place);
            axioms.extend(known.iter().map(|(there, site)| f.implies(*there, site_is(site))));
            for glob in &self.site_globs {
                let like = f.atom(Atom::Like(Fact::Site(place), glob.clone()));
                axioms.extend(domain_at_end(glob).map(|domain| f.implies(like, within(&domain))));
            }
        }
        axioms.extend(self.globs.iter().flat_map(|glob| self.like(f, place, glob)));
        axioms
    }

    /// Each name implies its nearest parent, and excludes that parent's other children.
    fn tree(&self, f: &Formulas, place: Place) -> Vec<Formula> {
        let within = |domain: &Host| f.has(Fact::Domains(place), domain.as_str());
        let nearest =
            |from| iter::successors(from, Host::parent).find(|h| self.domains.contains(h));
        let mut children = BTreeMap::<Option<Host>, Vec<Formula>>::new();
        for domain in &self.domains {
            children.entry(nearest(domain.parent())).or_default().push(within(domain));
        }
        for host in &self.hosts {
            let is = f.equals(Fact::Host(place), host.as_str());
            children.entry(nearest(Some(host.clone()))).or_default().push(is);
        }
        let family = |(parent, children): (Option<Host>, Vec<Formula>)| {
            let up =
                parent.map(|parent| f.implies(f.any(children.iter().copied()), within(&parent)));
            up.into_iter().chain([f.at_most_one(&children)])
        };
        children.into_iter().flat_map(family).collect()
    }

    fn like(&self, f: &Formulas, place: Place, glob: &Glob) -> Vec<Formula> {
        let host = Fact::Host(place);
        let like = f.atom(Atom::Like(host, glob.clone()));
        let with_domain = |domain: &Host| {
            let (within, end) =
                (f.has(Fact::Domains(place), domain.as_str()), format!(".{domain}"));
            if !end.ends_with(&glob.last) && !glob.last.ends_with(&end) {
                return f.implies(within, !like);
            }
            let is = f.equals(host, domain.as_str());
            f.iff(within, f.any([is, f.atom(Atom::Like(host, Glob::around("", &end)))]))
        };
        self.domains.iter().map(with_domain).collect()
    }

    /// The conditions under which the site is known, each with that site.
    fn known_sites(&self, f: &Formulas, place: Place) -> Vec<(Formula, Host)> {
        let hosts =
            self.hosts.iter().map(|host| (f.equals(Fact::Host(place), host.as_str()), host));
        let domains = self.domains.iter().filter(|domain| domain.shares_site_with_subdomains());
        let domains = domains.map(|domain| (f.has(Fact::Domains(place), domain.as_str()), domain));
        hosts.chain(domains).map(|(there, name)| (there, name.site())).collect()
    }

    /// Equal hosts or sites agree on everything, and unequal ones are not the same name.
    fn same_as_top(&self, f: &Formulas) -> Vec<Formula> {
        let [host, site] = [Fact::Host, Fact::Site].map(|fact| fact(Place::Resource));
        let [same_host, same_site] = [host, site].map(|fact| f.atom(Atom::SameAsTop(fact)));
        let both = |fact: Fact, atom: &dyn Fn(Fact) -> Atom| {
            [fact, fact.at(Place::Top)].map(|at| f.atom(atom(at)))
        };
        let agree = |same, [here, top]: [Formula; 2]| f.implies(same, f.iff(here, top));
        let local = both(Fact::Local(Place::Resource), &Atom::Flag);
        let mut axioms = vec![f.implies(same_host, same_site), agree(same_host, local)];
        for (same, fact, names, globs) in [
            (same_host, host, &self.hosts, &self.globs),
            (same_site, site, &self.sites, &self.site_globs),
        ] {
            for name in names {
                let is = both(fact, &|fact| Atom::Equals(fact, name.to_string()));
                axioms.extend([agree(same, is), f.implies(f.all(is), same)]);
            }
            axioms.extend(
                globs
                    .iter()
                    .map(|glob| agree(same, both(fact, &|at| Atom::Like(at, glob.clone())))),
            );
        }
        let within = |domain: &Host| {
            both(Fact::Domains(Place::Resource), &|at| Atom::Has(at, domain.to_string()))
        };
        axioms.extend(self.domains.iter().map(|domain| agree(same_host, within(domain))));
        axioms
    }
}

/// The domain that every name matching the glob lies under.
fn domain_at_end(glob: &Glob) -> Option<Host> {
    parse(glob.last.split_once('.')?.1).filter(|domain| domain.address().is_none())
}
