//! Finds the browser, tab and frames that a call is about. The facts all come from Chrome.

use std::sync::Arc;

use super::{Call, Code, Result, ToolError};
use crate::VERSION;
use crate::browser::Link;
use crate::model::tab::{Frame, Tab, TabId};
use crate::policy::{Authorized, Reading};
use crate::wire::command::{Fault, FrameInfo, Located, Unavailable};

/// A tab that the client may see, with its frames as they stood when it was located.
pub struct Page {
    pub tab: Tab,
    pub frames: Vec<FrameInfo>,
}

impl Call<'_> {
    /// Every connected browser, of which there is at least one.
    pub fn links(&self) -> Result<Vec<Arc<Link>>> {
        let links = self.services.browsers.all();
        if links.is_empty() {
            return Err(ToolError::disconnected());
        }
        links.into_iter().map(current).collect()
    }

    pub async fn locate(&self, id: TabId) -> Result<Page> {
        let (link, Located { tab, frames }) = self.whereabouts(id).await?;
        let tab = Tab::new(id.run(), link.hello().profile, tab).ok_or(Fault::Restricted)?;
        let _seen = self.decide_unasked(&self.in_tab(&tab), |scope| scope.see(&tab.url))?;
        Ok(Page { tab, frames })
    }

    /// Leave to read the page's top frame.
    pub async fn view(&self, page: &Page) -> Result<Authorized<Reading>> {
        let top = page.top()?;
        let view =
            self.decide(&self.in_tab(&page.tab), |scope| scope.read(&page.tab, &top)).await?;
        self.note_read(&view)?;
        Ok(view)
    }

    /// What Chrome says of a tab, before the policy has had its say. Not for showing.
    pub async fn whereabouts(&self, id: TabId) -> Result<(Arc<Link>, Located)> {
        self.services.browsers.wait_for(id.run()).await;
        let link = self.link(id.run())?;
        let located = link.locate(id.key(), self.deadline).await?;
        if located.tab.key != id.key() {
            return Err(Fault::TabNotFound.into());
        }
        Ok((link, located))
    }

    pub(super) fn link(&self, run: u32) -> Result<Arc<Link>> {
        match self.services.browsers.by_run(run) {
            Some(link) => current(link),
            None => Err(self.links().err().unwrap_or_else(|| Fault::TabNotFound.into())),
        }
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

fn current(link: Arc<Link>) -> Result<Arc<Link>> {
    let version = link.hello().version;
    if version == VERSION {
        return Ok(link);
    }
    Err(Code::VersionMismatch.because(format!(
        "The gateway is version {VERSION} and the extension {version}. Ask the user to run \
         scripts/update.sh in their checkout, or `chrome-browser-mcp setup`."
    )))
}
