//! What the real solver proves of generated rules, against what the evaluator does with them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use proptest::sample::select;

use super::requests::request;
use super::rules::{rule, rules};
use super::{draw, policies};
use crate::policy::action::Action;
use crate::policy::guarantee::Guarantee;
use crate::policy::proof::{Change, Finding, Outcome, Solver, Unused, diff, prove};
use crate::policy::{Policies, Query, Verdict, check};

/// A guarantee's facts, and the same said independently of its formula.
type Scope = (&'static str, fn(&Query) -> bool);

const SCOPES: &[Scope] = &[
    ("", |_| true),
    (r#"domain = "a.example""#, |query| is_within(query, "a.example")),
    (r#"domain = "x.a.example""#, |query| is_within(query, "x.a.example")),
    (r#"except = ["a.example", "b.example"]"#, |query| {
        !is_within(query, "a.example") && !is_within(query, "b.example")
    }),
    (r#"client = "home""#, |query| query.client.as_str() == "home"),
    (r#"tool = "click""#, |query| query.tool == "click"),
    ("own_tab = false", |query| !query.own_tab),
    ("element = { secret = true }", |query| query.element.as_ref().is_some_and(|e| e.secret)),
    (r#"element = { name = "Pay now" }"#, |query| {
        query.element.as_ref().is_some_and(|element| element.name == "pay now")
    }),
    (r#"has_read = "a.example""#, |query| query.has_read.iter().any(|h| h.is_within("a.example"))),
    ("carries = []", |query| query.carries.is_empty()),
];

static SOLVER: LazyLock<OsString> = LazyLock::new(|| {
    env::var_os("CVC5").unwrap_or_else(|| {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts/install-solver.sh");
        let output = Command::new(script).stderr(Stdio::inherit()).output().unwrap();
        assert!(output.status.success(), "the solver could not be installed");
        format!("{}/cvc5", String::from_utf8(output.stdout).unwrap().trim_end()).into()
    })
});

fn solver() -> Solver {
    Solver::start_program(SOLVER.clone(), Duration::from_secs(600)).unwrap()
}

fn is_within(query: &Query, domain: &str) -> bool {
    query.origin.as_ref().is_some_and(|origin| origin.host().is_within(domain))
}

fn guarantee(action: &str, (facts, _): Scope, expect: Verdict) -> Guarantee {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("[[guarantee]]\naction = {action:?}\nexpect = {:?}\n{facts}", expect.word());
    fs::write(folder.path().join("one.toml"), text).unwrap();
    check::guarantees(folder.path()).unwrap().remove(0)
}

fn verdict(policies: &Policies, (action, query): &(Action, Query)) -> Verdict {
    policies.decide_action(query, *action).verdict
}

#[test]
fn nothing_that_is_proved_is_contradicted_by_the_evaluator() {
    const FOLDERS: usize = 12;
    let actions = select(&["see", "read", "interact", "click", "send"][..]);
    let expectations = select(&[Verdict::Ask, Verdict::Deny][..]);
    let claims = draw(FOLDERS * 6, (actions, select(SCOPES), expectations));
    let (requests, solver) = (draw(200, request()), &mut solver());
    let mut tally = BTreeMap::<_, usize>::new();
    for (text, claims) in draw(FOLDERS, rules()).iter().zip(claims.chunks(6)) {
        let policies = policies(text);
        let guarantees: Vec<_> = claims.iter().map(|c| guarantee(c.0, c.1, c.2)).collect();
        let mut claims = claims.iter();
        prove(&policies, &guarantees, solver, &mut |finding| match finding {
            Finding::Guarantee(guarantee, outcome) => {
                let &(_, (_, covers), expect) = claims.next().unwrap();
                let breaks = |request: &(Action, Query)| {
                    guarantee.actions.contains(&request.0)
                        && covers(&request.1)
                        && verdict(&policies, request) < expect
                };
                let word = match outcome {
                    Outcome::Proved => {
                        assert_eq!(
                            requests.iter().find(|r| breaks(r)),
                            None,
                            "{text}{guarantee:?}"
                        );
                        "proved"
                    }
                    Outcome::Refuted(example) => {
                        let action = Action::within(&example.case.action).next().unwrap();
                        let rebuilt = (action, example.case.query(action).unwrap());
                        assert!(breaks(&rebuilt), "{text}{guarantee:?}\n{example:?}");
                        "refuted"
                    }
                    Outcome::Undecided(_) => "undecided",
                };
                *tally.entry(word).or_default() += 1;
            }
            Finding::Vacuous(guarantee) => panic!("{guarantee:?} is about some request"),
            Finding::Evaluates(None, _) => {
                for (action, query) in &requests {
                    let deciding = policies.decide_action(query, *action).rules;
                    // No generated rule has a reason of its own.
                    assert!(deciding.iter().all(|rule| rule.reason.is_none()), "{text}{query:?}");
                }
            }
            Finding::Unused(rule, Unused::NeverMatches) => {
                let number = policies.rules().position(|own| std::ptr::eq(own, rule)).unwrap();
                for (action, query) in requests.iter().filter(|r| r.0.as_str() != "send") {
                    let matches = policies.rule_matches(number, query, *action, false);
                    assert_ne!(matches, Some(true), "{rule}\n{text}{query:?}");
                }
            }
            Finding::Evaluates(..) | Finding::Unused(..) => {}
        });
    }
    let share = |word| tally.get(word).unwrap_or(&0) * 100 / claims.len();
    assert!(
        share("proved") >= 20 && share("refuted") >= 20 && share("undecided") <= 10,
        "{tally:?}"
    );
}

#[test]
fn a_diff_names_every_change_that_the_evaluator_shows() {
    let (requests, solver) = (draw(200, request()), &mut solver());
    let single: Vec<_> = requests.iter().filter(|r| r.1.other_readings.is_empty()).collect();
    let mut changed = 0;
    for (text, added) in draw(10, (rules(), rule())) {
        let [live, draft] = [text.clone(), format!("{text}{added}")].map(|text| policies(&text));
        let all = diff(&live, &draft, solver);
        for request in single.iter().filter(|r| verdict(&live, r) != verdict(&draft, r)) {
            let (change, action) = (Change::Newly(verdict(&draft, request)), request.0.as_str());
            let is_told =
                all.found.iter().any(|d| d.change == change && d.actions.contains(&action))
                    || all.undecided.iter().any(|open| open.0 == change && open.1 == action);
            assert!(is_told, "{change:?}\n{text}\nadded: {added}{request:?}");
            changed += 1;
        }
        for difference in &all.found {
            let Change::Newly(new) = difference.change else { continue };
            let case = &difference.example.case;
            let [before, after] =
                [&live, &draft].map(|p| case.explain(p).unwrap().decision.verdict);
            assert!(after == new && before != new, "{text}\nadded: {added}{case:?}");
        }
    }
    assert!(changed > 10, "{changed}");
}
