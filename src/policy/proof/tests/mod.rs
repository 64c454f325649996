//! Seeded comparisons with the ordinary evaluator. The commands are tested through the binary.

mod model;
mod requests;
mod rules;
mod verdicts;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::policy::Policies;
use crate::policy::source::Source;

/// The same values on every run, unless `PROOF_SEED` names another seed.
fn draw<S: Strategy>(count: usize, strategy: S) -> Vec<S::Value> {
    let seed = std::env::var("PROOF_SEED").map_or(2091, |seed| seed.parse().unwrap());
    let mut runner =
        TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..Config::default() });
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

fn policies(text: &str) -> Policies {
    let compiled = Policies::compile(&[Source::new("rules.cedar".into(), text)]);
    compiled.unwrap_or_else(|error| panic!("{error}\n{text}")).0
}
