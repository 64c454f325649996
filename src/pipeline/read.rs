//! Reading, from top to bottom.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::handle::Pipeline;
use super::reads::{self, POLL};
use super::request::{PageQuery, Read};
use crate::authorize::ReadFrame;
use crate::browser::note_flow;
use crate::error::Result;
use crate::sanitize::Output;

/// How long a read is repeated that catches the tab between two documents.
const BETWEEN_DOCUMENTS: Duration = Duration::from_secs(1);

impl Pipeline<'_> {
    pub async fn read(&self, read: Read<'_>) -> Result<Output> {
        let call = &self.call;
        let (tab, query) = match read {
            // These touch no page. They decide `inspect`, or `see` for each tab, or both.
            Read::Status => return reads::tabs::status(call),
            Read::Tabs(query) => return reads::tabs::list(call, query).await,
            Read::HandedBack(tab) => return reads::tabs::handed_back(call, tab).await,
            Read::Page(tab, query) => (tab, query),
        };
        let until = call.deadline.wait_until(reads::patience(&query));
        let (waits, mut retry_until) = (matches!(query, PageQuery::Wait { .. }), None);

        // Each round is decided afresh, since the tab may have moved or the policy changed.
        loop {
            let round = async {
                // Locate the tab. One that the client may not `see` does not exist.
                let page = call.locate(tab).await?;
                reads::check(&query, &page)?;

                // Decide `read` on the top frame, or ask. Child frames are decided one by one as
                // they are fetched. They never ask, and neither does observing an action.
                let operation = ReadFrame { tab: &page.tab, frame: &page.top()? };
                let site = call.authorizer.in_tab(&page.tab);
                let top = match query {
                    PageQuery::Observe(_) => {
                        call.authorizer.authorize_optional(&site, &operation)?
                    }
                    _ => Some(call.authorizer.authorize(&site, &operation).await?),
                };
                let Some(top) = top else { return Ok(Some(Output::object())) };

                // Note the flow before the page is asked, since an error is an answer too.
                note_flow(call.flows(), &top)?;

                // Fetch. A wait that has not ended finds nothing yet.
                let found = reads::fetch(call, &query, &page, top, until).await?;

                // Sanitize, and remember what the client was shown.
                found.map(|found| reads::show(call, found, page)).transpose()
            };
            match round.await {
                Ok(Some(output)) => return Ok(output),
                Ok(None) => retry_until = None,
                // A page that is starting up can be too busy to answer, which is what a wait is for.
                Err(error) if waits && error.is_blocked() && Instant::now() < until => {}
                Err(error) if !error.is_transient() => return Err(error),
                Err(_) if waits => reads::wait::go_on(until)?,
                Err(error) => {
                    let now = Instant::now();
                    if now >= *retry_until.get_or_insert(now + BETWEEN_DOCUMENTS) {
                        return Err(error);
                    }
                }
            }
            sleep(POLL).await;
        }
    }
}
