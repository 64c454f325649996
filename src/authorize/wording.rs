//! Puts a question into the words that the approval window shows.

use std::collections::BTreeSet;

use super::grant::{Grant, is_same_site};
use super::requirement::{CallSite, Evaluated};
use crate::model::tab::Tab;
use crate::model::web::Host;
use crate::policy::{AskingRule, Effect, Query, grants};
use crate::sanitize::visible;
use crate::wire::preview::PreviewRow;
use crate::wire::ui::{GrantNote, HandOver, Prompt, PromptElement, PromptItem, RuleNote};

/// What one call needs the user to approve.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// A digest of the call's tool and arguments.
    pub call: [u8; 32],
    pub site: &'a CallSite,
    pub asks: &'a [Evaluated],
    /// The `send` rules that "Allow once" lifts too.
    pub lifts: &'a [Evaluated],
    /// It is about a request that was stopped, and not about a step that waits.
    pub stopped: bool,
}

const MAX_ROWS: usize = 30;
const MAX_ROW_TEXT: usize = 2_000;

pub fn prompt(id: String, expires_at: u64, question: &Question<'_>) -> Prompt {
    let asks = question.asks;
    let offer = |offered: fn(&Evaluated) -> bool, describe: fn(&Query) -> String| {
        asks.iter().all(offered).then(|| coverage(asks, describe))
    };
    let shown = asks.iter().find_map(|ask| ask.requirement.shown.as_ref());
    let mut lifts: Vec<_> =
        question.lifts.iter().flat_map(|ask| &ask.decision.asking).map(rule).collect();
    lifts.dedup();
    Prompt {
        id,
        client: question.site.base.client.to_string(),
        tool: question.site.base.tool.clone(),
        expires_at,
        hand_over: None,
        items: asks.iter().map(item).collect(),
        preview: shown
            .iter()
            .flat_map(|shown| &shown.preview.rows)
            .take(MAX_ROWS)
            .map(row)
            .collect(),
        control: shown.map(|shown| shown.control.clone()),
        lifts,
        stopped: question.stopped,
        hour: offer(|ask| ask.decision.rememberable, hour),
        always: offer(|ask| ask.decision.grantable, grants::describe),
    }
}

pub fn hand_over(id: String, expires_at: u64, caller: &Query, tab: &Tab, reason: &str) -> Prompt {
    let (origin, reason) = (tab.url.origin().to_string(), visible(reason, usize::MAX));
    Prompt {
        id,
        client: caller.client.to_string(),
        tool: caller.tool.clone(),
        expires_at,
        hand_over: Some(HandOver { origin, reason }),
        items: Vec::new(),
        preview: Vec::new(),
        control: None,
        lifts: Vec::new(),
        stopped: false,
        hour: None,
        always: None,
    }
}

pub fn grant_note(grant: &Grant) -> GrantNote {
    GrantNote { id: grant.id(), covers: hour(grant.query()), expires_at: Some(grant.expires_at()) }
}

/// What "Allow for an hour" covers for this query.
fn hour(query: &Query) -> String {
    let verb = match query.effect {
        Effect::Click | Effect::Type | Effect::Scroll => "interact with and open",
        Effect::Close => "close tabs of",
        Effect::Capture => "take screenshots of",
        Effect::Spawn => "start child agents on",
        Effect::Inspect | Effect::See | Effect::Read | Effect::Open | Effect::Send => {
            query.effect.as_str()
        }
    };
    let place = query.origin.as_ref().map_or("the browser".to_owned(), ToString::to_string);
    let mut words = format!("{} may {verb} {place}", query.client);
    if let Some(top) = other_top(query) {
        words += &format!(" from a page of {top}");
    }
    if !query.carries.is_empty() {
        words += &format!(", sending text from {}", names(&query.carries).join(" and "));
    }
    words
}

fn coverage(asks: &[Evaluated], describe: fn(&Query) -> String) -> String {
    let mut distinct: Vec<&Query> = Vec::new();
    for query in asks.iter().map(|ask| &ask.query) {
        let includes = |earlier: &&Query| {
            is_same_site(earlier, query) && query.carries.is_subset(&earlier.carries)
        };
        if !distinct.iter().any(includes) {
            distinct.push(query);
        }
    }
    distinct.into_iter().map(describe).collect::<Vec<_>>().join("; ")
}

/// The text, the URL and the list of rules are never cut, since the user approves only what is shown.
fn item(ask: &Evaluated) -> PromptItem {
    let Evaluated { requirement, query, decision, .. } = ask;
    let url = query.request.as_ref().map(|request| &request.url).or(requirement.destination());
    PromptItem {
        action: query.effect.as_str().to_owned(),
        origin: query.origin.as_ref().map(ToString::to_string),
        top: other_top(query),
        url: url.map(|url| url.as_str().to_owned()),
        method: query.request.as_ref().map(|request| visible(&request.method, 10)),
        post: requirement.post,
        element: query.element.as_ref().zip(requirement.facts.as_ref()).map(|(element, facts)| {
            PromptElement {
                role: visible(&element.role, 40),
                name: visible(&facts.name, 200),
                secret: element.secret,
                submits: element.submits,
            }
        }),
        text: requirement.text.as_deref().map(|text| visible(text, usize::MAX)),
        rules: decision.asking.iter().map(rule).collect(),
        carries: names(&query.carries),
        has_read: names(&query.has_read),
    }
}

fn rule(AskingRule { rule, .. }: &AskingRule) -> RuleNote {
    let reason = rule.reason.as_deref().map(|reason| visible(reason, 500));
    RuleNote { id: visible(&rule.id, 100), reason }
}

fn row(PreviewRow { kind, label, text }: &PreviewRow) -> PreviewRow {
    let text = text.as_deref().map(|text| visible(text, MAX_ROW_TEXT));
    PreviewRow { kind: *kind, label: visible(label, 100), text }
}

fn other_top(query: &Query) -> Option<String> {
    query.top.as_ref().filter(|_| query.top != query.origin).map(ToString::to_string)
}

fn names(hosts: &BTreeSet<Host>) -> Vec<String> {
    hosts.iter().map(ToString::to_string).collect()
}
