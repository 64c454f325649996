//! The running gateway: tool calls and their limits, its status, and the extension's own pages.

mod calls;
mod limits;
mod status;
mod ui;

pub use self::calls::Gateway;
