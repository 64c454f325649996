//! The rule table: numbers and addresses. `credentials` and `services` have the rest.

use std::ops::Range;

use super::numbers;
use super::rule::Examples::Texts;
use super::rule::{Hit, Rule, Start};
use crate::sanitize::finding::Kind::{BankAccount, Card, Email, NationalId, Phone};

/// The pattern of a rule whose cue is a label: the rest of the label, the separator, and the value.
/// The separator covers prose, code, the next cell of a table row, and a field after its label.
macro_rules! labelled {
    ($rest_of_label:literal, $value:literal) => {
        concat!($rest_of_label, r#"["']?[.:#=\s]{1,6}(?:is )?(?:\| ){0,8}["'\[]?"#, $value, r"\b")
    };
}

#[rustfmt::skip]
pub const FORMS: &[Rule] = &[
    Rule { name: "payment card", kind: Card, start: Start::Digit, check: numbers::card,
        cues: "", pattern: r"[2-6]\d{3}(?:(?:\s{1,3}|\.| ?- ?|\]? \| \[?)?\d){9,15}",
        examples: Texts(&[
            "«4111 1111 1111 1111» 12/30", "Visa«4012888888881881»", "«3782-822463-10005»",
            "2024 «5555\t5555\t5555\t4444»", "«2223003122003222».", "«6011 1111 1111 1117» 123",
            "EAN «4222222222222»", "EAN «4012888888881881»", "Jean «4010158386297»",
        ], &[
            "4111 1111 1111 1112", "1234 5678 9012 3452", "0.4111111111111111",
            "e4111111111111111f", "Order #4111111111111111", "•••• 4242", "1700000000000004",
            "EAN 4010158386297", "| GTIN-13 | 4010158386297 |", "Barcode: [4010158386297]",
        ]) },
    Rule { name: "card security code", kind: Card, start: Start::Keyword, check: any,
        cues: "cvv|cvc", pattern: labelled!("2?", r"(\d{3,4})"),
        examples: Texts(&["CVV: «737»", "| CVC | «737» |", "The CVV is «737»."], &["CVV: 3 digits"]) },

    Rule { name: "IBAN", kind: BankAccount, start: Start::Code, check: numbers::iban,
        cues: "", pattern: r"[A-Za-z]{2}\d{2}(?:[\s-]{0,2}\a){11,29}",
        examples: Texts(
            &["«DE89 3704 0044 0532 0130 00» BIC", "«GB82WEST12345698765432»", "«no9386011117947»"],
            &["DE88 3704 0044 0532 0130 00", "ZZ89370400440532013000"]) },
    Rule { name: "account number", kind: BankAccount, start: Start::Keyword,
        check: numbers::labelled,
        cues: "account number|account_number|account no|acct no|bank account|routing number",
        pattern: labelled!("", r"(\d(?:[ -]?\d){6,19})"),
        examples: Texts(
            &["Account number: «{d10}»", "Account number [«{d8}»]", "| Account no. | | «{d8}» |",
              "Your account number is «{d8}»."],
            &["account number 2 of 5", "| Order | Account number |\n| {d8} |"]) },

    Rule { name: "US Social Security number", kind: NationalId, start: Start::Digit,
        check: numbers::us_ssn, cues: "", pattern: r"\d{3}-\d{2}-\d{4}",
        examples: Texts(&["«078-05-1120»"], &["000-12-3456", "1-078-05-1120", "2024-05-1120"]) },
    Rule { name: "UK National Insurance number", kind: NationalId, start: Start::Code,
        check: numbers::whole, cues: "",
        pattern: r"[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z]\d{6}[A-D]\b",
        examples: Texts(&["«AB123456C»"], &["DF123456C", "AB123456E"]) },
    Rule { name: "UK National Insurance number, spaced", kind: NationalId, start: Start::Digit,
        check: spaced_nino, cues: "", pattern: r"\d\d \d\d \d\d [A-D]\b",
        examples: Texts(&["«AB 12 34 56 C»"], &["at 12 34 56 C"]) },
    Rule { name: "Spanish DNI", kind: NationalId, start: Start::Digit, check: numbers::spanish_id,
        cues: "", pattern: r"\d{8}-?[A-Z]\b", examples: Texts(&["«12345678Z»"], &["12345678A"]) },
    Rule { name: "Spanish NIE", kind: NationalId, start: Start::Code, check: numbers::spanish_id,
        cues: "", pattern: r"[XYZ]\d{7}-?[A-Z]\b", examples: Texts(&["«X1234567L»"], &["X1234567A"]) },
    Rule { name: "Italian fiscal code", kind: NationalId, start: Start::Code, check: numbers::whole,
        cues: "", pattern: r"[A-Z]{6}\d\d[ABCDEHLMPRST][0-7]\d[A-Z]\d{3}[A-Z]\b",
        examples: Texts(&["«RSSMRA85T10A562S»"], &["RSSMRA85Z10A562S"]) },
    Rule { name: "French NIR", kind: NationalId, start: Start::Digit, check: numbers::french_nir,
        cues: "", pattern: r"[12] \d\d [01]\d \d\d \d{3} \d{3} \d\d",
        examples: Texts(&["«2 55 08 14 168 025 38»"], &["2 55 08 14 168 025 39"]) },
    Rule { name: "Brazilian CPF", kind: NationalId, start: Start::Digit,
        check: numbers::brazilian_cpf, cues: "", pattern: r"\d{3}\.\d{3}\.\d{3}-\d\d",
        examples: Texts(&["«111.444.777-35»"], &["111.444.777-36"]) },
    Rule { name: "Chinese resident ID", kind: NationalId, start: Start::Digit,
        check: numbers::chinese_id, cues: "",
        pattern: r"[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dXx]",
        examples: Texts(&["«11010519491231002X»"], &["110105194912310021"]) },
    Rule { name: "labelled ID", kind: NationalId, start: Start::Keyword, check: numbers::labelled,
        cues: "ssn|social security|social insurance|national insurance|national id|passport|aadhaar\
            |tax file|taxpayer id|itin|bsn|cpf|pesel|personnummer|steuer-id|nric",
        pattern: labelled!("(?:[ _](?:number|no))?", r"([a-z]{0,2}\d(?:[ .-]?\d){6,14}[a-z]?)"),
        examples: Texts(
            &["SSN: «{d9}»", "Passport no. «X{d8}»", "Aadhaar «{d4} {d4} {d4}»", "| SSN | [«{d9}»] |"],
            &["ISSN 0317-8471", "passport 2024"]) },

    Rule { name: "e-mail address", kind: Email, start: Start::Prefix, check: numbers::email,
        cues: "@", pattern: r"(?:\a[\a-]{0,62}\.){1,6}[A-Za-z]{2,24}",
        examples: Texts(
            &["<«ada.l+x@mail.example.org»>", "«zoë@example.com»."],
            &["logo@2x.png", "react@18.2.0", "ask @ada.l"]) },

    Rule { name: "international phone number", kind: Phone, start: Start::Prefix,
        check: numbers::international_phone, cues: "+",
        pattern: r"[1-9](?:[ .-]?\(\d{1,4}\)|[ .-]?\d){6,14}\b",
        examples: Texts(
            &["«+44 (0)20 7946 0958»", "«+14155550132»"], &["+1 234", "10:00:00+0100 2024"]) },
    Rule { name: "national phone number", kind: Phone, start: Start::Digit,
        check: numbers::national_phone, cues: "",
        pattern: r"[2-9]\d\d(?:\) ?|[.-])\d{3}[.-]\d{4}|0[1-9]\d{0,3}\)?[ -]\d{3,4}[ -]?\d{3,4}|0[1-9](?:[ .]\d\d){4}",
        examples: Texts(
            &["«(415) 555-0132»", "«415-555-0132»", "«020 7946 0958»", "«01 99 00 12 34»"],
            &["2024-05-1120", "192.168.100.1000", "01-02-2024", "00010203-0405-0607-0809-0a0b"]) },
    Rule { name: "labelled phone number", kind: Phone, start: Start::Keyword,
        check: numbers::labelled, cues: "phone|telephone|tel|mobile|fax",
        pattern: labelled!("(?:[ _]number)?", r"(\(?\d(?:[ ().-]{0,2}\d){6,14})"),
        examples: Texts(&["tel:«4155550132»", "Phone [«4155550132»]"], &["Intel 8086 1978", "phone 15"]) },
];

fn any(hit: &Hit<'_>) -> Option<Range<usize>> {
    hit.accept_if(true)
}

fn spaced_nino(hit: &Hit<'_>) -> Option<Range<usize>> {
    let letters = hit.before().strip_suffix(' ')?.bytes().rev().take_while(u8::is_ascii_uppercase);
    (letters.count() == 2).then(|| hit.secret.start - 3..hit.secret.end)
}
