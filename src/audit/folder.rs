//! The files of the audit folder: the log's segments, and the head that marks both its ends.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::chain::Link;

/// One file of the log, named after its first record's number.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Segment {
    pub first: u64,
    pub path: PathBuf,
}

/// Names the oldest and newest records, because the chain alone cannot show that an end was cut
/// off. Writers also use this file as their lock.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Head {
    /// The oldest record that rotation has kept.
    pub first: u64,
    pub last: Link,
}

impl Segment {
    pub fn new(folder: &Path, first: u64) -> Self {
        Self { first, path: folder.join(format!("{first:012}.jsonl")) }
    }

    /// Oldest first. A missing folder is an empty log.
    pub fn list(folder: &Path) -> io::Result<Vec<Self>> {
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut segments = Vec::new();
        for entry in entries {
            let path = entry?.path();
            let name = path.file_name().and_then(|name| name.to_str());
            if let Some(first) = name.and_then(|name| name.strip_suffix(".jsonl")?.parse().ok()) {
                segments.push(Self { first, path });
            }
        }
        segments.sort();
        Ok(segments)
    }
}

impl Head {
    pub fn path(folder: &Path) -> PathBuf {
        folder.join("head")
    }

    /// None if the file is empty or damaged.
    pub fn read(file: &File) -> io::Result<Option<Self>> {
        let mut bytes = [b' '; HEAD_BYTES];
        file.read_at(&mut bytes, 0)?;
        let head = serde_json::from_slice::<Self>(&bytes).ok();
        Ok(head.filter(|head| head.last.hash.bytes().all(|byte| byte.is_ascii_hexdigit())))
    }

    /// Overwrites the file at a fixed length, which takes one small write and no new disk space.
    pub fn write(&self, file: &File) -> io::Result<()> {
        let text = format!("{:1$}\n", serde_json::to_string(self)?, HEAD_BYTES - 1);
        file.write_all_at(text.as_bytes(), 0)
    }
}

const HEAD_BYTES: usize = 160;
