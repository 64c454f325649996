//! The hash chain. A line ends `,"prev":"…","hash":"…"}`, and its hash is the SHA-256 of all its
//! bytes before `,"hash"`. This holds whatever the record's format, so any release can check it.

use std::io;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::record::Record;

/// A position in the chain: a record's number and hash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub seq: u64,
    pub hash: String,
}

/// The fields of a line that link it into the chain.
#[derive(Debug, Deserialize)]
pub struct Seal {
    pub seq: u64,
    pub prev: String,
    pub hash: String,
}

impl Link {
    /// The link that comes before the first record.
    pub fn start() -> Self {
        Self { seq: 0, hash: "0".repeat(64) }
    }
}

impl Seal {
    /// None unless the line is a record.
    pub fn read(line: &[u8]) -> Option<Self> {
        serde_json::from_slice(line).ok()
    }

    /// Whether the line, without its line end, is as it was written.
    pub fn holds(&self, line: &[u8]) -> bool {
        line.strip_suffix(ending(&self.hash).as_bytes())
            .is_some_and(|body| hex::encode(Sha256::digest(body)) == self.hash)
    }

    pub fn link(self) -> Link {
        Link { seq: self.seq, hash: self.hash }
    }
}

/// The record's line, with its line end, and its place in the chain.
pub fn seal(record: &Record, previous: &Link) -> io::Result<(Vec<u8>, Link)> {
    let mut line = serde_json::to_vec(record)?;
    line.pop(); // The closing brace.
    line.extend(format!(r#","prev":"{}""#, previous.hash).bytes());
    let hash = hex::encode(Sha256::digest(&line));
    line.extend(ending(&hash).bytes().chain([b'\n']));
    Ok((line, Link { seq: record.seq, hash }))
}

fn ending(hash: &str) -> String {
    format!(r#","hash":"{hash}"}}"#)
}
