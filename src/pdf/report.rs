//! What the child tells the gateway, one line of JSON at a time, and the limits on the child.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const TIME_LIMIT: Duration = Duration::from_secs(20);
pub const MEMORY_LIMIT_MB: usize = 1024;
/// The status with which the child ends itself at the memory limit.
pub const OUT_OF_MEMORY: i32 = 3;

/// Pages are reported one by one, so that a child that is killed leaves the pages before.
#[derive(Serialize, Deserialize)]
pub enum Report {
    Page(PageReport),
    Refused(Caveat),
}

#[derive(Default, Serialize, Deserialize)]
pub struct PageReport {
    pub text: String,
    /// Stretches of text that no person could see.
    pub hidden: u32,
    pub caveats: BTreeSet<Caveat>,
}

/// A way in which the text may differ from what the PDF shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Caveat {
    Encrypted,
    /// The file, or a page of it, could not be parsed.
    Broken,
    TimeLimit,
    MemoryLimit,
    /// The child could not be started.
    NoParser,
    /// A page has a scan's text layer.
    TextLayer,
    /// A page has a picture or drawing, and no text to speak of.
    NoText,
    /// A font does not say which characters its glyphs are.
    UnknownCharacters,
}
