//! Keeps the default policy files current without ever undoing the user's work.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::InstallError;
use crate::platform::home::Home;
use crate::platform::text_file;
use crate::policy::preset::{self, Preset};

/// A default file as it was last installed.
#[derive(Debug, Serialize, Deserialize)]
pub struct Written {
    sha256: String,
    rules: BTreeSet<String>,
}

/// A default file that the user edited or deleted.
#[derive(Debug, PartialEq, Eq)]
pub struct KeptPolicy {
    pub name: String,
    pub deleted: bool,
    /// The default rules that are newer than the user's copy, and that no file has.
    pub lacks: Vec<String>,
    /// Where today's default can be read.
    pub default: PathBuf,
}

/// Writes each shipped file that is new or untouched, and removes untouched ones that are no
/// longer shipped.
pub fn refresh<'a>(
    home: &Home,
    shipped: impl IntoIterator<Item = (&'a str, &'a str)>,
    written: &mut BTreeMap<String, Written>,
) -> Result<Vec<KeptPolicy>, InstallError> {
    let folder = home.policies();
    let shipped: BTreeMap<&str, &str> = shipped.into_iter().collect();
    // Without a folder there is no work to keep: deleting it is how one starts afresh.
    if !folder.exists() {
        written.clear();
    }
    super::delete(&defaults_dir(home))?;

    let preset = preset::current(&folder);
    let holds =
        |path: &Path, sha256: &str| unedited_digest(path, preset).as_deref() == Some(sha256);
    let mut kept = Vec::new();
    for (&name, &text) in &shipped {
        let path = folder.join(name);
        let exists = fs::symlink_metadata(&path).is_ok();
        let replaceable = match written.get(name) {
            Some(record) => holds(&path, &record.sha256),
            None => !exists,
        };
        if replaceable || holds(&path, &digest(text)) {
            super::write(&path, under(preset, &path, text).as_bytes())?;
            written.insert(name.to_owned(), Written { sha256: digest(text), rules: rules(text) });
            continue;
        }
        let default = defaults_dir(home).join(name);
        super::write(&default, text.as_bytes())?;
        let known = written.get(name).map(|record| record.rules.clone()).unwrap_or_default();
        let lacks = rules(text).difference(&known).cloned().collect();
        kept.push(KeptPolicy { name: name.to_owned(), deleted: !exists, lacks, default });
    }

    // After the new files are in place, so that a rule which moved is never missing.
    let retired = written.extract_if(.., |name, _| !shipped.contains_key(name.as_str()));
    for (name, record) in retired {
        if holds(&folder.join(&name), &record.sha256) {
            super::delete(&folder.join(&name))?;
        }
    }

    let present = rules_in(&folder);
    kept.iter_mut().for_each(|file| file.lacks.retain(|rule| !present.contains(rule)));
    Ok(kept)
}

/// Replaces a preset's file where the user has chosen that preset, and not edited the file.
pub fn refresh_presets<'a>(
    home: &Home,
    shipped: impl IntoIterator<Item = (String, &'a str)>,
    digests: &mut BTreeMap<String, String>,
) -> Result<(), InstallError> {
    for (name, text) in shipped {
        let path = home.policies().join(&name);
        let earlier = digests.insert(name, digest(text));
        if text_file::read(&path).is_ok_and(|present| Some(digest(&present)) == earlier) {
            super::write(&path, text.as_bytes())?;
        }
    }
    Ok(())
}

pub fn defaults_dir(home: &Home) -> PathBuf {
    home.root().join("default-policies")
}

/// Of the file as it was shipped. Neither a preset's changes, nor other line ends or a byte order
/// mark, count as an edit.
fn unedited_digest(path: &Path, preset: &Preset) -> Option<String> {
    let text = text_file::read(path).ok()?;
    (under(preset, path, &text) == text).then(|| digest(&preset::without(&text)))
}

fn under(preset: &Preset, path: &Path, text: &str) -> String {
    if is_cedar(path) { preset.adapt(text) } else { text.to_owned() }
}

fn is_cedar(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "cedar")
}

fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// The ids of the rules that are not commented out.
fn rules(text: &str) -> BTreeSet<String> {
    let id = |line: &str| Some(line.trim().strip_prefix("@id(\"")?.split_once('"')?.0.to_owned());
    text.lines().filter_map(id).collect()
}

fn rules_in(folder: &Path) -> BTreeSet<String> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths
        .filter(|path| is_cedar(path))
        .flat_map(|path| rules(&preset::without(&text_file::read(&path).unwrap_or_default())))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: &str = "@id(\"a\")\nforbid (principal, action, resource);\n";
    const NEW: &str = "@id(\"a\")\nforbid (principal, action, resource);\n@id(\"b\")\nforbid (principal, action, resource);\n";

    /// Installs `OLD` as `x.cedar`, lets the user at it, then updates to `shipped`.
    fn update(
        user: impl FnOnce(&Path),
        shipped: &[(&str, &str)],
    ) -> (Option<String>, Vec<KeptPolicy>) {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().to_owned());
        let file = home.policies().join("x.cedar");
        let mut written = BTreeMap::new();
        refresh(&home, [("x.cedar", OLD)], &mut written).unwrap();
        user(&file);
        let kept = refresh(&home, shipped.iter().copied(), &mut written).unwrap();
        (fs::read_to_string(file).ok(), kept)
    }

    #[test]
    fn an_untouched_file_is_refreshed_however_it_was_saved() {
        let resave = |file: &Path| fs::write(file, OLD.replace('\n', "\r\n")).unwrap();
        assert_eq!(update(|_| (), &[("x.cedar", NEW)]), (Some(NEW.to_owned()), vec![]));
        assert_eq!(update(resave, &[("x.cedar", NEW)]), (Some(NEW.to_owned()), vec![]));
    }

    #[test]
    fn an_edited_file_is_kept_and_told_only_of_rules_that_are_new() {
        let (text, kept) = update(|file| fs::write(file, "// mine").unwrap(), &[("x.cedar", NEW)]);
        assert_eq!(text.unwrap(), "// mine");
        assert_eq!(kept[0].lacks, ["b"]);
    }

    #[test]
    fn a_new_rule_that_the_user_has_copied_is_not_pointed_out() {
        let edit = |file: &Path| fs::write(file, format!("// mine\n{NEW}")).unwrap();
        assert!(update(edit, &[("x.cedar", NEW)]).1[0].lacks.is_empty());
    }

    #[test]
    fn a_refresh_keeps_the_preset_in_force() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().to_owned());
        let (shipped, mut written) = (crate::policy::shipped::files(), BTreeMap::new());
        refresh(&home, shipped.clone(), &mut written).unwrap();
        let allowlist = preset::PRESETS.into_iter().find(|preset| preset.name == "allowlist");
        allowlist.unwrap().apply(&home, &home.policies()).unwrap();
        let read = |name: &str| fs::read_to_string(home.policies().join(name)).unwrap();
        let cedar = || shipped.iter().filter(|(name, _)| name.ends_with(".cedar"));
        let expected: Vec<_> = cedar().map(|(name, _)| read(name) + "// new\n").collect();

        let next: Vec<_> = cedar().map(|(name, text)| (*name, format!("{text}// new\n"))).collect();
        let next = next.iter().map(|(name, text)| (*name, text.as_str()));
        assert_eq!(refresh(&home, next, &mut written).unwrap(), []);
        assert_eq!(cedar().map(|(name, _)| read(name)).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_presets_file_is_refreshed_only_if_it_is_there_and_untouched() {
        for (before, after) in [(None, None), (Some(OLD), Some(NEW)), (Some("//"), Some("//"))] {
            let folder = tempfile::tempdir().unwrap();
            let home = Home::at(folder.path().to_owned());
            let (file, mut digests) = (home.policies().join("p.cedar"), BTreeMap::new());
            refresh_presets(&home, [("p.cedar".into(), OLD)], &mut digests).unwrap();
            fs::create_dir(home.policies()).unwrap();
            before.inspect(|text| fs::write(&file, text).unwrap());
            refresh_presets(&home, [("p.cedar".into(), NEW)], &mut digests).unwrap();
            assert_eq!(fs::read_to_string(file).ok().as_deref(), after);
        }
    }

    #[test]
    fn a_deleted_file_stays_deleted() {
        let (text, kept) = update(|file| fs::remove_file(file).unwrap(), &[("x.cedar", NEW)]);
        assert_eq!((text, kept[0].deleted), (None, true));
    }

    #[test]
    fn a_deleted_folder_gets_the_defaults_again() {
        let reset = |file: &Path| fs::remove_dir_all(file.parent().unwrap()).unwrap();
        assert_eq!(update(reset, &[("x.cedar", NEW)]).0.unwrap(), NEW);
    }

    #[test]
    fn a_retired_file_goes_unless_it_was_edited() {
        assert_eq!(update(|_| (), &[]).0, None);
        assert_eq!(update(|file| fs::write(file, "// mine").unwrap(), &[]).0.unwrap(), "// mine");
    }

    #[test]
    fn the_users_own_file_is_not_replaced_by_a_new_default_of_that_name() {
        let own = |file: &Path| fs::write(file.with_file_name("y.cedar"), "// mine").unwrap();
        let (_, kept) = update(own, &[("x.cedar", OLD), ("y.cedar", NEW)]);
        assert_eq!((kept[0].name.as_str(), &kept[0].lacks), ("y.cedar", &vec!["b".to_owned()]));
    }
}
