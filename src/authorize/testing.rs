//! An authority in a temporary home folder, and tabs to decide on, for tests without a browser.

use std::fs;

use tempfile::TempDir;
use tokio::sync::watch;

use super::{Authority, Authorizer};
use crate::model::client::ClientName;
use crate::model::tab::{Frame, Tab};
use crate::platform::config::Config;
use crate::platform::deadline::Deadline;
use crate::platform::home::Home;
use crate::wire::command::{FrameInfo, TabInfo, TabKey, TabStatus};

pub struct Fixture {
    pub authority: Authority,
    home: Home,
    _folder: TempDir,
}

impl Fixture {
    /// A call that asks does not wait for the answer.
    pub fn new(policy: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().to_owned());
        fs::create_dir(home.policies()).unwrap();
        fs::create_dir(home.run()).unwrap();
        let config = Config { approval_wait_seconds: 0, ..Config::default() };
        let authority = Authority::new(&home, &config, watch::Sender::new(()));
        let fixture = Self { authority, home, _folder: folder };
        fixture.set_policy(policy);
        fixture
    }

    pub fn set_policy(&self, policy: &str) {
        fs::write(self.home.policies().join("rules.cedar"), policy).unwrap();
        self.authority.policies.invalidate();
    }

    pub fn authorizer(&self, tool: &str) -> Authorizer<'_> {
        Authorizer::new(&self.authority, ClientName::cli(), tool, [0; 32], Deadline::start())
    }
}

pub fn tab(url: &str) -> Tab {
    let info = TabInfo {
        key: TabKey(1),
        window_id: 1,
        index: 0,
        title: String::new(),
        url: url.to_owned(),
        active: true,
        pinned: false,
        discarded: false,
        status: TabStatus::Complete,
        owner: None,
    };
    Tab::new(1, "default".to_owned(), info).unwrap()
}

pub fn frame(url: &str) -> Frame {
    let (document, url) = ("document".to_owned(), url.to_owned());
    Frame::top(&[FrameInfo { frame: 0, parent: None, document, url, failed: false }]).unwrap()
}
