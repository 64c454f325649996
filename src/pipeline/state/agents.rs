//! The seats of the child agents that are generating. There are few, so agents that start agents cannot run away.

use std::sync::Mutex;
use std::time::Duration;

use tokio::time::Instant;

use crate::browser::Progress;
use crate::model::tab::TabId;
use crate::platform::sync::{arbitrary, lock};
use crate::wire::agent::AgentState;

#[derive(Default)]
pub struct AgentSeats(Mutex<Vec<Child>>);

/// A place for a child that is starting. Dropped before it is taken, it is free again.
pub struct Seat<'a> {
    children: &'a AgentSeats,
    id: u64,
}

struct Child {
    seat: u64,
    tab: Option<TabId>,
    answer_len: usize,
    progressed: Instant,
}

const SEATS: usize = 4;
/// A child whose answer has not grown for this long gives up its place.
const STALLED_AFTER: Duration = Duration::from_secs(5 * 60);

impl AgentSeats {
    pub fn reserve(&self) -> Option<Seat<'_>> {
        let mut children = lock(&self.0);
        if children.len() >= SEATS {
            return None;
        }
        let id = arbitrary();
        children.push(Child { seat: id, tab: None, answer_len: 0, progressed: Instant::now() });
        Some(Seat { children: self, id })
    }

    pub fn tabs(&self) -> Vec<TabId> {
        lock(&self.0).iter().filter_map(|child| child.tab).collect()
    }

    /// `None` means that the child cannot be asked at the moment.
    pub fn note_progress(&self, tab: TabId, progress: Option<&Progress>) {
        match progress.map(|progress| progress.state) {
            None | Some(AgentState::Generating | AgentState::Unknown) => {
                let answer_len = progress.and_then(|progress| progress.answer_len);
                self.unfinished(tab, answer_len, Instant::now());
            }
            Some(_) => self.finished(tab),
        }
    }

    fn unfinished(&self, tab: TabId, answer_len: Option<usize>, now: Instant) {
        lock(&self.0).retain_mut(|child| {
            if child.tab != Some(tab) {
                return true;
            }
            if let Some(len) = answer_len.filter(|&len| len != child.answer_len) {
                (child.answer_len, child.progressed) = (len, now);
            }
            now.duration_since(child.progressed) < STALLED_AFTER
        });
    }

    pub fn finished(&self, tab: TabId) {
        lock(&self.0).retain(|child| child.tab != Some(tab));
    }
}

impl Seat<'_> {
    pub fn take(self, tab: TabId) {
        if let Some(child) = lock(&self.children.0).iter_mut().find(|child| child.seat == self.id) {
            child.tab = Some(tab);
        }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        lock(&self.children.0).retain(|child| child.seat != self.id || child.tab.is_some());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stalled_child_gives_up_its_seat_and_a_growing_one_keeps_it() {
        let children = AgentSeats::default();
        for tab in 1..=4 {
            children.reserve().unwrap().take(tab.into());
        }
        let later = Instant::now() + STALLED_AFTER;
        children.unfinished(1.into(), Some(10), later);
        assert!(children.reserve().is_none());
        children.unfinished(2.into(), Some(0), later);
        assert_eq!(children.tabs(), [1.into(), 3.into(), 4.into()]);
        drop(children.reserve().unwrap());
        assert!(children.reserve().is_some(), "a seat that was never taken is free again");
    }
}
