//! Installs made-up releases in a temporary home folder.

mod interruptions;
mod updates;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::change::Change;
use super::policies::{KeptPolicy, Shipped};
use super::setup::{Installed, Plan, Release, list_changes};
use crate::platform::home::Home;

struct Account {
    home: Home,
    folder: TempDir,
}

impl Account {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("program"), "a program").unwrap();
        Self { home: Home::at(folder.path().join("home")), folder }
    }

    fn changes(&self, policies: &Shipped) -> (Vec<Change>, Installed) {
        let user_data_dirs = vec![self.folder.path().join("browser")];
        let plan = Plan { port: 4000.try_into().ok(), user_data_dirs, policies: None };
        let program = self.folder.path().join("program");
        list_changes(&self.home, &plan, &Release { program, policies: policies.clone() }).unwrap()
    }

    fn setup(&self, policies: &Shipped) -> Vec<KeptPolicy> {
        let (changes, installed) = self.changes(policies);
        changes.iter().for_each(|change| change.apply().unwrap());
        installed.policies.kept
    }

    fn policy(&self, name: &str) -> PathBuf {
        self.home.policies().join(name)
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.policy(name)).ok()
    }
}

fn files(list: &[(&str, &str)]) -> BTreeMap<String, String> {
    list.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect()
}

fn defaults(list: &[(&str, &str)]) -> Shipped {
    Shipped { defaults: files(list), ..Shipped::default() }
}
