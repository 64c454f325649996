//! The values that prove a decision. Any module can read them, and only `authorize` can make them.

use std::ops::Deref;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::requirement::{CallSite, Requirement};
use crate::model::client::ClientName;
use crate::model::tab::{Frame, TabId};
use crate::model::web::WebUrl;
use crate::sanitize::Redaction;
use crate::wire::command::Command;
use crate::wire::page::Pin;

/// The policy allowed this, and the decision is in the call's record.
#[must_use]
#[derive(Clone, Debug)]
pub struct Authorized<T>(pub(super) T);

/// The policy allowed this, and the decision is in the audit log on disk.
#[must_use]
#[derive(Debug)]
pub struct Recorded<T>(pub(super) T);

/// One client may read one document, and resolve targets in it.
#[derive(Clone, Debug)]
pub struct Reading {
    pub client: ClientName,
    pub tab: TabId,
    pub frame: Frame,
    pub redaction: Arc<Redaction>,
}

/// One command may run.
#[derive(Debug)]
pub struct Acting {
    /// The navigations that the command causes are decided for the same site.
    pub site: CallSite,
    /// Absent where the command opens a tab.
    pub tab: Option<TabId>,
    pub command: Command,
    /// The client's text that the command puts into the browser.
    pub sent: String,
    /// A `send` requirement for each page whose rules its guard enforces.
    pub pages: Vec<Requirement>,
}

/// A child agent may be started at this URL, with this prompt.
#[derive(Clone, Debug)]
pub struct Spawning {
    pub client: ClientName,
    pub url: WebUrl,
    pub prompt: String,
}

/// A page can make its URL longer than the largest message that Chrome takes from the host.
pub const MAX_URL_BYTES: usize = 65_536;

impl Authorized<Spawning> {
    /// Lets the gateway watch a child's progress. Nothing read this way is shown to the client.
    pub fn watch(&self, tab: TabId, top: &Frame) -> Option<Authorized<Reading>> {
        (top.place.origin() == self.url.origin()).then(|| {
            let (client, redaction) = (self.client.clone(), Redaction::secrets().into());
            Authorized(Reading { client, tab, frame: top.clone(), redaction })
        })
    }
}

impl Reading {
    pub fn pin(&self) -> Pin {
        pin(&self.frame, self.redaction.selectors.clone())
    }
}

impl<T> Recorded<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> Deref for Authorized<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> Deref for Recorded<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

pub fn pin(frame: &Frame, hide: Vec<String>) -> Pin {
    Pin {
        frame: frame.info.frame,
        document: frame.info.document.clone(),
        origin: frame.place.as_url().origin().ascii_serialization(),
        url: url_or_digest(&frame.info.url),
        hide,
        childless: frame.childless,
    }
}

/// The form in which a command names the URL that was decided on.
pub fn url_or_digest(url: &str) -> String {
    match url.len() {
        ..=MAX_URL_BYTES => url.to_owned(),
        _ => format!("sha256:{}", hex::encode(Sha256::digest(url))),
    }
}
