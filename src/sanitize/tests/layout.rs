use super::shown;
use crate::sanitize::checks::examples::{TABLES, expand};
use crate::sanitize::checks::twice_equals_once;
use crate::sanitize::{Kind, Redaction};
use crate::wire::page::Excerpt;

const MARKER: &str = "[REDACTED:credential]";

fn under(headings: &[&str], before: &str, text: &str) -> String {
    let headings = headings.iter().map(|heading| vec![(*heading).to_owned()]).collect();
    let (before, text, after) = (before.into(), text.into(), " |".into());
    let excerpt = Excerpt { before, text, after, headings: Some(headings) };
    Redaction::secrets().excerpt(&excerpt, 200).as_str().to_owned()
}

#[test]
fn a_heading_labels_its_column() {
    for (template, seed) in TABLES.iter().flat_map(|table| (0..3).map(move |seed| (table, seed))) {
        let text = expand(template, seed);
        let marker = if text.contains("EAN") { "[REDACTED:card]" } else { MARKER };
        let expected = match text.split(['«', '»']).collect::<Vec<_>>()[..] {
            [before, _, after] => [before, marker, after].concat(),
            _ => text.clone(),
        };
        assert_eq!(shown(&text.replace(['«', '»'], "")), expected);
    }
}

#[test]
fn an_address_under_a_label_is_no_password() {
    assert_eq!(shown("Password\nada50@example.org"), "Password\nada50@example.org");
}

#[test]
fn a_column_is_shown_if_the_policy_reveals_credentials() {
    let raw = "| User | Password |\n| ada | hunter2 |";
    let cards = Redaction { kinds: [Kind::Card].into(), ..Redaction::default() };
    assert_eq!(cards.text(raw, 99).as_str(), raw);
}

#[test]
fn an_excerpt_is_judged_under_a_heading_that_is_out_of_sight() {
    assert_eq!(under(&["Password"], "or |\n| ada | [", "hunter2"), MARKER);
    assert_eq!(under(&["Role"], "or |\n| ada | [", "hunter2"), "hunter2");
    assert_eq!(under(&["Key"], "or |\n| Password | ", "hunter2"), MARKER);
    assert_eq!(under(&["EAN"], "| Rake | ", "4010158386297"), "4010158386297");
    let row = ["robin22", "swordfish", "Delete"].join("\u{2000}|\u{2000}");
    assert_eq!(under(&["User", "Password", ""], "| ", &row), format!("robin22 {MARKER} Delete"));
}

#[test]
#[rustfmt::skip]
fn a_password_is_found_under_its_label_in_every_language() {
    for label in [
        "Password", "Passwort", "Mot de passe", "Contraseña", "Senha", "Wachtwoord",
        "Parola d'ordine", "Hasło", "Пароль", "Şifre", "Lösenord", "Adgangskode", "Passord",
        "Salasana", "Heslo", "Kata Sandi", "Mật khẩu", "كلمة المرور", "पासवर्ड", "密码", "密碼",
        "パスワード", "비밀번호",
    ] {
        for layout in ["L: V", "L：V", "L\u{202F}: V", "L\nV", "| L | V |", "| A | L |\n| b | V |"] {
            let text = |value| layout.replace('V', value).replacen('L', label, 1);
            assert_eq!(shown(&text("Xk29fq0zz7")), text(MARKER));
        }
    }
}

#[test]
fn redacting_a_list_does_not_bring_the_rest_within_reach_of_its_announcement() {
    let raw = format!("Copy it now.\n{}", expand(&"{h32}\n".repeat(100), 1));
    assert!(shown(&raw).contains(MARKER));
    twice_equals_once(&raw);
}

#[test]
fn a_copy_of_a_key_nearby_is_redacted_without_a_label() {
    let [key, other] = [1, 2].map(|seed| expand("{U40}", seed));
    let page = |key: &str| format!("Scan:\n{key}\nOr enter the secret: {key}\nCopy {key}\n{other}");
    assert_eq!(shown(&page(&key)), page(MARKER));
    twice_equals_once(&page(&key));
}
