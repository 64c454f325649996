//! Where lists of steps stopped, so that an identical retry repeats no step that ran.

use std::sync::Mutex;
use std::time::Duration;

use tokio::time::Instant;

use super::digest::Digest;
use crate::error::{Code, Result};
use crate::model::client::ClientName;
use crate::platform::sync::lock;

/// As long as a prompt and its approval last.
const LIFE: Duration = Duration::from_secs(7 * 60);
const MAX_KEPT: usize = 256;

#[derive(Default)]
pub struct Resumptions(Mutex<Vec<Entry>>);

struct Entry {
    key: (ClientName, Digest),
    state: State,
    since: Instant,
}

#[derive(Clone, Copy)]
enum State {
    Running,
    /// The step with this index has not run.
    Before(usize),
    /// The call was broken off while this step was acting.
    Within(usize),
}

/// A running call's place in its list. It is kept when it is dropped, since that is how a call is
/// cancelled or paused.
pub struct Progress<'a> {
    all: &'a Resumptions,
    key: (ClientName, Digest),
    pub next: usize,
    /// Whether the step at `next` may have acted.
    pub has_acted: bool,
}

impl Resumptions {
    pub fn begin(&self, client: &ClientName, call: Digest) -> Result<Progress<'_>> {
        let (key, mut all) = ((client.clone(), call), lock(&self.0));
        all.retain(|entry| entry.since.elapsed() < LIFE);
        let next = match all.iter().find(|entry| entry.key == key).map(|entry| entry.state) {
            None => 0,
            Some(State::Before(next)) => next,
            Some(State::Running) => {
                return Err(Code::Busy.because("These steps are running in another call."));
            }
            Some(State::Within(index)) => {
                all.retain(|entry| entry.key != key);
                let message = format!(
                    "An identical call was broken off in step {}, which may have happened. Look at \
                     the tab, and send the steps that remain.",
                    index + 1
                );
                return Err(Code::Timeout.because(message).with("count", index));
            }
        };
        set(&mut all, &key, State::Running);
        Ok(Progress { all: self, key, next, has_acted: false })
    }
}

impl Progress<'_> {
    /// The client is told how the list ended, so an identical call starts it anew.
    pub fn end(mut self) {
        (self.next, self.has_acted) = (0, false);
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        let mut all = lock(&self.all.0);
        match (self.next, self.has_acted) {
            (0, false) => all.retain(|entry| entry.key != self.key),
            (next, false) => set(&mut all, &self.key, State::Before(next)),
            (next, true) => set(&mut all, &self.key, State::Within(next)),
        }
    }
}

fn set(all: &mut Vec<Entry>, key: &(ClientName, Digest), state: State) {
    all.retain(|entry| entry.key != *key);
    all.truncate(MAX_KEPT - 1);
    all.insert(0, Entry { key: key.clone(), state, since: Instant::now() });
}
