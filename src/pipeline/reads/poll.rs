//! How often a page that is being waited for is looked at.

use std::time::Duration;

/// The pause before looking again at a page that is changing.
pub const POLL: Duration = Duration::from_millis(50);

/// A change that the top frame does not report, in a child frame or in style alone, is noticed this
/// late at most.
pub const LOOK_AGAIN: Duration = Duration::from_millis(500);
