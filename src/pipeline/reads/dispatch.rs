//! Hands each stage of a read to the file for its kind.

use std::time::Duration;

use tokio::time::Instant;

use super::{agent, changes, elements, text, wait};
use crate::authorize::{Authorized, Reading};
use crate::error::Result;
use crate::pipeline::call::Call;
use crate::pipeline::locate::Page;
use crate::pipeline::request::PageQuery;
use crate::sanitize::Output;

/// What a page gave for a query.
pub enum Found {
    Text(text::Found),
    Elements(elements::Found),
    ConditionMet,
    Observed(Output),
    Agent(Box<agent::Found>),
}

/// How long the query may wait for the page.
pub fn patience(query: &PageQuery<'_>) -> Duration {
    match *query {
        PageQuery::Wait { timeout: wait, .. } | PageQuery::Agent { wait } => wait,
        PageQuery::Observe(_) => changes::SETTLE_TIME,
        PageQuery::Text(_) | PageQuery::Elements { .. } => Duration::ZERO,
    }
}

/// Refuses a query that makes no sense on this page, before the user could be asked about it.
pub fn check(query: &PageQuery<'_>, page: &Page) -> Result<()> {
    match query {
        PageQuery::Agent { .. } => agent::check(page),
        _ => Ok(()),
    }
}

/// `None` means that the query is still waiting, and that it is worth looking again.
pub async fn fetch(
    call: &Call<'_>,
    query: &PageQuery<'_>,
    page: &Page,
    top: Authorized<Reading>,
    until: Instant,
) -> Result<Option<Found>> {
    Ok(match *query {
        PageQuery::Text(query) => Some(Found::Text(text::fetch(call, page, &top, query).await?)),
        PageQuery::Observe(part) => {
            changes::fetch(call, page, &top, part, until).await?.map(Found::Observed)
        }
        PageQuery::Elements { query, offset, max } => {
            Some(Found::Elements(elements::fetch(call, page, &top, query, offset, max).await?))
        }
        PageQuery::Wait { condition, timeout } => {
            wait::fetch(call, page, &top, condition, timeout, until)
                .await?
                .then_some(Found::ConditionMet)
        }
        PageQuery::Agent { .. } => {
            agent::fetch(call, page, top, until).await?.map(|found| Found::Agent(found.into()))
        }
    })
}

pub fn show(call: &Call<'_>, found: Found, page: Page) -> Result<Output> {
    match found {
        Found::Text(found) => text::show(call, found, page),
        Found::Elements(found) => Ok(elements::show(call, found)),
        Found::Observed(output) => Ok(output),
        Found::ConditionMet => wait::show(call, page),
        Found::Agent(found) => agent::show(call, *found, page),
    }
}
