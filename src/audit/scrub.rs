//! Makes the facts that a page controls safe to store on disk.
//!
//! These facts reach the log normalized or in lower case, which can hide a key from detectors
//! that know its shape. So anything that looks like an identifier is masked as well.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::model::web::Origin;
use crate::sanitize::{Pattern, Redaction, is_password_like};

pub struct Scrubber<'a> {
    user: Option<&'a Redaction>,
}

impl<'a> Scrubber<'a> {
    pub fn new(user: Option<&'a Redaction>) -> Self {
        let adds =
            |user: &&Redaction| !user.patterns.is_empty() || !user.kinds.is_subset(&SECRETS.kinds);
        Self { user: user.filter(adds) }
    }

    /// Stops at `;` or `?`: parameters hold session ids and queries.
    pub fn path(&self, path: &str) -> String {
        self.scrub(path.split([';', '?']).next().unwrap_or_default(), '/', MAX_PATH)
    }

    /// Fragments hold OAuth tokens, decryption keys, searches and quotations of the page. Rules
    /// need only the routes of single-page apps. So `/admin/users` is kept like a path,
    /// and `settings/filters` keeps only its first word.
    pub fn fragment(&self, fragment: &str) -> String {
        if fragment.starts_with('/') {
            return self.path(fragment.split(['&', '=', ':', '#']).next().unwrap_or_default());
        }
        let word = fragment.split(['/', '?']).next().unwrap_or_default();
        let plain = word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
        if plain && word.len() < LONG_WORD { self.path(word) } else { String::new() }
    }

    pub fn name(&self, name: &str) -> String {
        let name = self.scrub(name, ' ', MAX_NAME);
        // A name comes without the heading or label that may mark it as a password on the page.
        let mask = |word| if is_password_like(word) { MASK } else { word };
        name.split(' ').map(mask).collect::<Vec<_>>().join(" ")
    }

    fn scrub(&self, text: &str, separator: char, max_chars: usize) -> String {
        if text.is_empty() || text == "/" {
            return text.to_owned();
        }
        let clean = match self.user {
            Some(user) => {
                let mut both = user.clone();
                both.kinds.extend(&SECRETS.kinds);
                both.patterns = user.patterns.iter().map(caseless).collect();
                both.text(text, max_chars)
            }
            None => SECRETS.text(text, max_chars),
        };
        let parts = clean.as_str().split(separator);
        let masked: Vec<_> =
            parts.map(|part| if is_identifier(part) { MASK } else { part }).collect();
        masked.join(separator.encode_utf8(&mut [0; 4]))
    }
}

static SECRETS: LazyLock<Redaction> = LazyLock::new(Redaction::secrets);

const MASK: &str = "[REDACTED:id]";
const MAX_PATH: usize = 200;
const MAX_NAME: usize = 80;
const LONG_WORD: usize = 20;

/// `EMP-[0-9]+` must hide `emp-42` here. Compiling is too slow to do for every record.
fn caseless(pattern: &Pattern) -> Pattern {
    static COMPILED: Mutex<BTreeMap<String, Pattern>> = Mutex::new(BTreeMap::new());
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    if compiled.len() > 1024 {
        compiled.clear();
    }
    let compile = |source: &String| Pattern::new(source).unwrap_or_else(|_| pattern.clone());
    compiled.entry(format!("(?i){}", pattern.as_str())).or_insert_with_key(compile).clone()
}

fn is_identifier(part: &str) -> bool {
    part.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| {
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        word.len() >= LONG_WORD || digits >= 6 || (word.len() >= 8 && digits > 0)
    })
}

/// The longest name that DNS can resolve. A URL may spell a far longer one.
pub const MAX_HOST_BYTES: usize = 253;

/// The origin, or only its site where the host is too long to be real.
pub fn bounded(origin: &Origin) -> Origin {
    if origin.host().as_str().len() <= MAX_HOST_BYTES {
        return origin.clone();
    }
    let site = origin.host().site();
    let host = Some(site.as_str()).filter(|site| site.len() <= MAX_HOST_BYTES).unwrap_or("invalid");
    let short = format!("{}://{host}:{}", origin.scheme(), origin.port());
    short.parse().unwrap_or_else(|_| origin.clone())
}
