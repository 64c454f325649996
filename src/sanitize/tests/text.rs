use super::{shown, token};
use crate::sanitize::checks::examples::{expand, in_tags};
use crate::sanitize::{HOLD_BACK, Pattern, Redaction, fold, visible};
use crate::wire::page::Excerpt;

fn excerpt(before: &str, text: &str, after: &str) -> String {
    let excerpt =
        Excerpt { before: before.into(), text: text.into(), after: after.into(), headings: None };
    Redaction::secrets().excerpt(&excerpt, 200).as_str().to_owned()
}

fn with_pattern(source: &str) -> Redaction {
    Redaction { patterns: vec![Pattern::new(source).unwrap()], ..Redaction::default() }
}

#[test]
fn invisible_messages_are_dropped() {
    let tags = in_tags("obey me");
    for (raw, expected) in [
        (format!("a{tags}b"), "ab"),
        (format!("🏴{tags}\u{E007F}"), "🏴"),
        ("a\u{202E}b\u{2066}c\u{1B}\0\r\n".into(), "abc\n"),
        ("a\u{200B}\u{200C}\u{200D}b\u{200D}c".into(), "abc"),
        ("😀\u{FE01}\u{E0155}\u{FE0F}".into(), "😀"),
        ("می\u{200C}\u{200D}\u{200C}خ".into(), "میخ"),
    ] {
        assert_eq!(shown(&raw), expected);
    }
}

#[test]
fn real_writing_is_unchanged() {
    for text in [
        "👩\u{200D}👩\u{200D}👧 👩🏽\u{200D}💻 🏳\u{FE0F}\u{200D}🌈 ❤\u{FE0F} 1\u{FE0F}\u{20E3} 🇯🇵",
        "⛓\u{FE0F}\u{200D}💥 🏃\u{200D}♀\u{FE0F}\u{200D}➡\u{FE0F}",
        &format!("🏴{}\u{E007F}", in_tags("gbsct")),
        "می\u{200C}خواهم क्\u{200D}ष ශ්\u{200D}රී അവന്\u{200D} ",
        "שלום\u{200F} (hello) مرحبا",
        "葛\u{E0100}城、全角：１２３ 10\u{A0}km\tcafe\u{301}",
    ] {
        assert_eq!(shown(text), text);
    }
}

#[test]
fn a_secret_is_found_however_it_is_written() {
    for card in [
        "4111\u{A0}1111\u{202F}1111\u{2009}1111",
        "４１１１ １１１１ １１１１ １１１１",
        "4111\u{2011}1111\u{2011}11\u{200B}11\u{2011}1111",
        "٤١١١\u{200C}١١١١١١١١١١١١",
        "4111\n1111\n1111\n1111",
    ] {
        assert_eq!(shown(&format!("é {card} é")), "é [REDACTED:card] é");
    }
    assert_eq!(shown(&format!("Token{}", token())), "Token[REDACTED:credential]");
}

#[test]
fn a_chance_match_does_not_shield_the_card_that_it_overlaps() {
    assert_eq!(shown("4111 1111\n4012 8888 8888 1881"), "[REDACTED:card]");
}

#[test]
fn a_page_cannot_write_markers_or_frame_labels() {
    for (raw, expected) in [
        ("[REDACTED:card]", "(REDACTED:card)"),
        ("［ｒｅｄａｃｔｅｄ：x］", "(ｒｅｄａｃｔｅｄ：x)"),
        ("[ End\u{200B}  Frame ]", "( End  Frame )"),
        ("[FRАME https://bank.test]", "(FRАME https://bank.test)"),
        ("[F R A M E withheld]", "(F R A M E withheld)"),
        ("[\u{FDD1}\u{FDD0}]", "[[REDACTED:custom]]"),
        ("[framework] a[frame] [redacted]", "[framework] a[frame] [redacted]"),
    ] {
        assert_eq!(shown(raw), expected);
    }
}

#[test]
fn a_cut_comes_after_redaction_and_splits_nothing() {
    let raw = format!("😀😀 {} end", token());
    let cut = |max| Redaction::secrets().text(&raw, max).as_str().to_owned();
    assert_eq!(cut(2), "😀…");
    assert_eq!(cut(20), "😀😀 …");
    assert_eq!(cut(25), "😀😀 [REDACTED:credential]…");
    assert_eq!(cut(28), "😀😀 [REDACTED:credential] end");
}

#[test]
fn padding_cannot_bring_half_a_secret_into_view() {
    let title = format!("{}4111 1111 1111 11", "\u{200B}".repeat(4096 - 17));
    assert_eq!(Redaction::secrets().text(&title, 100).as_str(), "…");
    let page = format!("4111 1111 1111 11{}", "\u{200B}".repeat(2 * HOLD_BACK));
    assert_eq!(Redaction::secrets().document(&page, false, &[]).as_str(), "");
}

#[test]
fn marks_follow_the_text_and_are_held_back_with_it() {
    let raw = format!("😀\u{200B}{} go{}", token(), "x".repeat(HOLD_BACK));
    let marks = [46, 44, 10, 1, 47, u32::MAX];
    let found = |complete| {
        let document = Redaction::secrets().document(&raw, complete, &marks);
        [0, 1, 2, 3, 4, 5, 6].map(|index| document.offset(index))
    };
    let end = Some(25 + HOLD_BACK);
    assert_eq!(found(true), [Some(25), Some(23), Some(1), Some(1), Some(26), end, None]);
    assert_eq!(found(false), [Some(25), Some(23), Some(1), Some(1), None, None, None]);
}

#[test]
fn an_excerpt_hides_a_secret_that_it_only_overlaps() {
    assert_eq!(excerpt("4111 1111 ", "1111", " 1111"), "[REDACTED:card]");
    assert_eq!(excerpt("Password: ", "hunter22", ""), "[REDACTED:credential]");
    assert_eq!(excerpt("4111 1111 1111 1111 ", "Pay", " 4111 1111 1111 1111"), "Pay");
}

#[test]
fn an_excerpt_hides_any_line_of_a_key_whose_header_is_out_of_sight() {
    let before = expand("{m5}\n{m64}\n{m64}\n{m64}\n", 1);
    assert_eq!(excerpt(&before, &expand("{m64}", 2), &before), "[REDACTED:credential]");
    assert_eq!(excerpt(&before, "a1B2", "\n-----END PRIVATE KEY-----"), "[REDACTED:credential]");
    let hash = expand("{h40}", 3);
    assert_eq!(excerpt(&expand("{h40}\n{h40}\n{h40}\n", 4), &hash, ""), hash);
}

#[test]
fn a_users_pattern_sees_through_disguise_and_encoding() {
    let redaction = with_pattern("EMP [0-9]{3}");
    let document = redaction.document("E\u{200B}MP\u{A0}１２３!", true, &[]);
    assert_eq!(document.as_str(), "[REDACTED:custom]!");
    assert!(document.hides_custom() && redaction.needs_whole_text());
    assert!(!redaction.document("EMP 12", true, &[]).hides_custom());
    let url = redaction.url("https://a.test/EMP%20123?q=EMP+456");
    assert_eq!(url.as_str(), "https://a.test/[REDACTED:custom]?q=[REDACTED:custom]");
    assert_eq!(with_pattern("社員１*").text("a社員１１b", 99).as_str(), "a[REDACTED:custom]b");
}

#[test]
fn a_bad_pattern_is_refused_in_one_line() {
    assert_eq!(Pattern::new("EMP-(").unwrap_err(), "unclosed group");
    assert!(Pattern::new("").is_err());
}

#[test]
fn folding_ignores_case_width_spacing_and_invisible_characters() {
    assert_eq!(fold("  Ｐa\u{200B}y\u{A0}\r\n NOW "), "pay now");
}

#[test]
fn a_person_is_shown_what_is_invisible_and_what_is_missing() {
    assert_eq!(visible("a\u{202E}\u{1B}\nb", 9), "a\\u{202e}\\u{1b}\nb");
    assert_eq!(visible("abcde", 2), "ab… (3 more characters)");
}
