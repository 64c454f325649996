//! What differs between one kind of action and the next: how it becomes an operation, and what is
//! reported afterwards. Nothing here can send a command.

mod agent;
mod capture;
mod dispatch;
mod element;
mod element_result;
mod navigation;
mod refusals;
mod stage;

pub use self::dispatch::{observe, plan};
pub use self::stage::{Next, Plan, Stage};
