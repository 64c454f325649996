//! Matches a query against sanitized text.

use crate::sanitize::match_key;

/// Whether the text has every word of the query, in any spelling. A marker matches only as a
/// whole: the page filters by raw text first, so `red` would tell whether a secret has those letters.
pub fn has_words(text: &str, query: &str) -> bool {
    let (text, query) = (match_key(text), match_key(query));
    let (plain, markers) = without_markers(&text);
    let (words, wanted) = without_markers(&query);
    wanted.iter().all(|marker| markers.contains(marker))
        && words.split(' ').all(|word| plain.contains(word))
}

/// The text with a space for each redaction, and the redactions' kinds.
fn without_markers(text: &str) -> (String, Vec<&str>) {
    let mut parts = text.split("[redacted:");
    let (mut plain, mut kinds) = (parts.next().unwrap_or_default().to_owned(), Vec::new());
    for part in parts {
        let (kind, rest) = part.split_once(']').unwrap_or((part, ""));
        kinds.push(kind);
        plain.extend([" ", rest]);
    }
    (plain, kinds)
}

#[cfg(test)]
mod tests {
    use super::has_words;

    #[test]
    fn words_match_in_any_order_and_spelling() {
        assert!(has_words("Don’t save as… Cafe\u{301}", "CAFÉ as... don't"));
        assert!(!has_words("Save as", "save all"));
    }

    #[test]
    fn a_redaction_marker_matches_only_as_a_whole() {
        assert!(has_words("Key [REDACTED:credential]", "[REDACTED:credential] key"));
        assert!(!has_words("Key [REDACTED:credential]", "red"));
    }
}
