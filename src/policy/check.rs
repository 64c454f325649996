//! `policy check`: what the gateway finds on loading a folder, what else looks wrong with it, and
//! the folder's tests.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::case::Case;
use super::guarantee::{self, Guarantee};
use super::lint::literals;
use super::source::{Locations, Source, files_in};
use super::suggest::nearest;
use super::{Element, Policies, PolicyError, Problem, Verdict, syntax};
use crate::model::client::ClientName;
use crate::platform::config::Config;
use crate::platform::home::Home;
use crate::platform::tokens::Tokens;

#[derive(Debug, Default)]
pub struct Report {
    /// Failed tests are among the errors.
    pub problems: Vec<Problem>,
    /// Whether the gateway would take the rules.
    pub valid: bool,
    pub files: usize,
    pub managed_files: usize,
    pub rules: usize,
    pub tests_passed: usize,
    pub tests_failed: usize,
    /// Their `if_rule` is not in force.
    pub tests_skipped: usize,
}

/// Loads `dir` as the gateway would, with the grants and the managed folder.
pub fn check(home: &Home, dir: &Path) -> Report {
    let sources = match Locations::new(home, dir.to_owned()).read() {
        Ok(sources) => sources,
        Err(problem) => return Report { problems: vec![problem], ..Report::default() },
    };
    let (policies, problems) = match Policies::compile(&sources) {
        Ok((policies, warnings)) => (policies.with_gateway_port(Config::port_of(home)), warnings),
        Err(PolicyError { problems }) => return Report { problems, ..Report::default() },
    };
    let mut report = Report {
        problems,
        valid: true,
        files: sources.len(),
        managed_files: sources.iter().filter(|source| source.managed).count(),
        rules: policies.rules().count(),
        ..Report::default()
    };
    if report.rules == 0 {
        let problem = Problem::new(dir, "there are no rules here, so every call is denied");
        report.problems.push(problem.warning());
    }
    report.problems.extend(unknown_clients(home, &sources));
    report.problems.extend(not_loaded(dir));
    for path in files_in(dir, "toml").unwrap_or_default() {
        if let Err(problem) = Source::read(path).and_then(|file| report.run(&policies, &file)) {
            report.problems.push(problem);
        }
    }
    report
}

/// The errors and failed tests that `dir` would have with these files' text in place. Only the
/// tests in the other files are run. `None` removes a file.
pub fn trial(home: &Home, dir: &Path, files: &BTreeMap<String, Option<&str>>) -> Vec<Problem> {
    let changed = |extension: &'static str| {
        let own = files.iter().filter(move |(name, _)| name.ends_with(extension));
        own.filter_map(|(name, text)| Some(Source::new(dir.join(name), (*text)?)))
    };
    let stays = |path: &Path| files.keys().all(|name| dir.join(name) != path);
    let sources = match Locations::new(home, dir.to_owned()).read() {
        Ok(sources) => sources.into_iter().filter(|source| stays(&source.path)),
        Err(problem) => return vec![problem],
    };
    let mut report = Report::default();
    match Policies::compile(&sources.chain(changed(".cedar")).collect::<Vec<_>>()) {
        Ok((policies, _)) => {
            let policies = policies.with_gateway_port(Config::port_of(home));
            let tests = files_in(dir, "toml").unwrap_or_default().into_iter();
            for file in tests.filter(|path| stays(path)).filter_map(|path| Source::read(path).ok())
            {
                report.run(&policies, &file).ok();
            }
        }
        Err(PolicyError { problems }) => report.problems = problems,
    }
    report.problems.retain(Problem::is_error);
    report.problems
}

/// The guarantees in the folder's `*.toml` files, or all that is wrong with them.
pub fn guarantees(dir: &Path) -> Result<Vec<Guarantee>, PolicyError> {
    let (mut found, mut problems) = (Vec::new(), Vec::new());
    for path in files_in(dir, "toml")? {
        let file = Source::read(path)?;
        for entry in &file.parse_toml::<TestFile>()?.guarantee {
            match Guarantee::new(entry, &file) {
                Ok(guarantee) => found.push(guarantee),
                Err(problem) => problems.push(problem),
            }
        }
    }
    if problems.is_empty() { Ok(found) } else { Err(PolicyError { problems }) }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TestFile {
    #[serde(default)]
    test: Vec<Spanned<Test>>,
    #[serde(default)]
    guarantee: Vec<Spanned<guarantee::Entry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Test {
    name: Option<String>,
    if_rule: Option<String>,
    expect: Spanned<Verdict>,
    /// An `@id` that must be among the deciding rules.
    rule: Option<Spanned<String>>,
    action: String,
    url: Option<String>,
    method: Option<String>,
    client: Option<ClientName>,
    tool: Option<String>,
    profile: Option<String>,
    top: Option<String>,
    #[serde(default)]
    own_tab: bool,
    element: Option<Element>,
    #[serde(default)]
    has_read: Vec<String>,
    #[serde(default)]
    carries: Vec<String>,
}

impl Report {
    fn run(&mut self, policies: &Policies, file: &Source) -> Result<(), Problem> {
        let tests: TestFile = file.parse_toml()?;
        self.problems
            .extend(tests.guarantee.iter().filter_map(|entry| Guarantee::new(entry, file).err()));
        for entry in &tests.test {
            let test = entry.get_ref();
            if test.if_rule.as_ref().is_some_and(|id| !policies.has_rule(id)) {
                self.tests_skipped += 1;
            } else if let Err(failure) = test.run(policies, file, entry.span()) {
                self.tests_failed += 1;
                self.problems.push(failure);
            } else {
                self.tests_passed += 1;
            }
        }
        Ok(())
    }
}

impl Test {
    fn run(&self, policies: &Policies, file: &Source, span: Range<usize>) -> Result<(), Problem> {
        let explained = self.case().explain(policies);
        let decision = explained.map_err(|error| file.problem(span, error.to_string()))?.decision;
        let (got, expected) = (decision.verdict, *self.expect.get_ref());
        let (span, fault) = match &self.rule {
            _ if got != expected => {
                (self.expect.span(), format!("expected {}, got {}", expected.word(), got.word()))
            }
            Some(id) if decision.rules.iter().all(|rule| rule.id != *id.get_ref()) => {
                (id.span(), format!("{} is not among the deciding rules", id.get_ref()))
            }
            _ => return Ok(()),
        };
        let call = || format!("{} {}", self.action, self.url.as_deref().unwrap_or_default());
        let name = self.name.clone().unwrap_or_else(call);
        let rules: Vec<_> = decision.rules.iter().map(ToString::to_string).collect();
        let help = match rules.as_slice() {
            [] => "no rule permits it".to_owned(),
            _ => format!("decided by {}", rules.join(", ")),
        };
        Err(file.problem(span, format!("test {name:?} failed: {fault}")).with_help(help))
    }

    fn case(&self) -> Case {
        Case {
            action: self.action.clone(),
            url: self.url.clone(),
            method: self.method.clone(),
            client: self.client.clone(),
            tool: self.tool.clone(),
            profile: self.profile.clone(),
            top: self.top.clone(),
            own_tab: self.own_tab,
            element: self.element.clone(),
            has_read: self.has_read.clone(),
            carries: self.carries.clone(),
            ..Case::default()
        }
    }
}

/// Only a warning, since a rule may well be written before its client has a token.
fn unknown_clients(home: &Home, sources: &[Source]) -> Vec<Problem> {
    let mut known = Tokens::new(home).clients();
    known.extend([ClientName::anonymous(), ClientName::cli()]);
    let names = || known.iter().map(ClientName::as_str);
    let mut problems = Vec::new();
    for source in sources.iter().filter(|source| !source.managed) {
        let mut reported = Vec::new();
        let rules = syntax::statements(&source.text);
        for client in rules.iter().flat_map(|rule| literals(&rule.tokens)) {
            let id = client.id;
            if client.kind != "Client" || names().any(|name| name == id) || reported.contains(&id) {
                continue;
            }
            let help = match nearest(&id, names()) {
                Some(name) => format!("did you mean Client::\"{name}\"?"),
                None => format!("create it with `chrome-browser-mcp token {id}`"),
            };
            let message = format!("unknown client {id:?}: it has no token");
            problems.push(source.problem(client.span, message).with_help(help).warning());
            reported.push(id);
        }
    }
    problems
}

/// Files that look as if they were meant to be rules, and are not read.
fn not_loaded(dir: &Path) -> Vec<Problem> {
    let paths = fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path());
    let warn = |path: std::path::PathBuf| {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let help = if [".cedar.txt", ".cedar.rtf", ".ceder"].iter().any(|end| name.ends_with(end)) {
            "save it as plain text, with a name that ends in .cedar"
        } else if name != "presets" && !files_in(&path, "cedar").ok()?.is_empty() {
            "only files directly in the policy folder are read"
        } else {
            return None;
        };
        Some(Problem::new(&path, "these rules are not in force").with_help(help).warning())
    };
    paths.filter_map(warn).collect()
}
