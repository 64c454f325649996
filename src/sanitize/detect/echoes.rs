//! A credential's unlabelled copies. A page that shows a key often repeats it close by, as the text
//! of a QR code or the name of a "Copy" button.

use crate::sanitize::finding::{Finding, Kind, Label, Treatment};
use crate::sanitize::rewrite::part;

use super::shape::is_generated;

/// In bytes. With a value's length, it is within what a read holds back.
const REACH: usize = 1000;
/// A shorter value could be guessed by typing it nearby, and seeing whether it is redacted.
const LENGTHS: std::ops::RangeInclusive<usize> = 20..=256;

/// Adds the nearest copy on either side of each random credential.
pub fn add(text: &str, findings: &mut Vec<Finding>) {
    let mut copies = Vec::new();
    for Finding { range, treatment } in findings.iter() {
        let value = part(text, range.clone());
        let is_credential = *treatment == Treatment::Redact(Label::Kind(Kind::Credential));
        if !is_credential || !LENGTHS.contains(&value.len()) || !is_generated(value) {
            continue;
        }
        let from = text.floor_char_boundary(range.start.saturating_sub(REACH));
        let to = text.floor_char_boundary(range.end + REACH);
        let before = part(text, from..range.start).rfind(value).map(|at| from + at);
        let after = part(text, range.end..to).find(value).map(|at| range.end + at);
        copies.extend([before, after].into_iter().flatten().map(|at| at..at + value.len()));
    }
    findings.extend(copies.into_iter().map(|range| Finding::redact(range, Kind::Credential)));
}
