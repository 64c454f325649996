//! Checks for cards, accounts, national IDs, phone numbers and e-mail addresses.

use std::ops::Range;

use super::rule::Hit;
use super::shape::{is_among, words};
use super::vocabulary::BARCODES;
use crate::sanitize::rewrite::{head, tail};

/// Whether these bytes start with enough digits to be any rule's number.
pub fn is_numeric(bytes: &[u8]) -> bool {
    bytes.iter().take(32).filter(|b| b.is_ascii_digit()).count() >= 6
}

/// The longest run of the matched groups that has a card's layout, issuer and check digit.
pub fn card(hit: &Hit<'_>) -> Option<Range<usize>> {
    let value = hit.value();
    let is_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let ends = (13..=value.len()).rev().filter(|end| {
        value.as_bytes().get(end - 1).is_some_and(u8::is_ascii_digit)
            && !is_digit(tail(hit.text, hit.secret.start + end))
    });
    ends.map(|end| (head(value, end), hit.first(end))).find_map(|(number, range)| {
        let groups = number.split(|c: char| !c.is_ascii_digit()).filter(|group| !group.is_empty());
        let layout: Vec<_> = groups.map(str::len).collect();
        let fits = match layout.as_slice() {
            // Longer bare numbers are far more often database ids.
            [13..=16] => {
                stands_alone(hit, range.end)
                    && !is_reference(hit.before())
                    && !(is_gtin(number) && is_barcode_label(hit.before()))
            }
            [17..=19] => words(hit.before()).any(|word| is_among(word, "card visa unionpay")),
            [4, 4, 4, 1..=4] | [4, 4, 4, 4, 3] | [4, 6, 4 | 5] => !is_fraction(hit.before()),
            _ => false,
        };
        let digits = digits(number);
        (fits && is_issued(&digits) && luhn(&digits)).then_some(range)
    })
}

/// Whether it is a barcode's 13 or 14 digits. A client can type a label before a number, so a label
/// clears no other.
pub fn is_gtin(number: &str) -> bool {
    let digits = digits(number);
    let weighted =
        digits.iter().rev().zip([1, 3].into_iter().cycle()).map(|(d, weight)| d * weight);
    matches!(number.len(), 13 | 14)
        && digits.len() == number.len()
        && weighted.sum::<u32>() % 10 == 0
}

/// Takes the length of that country's IBANs, and accepts it if the mod-97 checksum is 1.
pub fn iban(hit: &Hit<'_>) -> Option<Range<usize>> {
    let country = hit.value().get(..2)?;
    let (length, _) = IBAN_LENGTHS.iter().find(|(_, countries)| is_among(country, countries))?;
    let symbols = || hit.value().char_indices().filter(|(_, c)| c.is_ascii_alphanumeric());
    let range = hit.first(symbols().nth(length - 1)?.0 + 1);
    let rotated = symbols().take(*length).skip(4).chain(symbols().take(4));
    let remainder = rotated
        .filter_map(|(_, c)| c.to_digit(36))
        .fold(0, |rest, n| (rest * if n < 10 { 10 } else { 100 } + n) % 97);
    let is_whole = !is_glued(tail(hit.text, range.end).bytes());
    (remainder == 1 && is_whole && is_numeric(hit.value().as_bytes().get(2..)?)).then_some(range)
}

/// A number whose layout is enough, so long as it is not part of a longer one.
pub fn whole(hit: &Hit<'_>) -> Option<Range<usize>> {
    let joins = |bytes: &mut dyn Iterator<Item = u8>| {
        bytes.next() == Some(b'-') && bytes.next().is_some_and(|b| b.is_ascii_digit())
    };
    let is_joined = joins(&mut hit.before().bytes().rev()) || joins(&mut hit.after().bytes());
    hit.accept_if(stands_alone(hit, hit.secret.end) && !is_joined)
}

/// A number after its label, which must start a word.
pub fn labelled(hit: &Hit<'_>) -> Option<Range<usize>> {
    let starts_word = !hit.before().ends_with(|c: char| c.is_ascii_alphabetic());
    hit.accept_if(starts_word && digits(hit.value()).len() >= 4)
}

pub fn us_ssn(hit: &Hit<'_>) -> Option<Range<usize>> {
    let unissued = matches!(
        digits(hit.value()).as_slice(),
        [0, 0, 0, ..] | [6, 6, 6, ..] | [_, _, _, 0, 0, ..] | [.., 0, 0, 0, 0]
    );
    whole(hit).filter(|_| !unissued && !is_reference(hit.before()))
}

pub fn spanish_id(hit: &Hit<'_>) -> Option<Range<usize>> {
    let foreigner = "XYZ".find(hit.value().get(..1)?).unwrap_or_default();
    let number = digits(hit.value()).iter().fold(foreigner, |n, digit| n * 10 + *digit as usize);
    let letter = "TRWAGMYFPDXBNJZSQVHLCKE".chars().nth(number % 23)?;
    whole(hit).filter(|_| hit.value().ends_with(letter))
}

pub fn brazilian_cpf(hit: &Hit<'_>) -> Option<Range<usize>> {
    let digits = digits(hit.value());
    let holds = |len: usize| {
        let sum: u32 = digits.iter().take(len).rev().zip(2..).map(|(d, weight)| d * weight).sum();
        digits.get(len) == Some(&(sum * 10 % 11 % 10))
    };
    whole(hit).filter(|_| holds(9) && holds(10))
}

pub fn french_nir(hit: &Hit<'_>) -> Option<Range<usize>> {
    let number = digits(hit.value()).iter().fold(0, |n, digit| n * 10 + u64::from(*digit));
    whole(hit).filter(|_| 97 - number / 100 % 97 == number % 100)
}

/// ISO 7064 MOD 11-2, in which `X` is ten.
pub fn chinese_id(hit: &Hit<'_>) -> Option<Range<usize>> {
    let sum = hit.value().chars().fold(0, |sum, c| (sum * 2 + c.to_digit(10).unwrap_or(10)) % 11);
    whole(hit).filter(|_| sum == 1)
}

pub fn international_phone(hit: &Hit<'_>) -> Option<Range<usize>> {
    let is_sum = hit.before().ends_with(|c: char| c.is_ascii_digit());
    hit.accept_if(!is_sum && (8..=17).contains(&digits(hit.value()).len()))
}

/// Includes the bracket that opens an area code.
pub fn national_phone(hit: &Hit<'_>) -> Option<Range<usize>> {
    let bracket = usize::from(hit.value().contains(')') && hit.before().ends_with('('));
    // Part of a UUID, unless what comes before the dash is a short country code.
    let joined = hit.before().strip_suffix('-').unwrap_or_default().bytes().rev();
    let is_whole =
        joined.take_while(u8::is_ascii_hexdigit).count() < 4 && stands_alone(hit, hit.secret.end);
    (is_whole && digits(hit.value()).len() >= 10)
        .then(|| hit.secret.start - bracket..hit.secret.end)
}

/// The pattern matches from the `@`; this adds the part before it.
pub fn email(hit: &Hit<'_>) -> Option<Range<usize>> {
    let is_local = |c: char| {
        c.is_ascii_alphanumeric() || "._%+-'".contains(c) || (c < '\u{530}' && c.is_alphabetic())
    };
    let outside = hit.before().trim_end_matches(is_local);
    let local = tail(hit.before(), outside.len()).trim_start_matches(['.', '\'']);
    let is_file = is_among(hit.value().rsplit('.').next()?, "png jpg jpeg gif svg webp js css");
    (!local.is_empty() && !is_file).then(|| hit.secret.start - local.len()..hit.secret.end)
}

const IBAN_LENGTHS: [(usize, &str); 18] = [
    (15, "NO"),
    (16, "BE"),
    (18, "DK FI FK FO GL NL SD"),
    (19, "MK SI"),
    (20, "AT BA EE KZ LT LU MN XK"),
    (21, "CH HR LI LV"),
    (22, "BG BH CR DE GB GE IE ME RS VA"),
    (23, "AE GI IL IQ OM SO TL"),
    (24, "AD CZ ES MD PK RO SA SE SK TN VG"),
    (25, "LY PT ST"),
    (26, "IS TR"),
    (27, "BI DJ FR GR IT MC MR SM"),
    (28, "AL AZ BY CY DO GT HN HU LB NI PL SV"),
    (29, "BR EG PS QA UA"),
    (30, "JO KW MU YE"),
    (31, "MT SC"),
    (32, "LC"),
    (33, "RU"),
];

fn is_issued(digits: &[u32]) -> bool {
    let prefix = digits.iter().take(4).fold(0, |n, digit| n * 10 + digit);
    matches!(
        (prefix, digits.len()),
        (4000..=4999, 13 | 16 | 19) // Visa
            | (2221..=2720 | 5100..=5599, 16) // Mastercard
            | (3400..=3499 | 3700..=3799, 15) // American Express
            | (3000..=3059 | 3600..=3699 | 3800..=3999, 14 | 16) // Diners Club
            | (3528..=3589, 16..=19) // JCB
            | (6011 | 6200..=6299 | 6440..=6599, 16..=19) // Discover, UnionPay
            | (5018 | 5020 | 5038 | 5893 | 6304 | 6759 | 6761..=6763, 16..=19) // Maestro
            | (2200..=2204 | 5066..=5099 | 6060..=6089 | 6362 | 6363, 16) // Mir, Elo, RuPay
    )
}

fn luhn(digits: &[u32]) -> bool {
    let weighted =
        digits.iter().rev().zip([1, 2].into_iter().cycle()).map(|(d, weight)| d * weight);
    weighted.map(|n| n / 10 + n % 10).sum::<u32>() % 10 == 0
}

fn digits(text: &str) -> Vec<u32> {
    text.chars().filter_map(|c| c.to_digit(10)).collect()
}

/// Not part of a hash or a decimal. A word may touch it, as a neighbouring element's text does.
fn stands_alone(hit: &Hit<'_>, end: usize) -> bool {
    let after = tail(hit.text, end);
    let has_decimals = matches!(after.as_bytes(), [b'.', digit, ..] if digit.is_ascii_digit());
    !has_decimals
        && !is_fraction(hit.before())
        && !is_glued(hit.before().bytes().rev())
        && !is_glued(after.bytes())
}

/// Whether these neighbouring bytes continue the number, rather than spell a word.
fn is_glued(neighbours: impl Iterator<Item = u8>) -> bool {
    let run: Vec<_> = neighbours.take(24).take_while(u8::is_ascii_alphanumeric).collect();
    let is_word = run.iter().take(3).filter(|b| b.is_ascii_alphabetic()).count() == 3
        && !run.iter().all(u8::is_ascii_hexdigit);
    !run.is_empty() && !is_word
}

fn is_fraction(before: &str) -> bool {
    matches!(before.as_bytes(), [.., digit, b'.'] if digit.is_ascii_digit())
}

/// Whether the number is labelled as an order's or a parcel's. One in ten passes any check digit.
fn is_reference(before: &str) -> bool {
    let label = before.trim_end_matches([' ', ':', '#', '.', '=']);
    let names: Vec<_> = words(label).collect();
    let is_thing = |word| is_among(word, "order invoice tracking part");
    label.ends_with(|c: char| c.is_ascii_alphabetic())
        && match names.as_slice() {
            [.., thing, last] if is_among(last, "number no id") => is_thing(thing),
            [.., thing] => is_thing(thing) && tail(before, label.len()).contains('#'),
            [] => false,
        }
}

fn is_barcode_label(before: &str) -> bool {
    let label = before.trim_end_matches(|c: char| !c.is_alphabetic());
    let line = label.rsplit(['\n', '|', '\t']).next().unwrap_or_default().to_lowercase();
    let last_words: Vec<_> = line.rsplit(' ').take(3).collect();
    let is_near = tail(before, label.len()).bytes().filter(u8::is_ascii_digit).count() <= 2;
    // "Jan" is also a month and a name.
    let is_jan = last_words.contains(&"jan") && !before.contains("JAN");
    is_near && !is_jan && BARCODES.name(&last_words.into_iter().rev().collect::<Vec<_>>().join(" "))
}
