//! Numbers that are never handed out twice, across restarts too.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Mutex;
use std::{fs, io};

use crate::platform::home;
use crate::platform::sync::lock;

/// Reserves numbers on disk a block at a time.
pub struct Counter {
    path: PathBuf,
    block: u32,
    reserved: Mutex<Range<u32>>,
}

impl Counter {
    pub fn new(path: PathBuf, block: u32) -> Self {
        let stored = fs::read_to_string(&path).ok().and_then(|text| text.trim().parse().ok());
        let first = stored.unwrap_or(1);
        Self { path, block, reserved: Mutex::new(first..first) }
    }

    /// A full disk costs only the promise across restarts, so it is logged and no more.
    pub fn next(&self) -> u32 {
        let mut reserved = lock(&self.reserved);
        if reserved.is_empty() {
            reserved.end = reserved.start.saturating_add(self.block);
            if let Err(error) = self.store(reserved.end) {
                tracing::warn!(%error, "cannot store a counter");
            }
        }
        reserved.next().unwrap_or(u32::MAX)
    }

    /// Notes that a number is in use, though this counter did not hand it out.
    pub fn skip_past(&self, used: u32) {
        let mut reserved = lock(&self.reserved);
        reserved.start = reserved.start.max(used.saturating_add(1));
    }

    fn store(&self, next: u32) -> io::Result<()> {
        home::write_atomically(&self.path, next.to_string().as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::Counter;

    #[test]
    fn a_restart_never_repeats_a_number() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Counter::new(folder.path().join("counter"), 3);
        let before = open();
        assert_eq!([(); 4].map(|()| before.next()), [1, 2, 3, 4]);
        let after = open();
        assert!(after.next() > 4);
        after.skip_past(50);
        assert_eq!(after.next(), 51);
        assert!(open().next() > 51);
    }
}
