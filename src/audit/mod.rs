//! The audit log: a hash-chained record of every call, in JSON Lines.
//!
//! An [`Entry`] is what the gateway knows. A [`Record`] is the part that is safe to store.

mod calls;
mod chain;
mod entry;
mod folder;
mod reader;
mod record;
mod scrub;
#[cfg(test)]
mod tests;
mod verify;
mod writer;

pub use self::calls::{Calls, calls};
pub use self::entry::{Approval, Check, Entry, LoggedRequest, Stage};
pub use self::record::{LoggedCheck, Record};
pub use self::verify::verify;
pub use self::writer::AuditLog;
