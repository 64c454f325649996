//! Has Cedar's symbolic compiler say when a rule matches, and when it fails to evaluate.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use cedar_policy::{EntityUid, Policy, RequestEnv, Schema};
use cedar_policy_symcc::term::{Term, TermVar};
use cedar_policy_symcc::term_factory::{ite, none_of, record_of, some_of};
use cedar_policy_symcc::term_type::TermType;
use cedar_policy_symcc::{CompiledPolicy, SymEnv, never_errors_asserts, never_matches_asserts};

use super::STACK_BYTES;
use crate::policy::Effect;
use crate::policy::action::Action;
use crate::policy::shipped::SCHEMA;
use crate::policy::syntax::{Statement, Token};

/// A longer rule could nest its terms deeper than any stack allows.
const MAX_TOKENS: usize = 200_000;

pub struct Terms {
    pub matches: Term,
    pub fails: Term,
}

/// The terms of each rule under that action, or `None` where Cedar gives none in time.
pub fn compile(policies: Vec<Policy>, action: Action, limit: Duration) -> Vec<Option<Terms>> {
    if policies.is_empty() {
        return Vec::new();
    }
    let (count, (sender, receiver)) = (policies.len(), mpsc::channel());
    // The compiler can take exponential time, and cannot be interrupted. It is then left behind.
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let (schema, request, symbols) = environment(action)?;
        policies.iter().try_for_each(|policy| {
            let compiled = CompiledPolicy::compile_with_custom_symenv(
                policy,
                &request,
                &schema,
                symbols.clone(),
            );
            sender.send(compiled.ok().as_ref().and_then(terms)).ok()
        })
    });
    let mut all = Vec::new();
    while let (Ok(_), Ok(next)) = (&worker, receiver.recv_timeout(limit)) {
        all.push(next);
    }
    all.resize_with(count, || None);
    all
}

/// Whether the compiler's answer would be true of the gateway. It takes every entity to exist, but a
/// request brings only its own action and origins, so any other has no attributes or parents.
pub fn is_faithful(rule: &Statement) -> bool {
    let only_compared = |tokens: &[Token]| match tokens {
        [before, kind, colons, _, after]
            if matches!(kind.text, "Origin" | "Action") && colons.text == "::" =>
        {
            let is_operand = matches!(before.text, "==" | "!=" | "in" | "[" | ",");
            matches!(after.text, "==" | "!=")
                || is_operand && !matches!(after.text, "." | "[" | "has" | "in" | "is")
        }
        _ => true,
    };
    rule.tokens.len() <= MAX_TOKENS && rule.conditions().windows(5).all(only_compared)
}

/// A term of that type with a variable for each attribute, named by its path. Whether an optional
/// one is there is the variable `has PATH`.
pub fn variables(path: &str, ty: &TermType) -> Term {
    match ty {
        TermType::Record { rty } => record_of(
            rty.iter().map(|(name, ty)| (name.clone(), variables(&format!("{path}.{name}"), ty))),
        ),
        TermType::Option { ty } => {
            let is_there = variables(&format!("has {path}"), &TermType::Bool);
            ite(is_there, some_of(variables(path, ty)), none_of(TermType::clone(ty)))
        }
        _ => TermVar { id: path.into(), ty: ty.clone() }.into(),
    }
}

fn environment(action: Action) -> Option<(Schema, RequestEnv, SymEnv)> {
    let schema: Schema = SCHEMA.parse().ok()?;
    let is_inspect = action == Action::Do(Effect::Inspect);
    let resource = if is_inspect { "Browser" } else { "Origin" };
    let action = format!("Action::\"{}\"", action.as_str()).parse().ok()?;
    let request = RequestEnv::new("Client".parse().ok()?, action, resource.parse().ok()?);
    let mut symbols = SymEnv::new(&schema, &request).ok()?;
    symbols.request.context = variables("context", &symbols.request.context.type_of());
    if is_inspect {
        symbols.request.resource = r#"Browser::"chrome""#.parse::<EntityUid>().ok()?.into();
    }
    Some((schema, request, symbols))
}

/// Each list of assertions ends in what would refute it. The rest are about the entity hierarchy,
/// which `axioms` describes more exactly.
fn terms(policy: &CompiledPolicy) -> Option<Terms> {
    let matches = never_matches_asserts(policy).asserts().last()?.clone();
    Some(Terms { matches, fails: never_errors_asserts(policy).asserts().last()?.clone() })
}
