//! Finds secrets in a plain view.
//!
//! One pass looks for every rule's cues, one for digits and one for long runs. A rule's pattern then
//! runs only where a match could start, and is compiled only when first needed.

mod assigned;
mod assignment;
pub(super) mod columns;
mod credentials;
mod cues;
mod echoes;
mod numbers;
mod pem;
pub(super) mod rule;
mod services;
pub(super) mod shape;
mod syntax;
mod table;
mod unlabelled;
pub(super) mod vocabulary;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use regex_automata::meta::Regex;
use regex_automata::{Anchored, Input};

use self::cues::Cues;
use self::rule::{Hit, Rule, Start};
use super::finding::{Finding, Kind};
use super::rewrite::head;
use super::scan;

pub fn rules() -> impl Iterator<Item = &'static Rule> {
    credentials::FORMS.iter().chain(table::FORMS).chain(services::SERVICES)
}

pub fn secrets(text: &str, kinds: &BTreeSet<Kind>) -> Vec<Finding> {
    if kinds.is_empty() {
        return Vec::new();
    }
    let mut findings = by_rules(text, kinds);
    columns::apply(text, kinds, &mut findings);
    echoes::add(text, &mut findings);
    findings
}

pub fn by_rules(text: &str, kinds: &BTreeSet<Kind>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut resume = vec![0; DETECTOR.rules.len()];
    let mut try_at = |start: usize, cue_end: Option<usize>, index: usize| {
        if let (Some((rule, regex)), Some(resume)) =
            (DETECTOR.rules.get(index), resume.get_mut(index))
            && start >= *resume
            && kinds.contains(&rule.kind)
            && rule.start.allows(text, start)
            && let Some(hit) = match (cue_end, rule.pattern) {
                (Some(end), "") => Some(Hit::new(text, start..end, None)),
                _ => attempt(regex.get_or_init(|| rule.compile()), text, start),
            }
        {
            let (secret, next) = rule.judge(&hit);
            findings.extend(secret.map(|range| Finding::redact(range, rule.kind)));
            *resume = next;
        }
    };
    DETECTOR.cues.find(text, &mut |start, end, index| try_at(start, Some(end), index));
    let mut try_at = |start: usize, index: usize| try_at(start, None, index);
    for start in unlabelled::starts(text) {
        DETECTOR.by_run.iter().for_each(|index| try_at(start, *index));
    }
    for start in number_starts(text.as_bytes()) {
        DETECTOR.by_digit.iter().for_each(|index| try_at(start, *index));
        let letters = head(text, start).bytes().rev().take_while(u8::is_ascii_alphabetic);
        for lead in (1..=letters.take(rule::MAX_CODE_LETTERS).count()).rev() {
            DETECTOR.by_code.iter().for_each(|index| try_at(start - lead, *index));
        }
    }
    findings
}

/// Long stretches of base64. In an excerpt, one may be the middle of a private key.
pub fn blobs(text: &str, kinds: &BTreeSet<Kind>, findings: &mut Vec<Finding>) {
    if kinds.contains(&Kind::Credential) {
        findings.extend(pem::blobs(text).map(|range| Finding::redact(range, Kind::Credential)));
    }
}

struct Detector {
    rules: Vec<(&'static Rule, OnceLock<Regex>)>,
    cues: Cues,
    by_run: Vec<usize>,
    by_digit: Vec<usize>,
    by_code: Vec<usize>,
}

static DETECTOR: LazyLock<Detector> = LazyLock::new(Detector::new);

impl Detector {
    fn new() -> Self {
        let starting = |start| {
            rules().enumerate().filter(|(_, rule)| rule.start == start).map(|(i, _)| i).collect()
        };
        Self {
            rules: rules().map(|rule| (rule, OnceLock::new())).collect(),
            cues: Cues::new(rules()),
            by_run: starting(Start::Run),
            by_digit: starting(Start::Digit),
            by_code: starting(Start::Code),
        }
    }
}

fn attempt<'a>(regex: &Regex, text: &'a str, start: usize) -> Option<Hit<'a>> {
    let input = Input::new(text).range(start..).anchored(Anchored::Yes);
    let whole: Range<usize> = start..regex.search_half(&input)?.offset();
    if regex.captures_len() == 1 {
        return Some(Hit::new(text, whole, None));
    }
    let mut groups = regex.create_captures();
    regex.search_captures(&input.range(whole.clone()), &mut groups);
    Some(Hit::new(text, whole, groups.iter().skip(1).flatten().next().map(|span| span.range())))
}

/// The first digit of each run that has enough digits after it to be any rule's number.
fn number_starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = scan::position(bytes, at, u8::is_ascii_digit)?;
            let rest = bytes.get(start..)?;
            at = start + rest.iter().take_while(|b| b.is_ascii_digit()).count();
            if numbers::is_numeric(rest) {
                return Some(start);
            }
        }
    })
}
