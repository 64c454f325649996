//! Routes each navigation that the extension holds to the step that caused it.
//!
//! A guard outlives its step by some seconds. A navigation that is held then goes on only if the
//! policy allows it without asking, since nothing is approved without a live call.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::Instant;

use super::locks::TabLock;
use crate::authorize::{Acting, CallSite, Recorded, Requirement};
use crate::error::{Result, ToolError};
use crate::model::tab::TabId;
use crate::model::web::WebUrl;
use crate::platform::deadline::Deadline;
use crate::platform::sync::lock;
use crate::wire::limits::{GUARD_LOAD_MS, GUARD_QUIET_MS, GUARD_REQUEST_MS};

/// `A` is the way to answer a held navigation.
pub struct Guards<A>(Mutex<VecDeque<Registered<A>>>);

/// A recorded command whose tab is locked, and whose guard is registered if it can navigate.
#[must_use]
pub struct Guarded {
    pub(super) acting: Acting,
    pub(super) _lock: TabLock,
}

/// Dropping it unanswered stops the navigation.
pub struct HeldNavigation<A> {
    pub url: WebUrl,
    pub post: bool,
    pub responder: A,
}

/// What is kept of a step, to decide the navigations that come after it has ended.
#[derive(Clone)]
pub struct LateGuard {
    pub site: CallSite,
    pub tab: Option<TabId>,
    pub sent: String,
    pub pages: Vec<Requirement>,
}

struct Registered<A> {
    id: u32,
    since: Instant,
    live_step: mpsc::Sender<HeldNavigation<A>>,
    late: LateGuard,
}

const MAX_REGISTERED: usize = 512;
const MAX_SENT_KEPT: usize = 4_000;
/// As long as the extension can keep a guard up.
const LIFE: Duration = Deadline::CALL_LIMIT.saturating_add(Duration::from_millis(
    (GUARD_REQUEST_MS + GUARD_LOAD_MS + GUARD_QUIET_MS) as u64,
));

impl<A> Default for Guards<A> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<A> Guards<A> {
    /// The navigations that the guard holds come through the receiver for as long as it is open.
    pub fn register(
        &self,
        recorded: Recorded<Acting>,
        tab_lock: &TabLock,
    ) -> Result<(Guarded, mpsc::Receiver<HeldNavigation<A>>)> {
        let acting = recorded.into_inner();
        if acting.tab != tab_lock.tab() {
            tracing::error!("a step holds the lock of another tab");
            return Err(ToolError::internal());
        }
        let (live_step, held) = mpsc::channel(8);
        if let Some(guard) = acting.command.guard() {
            let sent = acting.sent.chars().take(MAX_SENT_KEPT).collect();
            let late = LateGuard {
                site: acting.site.clone(),
                tab: acting.tab,
                sent,
                pages: acting.pages.clone(),
            };
            let mut registered = lock(&self.0);
            registered.retain(|guard| guard.since.elapsed() < LIFE);
            registered.truncate(MAX_REGISTERED - 1);
            registered.push_front(Registered {
                id: guard.id,
                since: Instant::now(),
                live_step,
                late,
            });
        }
        Ok((Guarded { acting, _lock: tab_lock.clone() }, held))
    }

    /// Names the tab in which a navigation that is stopped late will be reported.
    pub fn bind(&self, id: u32, tab: TabId) {
        if let Some(guard) = lock(&self.0).iter_mut().find(|guard| guard.id == id) {
            guard.late.tab = Some(tab);
        }
    }

    /// What is kept of a guard's step. A browser can name only its own guards.
    pub fn late(&self, run: u32, id: u32) -> Option<LateGuard> {
        let registered = lock(&self.0);
        let guard = registered.iter().find(|guard| (guard.late.site.run, guard.id) == (run, id));
        guard.map(|guard| guard.late.clone())
    }

    /// Hands the navigation to its step, or gives it back if that step has ended. A browser can name
    /// only its own guards: a navigation under any other id is stopped.
    pub fn route(
        &self,
        run: u32,
        id: u32,
        navigation: HeldNavigation<A>,
    ) -> Option<(LateGuard, HeldNavigation<A>)> {
        let registered = lock(&self.0);
        let guard = registered.iter().find(|guard| (guard.late.site.run, guard.id) == (run, id))?;
        match guard.live_step.try_send(navigation) {
            Err(mpsc::error::TrySendError::Closed(navigation)) => {
                Some((guard.late.clone(), navigation))
            }
            _ => None,
        }
    }
}

impl Guarded {
    pub fn guard_id(&self) -> Option<u32> {
        self.acting.command.guard().map(|guard| guard.id)
    }

    pub fn site(&self) -> &CallSite {
        &self.acting.site
    }

    pub fn pages(&self) -> &[Requirement] {
        &self.acting.pages
    }

    pub fn sent(&self) -> &str {
        &self.acting.sent
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::authorize::TabOperation;
    use crate::authorize::testing::{Fixture, tab};
    use crate::browser::TabLocks;

    fn held() -> HeldNavigation<()> {
        HeldNavigation { url: "https://b.test/".parse().unwrap(), post: false, responder: () }
    }

    fn recorded(fixture: &Fixture) -> Recorded<Acting> {
        let (authorizer, tab) = (fixture.authorizer("activate_tab"), tab("https://a.test/"));
        let site = authorizer.in_tab(&tab);
        let acting = authorizer.authorize_unasked(&site, &TabOperation::Activate { tab }).unwrap();
        authorizer.record(acting).unwrap()
    }

    #[tokio::test]
    async fn a_guard_takes_navigations_from_its_own_browser_alone() {
        let fixture = Fixture::new("permit (principal, action, resource);");
        let (guards, recorded) = (Guards::default(), recorded(&fixture));
        let (run, lock) = (recorded.site.run, TabLocks::default().lock(recorded.tab).await);
        let (guarded, mut live) = guards.register(recorded, &lock).unwrap();
        let id = guarded.guard_id().unwrap();

        assert!(guards.route(run + 1, id, held()).is_none());
        assert!(live.try_recv().is_err());
        assert!(guards.route(run, id, held()).is_none());
        assert!(live.try_recv().is_ok());

        drop(live);
        assert!(guards.route(run + 1, id, held()).is_none());
        assert!(guards.route(run, id, held()).is_some(), "it is decided late");
    }

    #[tokio::test]
    async fn the_lock_of_another_tab_does_not_count() {
        let fixture = Fixture::new("permit (principal, action, resource);");
        for other in [None, Some(77.into())] {
            let lock = TabLocks::default().lock(other).await;
            assert!(Guards::<()>::default().register(recorded(&fixture), &lock).is_err());
        }
    }
}
