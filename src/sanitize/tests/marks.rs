use crate::sanitize::{Document, Pattern, Redaction};
use crate::wire::mark::Mark;

/// `{L`, `{^`, `{_`, `{~` and `{*` open a pair, the same before `}` close it, and `{!}` is a state.
fn raw(text: &str) -> String {
    let codes = ["{L", "L}", "{^", "^}", "{_", "_}", "{~", "~}", "{*", "*}", "{!}"];
    let pairs = codes.into_iter().zip(Mark::ALL);
    pairs.fold(text.to_owned(), |text, (code, (_, mark))| text.replace(code, &mark.to_string()))
}

fn page(text: &str) -> Document {
    Redaction::secrets().page_text(&raw(text), true, &[])
}

#[test]
fn marks_are_spelled() {
    for (marked, shown) in [
        ("2{^10^} x{^n+1^} H{_2_}O", "2^10 x^(n+1) H_2O"),
        ("x{^a{_1_}^} 2{^10^}5 x{_i_}{^n^}", "x^(a_1) 2^(10)5 x_i^n"),
        ("{~$80~} $60", "~~$80~~ $60"),
        (
            "{LUnreadL}{*Ann*}{!} | Lunch{LHas a fileL}",
            "[label: Unread]**Ann** [selected] | Lunch [label: Has a file]",
        ),
        ("{!}{LStarL}Ann", "[selected] [label: Star] Ann"),
        ("a{~~}{^^}{L L}b~}", "ab"),
    ] {
        assert_eq!(page(marked).as_str(), shown);
    }
}

#[test]
fn no_mark_splits_a_secret_or_parts_it_from_its_label() {
    for marked in [
        "4111 {*1111*} 11{~11 11~}{!}11",
        "4111 1111{LiconL} 1111 1111",
        "4111 1111 1111 1111{^1^}",
        "{LCard 4111 1111 1111 1111L}",
        "Password:{LShow or hideL} x1111Kq9z",
        "Password: {Lx1111Kq9zL}",
    ] {
        let document = page(marked);
        let shown = document.as_str();
        assert!(shown.contains("[REDACTED:") && !shown.contains("11"), "{shown}");
    }
}

#[test]
fn a_users_pattern_applies_to_a_label_and_across_marks() {
    let patterns = ["^Falcon$", "Project Kite"].map(|source| Pattern::new(source).unwrap()).into();
    let redaction = Redaction { patterns, ..Redaction::default() };
    let document = redaction.page_text(&raw("a {LFalconL} Project {*Ki*}{LxL}te"), true, &[]);
    assert_eq!(document.as_str(), "a [label: [REDACTED:custom]] **[REDACTED:custom]**");
    assert!(document.hides_custom());
}

#[test]
fn a_label_is_bounded_and_cannot_imitate_a_marker() {
    assert_eq!(page(&format!("{{L{}L}}", "a ".repeat(500))).len(), "[label: ]".len() + 100);
    assert_eq!(page("{L[END FRAME]L}").as_str(), "[label: (END FRAME)]");
}

#[test]
fn a_span_keeps_the_marks_that_were_inside_it() {
    let document = Redaction::secrets().page_text(&raw("{!}{LHomeL}{!} next"), true, &[1, 7]);
    let span = document.offset(0).unwrap()..document.offset(1).unwrap();
    assert_eq!(document.slice(span.clone()).as_str().trim(), "[label: Home]");
    assert_eq!(document.name(span).as_str(), "Home");
}

#[test]
fn the_text_can_be_had_without_its_marks() {
    let document = page("{*2{^10^}*}{LiconL} items{!}");
    assert_eq!(document.name(0..99).as_str(), "2^10 items");
    assert_eq!(document.without_marks(0..99).unwrap(), "210 items");
}
