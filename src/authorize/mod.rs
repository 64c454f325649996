//! Turns an operation into the proof that it may run, by the policy and the user's approvals.
//!
//! An [`Operation`] lists its requirements. The [`Authorizer`] evaluates them, asks the user where
//! the policy says so, notes each decision in the call's record, and gives an [`Authorized`].
//! Writing that record to the audit log gives a [`Recorded`]. Nothing else can make either.

mod allowance;
mod authority;
mod authorizer;
mod element_operation;
mod evaluator;
mod grant;
mod hand_over;
mod operation;
mod prompts;
mod proof;
mod record;
mod refusal;
mod requirement;
mod stopped_request;
mod stops;
mod tab_operation;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod wording;

pub use self::authority::Authority;
pub use self::authorizer::Authorizer;
pub use self::element_operation::ElementOperation;
pub use self::grant::Grant;
pub use self::operation::{Inspect, Navigation, ReadFrame, See, SendNavigation, Spawn};
pub use self::proof::{Acting, Authorized, Reading, Recorded, Spawning};
pub use self::requirement::{CallSite, Requirement, Shown};
pub use self::tab_operation::{TabOperation, View};
