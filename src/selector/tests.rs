use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{SelectorError, check_rule, parse};
use crate::sanitize::{Pattern, Redaction};
use crate::wire::selector::{Combinator, Position};

fn is_unsafe(css: &str) -> bool {
    matches!(parse(css, &Redaction::secrets()), Err(SelectorError::Unsafe(_)))
}

#[test]
fn everyday_selectors_are_written_out_afresh() {
    for (css, expected) in [
        ("button", "button"),
        ("#g\\6f/**/.big", "#go.big"),
        ("input[TYPE=submit]:enabled", "input[type=\"submit\"]:enabled"),
        ("[aria-label='Say \"hi\"']", "[aria-label=\"Say \\\"hi\\\"\"]"),
        (
            "a[href='/cart?page=2']:not(.old, [rel~=next])",
            "a[href=\"/cart?page=2\"]:not(.old,[rel~=\"next\"])",
        ),
        (".md\\:flex", ".md\\:flex"),
    ] {
        assert_eq!(parse(css, &Redaction::secrets()).unwrap().alternatives[0][0].css, expected);
    }
}

#[test]
fn positions_and_combinators_are_left_to_the_page_script() {
    let selector = parse("ul>:nth-last-of-type(2n+1) ~ a, b", &Redaction::secrets()).unwrap();
    let [_, item, link] = &selector.alternatives[0][..] else { panic!("{selector:?}") };
    assert_eq!((item.combinator, item.css.as_str()), (Combinator::Child, "*"));
    assert_eq!(item.positions, [Position { a: 2, b: 1, of_type: true, from_end: true }]);
    assert_eq!(link.combinator, Combinator::LaterSibling);
}

#[test]
fn no_selector_tests_a_hidden_value_however_it_is_escaped_or_nested() {
    for css in [
        "input[value]",
        "input[value=a]",
        "[\\76 aLuE^=a]",
        "a:not(:is([value$=a]))",
        "[data-token=a]",
        "[href^='https://a.test/?token=a']",
        "[title*=a]",
        "[title~=a]",
        "[id|=a]",
        "[title=a i]",
        "input:invalid",
        "input:placeholder-shown",
        "a:visited",
    ] {
        assert!(is_unsafe(css), "{css}");
    }
}

#[test]
fn no_selector_tests_another_element() {
    for css in [
        "form:has(input)",
        "form:h\\61s(> input)",
        "a:is(input + a)",
        "a:not(:first-child)",
        "a:nth-child(1 of .x)",
        "div:empty",
        "div:focus-within",
    ] {
        assert!(is_unsafe(css), "{css}");
    }
}

#[test]
fn no_selector_confirms_a_guess_at_something_redacted() {
    for css in [
        "[title='4111 1111 1111 1111']",
        "#card-4111111111111111",
        "[href='https://a.test/?token=a']",
        "[href='/a#b']",
        "[href='/reset/0a1b2c3d4e5f6a7b8c9d']",
        "[href='0a1b2c3d4e5f6a7b8c9d']",
    ] {
        assert!(is_unsafe(css), "{css}");
    }
    let patterns = vec![Pattern::new("EMP-[0-9]+").unwrap()];
    assert!(parse(".emp-12", &Redaction { patterns, ..Redaction::default() }).is_err());
    assert!(parse("[title='4111 1111 1111 1111']", &Redaction::default()).is_ok());
}

#[test]
fn a_name_that_is_no_selector_is_only_a_syntax_error() {
    for name in ["Pay $5", "Next >", "Note: read", "Re:hello", "1st", "", &":not(".repeat(99)] {
        assert!(
            matches!(parse(name, &Redaction::secrets()), Err(SelectorError::Syntax(_))),
            "{name}"
        );
    }
}

#[test]
fn a_users_rule_may_be_any_selector_that_chrome_takes() {
    for css in ["tr:has(> .pay) td", "[data-x^=a i]", "li:nth-child(odd of .a)", "p:lang(en):empty"]
    {
        assert_eq!(check_rule(css), Ok(()), "{css}");
    }
    for css in
        ["", "a,", "a >", "..a", "#1", "a:hovr", "p::before", ":has(:has(a))", "a:contains(b)"]
    {
        assert!(check_rule(css).is_err(), "{css}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_accepted_tests_one_element_harmlessly(
        pieces in prop::collection::vec(select(PIECES), 1..6),
    ) {
        crate::internals::selector(&pieces.concat());
    }
}

const PIECES: &[&str] = &[
    "a",
    "#b",
    ".c",
    " ",
    ">",
    ",",
    ")",
    "]",
    "\\",
    "\"",
    "/**/",
    ":not(",
    ":is(",
    ":has(",
    ":checked",
    ":valid",
    ":last-child",
    "[title",
    "[value",
    "[\\76 alue",
    "=d",
    "^=d",
    "='\\'][value^=e]'",
];

#[test]
fn a_callers_selector_must_be_one_that_chrome_takes() {
    for css in ["a:no-such-state", "a:has(b:has(i))"] {
        assert!(
            matches!(parse(css, &Redaction::secrets()), Err(SelectorError::Syntax(_))),
            "{css}"
        );
    }
}
