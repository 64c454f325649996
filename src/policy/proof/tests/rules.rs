//! Generates rules from conditions that overlap in every way that the axioms know of.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

const ON_CALL: &[&str] = &[
    "context.approved",
    "context.ownTab",
    r#"principal == Client::"home""#,
    r#"[Client::"work", Client::"cli"].contains(principal)"#,
    r#"action == Action::"click""#,
    r#"action in Action::"interact""#,
    r#"context.tool == "click""#,
    r#"context.tool like "*_tab""#,
    r#"context.profile != "default""#,
    r#"context.path == "/admin""#,
    r#"context.path like "/admin*""#,
    r#"context.path like "/admin/*""#,
    r#"context.path like "*/x""#,
    r#"context.fragment like "/admin*""#,
    r#"context.fragment == """#,
    r#"resource in Domain::"a.example""#,
    r#"resource in [Domain::"x.a.example", Domain::"10.0.0.1"]"#,
    r#"resource == Origin::"https://b.example""#,
    r#"resource in Origin::"http://localhost:8080""#,
    r#"context.hasRead.contains(Domain::"a.example")"#,
    r#"context.hasRead.containsAny([Domain::"x.a.example", Domain::"me.github.io"])"#,
    r#"[Domain::"a.example", Domain::"b.example"].containsAll(context.hasRead)"#,
    "context.carries.isEmpty()",
    r#"context.carries == [Domain::"b.example"]"#,
];

const ON_ORIGIN: &[&str] = &[
    "resource.local",
    "resource.gateway",
    r#"resource.scheme == "http""#,
    "resource.port > 1024",
    "resource.port == 443",
    r#"resource.host == "a.example""#,
    r#"resource.host like "*.a.example""#,
    r#"resource.host like "*a.example""#,
    r#"resource.host like "10.*""#,
    r#"resource.site == "a.example""#,
    r#"resource.site == "me.github.io""#,
    r#"resource.site like "*.example""#,
    r#"resource in Domain::"nas.home.arpa""#,
    r#"resource in Domain::"s3.example.localhost""#,
    r#"context has top && context.top in Domain::"a.example""#,
    "context has top && context.top.local",
    "context has top && context.top == resource",
    "context has top && context.top.host == resource.host",
    "context has top && context.top.site == resource.site",
    r#"(if context has top then context.top else resource).host == "b.example""#,
    // It overflows for a high port.
    "resource.port * 9000000000000000 > 0",
];

const ON_ELEMENT: &[&str] = &[
    "context.element.secret",
    "context.element.link",
    r#"["button", "link"].contains(context.element.role)"#,
    r#"context.element.name == "pay now""#,
    r#"context.element.name like "pay *""#,
    r#"context.element.name like "*pay*""#,
    r#"context.element.name like "* now or *""#,
    r#"context.element.words.contains("pay")"#,
    r#"context.element.words.containsAll(["now", "later"])"#,
    "context.element.words.isEmpty()",
    r#"context.element.terms.containsAny(["pay now", "删除"])"#,
    r#"context.element.terms.contains("删")"#,
    r#"context.element.words.contains("删除")"#,
    r#"context.element.firstWord == "pay""#,
    "context.element.wordCount > 2",
    r#"context.element.termsAround.contains("pay")"#,
    r#"context.element.dialog like "pay *""#,
    r#"(if context.element.link then [context.element.firstWord] else context.element.words)
         .containsAny(["now", "prepay"])"#,
];

/// The formulas leave these open.
const UNMODELLED: &[&str] = &[
    "resource in context.hasRead",
    "context.path == context.fragment",
    r#"Domain::"x.a.example" in Domain::"a.example""#,
    // It fails unless the request brings that origin.
    r#"Origin::"https://b.example".port == 443"#,
];

pub const PATTERNS: &[&str] = &[
    "DELETE *",
    "POST /admin",
    "* /admin/*",
    "* /*/x",
    "POST /*/x; GET /*do=it",
    "* a.example/*",
    "POST x.a.example/admin*",
];

/// Each condition that has an exact formula.
pub fn modelled() -> Vec<String> {
    let on_origin = ON_ORIGIN.iter().map(|test| format!("resource is Origin && {test}"));
    let on_element = ON_ELEMENT.iter().map(|test| format!("context has element && {test}"));
    ON_CALL.iter().map(|test| (*test).to_owned()).chain(on_origin).chain(on_element).collect()
}

fn condition() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        24 => select(modelled()),
        4 => Just("context.approved".to_owned()),
        1 => select(UNMODELLED).prop_map(str::to_owned),
    ];
    leaf.prop_recursive(2, 5, 2, |inner| {
        (0..6, [inner.clone(), inner.clone(), inner]).prop_map(|(form, [a, b, c])| match form {
            0 => format!("!({a})"),
            1 => format!("({a}) && ({b})"),
            2 | 3 => format!("({a}) || ({b})"),
            4 => format!("({a}) == ({b})"),
            _ => format!("if {a} then {b} else {c}"),
        })
    })
}

pub fn rule() -> impl Strategy<Value = String> {
    let actions = &[
        "",
        "",
        r#"in Action::"interact""#,
        r#"in [Action::"see", Action::"read", Action::"click"]"#,
    ][..];
    let start = prop_oneof![
        3 => select(actions).prop_map(|action| ("permit".to_owned(), action)),
        2 => select(actions).prop_map(|action| ("forbid".to_owned(), action)),
        2 => select(PATTERNS)
            .prop_map(|text| (format!("@request({text:?}) forbid"), r#"== Action::"send""#)),
    ];
    let principal = select(&["", "", "", r#"== Client::"work""#][..]);
    let resource =
        select(&["", "", "", r#"in Domain::"a.example""#, r#"== Origin::"https://b.example""#][..]);
    let clauses = vec((select(&["when", "unless"][..]), condition()), 0..3);
    (start, principal, resource, clauses).prop_map(|((effect, a), p, r, clauses)| {
        let clauses: String =
            clauses.iter().map(|(word, test)| format!(" {word} {{ {test} }}")).collect();
        format!("{effect} (principal {p}, action {a}, resource {r}){clauses};\n")
    })
}

pub fn rules() -> impl Strategy<Value = String> {
    vec(rule(), 2..6).prop_map(|rules| rules.concat())
}
