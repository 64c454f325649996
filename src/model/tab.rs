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
    pub url: WebUrl,
    pub info: TabInfo,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub info: FrameInfo,
    /// What the policy judges it by: its own URL, or its parent's where it has none. That is a
    /// presumption for `about:` and sandboxed frames, so the page script checks the origin.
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
        Some(Self { id: TabId::new(run, info.key)?, profile, url: ordinary(&info.url)?, info })
    }
}

impl Frame {
    pub fn top(frames: &[FrameInfo]) -> Option<Self> {
        Self::new(frames.iter().find(|frame| frame.frame == 0)?, None, frames)
    }

    /// `None` for a frame that is off limits whatever the policy says.
    pub fn new(info: &FrameInfo, parent: Option<&Self>, all: &[FrameInfo]) -> Option<Self> {
        let place = match info.url.split_once(':')? {
            ("about", _) => parent?.place.clone(),
            ("blob", inner) => ordinary(inner)?,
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
