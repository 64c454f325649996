//! Answers questions about every request at once, with Cedar's symbolic compiler and cvc5.
//!
//! `symbolic` has Cedar compile each rule, and `translate` turns the result into a `formula` over
//! the `fact`s of a request. `rules` combines those as the gateway does. `search` hands a question
//! to the `solver`, with `axioms` that hold for every real request, builds a `sample` from the
//! answer, and replays it as an `example`.
//!
//! Formulas and axioms may admit impossible requests, but never exclude a real one. So "there is
//! none" is a proof, and "there is one" counts only once the ordinary evaluator agrees.

mod axioms;
mod candidates;
mod diff;
mod example;
mod fact;
mod formula;
mod prove;
mod rules;
mod sample;
mod scope;
mod search;
mod solver;
mod symbolic;
#[cfg(test)]
mod tests;
mod translate;

pub use self::diff::{Change, Difference, diff};
pub use self::example::Example;
pub use self::prove::{Finding, Outcome, Unused, prove};
pub use self::solver::{Solver, SolverError};

/// Rules and their terms are walked recursively. Only the part that is used takes memory.
const STACK_BYTES: usize = 512 << 20;
