//! A plain detector: every rule, searched for through the whole text by the `regex` crate. It has
//! no cue automaton, digit gate or look-back, so it shows that those shortcuts miss nothing.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::sanitize::detect::rule::{Hit, Rule};
use crate::sanitize::detect::rules;
use crate::sanitize::finding::Finding;

pub fn secrets(text: &str) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (rule, regex) in RULES.iter() {
        let mut from = 0;
        while from <= text.len()
            && let Some(groups) = regex.captures_at(text.as_bytes(), from)
        {
            let whole = groups.get_match().range();
            from = whole.start + 1;
            if rule.start.allows(text, whole.start) {
                let group = groups.iter().skip(1).flatten().next().map(|group| group.range());
                let (secret, next) = rule.judge(&Hit::new(text, whole, group));
                findings.extend(secret.map(|range| Finding::redact(range, rule.kind)));
                from = next;
            }
        }
    }
    findings
}

#[expect(clippy::unwrap_used, reason = "a rule that does not compile should fail the check")]
static RULES: LazyLock<Vec<(&Rule, Regex)>> =
    LazyLock::new(|| rules().map(|rule| (rule, Regex::new(&rule.source()).unwrap())).collect());
