//! The shape of a row in the rule table.

use std::collections::BTreeSet;
use std::ops::Range;

use regex_automata::meta::Regex;
use regex_automata::util::syntax;

use crate::sanitize::finding::Kind;
use crate::sanitize::rewrite::{head, part, tail};

pub struct Rule {
    pub name: &'static str,
    pub kind: Kind,
    pub start: Start,
    /// The literals that a match can begin with, separated by `|`. Rules for numbers have none.
    pub cues: &'static str,
    /// What follows the cue: an ASCII regular expression, in which `\a` is a letter or digit, `\h`
    /// a hex digit, `\m` a character of base64 and `\u` one of its URL-safe form. The secret is
    /// the first group that matched, or else everything.
    ///
    /// To keep the time linear, a pattern may fail only within a bounded distance.
    pub pattern: &'static str,
    /// Decides whether a match is a secret, and returns the secret's range.
    pub check: fn(&Hit<'_>) -> Option<Range<usize>>,
    #[cfg_attr(
        not(any(test, feature = "internals")),
        expect(dead_code, reason = "examples stand beside their rule, for the tests to read")
    )]
    pub examples: Examples,
}

/// Templates, so that no literal here looks like a live secret: `{a36}` stands for 36 random
/// letters and digits. See `checks::examples`.
#[cfg_attr(
    not(any(test, feature = "internals")),
    expect(dead_code, reason = "examples stand beside their rule, for the tests to read")
)]
pub enum Examples {
    /// What must and must not be redacted when it follows any of the cues.
    AfterCue(&'static str, &'static str),
    /// Texts in which exactly the part in `«»` must be redacted, and texts that must not change.
    Texts(&'static [&'static str], &'static [&'static str]),
}

/// Where a match may start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// At a cue, even in the middle of a word, because neighbouring elements' text often touches.
    Prefix,
    /// At a cue that starts a word.
    Word,
    /// At a cue in any case. The pattern ignores case too.
    Keyword,
    /// At a cue in small letters, in capitals or with capital initials, in any script.
    Label,
    /// At the start of a run of at least [`MIN_RUN`] of the characters that tokens are made of.
    Run,
    /// At the first digit of a run.
    Digit,
    /// At a word of up to [`MAX_CODE_LETTERS`] letters and then a digit.
    Code,
}

pub const MAX_CODE_LETTERS: usize = 6;
pub const MIN_RUN: usize = 16;

pub fn is_in_run(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() | matches!(byte, b'_' | b'-' | b'+' | b'/' | b'.' | b'~')
}

/// A match of a rule's pattern.
pub struct Hit<'a> {
    pub text: &'a str,
    pub whole: Range<usize>,
    pub secret: Range<usize>,
}

impl Rule {
    pub fn cues(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.cues.split('|').filter(|cue| !cue.is_empty())
    }

    /// The cues, with each spelling of a label.
    pub fn spelled_cues(&self) -> Vec<String> {
        if self.start != Start::Label {
            return self.cues().map(str::to_owned).collect();
        }
        let capitalize = |word: &str| {
            let mut letters = word.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        };
        let spellings = |cue: &str| {
            let title = cue.split_inclusive([' ', '-']).map(capitalize).collect();
            BTreeSet::from([cue.to_owned(), capitalize(cue), title, cue.to_uppercase()])
        };
        self.cues().flat_map(spellings).collect()
    }

    /// The cues and the pattern, as one expression.
    pub fn source(&self) -> String {
        let cues: Vec<_> = self.spelled_cues().iter().map(|cue| regex::escape(cue)).collect();
        let pattern = (self.pattern.replace(r"\a", "[A-Za-z0-9]").replace(r"\h", "[A-Fa-f0-9]"))
            .replace(r"\m", "[A-Za-z0-9+/=]")
            .replace(r"\u", "[A-Za-z0-9_-]");
        let case = if self.start == Start::Keyword { "i" } else { "" };
        format!("(?{case}-u)(?:{})(?:{pattern})", cues.join("|"))
    }

    #[expect(clippy::panic, reason = "the table is fixed, and a test compiles every row")]
    pub fn compile(&self) -> Regex {
        let mut builder = Regex::builder();
        builder.syntax(syntax::Config::new().utf8(false));
        builder.configure(Regex::config().utf8_empty(false).auto_prefilter(false).dfa(false));
        builder.build(&self.source()).unwrap_or_else(|error| panic!("{}: {error}", self.name))
    }

    /// The secret, if the match is one, and the offset before which this rule need not try again.
    pub fn judge(&self, hit: &Hit<'_>) -> (Option<Range<usize>>, usize) {
        /// Another secret may start inside a match, but rereading a long one would be quadratic.
        const REREAD: usize = 256;
        let secret = (self.check)(hit);
        let end = secret.as_ref().map_or(0, |secret| secret.end).max(hit.whole.end);
        let next = if end - hit.whole.start > REREAD { end } else { hit.whole.start + 1 };
        (secret, next)
    }
}

impl Start {
    pub fn allows(self, text: &str, at: usize) -> bool {
        let before = text.as_bytes().get(..at).unwrap_or_default();
        match (self, before) {
            (Self::Prefix | Self::Keyword | Self::Label, _) | (_, []) => true,
            (Self::Run, [.., last]) => !is_in_run(*last),
            (Self::Digit, [.., last]) => !last.is_ascii_digit(),
            // In source code, a word also starts after an escaped line break.
            (Self::Word | Self::Code, [.., b'\\', b'n' | b't']) => true,
            (Self::Word | Self::Code, [.., last]) => !last.is_ascii_alphanumeric(),
        }
    }
}

impl<'a> Hit<'a> {
    pub fn new(text: &'a str, whole: Range<usize>, group: Option<Range<usize>>) -> Self {
        // Patterns count bytes, and may stop inside a character.
        let widen =
            |r: Range<usize>| text.floor_char_boundary(r.start)..text.ceil_char_boundary(r.end);
        Self { text, secret: widen(group.unwrap_or(whole.clone())), whole: widen(whole) }
    }

    pub fn value(&self) -> &'a str {
        part(self.text, self.secret.clone())
    }

    /// The part of the match that leads up to the secret.
    pub fn lead(&self) -> &'a str {
        part(self.text, self.whole.start..self.secret.start)
    }

    /// Up to 64 bytes before the match.
    pub fn before(&self) -> &'a str {
        let before = head(self.text, self.whole.start);
        tail(before, before.ceil_char_boundary(before.len().saturating_sub(64)))
    }

    pub fn after(&self) -> &'a str {
        tail(self.text, self.secret.end)
    }

    pub fn accept_if(&self, is_secret: bool) -> Option<Range<usize>> {
        is_secret.then(|| self.secret.clone())
    }

    /// The first `len` bytes of the secret.
    pub fn first(&self, len: usize) -> Range<usize> {
        self.secret.start..self.secret.start + len
    }
}
