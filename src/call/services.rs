//! What all calls share.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, io};

use tokio::sync::watch;

use super::act::Turns;
use super::children::Children;
use super::guards::Guards;
use super::refs::Refs;
use super::text::TextCache;
use crate::approval::{Approvals, HourGrants};
use crate::audit::AuditLog;
use crate::browser::Browsers;
use crate::flow::Flows;
use crate::platform::config::Config;
use crate::platform::home::{self, Home};
use crate::policy::PolicyStore;
use crate::wire::ui::Recent;

pub struct Services {
    pub home: Home,
    pub config: Config,
    pub policies: PolicyStore,
    pub browsers: Browsers,
    pub flows: Flows,
    pub approvals: Approvals,
    pub hour_grants: HourGrants,
    pub children: Children,
    pub pause: Pause,
    /// Signalled when something that the extension displays has changed.
    pub status_changed: watch::Sender<()>,
    /// The latest calls, newest first.
    pub recent: Mutex<VecDeque<Recent>>,
    pub(super) audit: AuditLog,
    pub(super) guards: Guards,
    pub(super) refs: Refs,
    pub(super) texts: TextCache,
    pub(super) turns: Turns,
}

/// The user's switch. A file marks it, so it survives a restart.
pub struct Pause {
    marker: std::path::PathBuf,
    state: watch::Sender<bool>,
}

impl Services {
    pub fn new(home: Home, config: Config) -> Self {
        let status_changed = watch::Sender::new(());
        let has_read_for = Duration::from_secs(u64::from(config.has_read_minutes) * 60);
        let marker = home.run().join("paused");
        Self {
            policies: PolicyStore::new(&home, config.policy_dir(&home)),
            browsers: Browsers::default(),
            flows: Flows::open(&home, has_read_for),
            approvals: Approvals::new(status_changed.clone()),
            hour_grants: HourGrants::default(),
            children: Children::default(),
            pause: Pause { state: watch::Sender::new(marker.exists()), marker },
            status_changed,
            recent: Mutex::default(),
            audit: AuditLog::new(&home),
            guards: Guards::default(),
            refs: Refs::new(&home),
            texts: TextCache::default(),
            turns: Turns::default(),
            home,
            config,
        }
    }

    /// Frees what has expired. Called about once a second.
    pub fn tidy(&self) {
        self.texts.expire();
    }
}

impl Pause {
    pub fn is_on(&self) -> bool {
        *self.state.borrow()
    }

    /// Resolves as soon as the switch is on.
    pub async fn engaged(&self) {
        self.state.subscribe().wait_for(|&paused| paused).await.ok();
    }

    /// Takes effect even if the marker cannot be written.
    pub fn set(&self, paused: bool) -> io::Result<()> {
        match (self.state.send_replace(paused), paused) {
            (_, true) => home::write_atomically(&self.marker, b""),
            (true, false) => fs::remove_file(&self.marker),
            (false, false) => Ok(()),
        }
    }
}
