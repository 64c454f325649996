//! Stops `setup` after each of its changes in turn.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Account, Shipped, files};
use crate::policy::case::Case;
use crate::policy::{PolicyStore, Verdict};

const PERMIT: &str = "permit (principal, action == Action::\"read\", resource);\n";
const FORBID: &str = "forbid (principal, action, resource in Domain::\"vault.test\");\n";

/// From one release to the next, every file changes, one is added and one is retired. The forbid
/// moves to a file that is written later than the one that it leaves.
fn release(number: usize) -> Shipped {
    let text = |rule: &str| format!("// Release {number}\n{rule}");
    let forbid_in = |release| text(if release == number { FORBID } else { "" });
    let defaults = files(&[
        ("a.cedar", &text(PERMIT)),
        ("b.cedar", &forbid_in(1)),
        ("c.cedar", &forbid_in(2)),
        ("d.cedar", &forbid_in(3)),
        ("deleted.cedar", &text("")),
        ("edited.cedar", &text("")),
        (&format!("only-{number}.cedar"), &text("")),
    ]);
    Shipped { defaults, presets: files(&[("preset.cedar", &text(""))]) }
}

/// With an "Always" grant, even an empty policy folder would let the vault be read.
fn new_account() -> Account {
    let account = Account::new();
    fs::create_dir(account.home.root()).unwrap();
    fs::write(account.home.grants(), PERMIT).unwrap();
    account
}

fn customised() -> Account {
    let account = new_account();
    account.setup(&release(1));
    fs::remove_file(account.policy("deleted.cedar")).unwrap();
    fs::write(account.policy("edited.cedar"), "// mine").unwrap();
    fs::write(account.policy("preset.cedar"), &release(1).presets["preset.cedar"]).unwrap();
    account
}

fn reset() -> Account {
    let account = customised();
    fs::remove_dir_all(account.home.policies()).unwrap();
    account
}

fn may_read_vault(account: &Account) -> bool {
    let url = Some("https://vault.test/".to_owned());
    let case = Case { action: "read".to_owned(), url, ..Case::default() };
    let policies = PolicyStore::new(&account.home, account.home.policies()).current();
    policies.is_ok_and(|rules| case.explain(&rules).unwrap().decision.verdict != Verdict::Deny)
}

/// Every file of the account, without the account's own path.
fn snapshot(account: &Account) -> BTreeMap<PathBuf, String> {
    let root = account.folder.path();
    let (mut found, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
                continue;
            }
            let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
            let name: &Path = path.strip_prefix(root).unwrap();
            found.insert(name.to_owned(), text.replace(root.to_str().unwrap(), ""));
        }
    }
    found
}

/// Interrupts the installation of release 2, then installs release `next`.
fn interrupt_everywhere(start: fn() -> Account, next: usize) {
    let uninterrupted = start();
    let count = uninterrupted.changes(&release(2)).0.len();
    uninterrupted.setup(&release(next));
    let expected = snapshot(&uninterrupted);

    for done in 0..count {
        let account = start();
        let (changes, _) = account.changes(&release(2));
        changes[..done].iter().for_each(|change| change.apply().unwrap());
        assert!(!may_read_vault(&account), "the vault is readable after {done} changes");
        account.setup(&release(next));
        let found = snapshot(&account);
        let names = expected.keys().chain(found.keys());
        let wrong: Vec<_> = names.filter(|&name| found.get(name) != expected.get(name)).collect();
        assert!(wrong.is_empty(), "after {done} changes and another run: {wrong:?}");
    }
}

#[test]
fn an_interrupted_first_setup_is_finished_by_the_next_run() {
    interrupt_everywhere(new_account, 2);
}

#[test]
fn an_interrupted_return_to_the_defaults_is_finished_by_the_next_run() {
    interrupt_everywhere(reset, 2);
}

#[test]
fn an_interrupted_update_is_finished_by_the_next_run() {
    interrupt_everywhere(customised, 2);
}

#[test]
fn an_interrupted_run_is_finished_by_a_later_release() {
    interrupt_everywhere(customised, 3);
    interrupt_everywhere(reset, 3);
}

#[test]
fn the_vault_is_readable_without_the_forbid() {
    let account = customised();
    fs::remove_file(account.policy("b.cedar")).unwrap();
    assert!(may_read_vault(&account));
}
