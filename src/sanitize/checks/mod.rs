//! The sanitizer's invariants. Property tests and fuzz targets call the same checks, each of
//! which panics if its invariant fails.

pub mod examples;
mod reference;

use std::ops::Range;

use super::finding::{Source, Treatment, merge};
use super::pipeline::{HIDDEN, built_in_findings};
use super::rewrite::{head, tail};
use super::{Clean, Format, Kind, Output, Redaction, Sanitized, detect, fold, plain};
use crate::wire::mark::Mark;
use crate::wire::page::Excerpt;

/// Everything that must hold for any text. `seed` picks the cuts and the secret to plant.
pub fn text(raw: &str, seed: u64) {
    let shown = everything().document(raw, true, &[]);
    nothing_is_unseen(shown.as_str());
    every_marker_is_ours(&shown.slice(0..usize::MAX));
    twice_equals_once(raw);
    agrees_with_the_reference(raw);
    is_bounded(raw, pick(seed, 200));
    pages_join(raw, 1 + pick(seed, 300));
    a_prefix_gives_a_prefix(raw, pick(seed, raw.len() + 1));
    a_planted_secret_is_gone(raw, seed);
    marks_change_no_redaction(raw, seed);
    the_text_format_is_not_forged(raw, seed);
}

/// Wherever a page's words go in a `text` result, they make no ref and do not end the untrusted part.
pub fn the_text_format_is_not_forged(raw: &str, seed: u64) {
    let shown = || everything().page_text(raw, true, &[]).slice(0..usize::MAX);
    let element = Output::object().with("ref", "@e1").with("name", shown());
    let output = Output::object()
        .with("tab", Output::object().with("title", shown()).with("url", everything().url(raw)))
        .with("elements", vec![element])
        .with("page", Output::object().with("text", shown()));
    let max = 2_000 + pick(seed, 2_000);
    let text = Sanitized::result(output).render(Format::Text, max).text;
    assert!(text.len() <= max, "{} bytes", text.len());
    let folded = fold(&text);
    assert!(
        folded.matches("[end untrusted]").count() == text.matches("[UNTRUSTED]").count().min(1),
        "{text:?}"
    );
    let mut after_refs = folded.split("[@e").skip(1);
    assert!(!after_refs.any(|rest| rest.starts_with(|c: char| c.is_ascii_digit())), "{text:?}");

    // A ref takes the place of a label, which must not bring together what stood around it.
    let (before, after) = raw.split_at(raw.floor_char_boundary(pick(seed, raw.len() + 1)));
    let line = everything().text(&format!("{before}[label: x]{after}"), usize::MAX);
    let line = fold(line.with_reference(1, None, Some(Clean::own("x"))).as_str());
    let refs =
        line.split("[@e").skip(1).filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    assert!(refs.count() == 1 && !line.contains("[end untrusted"), "{line:?}");
}

/// Strews marks and labels over the text. They may add to what is shown, and never uncover any of it.
pub fn marks_change_no_redaction(raw: &str, seed: u64) {
    let any = everything().page_text(raw, true, &[]);
    nothing_is_unseen(any.as_str());
    every_marker_is_ours(&any.slice(0..usize::MAX));

    let raw = raw.replace(|c| Mark::of(c).is_some(), "");
    let (mut marked, mut state) = (String::new(), seed);
    for c in raw.chars() {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        match Mark::ALL.get(pick(state >> 24, 8 * Mark::ALL.len())) {
            Some((Mark::LabelStart, start)) => marked.extend([*start, 'x', '\u{FDD2}']),
            // After a digit these also part the text, which can only find more.
            Some((Mark::SuperscriptStart | Mark::SubscriptStart, _))
                if marked.ends_with(|c: char| c.is_ascii_digit()) => {}
            other => marked.extend(other.map(|(_, mark)| mark)),
        }
        marked.push(c);
    }
    let whole = everything().page_text(&marked, true, &[]);
    let bare = whole.without_marks(0..usize::MAX).unwrap_or_else(|| whole.as_str().to_owned());
    assert_eq!(bare, everything().document(&raw, true, &[]).as_str(), "from {marked:?}");
    let cut = marked.floor_char_boundary(pick(seed, marked.len() + 1));
    let part = everything().page_text(head(&marked, cut), false, &[]);
    assert!(whole.as_str().starts_with(part.as_str()), "cut at {cut}");
}

/// Everything that must hold for any URL field.
pub fn url(raw: &str, seed: u64) {
    let nothing = Redaction::default();
    let shown = nothing.url(raw);
    nothing_is_unseen(shown.as_str());
    every_marker_is_ours(&everything().url(raw));
    assert!(shown.as_str().chars().count() <= 8192);

    // As a browser would report it.
    let Ok(mut url) = url::Url::parse(raw) else { return };
    if !matches!(url.scheme(), "http" | "https") {
        return;
    }
    let secret = examples::expand("{a24}", seed);
    _ = url.set_password(Some(&secret));
    url.set_fragment(Some(&secret));
    url.query_pairs_mut()
        .append_pair("access_token", &secret)
        .append_pair("next", &format!("https://b.test/?reset_code={secret}"));
    let shown = nothing.url(url.as_str());
    assert!(!shown.as_str().contains(&secret), "{url} gave {shown:?}");
    assert!(!shown.as_str().contains('#'), "{url} gave {shown:?}");
}

/// Everything that must hold for any excerpt.
pub fn excerpt(excerpt: &Excerpt) {
    let shown = everything().excerpt(excerpt, 100);
    assert!(shown.as_str().chars().count() <= 100);
    nothing_is_unseen(shown.as_str());
    every_marker_is_ours(&shown);
}

pub fn twice_equals_once(raw: &str) {
    let sanitize = |text: &str| unmarked(everything().document(text, true, &[]).as_str());
    let once = sanitize(raw);
    assert_eq!(sanitize(&once), once, "from {raw:?}");
}

pub fn agrees_with_the_reference(raw: &str) {
    let view = plain::view(raw).text;
    assert_eq!(merge(detect::by_rules(&view, &Kind::ALL.into())), merge(reference::secrets(&view)));
}

pub fn is_bounded(raw: &str, max: usize) {
    let whole = everything().document(raw, true, &[]);
    let cut = everything().text(raw, max);
    assert!(cut.as_str().chars().count() <= max);
    assert!(whole.as_str().starts_with(cut.as_str().trim_end_matches('…')));
    every_marker_is_ours(&cut);
}

pub fn pages_join(raw: &str, size: usize) {
    let document = everything().document(raw, true, &[]);
    assert_eq!(document.len(), document.as_str().chars().count());
    let pages = (0..document.len().max(1)).step_by(size).map(|at| document.slice(at..at + size));
    assert_eq!(response(Clean::concat(pages)), response(document.slice(0..usize::MAX)));
}

pub fn a_prefix_gives_a_prefix(raw: &str, cut: usize) {
    let whole = everything().document(raw, true, &[]);
    let part = everything().document(head(raw, raw.floor_char_boundary(cut)), false, &[]);
    assert!(whole.as_str().starts_with(part.as_str()), "cut at {cut}");
}

/// Puts a disguised secret on a line of its own somewhere in `around`. No eight characters of it
/// may show in the whole text, in a read that stops inside it, or in an excerpt of a part of it.
pub fn a_planted_secret_is_gone(around: &str, seed: u64) {
    let secret = examples::secret(seed);
    let split = around.floor_char_boundary(pick(seed, around.len() + 1));
    let before = format!("{}\n", head(around, split));
    let disguised = examples::disguise(&secret, seed);
    let raw = format!("{before}{disguised}\n{}", tail(around, split));
    let inside = raw.floor_char_boundary(before.len() + pick(seed / 7, disguised.len()));
    let excerpt = Excerpt {
        before: head(&raw, inside).to_owned(),
        text: tail(&raw, inside).to_owned(),
        ..Excerpt::default()
    };

    let redaction = Redaction::secrets();
    let shown = [
        redaction.document(&raw, true, &[]).as_str(),
        redaction.document(head(&raw, inside), false, &[]).as_str(),
        redaction.excerpt(&excerpt, usize::MAX).as_str(),
    ]
    .map(fold);
    // A key's header is not secret. Neither is a piece that the surrounding text also has.
    let around = format!("{around} {before}{}", tail(around, split));
    // `fold` takes a control character for a space, where the sanitizer drops it.
    let around = format!("{} {}", fold(&around), fold(&plain::view(&around).text));
    let secret =
        fold(&secret.lines().filter(|line| !line.starts_with("-----")).collect::<String>());
    let shown = shown.map(|text| unmarked(&text.replace("[redacted:", "[REDACTED:")));
    for piece in (0..secret.len()).filter_map(|at| secret.get(at..at + 8)).map(str::trim) {
        let shows = shown.iter().any(|text| text.contains(piece));
        assert!(!shows || around.contains(piece), "{piece:?} of {raw:?} shows in {shown:?}");
    }
}

/// What the first round redacts in a text, for judging precision.
pub fn redacted_ranges(text: &str, redaction: &Redaction) -> Vec<(Range<usize>, &'static str)> {
    let findings = merge(built_in_findings(text, Source::Text, redaction.targets())).into_iter();
    let redacted = findings.filter_map(|found| match found.treatment {
        Treatment::Redact(label) => Some((found.range, label.as_str())),
        Treatment::Remove | Treatment::Replace(_) => None,
    });
    redacted.collect()
}

pub fn everything() -> Redaction {
    Redaction { kinds: Kind::ALL.into(), ..Redaction::default() }
}

fn nothing_is_unseen(shown: &str) {
    let mut rest = shown.to_owned();
    for code in ["gbeng", "gbsct", "gbwls"] {
        rest = rest.replace(&format!("🏴{}\u{E007F}", examples::in_tags(code)), "");
    }
    for c in rest.chars() {
        let is_banned = matches!(c,
            '\u{E0000}'..='\u{E007F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}'
            | '\u{200B}' | '\u{FEFF}' | '\u{FDD0}'..='\u{FDEF}');
        assert!(!is_banned && (!c.is_control() || c == '\n' || c == '\t'), "{c:?} in {shown:?}");
    }
}

/// Everything that looks like a marker must be a real one, and nothing may look like a frame label.
fn every_marker_is_ours(shown: &Clean) {
    let counted: u32 = Sanitized::result(Output::from(shown.clone())).redactions().values().sum();
    let folded = fold(shown.as_str());
    assert_eq!(
        folded.replace(' ', "").matches("[redacted:").count(),
        counted as usize,
        "{shown:?}"
    );
    for label in ["[frame http", "[frame withheld]", "[end frame]"] {
        assert!(!folded.contains(label), "{shown:?}");
    }
}

/// Puts markers back in the form that they have between stages.
fn unmarked(shown: &str) -> String {
    let labels = Kind::ALL.map(Kind::as_str).into_iter().chain(["custom"]);
    labels.fold(shown.to_owned(), |text, label| {
        text.replace(&format!("[REDACTED:{label}]"), &HIDDEN.to_string())
    })
}

fn response(text: Clean) -> String {
    Sanitized::result(Output::object().with("text", text)).into_parts().text
}

fn pick(seed: u64, below: usize) -> usize {
    (seed >> 8) as usize % below
}
