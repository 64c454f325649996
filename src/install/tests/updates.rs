//! What an update does with each kind of file that it finds.

use std::fs;
use std::path::Path;

use super::{Account, KeptPolicy, Shipped, defaults, files};
use crate::policy::preset::PRESETS;

const OLD: &str = "@id(\"a\")\nforbid (principal, action, resource);\n";
const NEW: &str = "@id(\"a\")\nforbid (principal, action, resource);\n@id(\"b\")\nforbid (principal, action, resource);\n";

/// Installs `OLD` as `x.cedar`, lets the user change it, then updates to `shipped`.
fn update(user: impl FnOnce(&Path), shipped: &[(&str, &str)]) -> (Option<String>, Vec<KeptPolicy>) {
    let account = Account::new();
    account.setup(&defaults(&[("x.cedar", OLD)]));
    user(&account.policy("x.cedar"));
    let kept = account.setup(&defaults(shipped));
    (account.read("x.cedar"), kept)
}

#[test]
fn an_unedited_file_is_updated_however_it_was_saved() {
    let resave = |file: &Path| fs::write(file, OLD.replace('\n', "\r\n")).unwrap();
    assert_eq!(update(|_| (), &[("x.cedar", NEW)]), (Some(NEW.to_owned()), vec![]));
    assert_eq!(update(resave, &[("x.cedar", NEW)]), (Some(NEW.to_owned()), vec![]));
}

#[test]
fn an_edited_file_is_kept_and_only_new_rules_are_reported() {
    let (text, kept) = update(|file| fs::write(file, "// mine").unwrap(), &[("x.cedar", NEW)]);
    assert_eq!(text.unwrap(), "// mine");
    assert_eq!(kept[0].lacks, ["b"]);
}

#[test]
fn a_new_rule_that_the_user_has_copied_is_not_reported() {
    let edit = |file: &Path| fs::write(file, format!("// mine\n{NEW}")).unwrap();
    assert!(update(edit, &[("x.cedar", NEW)]).1[0].lacks.is_empty());
}

#[test]
fn an_update_keeps_the_preset_in_force() {
    let (account, mut shipped) = (Account::new(), Shipped::current());
    account.setup(&shipped);
    let allowlist = PRESETS.into_iter().find(|preset| preset.name == "allowlist").unwrap();
    allowlist.apply(&account.home, &account.home.policies()).unwrap();
    shipped.defaults.retain(|name, _| name.ends_with(".cedar"));
    let names: Vec<_> = shipped.defaults.keys().cloned().collect();
    let texts = || names.iter().map(|name| account.read(name).unwrap());
    let expected: Vec<_> = texts().map(|text| text + "// new\n").collect();

    shipped.defaults.values_mut().for_each(|text| text.push_str("// new\n"));
    assert_eq!(account.setup(&shipped), []);
    assert_eq!(texts().collect::<Vec<_>>(), expected);
}

#[test]
fn a_presets_file_is_updated_only_if_it_is_there_and_unedited() {
    let release = |text| Shipped { presets: files(&[("p.cedar", text)]), ..defaults(&[("x", "")]) };
    for (before, after) in [(None, None), (Some(OLD), Some(NEW)), (Some("//"), Some("//"))] {
        let account = Account::new();
        account.setup(&release(OLD));
        before.inspect(|text| fs::write(account.policy("p.cedar"), text).unwrap());
        account.setup(&release(NEW));
        assert_eq!(account.read("p.cedar").as_deref(), after);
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
fn a_retired_file_is_removed_unless_it_was_edited() {
    assert_eq!(update(|_| (), &[]).0, None);
    assert_eq!(update(|file| fs::write(file, "// mine").unwrap(), &[]).0.unwrap(), "// mine");
}

#[test]
fn the_users_own_file_is_not_replaced_by_a_new_default_of_that_name() {
    let own = |file: &Path| fs::write(file.with_file_name("y.cedar"), "// mine").unwrap();
    let (_, kept) = update(own, &[("x.cedar", OLD), ("y.cedar", NEW)]);
    assert_eq!((kept[0].name.as_str(), &kept[0].lacks), ("y.cedar", &vec!["b".to_owned()]));
}

#[test]
fn a_new_default_is_withheld_if_it_would_break_the_users_rules_or_tests() {
    let permit = "permit (principal, action, resource);";
    let asks = |id: &str, action: &str| {
        format!(
            "@id(\"{id}\") @reason(\"Why.\") forbid (principal, action == Action::\"{action}\", resource) \
             unless {{ context.approved }};"
        )
    };
    let account = Account::new();
    account.setup(&defaults(&[("x.cedar", permit)]));
    fs::write(account.policy("mine.cedar"), asks("taken", "close")).unwrap();
    let test = "[[test]]\naction = 'click'\nurl = 'https://a.test/'\nexpect = 'allow'";
    fs::write(account.policy("mine.toml"), test).unwrap();

    let new = [asks("taken", "spawn"), asks("clicks", "click"), asks("pictures", "capture")];
    let [clash, fails, fine] = new.each_ref().map(String::as_str);
    let shipped = [("x.cedar", permit), ("a.cedar", clash), ("b.cedar", fails), ("c.cedar", fine)];
    let update = account.changes(&defaults(&shipped)).1.policies;
    assert_eq!(update.withheld.keys().collect::<Vec<_>>(), ["a.cedar", "b.cedar"]);
    assert_eq!(update.now_asks, [("pictures".to_owned(), "Why.".to_owned())]);

    account.setup(&defaults(&shipped));
    assert_eq!(
        ["a.cedar", "b.cedar", "c.cedar"].map(|name| account.read(name).is_some()),
        [false, false, true]
    );
    fs::remove_file(account.policy("mine.toml")).unwrap();
    account.setup(&defaults(&shipped));
    assert!(account.read("b.cedar").is_some());
}
