//! The log as one record per call.

use std::collections::{HashSet, VecDeque};
use std::io;

use jiff::{SignedDuration, Timestamp};

use super::reader::Reader;
use super::record::{FORMAT, Record};
use crate::platform::home::Home;

/// Every logged call, oldest first. A call that acted but never ended has the outcome `unknown`.
pub fn calls(home: &Home) -> Calls {
    Calls {
        reader: Reader::new(home.audit()),
        following: false,
        queue: VecDeque::new(),
        unfinished: HashSet::new(),
        unreadable: 0,
    }
}

pub struct Calls {
    reader: Reader,
    following: bool,
    /// Records wait here behind an unfinished call, so that they come out in order.
    queue: VecDeque<Record>,
    unfinished: HashSet<String>,
    unreadable: usize,
}

impl Calls {
    /// Holds back calls that may still be running. After a `None`, it yields more if the log grows.
    pub fn following(self) -> Self {
        Self { following: true, ..self }
    }

    /// How many lines were skipped so far because they are damaged or in a newer format.
    pub fn unreadable(&self) -> usize {
        self.unreadable
    }

    fn advance(&mut self) -> io::Result<Option<Record>> {
        loop {
            if let (Some(oldest), Some(newest)) = (self.queue.front(), self.queue.back())
                && is_settled(oldest, newest.time)
            {
                return Ok(self.take(0));
            }
            let Some(line) = self.reader.next_line()? else {
                let now = Timestamp::now();
                let ready = |record| !self.following || is_settled(record, now);
                return Ok(self.queue.iter().position(ready).and_then(|index| self.take(index)));
            };
            match serde_json::from_slice::<Record>(&line.bytes) {
                Ok(record) if record.v == FORMAT => self.push(record),
                _ => self.unreadable += 1,
            }
        }
    }

    /// A later record of a call replaces the earlier, and inherits the checks that it lacks.
    fn push(&mut self, mut record: Record) {
        if self.unfinished.remove(&record.call)
            && let Some(index) = self.queue.iter().rposition(|other| other.call == record.call)
            && let Some(mut earlier) = self.queue.remove(index)
        {
            earlier.checks.retain(|check| !record.checks.contains(check));
            record.omitted_checks = record.omitted_checks.saturating_sub(earlier.checks.len());
            record.checks.append(&mut earlier.checks);
        }
        if !record.is_done() {
            self.unfinished.insert(record.call.clone());
        }
        self.queue.push_back(record);
    }

    fn take(&mut self, index: usize) -> Option<Record> {
        let record = self.queue.remove(index)?;
        if !record.is_done() {
            self.unfinished.remove(&record.call);
        }
        Some(record)
    }
}

impl Iterator for Calls {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().transpose()
    }
}

/// Much longer than any call may run.
const LONGEST_CALL: SignedDuration = SignedDuration::from_mins(5);

fn is_settled(record: &Record, now: Timestamp) -> bool {
    record.is_done() || now.duration_since(record.time) > LONGEST_CALL
}
