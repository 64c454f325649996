//! Keeps the default policy files current, and never undoes the user's edits or deletions.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::change::{self, Change};
use super::error::InstallError;
use super::receipt::{InstalledPolicy, Receipt};
use super::{paths, trial};
use crate::platform::home::Home;
use crate::platform::text_file;
use crate::policy::preset::{self, Preset};
use crate::policy::shipped;

/// This file is in the policy folder while the others are being replaced. A mix of old and new
/// files could allow something that both releases forbid.
const BLOCKER_FILE: &str = "setup-unfinished.cedar";
const BLOCKER: &str = r#"// `chrome-browser-mcp setup` removes this file once it has updated the others.
@id("setup-unfinished")
@reason("An update has not finished. If this lasts, run `chrome-browser-mcp setup` again.")
forbid (principal, action, resource);
"#;

/// The text of a release's policy files, by file name.
#[derive(Clone, Debug, Default)]
pub struct Shipped {
    pub defaults: BTreeMap<String, String>,
    pub presets: BTreeMap<String, String>,
}

/// A default file that the user edited or deleted.
#[derive(Debug, PartialEq, Eq)]
pub struct KeptPolicy {
    pub name: String,
    pub deleted: bool,
    /// The default rules that are newer than the user's copy, and that no other file has.
    pub lacks: Vec<String>,
    /// Where the current default can be read.
    pub default: PathBuf,
}

impl KeptPolicy {
    fn whole(home: &Home, name: &str) -> Self {
        let default = paths::default_policies(home).join(name);
        Self { name: name.to_owned(), deleted: false, lacks: Vec::new(), default }
    }
}

/// What an update does to the default files, beyond replacing them.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct PolicyUpdate {
    pub kept: Vec<KeptPolicy>,
    /// The new default files that were not installed, each with the reason.
    pub withheld: BTreeMap<String, String>,
    /// The id and reason of each installed rule that asks, and is new or has changed.
    pub now_asks: Vec<(String, String)>,
}

impl Shipped {
    pub fn current() -> Self {
        Self {
            defaults: shipped::files().into_iter().map(|(n, t)| (n.into(), t.into())).collect(),
            presets: preset::files().map(|(name, text)| (name, text.into())).collect(),
        }
    }
}

/// Whether an interrupted update has left the policy folder refusing every call.
pub fn is_unfinished(home: &Home) -> bool {
    home.policies().join(BLOCKER_FILE).exists()
}

/// Appends the changes that bring the policy folder up to date, and records the result in
/// `receipt`. The caller saves the receipt after them.
pub fn plan(
    home: &Home,
    shipped: &Shipped,
    receipt: &mut Receipt,
    changes: &mut Vec<Change>,
) -> Result<PolicyUpdate, InstallError> {
    changes
        .extend([paths::default_policies(home), paths::staged_policies(home)].map(Change::Delete));
    if home.policies().exists() {
        return update(home, shipped, receipt, changes);
    }
    // Removing the whole folder is how the user asks for the defaults again.
    let staged = paths::staged_policies(home);
    for (name, text) in &shipped.defaults {
        changes.push(Change::write(staged.join(name), text.as_str()));
    }
    record(receipt, shipped, &[]);
    changes.push(receipt.to_change(home)?);
    changes.push(Change::Rename { from: staged, to: home.policies() });
    Ok(PolicyUpdate::default())
}

fn update(
    home: &Home,
    shipped: &Shipped,
    receipt: &mut Receipt,
    changes: &mut Vec<Change>,
) -> Result<PolicyUpdate, InstallError> {
    let folder = home.policies();
    let Comparison { mut replaced, retired, mut kept } = compare(home, shipped, receipt);
    replaced.retain(|name, text| !change::holds(&folder.join(name), text.as_bytes()));
    let withheld = trial::withhold(home, &mut replaced, &retired);
    kept.extend(withheld.keys().map(|name| KeptPolicy::whole(home, name)));
    let before = cedar_files(&folder).into_values().collect::<Vec<_>>().join("\n");
    let now_asks = replaced.values().flat_map(|text| preset::newly_asking(&before, text)).collect();

    if !replaced.is_empty() || !retired.is_empty() {
        for (name, text) in &replaced {
            receipt.pending.entry(name.clone()).or_default().insert(digest(&preset::without(text)));
        }
        changes.push(receipt.to_change(home)?);
        changes.push(Change::write(folder.join(BLOCKER_FILE), BLOCKER));
        changes
            .extend(replaced.iter().map(|(name, text)| Change::write(folder.join(name), &**text)));
        changes.extend(retired.iter().map(|name| Change::Delete(folder.join(name))));
    }
    changes.push(Change::Delete(folder.join(BLOCKER_FILE)));

    let mut files = cedar_files(&folder);
    files.retain(|name, _| !retired.contains(name));
    files.extend(replaced);
    let present: BTreeSet<_> = files.values().flat_map(|t| rule_ids(&preset::without(t))).collect();
    for file in &mut kept {
        file.lacks.retain(|rule| !present.contains(rule));
        let text = shipped.defaults.get(&file.name).or(shipped.presets.get(&file.name));
        changes.extend(text.map(|text| Change::write(file.default.clone(), text.as_str())));
    }
    record(receipt, shipped, &kept);
    Ok(PolicyUpdate { kept, withheld, now_asks })
}

#[derive(Default)]
struct Comparison {
    /// The new text of each file that is new or unedited.
    replaced: BTreeMap<String, String>,
    /// Unedited files that are no longer shipped.
    retired: BTreeSet<String>,
    kept: Vec<KeptPolicy>,
}

fn compare(home: &Home, shipped: &Shipped, receipt: &Receipt) -> Comparison {
    let folder = home.policies();
    let preset = preset::current(&folder);
    let digest_of = |name: &str| digest_as_shipped(&folder, name, preset);
    let is_unedited = |name: &str| digest_of(name).is_some_and(|found| receipt.wrote(name, &found));

    let mut comparison = Comparison::default();
    for (name, text) in &shipped.defaults {
        let exists = fs::symlink_metadata(folder.join(name)).is_ok();
        let installed = receipt.policies.get(name);
        let is_new = !exists && installed.is_none();
        if is_new || is_unedited(name) || digest_of(name) == Some(digest(text)) {
            comparison.replaced.insert(name.clone(), with_preset(preset, name, text));
            continue;
        }
        let mut lacks = rule_ids(text);
        lacks.retain(|rule| !installed.is_some_and(|file| file.rules.contains(rule)));
        comparison.kept.push(KeptPolicy {
            name: name.clone(),
            deleted: !exists,
            lacks: lacks.into_iter().collect(),
            default: paths::default_policies(home).join(name),
        });
    }
    for (name, text) in &shipped.presets {
        if is_unedited(name) {
            comparison.replaced.insert(name.clone(), with_preset(preset, name, text));
        } else if digest_of(name).is_some_and(|found| found != digest(text)) {
            comparison.kept.push(KeptPolicy::whole(home, name));
        }
    }
    let is_shipped =
        |name| shipped.defaults.contains_key(name) || shipped.presets.contains_key(name);
    let known = receipt.policies.keys().chain(receipt.pending.keys());
    comparison.retired.extend(known.filter(|&n| !is_shipped(n) && is_unedited(n)).cloned());
    comparison
}

/// A kept file keeps its old record, so later updates can still tell which rules are new to it.
fn record(receipt: &mut Receipt, shipped: &Shipped, kept: &[KeptPolicy]) {
    let is_kept = |name: &String| kept.iter().any(|file| file.name == *name);
    receipt.policies.retain(|name, _| is_kept(name));
    for (name, text) in shipped.defaults.iter().filter(|(name, _)| !is_kept(name)) {
        let file = InstalledPolicy { sha256: digest(text), rules: rule_ids(text) };
        receipt.policies.insert(name.clone(), file);
    }
    receipt.presets.extend(shipped.presets.iter().map(|(name, text)| (name.clone(), digest(text))));
    receipt.pending.clear();
}

/// The file's digest, ignoring its line ends, a byte order mark and the preset's changes.
fn digest_as_shipped(folder: &Path, name: &str, preset: &Preset) -> Option<String> {
    let text = text_file::read(&folder.join(name)).ok()?;
    (with_preset(preset, name, &text) == text).then(|| digest(&preset::without(&text)))
}

fn with_preset(preset: &Preset, name: &str, text: &str) -> String {
    if is_cedar(name) { preset.adapt(text) } else { text.to_owned() }
}

fn is_cedar(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension == "cedar")
}

fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// The ids of the rules that are not commented out.
fn rule_ids(text: &str) -> BTreeSet<String> {
    let id = |line: &str| Some(line.trim().strip_prefix("@id(\"")?.split_once('"')?.0.to_owned());
    text.lines().filter_map(id).collect()
}

fn cedar_files(folder: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| is_cedar(name))
        .filter_map(|name| text_file::read(&folder.join(&name)).ok().map(|text| (name, text)))
        .collect()
}
