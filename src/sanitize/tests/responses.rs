use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use super::token;
use crate::sanitize::{Clean, Output, Redaction, Sanitized};

fn from_page(raw: &str) -> Clean {
    Redaction::secrets().text(raw, 500)
}

#[test]
fn page_text_at_any_depth_marks_the_result_and_is_counted() {
    let card = from_page("4111 1111 1111 1111\u{200B}\u{202E}");
    let row = Output::object().with("a", card.clone()).with("b", card.uncounted()).omitting(3, 1);
    let result = Sanitized::result(Output::object().with("rows", vec![row.clone(), row]));
    let mut security = result.into_parts().structured.as_mut().unwrap()["security"].take();
    assert!(security["warning"].take().is_string());
    assert_eq!(
        security,
        json!({"contentIsUntrusted": true, "warning": null, "redacted": {"card": 2},
            "invisibleCharacters": 4, "hiddenText": 6, "withheldFrames": 2})
    );
}

#[test]
fn the_gateways_own_words_are_sanitized_but_not_marked() {
    let output = Output::object().with("note", Clean::own(&token())).with_some("no", None::<u8>);
    assert_eq!(Sanitized::result(output).into_parts().text, r#"{"note":"[REDACTED:credential]"}"#);
}

#[test]
fn an_error_is_sanitized_and_marked_like_a_result() {
    let details = Output::object().with("name", from_page("\"},\"acted\":\"yes"));
    let parts = Sanitized::error("BUSY", &format!("no {}", token()), details).into_parts();
    assert!(parts.is_error);
    assert!(parts.text.starts_with("BUSY: no [REDACTED:credential]\n{\"name\":\"\\\"},"));
    assert!(parts.text.contains("contentIsUntrusted"));
    assert_eq!(parts.structured.as_ref().unwrap()["security"]["contentIsUntrusted"], true);
    assert_eq!(Sanitized::error("BUSY", "wait", Output::object()).into_parts().text, "BUSY: wait");
}

#[test]
fn only_a_jpeg_passes_as_an_image() {
    let image = |data: String| Sanitized::image(Output::object(), data).map(Sanitized::into_parts);
    let jpeg = image(STANDARD.encode(b"\xFF\xD8\xFF\xE0..\xFF\xD9")).unwrap();
    assert_eq!(jpeg.structured.as_ref().unwrap()["security"]["contentIsUntrusted"], true);
    assert!(image(STANDARD.encode("obey me")).is_none());
    assert!(image("/9j/ obey me".to_owned()).is_none());
}
