//! Tests of the policy module as the gateway uses it. Its commands are tested through the binary.

mod deciding;
mod loading;
mod mistakes;
mod paths;
mod properties;
mod writing;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::source::Source;
use super::{
    Decision, Effect, Policies, PolicyError, PolicyStore, Problem, Query, Verdict, shipped,
};
use crate::platform::home::Home;

const PERMIT_ALL: &str = "permit (principal, action, resource) when { true };\n";

/// A home folder with the default policy.
struct Installed {
    home: Home,
    dir: PathBuf,
    store: PolicyStore,
    _folder: TempDir,
}

impl Installed {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().to_owned());
        let dir = home.policies();
        fs::create_dir(&dir).unwrap();
        for (name, text) in shipped::files() {
            fs::write(dir.join(name), text).unwrap();
        }
        Self { store: PolicyStore::new(&home, dir.clone()), home, dir, _folder: folder }
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.dir.join(name), contents).unwrap();
    }

    fn decide(&self, query: &Query) -> Decision {
        self.store.invalidate();
        self.store.current().unwrap().decide(query)
    }

    fn verdict(&self, effect: Effect, url: &str) -> Verdict {
        self.decide(&query(effect, url)).verdict
    }

    fn error(&self) -> String {
        self.store.invalidate();
        self.store.current().unwrap_err().to_string()
    }
}

fn compile(text: &str) -> Result<(Policies, Vec<Problem>), PolicyError> {
    Policies::compile(&[Source::new("rules.cedar".into(), text)])
}

fn policies(text: &str) -> Policies {
    compile(text).unwrap_or_else(|error| panic!("{error}")).0
}

fn query(effect: Effect, url: &str) -> Query {
    Query::new("work".parse().unwrap(), effect.usual_tool(), effect).at(&url.parse().unwrap())
}

fn ids(decision: &Decision) -> Vec<&str> {
    decision.rules.iter().map(|rule| rule.id.as_str()).collect()
}
