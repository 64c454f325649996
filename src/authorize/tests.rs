//! What an answer to a prompt covers, and what it does not.

use std::time::Duration;

use super::grant::is_same_site;
use super::testing::{Fixture, frame, tab};
use super::{Authorizer, ElementOperation, ReadFrame, TabOperation};
use crate::error::Code;
use crate::model::client::ClientName;
use crate::policy::{Effect, Query};
use crate::wire::action::{Action, DecidedElement};
use crate::wire::command::Command;
use crate::wire::frame::encode;
use crate::wire::page::{Effects, ElementInfo, Facts, Handle};
use crate::wire::ui::{Choice, Prompt};

const FORUM: &str = "https://forum.test/";
const ASK: &str = r#"
    permit (principal, action in [Action::"see", Action::"read"], resource);
    @id("ask") permit (principal, action, resource) when { context.approved };
"#;
const AFTER_BANK: &str = r#"
    @id("after-bank") @remember
    forbid (principal, action in Action::"interact", resource)
    when { context.hasRead.contains(Domain::"bank.test") } unless { context.approved };
"#;

/// A click on a button with this name, which is `stable_name` once its timer is masked.
fn click(authorizer: &Authorizer<'_>, name: &str, stable_name: &str) -> ElementOperation {
    let (tab, frame) = (tab(FORUM), frame(FORUM));
    let reading = ReadFrame { tab: &tab, frame: &frame };
    let reading = authorizer.authorize_unasked(&authorizer.in_tab(&tab), &reading).unwrap();
    let handle = Handle { instance: "i".into(), node: 1, fingerprint: "f".into() };
    let (role, name, stable_name) = ("button".to_owned(), name.into(), stable_name.into());
    let on = Facts { role, name, stable_name, ..Facts::default() };
    let info = ElementInfo { handle: handle.clone(), ..ElementInfo::default() };
    let effects = Effects { on, activates: None, destination: None };
    let element = Some((info, DecidedElement { handle, effects, preview: None }));
    let action = Action::Click { gesture: Default::default() };
    ElementOperation {
        tab,
        reading,
        action,
        element,
        destination: None,
        top_document: String::new(),
        shown: None,
    }
}

async fn allows(authorizer: &Authorizer<'_>, name: &str, stable_name: &str) -> bool {
    let operation = TabOperation::Element(click(authorizer, name, stable_name).into());
    let outcome = authorizer.authorize(&authorizer.in_tab(&tab(FORUM)), &operation).await;
    outcome.inspect_err(|error| assert_eq!(error.code(), Code::ApprovalPending)).is_ok()
}

impl Fixture {
    /// Whether a new call may click without a further answer from the user.
    async fn clicks(&self, name: &str) -> bool {
        allows(&self.authorizer("click"), name, name).await
    }

    /// Answers the latest prompt, and gives it.
    fn answer(&self, choice: Choice) -> Prompt {
        let prompt = self.authority.prompts.open(1).pop().unwrap();
        let keep = |offered: &[super::Grant]| {
            let kept = offered.iter().filter(|_| choice == Choice::Hour);
            kept.for_each(|grant| self.authority.site_grants.add(grant));
            Ok(())
        };
        self.authority.prompts.answer(1, &prompt.id, choice, keep).unwrap();
        prompt
    }

    fn read(&self, host: &str) {
        self.authority.flows.saw_page(&ClientName::cli(), &host.parse().unwrap()).unwrap();
    }
}

fn rule_ids(prompt: &Prompt) -> Vec<&str> {
    prompt.items[0].rules.iter().map(|rule| rule.id.as_str()).collect()
}

#[tokio::test]
async fn an_hour_covers_only_the_rules_that_its_prompt_showed() {
    let fixture = Fixture::new(&[ASK, AFTER_BANK].concat());
    assert!(!fixture.clicks("Post").await);
    assert_eq!(rule_ids(&fixture.answer(Choice::Hour)), ["ask"]);
    fixture.read("news.test");
    assert!(fixture.clicks("Reply").await, "no rule that asks looks at what was read");

    fixture.read("bank.test");
    assert!(!fixture.clicks("Reply").await);
    assert_eq!(rule_ids(&fixture.answer(Choice::Hour)), ["after-bank", "ask"]);
    assert!(fixture.clicks("Quote").await);
    assert_eq!(fixture.authority.list_site_grants().len(), 1, "the wider grant replaces the other");

    fixture.read("mail.test");
    assert!(!fixture.clicks("Quote").await, "a host has joined what the rule tests");
}

#[tokio::test]
async fn a_rule_that_was_edited_since_the_prompt_asks_again() {
    let fixture = Fixture::new(&[ASK, AFTER_BANK].concat());
    fixture.read("bank.test");
    assert!(!fixture.clicks("Post").await);
    fixture.answer(Choice::Hour);
    fixture.set_policy(&[AFTER_BANK, "\n", ASK].concat());
    assert!(fixture.clicks("Reply").await, "the rules only moved");
    fixture.set_policy(
        &[ASK, &AFTER_BANK.replace("@remember", "@remember @reason(\"New\")")].concat(),
    );
    assert!(!fixture.clicks("Reply").await);
}

#[tokio::test]
async fn a_grant_ends_when_its_hour_is_over() {
    let fixture = Fixture::new(ASK);
    assert!(!fixture.clicks("Post").await);
    fixture.answer(Choice::Hour);
    assert!(fixture.clicks("Reply").await);
    fixture.authority.site_grants.live()[0].age(Duration::from_secs(3600));
    assert!(!fixture.clicks("Reply").await);
}

#[tokio::test]
async fn an_approval_holds_while_a_timer_runs_but_not_for_another_amount() {
    let fixture = Fixture::new(ASK);
    assert!(!allows(&fixture.authorizer("click"), "Pay 5 (29 s)", "Pay 5 (#)").await);
    fixture.answer(Choice::Once);
    assert!(!allows(&fixture.authorizer("click"), "Pay 500 (28 s)", "Pay 500 (#)").await);
    assert!(allows(&fixture.authorizer("click"), "Pay 5 (27 s)", "Pay 5 (#)").await);
}

#[tokio::test]
async fn an_approval_is_spent_by_its_step() {
    let fixture = Fixture::new(ASK);
    assert!(!fixture.clicks("Pay").await);
    fixture.answer(Choice::Once);
    let authorizer = fixture.authorizer("click");
    assert!(allows(&authorizer, "Pay", "Pay").await);
    authorizer.spend_approvals(&click(&authorizer, "Pay", "Pay"));
    assert!(!allows(&authorizer, "Pay", "Pay").await);
}

#[tokio::test]
async fn a_grant_does_not_cover_text_from_a_host_that_its_prompt_did_not_name() {
    const PRIVATE: &str = "the quarterly figures for our northern branch are far below plan";
    let fixture = Fixture::new(ASK);
    assert!(!fixture.clicks("Post").await);
    fixture.answer(Choice::Hour);
    fixture.authority.flows.saw_text(&ClientName::cli(), &"mail.test".parse().unwrap(), PRIVATE);
    let authorizer = fixture.authorizer("type");
    let may_type = |text: &str| {
        let action = Action::Type { text: text.to_owned(), mode: Default::default() };
        let operation = ElementOperation { action, ..click(&authorizer, "Body", "Body") };
        authorizer.would_allow(&authorizer.in_tab(&operation.tab), &operation).unwrap()
    };
    assert!(may_type("hello"));
    assert!(!may_type(PRIVATE));
}

#[test]
fn a_command_about_a_page_with_a_huge_url_fits_in_a_message() {
    let fixture =
        Fixture::new(r#"permit (principal, action, resource) when { context.path != "/x" };"#);
    let url = format!("{FORUM}{}", "a".repeat(2 << 20));
    let (authorizer, tab) = (fixture.authorizer("close_tab"), tab(&url));
    let site = authorizer.in_tab(&tab);
    for operation in [TabOperation::Close { tab: tab.clone() }, TabOperation::Activate { tab }] {
        let acting = authorizer.authorize_unasked(&site, &operation).unwrap();
        let (Command::Close { expected_url, .. } | Command::Activate { expected_url, .. }) =
            &acting.command
        else {
            panic!("another command");
        };
        assert!(expected_url.starts_with("sha256:"));
        assert!(encode(&acting.command).is_ok());
    }
}

fn query(effect: Effect, url: &str, top: &str) -> Query {
    let query = Query::new(ClientName::cli(), "click", effect).at(&url.parse().unwrap());
    Query { top: top.parse().ok(), ..query }
}

#[test]
fn an_interaction_grants_interact_and_open_but_open_grants_only_itself() {
    let at = |effect| query(effect, "https://a.test", "https://a.test");
    for effect in [Effect::Type, Effect::Scroll, Effect::Open] {
        assert!(is_same_site(&at(Effect::Click), &at(effect)));
    }
    assert!(!is_same_site(&at(Effect::Click), &at(Effect::Capture)));
    assert!(!is_same_site(&at(Effect::Open), &at(Effect::Click)));
}

#[test]
fn a_grant_holds_for_its_client_origin_and_top_origin_alone() {
    let granted = query(Effect::Type, "https://a.test", "https://a.test");
    let others = [
        Query { client: ClientName::anonymous(), ..granted.clone() },
        query(Effect::Type, "https://www.a.test", "https://a.test"),
        query(Effect::Type, "https://a.test", "https://framer.test"),
        query(Effect::Open, "https://a.test", "https://linker.test"),
    ];
    for other in others {
        assert!(!is_same_site(&granted, &other), "{other:?}");
    }
    assert!(is_same_site(&granted, &query(Effect::Open, "https://a.test", "")));
}
