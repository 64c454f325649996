//! Whether each part works, for the extension's popup and for `verify`.

use std::time::Duration;

use super::calls::Gateway;
use crate::VERSION;
use crate::browser::Link;
use crate::control::{BrowserReport, Report};
use crate::model::client::ClientName;
use crate::platform::sync::{epoch_millis, lock};
use crate::sanitize::visible;
use crate::wire::ui::{Problem, Status};

/// An edited policy and an expired prompt send no signal, so the status is also checked this often.
const REFRESH: Duration = Duration::from_secs(1);

impl Gateway {
    pub fn set_down(&self, problem: Option<Problem>) {
        *lock(&self.down) = problem;
        self.services.status_changed.send_replace(());
    }

    pub fn note_contact(&self, client: &ClientName) {
        lock(&self.last_contact).insert(client.clone(), epoch_millis(Duration::ZERO));
    }

    pub fn note_call(&self, client: &ClientName) {
        lock(&self.last_call).insert(client.clone(), epoch_millis(Duration::ZERO));
    }

    pub fn report(&self) -> Report {
        let services = &self.services;
        let hellos: Vec<_> = services.browsers.all().iter().map(|link| link.hello()).collect();
        Report {
            version: VERSION.to_owned(),
            pid: std::process::id(),
            endpoint: self.endpoint(),
            problems: self.problems(hellos.iter().map(|hello| hello.version.as_str())),
            paused: services.pause.is_on(),
            policy_dir: services.config.policy_dir(&services.home).display().to_string(),
            browsers: (hellos.into_iter())
                .map(|hello| BrowserReport {
                    profile: hello.profile,
                    extension_id: hello.extension_id,
                    extension_version: hello.version,
                })
                .collect(),
            last_contact: lock(&self.last_contact).clone(),
            last_call: Some(lock(&self.last_call).clone()),
        }
    }

    pub fn reload_extensions(&self) {
        self.services.browsers.all().iter().for_each(|link| link.reload());
    }

    /// Sends the status whenever it changes. Never returns.
    pub(super) async fn keep_informed(&self, link: &Link) {
        let mut changes = self.services.status_changed.subscribe();
        let mut shown = None;
        loop {
            let status = Status {
                endpoint: self.endpoint(),
                problems: self.problems([link.hello().version.as_str()]),
                paused: self.services.pause.is_on(),
                prompts: self.services.authority.prompts.open(link.run()),
            };
            if shown.as_ref() != Some(&status) {
                link.show(status.clone());
                shown = Some(status);
            }
            self.services.tidy();
            tokio::time::timeout(REFRESH, changes.changed()).await.ok();
        }
    }

    fn endpoint(&self) -> Option<String> {
        lock(&self.down).is_none().then(|| self.services.config.endpoint())
    }

    fn problems<'a>(&self, extension_versions: impl IntoIterator<Item = &'a str>) -> Vec<Problem> {
        let mut problems: Vec<Problem> = lock(&self.down).iter().cloned().collect();
        if let Err(error) = self.services.authority.policies.current() {
            problems.push(Problem {
                what: format!(
                    "The policy is invalid, so every call is refused: {}",
                    visible(&error.to_string(), 2_000)
                ),
                fix:
                    "Mend the file and save it. `chrome-browser-mcp policy check` shows the fault."
                        .to_owned(),
            });
        }
        problems.extend(extension_versions.into_iter().filter(|&version| version != VERSION).map(
            |version| {
                Problem {
                    what: format!(
                        "The host is version {VERSION} and the extension {}.",
                        visible(version, 40)
                    ),
                    fix: "Run scripts/update.sh in your checkout, or `chrome-browser-mcp setup`."
                        .to_owned(),
                }
            },
        ));
        problems
    }
}
