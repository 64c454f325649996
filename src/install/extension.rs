//! The built extension, embedded in the binary.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use base64::Engine;
use include_dir::{Dir, include_dir};
use sha2::{Digest, Sha256};

use super::change::{self, Change};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/dist/extension");
const MANIFEST: &str = "manifest.json";

/// The ID that Chrome derives from the manifest's `key`.
pub fn id() -> &'static str {
    #[expect(clippy::expect_used, reason = "the manifest is compiled in, and a test reads it")]
    static ID: LazyLock<String> = LazyLock::new(|| {
        let key =
            base64::prelude::BASE64_STANDARD.decode(manifest_field("key").unwrap_or_default());
        let key = key.ok().filter(|key| !key.is_empty()).expect("the manifest has a key");
        let digest = Sha256::digest(key);
        let digits = digest.iter().take(16).flat_map(|byte| [byte >> 4, byte & 0xF]);
        digits.map(|digit| char::from(b'a' + digit)).collect()
    });
    &ID
}

/// The origin that Chrome passes to the host as its first argument.
pub fn origin() -> String {
    format!("chrome-extension://{}/", id())
}

/// The changes that make the folder a copy of the embedded one. The manifest is written last,
/// because a running extension reloads when it sees a new one.
pub(super) fn changes(folder: &Path) -> Vec<Change> {
    let mut changes = Vec::new();
    add_writes(folder, &FILES, &mut changes);
    changes.push(Change::write(folder.join(MANIFEST), manifest()));
    add_deletions(folder, &FILES, &mut changes);
    changes
}

/// The version in the folder, if it holds any release of this extension.
pub(super) fn installed_version(folder: &Path) -> Option<String> {
    let found = fs::read(folder.join(MANIFEST)).ok()?;
    field(&found, "version").filter(|_| field(&found, "key") == manifest_field("key"))
}

/// A file that the folder lacks, or that is not the embedded one.
pub(super) fn first_difference(folder: &Path) -> Option<PathBuf> {
    changes(folder).into_iter().find_map(|change| match change {
        Change::Write { path, contents } if !change::holds(&path, &contents) => Some(path),
        _ => None,
    })
}

fn add_writes(root: &Path, dir: &Dir, changes: &mut Vec<Change>) {
    let files = dir.files().filter(|file| file.path() != Path::new(MANIFEST));
    changes.extend(files.map(|file| Change::write(root.join(file.path()), file.contents())));
    dir.dirs().for_each(|dir| add_writes(root, dir, changes));
}

fn add_deletions(root: &Path, dir: &Dir, changes: &mut Vec<Change>) {
    let entries = fs::read_dir(root.join(dir.path())).into_iter().flatten().flatten();
    let stale = entries.filter(|entry| !dir.contains(dir.path().join(entry.file_name())));
    changes.extend(stale.map(|entry| Change::Delete(entry.path())));
    dir.dirs().for_each(|dir| add_deletions(root, dir, changes));
}

fn manifest() -> &'static [u8] {
    FILES.get_file(MANIFEST).map(|file| file.contents()).unwrap_or_default()
}

fn manifest_field(name: &str) -> Option<String> {
    field(manifest(), name)
}

fn field(manifest: &[u8], name: &str) -> Option<String> {
    let manifest: serde_json::Value = serde_json::from_slice(manifest).ok()?;
    Some(manifest.get(name)?.as_str()?.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_id_is_the_published_one() {
        assert_eq!(id(), "ldkmjkndekebjegbfgpmedoahahmocpl");
    }

    #[test]
    fn the_manifest_follows_the_package_version() {
        assert_eq!(manifest_field("version").unwrap(), crate::VERSION, "run `npm run build`");
    }

    #[test]
    fn an_update_restores_changed_files_and_removes_old_ones() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(MANIFEST), "{}").unwrap();
        fs::write(folder.path().join("retired.js"), "").unwrap();
        changes(folder.path()).iter().for_each(|change| change.apply().unwrap());
        assert_eq!(fs::read(folder.path().join(MANIFEST)).unwrap(), manifest());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), FILES.entries().len());
    }
}
