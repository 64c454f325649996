//! Generates requests, from their URLs, near the edges of the generated rules.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::policy::action::Action;
use crate::policy::case::Case;
use crate::policy::{Element, Query};

const HOSTS: &[&str] = &[
    "a.example",
    "a.example",
    "x.a.example",
    "y.x.A.example.",
    "xa.example",
    "a.example.com",
    "b.example",
    "b.example",
    "example",
    "localhost",
    "s3.example.localhost",
    "nas.home.arpa",
    "10.0.0.1",
    "10.example",
    "[::1]",
    "github.io",
    "www.me.github.io",
];

const PATHS: &[&str] = &[
    "/",
    "/admin",
    "/ADMIN//x",
    "/administrator",
    "/x?do=it",
    "/#!/Admin",
    "/x#/x",
    "/%61dmin;v=1/",
    "/admin/..%2Fx",
];

const TEXTS: &[&str] = &[
    "",
    "?",
    "Pay  now",
    "pay",
    "Prepay now or later",
    "pay, now or never",
    "now pay",
    "删除",
    "确认删除文件",
];

const ACTIONS: &[&str] =
    &["inspect", "see", "read", "click", "click", "type", "open", "send", "send", "reveal_card"];

prop_compose! {
    fn url()(
        scheme in select(&["https", "https", "http"][..]),
        host in select(HOSTS),
        port in select(&["", "", "", ":8080", ":2091"][..]),
        path in select(PATHS),
    ) -> String {
        format!("{scheme}://{host}{port}{path}")
    }
}

prop_compose! {
    fn element()(
        role in select(&["button", "textbox"][..]),
        texts in [select(TEXTS), select(TEXTS)],
        secret: bool,
        link: bool,
    ) -> Element {
        let ([name, dialog], role) = (texts.map(str::to_owned), role.to_owned());
        Element { role, name, dialog, secret, link, ..Element::default() }
    }
}

prop_compose! {
    pub fn request()(
        name in select(ACTIONS),
        urls in [url(), url(), url()],
        (has_top, is_framed, own_tab) in any::<(bool, bool, bool)>(),
        (client, tool, profile, method) in (
            select(&["work", "home", "other"][..]),
            select(&["click", "read_tab", "navigate"][..]),
            select(&["default", "other"][..]),
            select(&["GET", "POST", "DELETE"][..]),
        ),
        element in option::weighted(0.8, element()),
        flows in [vec(select(HOSTS), 0..3), vec(select(HOSTS), 0..2)],
    ) -> (Action, Query) {
        let action = Action::within(name).next().unwrap();
        let [page, top, destination] = urls;
        let [has_read, carries] = flows.map(|hosts| hosts.into_iter().map(str::to_owned).collect());
        let mut case = Case {
            action: name.to_owned(),
            client: client.parse().ok(),
            tool: Some(tool.to_owned()),
            profile: Some(profile.to_owned()),
            top: Some(if is_framed { top } else { page.clone() }),
            no_top: !has_top && !is_framed,
            url: Some(page),
            own_tab,
            element,
            has_read,
            carries,
            ..Case::default()
        };
        if name == "send" {
            case.frame = case.url.clone();
            case.url = if own_tab { case.url } else { Some(destination) };
            case.method = Some(method.to_owned());
        }
        (action, case.query(action).unwrap())
    }
}
