//! The running gateway: tool calls and their limits, its status, and the extension's own pages.

mod calls;
mod digest;
mod limits;
mod resumption;
mod status;
mod steps;
mod ui;

pub use self::calls::Gateway;
