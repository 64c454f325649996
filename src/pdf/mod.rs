//! Turns a PDF into the text that a person would see in it.
//!
//! The gateway calls [`parse`], which starts this program again as a child that it can kill. All
//! else runs in the child. For each page, `scene` records what is drawn, `visibility` keeps the
//! glyphs that show, `fragments` joins them into words, and `columns` and `table` put those in order.

mod child;
mod columns;
mod fragments;
mod glyph;
mod paint;
mod process;
mod report;
mod scene;
mod table;
mod visibility;

pub use self::child::{CHILD_ARGUMENT, run_child};
pub use self::process::{Parsed, parse};
pub use self::report::{Caveat, MEMORY_LIMIT_MB, TIME_LIMIT};
