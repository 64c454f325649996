//! What the tools take as arguments, and what they say about the rest.

use serde_json::{Value, json};

use crate::catalog::{Request, parse};

fn complaint(tool: &str, arguments: Value) -> String {
    parse(tool, arguments).unwrap_err().to_string()
}

#[test]
fn a_complaint_names_the_argument_and_its_limit() {
    assert_eq!(
        complaint("read_tab", json!({"tabId": 1, "maxCharacters": 999})),
        "maxCharacters: must be a whole number from 1000 to 100000"
    );
    assert_eq!(
        complaint("fill_form", json!({"tabId": 1, "fields": [{"target": "", "value": ""}]})),
        "fields[0].target: must have 1 to 500 characters, not 0"
    );
    assert!(complaint("click", json!({"tabId": 1})).contains("missing field `target`"));
    assert!(complaint("close_tab", json!({"tab_id": 1})).contains("expected `tabId`"));
}

#[test]
fn only_plain_web_urls_are_taken() {
    for url in ["javascript:1", "file:///a", "chrome://version", "/a", "https://u:p@a.test/"] {
        assert!(complaint("new_tab", json!({"url": url})).starts_with("url: must "), "{url}");
    }
}

#[test]
fn null_means_absent_and_defaults_apply() {
    let Ok(Request::ReadTab(args)) = parse("read_tab", json!({"tabId": 7.0, "offset": null}))
    else {
        panic!("refused");
    };
    assert_eq!((args.offset.count(), args.max_characters.count()), (0, 30_000));
    assert!(args.include_links.is_none() && !args.wake);
}

#[test]
fn keys_are_taken_as_people_write_them() {
    let press = |key: &str| match parse("press_key", json!({"tabId": 1, "key": key})) {
        Ok(Request::PressKey(args)) => Some(args.key.0.to_string()),
        _ => None,
    };
    for (written, meant) in [
        ("return", "Enter"),
        ("ctrl + shift + TAB", "Control+Shift+Tab"),
        ("cmd++", "Meta++"),
        ("+", "+"),
        (" ", "Space"),
        ("f5", "F5"),
        ("É", "É"),
    ] {
        assert_eq!(press(written).as_deref(), Some(meant));
    }
    for written in ["hello", "Hyper+a", "Control+", "F13", "\u{7}"] {
        assert_eq!(press(written), None, "{written}");
    }
}

#[test]
fn null_means_absent_inside_a_list_too() {
    let fields = json!([{"target": "Name", "value": "Ann", "kind": null}]);
    assert!(parse("fill_form", json!({"tabId": 1, "fields": fields})).is_ok());
    let fields = json!([{"target": "Name", "value": null}]);
    assert!(complaint("fill_form", json!({"tabId": 1, "fields": fields})).contains("`value`"));
}

#[test]
fn the_scheduling_argument_of_gemini_is_ignored_but_a_misspelt_one_is_not() {
    assert!(parse("browser_status", json!({"wait_for_previous": true})).is_ok());
    assert!(complaint("browser_status", json!({"wait_for_previus": true})).contains("unknown"));
}
