//! Adds and removes whole rules in a file, and leaves every other character as it was.

use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::source::{Source, is_present};
use super::syntax::{self, Statement};
use super::{Policies, PolicyError, Problem};
use crate::platform::home::write_atomically;

pub(super) struct RuleFile {
    path: PathBuf,
    text: String,
}

/// Keeps other editors of that folder's rules waiting until the result is dropped.
pub(super) fn lock(folder: &Path) -> io::Result<File> {
    let handle = File::open(folder)?;
    handle.lock()?;
    Ok(handle)
}

impl RuleFile {
    /// A file that does not exist starts as `header`.
    pub fn open(path: PathBuf, header: &str) -> Result<Self, Problem> {
        if !is_present(&path) {
            return Ok(Self { path, text: header.to_owned() });
        }
        let Source { path, text, .. } = Source::read(path)?;
        Ok(Self { path, text: text.to_string() })
    }

    pub fn statements(&self) -> Vec<Statement<'_>> {
        syntax::statements(&self.text)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text of the rule with that `@id`.
    pub fn rule(&self, id: &str) -> Option<&str> {
        self.text.get(self.span_of(id)?)
    }

    pub fn append(&mut self, rule: &str) {
        let gap = if self.text.is_empty() { "" } else { "\n\n" };
        self.text = format!("{}{gap}{rule}\n", self.text.trim_end());
    }

    /// Whether there was such a rule. Comments around it stay.
    pub fn remove(&mut self, id: &str) -> bool {
        let Some(span) = self.span_of(id) else { return false };
        let before = self.text.get(..span.start).unwrap_or_default();
        let after = self.text.get(span.end..).unwrap_or_default();
        let after = if before.ends_with("\n\n") { after.trim_start_matches('\n') } else { after };
        self.text = format!("{}\n", [before, after].concat().trim_end());
        true
    }

    pub fn comment_out(&mut self, id: &str) {
        if let Some(span) = self.span_of(id) {
            self.text = prefix_lines(&self.text, span, "// ");
        }
    }

    /// Refuses text that is not valid, which would stop every call.
    pub fn save(&self) -> Result<(), PolicyError> {
        Policies::compile(&[Source::new(self.path.clone(), &self.text)])?;
        Ok(write(&self.path, &self.text)?)
    }

    fn span_of(&self, id: &str) -> Option<Range<usize>> {
        let written = syntax::quote(id);
        let named = |rule: &&Statement| {
            rule.annotation("id").and_then(|id| id.value).is_some_and(|id| id.text == written)
        };
        self.statements().iter().find(named).map(Statement::span)
    }
}

/// Starts each line of the span with `prefix`. Other code on its first or last line gets a line of
/// its own, so that a comment marker takes nothing but the span.
pub(super) fn prefix_lines(text: &str, span: Range<usize>, prefix: &str) -> String {
    let part = |range| text.get(range).unwrap_or_default();
    let (before, after) = (part(0..span.start), part(span.end..text.len()));
    let open = if before.is_empty() || before.ends_with('\n') { "" } else { "\n" };
    let rest_of_line = after.lines().next().unwrap_or_default();
    let close = if syntax::statements(rest_of_line).is_empty() { "" } else { "\n" };
    let lines = part(span).replace('\n', &format!("\n{prefix}"));
    [before, open, prefix, &lines, close, after].concat()
}

/// Replaces a file in one step, with the line ends that it had.
pub(super) fn write(path: &Path, text: &str) -> Result<(), Problem> {
    let had_crlf = fs::read(path).is_ok_and(|old| old.windows(2).any(|pair| pair == b"\r\n"));
    let text = if had_crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
    write_atomically(path, text.as_bytes())
        .map_err(|cause| Problem::new(path, format!("cannot write this file: {cause}")))
}
