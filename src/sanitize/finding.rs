//! The types that detectors share. A finding is a part of the text, and what to do with it.

use std::ops::Range;

/// A kind of sensitive text that has its own `reveal` action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Credential,
    Card,
    BankAccount,
    NationalId,
    Email,
    Phone,
}

/// What sort of text this is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Text,
    /// Text cut out of a page, perhaps from the middle of a long secret.
    Excerpt,
    /// One URL, from the first character to the last.
    Url,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub range: Range<usize>,
    pub treatment: Treatment,
}

/// In order of precedence, for findings that start together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Treatment {
    Redact(Label),
    Remove,
    Replace(&'static str),
}

/// The word in a redaction's marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    Kind(Kind),
    Custom,
}

impl Finding {
    pub fn redact(range: Range<usize>, kind: Kind) -> Self {
        Self { range, treatment: Treatment::Redact(Label::Kind(kind)) }
    }
}

impl Kind {
    #[cfg(any(test, feature = "internals"))]
    pub const ALL: [Self; 6] = [
        Self::Credential,
        Self::Card,
        Self::BankAccount,
        Self::NationalId,
        Self::Email,
        Self::Phone,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Credential => "credential",
            Self::Card => "card",
            Self::BankAccount => "bank_account",
            Self::NationalId => "national_id",
            Self::Email => "email",
            Self::Phone => "phone",
        }
    }
}

impl Label {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Kind(kind) => kind.as_str(),
            Self::Custom => "custom",
        }
    }
}

/// Sorts findings and joins those that overlap, so that no part of any is left showing.
pub fn merge(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.retain(|finding| !finding.range.is_empty());
    findings.sort_by_key(|finding| (finding.range.start, finding.treatment));
    findings.dedup_by(|next, kept| {
        let overlaps = next.range.start < kept.range.end;
        if overlaps && next.range.end > kept.range.end {
            kept.range.end = next.range.end;
            if !matches!(kept.treatment, Treatment::Redact(_)) {
                kept.treatment = kept.treatment.min(next.treatment);
            }
        }
        overlaps
    });
    findings
}
