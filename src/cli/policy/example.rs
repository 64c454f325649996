//! What `policy prove` and `policy diff` share: the solver's options, and how an example is shown.

use std::path::Path;
use std::time::Duration;

use crate::cli::print::{self, NAME, WARN, shell_word};
use crate::policy::case::Case;
use crate::policy::proof::{Example, Solver, SolverError};
use crate::policy::{Decision, Element, Verdict};
use crate::sanitize::visible;

/// The exit status when there is neither a proof nor a counterexample.
pub const UNDECIDED: u8 = 3;

#[derive(clap::Args)]
pub struct SolverArgs {
    /// The time that the solver gets for each question
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    timeout: u64,
}

impl SolverArgs {
    /// Says why, if there is no solver to use.
    pub fn start(&self) -> Option<Solver> {
        let explain =
            |error: &SolverError| print::aside(format!("{WARN}undecided{WARN:#}: {error}"));
        Solver::start(Duration::from_secs(self.timeout)).inspect_err(explain).ok()
    }
}

/// Such as "client work tries `read` on https://bank.example/".
pub fn in_words(Example { case, query, .. }: &Example) -> String {
    let mut words = format!("client {} tries `{}`", query.client, case.action);
    let page = case.frame.as_ref().or(case.top.as_ref());
    match (&case.method, &case.url) {
        (Some(method), Some(url)) => {
            words += &format!(" of {method} {url}");
            words.extend(page.map(|page| format!(" from {page}")));
        }
        (None, Some(url)) => words += &format!(" on {url}"),
        _ => {}
    }
    let list = |start: &str, hosts: &[String]| {
        (!hosts.is_empty()).then(|| format!("{start} {}", hosts.join(" and ")))
    };
    let is_framed = case.method.is_none() || case.frame.is_some();
    let details = [
        case.element.as_ref().map(element_in_words),
        case.top.as_ref().filter(|_| is_framed).map(|top| format!("in a tab that shows {top}")),
        case.no_top.then(|| "in a tab that shows no web page".to_owned()),
        case.own_tab.then(|| "in a tab that it opened".to_owned()),
        case.tool.as_ref().map(|tool| format!("with the tool {tool}")),
        case.profile.as_ref().map(|profile| format!("in the profile {profile:?}")),
        list("after reading", &case.has_read),
        list("with text from", &case.carries),
        query.undecidable_path.then(|| "a URL that has too many readings to try".to_owned()),
    ];
    words.extend(details.into_iter().flatten().map(|detail| format!(", {detail}")));
    visible(&words, 2_000)
}

fn element_in_words(element: &Element) -> String {
    let texts = element_texts(element).filter(|(_, text)| !text.is_empty());
    let texts = texts.map(|(flag, text)| format!("{} {text:?}", flag.replace('-', " ")));
    let facts: Vec<_> = texts.chain(element_flags(element).map(str::to_owned)).collect();
    match facts.is_empty() {
        true => "on an element with no name".to_owned(),
        false => format!("on an element ({})", facts.join(", ")),
    }
}

/// Such as "allowed by look-around (actions.cedar:11)".
pub fn decided(Example { case, .. }: &Example, decision: &Decision) -> String {
    let rules: Vec<_> = decision.rules.iter().map(ToString::to_string).collect();
    let verdict = match decision.verdict {
        Verdict::Allow => "allowed",
        Verdict::Ask => "asked",
        Verdict::Deny => "denied",
    };
    match rules.as_slice() {
        [] if case.method.is_some() && decision.verdict == Verdict::Allow => {
            format!("{verdict}, since no @request pattern matches it")
        }
        [] => format!("{verdict}, since no rule permits it"),
        _ => format!("{verdict} by {}", rules.join(", ")),
    }
}

/// The `policy explain` command for it, under the rules in `dir` or else the live ones.
pub fn command(case: &Case, dir: Option<&Path>) -> String {
    let quoted = |text: &str| {
        let is_plain = !text.is_empty()
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "/._-:,".contains(c));
        if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
    };
    let option = |name: &str, value: &str| {
        format!("--{name}{}{}", if value.starts_with('-') { "=" } else { " " }, quoted(value))
    };
    let mut words = vec![format!("{NAME} policy explain {}", case.action)];
    words.extend(case.url.as_deref().map(quoted));
    let list = |hosts: &[String]| (!hosts.is_empty()).then(|| hosts.join(","));
    let options = [
        ("method", case.method.clone()),
        ("client", case.client.as_ref().map(ToString::to_string)),
        ("tool", case.tool.clone()),
        ("profile", case.profile.clone()),
        ("top", case.top.clone()),
        ("frame", case.frame.clone()),
        ("has-read", list(&case.has_read)),
        ("carries", list(&case.carries)),
    ];
    words.extend(options.iter().filter_map(|(name, value)| Some(option(name, value.as_ref()?))));
    let flags = [("no-top", case.no_top), ("own-tab", case.own_tab)];
    words.extend(flags.iter().filter(|(_, is_set)| *is_set).map(|(name, _)| format!("--{name}")));
    if let Some(element) = &case.element {
        let is_needed = |(flag, text): &(&str, &str)| {
            !text.is_empty() || *flag == "name" && *element == Element::default()
        };
        words.extend(
            element_texts(element).filter(is_needed).map(|(flag, text)| option(flag, text)),
        );
        words.extend(element_flags(element).map(|flag| format!("--{flag}")));
    }
    words.extend(dir.map(|dir| format!("--policies {}", shell_word(dir))));
    words.join(" ")
}

fn element_texts(element: &Element) -> impl Iterator<Item = (&'static str, &str)> {
    ["role", "name", "key", "dialog", "heading", "ticked", "form-method", "address"]
        .into_iter()
        .zip(element.texts())
}

fn element_flags(element: &Element) -> impl Iterator<Item = &'static str> {
    let Element { secret, submits, script, link, .. } = *element;
    let flags = [("secret", secret), ("submits", submits), ("script", script), ("link", link)];
    flags.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag)
}
