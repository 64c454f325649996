//! The links to the browsers, one for each profile that runs the extension.
//!
//! A link sends a command only when it is recorded, guarded and under its tab's lock. It gives a
//! page's reply only as an [`Unnoted`], which opens once flow control has noted the read.

mod browsers;
mod guards;
mod link;
mod locks;
mod unnoted;

pub use self::browsers::{Browsers, tabs_of_each};
pub use self::guards::{Guarded, Guards, HeldNavigation};
pub use self::link::{Link, LinkError, Pipe, Reply, Responder};
pub use self::locks::{TabLock, TabLocks};
pub use self::unnoted::{HasLayout, Progress, Unnoted, note_flow};
