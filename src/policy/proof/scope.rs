//! The requests that a guarantee is about, as a formula.

use std::collections::BTreeSet;

use super::fact::{Atom, Fact, Glob, Place};
use super::formula::{Formula, Formulas};
use super::rules::{SEND, requested};
use super::sample::ELEMENT_TEXTS;
use crate::model::client::ClientName;
use crate::model::web::Host;
use crate::policy::action::Action;
use crate::policy::guarantee::{Address, ElementFacts, Scope};
use crate::policy::{Effect, Query};
use crate::sanitize::fold;

pub fn formula(f: &Formulas, scope: &Scope, action: Action) -> Formula {
    let within = |domains: &[Host]| {
        f.any(domains.iter().map(|domain| f.has(Fact::Domains(Place::Resource), domain.as_str())))
    };
    let below = |path: &String| {
        let under = f.atom(Atom::Like(Fact::Path, Glob::around(&format!("{path}/"), "")));
        f.any([f.equals(Fact::Path, path), under])
    };
    let holds = |set, hosts: &[Host]| match hosts {
        [] => f.atom(Atom::Within(set, BTreeSet::new())),
        _ => f.all(hosts.iter().map(|host| f.has(set, host.as_str()))),
    };
    let parts = [
        // Such a URL can only be refused more often than another.
        Some(!f.flag(Fact::Ambiguous)),
        scope.domains.as_deref().map(within),
        Some(!within(&scope.except)),
        scope.url.as_ref().map(|url| address(f, url, action)),
        scope.path.as_ref().map(below),
        scope.method.as_ref().map(|method| f.equals(Fact::Method, method)),
        scope.requests.as_ref().map(|patterns| f.any(patterns.iter().map(|p| requested(f, p)))),
        scope.client.as_ref().map(|client| f.equals(Fact::Client, client.as_str())),
        scope.tool.as_ref().map(|tool| f.equals(Fact::Tool, tool)),
        scope.profile.as_ref().map(|profile| f.equals(Fact::Profile, profile)),
        scope.top.as_ref().map(|top| f.all([f.flag(Fact::HasTop), f.origin_is(Place::Top, top)])),
        scope.own_tab.map(|own| f.flag(Fact::OwnTab).is(own)),
        scope.element.as_ref().map(|facts| element(f, facts)),
        scope.has_read.as_deref().map(|hosts| holds(Fact::HasRead, hosts)),
        scope.carries.as_deref().map(|hosts| holds(Fact::Carries, hosts)),
    ];
    f.all(parts.into_iter().flatten())
}

fn address(f: &Formulas, Address { url, has_path }: &Address, action: Action) -> Formula {
    if action == SEND {
        let target = &url.as_url()[url::Position::BeforePath..url::Position::AfterQuery];
        let target = has_path.then(|| f.equals(Fact::Target, target));
        return f.all(target.into_iter().chain([f.origin_is(Place::Destination, url.origin())]));
    }
    let page = Query::new(ClientName::cli(), "", Effect::Read).at(url);
    let path = has_path.then(|| f.equals(Fact::Path, &page.path));
    let fragment = url.as_url().fragment().map(|_| f.equals(Fact::Fragment, &page.fragment));
    f.all(path.into_iter().chain(fragment).chain([f.origin_is(Place::Resource, url.origin())]))
}

fn element(f: &Formulas, facts: &ElementFacts) -> Formula {
    let ElementFacts { role, name, key, dialog, heading, ticked, method, address, .. } = facts;
    let texts =
        ELEMENT_TEXTS.into_iter().zip([role, name, key, dialog, heading, ticked, method, address]);
    let texts = texts.filter_map(|(fact, text)| Some(f.equals(fact, &fold(text.as_ref()?))));
    let flags = [
        (Fact::HasElement, Some(true)),
        (Fact::Secret, facts.secret),
        (Fact::Submits, facts.submits),
        (Fact::Script, facts.script),
        (Fact::Link, facts.link),
    ];
    f.all(texts.chain(flags.into_iter().filter_map(|(fact, holds)| Some(f.flag(fact).is(holds?)))))
}
