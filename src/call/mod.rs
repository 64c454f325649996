//! One tool call, and the steps that every tool is made of: locate, decide, resolve, act, show.
//!
//! A tool has no other way to the browser, and each step leaves its mark on the call's record.

mod act;
#[cfg(bypass)]
mod bypass;
mod children;
mod decide;
mod error;
mod frames;
mod guards;
mod locate;
mod refs;
mod resolve;
mod services;
mod show;
mod stray;
mod text;
mod trail;

use std::sync::Mutex;
use std::time::Duration;

use tokio::time::Instant;

pub use self::children::Seat;
pub use self::decide::Setting;
pub use self::error::{Code, ToolError};
pub use self::frames::Visited;
pub use self::guards::Checkpoint;
pub use self::locate::Page;
pub use self::resolve::Aim;
pub use self::services::Services;
pub use self::show::{ShownTab, searchable};
pub use self::text::{MAX_TEXT, PageText, Source};
use self::trail::Trail;
use crate::model::client::ClientName;
use crate::platform::sync::arbitrary;
use crate::policy::{Effect, Query};

pub struct Call<'a> {
    pub services: &'a Services,
    pub deadline: Instant,
    id: u64,
    /// Who calls which tool.
    base: Query,
    /// A digest of the tool and its arguments, by which a retry finds its prompt.
    digest: [u8; 32],
    started: Instant,
    trail: Mutex<Trail>,
}

pub type Result<T> = std::result::Result<T, ToolError>;

/// Clients give up at 60 s, and the contract promises an answer within 50.
const TIME_LIMIT: Duration = Duration::from_secs(48);

impl<'a> Call<'a> {
    pub fn new(services: &'a Services, client: ClientName, tool: &str, digest: [u8; 32]) -> Self {
        let started = Instant::now();
        Self {
            services,
            deadline: started + TIME_LIMIT,
            id: arbitrary(),
            base: Query::new(client, tool, Effect::Inspect),
            digest,
            started,
            trail: Mutex::default(),
        }
    }

    pub fn client(&self) -> &ClientName {
        &self.base.client
    }

    /// When a wait of this length must end, if the call is still to answer in time.
    pub fn wait_until(&self, wait: Duration) -> Instant {
        (Instant::now() + wait).min(self.deadline - Duration::from_secs(3))
    }

    fn guard_id(&self) -> u32 {
        self.id as u32
    }
}
