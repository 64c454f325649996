//! Puts a question into the words that the approval window shows.

use std::collections::BTreeSet;

use super::Question;
use super::hour::covers;
use crate::model::web::Host;
use crate::policy::{Effect, Judged, Query, grants};
use crate::sanitize::visible;
use crate::wire::ui::{Prompt, PromptElement, PromptItem, RuleNote};

pub fn prompt(id: String, expires_at: u64, question: &Question<'_>) -> Prompt {
    let asks = question.asks;
    let offer = |offered: fn(&Judged) -> bool, describe: fn(&Query) -> String| {
        asks.iter().all(offered).then(|| coverage(asks, describe))
    };
    Prompt {
        id,
        client: question.base.client.to_string(),
        tool: question.base.tool.clone(),
        expires_at,
        items: asks.iter().map(item).collect(),
        hour: offer(|ask| ask.decision.rememberable, hour),
        always: offer(|ask| ask.decision.grantable, grants::describe),
    }
}

/// What an hour's grant for this query covers.
pub fn hour(query: &Query) -> String {
    let verb = match query.effect {
        Effect::Click | Effect::Type | Effect::Scroll => "interact with and open",
        Effect::Close => "close tabs of",
        Effect::Capture => "take screenshots of",
        Effect::Spawn => "start child agents on",
        Effect::Inspect | Effect::See | Effect::Read | Effect::Open => query.effect.as_str(),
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

fn coverage(asks: &[Judged], describe: fn(&Query) -> String) -> String {
    let mut distinct: Vec<&Query> = Vec::new();
    for query in asks.iter().map(|ask| &ask.need.query) {
        if !distinct.iter().any(|earlier| covers(earlier, query)) {
            distinct.push(query);
        }
    }
    distinct.into_iter().map(describe).collect::<Vec<_>>().join("; ")
}

/// The text and the URL are never cut: what the user cannot see, the user cannot approve.
fn item(ask: &Judged) -> PromptItem {
    let (need, query) = (&ask.need, &ask.need.query);
    let rule = |rule: &crate::policy::Rule| RuleNote {
        id: visible(&rule.id, 100),
        reason: rule.reason.as_deref().map(|reason| visible(reason, 500)),
    };
    PromptItem {
        action: query.effect.as_str().to_owned(),
        origin: query.origin.as_ref().map(ToString::to_string),
        top: other_top(query),
        url: need.url.as_ref().map(|url| url.as_str().to_owned()),
        post: need.post,
        element: query.element.as_ref().map(|element| PromptElement {
            role: visible(&element.role, 40),
            name: visible(&need.name, 200),
            secret: element.secret,
            submits: element.submits,
        }),
        text: need.text.as_deref().map(|text| visible(text, usize::MAX)),
        rules: ask.decision.rules.iter().take(10).map(rule).collect(),
        carries: names(&query.carries),
        has_read: names(&query.has_read),
    }
}

fn other_top(query: &Query) -> Option<String> {
    query.top.as_ref().filter(|_| query.top != query.origin).map(ToString::to_string)
}

fn names(hosts: &BTreeSet<Host>) -> Vec<String> {
    hosts.iter().map(ToString::to_string).collect()
}
