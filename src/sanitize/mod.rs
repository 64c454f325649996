//! Everything that reaches the model passes here.
//!
//! `pipeline` runs the stages in order. [`Clean`] is text that has been through them, and
//! [`Sanitized`] is a response made only of such text. Nothing outside this module can make either.

#[cfg(any(test, feature = "internals"))]
pub mod checks;
mod clean;
mod detect;
mod document;
mod finding;
mod imitation;
mod invisible;
mod layout;
mod marks;
mod output;
mod pipeline;
mod plain;
mod redaction;
mod render;
mod rewrite;
mod scan;
mod target;
#[cfg(test)]
mod tests;
mod urls;

pub use self::clean::Clean;
pub use self::detect::shape::is_password_like;
pub use self::document::Document;
pub use self::invisible::visible;
pub use self::output::{Output, Parts, Sanitized};
pub use self::plain::{fold, match_key, usual_spelling};
pub use self::redaction::{HOLD_BACK, Kind, Pattern, Redaction};
pub use self::render::{Format, MAX_RESULT_BYTES};
pub use self::target::unmarked_names;
