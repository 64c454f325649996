//! The actions on an element that no policy can allow.

use crate::error::{Code, Result};
use crate::pipeline::resolve::ResolvedTarget;
use crate::sanitize::{Redaction, fold, usual_spelling};
use crate::wire::action::Action;
use crate::wire::command::Fault;
use crate::wire::input::TypeMode;
use crate::wire::page::{Excerpt, Flag};

const MARKER: &str = "[REDACTED:";

pub fn check(target: &ResolvedTarget, action: &Action) -> Result<()> {
    if target.candidate.element.flags.contains(&Flag::Sandboxed) {
        return Err(Fault::Opaque.into());
    }
    if let Action::Type { text, mode } = action {
        refuse_text(target, text, *mode)?;
    }
    refuse_probes(target, action)
}

fn refuse_text(target: &ResolvedTarget, text: &str, mode: TypeMode) -> Result<()> {
    let folded = fold(text);
    if folded.contains(&fold(MARKER)) || folded == "[secret field]" {
        return Err(Code::InvalidArgument.because(
            "text: holds a redaction marker, which would replace the real text on the page. Leave \
             that part as it is, and add yours with mode append or prepend.",
        ));
    }
    if mode != TypeMode::Replace && target.candidate.effects.on.secret {
        let message = "A secret field can only be replaced as a whole.";
        return Err(Code::PolicyDenied.because(message).with("reason", "redacted_field"));
    }
    // The field's text as the client is shown it, so that the answer tells nothing about the rest.
    let old = target.candidate.touched.as_ref().filter(|_| mode != TypeMode::Replace);
    let old = old.map(|old| target.reading.redaction.excerpt(old, usize::MAX)).unwrap_or_default();
    let value = match mode {
        TypeMode::Prepend => [text, old.as_str()].concat(),
        TypeMode::Replace | TypeMode::Append => [old.as_str(), text].concat(),
    };
    if is_script_address(&value) {
        return Err(Code::InvalidArgument.because(
            "text: a javascript: address is never put into a field, since a link could then run it.",
        ));
    }
    Ok(())
}

/// A title such as "JavaScript: a guide" has nothing in it that could call or assign.
fn is_script_address(value: &str) -> bool {
    let is_script = url::Url::parse(value.trim()).is_ok_and(|url| url.scheme() == "javascript");
    is_script && value.contains(['(', '=', '`', '%', '\\'])
}

/// Refuses the actions that could tell the client what redaction hides.
fn refuse_probes(target: &ResolvedTarget, action: &Action) -> Result<()> {
    let Some(touched) = &target.candidate.touched else { return Ok(()) };
    let redaction = &target.reading.redaction;
    let message = match action {
        // The page compares the value with raw text, so success would confirm a guess.
        Action::Select { value, .. } => {
            let squeezed = value.split_whitespace().collect::<Vec<_>>().join(" ");
            let hidden =
                |text: String| redaction.hides_any_of(&Excerpt { text, ..touched.clone() });
            if [value.clone(), squeezed, usual_spelling(value)].into_iter().any(hidden) {
                return Err(Code::InvalidArgument.because(
                    "The policy redacts text like this value. Choose the option by its other name.",
                ));
            }
            return Ok(());
        }
        Action::Type { text, mode } if *mode != TypeMode::Replace => {
            if !could_unmask(redaction, touched, text, *mode) {
                return Ok(());
            }
            "The field holds redacted text at that end, which an insertion could unmask. Insert at \
             the other end, or call hand_over."
        }
        _ if redaction.reaches_beyond(touched) => {
            "The field holds a part of some redacted text, and an edit could unmask the rest. Ask \
             the user to change it."
        }
        // With one character added or removed, no rule would recognize the rest of the secret.
        Action::Key { .. } if redaction.hides_any_of(touched) => {
            "The field holds redacted text, which a key could unmask. Use type to replace all of \
             it, or click to send it."
        }
        _ => return Ok(()),
    };
    Err(Code::PolicyDenied.because(message).with("reason", "redacted_field"))
}

/// Whether the line that an insertion joins holds redacted text, or any other redaction would change.
fn could_unmask(redaction: &Redaction, old: &Excerpt, text: &str, mode: TypeMode) -> bool {
    let shown = redaction.excerpt(old, usize::MAX);
    if !shown.as_str().contains(MARKER) {
        return false;
    }
    let (mut lines, Excerpt { before, after, .. }) = (shown.as_str().split('\n'), old);
    let (line, edited) = match mode {
        TypeMode::Prepend => {
            (lines.next(), Excerpt { before: [before, text].concat(), ..old.clone() })
        }
        _ => (lines.next_back(), Excerpt { after: [text, after].concat(), ..old.clone() }),
    };
    line.is_some_and(|line| line.contains(MARKER))
        || redaction.excerpt(&edited, usize::MAX).as_str() != shown.as_str()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_address_is_known_in_any_spelling_and_a_title_is_not_one() {
        for address in ["javascript:go()", " JaVa\tScRiPt:a=1", "\u{1}javascript:go%28%29"] {
            assert!(is_script_address(address), "{address:?}");
        }
        for text in ["JavaScript: The Good Parts", "Use javascript:go() here", "go()"] {
            assert!(!is_script_address(text), "{text:?}");
        }
    }

    #[test]
    fn an_insertion_may_not_join_a_redacted_line_or_change_a_redaction() {
        let unmasks = |old: &str, text, mode| {
            let old = Excerpt { text: old.to_owned(), ..Excerpt::default() };
            could_unmask(&Redaction::secrets(), &old, text, mode)
        };
        let quote = "\n> Password: Xk29fLq0zz7";
        assert!(!unmasks(quote, "Thanks", TypeMode::Prepend));
        assert!(unmasks(quote, "\nThanks", TypeMode::Append));
        assert!(!unmasks("Password:\nXk29fLq0zz7\n", "Hello\n", TypeMode::Prepend));
        assert!(unmasks("Xk29fLq0zz7\nPassword: Yk29fLq0zz8", "Password: ", TypeMode::Prepend));
    }
}
