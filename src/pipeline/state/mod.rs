//! The state that outlives a call.

mod agents;
mod bookmarks;
mod pause;
mod pdf_cache;
pub mod refs;
mod stopped;
mod text_cache;

pub use self::agents::{AgentSeats, Seat};
pub use self::bookmarks::Bookmarks;
pub use self::pause::Pause;
pub use self::pdf_cache::PdfCache;
pub use self::refs::Refs;
pub use self::stopped::StoppedNavigations;
pub use self::text_cache::{CacheKey, TextCache};
