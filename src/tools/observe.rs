//! `observe`: waits for the page to settle after an action, and reports what changed.

use std::time::Duration;

use crate::catalog::Request;
use crate::model::tab::TabId;
use crate::pipeline::{Observation, PageQuery, Pipeline, Read};
use crate::sanitize::Output;

/// How long the page must be still. After typing, pages wait a while before they search.
pub fn quiet_time(request: &Request) -> Duration {
    let types = matches!(request, Request::Type(_) | Request::FillForm(_));
    Duration::from_millis(if types { 400 } else { 120 })
}

/// A page that cannot be read now does not make the action a failure.
pub async fn observe(pipeline: &Pipeline<'_>, tab: TabId, part: Observation) -> Output {
    let read = pipeline.read(Read::Page(tab, PageQuery::Observe(part))).await;
    read.unwrap_or_else(|_| Output::object())
}
