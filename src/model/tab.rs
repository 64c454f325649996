//! Tabs and frames as Chrome reports them: the facts that decisions are made on.

use std::fmt;

use crate::model::web::WebUrl;
use crate::wire::command::{FrameInfo, TabInfo, TabKey};

/// A browser's run and its own number for a tab, in one integer. A run is never reused, so ids
/// neither collide between profiles nor come to mean another tab after a restart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabId(u64);

/// A tab that shows an ordinary web page.
#[derive(Clone, Debug)]
pub struct Tab {
    pub id: TabId,
    pub profile: String,
    /// What the policy judges it by. For a `blob:` document, that is the root of its origin.
    pub url: WebUrl,
    pub info: TabInfo,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub info: FrameInfo,
    /// What the policy judges it by: its own URL, or its parent's if it is an `about:` or `blob:`
    /// frame. For an `about:` frame that is a presumption, so the page script checks the origin.
    pub place: WebUrl,
    pub childless: bool,
}

impl TabId {
    const TABS_PER_RUN: u64 = 1_000_000;

    pub fn new(run: u32, key: TabKey) -> Option<Self> {
        let key = u64::from(key.0);
        (key < Self::TABS_PER_RUN).then(|| Self(u64::from(run) * Self::TABS_PER_RUN + key))
    }

    pub fn run(self) -> u32 {
        u32::try_from(self.0 / Self::TABS_PER_RUN).unwrap_or(0)
    }

    pub fn key(self) -> TabKey {
        TabKey((self.0 % Self::TABS_PER_RUN) as u32)
    }
}

impl From<u64> for TabId {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl From<TabId> for u64 {
    fn from(id: TabId) -> Self {
        id.0
    }
}

impl fmt::Display for TabId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Tab {
    /// `None` for a page that is off limits whatever the policy says.
    pub fn new(run: u32, profile: String, info: TabInfo) -> Option<Self> {
        let url = blob_root(&info.url).or_else(|| ordinary(&info.url))?;
        Some(Self { id: TabId::new(run, info.key)?, profile, url, info })
    }

    /// Nothing tells which page of its origin made such a document.
    pub fn is_blob(&self) -> bool {
        self.info.url.starts_with("blob:")
    }
}

impl Frame {
    pub fn top(frames: &[FrameInfo]) -> Option<Self> {
        Self::new(frames.iter().find(|frame| frame.frame == 0)?, None, frames)
    }

    /// `None` for a frame that is off limits whatever the policy says.
    pub fn new(info: &FrameInfo, parent: Option<&Self>, all: &[FrameInfo]) -> Option<Self> {
        let place = match (info.url.split_once(':')?.0, parent) {
            ("about", _) => parent?.place.clone(),
            ("blob", None) => blob_root(&info.url)?,
            ("blob", Some(Self { place, .. })) => {
                (blob_root(&info.url)?.origin() == place.origin()).then(|| place.clone())?
            }
            _ => ordinary(&info.url)?,
        };
        let childless = all.iter().all(|other| other.parent != Some(info.frame));
        Some(Self { info: info.clone(), place, childless })
    }
}

/// The URL, unless it is outside HTTP(S) or in a browser's extension store.
pub fn ordinary(url: &str) -> Option<WebUrl> {
    let url: WebUrl = url.parse().ok()?;
    let store = match url.origin().host().as_str() {
        "chromewebstore.google.com" => true,
        "chrome.google.com" => url.as_url().path().starts_with("/webstore"),
        "microsoftedge.microsoft.com" => url.as_url().path().starts_with("/addons"),
        _ => false,
    };
    (!store).then_some(url)
}

/// The root of the origin that made a `blob:` URL. A sandboxed document's blob has none.
fn blob_root(url: &str) -> Option<WebUrl> {
    let inner = ordinary(url.strip_prefix("blob:")?)?;
    ordinary(&inner.as_url().origin().ascii_serialization())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(url: &str, parent: Option<&Frame>) -> Option<Frame> {
        let (url, document) = (url.to_owned(), String::new());
        Frame::new(&FrameInfo { frame: 1, parent: None, document, url, failed: false }, parent, &[])
    }

    #[test]
    fn a_blob_frame_takes_its_parents_path_only_on_its_parents_origin() {
        let parent = frame("https://a.test/mail/1", None);
        let place = |url| frame(url, parent.as_ref()).map(|frame| frame.place.as_str().to_owned());
        assert_eq!(place("blob:https://a.test/0b1").unwrap(), "https://a.test/mail/1");
        for withheld in ["blob:https://b.test/0b1", "blob:null/0b1", "data:text/html,a"] {
            assert_eq!(place(withheld), None, "{withheld}");
        }
    }
}
