//! The rule table: secrets that are not specific to one service. `services` has the rest.

use std::ops::Range;

use super::rule::Examples::Texts;
use super::rule::{Hit, Rule, Start};
use super::{assigned, numbers, pem, shape};
use crate::sanitize::finding::Kind::{BankAccount, Card, Credential, Email, NationalId, Phone};

/// The pattern of a rule whose cue is a label: the rest of the label, the separator, and the value.
/// The separator covers prose, code, the next cell of a table row, and a field after its label.
macro_rules! labelled {
    ($rest_of_label:literal, $value:literal) => {
        concat!($rest_of_label, r#"["']?[.:#=\s]{1,6}(?:is )?(?:\| ){0,8}["'\[]?"#, $value, r"\b")
    };
}

#[rustfmt::skip]
pub const FORMS: &[Rule] = &[
    Rule { name: "private key", kind: Credential, start: Start::Prefix, check: pem::key,
        cues: "-----BEGIN ", pattern: r"[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----",
        examples: Texts(&[
            "«-----BEGIN {}PRIVATE KEY-----\n{m64}\n{m64}\n{m6}==\n-----END PRIVATE KEY-----»",
            "«-----BEGIN RSA {}PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\n\n{m64}\n{m64}» and so on",
            "\"«-----BEGIN EC {}PRIVATE KEY-----\\n{m64}\\n{m8}\\n-----END EC PRIVATE KEY-----»\\n\"",
            "1 + «-----BEGIN OPENSSH {}PRIVATE KEY-----\n2 + {m70}\n3 + {m70}»",
        ], &[
            "-----BEGIN PUBLIC KEY-----\n{m64}\n-----END PUBLIC KEY-----",
            "It starts with -----BEGIN {}PRIVATE KEY----- on one line; see SSLCertificateKeyFile.",
        ]) },
    Rule { name: "PuTTY key", kind: Credential, start: Start::Prefix, check: pem::key,
        cues: "Private-Lines: ", pattern: r"\d{1,3}",
        examples: Texts(&["«Private-Lines: 2\n{m64}\n{m40}»"], &["Private-Lines: 14 or so"]) },
    Rule { name: "JWT", kind: Credential, start: Start::Prefix, check: jwt,
        cues: "eyJ|eyAi|ewog", pattern: r"\u{8,}(?:={0,2}\.\u*){0,4}",
        examples: Texts(
            &["«eyJ{u30}.eyJ{u80}.{u43}».", "«eyJ{u20}.eyJ{u40}».", "«eyJ{u40}..{u16}.{u60}.{u22}»"],
            &["eyJ{a40}", "eyJ{a20}.json"]) },
    Rule { name: "authorization header", kind: Credential, start: Start::Keyword,
        check: assigned::header, cues: "authorization",
        pattern: r#"["']?\]?[ \t]{0,8}[:=,]\s{0,8}["'`]?(?:[a-z-]{3,12} {1,4})?([\u+/.~:=]{6,})"#,
        examples: Texts(
            &["Authorization: Basic «{a22}==»", "{\"authorization\": \"token «{h40}»\"}"],
            &["Authorization: Bearer <token>", "Authorization: Bearer YOUR_TOKEN",
              "Authorization: required for members"]) },
    Rule { name: "bearer token", kind: Credential, start: Start::Keyword, check: opaque,
        cues: "bearer ", pattern: r"([\u+/~][\u+/.~]{14,}[\u+/~]=*)",
        examples: Texts(&["send Bearer «{a32}»."], &["the bearer responsibilities"]) },
    Rule { name: "cookie header", kind: Credential, start: Start::Keyword, check: opaque,
        cues: "cookie:", pattern: r#" {0,4}(\u{1,64}=[^\s;"']+(?:; ?[\u.]{1,64}=[^\s;"']*)*)"#,
        examples: Texts(&["Cookie: «theme=dark; sid={a32}»"], &["Set-Cookie: theme=dark"]) },
    Rule { name: "password", kind: Credential, start: Start::Keyword, check: assigned::password,
        cues: "password|passwd|passphrase|passcode|passwort|pwd|_pass", pattern: assigned::PATTERN,
        examples: Texts(&[
            "DB_PASSWORD=«letmein»", "password = \"«open {a4} sesame»\"", "Password: «hunter{d2}»",
            "Server=db;Pwd=«{a10}»;Encrypt=true", "db:\n  password: «swordfish»\n",
            "<password>«{a9}»</password>", "Your password is «Tr0ub&dor{d1}».", "SMTP_PASS=«{a12}»",
        ], &[
            "password = getpass()", "login(user, password=password)", "password: String,",
            "PASSWORD=${DB_PASSWORD}", "Password: ********", "Password: required",
            "\"password\": \"Enter your password\"", "PWD=/home/ada", "Forgot password? Reset it",
        ]) },
    Rule { name: "key or token", kind: Credential, start: Start::Keyword, check: assigned::key,
        cues: "secret|token|apikey|accesskey|authkey|key|auth", pattern: assigned::PATTERN,
        examples: Texts(&[
            "aws_secret_access_key = «{a20}/{a19}»", "\"client_secret\": \"«{u24}»\"",
            "X-Api-Key: «{h32}»", "AccountKey=«{m86}==»;EndpointSuffix=core.windows.net",
            "API key\n«{a32}»", "export DEPLOY_TOKEN=«{a20}»", "STRIPE_KEY=«{a24}»",
            "License key: [«{a32}»]", "| API key | «{a32}» |",
        ], &[
            "token = lexer.next_token()", "key: {h40}", "nextPageToken: \"{a32}\"",
            "max_tokens=4096", "api_key = \"YOUR_API_KEY\"", "secret: true", "public_key = \"{a40}\"",
        ]) },
    Rule { name: "command-line login", kind: Credential, start: Start::Word,
        check: assigned::literal, cues: "curl ",
        pattern: r#"[^\n]{0,100}?(?:-u|--user) ["']?[\w.@-]{1,64}:([^\s"']+)"#,
        examples: Texts(&["curl -s -u ada:«{a10}» localhost"], &["curl -u ada:$PASSWORD localhost"]) },
    Rule { name: "webhook URL", kind: Credential, start: Start::Prefix, check: opaque,
        cues: "hooks.slack.com/|discord.com/api/webhooks/|discordapp.com/api/webhooks/\
            |.webhook.office.com/|outlook.office.com/webhook/|hooks.zapier.com/hooks/\
            |maker.ifttt.com/|hc-ping.com/|api.netlify.com/build_hooks/\
            |api.vercel.com/v1/integrations/deploy/|/open-apis/bot/v2/hook/",
        pattern: r"([\u/@]{16,})",
        examples: Texts(&[
            "https://hooks.slack.com/«services/T{U8}/B{U8}/{a24}»",
            "https://discord.com/api/webhooks/«1{d17}/{u68}»",
        ], &["https://hooks.slack.com/services/your/webhook/url"]) },
    Rule { name: "Telegram", kind: Credential, start: Start::Prefix, check: |hit| with_leading_run(hit, 6, u8::is_ascii_digit),
        cues: ":AA", pattern: r"\u{32,}",
        examples: Texts(&["bot«1{d9}:AA{u33}»/getMe"], &["key:AA{a33}"]) },
    Rule { name: "Mailchimp", kind: Credential, start: Start::Prefix,
        check: |hit| with_leading_run(hit, 32, u8::is_ascii_hexdigit), cues: "-us", pattern: r"\d\d?\b",
        examples: Texts(&["«{h32}-us14»"], &["{h8}-us14"]) },
    Rule { name: "Microsoft Entra", kind: Credential, start: Start::Prefix,
        check: |hit| with_leading_run(hit, 0, u8::is_ascii_alphanumeric), cues: "7Q~|8Q~", pattern: r"[\u.~]{31,34}",
        examples: Texts(&["«{a3}8Q~{u34}»"], &["{a3}8Q~{a8}"]) },
    Rule { name: "Azure", kind: Credential, start: Start::Prefix,
        check: |hit| with_leading_run(hit, 52, u8::is_ascii_alphanumeric), cues: "JQQJ99", pattern: r"\a{18,}=*",
        examples: Texts(&["«{a52}JQQJ99{a26}»"], &["JQQJ99{a26}"]) },

    Rule { name: "payment card", kind: Card, start: Start::Digit, check: numbers::card,
        cues: "", pattern: r"[2-6]\d{3}(?:(?:\s{1,3}|\.| ?- ?|\]? \| \[?)?\d){9,15}",
        examples: Texts(&[
            "«4111 1111 1111 1111» 12/30", "Visa«4012888888881881»", "«3782-822463-10005»",
            "2024 «5555\t5555\t5555\t4444»", "«2223003122003222».", "«6011 1111 1111 1117» 123",
        ], &[
            "4111 1111 1111 1112", "1234 5678 9012 3452", "0.4111111111111111",
            "e4111111111111111f", "Order #4111111111111111", "•••• 4242", "1700000000000004",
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

fn opaque(hit: &Hit<'_>) -> Option<Range<usize>> {
    hit.accept_if(shape::is_opaque(hit.value()))
}

/// For a token whose cue is in its middle: extends the match over the run of bytes before it.
fn with_leading_run(hit: &Hit<'_>, least: usize, class: fn(&u8) -> bool) -> Option<Range<usize>> {
    let lead = hit.before().bytes().rev().take_while(class).count();
    (lead >= least).then(|| hit.secret.start - lead..hit.secret.end)
}

/// A very long header counts even without its dots, which may lie beyond the text that was read.
fn jwt(hit: &Hit<'_>) -> Option<Range<usize>> {
    let token = hit.value().trim_end_matches('.');
    let has_parts =
        token.split_once('.').is_some_and(|(_, rest)| rest.len() >= 12 || rest.contains('.'));
    (has_parts || token.len() >= 512).then(|| hit.first(token.len()))
}

fn spaced_nino(hit: &Hit<'_>) -> Option<Range<usize>> {
    let letters = hit.before().strip_suffix(' ')?.bytes().rev().take_while(u8::is_ascii_uppercase);
    (letters.count() == 2).then(|| hit.secret.start - 3..hit.secret.end)
}
