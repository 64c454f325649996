//! Which requests a step's guard stops, and which `send` rules the user has lifted for it.

use super::evaluator::Evaluator;
use super::operation::Proof;
use super::requirement::{Evaluated, Requirement, Status};
use crate::policy::{AskingRule, Effect, Query, SendRule, request_pattern};
use crate::wire::requests::{RequestLine, RequestRules};

/// The asking `send` rules that a prompt about a deed lists, so that the deed is asked about once.
pub fn liftable(evaluator: &Evaluator<'_>, asks: &[Evaluated]) -> Vec<Evaluated> {
    let is_deed = |Evaluated { requirement, decision, .. }: &&Evaluated| {
        let presses =
            matches!(requirement.effect, Effect::Click | Effect::Send) || requirement.key.is_some();
        presses && requirement.facts.is_some() && !decision.grantable
    };
    let mut lifts: Vec<Evaluated> = Vec::new();
    for lift in asks.iter().filter(is_deed).map(|ask| ask.requirement.lifting()) {
        if lifts.iter().all(|known| known.requirement != lift) {
            lifts.push(evaluator.evaluate(lift));
        }
    }
    lifts.retain(|lift| lift.status == Status::Ask);
    lifts
}

/// The rules that the user has lifted for the step with these requirements.
pub fn lifted(evaluator: &Evaluator<'_>, allowed: &[Evaluated]) -> Vec<AskingRule> {
    let approved = allowed.iter().filter(|ask| ask.status == Status::Approved);
    let lifts = approved.filter(|ask| ask.requirement.facts.is_some());
    let lifts = lifts.map(|ask| evaluator.evaluate(ask.requirement.lifting()));
    lifts
        .filter(|lift| lift.status == Status::Approved)
        .flat_map(|lift| lift.decision.asking)
        .collect()
}

/// `pages` has a `send` requirement for each page whose rules apply.
pub fn rules(
    evaluator: &Evaluator<'_>,
    pages: Vec<Requirement>,
    lifted: &[AskingRule],
    allowed: &[Evaluated],
) -> Proof<RequestRules> {
    let (mut rules, mut admitted) = (RequestRules::default(), evaluator.admitted.to_vec());
    // A destination that was decided with the step needs no second decision.
    admitted.extend(allowed.iter().filter_map(|send| send.query.request.clone()));
    for page in pages {
        let Evaluated { query, .. } = evaluator.evaluate(page);
        let (all, Query { origin: Some(origin), .. }) =
            (evaluator.policies.send_rules(&query)?, &query)
        else {
            continue;
        };
        let stands = |rule: &&SendRule| !rule.asks || !lifted.contains(&rule.rule);
        let patterns = || all.iter().filter(stands).flat_map(|rule| rule.patterns.iter());
        rules.blocks.extend(patterns().map(|pattern| pattern.filter(origin)));
        rules.holds.extend(request_pattern::holds(patterns()));
        let refusing =
            || all.iter().filter(|rule| !rule.asks).flat_map(|rule| rule.patterns.iter());
        admitted.retain(|request| !refusing().any(|pattern| pattern.matches(request, origin)));
    }
    admitted.dedup();
    admitted.retain(|request| request.url.as_str().len() <= super::proof::MAX_URL_BYTES);
    let lines = admitted
        .into_iter()
        .map(|to| RequestLine { method: to.method, url: to.url.as_str().to_owned() });
    Ok(RequestRules { admitted: lines.collect(), ..rules })
}
