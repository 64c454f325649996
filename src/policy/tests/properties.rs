use cedar_policy::{Authorizer, Entities, PolicySet, Schema};
use proptest::collection::{btree_set, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{PERMIT_ALL, policies, query};
use crate::policy::action::Action;
use crate::policy::shipped::SCHEMA;
use crate::policy::{Effect, Element, Query, Verdict, request};

const HOSTS: &[&str] = &["a.example", "x.a.example", "xa.example", "b.example", "localhost"];

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2091);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn rule(effects: &'static [&str]) -> impl Strategy<Value = String> {
    let principal = select(&["", "", r#"== Client::"work""#][..]);
    let action = select(
        &[
            "",
            "",
            r#"in Action::"interact""#,
            r#"in Action::"reveal""#,
            r#"in [Action::"see", Action::"open"]"#,
        ][..],
    );
    let resource = select(
        &["", "", "is Origin", r#"in Domain::"a.example""#, r#"== Origin::"https://b.example""#][..],
    );
    let test = select(
        &[
            "context.approved",
            "context.approved",
            "context.ownTab",
            r#"context.tool == "click""#,
            r#"context.profile == "default""#,
            r#"context.path like "/admin*""#,
            r#"context["fragment"] == "x""#,
            r#"context has top && context.top in Domain::"a.example""#,
            "context has element && context.element.secret",
            r#"context.hasRead.contains(Domain::"a.example")"#,
            "context.carries.isEmpty()",
            "resource is Origin && resource.local",
            r#"resource in [Domain::"x.a.example", Domain::"b.example"]"#,
            r#"resource in [Domain::"b.example"] || context.ownTab"#,
            r#"Domain::"x.a.example" in Domain::"a.example""#,
        ][..],
    );
    let clauses = vec((select(&["when", "unless"][..]), test), 0..3);
    (select(effects), principal, action, resource, clauses).prop_map(
        |(effect, p, a, r, clauses)| {
            let clauses: String =
                clauses.iter().map(|(word, test)| format!(" {word} {{ {test} }}")).collect();
            format!("{effect} (principal {p}, action {a}, resource {r}){clauses};\n")
        },
    )
}

fn rules() -> impl Strategy<Value = String> {
    vec(rule(&["permit", "permit", "forbid"]), 1..7).prop_map(|rules| rules.concat())
}

prop_compose! {
    fn any_query()(
        effect in select(&[Effect::See, Effect::Click, Effect::Open][..]),
        client in select(&["work", "home"][..]),
        tool in select(&["click", "navigate"][..]),
        profile in select(&["default", "other"][..]),
        host in select(HOSTS),
        rest in select(&["/", "/admin", "/#x"][..]),
        top in option::of(select(HOSTS)),
        own_tab: bool,
        secret: Option<bool>,
        flows in [btree_set(select(HOSTS), 0..2), btree_set(select(HOSTS), 0..2)],
    ) -> Query {
        let [has_read, carries] = flows.map(|set| set.iter().map(|h| h.parse().unwrap()).collect());
        let element = |secret| Element { role: "button".into(), name: "go".into(), secret, submits: false };
        Query {
            client: client.parse().unwrap(),
            tool: tool.into(),
            profile: profile.into(),
            top: top.map(|host| format!("https://{host}").parse().unwrap()),
            own_tab,
            element: secret.map(element),
            has_read,
            carries,
            ..query(effect, &format!("https://{host}{rest}"))
        }
    }
}

/// Whether Cedar allows it, given every rule and every fact.
fn plainly_allowed(set: &PolicySet, query: &Query, action: Action, approved: bool) -> bool {
    let request = request::request(query, action, approved).unwrap();
    let entities = request::entities(query, action, 2091).unwrap();
    Authorizer::new().is_authorized(&request, set, &entities).decision()
        == cedar_policy::Decision::Allow
}

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn a_subdomain_is_in_its_domain_and_no_look_alike_is(
        name in "[a-w][a-z0-9]{0,8}",
        suffix in select(&["com", "co.uk", "github.io", "test"][..]),
        labels in vec("[a-wA-W][a-zA-Z0-9]{0,5}", 1..4),
    ) {
        let (domain, other) = (format!("{name}.{suffix}"), labels.join("."));
        let in_head = format!("forbid (principal, action, resource in Domain::\"{domain}\");");
        let in_list = format!("forbid (principal, action, resource) when {{ resource in [Domain::\"{domain}\"] }};");
        for forbid in [in_head, in_list] {
            let rules = policies(&format!("{PERMIT_ALL}{forbid}"));
            let inside = |url: String| rules.decide(&query(Effect::Read, &url)).verdict == Verdict::Deny;
            for host in [domain.clone(), format!("{other}.{domain}"), format!("{other}.{domain}.:81")] {
                prop_assert!(inside(format!("http://{host}/")), "{host}");
            }
            for host in [
                format!("{other}{domain}"),
                format!("{other}-{domain}"),
                format!("{domain}.{other}.example"),
                format!("{domain}{other}x"),
                format!("{domain}@{other}.example"),
                format!("{other}.example/{domain}"),
                format!("{other}.example\\@{domain}"),
                format!("{name}\u{430}.{suffix}"),
                suffix.to_owned(),
            ] {
                prop_assert!(!inside(format!("https://{host}/")), "{host}");
            }
        }
    }

    #[test]
    fn adding_a_forbid_never_allows_more(
        base in rules(),
        forbid in rule(&["forbid"]),
        queries in vec(any_query(), 12),
    ) {
        let (before, after) = (policies(&base), policies(&format!("{base}{forbid}")));
        for query in &queries {
            prop_assert!(after.decide(query).verdict >= before.decide(query).verdict);
            let [old, new] = [&before, &after].map(|rules| rules.redaction(query).unwrap());
            prop_assert!(new.kinds.is_superset(&old.kinds));
        }
    }

    #[test]
    fn slicing_and_caching_never_change_cedars_answer(text in rules(), queries in vec(any_query(), 40)) {
        let (tuned, plain) = (policies(&text), text.parse::<PolicySet>().unwrap());
        for query in &queries {
            let allowed = |approved| plainly_allowed(&plain, query, Action::Do(query.effect), approved);
            let expected = match (allowed(false), query.effect != Effect::See && allowed(true)) {
                (true, _) => Verdict::Allow,
                (false, true) => Verdict::Ask,
                (false, false) => Verdict::Deny,
            };
            prop_assert_eq!(tuned.decide(query).verdict, expected, "{:?}", query);
            let card = crate::sanitize::Kind::Card;
            let shown = plainly_allowed(&plain, query, Action::Reveal(card), false);
            prop_assert_eq!(tuned.redaction(query).unwrap().kinds.contains(&card), !shown);
        }
    }

    #[test]
    fn every_request_conforms_to_the_schema(query in any_query()) {
        let (schema, action) = (SCHEMA.parse::<Schema>().unwrap(), Action::Do(query.effect));
        let request = request::request(&query, action, false).unwrap();
        request.context().unwrap().validate(&schema, request.action().unwrap()).unwrap();
        Entities::from_entities(request::entities(&query, action, 2091).unwrap(), Some(&schema)).unwrap();
    }

    #[test]
    fn any_text_is_a_policy_or_an_error_that_says_where(base in rules(), cut in 0..400_usize, junk in r#"["\\;@(/é\n]{1,3}"#) {
        let mut text = base;
        text.insert_str(cut.min(text.len()), &junk);
        if let Err(error) = super::compile(&text) {
            let error = error.to_string();
            prop_assert!(error.starts_with("rules.cedar:") && !error.contains("cannot"), "{error}");
        }
    }
}
