//! The stages, in order: clean, detect, redact. Bounding comes after, in `document`.
//!
//! Between stages a redaction is one character, [`HIDDEN`], with its label kept aside. Page text
//! cannot hold that character, and markers are spelled out last. So the stages can run again on
//! their own output, and they do until nothing changes: removing one thing may uncover another.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use memchr::memmem;
use regex::Regex;

use super::finding::{Finding, Kind, Label, Source, Treatment, merge};
use super::rewrite::{Edge, Moves, Rewriter, Rewritten, part};
use super::{detect, imitation, invisible, plain, urls};

/// Stands for hidden content. The page script writes it where a `@selector` rule matched.
pub const HIDDEN: char = '\u{FDD0}';

/// The page script writes this hair space where only CSS keeps two pieces apart. They may be two
/// values, or two parts of one secret, so both readings are searched. It is shown as a space.
pub const SOFT_SPACE: char = '\u{200A}';

/// What to hide: the built-in kinds, and the user's patterns.
#[derive(Clone, Copy)]
pub struct Targets<'a> {
    pub kinds: &'a BTreeSet<Kind>,
    pub patterns: &'a [Pattern],
}

/// A user's regular expression.
#[derive(Clone, Debug)]
pub struct Pattern(Regex);

/// Text between stages. All offsets are in bytes, and are updated after each change.
pub struct Draft<'a> {
    pub text: Cow<'a, str>,
    /// The caller's offsets.
    pub offsets: Vec<(usize, Edge)>,
    /// Each [`HIDDEN`]'s label, by its offset. One with no label came from a `@selector` rule.
    pub labels: BTreeMap<usize, Label>,
    /// Where invisible characters were dropped, and how many.
    pub dropped: Vec<(usize, u32)>,
    pub hides_custom: bool,
    /// The marks that were spelled into the text, once detection was over.
    pub inserted: Vec<Inserted>,
}

#[derive(Clone, Debug)]
pub struct Inserted {
    pub bytes: Range<usize>,
    /// The text means something else without it, as `2^10` does.
    pub is_sign: bool,
}

pub fn run<'a>(
    raw: &'a str,
    source: Source,
    offsets: Vec<(usize, Edge)>,
    targets: Targets<'_>,
) -> Draft<'a> {
    let mut draft = Draft {
        text: raw.into(),
        offsets,
        labels: BTreeMap::new(),
        dropped: Vec::new(),
        hides_custom: raw.contains(HIDDEN),
        inserted: Vec::new(),
    };
    draft.clean();
    // A user's pattern could match what it leaves behind forever (`^.`), so it runs once.
    let mut custom =
        with_and_without_soft_spaces(&draft.text, |text| custom_findings(text, source, targets));
    draft.hides_custom |= !custom.is_empty();
    for _ in 0..MAX_ROUNDS {
        let mut findings = built_in_findings(&draft.text, source, targets);
        findings.append(&mut custom);
        if findings.is_empty() {
            break;
        }
        draft.treat(&merge(findings));
        draft.clean();
    }
    draft
}

/// Keeps the time linear on text built so that each round uncovers one more finding.
const MAX_ROUNDS: usize = 6;

pub fn built_in_findings(text: &str, source: Source, targets: Targets<'_>) -> Vec<Finding> {
    with_and_without_soft_spaces(text, |text| built_in(text, source, targets))
}

fn with_and_without_soft_spaces(text: &str, search: impl Fn(&str) -> Vec<Finding>) -> Vec<Finding> {
    let mut joiner = Rewriter::new(text);
    for at in memmem::find_iter(text.as_bytes(), SOFT_SPACE.encode_utf8(&mut [0; 4]).as_bytes()) {
        joiner.replace(at..at + SOFT_SPACE.len_utf8(), "");
    }
    let (joined, mut findings) = (joiner.finish(), search(text));
    if !joined.moves.is_empty() {
        findings.extend(map_back(search(&joined.text), &joined.moves));
    }
    findings
}

fn built_in(text: &str, source: Source, targets: Targets<'_>) -> Vec<Finding> {
    let view = plain::view(text);
    let secrets = |text: &str| detect::secrets(text, targets.kinds);
    let mut findings = secrets(&view.text);
    if source == Source::Excerpt {
        detect::blobs(&view.text, targets.kinds, &mut findings);
    }
    urls::find(&view.text, source, &secrets, &mut findings);
    imitation::find(&view.text, &mut findings);
    map_back(findings, &view.moves)
}

/// A pattern is tried on the text as written, on its plain view, and inside encoded URLs.
fn custom_findings(text: &str, source: Source, targets: Targets<'_>) -> Vec<Finding> {
    if targets.patterns.is_empty() {
        return Vec::new();
    }
    let treatment = Treatment::Redact(Label::Custom);
    let matches = |text: &str| -> Vec<Finding> {
        let ranges = targets.patterns.iter().flat_map(|pattern| pattern.matches(text));
        ranges.map(|range| Finding { range, treatment }).collect()
    };
    let view = plain::view(text);
    let mut findings = if view.moves.is_empty() { Vec::new() } else { matches(&view.text) };
    urls::find(&view.text, source, &matches, &mut findings);
    findings.retain(|finding| finding.treatment == treatment);
    [matches(text), map_back(findings, &view.moves)].concat()
}

fn map_back(findings: Vec<Finding>, moves: &Moves) -> Vec<Finding> {
    let back = |found: Finding| Finding { range: moves.back(found.range), ..found };
    findings.into_iter().map(back).collect()
}

impl Pattern {
    /// The error is one line.
    pub fn new(source: &str) -> Result<Self, String> {
        if source.is_empty() {
            return Err("it is empty, so it would hide nothing".to_owned());
        }
        Regex::new(source).map(Self).map_err(|error| {
            let report = error.to_string();
            report.lines().last().unwrap_or_default().trim_start_matches("error: ").to_owned()
        })
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    fn matches(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        self.0.find_iter(text).map(|found| found.range()).filter(|range| !range.is_empty())
    }
}

impl Draft<'_> {
    fn clean(&mut self) {
        let mut rewriter = Rewriter::new(&self.text);
        for run in invisible::needless_runs(&self.text) {
            // The first half of a Windows line end hides nothing, and is not worth a count.
            let count = part(&self.text, run.clone()).chars().filter(|c| *c != '\r').count();
            self.dropped.push((run.start, u32::try_from(count).unwrap_or(u32::MAX)));
            rewriter.replace(run, "");
        }
        if let Rewritten { text: Cow::Owned(text), moves } = rewriter.finish() {
            self.adopt(text, &moves);
        }
    }

    fn treat(&mut self, findings: &[Finding]) {
        let mut rewriter = Rewriter::new(&self.text);
        let mut labels = Vec::new();
        for Finding { range, treatment } in findings.iter().cloned() {
            match treatment {
                Treatment::Redact(label) => {
                    labels.push((rewriter.replace(range, HIDDEN.encode_utf8(&mut [0; 4])), label));
                }
                Treatment::Remove => _ = rewriter.replace(range, ""),
                Treatment::Replace(with) => _ = rewriter.replace(range, with),
            }
        }
        if let Rewritten { text: Cow::Owned(text), moves } = rewriter.finish() {
            self.adopt(text, &moves);
            self.labels.extend(labels);
        }
    }

    pub fn adopt(&mut self, text: String, moves: &Moves) {
        self.text = text.into();
        for (at, edge) in &mut self.offsets {
            *at = moves.forward(*at, *edge);
        }
        for (at, _) in &mut self.dropped {
            *at = moves.forward(*at, Edge::Start);
        }
        let kept =
            self.labels.iter().filter_map(|(at, label)| Some((moves.survivor(*at)?, *label)));
        self.labels = kept.collect();
    }
}
