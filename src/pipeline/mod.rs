//! The way from a tool to the browser. A tool gets a [`Pipeline`], which has two methods.
//!
//! `read.rs` and `act.rs` each show every step from top to bottom. `reads/` and `steps/` hold what
//! differs between one kind of read or action and the next, and `state/` what calls share.

mod act;
mod call;
mod frames;
mod handle;
mod locate;
mod page_text;
mod paging;
mod pdf_notes;
mod pdf_text;
mod read;
mod reads;
mod request;
mod resolve;
mod search;
mod send;
mod services;
mod show;
mod state;
mod steps;
mod text;
mod visited;

pub use self::handle::{CallHandle, Pipeline};
pub use self::request::{Condition, ElementStep, Form, Outcome, PageQuery, Read, Step, TabQuery};
pub use self::services::Services;
