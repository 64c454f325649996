//! Runs an authorized command: on record first, in its turn, and under its guard.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Arc, Mutex, Weak};

use serde::de::DeserializeOwned;
use tokio::sync::OwnedMutexGuard;

use super::decide::Setting;
use super::{Call, Checkpoint, Code, Result, ToolError};
use crate::audit::Stage;
use crate::browser::LinkError;
use crate::model::tab::TabId;
use crate::platform::sync::lock;
use crate::policy::{Acting, Authorized};
use crate::sanitize::Clean;
use crate::wire::command::{Acted, Settled};

/// A fair queue for each tab that has an action under way.
#[derive(Default)]
pub struct Turns(Mutex<HashMap<TabId, Weak<tokio::sync::Mutex<()>>>>);

impl Call<'_> {
    /// Waits for the tab's earlier actions. Hold it from locating the tab until the result.
    pub async fn turn(&self, tab: TabId) -> OwnedMutexGuard<()> {
        let queue = {
            let mut turns = lock(&self.services.turns.0);
            turns.retain(|_, queue| queue.strong_count() > 0);
            let queue = turns.get(&tab).and_then(Weak::upgrade).unwrap_or_default();
            turns.insert(tab, Arc::downgrade(&queue));
            queue
        };
        queue.lock_owned().await
    }

    /// The user approves "Pay" for the form as it stands, not for what is typed into it next.
    pub fn outdate_approvals(&self, tab: TabId) {
        self.services.approvals.withdraw_for_change(tab, self.client(), self.digest);
    }

    /// For a command that cannot navigate.
    pub async fn perform<R: DeserializeOwned>(&self, acting: Authorized<Acting>) -> Result<R> {
        let link = self.link(acting.run)?;
        self.record(Stage::Acting)?;
        let earlier = self.acted();
        let mark = |acted| {
            lock(&self.trail).acted = Some(if earlier == Acted::Yes { earlier } else { acted });
        };
        // Stands if the call is cancelled or runs out of time in the next line.
        mark(Acted::Unknown);
        let reply = link.act(acting, self.deadline).await;
        mark(match &reply {
            Ok(_) => Acted::Yes,
            Err(LinkError::Failed(failure)) => failure.acted,
            Err(LinkError::Unsendable(_)) => Acted::No,
            Err(_) => Acted::Unknown,
        });
        Ok(reply?)
    }

    /// Decides each navigation that the command causes, and fails if one was stopped. `sent` is
    /// the caller's text that goes into the browser. The user is asked only if `may_ask`.
    pub async fn perform_guarded(
        &self,
        setting: &Setting,
        acting: Authorized<Acting>,
        sent: &str,
        may_ask: bool,
    ) -> Performed {
        let guards = &self.services.guards;
        let mut held = guards.register(self.guard_id(), setting, sent);
        let mut performing = pin!(self.perform::<Settled>(acting));
        let mut stopped = None;
        let settled = loop {
            let checkpoint = tokio::select! {
                biased;
                Some(checkpoint) = held.recv() => checkpoint,
                settled = &mut performing => break settled,
            };
            let may_ask = may_ask && stopped.is_none();
            stopped = stopped.or(self.let_pass(setting, checkpoint, sent, may_ask).await.err());
        };
        held.close();
        while let Ok(checkpoint) = held.try_recv() {
            stopped = stopped.or(self.let_pass(setting, checkpoint, sent, false).await.err());
        }

        let tab = settled.as_ref().ok().and_then(|settled| settled.tab.as_ref());
        if let Some(tab) = tab.and_then(|tab| TabId::new(setting.run, tab.key)) {
            guards.bind(self.guard_id(), tab);
        }
        Performed { settled, stopped }
    }

    async fn let_pass(
        &self,
        setting: &Setting,
        Checkpoint { url, post, responder }: Checkpoint,
        sent: &str,
        may_ask: bool,
    ) -> Result<()> {
        let pass = match may_ask {
            true => self.decide(setting, |scope| scope.pass(&url, post, sent)).await,
            false => self.decide_unasked(setting, |scope| scope.pass(&url, post, sent)),
        };
        let pass =
            pass.map_err(|refusal| stopped(refusal, self.name_origin(setting, url.origin())))?;
        self.record(Stage::Acting)?;
        responder.pass(pass);
        Ok(())
    }
}

/// How a guarded command went. The browser may have settled well although a navigation was stopped.
#[must_use]
pub struct Performed {
    pub settled: Result<Settled>,
    pub stopped: Option<ToolError>,
}

impl Performed {
    pub fn unstopped(self) -> Result<Settled> {
        self.stopped.map_or(self.settled, Err)
    }
}

fn stopped(refusal: ToolError, origin: Clean) -> ToolError {
    let (reason, refusal) = match refusal.code() {
        Code::PolicyDenied => ("denied", refusal),
        Code::ApprovalDeclined => ("declined", refusal),
        Code::ApprovalPending => (
            "pending",
            refusal.advising(
                "The user has been asked in the browser and has not answered yet. What led there \
                 has happened: look at the tab before you repeat it.",
            ),
        ),
        _ => return refusal,
    };
    let refusal = refusal.prefaced("A navigation was stopped before it left the browser.");
    refusal.recoded(Code::NavigationStopped).with("reason", reason).with("url", origin)
}
