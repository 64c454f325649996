//! Where things are in a policy file. Cedar's parser says what a rule means, but its public API
//! does not say where the rule stands, which messages and edits need.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// A word, a quoted string or an operator. Comments and spacing are left out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
}

/// The tokens of one rule, from its first annotation to its semicolon.
#[derive(Debug)]
pub(super) struct Statement<'a> {
    pub tokens: Vec<Token<'a>>,
}

pub(super) struct Annotation<'a> {
    pub name: Token<'a>,
    pub value: Option<Token<'a>>,
}

/// The file's rules, in order. Any text can be split, valid or not.
pub(super) fn statements(text: &str) -> Vec<Statement<'_>> {
    let tokens: Vec<_> = TOKEN
        .find_iter(text)
        .map(|found| Token { text: found.as_str(), start: found.start() })
        .filter(|token| !token.text.starts_with("//"))
        .collect();
    let rules = tokens.split_inclusive(|token| token.text == ";");
    rules.map(|tokens| Statement { tokens: tokens.to_vec() }).collect()
}

/// A Cedar string literal for any text.
pub(super) fn quote(text: &str) -> String {
    format!("\"{}\"", text.escape_debug())
}

/// What follows `words`, if the tokens start with them.
pub(super) fn after<'t, 'a>(tokens: &'t [Token<'a>], words: &[&str]) -> Option<&'t [Token<'a>]> {
    let (start, rest) = tokens.split_at_checked(words.len())?;
    start.iter().map(|token| token.text).eq(words.iter().copied()).then_some(rest)
}

/// The tokens from each position on.
pub(super) fn tails<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    (0..tokens.len()).filter_map(|start| tokens.get(start..))
}

impl<'a> Token<'a> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// What stands between a string's quotes, escapes included.
    pub fn string(self) -> Option<&'a str> {
        self.text.strip_prefix('"')?.strip_suffix('"')
    }
}

impl<'a> Statement<'a> {
    pub fn span(&self) -> Range<usize> {
        let start = self.tokens.first().map_or(0, |token| token.start);
        start..self.tokens.last().map_or(start, |token| token.span().end)
    }

    /// The `@id`, as written.
    pub fn id(&self) -> Option<&'a str> {
        self.annotation("id")?.value?.string()
    }

    pub fn annotation(&self, name: &str) -> Option<Annotation<'a>> {
        self.annotations().into_iter().find(|annotation| annotation.name.text == name)
    }

    pub fn annotations(&self) -> Vec<Annotation<'a>> {
        self.split().0
    }

    /// Where to point for a problem with that annotation's value.
    pub fn value_span(&self, name: &str) -> Range<usize> {
        let annotation = self.annotation(name);
        annotation.map_or_else(|| self.span(), |found| found.value.unwrap_or(found.name).span())
    }

    /// The `when` and `unless` clauses.
    pub fn conditions(&self) -> &[Token<'a>] {
        let body = self.split().1;
        let start = body.iter().position(|token| matches!(token.text, "when" | "unless"));
        start.and_then(|start| body.get(start..)).unwrap_or_default()
    }

    /// An upper bound on how deeply the rule nests.
    pub fn depth(&self) -> usize {
        let (mut open, mut deepest, mut branches) = (0_usize, 0, 0);
        for token in &self.tokens {
            match token.text {
                "(" | "[" | "{" => open += 1,
                ")" | "]" | "}" => open = open.saturating_sub(1),
                "if" => branches += 1,
                _ => {}
            }
            deepest = deepest.max(open);
        }
        deepest + branches
    }

    fn split(&self) -> (Vec<Annotation<'a>>, &[Token<'a>]) {
        let (mut annotations, mut rest) = (Vec::new(), self.tokens.as_slice());
        while let Some([name, tail @ ..]) = after(rest, &["@"]) {
            let (value, tail) = match after(tail, &["("]) {
                Some([value, _, tail @ ..]) => (Some(*value), tail),
                _ => (None, tail),
            };
            annotations.push(Annotation { name: *name, value });
            rest = tail;
        }
        (annotations, rest)
    }
}

#[expect(clippy::expect_used, reason = "the expression is fixed, and every test uses it")]
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"//[^\n\r]*|"(?s:\\.|[^"\\])*"|[A-Za-z0-9_]+|::|[=!<>]=|&&|\|\||\S"#)
        .expect("a valid regular expression")
});
