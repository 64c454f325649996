//! What the policy is told about the element that is acted on.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::sanitize::fold;

/// A policy test may leave out any fact.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Element {
    pub role: String,
    pub name: String,
    pub secret: bool,
    pub submits: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub script: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub link: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub key: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub dialog: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub heading: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub ticked: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub method: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub address: String,
}

/// The most words in a phrase, and the most characters of a script without spaces.
const MAX_PHRASE: usize = 3;
pub(super) const MAX_RUN: usize = 6;

impl Element {
    /// With every text in lower case, as rules spell it.
    pub fn folded(&self) -> Self {
        self.map_texts(fold)
    }

    pub fn map_texts(&self, change: impl Fn(&str) -> String) -> Self {
        let [role, name, key, dialog, heading, ticked, method, address] = self.texts().map(change);
        Self { role, name, key, dialog, heading, ticked, method, address, ..*self }
    }

    pub fn texts(&self) -> [&str; 8] {
        let Self { role, name, key, dialog, heading, ticked, method, address, .. } = self;
        [role, name, key, dialog, heading, ticked, method, address]
    }
}

/// The runs of letters and digits in a text.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The words of a text, its short phrases, and the short runs of any script that has no spaces.
pub(super) fn terms(text: &str) -> BTreeSet<String> {
    let words: Vec<&str> = words(text).collect();
    let phrases = (1..=MAX_PHRASE).flat_map(|count| words.windows(count)).map(|run| run.join(" "));
    let mut terms: BTreeSet<String> = phrases.collect();
    for word in words.iter().filter(|word| word.contains(is_unspaced)) {
        let letters: Vec<char> = word.chars().collect();
        terms.extend((1..=MAX_RUN).flat_map(|count| letters.windows(count)).map(String::from_iter));
    }
    terms
}

/// Two characters of a script without spaces count as one word.
pub(super) fn word_count(text: &str) -> usize {
    words(text)
        .map(|word| word.chars().filter(|&c| is_unspaced(c)).count().div_ceil(2).max(1))
        .sum()
}

/// Thai, kana, Han and Hangul. Korean has spaces, but joins endings to its verbs.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{E00}'..='\u{E7F}' | '\u{3040}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_hold_phrases_and_the_words_of_scripts_without_spaces() {
        for (text, term) in [
            ("move it to the trash!", "to the trash"),
            ("确认删除文件", "删除"),
            ("삭제하기", "삭제"),
        ] {
            assert!(terms(text).contains(term), "{text}");
        }
        assert!(!terms("resend").contains("send"));
        assert_eq!([word_count("pay $5 now"), word_count("确认删除文件")], [3, 3]);
    }
}
