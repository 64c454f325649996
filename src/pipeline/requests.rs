//! The requests that a step caused: those that its guard blocked, and those that went out.

use std::collections::BTreeMap;

use super::call::Call;
use super::services::Services;
use crate::audit::LoggedRequest;
use crate::authorize::{CallSite, ElementOperation, Requirement, See};
use crate::error::{Code, Result};
use crate::policy::Request;
use crate::sanitize::{Clean, Output};
use crate::wire::requests::{ObservedRequest, RequestLine, RequestSource};

const MAX_REPORTED: usize = 10;

impl Call<'_> {
    /// Fails if the policy stopped one of the requests. The user is asked about the first such one.
    pub async fn explain_blocked(
        &self,
        site: &CallSite,
        pages: &[Requirement],
        observed: &[ObservedRequest],
    ) -> Result<()> {
        for request in
            observed.iter().filter(|request| request.blocked).filter_map(|r| parse(&r.line))
        {
            if let Some(stop) = self.authorizer.review_blocked(site, pages, &request)? {
                let LoggedRequest { method, origin, .. } = LoggedRequest::new(&request, None, None);
                let error = self.authorizer.explain_stopped(site, stop).await;
                let origin = self.authorizer.sanitize_origin(site, &origin);
                return Err(error.with("method", Clean::own(&method)).with("url", origin));
            }
        }
        Ok(())
    }

    /// The changing requests that came from frames which the client may read, and went to origins
    /// that it may see. They go into the audit log too.
    pub fn show_requests(
        &self,
        site: &CallSite,
        operation: &ElementOperation,
        observed: &[ObservedRequest],
    ) -> Result<Vec<Output>> {
        let reading = &operation.reading;
        let is_readable = |source: &RequestSource| match source {
            RequestSource::Tab => true,
            RequestSource::Document { id } => {
                [&reading.frame.info.document, &operation.top_document].contains(&id)
            }
            RequestSource::Other => false,
        };
        let mut shown = Vec::new();
        for sent in observed.iter().filter(|sent| !sent.blocked && is_readable(&sent.source)) {
            let Some(request) = parse(&sent.line).filter(|_| shown.len() < MAX_REPORTED) else {
                continue;
            };
            let Some(there) = self.authorizer.authorize_optional(site, &See(&request.url))? else {
                continue;
            };
            let mut both = (*there).as_ref().clone();
            both.kinds.extend(&reading.redaction.kinds);
            both.patterns.extend_from_slice(&reading.redaction.patterns);
            let logged = LoggedRequest::new(&request, sent.status, Some(&both));
            // The sanitizer would take the log's markers for a page's imitations.
            let parts = logged
                .path
                .split('/')
                .map(|part| if part.contains("[REDACTED:") { "…" } else { part });
            let url = format!("{}{}", logged.origin, parts.collect::<Vec<_>>().join("/"));
            shown.push(
                Output::object()
                    .with("method", reading.redaction.text(&logged.method, 10))
                    .with("url", self.show_link(reading, &url))
                    .with_some("status", logged.status.map(u32::from)),
            );
            self.authorizer.note_requests([logged]);
        }
        Ok(shown)
    }
}

impl Services {
    /// Takes a request that a guard blocked after its step had ended. It gets a record of its own,
    /// and the client hears of it with the tab's next result.
    pub fn request_blocked(&self, run: u32, guard: u32, line: &RequestLine) {
        let (Some(late), Some(request)) = (self.guards.late(run, guard), parse(line)) else {
            return;
        };
        if self.pause.is_on() {
            return;
        }
        let caller = &late.site.base;
        let authorizer = Call::new(self, caller.client.clone(), &caller.tool, [0; 32]).authorizer;
        let site = CallSite { tab: late.tab, ..late.site.clone() };
        if let Ok(Some(_)) = authorizer.review_blocked(&site, &late.pages, &request) {
            if let Some(tab) = late.tab {
                self.stopped_requests.add(caller.client.clone(), tab, request.url.origin().clone());
            }
            authorizer.finish(Code::RequestStopped.as_str(), BTreeMap::new()).ok();
        }
    }
}

fn parse(RequestLine { method, url }: &RequestLine) -> Option<Request> {
    Some(Request { method: method.clone(), url: url.parse().ok()? })
}
