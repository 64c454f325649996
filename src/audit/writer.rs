//! Appends to the log, rotates it, and resumes it after a crash or after another writer.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use jiff::Timestamp;

use super::chain::{self, Link, Seal};
use super::entry::Entry;
use super::folder::{Head, Segment};
use super::record::Record;
use crate::platform::home::{Home, create_private_dir};

pub struct AuditLog {
    folder: PathBuf,
    limits: Limits,
    /// Absent until the first record, and after a failure.
    writer: Mutex<Option<Writer>>,
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// A file is closed by the record that takes it to this size.
    pub file_bytes: u64,
    pub files: usize,
}

impl AuditLog {
    pub fn new(home: &Home) -> Self {
        Self::with_limits(home, Limits { file_bytes: 8 << 20, files: 16 })
    }

    pub(super) fn with_limits(home: &Home, limits: Limits) -> Self {
        Self { folder: home.audit(), limits, writer: Mutex::new(None) }
    }

    /// Once this returns, the record outlives the process. It is not synced, so it may not
    /// outlive a power failure.
    pub fn append(&self, entry: &Entry) -> io::Result<()> {
        self.write(Record::of(entry)).map_err(|error| {
            let advice = match error.kind() {
                io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                    "the disk is full, so free some space"
                }
                _ => "check the `audit` folder in the gateway's home folder",
            };
            io::Error::new(error.kind(), format!("{error}: {advice}"))
        })
    }

    /// Any failure drops the writer, which releases its lock.
    fn write(&self, record: Record) -> io::Result<()> {
        let mut slot = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let resumed = slot.take().map(|writer| writer.resume(self.limits)).transpose()?.flatten();
        let mut writer = resumed.map_or_else(|| Writer::open(&self.folder, self.limits), Ok)?;
        writer.append(record)?;
        writer.head_file.unlock()?;
        *slot = Some(writer);
        Ok(())
    }
}

struct Writer {
    head_file: File,
    head: Head,
    file: File,
    length: u64,
}

impl Writer {
    /// Takes the lock, and finds the end of the chain.
    fn open(folder: &Path, limits: Limits) -> io::Result<Self> {
        create_private_dir(folder)?;
        let head_file = private().write(true).open(Head::path(folder))?;
        head_file.lock()?;
        let mut segments = Segment::list(folder)?;
        let mut head = Head::read(&head_file)?.unwrap_or_else(|| Head {
            first: segments.first().map_or(1, |oldest| oldest.first),
            last: Link::start(),
        });
        // After a crash the log may be ahead of the head. If the head is ahead, records were
        // lost. Continuing from the head lets `verify` still report the gap.
        for segment in segments.iter().rev() {
            if let Some(last) = mend(&segment.path)? {
                if last.seq > head.last.seq {
                    head.last = last;
                }
                break;
            }
        }
        let has_room = |segment: &Segment| {
            fs::metadata(&segment.path).is_ok_and(|file| file.len() < limits.file_bytes)
        };
        let newest = segments.pop_if(|newest| has_room(newest));
        let newest =
            newest.unwrap_or_else(|| Segment::new(folder, head.last.seq.saturating_add(1)));
        let file = private().append(true).open(&newest.path)?;
        segments.push(newest);

        let (expired, kept) = segments.split_at(segments.len().saturating_sub(limits.files));
        if let Some(oldest) = kept.first().filter(|_| !expired.is_empty()) {
            head.first = oldest.first;
        }
        // Write the head before deleting files, so that a crash does not look like tampering.
        head.write(&head_file)?;
        expired.iter().try_for_each(|segment| fs::remove_file(&segment.path))?;
        Ok(Self { head_file, head, length: file.metadata()?.len(), file })
    }

    /// Takes the lock. None if the file is full, or if anyone else has written or removed it.
    fn resume(self, limits: Limits) -> io::Result<Option<Self>> {
        self.head_file.lock()?;
        let file = self.file.metadata()?;
        let linked = file.nlink() > 0 && self.head_file.metadata()?.nlink() > 0;
        Ok((linked && file.len() == self.length && self.length < limits.file_bytes).then_some(self))
    }

    fn append(&mut self, mut record: Record) -> io::Result<()> {
        record.seq = self.head.last.seq.saturating_add(1);
        record.time = Timestamp::from_millisecond(Timestamp::now().as_millisecond())
            .map_err(io::Error::other)?;
        let (line, link) = chain::seal(&record, &self.head.last)?;
        self.file.write_all(&line)?;
        self.length += line.len() as u64;
        self.head.last = link;
        self.head.write(&self.head_file)
    }
}

/// Several times the largest record.
const TAIL_BYTES: u64 = 256 << 10;

/// Makes the file end with a whole line, and returns its last record. A torn record is cut off:
/// its append never returned, so its action never ran.
fn mend(path: &Path) -> io::Result<Option<Link>> {
    let mut file = private().append(true).open(path)?;
    let length = file.metadata()?.len();
    let mut tail = vec![0; length.min(TAIL_BYTES) as usize];
    let start = length - tail.len() as u64;
    file.read_exact_at(&mut tail, start)?;
    let lines = tail.rsplit(|&byte| byte == b'\n');
    match lines.clone().next().unwrap_or_default() {
        [] => {}
        whole if Seal::read(whole).is_some() => file.write_all(b"\n")?,
        torn => file.set_len(length - torn.len() as u64)?,
    }
    let mut intact = lines.filter_map(|line| Seal::read(line).filter(|seal| seal.holds(line)));
    Ok(intact.next().map(Seal::link))
}

fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).create(true).mode(0o600);
    options
}
