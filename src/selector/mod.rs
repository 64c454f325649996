//! CSS selectors, from callers and from users' `@selector` rules.
//!
//! A selector is a question about the page, and whether it matched is an answer. So a caller's
//! selector is parsed, held to a subset that cannot ask about anything hidden, and written out
//! afresh: no escape or comment of the caller's reaches the browser.

mod error;
mod rule;
mod safe;
mod syntax;
#[cfg(test)]
mod tests;

pub use self::error::SelectorError;
use crate::sanitize::Redaction;
use crate::wire::selector::Selector;

/// A caller's selector. The verdict depends on the selector and the policy, never on the page.
pub fn parse(css: &str, redaction: &Redaction) -> Result<Selector, SelectorError> {
    let list = syntax::parse(css)?;
    rule::check(&list)?;
    safe::lower(&list, redaction)
}

/// A user's `@selector`: anything that Chrome 120's `querySelectorAll` takes and can match.
pub fn check_rule(css: &str) -> Result<(), SelectorError> {
    rule::check(&syntax::parse(css)?)
}
