//! Keeps the rules in force the same as the rules on disk.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::source::{Locations, Source};
use super::{Policies, PolicyError, Problem};
use crate::platform::config::Config;
use crate::platform::home::Home;

/// How long the files count as unchanged after they were read. Reading on demand costs nothing while idle, and
/// unlike a watcher it cannot miss an event.
const FRESH_FOR: Duration = Duration::from_millis(200);

/// An editor may empty or move a file before it writes the new text. Rules read in between would
/// lack that file's forbids, so changed files must read the same twice, this far apart.
const SETTLE: Duration = Duration::from_millis(25);
const SETTLE_TRIES: usize = 8;

/// The policy folder, the grants and the managed folder.
#[derive(Debug)]
pub struct PolicyStore {
    locations: Locations,
    gateway_port: u16,
    state: Mutex<Option<State>>,
}

#[derive(Debug)]
struct State {
    /// `None` once invalidated.
    looked: Option<Instant>,
    /// `None` if they could not be read.
    sources: Option<Vec<Source>>,
    policies: Result<Arc<Policies>, Arc<PolicyError>>,
}

impl PolicyStore {
    pub fn new(home: &Home, dir: PathBuf) -> Self {
        let gateway_port = Config::port_of(home);
        Self { locations: Locations::new(home, dir), gateway_port, state: Mutex::new(None) }
    }

    /// The rules on disk, or why there are none. Earlier rules never stand in for broken ones.
    pub fn current(&self) -> Result<Arc<Policies>, Arc<PolicyError>> {
        let mut slot = self.state();
        let state = match slot.take() {
            Some(state) if state.looked.is_some_and(|at| at.elapsed() < FRESH_FOR) => state,
            Some(state) => self.refresh(state),
            None => State::load(self.locations.read(), self.gateway_port),
        };
        slot.insert(state).policies.clone()
    }

    /// Makes the next `current` read the files.
    pub fn invalidate(&self) {
        if let Some(state) = self.state().as_mut() {
            state.looked = None;
        }
    }

    fn refresh(&self, state: State) -> State {
        let read = self.locations.read();
        match (read.as_ref().ok() == state.sources.as_ref(), read.is_ok()) {
            (true, true) => State { looked: Some(Instant::now()), ..state },
            (true, false) => State::load(read, self.gateway_port),
            (false, _) => State::load(settled(read, || self.locations.read()), self.gateway_port),
        }
    }

    fn state(&self) -> MutexGuard<'_, Option<State>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn load(read: Result<Vec<Source>, Problem>, gateway_port: u16) -> Self {
        let compiled = match &read {
            Ok(sources) => Policies::compile(sources),
            Err(problem) => Err(problem.clone().into()),
        };
        let policies = compiled
            .map(|(policies, _)| Arc::new(policies.with_gateway_port(gateway_port)))
            .map_err(Arc::new);
        Self { looked: Some(Instant::now()), sources: read.ok(), policies }
    }
}

/// Reads until two reads in a row agree.
fn settled<T: PartialEq, E>(
    mut latest: Result<T, E>,
    mut read: impl FnMut() -> Result<T, E>,
) -> Result<T, E> {
    for _ in 0..SETTLE_TRIES {
        thread::sleep(SETTLE);
        let earlier = std::mem::replace(&mut latest, read());
        if earlier.as_ref().ok() == latest.as_ref().ok() {
            break;
        }
    }
    latest
}

#[cfg(test)]
mod tests {
    use super::settled;

    #[test]
    fn a_file_caught_in_the_middle_of_a_save_is_read_again() {
        let mut reads =
            [Err("moved away"), Ok("permit"), Ok("permit forbid"), Ok("permit forbid")].into_iter();
        assert_eq!(settled(Ok(""), || reads.next().unwrap()), Ok("permit forbid"));
    }
}
