//! Finds the browser, tab and frames that a call is about. The facts all come from Chrome.

use std::sync::Arc;

use super::call::Call;
use crate::VERSION;
use crate::authorize::{Authorized, ReadFrame, Reading, See};
use crate::browser::{Link, note_flow};
use crate::error::{Code, Result, ToolError};
use crate::model::tab::{Frame, Tab, TabId};
use crate::wire::command::{Fault, FrameInfo, Located, TabInfo, Unavailable};

/// A tab that the client may see, with its frames as they stood when it was located.
pub struct Page {
    pub tab: Tab,
    pub frames: Vec<FrameInfo>,
    /// It awaits a response that may change it.
    pub fetching: bool,
}

impl Call<'_> {
    /// Every connected browser. There is at least one.
    pub fn links(&self) -> Result<Vec<Arc<Link>>> {
        let links = self.services.browsers.all();
        if links.is_empty() {
            return Err(ToolError::disconnected());
        }
        links.into_iter().map(check_version).collect()
    }

    pub fn link(&self, run: u32) -> Result<Arc<Link>> {
        match self.services.browsers.by_run(run) {
            Some(link) => check_version(link),
            None => Err(self.links().err().unwrap_or_else(|| Fault::TabNotFound.into())),
        }
    }

    pub async fn locate(&self, id: TabId) -> Result<Page> {
        let (link, Located { tab, frames, fetching }) = self.locate_unchecked(id).await?;
        let tab = self.tab(id.run(), link.hello().profile, tab)?.ok_or(Fault::Restricted)?;
        let site = self.authorizer.in_tab(&tab);
        let _seen = self.authorizer.authorize_unasked(&site, &See(&tab.url))?;
        self.authorizer.check_not_handed_over(id)?;
        Ok(Page { tab, frames, fetching })
    }

    /// `None` for a tab that the policy cannot judge, such as a `blob:` document on an origin whose
    /// rules depend on the path.
    pub fn tab(&self, run: u32, profile: String, info: TabInfo) -> Result<Option<Tab>> {
        let Some(tab) = Tab::new(run, profile, info) else { return Ok(None) };
        let needs_path =
            tab.is_blob() && self.authorizer.policies()?.has_path_rules(tab.url.origin());
        Ok((!needs_path).then_some(tab))
    }

    /// What Chrome says of a tab, before the policy has decided whether the client may see it.
    pub async fn locate_unchecked(&self, id: TabId) -> Result<(Arc<Link>, Located)> {
        self.services.browsers.wait_for(id.run()).await;
        let link = self.link(id.run())?;
        let located = link.locate(id.key(), self.deadline.at()).await?;
        if located.tab.key != id.key() {
            return Err(Fault::TabNotFound.into());
        }
        Ok((link, located))
    }

    /// An action reads the page to find its target, so it needs `read` and counts as a read.
    pub async fn read_top(&self, page: &Page) -> Result<Authorized<Reading>> {
        let operation = ReadFrame { tab: &page.tab, frame: &page.top()? };
        let top = self.authorizer.authorize(&self.authorizer.in_tab(&page.tab), &operation).await?;
        note_flow(self.flows(), &top).map(|()| top)
    }
}

impl Page {
    pub fn top(&self) -> Result<Frame> {
        if self.tab.info.discarded {
            return Err(Unavailable::Discarded.into());
        }
        let top = Frame::top(&self.frames).ok_or(Unavailable::Loading)?;
        // Tab and frames come from two of Chrome's APIs, and a navigation can fall between them.
        if top.place.origin() != self.tab.url.origin() {
            return Err(Fault::Moved.into());
        }
        Ok(top)
    }
}

fn check_version(link: Arc<Link>) -> Result<Arc<Link>> {
    let version = link.hello().version;
    if version == VERSION {
        return Ok(link);
    }
    Err(Code::VersionMismatch.because(format!(
        "The gateway is version {VERSION} and the extension {version}. Ask the user to run \
         scripts/update.sh in their checkout, or `chrome-browser-mcp setup`."
    )))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::authorize::testing::{frame, tab};

    #[test]
    fn a_top_frame_on_another_origin_than_its_tab_has_moved() {
        let page = |url| Page {
            tab: tab("https://a.test/"),
            frames: vec![frame(url).info],
            fetching: false,
        };
        assert!(page("https://a.test/next").top().is_ok());
        assert!(matches!(page("https://b.test/").top().unwrap_err().fault(), Some(Fault::Moved)));
    }
}
