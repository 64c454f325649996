use std::{fs, thread};

use super::{Installed, query};
use crate::model::client::ClientName;
use crate::policy::Effect::{Capture, Click, Close, Open, See, Type};
use crate::policy::Verdict::{Allow, Ask, Deny};
use crate::policy::edit::{allow_site, block_site};
use crate::policy::{Query, grants};

const SITE: &str = "https://shop.example/";

#[test]
fn granting_an_interaction_covers_interact_and_open_for_that_client_and_origin() {
    let at = Installed::new();
    grants::add(&at.home, &query(Click, SITE)).unwrap();
    let verdicts = [Click, Type, Open, Capture, Close].map(|effect| at.verdict(effect, SITE));
    assert_eq!(verdicts, [Allow, Allow, Allow, Ask, Ask]);
    for other in ["http://shop.example/", "https://a.shop.example/", "https://shop.example:8443/"] {
        assert_eq!(at.verdict(Click, other), Ask, "{other}");
    }
    assert_eq!(at.decide(&Query { client: ClientName::cli(), ..query(Click, SITE) }).verdict, Ask);
}

#[test]
fn granting_an_open_covers_nothing_else() {
    let at = Installed::new();
    grants::add(&at.home, &query(Open, SITE)).unwrap();
    assert_eq!([Open, Click].map(|effect| at.verdict(effect, SITE)), [Allow, Ask]);
}

#[test]
fn a_grant_is_listed_once_and_revoked_alone() {
    let at = Installed::new();
    fs::write(at.home.grants(), "// Mine.\n").unwrap();
    for effect in [Click, Type, Capture] {
        grants::add(&at.home, &query(effect, SITE)).unwrap();
    }
    let listed = grants::list(&at.home);
    assert_eq!(listed.len(), 2);
    assert_eq!(listed[1].covers, "work may take screenshots on https://shop.example");
    grants::revoke(&at.home, &listed[0].id).unwrap();
    assert_eq!([Click, Capture].map(|effect| at.verdict(effect, SITE)), [Ask, Allow]);
    grants::revoke(&at.home, &listed[1].id).unwrap();
    assert_eq!(fs::read_to_string(at.home.grants()).unwrap(), "// Mine.\n");
}

#[test]
fn a_hostile_host_name_neither_becomes_syntax_nor_breaks_the_policy() {
    let at = Installed::new();
    let odd = query(Click, "https://a\");permit(principal,action,resource);.example/");
    let host = odd.origin.as_ref().unwrap().host();
    assert!(grants::add(&at.home, &odd).is_err());
    assert!(allow_site(&at.home, &at.dir, host).is_err());
    assert_eq!(at.verdict(Click, SITE), Ask);
}

#[test]
fn the_popups_buttons_undo_each_other() {
    let (at, host) = (Installed::new(), "shop.example".parse().unwrap());
    for _ in 0..2 {
        block_site(&at.home, &at.dir, &host).unwrap();
        assert_eq!(at.verdict(See, SITE), Deny);
        allow_site(&at.home, &at.dir, &host).unwrap();
        assert_eq!(
            [See, Click, Capture].map(|effect| at.verdict(effect, SITE)),
            [Allow, Allow, Ask]
        );
    }
}

#[test]
fn edits_made_at_once_all_land() {
    let at = Installed::new();
    let urls = ["a", "b", "c", "d"].map(|name| format!("https://{name}.example/"));
    thread::scope(|scope| {
        for url in &urls {
            let host = query(Click, url).origin.unwrap().host().clone();
            let at = &at;
            scope.spawn(move || allow_site(&at.home, &at.dir, &host).unwrap());
            scope.spawn(|| grants::add(&at.home, &query(Capture, url)).unwrap());
        }
    });
    for url in &urls {
        assert_eq!([Click, Capture].map(|effect| at.verdict(effect, url)), [Allow; 2], "{url}");
    }
}
