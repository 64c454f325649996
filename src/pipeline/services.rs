//! What all calls share.

use tokio::sync::watch;

use super::state::{AgentSeats, Bookmarks, Pause, PdfCache, Refs, StoppedNavigations, TextCache};
use crate::authorize::Authority;
use crate::browser::{Browsers, Guards, Responder, TabLocks};
use crate::platform::config::Config;
use crate::platform::home::Home;

pub struct Services {
    pub home: Home,
    pub config: Config,
    pub authority: Authority,
    pub browsers: Browsers,
    pub pause: Pause,
    /// Signalled when something that the extension displays has changed.
    pub status_changed: watch::Sender<()>,
    pub(super) agents: AgentSeats,
    pub(super) bookmarks: Bookmarks,
    pub(super) guards: Guards<Responder>,
    pub(super) pdfs: PdfCache,
    pub(super) refs: Refs,
    pub(super) stopped_navigations: StoppedNavigations,
    pub(super) tab_locks: TabLocks,
    pub(super) texts: TextCache,
}

impl Services {
    pub fn new(home: Home, config: Config) -> Self {
        let status_changed = watch::Sender::new(());
        Self {
            authority: Authority::new(&home, &config, status_changed.clone()),
            browsers: Browsers::default(),
            pause: Pause::open(&home),
            status_changed,
            agents: AgentSeats::default(),
            bookmarks: Bookmarks::default(),
            guards: Guards::default(),
            pdfs: PdfCache::default(),
            refs: Refs::new(&home),
            stopped_navigations: StoppedNavigations::default(),
            tab_locks: TabLocks::default(),
            texts: TextCache::default(),
            home,
            config,
        }
    }

    /// Frees what has expired. Called about once a second.
    pub fn tidy(&self) {
        self.texts.expire();
        self.pdfs.expire();
    }
}
