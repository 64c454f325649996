//! Routes each navigation that the extension holds to the call that caused it.
//!
//! A guard outlives its call by a few seconds. A navigation held then goes on only if the policy
//! allows it without asking, since nothing is approved without a live call.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Mutex;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::Instant;

use super::decide::Setting;
use super::{Call, Code, Services};
use crate::audit::Stage;
use crate::browser::Responder;
use crate::model::client::ClientName;
use crate::model::tab::TabId;
use crate::model::web::{Origin, WebUrl};
use crate::platform::sync::lock;

/// A held navigation. Dropping it stops the navigation.
pub struct Checkpoint {
    pub url: WebUrl,
    pub post: bool,
    pub responder: Responder,
}

#[derive(Default)]
pub struct Guards {
    standing: Mutex<VecDeque<Standing>>,
    /// Navigations stopped after their call had ended, which the client has yet to hear of. A page
    /// that the client may not read can have made the URL, so only its origin is kept.
    untold: Mutex<VecDeque<(ClientName, TabId, Origin)>>,
}

#[derive(Clone)]
struct Standing {
    id: u32,
    setting: Setting,
    tab: Option<TabId>,
    sent: String,
    since: Instant,
    live_call: mpsc::Sender<Checkpoint>,
}

const MAX_STANDING: usize = 512;
const MAX_UNTOLD: usize = 64;
const MAX_SENT_KEPT: usize = 4_000;
/// Longer than a call and the quiet seconds after it.
const LIFE: Duration = Duration::from_secs(90);

impl Guards {
    /// Held navigations come through the receiver for as long as it is open.
    pub fn register(&self, id: u32, setting: &Setting, sent: &str) -> mpsc::Receiver<Checkpoint> {
        let (live_call, receiver) = mpsc::channel(8);
        let (setting, sent) = (setting.clone(), sent.chars().take(MAX_SENT_KEPT).collect());
        let mut standing = lock(&self.standing);
        standing.retain(|guard| guard.id != id && guard.since.elapsed() < LIFE);
        standing.truncate(MAX_STANDING - 1);
        standing.push_front(Standing {
            id,
            setting,
            tab: None,
            sent,
            since: Instant::now(),
            live_call,
        });
        receiver
    }

    pub fn bind(&self, id: u32, tab: TabId) {
        if let Some(guard) = lock(&self.standing).iter_mut().find(|guard| guard.id == id) {
            guard.tab = Some(tab);
        }
    }

    pub fn take_untold(&self, client: &ClientName, tab: TabId) -> Option<Origin> {
        let mut untold = lock(&self.untold);
        let index = untold.iter().position(|(c, t, _)| (c, *t) == (client, tab))?;
        untold.remove(index).map(|(_, _, origin)| origin)
    }
}

impl Services {
    pub fn checkpoint(&self, run: u32, guard: u32, checkpoint: Checkpoint) {
        let same = |standing: &&Standing| (standing.setting.run, standing.id) == (run, guard);
        let Some(guard) = lock(&self.guards.standing).iter().find(same).cloned() else { return };
        if let Err(mpsc::error::TrySendError::Closed(checkpoint)) =
            guard.live_call.try_send(checkpoint)
        {
            self.decide_late(&guard, checkpoint);
        }
    }

    fn decide_late(&self, guard: &Standing, Checkpoint { url, post, responder }: Checkpoint) {
        if self.pause.is_on() {
            return;
        }
        let base = &guard.setting.base;
        let call = Call::new(self, base.client.clone(), &base.tool, [0; 32]);
        let pass = call
            .decide_unasked(&guard.setting, |scope| scope.pass(&url, post, &guard.sent))
            .and_then(|pass| call.record(Stage::Acting).map(|()| pass));
        let outcome = match pass {
            Ok(pass) => {
                responder.pass(pass);
                "ok"
            }
            Err(_) => {
                let mut untold = lock(&self.guards.untold);
                untold.truncate(MAX_UNTOLD - 1);
                if let Some(tab) = guard.tab {
                    untold.push_front((base.client.clone(), tab, url.origin().clone()));
                }
                Code::NavigationStopped.as_str()
            }
        };
        call.finish(outcome, BTreeMap::new()).ok();
    }
}
