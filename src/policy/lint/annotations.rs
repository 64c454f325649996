//! Checks annotations, since Cedar accepts any, even a misspelt one.

use cedar_policy::Effect;

use super::Subject;
use crate::policy::action::Action;
use crate::policy::suggest::nearest;
use crate::policy::{self, Problem};

const KNOWN: [&str; 6] = ["id", "reason", "remember", "pattern", "selector", "request"];

pub(super) fn check(rule: &Subject) -> Vec<Problem> {
    let annotations = rule.statement.annotations();
    let mut problems: Vec<_> = annotations
        .iter()
        .filter_map(|annotation| {
            let name = annotation.name.text;
            let at = |message: String| rule.source.problem(annotation.name.span(), message);
            let value = rule.policy.annotation(name).unwrap_or_default();
            match name {
                "id" | "pattern" | "selector" | "request" if value.trim().is_empty() => {
                    Some(at(format!("@{name} needs a value, as in @{name}(\"...\")")))
                }
                "id" | "reason" => None,
                "remember" => remember(rule, value, at),
                "pattern" | "selector" => masking(rule, name, at),
                "request" => stopping(rule, at),
                _ => Some(unknown(name, at(format!("unknown annotation @{name}")))),
            }
        })
        .collect();
    if problems.iter().all(|problem| !problem.is_error()) {
        problems.extend(masks_nothing(rule));
        problems.extend(stops_nothing(rule));
    }
    problems
}

/// Other tools have annotations of their own, so only a near miss is an error.
fn unknown(name: &str, problem: Problem) -> Problem {
    match nearest(name, KNOWN) {
        Some(meant) => problem.with_help(format!("did you mean @{meant}?")),
        None => problem.with_help(format!("the gateway reads @{}", KNOWN.join(", @"))).warning(),
    }
}

fn remember(rule: &Subject, value: &str, at: impl Fn(String) -> Problem) -> Option<Problem> {
    if !matches!(value, "" | "true") {
        let help = "write @remember to offer \"Allow for an hour\", or leave it out";
        return Some(at("@remember takes no value".to_owned()).with_help(help));
    }
    let asks = rule.statement.conditions().iter().any(|token| token.text.contains("approved"));
    (rule.policy.effect() == Effect::Permit || !asks).then(|| {
        let help = "it belongs on a forbid that ends in `unless { context.approved }`";
        at("@remember does nothing here".to_owned()).with_help(help).warning()
    })
}

fn masking(rule: &Subject, name: &str, at: impl Fn(String) -> Problem) -> Option<Problem> {
    let help = "write `forbid (principal, action == Action::\"reveal_custom\", resource)`";
    let actions = &rule.footprint.actions;
    if rule.policy.effect() == Effect::Permit || !actions.contains(&Action::RevealCustom) {
        return Some(at(format!("@{name} hides nothing on this rule")).with_help(help));
    }
    actions.iter().any(|action| matches!(action, Action::Do(_))).then(|| {
        let message = format!("this rule forbids whole calls, not just what @{name} matches");
        at(message).with_help(help).warning()
    })
}

fn masks_nothing(rule: &Subject) -> Option<Problem> {
    let bare = ["pattern", "selector"].iter().all(|name| rule.policy.annotation(name).is_none());
    let custom = rule.footprint.actions == [Action::RevealCustom];
    (bare && custom && rule.policy.effect() == Effect::Forbid).then(|| {
        let problem = rule.source.problem(rule.statement.span(), "this rule hides nothing");
        problem.with_help("add @pattern(\"regex\") or @selector(\"css\") above it")
    })
}

const SEND: Action = Action::Do(policy::Effect::Send);

fn stopping(rule: &Subject, at: impl Fn(String) -> Problem) -> Option<Problem> {
    let help = "write `forbid (principal, action == Action::\"send\", resource)`";
    let actions = &rule.footprint.actions;
    if rule.policy.effect() == Effect::Permit || !actions.contains(&SEND) {
        return Some(at("@request stops nothing on this rule".to_owned()).with_help(help));
    }
    (actions.len() > 1).then(|| {
        let message = "this rule forbids whole calls, not just what @request matches";
        at(message.to_owned()).with_help(help).warning()
    })
}

fn stops_nothing(rule: &Subject) -> Option<Problem> {
    let bare = rule.footprint.actions == [SEND] && rule.policy.annotation("request").is_none();
    (bare && rule.policy.effect() == Effect::Forbid).then(|| {
        let problem = rule.source.problem(rule.statement.span(), "this rule stops nothing");
        problem.with_help("add patterns above it, as in @request(\"POST /*; DELETE /*\")")
    })
}
