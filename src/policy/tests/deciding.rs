use super::{Installed, PERMIT_ALL, ids, policies, query};
use crate::policy::Effect::{Click, Open, Read, See, Type};
use crate::policy::Verdict::{Allow, Ask, Deny};
use crate::policy::{Element, Query};
use crate::sanitize::{Kind, Pattern, Redaction};

const SITE: &str = "https://shop.example/";
const OVERFLOWS: &str = "when { resource.port * 9223372036854775807 > 0 };";

#[test]
fn what_no_rule_permits_is_denied_and_redacted() {
    let none = policies("");
    let decision = none.decide(&query(Read, SITE));
    assert_eq!((decision.verdict, ids(&decision)), (Deny, vec![]));
    assert_eq!(none.redaction(&query(Read, SITE)).unwrap().kinds, Kind::ALL.into());
}

#[test]
fn seeing_and_revealing_never_ask() {
    let rules = policies("permit (principal, action, resource) when { context.approved };");
    assert_eq!(rules.decide(&query(Read, SITE)).verdict, Ask);
    assert_eq!(rules.decide(&query(See, SITE)).verdict, Deny);
    assert_eq!(rules.redaction(&query(Read, SITE)).unwrap().kinds, Kind::ALL.into());
}

#[test]
fn a_rule_that_fails_to_evaluate_denies() {
    for effect in ["forbid", "permit"] {
        let broken = format!("@id(\"broken\") {effect} (principal, action, resource is Origin)");
        let rules = policies(&format!("{PERMIT_ALL}{broken} {OVERFLOWS}"));
        let decision = rules.decide(&query(Read, SITE));
        assert_eq!((decision.verdict, ids(&decision)), (Deny, vec!["broken"]));
        assert_eq!(rules.redaction(&query(Read, SITE)).unwrap_err(), decision);
    }
}

#[test]
fn a_forbid_that_fails_only_once_approved_denies() {
    let rules = policies(&format!(
        "permit (principal, action, resource) when {{ context.approved }};
         forbid (principal, action, resource is Origin) when {{ context.approved }} {OVERFLOWS}"
    ));
    assert_eq!(rules.decide(&query(Click, SITE)).verdict, Deny);
}

#[test]
fn a_prompt_offers_only_what_would_settle_it() {
    let installed = Installed::new();
    let offer = |query: &Query| {
        let decision = installed.decide(query);
        assert_eq!(decision.verdict, Ask);
        (ids(&decision).join(" "), decision.rememberable, decision.grantable)
    };
    let plain = query(Type, SITE);
    let carrying = Query { carries: ["mail.example".parse().unwrap()].into(), ..plain.clone() };
    let field = Element {
        role: "textbox".into(),
        name: "pin".into(),
        secret: true,
        submits: false,
        ..Element::default()
    };
    let secret = Query { element: Some(field), ..carrying.clone() };
    assert_eq!(offer(&plain), ("ask-for-the-rest".into(), true, true));
    assert_eq!(offer(&carrying), ("cross-site-text".into(), true, false));
    assert_eq!(offer(&secret), ("secret-fields cross-site-text".into(), false, false));
}

#[test]
fn a_denial_names_only_the_forbids_that_no_approval_lifts() {
    let carries = ["mail.example".parse().unwrap()].into();
    let call = Query { carries, ..query(Type, "https://chatgpt.com/") };
    assert_eq!(ids(&Installed::new().decide(&call)), ["no-self-approval"]);
}

#[test]
fn a_rule_without_an_id_is_named_by_file_and_line() {
    let rules = policies(
        "// permit (principal, action, resource);\n\npermit (principal, action, resource);",
    );
    assert_eq!(ids(&rules.decide(&query(Read, SITE))), ["rules.cedar:3"]);
}

#[test]
fn flow_sets_hold_parents_up_to_the_registrable_domain() {
    for (domain, verdict) in [("a.mail.co.uk", Deny), ("mail.co.uk", Deny), ("co.uk", Allow)] {
        let rules = policies(&format!(
            "{PERMIT_ALL}forbid (principal, action, resource)
             when {{ context.hasRead.contains(Domain::\"{domain}\") }};"
        ));
        let has_read = ["b.a.mail.co.uk".parse().unwrap()].into();
        assert_eq!(rules.decide(&Query { has_read, ..query(Open, SITE) }).verdict, verdict);
    }
}

#[test]
fn custom_redaction_applies_where_its_rule_matches() {
    let rules = policies(&format!(
        r#"{PERMIT_ALL}
        @pattern("EMP-\\d+") @selector(".pay")
        forbid (principal, action == Action::"reveal_custom", resource in Domain::"hr.example");
        forbid (principal == Client::"work", action == Action::"reveal_email", resource)
        when {{ context.path like "/staff*" }};"#
    ));
    let staff = rules.redaction(&query(Click, "https://a.hr.example/staff")).unwrap();
    assert_eq!(staff.patterns.iter().map(Pattern::as_str).collect::<Vec<_>>(), [r"EMP-\d+"]);
    assert_eq!((&staff.selectors, &staff.kinds), (&vec![".pay".into()], &[Kind::Email].into()));
    let other = rules.redaction(&query(Read, SITE)).unwrap();
    assert!(other.patterns.is_empty() && other.selectors.is_empty() && other.kinds.is_empty());
}

#[test]
fn no_permit_unmasks_the_default_secrets() {
    let installed = Installed::new();
    installed.write("mine.cedar", PERMIT_ALL);
    let redaction = installed.store.current().unwrap().redaction(&query(Read, SITE)).unwrap();
    assert_eq!(redaction.kinds, Redaction::secrets().kinds);
}

#[test]
fn the_path_matters_only_where_a_rule_about_opening_can_read_it() {
    let defaults = Installed::new().store.current().unwrap();
    assert!(!defaults.path_matters(&SITE.parse().unwrap()));
    assert!(defaults.path_matters(&"https://gist.github.com".parse().unwrap()));
    for (rest, matters) in [
        (r#"action, resource) when { context.fragment == "x" }"#, true),
        (r#"action, resource) when { context["p\u{61}th"] == "/x" }"#, true),
        (r#"action, resource) when { (context).path == "/x" }"#, true),
        (r#"action == Action::"read", resource) when { context.path == "/x" }"#, false),
        (r#"action, resource in Domain::"hop.example") when { context.path == "/x" }"#, false),
        (
            r#"action, resource) when { resource in [Domain::"a.example"] || context.path == "/" }"#,
            true,
        ),
    ] {
        let rules = policies(&format!("forbid (principal, {rest};"));
        assert_eq!(rules.path_matters(&SITE.parse().unwrap()), matters, "{rest}");
    }
}

#[test]
fn a_host_longer_than_any_real_one_is_denied() {
    let url = format!("https://{}example/", "a.".repeat(5000));
    assert_eq!(Installed::new().verdict(Open, &url), Deny);
}

#[test]
fn the_longest_chain_that_loads_is_evaluated_on_an_ordinary_stack() {
    let chain = |length| {
        let tests: Vec<_> = (0..length).map(|n| format!("context.path == \"/{n}\"")).collect();
        format!("permit (principal, action, resource) when {{ {} }};", tests.join(" || "))
    };
    let longest = (1..120).rev().find_map(|n| super::compile(&chain(n)).ok().map(|c| (n, c.0)));
    let (length, rules) = longest.unwrap();
    assert!(length >= 90, "{length}");
    assert_eq!(rules.decide(&query(Read, "https://shop.example/0")).verdict, Allow);
}
