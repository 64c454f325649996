//! The user's pause switch. A file marks it, so it survives a restart.

use std::path::PathBuf;
use std::{fs, io};

use tokio::sync::watch;

use crate::platform::home::{self, Home};

pub struct Pause {
    marker: PathBuf,
    state: watch::Sender<bool>,
}

impl Pause {
    pub fn open(home: &Home) -> Self {
        let marker = home.run().join("paused");
        Self { state: watch::Sender::new(marker.exists()), marker }
    }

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
