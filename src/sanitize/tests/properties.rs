use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::sanitize::checks::{self, everything, examples};

/// Pieces that rules care about, run together in ways that no example foresaw.
fn text(pieces: usize) -> impl Strategy<Value = String> {
    let example = (select(examples::templates()), any::<u64>())
        .prop_map(|(template, seed)| examples::expand(&template, seed));
    let piece = prop_oneof![
        3 => example,
        1 => any::<u64>().prop_map(|seed| examples::disguise(&examples::secret(seed), seed)),
        1 => select(examples::HOSTILE.as_slice()).prop_map(|(lead, unit)| [lead, unit].concat()),
        3 => "[ \n\t=:\"'#?&/@.%\\[\\]-]{1,2}",
        1 => "[\u{200B}-\u{200F}\u{FE0F}\u{E0067}\u{FDD0}\u{FDD1}😀🏴م葛]{1,3}",
        1 => "\\PC{0,8}",
        1 => "\n\\| | \\| | \\|\n",
        1 => "[\\[［] ?(@e7|END UNTRUSTED|end\u{200B} untrusted)\\]",
    ];
    prop::collection::vec(piece, 0..pieces).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_planted_secret_survives_no_placement_splitting_or_paging(raw in text(12), seed: u64) {
        checks::a_planted_secret_is_gone(&raw, seed);
    }

    #[test]
    fn marks_change_no_redaction(raw in text(200), seed: u64) {
        checks::marks_change_no_redaction(&raw, seed);
    }

    #[test]
    fn sanitizing_twice_equals_once(raw in text(20)) {
        checks::twice_equals_once(&raw);
    }

    #[test]
    fn clean_text_is_unchanged(raw in "([A-Z]?[a-zéßжλ漢]{1,12}[,.]?[ \n]|[0-9]{1,5} [a-z]{2} ){0,40}") {
        prop_assert_eq!(everything().text(&raw, usize::MAX).as_str().to_owned(), raw);
    }

    #[test]
    fn output_is_bounded(raw in text(12), max in 0..200_usize) {
        checks::is_bounded(&raw, max);
    }

    #[test]
    fn pages_join_exactly(raw in text(30), size in 1..300_usize) {
        checks::pages_join(&raw, size);
    }

    #[test]
    fn an_incomplete_read_is_a_prefix_of_the_whole(raw in text(300), missing in 0..500_usize) {
        checks::a_prefix_gives_a_prefix(&raw, raw.len().saturating_sub(missing));
    }

    #[test]
    fn the_tuned_detector_agrees_with_the_reference(raw in text(20)) {
        checks::agrees_with_the_reference(&raw);
    }

    #[test]
    fn every_invariant_holds_for_any_text(raw in text(10), seed: u64) {
        checks::text(&raw, seed);
    }

    #[test]
    fn no_url_keeps_its_password_token_or_fragment(rest in text(6), seed: u64) {
        checks::url(&format!("https://a.test/{rest}"), seed);
    }
}
