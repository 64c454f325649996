//! What differs between one kind of read and the next.

mod agent;
mod changes;
mod dispatch;
mod elements;
mod extract;
mod notes;
mod poll;
pub mod tabs;
mod text;
pub mod wait;

pub use self::agent::CHATGPT;
pub use self::dispatch::{check, fetch, patience, show};
pub use self::poll::{LOOK_AGAIN, POLL};
