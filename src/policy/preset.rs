//! Presets: a small file of extra rules, and some default rules switched off.
//!
//! Switching deletes nothing that the user wrote. A rule is switched off where it stands, by a
//! marker that makes its lines comments, so switching back restores the file exactly.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::edit::{EditError, locked_sources};
use super::rule_file::{prefix_lines, write};
use super::source::{Source, files_in};
use super::syntax::{self, Statement};
use super::{Policies, Problem};
use crate::platform::home::Home;

const MARKER: &str = "//off-by-preset ";

#[derive(Debug, PartialEq, Eq)]
pub struct Preset {
    pub name: &'static str,
    pub summary: &'static str,
    /// The text of `preset-NAME.cedar`.
    adds: Option<&'static str>,
    switches_off: &'static [&'static str],
}

pub static BALANCED: Preset = Preset {
    name: "balanced",
    summary: "Clients read open tabs, and ask before acting on a site that you have not allowed",
    adds: None,
    switches_off: &[],
};

pub static PRESETS: [&Preset; 5] = [
    &BALANCED,
    &Preset {
        name: "careful",
        summary: "Every action that sends a change asks, on allowed sites too",
        adds: Some(include_str!("../../policies/presets/careful.cedar")),
        switches_off: &[],
    },
    &Preset {
        name: "read-only",
        summary: "Clients read open tabs, and change nothing",
        adds: Some(include_str!("../../policies/presets/read-only.cedar")),
        switches_off: &[],
    },
    &Preset {
        name: "allowlist",
        summary: "Nothing is visible but the sites that you allow",
        adds: Some(include_str!("../../policies/presets/allowlist.cedar")),
        switches_off: &["look-around", "ask-for-the-rest"],
    },
    &Preset {
        name: "open",
        summary: "Nothing asks; redaction and blocked sites stay",
        adds: Some(include_str!("../../policies/presets/open.cedar")),
        switches_off: &[
            "secret-fields",
            "risky-controls",
            "cross-site-text",
            "script-addresses",
            "risky-requests",
        ],
    },
];

/// The preset whose rules are in force in that folder.
pub fn current(dir: &Path) -> &'static Preset {
    let paths = files_in(dir, "cedar").unwrap_or_default();
    let sources: Vec<_> = paths.into_iter().filter_map(|path| Source::read(path).ok()).collect();
    let live: HashSet<_> = sources.iter().flat_map(|source| ids(&source.text)).collect();
    let in_force = |preset: &&Preset| preset.own_ids().iter().any(|id| live.contains(id));
    PRESETS.into_iter().find(in_force).unwrap_or(&BALANCED)
}

/// The file that each preset adds, as its name and text.
pub fn files() -> impl Iterator<Item = (String, &'static str)> {
    PRESETS.into_iter().filter_map(|preset| Some((preset.file_name(), preset.adds?)))
}

/// A file's text with no rule switched off.
pub fn without(text: &str) -> String {
    fn restore(line: &str) -> &str {
        // An editor may have trimmed the marker of a blank line.
        let rest = line.strip_prefix(MARKER).or_else(|| line.strip_prefix(MARKER.trim_end()));
        rest.unwrap_or(line)
    }
    text.split_inclusive('\n').map(restore).collect()
}

/// The id and reason of each rule in `text` that waits for an approval, unless `before` has it as it is.
pub fn newly_asking(before: &str, text: &str) -> Vec<(String, String)> {
    let is_new = |rule: &&Statement| text.get(rule.span()).is_some_and(|own| !before.contains(own));
    let asks = |rule: &&Statement| rule.conditions().iter().any(|token| token.text == "approved");
    let describe = |rule: &Statement| {
        let reason = rule.annotation("reason")?.value?.string()?;
        Some((rule.id()?.to_owned(), reason.to_owned()))
    };
    syntax::statements(text).iter().filter(asks).filter(is_new).filter_map(describe).collect()
}

impl Preset {
    /// Changes nothing unless all the rules are valid afterwards. Gives notes for the user.
    pub fn apply(&self, home: &Home, dir: &Path) -> Result<Vec<String>, EditError> {
        let (_lock, before) = locked_sources(home, dir)?;
        let own_file = dir.join(self.file_name());
        let is_new = before.iter().all(|source| source.path != own_file);
        let added = self.adds.filter(|_| is_new).map(|text| Source::new(own_file.clone(), text));
        let (dropped, kept): (Vec<_>, Vec<_>) =
            before.iter().partition(|source| self.supersedes(dir, source));
        let adapt = |source: &Source| {
            if source.managed || source.path.parent() != Some(dir) {
                return source.clone();
            }
            Source::new(source.path.clone(), &self.adapt(&source.text))
        };
        let after: Vec<_> = added.into_iter().chain(kept.into_iter().map(adapt)).collect();
        Policies::compile(&after)?;

        let live: HashSet<_> = after.iter().flat_map(|source| ids(&source.text)).collect();
        if self.own_ids().iter().any(|id| !live.contains(id)) {
            let problem = Problem::new(&own_file, "this file lacks the preset's rule");
            return Err(problem.with_help("rename it, and switch again").into());
        }
        // In this order, no step allows what both the old and the new preset refuse.
        for source in after.iter().filter(|source| !before.contains(source)) {
            write(&source.path, &source.text)?;
        }
        for Source { path, .. } in dropped {
            fs::remove_file(path)
                .map_err(|cause| Problem::new(path, format!("cannot remove this file: {cause}")))?;
        }
        Ok(self.notes(&live))
    }

    /// A file's text with exactly those rules switched off that this preset leaves out.
    pub fn adapt(&self, text: &str) -> String {
        let others = PRESETS.into_iter().filter(|other| *other != self);
        let off: Vec<_> =
            others.flat_map(Self::own_ids).chain(self.switches_off.iter().copied()).collect();
        let whole = without(text);
        let rules = syntax::statements(&whole);
        let unwanted = rules.iter().filter(|rule| rule.id().is_some_and(|id| off.contains(&id)));
        unwanted.rev().fold(whole.clone(), |text, rule| prefix_lines(&text, rule.span(), MARKER))
    }

    fn file_name(&self) -> String {
        format!("preset-{}.cedar", self.name)
    }

    fn own_ids(&self) -> Vec<&'static str> {
        self.adds.map(ids).unwrap_or_default()
    }

    /// Whether that is another preset's file, with nothing of the user's in it.
    fn supersedes(&self, dir: &Path, source: &Source) -> bool {
        PRESETS.into_iter().filter(|other| *other != self).any(|other| {
            source.path == dir.join(other.file_name()) && other.adds == Some(&without(&source.text))
        })
    }

    fn notes(&self, live: &HashSet<&str>) -> Vec<String> {
        let mut notes = vec![format!("The preset is {}. {}.", self.name, self.summary)];
        if !self.switches_off.is_empty() {
            let off = self.switches_off.join(", ");
            notes.push(format!("Until you switch again, these rules are comments: {off}."));
        }
        let defaults = PRESETS.iter().flat_map(|preset| preset.switches_off).copied();
        let missing: Vec<_> =
            defaults.filter(|id| !live.contains(id) && !self.switches_off.contains(id)).collect();
        if !missing.is_empty() {
            let missing = missing.join(", ");
            notes.push(format!("It builds on default rules that this folder lacks: {missing}."));
        }
        notes
    }
}

fn ids(text: &str) -> Vec<&str> {
    syntax::statements(text).iter().filter_map(Statement::id).collect()
}
