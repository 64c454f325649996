//! A caller may copy an element's name from a read, with the marks that the read put into it.

use std::sync::LazyLock;

use regex::Regex;

#[expect(clippy::expect_used, reason = "constants, which the tests compile")]
static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        r"\[label: ([^\]]*)\]",
        r"[\^_]\(([^)]*)\)|[\^_](\d)|\^(\w)",
        r"~~|\*\*|\[(?:selected|current|expanded|collapsed|pressed|invalid|disabled|x| )\]",
    ]
    .map(|pattern| Regex::new(pattern).expect("a valid pattern"))
});

/// The names that a target can mean once its marks are taken out: without its labels, and with
/// their text. Empty if it has no marks.
pub fn unmarked_names(target: &str) -> Vec<String> {
    let [label, script, other] = &*PATTERNS;
    let bare = other.replace_all(&script.replace_all(target, "$1$2$3"), "").into_owned();
    let mut names: Vec<String> =
        [" ", " $1 "].map(|with| label.replace_all(&bare, with).trim().to_owned()).into();
    names.dedup();
    names.retain(|name| !name.is_empty() && name != target.trim());
    names
}

#[cfg(test)]
mod tests {
    use super::unmarked_names;

    #[test]
    fn a_target_loses_the_marks_that_a_read_showed() {
        assert_eq!(unmarked_names("**Inbox** [current]"), ["Inbox"]);
        assert_eq!(unmarked_names("~~$80~~ 2^10 H_2O x^(n+1)"), ["$80 210 H2O xn+1"]);
        assert_eq!(unmarked_names("[label: Star]"), ["Star"]);
        assert_eq!(unmarked_names("[label: New]Mail"), ["Mail", "New Mail"]);
        assert_eq!(unmarked_names("my_file.txt"), [""; 0]);
    }
}
