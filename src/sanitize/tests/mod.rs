mod layout;
mod marks;
mod properties;
mod responses;
mod rules;
mod text;
mod urls;

use super::Redaction;
use super::checks::examples::expand;

fn shown(raw: &str) -> String {
    Redaction::secrets().document(raw, true, &[]).as_str().to_owned()
}

fn token() -> String {
    expand("ghp_{a36}", 1)
}
