//! Parses and validates policy files.

use std::collections::HashSet;
use std::sync::Arc;

use cedar_policy::{
    Policy, PolicyId, PolicySet, Schema, ValidationMode, ValidationWarning, Validator,
};
use miette::Diagnostic;

use super::footprint::RuleFootprint;
use super::lint::{Linter, Subject};
use super::request_pattern::{self, PatternError, RequestPattern};
use super::shipped::SCHEMA;
use super::source::Source;
use super::syntax::{self, Statement};
use super::{PolicyError, Problem, Rule};
use crate::sanitize::Pattern;
use crate::selector;

/// Cedar recurses over a rule, and running out of stack aborts the process. Each `||` or `&&` of
/// a chain is one level to Cedar.
const MAX_DEPTH: usize = 100;
/// Reserved while compiling; only the part that is used takes memory.
const STACK_BYTES: usize = 64 << 20;

/// A valid rule. Its Cedar id is its index among all rules.
#[derive(Debug)]
pub(super) struct Compiled {
    pub policy: Policy,
    pub rule: Rule,
    pub footprint: RuleFootprint,
    pub remember: bool,
    pub pattern: Option<Pattern>,
    pub selector: Option<String>,
    pub requests: Arc<[RequestPattern]>,
}

/// The rules of all the files, and any warnings.
pub(super) fn compile(sources: &[Source]) -> Result<(Vec<Compiled>, Vec<Problem>), PolicyError> {
    stacker::grow(STACK_BYTES, || {
        let schema = SCHEMA.parse::<Schema>();
        let schema = schema.map_err(|error| Problem::new("schema".as_ref(), error.to_string()))?;
        let mut compiler = Compiler {
            validator: Validator::new(schema),
            linter: Linter::default(),
            rules: Vec::new(),
            problems: Vec::new(),
        };
        sources.iter().for_each(|source| compiler.add(source));
        compiler.finish()
    })
}

struct Compiler {
    validator: Validator,
    linter: Linter,
    rules: Vec<Compiled>,
    problems: Vec<Problem>,
}

impl Compiler {
    fn add(&mut self, source: &Source) {
        let statements = syntax::statements(&source.text);
        let mut problems = match parse(source, &statements) {
            Ok(set) => self.add_parsed(source, &statements, &set),
            Err(problems) => problems,
        };
        // Cedar repeats an error for each action, and may see the mistake that a lint explains.
        problems.sort_by_key(|problem| (problem.offset(), !problem.is_error()));
        problems.dedup_by(|later, first| later.offset() == first.offset());
        self.problems.extend(problems);
    }

    fn add_parsed(&mut self, source: &Source, all: &[Statement], set: &PolicySet) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut explained = HashSet::new();
        let line_ends: Vec<_> = source.text.match_indices('\n').map(|(at, _)| at).collect();
        for (index, statement) in all.iter().enumerate() {
            let id = PolicyId::new(format!("policy{index}"));
            let Some(policy) = set.policy(&id) else {
                let help = "write the client or site in place of `?principal` or `?resource`";
                let problem = source.problem(statement.span(), "a template is never in force");
                problems.push(problem.with_help(help));
                continue;
            };
            let line = 1 + line_ends.partition_point(|&end| end < statement.span().start);
            let found = self.add_rule(source, statement, policy, line);
            if found.iter().any(Problem::is_error) {
                explained.insert(id);
            }
            problems.extend(found);
        }

        let result = self.validator.validate(set, ValidationMode::Strict);
        let mut errors: Vec<_> = result.validation_errors().collect();
        errors.sort_by_cached_key(ToString::to_string);
        explained.extend(errors.iter().map(|error| error.policy_id().clone()));
        problems.extend(errors.into_iter().map(|error| from_cedar(source, error)));
        let warnings = result.validation_warnings().filter(|w| !explained.contains(w.policy_id()));
        problems.extend(warnings.map(|warning| match warning {
            // The head matches no request, so the rule is dead.
            ValidationWarning::InvalidActionApplication(_) => from_cedar(source, warning),
            _ => from_cedar(source, warning).warning(),
        }));
        problems
    }

    fn add_rule(
        &mut self,
        source: &Source,
        statement: &Statement,
        policy: &Policy,
        line: usize,
    ) -> Vec<Problem> {
        let footprint = RuleFootprint::of(policy, statement);
        let mut problems =
            self.linter.check(&Subject { source, statement, policy, footprint: &footprint }, line);
        let text =
            |name| policy.annotation(name).filter(|text| !text.is_empty()).map(str::to_owned);
        let mut refuse = |name, cause: String| {
            problems
                .push(source.problem(statement.value_span(name), format!("bad @{name}: {cause}")));
        };
        let pattern = text("pattern")
            .and_then(|regex| Pattern::new(&regex).map_err(|cause| refuse("pattern", cause)).ok());
        if let Some(Err(cause)) = text("selector").as_deref().map(selector::check_rule) {
            refuse("selector", cause.to_string());
        }
        let requests = text("request").map_or(Ok(Vec::new()), |text| request_pattern::parse(&text));
        let requests =
            requests.unwrap_or_else(|PatternError { span, cause }| {
                let start = statement.value_span("request").start + 1;
                problems.push(source.problem(
                    start + span.start..start + span.end,
                    format!("bad @request: {cause}"),
                ));
                Vec::new()
            });
        self.rules.push(Compiled {
            policy: policy.new_id(PolicyId::new(self.rules.len().to_string())),
            rule: Rule {
                id: text("id").unwrap_or_else(|| format!("{}:{line}", source.name())),
                reason: text("reason"),
                file: source.path.clone(),
                line,
            },
            footprint,
            remember: policy.annotation("remember").is_some(),
            pattern,
            selector: text("selector"),
            requests: requests.into(),
        });
        problems
    }

    fn finish(self) -> Result<(Vec<Compiled>, Vec<Problem>), PolicyError> {
        if self.problems.iter().any(Problem::is_error) {
            return Err(PolicyError { problems: self.problems });
        }
        Ok((self.rules, self.problems))
    }
}

fn parse(source: &Source, statements: &[Statement]) -> Result<PolicySet, Vec<Problem>> {
    if let Some(deep) = statements.iter().find(|statement| statement.depth() > MAX_DEPTH) {
        let message = format!("this rule's depth exceeds the limit of {MAX_DEPTH}");
        return Err(vec![source.problem(deep.span(), message)]);
    }
    let set = PolicySet::from_str_with_depth_limit(&source.text, MAX_DEPTH)
        .map_err(|errors| errors.iter().map(|e| from_cedar(source, e)).collect::<Vec<_>>())?;
    // Rules are taken from the set by position, so a miscount would drop one.
    if set.num_of_policies() + set.num_of_templates() != statements.len() {
        return Err(vec![source.problem(0..0, "cannot tell this file's rules apart")]);
    }
    Ok(set)
}

fn from_cedar(source: &Source, error: &dyn Diagnostic) -> Problem {
    let label = error.labels().and_then(|mut labels| labels.next());
    let span = label.as_ref().map_or(0..0, |label| label.offset()..label.offset() + label.len());
    let message = unnamed(&error.to_string());
    let help = match source.text.get(span.start..).and_then(|rest| rest.chars().next()) {
        _ if message.contains("not a valid escape") => {
            Some("write each backslash twice".to_owned())
        }
        Some('\'') => Some("strings take double quotes".to_owned()),
        _ if message.contains("on entity type `Browser`") => {
            Some("write `resource is Origin` in the rule's head".to_owned())
        }
        _ if message.starts_with("expression depth") => {
            Some("each `||` or `&&` goes a level deeper: use a list, or split the rule".to_owned())
        }
        Some('#') => Some("comments start with //".to_owned()),
        _ => error
            .help()
            .map(|help| unnamed(&help.to_string()))
            .or_else(|| Some(label?.label()?.to_owned())),
    };
    let help = source.pasted_at(span.start).map(str::to_owned).or(help);
    help.into_iter().fold(source.problem(span, message), Problem::with_help)
}

/// Cedar's generated id for a rule would not help its author find it.
fn unnamed(text: &str) -> String {
    let named = text.strip_prefix("for policy `").and_then(|rest| rest.split_once("`, "));
    named.map_or(text, |(_, rest)| rest).to_owned()
}
