//! A sample as a call that `policy explain` takes, and what the ordinary evaluator says of it.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::fact::{Fact, Place};
use super::rules::{INSPECT, SEND};
use super::sample::{ELEMENT_TEXTS, Sample};
use crate::model::web::{Host, Origin};
use crate::policy::action::Action;
use crate::policy::case::{Case, has_tab, usual_tool};
use crate::policy::request::lineage;
use crate::policy::{Decision, Element, Policies, Query};

const ENCODED: &AsciiSet = &CONTROLS.add(b' ').add(b'?').add(b'#').add(b'!');
/// Segments that normalize to nothing, and that servers could read in many ways.
const DETOUR: &str = "a/..%2Fb/..%252Fc/..%25252Fd/..;e/";

#[derive(Debug)]
pub struct Example {
    pub case: Case,
    /// Built from the case's URLs, as for any call.
    pub query: Query,
    pub decision: Decision,
}

impl Example {
    pub(super) fn new(policies: &Policies, action: Action, (case, query): (Case, Query)) -> Self {
        Self { decision: policies.decide_action(&query, action), case, query }
    }
}

/// It leaves out whatever a case has by default.
pub(super) fn case_of(sample: &Sample, action: Action) -> Option<Case> {
    let unless =
        |fact, usual: &str| Some(sample.text(fact).to_owned()).filter(|text| text != usual);
    let [role, name, key, dialog, heading, ticked, method, address] =
        ELEMENT_TEXTS.map(|fact| sample.text(fact).to_owned());
    let [secret, submits, script, link] =
        [Fact::Secret, Fact::Submits, Fact::Script, Fact::Link].map(|fact| sample.flag(fact));
    let element = Element {
        role,
        name,
        secret,
        submits,
        script,
        link,
        key,
        dialog,
        heading,
        ticked,
        method,
        address,
    };
    let mut case = Case {
        action: action.as_str().to_owned(),
        client: unless(Fact::Client, "cli").and_then(|name| name.parse().ok()),
        tool: unless(Fact::Tool, usual_tool(action)),
        profile: unless(Fact::Profile, "default"),
        own_tab: sample.flag(Fact::OwnTab),
        element: sample.flag(Fact::HasElement).then_some(element),
        has_read: without_parents(sample, Fact::HasRead),
        carries: without_parents(sample, Fact::Carries),
        ..Case::default()
    };

    let resource = origin(sample, Place::Resource)?;
    let page = page(sample, &resource);
    let top = origin(sample, Place::Top).filter(|_| sample.flag(Fact::HasTop));
    let usual_top =
        Some(&resource).filter(|_| action != INSPECT && has_tab(sample.text(Fact::Tool)));
    let has_usual_top = top.as_ref() == usual_top;
    if !has_usual_top {
        (case.no_top, case.top) = (top.is_none(), top.map(|top| top.to_string()));
    }
    if action == SEND {
        let url = format!("{}{}", origin(sample, Place::Destination)?, sample.text(Fact::Target));
        case.method = Some(sample.text(Fact::Method).to_owned());
        if !has_usual_top || url != page {
            let is_top = has_usual_top && usual_top.is_some();
            *if is_top { &mut case.top } else { &mut case.frame } = Some(page);
        }
        case.url = Some(url);
    } else if action != INSPECT {
        case.url = Some(page);
    }
    Some(case)
}

fn origin(sample: &Sample, place: Place) -> Option<Origin> {
    let [scheme, host] = [Fact::Scheme, Fact::Host].map(|fact| sample.text(fact(place)));
    format!("{scheme}://{host}:{}", sample.number(Fact::Port(place))).parse().ok()
}

fn page(sample: &Sample, origin: &Origin) -> String {
    let [path, fragment] = [Fact::Path, Fact::Fragment].map(|fact| {
        let text = utf8_percent_encode(sample.text(fact), ENCODED).to_string();
        match text.strip_prefix('/') {
            _ if !sample.flag(Fact::Ambiguous) => text,
            Some(rest) => format!("/{DETOUR}{rest}"),
            None => format!("{DETOUR}{text}"),
        }
    });
    format!("{origin}{path}{}{fragment}", if fragment.is_empty() { "" } else { "#" })
}

fn without_parents(sample: &Sample, set: Fact) -> Vec<String> {
    let hosts: Vec<Host> = sample.members(set).flat_map(str::parse).collect();
    let parents: Vec<Host> = hosts.iter().flat_map(|host| lineage(host).skip(1)).collect();
    hosts.iter().filter(|host| !parents.contains(host)).map(Host::to_string).collect()
}
