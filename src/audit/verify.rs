//! Checks each link of the chain, and compares both its ends with the head file.

use std::fs::File;
use std::io;
use std::path::Path;

use super::chain::{Link, Seal};
use super::folder::Head;
use super::reader::{Line, Reader};
use crate::platform::home::Home;

#[derive(Debug, Default)]
pub struct Report {
    pub records: u64,
    /// Each names a place and what is wrong there. Empty if the log is intact.
    pub faults: Vec<String>,
    /// The log stops in the middle of a record, as after a crash. This is not a fault.
    pub torn: bool,
    /// The newest record's hash, which depends on every record before it.
    pub last_hash: Option<String>,
}

/// `anchor` is a `last_hash` that was kept elsewhere: the log must still hold that record.
pub fn verify(home: &Home, anchor: Option<&str>) -> io::Result<Report> {
    let folder = home.audit();
    // A live writer moves both ends. The log reaches at least as far as the head did before
    // the walk, and starts no later than the head says after it.
    let before = read_head(&folder)?;
    let mut walk = Walk::default();
    let mut anchored = false;
    let mut reader = Reader::new(folder.clone());
    while let Some(line) = reader.next_line()? {
        walk.step(&line, before.as_ref());
        anchored |= walk.last.as_ref().is_some_and(|last| Some(last.hash.as_str()) == anchor);
    }
    match (read_head(&folder)?, before) {
        (Some(after), before) => walk.check_ends(after.first, before.map_or(0, |h| h.last.seq)),
        (None, _) if walk.last.is_none() => {}
        (None, _) => walk.faults.push(
            "head: missing or damaged, so records may have been removed from either end".to_owned(),
        ),
    }
    if anchor.is_some() && !anchored {
        walk.faults.push(
            "no record has the given hash: the log was rewritten, or has rotated past it"
                .to_owned(),
        );
    }
    Ok(Report {
        records: walk.records,
        faults: walk.faults,
        torn: reader.ends_torn()?,
        last_hash: walk.last.map(|last| last.hash),
    })
}

#[derive(Default)]
struct Walk {
    records: u64,
    faults: Vec<String>,
    first: Option<u64>,
    last: Option<Link>,
}

impl Walk {
    fn step(&mut self, line: &Line, head: Option<&Head>) {
        let mut fault = |what: &str| self.faults.push(format!("{}: {what}", line.place));
        let Some(seal) = Seal::read(&line.bytes) else { return fault("not a record") };
        let seq = seal.seq;
        let replaced = head.is_some_and(|head| head.last.seq == seq && head.last.hash != seal.hash);
        if replaced || !seal.holds(&line.bytes) {
            fault(&format!("record {seq} was edited"));
        }
        match &self.last {
            Some(last) if seq <= last.seq => {
                fault(&format!("record {seq} is out of order, after record {}", last.seq));
            }
            Some(last) if seq - 1 > last.seq => fault(&missing(last.seq + 1, seq - 1)),
            Some(last) if seal.prev != last.hash => {
                fault(&format!("record {} is not the one that record {seq} followed", last.seq));
            }
            _ => {}
        }
        self.records += 1;
        self.first.get_or_insert(seq);
        self.last = Some(seal.link());
    }

    fn check_ends(&mut self, first: u64, last: u64) {
        if let Some(found) = self.first.filter(|&found| found > first) {
            self.faults.push(format!("start of the log: {}", missing(first, found - 1)));
        }
        let found = self.last.as_ref().map_or(first.saturating_sub(1), |link| link.seq);
        if found < last {
            self.faults.push(format!("end of the log: {}", missing(found + 1, last)));
        }
    }
}

fn missing(from: u64, to: u64) -> String {
    if from == to {
        format!("record {from} is missing")
    } else {
        format!("records {from} to {to} are missing")
    }
}

fn read_head(folder: &Path) -> io::Result<Option<Head>> {
    let file = match File::open(Head::path(folder)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        file => file?,
    };
    file.lock_shared()?;
    Head::read(&file)
}
