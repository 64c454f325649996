//! Rules that match more than they seem to.

use std::ops::Range;

use cedar_policy::pst::{BinaryOp, Clause, Expr, UnaryOp};
use cedar_policy::{Effect as RuleEffect, Policy};

use super::strings::{Comparison, comparisons};
use super::{Subject, literals};
use crate::model::web::Host;
use crate::policy::action::Action;
use crate::policy::syntax::quote;
use crate::policy::{Effect, Problem};

pub(super) fn check(rule: &Subject) -> Vec<Problem> {
    let mut patterns = comparisons(rule.statement.conditions());
    patterns.retain(|found| found.like && matches!(found.attribute, "host" | "site"));
    let mut problems: Vec<_> = patterns.iter().filter_map(|like| look_alikes(rule, like)).collect();
    if rule.policy.effect() == RuleEffect::Permit {
        problems.extend(public_suffixes(rule, &patterns));
        problems.extend(every_site(rule));
    }
    problems
}

fn look_alikes(rule: &Subject, like: &Comparison) -> Option<Problem> {
    let name = like.text.trim_matches(['*', '.']);
    let stranger = match like.text {
        _ if name.is_empty() || name.contains('*') => return None,
        text if text.ends_with(".*") => format!("{name}.evil.example"),
        text if text.ends_with('*') => {
            format!("{}.evil.example", text.replace('*', "").trim_start_matches('.'))
        }
        text if text.starts_with('*') && !text.starts_with("*.") => format!("evil{name}"),
        _ => return None,
    };
    let message = format!("{} also matches {stranger}", like.literal.text);
    let example =
        if name.contains('.') && !like.text.ends_with(".*") { name } else { "example.com" };
    let help =
        format!("for a site and the names under it, write `resource in Domain::\"{example}\"`");
    Some(rule.source.problem(like.literal.span(), message).with_help(help).warning())
}

fn public_suffixes(rule: &Subject, patterns: &[Comparison]) -> Vec<Problem> {
    let refuse = |name: &str, written: &str, span: Range<usize>| {
        let suffix = name.parse::<Host>().ok().filter(Host::is_public_suffix)?;
        let in_head = rule.statement.conditions().first().is_none_or(|at| span.start < at.start);
        (in_head || lets_in(rule.policy, &quote(written))).then(|| {
            let message =
                format!("{suffix} is a public suffix: anyone can register a name under it");
            let help = format!("permit one site there, such as Domain::\"name.{suffix}\"");
            rule.source.problem(span, message).with_help(help)
        })
    };
    let domains = literals(&rule.statement.tokens).filter(|literal| literal.kind == "Domain");
    let named = domains.filter_map(|domain| refuse(&domain.id, &domain.id, domain.span));
    let matched = patterns
        .iter()
        .filter_map(|like| refuse(like.text.strip_prefix("*.")?, like.text, like.literal.span()));
    named.chain(matched).collect()
}

/// Whether a test that names this string counts for the rule. One that carves an exception out of
/// a permit, as in `unless { resource in Domain::"github.io" }`, does not.
fn lets_in(policy: &Policy, quoted: &str) -> bool {
    fn favours(expr: &Expr, wanted: bool, quoted: &str) -> bool {
        match expr {
            Expr::UnaryOp { op: UnaryOp::Not, expr } => favours(expr, !wanted, quoted),
            Expr::BinaryOp { op: BinaryOp::And | BinaryOp::Or, left, right } => {
                favours(left, wanted, quoted) || favours(right, wanted, quoted)
            }
            test => wanted && test.to_string().contains(quoted),
        }
    }
    let Ok(tree) = policy.to_pst() else { return true };
    tree.body().clauses().iter().any(|clause| match clause {
        Clause::When(expr) => favours(expr, true, quoted),
        Clause::Unless(expr) => favours(expr, false, quoted),
    })
}

fn every_site(rule: &Subject) -> Option<Problem> {
    let sends = [Effect::Click, Effect::Type, Effect::Open].map(Action::Do);
    let what = match &rule.footprint.actions {
        actions if actions.len() == Action::ALL.len() => "every action",
        actions if sends.iter().any(|action| actions.contains(action)) => "clicks, text or visits",
        _ => return None,
    };
    (rule.footprint.hosts.is_none() && rule.statement.conditions().is_empty()).then(|| {
        let message = format!("this permit gives every site {what}, with no prompt");
        let help = "name sites with `resource in Domain::\"example.com\"`, or ask first with \
                    `when { context.approved }`";
        rule.source.problem(rule.statement.span(), message).with_help(help).warning()
    })
}
