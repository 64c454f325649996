//! Decides, with Cedar, what a client may see and do. Touches neither browser nor network.
//!
//! `source` reads the files, `compile` and `lint` turn them into rules or problems, `decide`
//! answers queries, and `store` keeps all that current. `edit`, `grants` and `preset` write rules,
//! and `check` and `case` try them out. `proof` asks a solver about every request at once.

mod action;
mod cache;
pub mod case;
pub mod check;
mod compile;
mod decide;
pub mod edit;
mod element;
mod footprint;
pub mod grants;
pub mod guarantee;
mod lint;
mod path;
pub mod preset;
mod problem;
pub mod proof;
mod query;
mod request;
pub mod request_pattern;
mod rule_file;
pub mod shipped;
mod source;
mod store;
mod suggest;
mod syntax;
#[cfg(test)]
mod tests;
pub mod typed;

pub use self::decide::{Policies, SendRule};
pub use self::element::Element;
pub use self::problem::{PolicyError, Problem};
pub use self::query::{AskingRule, Decision, Effect, Query, Request, Rule};
pub use self::store::PolicyStore;
pub use crate::wire::ui::Verdict;
