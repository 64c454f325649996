//! The time that one call has.

use std::time::Duration;

use tokio::time::Instant;

#[derive(Clone, Copy, Debug)]
pub struct Deadline {
    started: Instant,
    ends: Instant,
}

/// What a call keeps back from any wait, to act and to answer.
const RESERVE: Duration = Duration::from_secs(3);

impl Deadline {
    /// Clients give up at 60 s, and the contract promises an answer within 50.
    pub const CALL_LIMIT: Duration = Duration::from_secs(48);

    pub fn start() -> Self {
        let started = Instant::now();
        Self { started, ends: started + Self::CALL_LIMIT }
    }

    pub fn at(self) -> Instant {
        self.ends
    }

    pub fn elapsed(self) -> Duration {
        self.started.elapsed()
    }

    /// When a wait of this length must end, if the call is still to answer in time.
    pub fn wait_until(self, wait: Duration) -> Instant {
        (Instant::now() + wait).min(self.ends - RESERVE)
    }

    /// For a step that starts now. It ends a little sooner, so that its call can still answer.
    pub fn for_step(self) -> Self {
        Self { started: Instant::now(), ends: self.ends - Duration::from_secs(1) }
    }

    /// A short extension, to clean up after a call that has failed or run out of time.
    pub fn for_cleanup(self) -> Self {
        let latest = self.ends + Duration::from_millis(1_500);
        Self { ends: latest.min(Instant::now() + Duration::from_secs(5)), ..self }
    }
}
