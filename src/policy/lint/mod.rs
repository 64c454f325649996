//! Finds the mistakes that Cedar's validator accepts.
//!
//! A rule that can never match is an error, since a dead `forbid` is a hole that its author
//! believes closed. A rule that matches more than it seems to is a warning.

mod annotations;
mod breadth;
mod entities;
mod strings;
mod subject;

use std::collections::HashMap;

pub(super) use self::entities::literals;
pub(super) use self::subject::Subject;
use super::Problem;

#[derive(Default)]
pub(super) struct Linter {
    /// Where each `@id` was first used. The administrator's ids are apart from the user's, so that
    /// a new managed rule cannot invalidate anyone's files.
    ids: HashMap<(bool, String), String>,
}

impl Linter {
    pub fn check(&mut self, rule: &Subject, line: usize) -> Vec<Problem> {
        let mut problems = annotations::check(rule);
        problems.extend(self.duplicate_id(rule, line));
        problems.extend(entities::check(rule));
        problems.extend(strings::check(rule));
        problems.extend(breadth::check(rule));
        problems
    }

    fn duplicate_id(&mut self, rule: &Subject, line: usize) -> Option<Problem> {
        let id = rule.policy.annotation("id")?;
        let key = (rule.source.managed, id.to_owned());
        let Some(first) = self.ids.get(&key) else {
            self.ids.insert(key, format!("{}:{line}", rule.source.name()));
            return None;
        };
        let message = format!("duplicate @id {id:?}: it is already used at {first}");
        let help = "rename one of them; if this file is a backup, end its name in .bak";
        Some(rule.source.problem(rule.statement.value_span("id"), message).with_help(help))
    }
}
