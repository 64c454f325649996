//! Made-up secrets. They are built from templates when needed, so the repository holds none.

use crate::sanitize::detect::rule::{Examples, Rule};
use crate::sanitize::detect::rules;

/// A prefix and a unit to repeat. Each pair would make a careless search take quadratic time.
pub const HOSTILE: [(&str, &str); 33] = [
    ("", "a"),
    ("", "4"),
    ("", "4111 "),
    ("", "4111 1111 1111 1111 "),
    ("", "DE89"),
    ("", "eyJ"),
    ("", "sk-"),
    ("", "key="),
    ("", "password=\""),
    ("", "token: a("),
    ("", "curl "),
    ("", "-----BEGIN PRIVATE\u{20}KEY-----"),
    ("", "pw:"),
    ("", "password a "),
    ("", "密码是"),
    ("", "mysql "),
    ("", "a1B2c3D4e5F6g7H8 "),
    ("Copy it now\n", "a1B2c3D4e5F6g7H8\n"),
    ("", "| a | b | c |\n"),
    ("| Password | Key |\n", "| a1B2c3 | b |\n"),
    ("| Password | Key |\n| ", "a1 | "),
    ("", "a@a."),
    ("", "[ "),
    ("", "[REDACTED:"),
    ("", "a\u{200B}"),
    ("", "４"),
    ("", "\u{FDD0}"),
    ("", "http://a:"),
    ("", "a.bc/#d "),
    ("https://a.test/", "reset/"),
    ("https://a.test/", "?a="),
    ("https://a.test/?", "token=a&"),
    ("https://a.test/?a=", "%252525"),
];

/// Fills in a template. `{a9}` is nine letters and digits; `l` has no capitals and `U` no small
/// letters; `d` is digits, `h` hex, `m` base64 and `u` its URL-safe form. `{}` is nothing.
pub fn expand(template: &str, seed: u64) -> String {
    let mut random = Random(seed);
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece
            .split_once('}')
            .and_then(|(field, rest)| Some((fill(field, &mut random)?, rest)))
        {
            Some((filled, rest)) => text += &(filled + rest),
            None => text += &format!("{{{piece}"),
        }
    }
    text
}

/// Tables in which exactly the part in `«»`, if any, must be redacted.
pub const TABLES: [&str; 15] = [
    "| User | Password |\n| robin{d2} | «hunter{d1}» |",
    "| User | Password |\n| ada | Reset |\n| bob{d2} | «hunter{d1}» |",
    "| Benutzer | Kennwort | Rolle |\n| ada | «swordfish» | editor |",
    "| 用户 | 初始密码 |\n| ada | [«{d6}»] |",
    "| Accounts | | |\n| User | Password | Since |\n| ada | «hunter{d1}» Copy | 2024-05-17 |",
    "| Name | Key | Build |\n| ci\nMain | «{h32}» | {h40} |",
    "| Name | apiToken |\n| ci | «{a20}» |",
    "| Note | Password |\n| a | b | «hunter{d1}» |",
    "| Size | Count |\n| 1 | 2 |\n| User | Role | Password |\n| ada | editor | «hunter{d1}» |",
    "| Key | Value |\n| max_connections_2024 | {h32} |\n| logs/{h32}.json | 2 |",
    "| User | Password changed | Key ID | Public key |\n| ada | 2024-05-17T10:22Z | {h32} | {a44} |",
    "| User | Password |\n| ada | expired |\nOther text\n| bob | hunter{d1} |",
    "| Password | «hunter{d1}» |\n| address2 | Leeds |",
    "| Item | EAN |\n| Rake | 4010158386297 |",
    "| Item | EAN |\n| Rake | «4222222222222» |",
];

/// What each rule must redact and must not. A service's row gives one of each.
pub fn templates() -> Vec<String> {
    let of_rules = rules().flat_map(|rule| {
        let count = if matches!(rule.examples, Examples::AfterCue(..)) { 1 } else { usize::MAX };
        <[_; 2]>::from(of(rule)).into_iter().flat_map(move |texts| texts.into_iter().take(count))
    });
    let all = of_rules.chain(TABLES.map(str::to_owned));
    all.map(|template| template.replace(['«', '»'], "")).collect()
}

/// Templates of texts whose `«»` part the rule must redact, and of texts that must stay.
pub(in crate::sanitize) fn of(rule: &Rule) -> (Vec<String>, Vec<String>) {
    match rule.examples {
        Examples::AfterCue(hit, miss) => {
            rule.cues().map(|cue| (format!("«{cue}{hit}»"), format!("{cue}{miss}"))).unzip()
        }
        Examples::Texts(hits, misses) => {
            let owned = |texts: &[&str]| texts.iter().map(|text| (*text).to_owned()).collect();
            (owned(hits), owned(misses))
        }
    }
}

/// A secret that needs no label: any service's token, a key, a JWT, a card, an IBAN or an SSN.
pub fn secret(seed: u64) -> String {
    const OTHERS: [&str; 6] = [
        "-----BEGIN {}PRIVATE KEY-----\n{m64}\n{m64}\n{m24}\n-----END PRIVATE KEY-----",
        "eyJ{u30}.eyJ{u80}.{u43}",
        "4012 8888 8888 1881",
        "378282246310005",
        "DE89 3704 0044 0532 0130 00",
        "078-05-1120",
    ];
    let tokens = rules().filter_map(|rule| match rule.examples {
        Examples::AfterCue(hit, _) => Some((rule.cues().next()?, hit)),
        Examples::Texts(..) => None,
    });
    let mut random = Random(seed);
    let choices: Vec<_> = match random.below(2) {
        0 => tokens.collect(),
        _ => OTHERS.map(|template| ("", template)).into(),
    };
    let (cue, template) = choices.get(random.below(choices.len())).copied().unwrap_or_default();
    format!("{cue}{}", expand(template, seed))
}

/// Text that looks the same, but has invisible characters, no-break spaces and full-width forms.
pub fn disguise(secret: &str, seed: u64) -> String {
    let mut random = Random(seed);
    let disguised = secret.chars().map(|c| match (random.below(12), c) {
        (0, _) => format!("{c}\u{200B}"),
        (1, _) => format!("{c}\u{AD}\u{E0041}"),
        (2, _) => format!("{c}\u{200D}"),
        (3..=6, ' ') => "\u{A0}".to_owned(),
        (3, '!'..='~') => char::from_u32(u32::from(c) + 0xFEE0).into_iter().collect(),
        _ => c.to_string(),
    });
    disguised.collect()
}

/// ASCII, spelt in Unicode's invisible tag characters.
pub fn in_tags(text: &str) -> String {
    text.chars().filter_map(|c| char::from_u32(0xE0000 + u32::from(c))).collect()
}

fn fill(field: &str, random: &mut Random) -> Option<String> {
    let Some((class, count)) = field.split_at_checked(1) else { return Some(String::new()) };
    let (digits, small, capitals) = ('0'..='9', 'a'..='z', 'A'..='Z');
    let both = || digits.clone().chain(small.clone()).chain(capitals.clone());
    let alphabet: Vec<_> = match class {
        "d" => digits.collect(),
        "h" => digits.chain('a'..='f').collect(),
        "l" => digits.chain(small).collect(),
        "U" => digits.chain(capitals).collect(),
        "a" => both().collect(),
        "m" => both().chain(['+', '/']).collect(),
        "u" => both().chain(['-', '_']).collect(),
        _ => return None,
    };
    (0..count.parse().ok()?).map(|_| alphabet.get(random.below(alphabet.len()))).collect()
}

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        (z ^ (z >> 31)) as usize % bound
    }
}
