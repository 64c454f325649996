//! Sends a command, and decides the navigations that its guard holds.

use std::collections::BTreeMap;
use std::pin::pin;

use tokio::sync::mpsc::Receiver;

use super::call::Call;
use super::services::Services;
use crate::authorize::{CallSite, Navigation, Requirement, SendNavigation};
use crate::browser::{Guarded, HeldNavigation, LinkError, Reply, Responder};
use crate::error::{Code, Result, ToolError};
use crate::model::tab::TabId;
use crate::sanitize::Clean;
use crate::wire::command::{Acted, Settled};

/// How a command went. The browser may have settled well although a navigation was stopped.
#[must_use]
pub struct Sent {
    pub reply: Result<Reply>,
    pub stopped: Option<ToolError>,
}

impl Call<'_> {
    /// The user is asked about a navigation only if `may_ask`. `counts` says whether the command
    /// is part of what an error's `acted` reports.
    pub async fn send(
        &self,
        guarded: Guarded,
        mut held: Receiver<HeldNavigation<Responder>>,
        may_ask: bool,
        counts: bool,
    ) -> Sent {
        let (site, sent) = (guarded.site().clone(), guarded.sent().to_owned());
        let (guard, pages) = (guarded.guard_id(), guarded.pages().to_vec());
        let mut running = pin!(self.run(guarded, counts));
        let mut stopped = None;
        let reply = loop {
            let navigation = tokio::select! {
                biased;
                Some(navigation) = held.recv() => navigation,
                reply = &mut running => break reply,
            };
            let may_ask = may_ask && stopped.is_none();
            stopped =
                stopped.or(self.release(&site, &pages, navigation, &sent, may_ask).await.err());
        };
        held.close();
        while let Ok(navigation) = held.try_recv() {
            stopped = stopped.or(self.release(&site, &pages, navigation, &sent, false).await.err());
        }

        if let Ok(Reply::Settled(settled)) = &reply
            && let Some(tab) = settled.tab.as_ref().and_then(|tab| TabId::new(site.run, tab.key))
            && let Some(guard) = guard
        {
            self.services.guards.bind(guard, tab);
        }
        if let (Ok(Reply::Settled(settled)), None) = (&reply, &stopped) {
            stopped = self.explain_blocked(&site, &pages, &settled.requests).await.err();
        }
        Sent { reply, stopped }
    }

    async fn run(&self, guarded: Guarded, counts: bool) -> Result<Reply> {
        let link = self.link(guarded.site().run)?;
        let end_step = counts.then(|| self.begin_step());
        let reply = link.act(guarded, self.deadline.at()).await;
        if let Some(end_step) = end_step {
            end_step(match &reply {
                Ok(_) => Acted::Yes,
                Err(LinkError::Failed(failure)) => failure.acted,
                Err(LinkError::Unsendable(_)) => Acted::No,
                Err(_) => Acted::Unknown,
            });
        }
        Ok(reply?)
    }

    /// Lets a held navigation go on if it is allowed. On an error it is stopped.
    async fn release(
        &self,
        site: &CallSite,
        pages: &[Requirement],
        HeldNavigation { url, post, responder }: HeldNavigation<Responder>,
        sent: &str,
        may_ask: bool,
    ) -> Result<()> {
        let (authorizer, navigation) = (&self.authorizer, Navigation { url: &url, post, sent });
        let allowance = match may_ask {
            true => authorizer.authorize(site, &navigation).await,
            false => authorizer.authorize_unasked(site, &navigation),
        };
        let allowance = allowance.map_err(|refusal| {
            stopped(
                refusal,
                authorizer.sanitize_origin(site, url.origin()),
                Code::NavigationStopped,
            )
        })?;
        let send = SendNavigation { pages, url: &url, post };
        let _passed = match may_ask {
            true => authorizer.authorize(site, &send).await,
            false => authorizer.authorize_unasked(site, &send),
        }
        .map_err(|refusal| {
            let origin = authorizer.sanitize_origin(site, url.origin());
            stopped(refusal, origin, Code::RequestStopped)
        })?;
        responder.allow(authorizer.record(allowance)?);
        Ok(())
    }
}

impl Services {
    /// Takes a navigation that a browser's guard is holding. If the guard's step has ended, it is
    /// decided here, without asking, and gets a record of its own.
    pub fn navigation_held(&self, run: u32, guard: u32, navigation: HeldNavigation<Responder>) {
        let Some((late, navigation)) = self.guards.route(run, guard, navigation) else { return };
        if self.pause.is_on() {
            return;
        }
        let (HeldNavigation { url, post, responder }, caller) = (navigation, &late.site.base);
        let authorizer = Call::new(self, caller.client.clone(), &caller.tool, [0; 32]).authorizer;
        let allowance = authorizer
            .authorize_unasked(&late.site, &SendNavigation { pages: &late.pages, url: &url, post })
            .and_then(|_| {
                authorizer.authorize_unasked(
                    &late.site,
                    &Navigation { url: &url, post, sent: &late.sent },
                )
            })
            .and_then(|allowance| authorizer.record(allowance));
        let outcome = match allowance {
            Ok(allowance) => {
                responder.allow(allowance);
                "ok"
            }
            Err(_) => {
                if let Some(tab) = late.tab {
                    self.stopped_navigations.add(caller.client.clone(), tab, url.origin().clone());
                }
                Code::NavigationStopped.as_str()
            }
        };
        authorizer.finish(outcome, BTreeMap::new()).ok();
    }
}

impl Sent {
    /// How the tab settled, unless a navigation was stopped.
    pub fn settled(self) -> Result<Settled> {
        match self.stopped {
            Some(stopped) => Err(stopped),
            None => self.reply?.settled(),
        }
    }
}

fn stopped(refusal: ToolError, origin: Clean, code: Code) -> ToolError {
    let (reason, refusal) = match refusal.code() {
        Code::PolicyDenied | Code::RequestStopped => ("denied", refusal),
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
    refusal.recoded(code).with("reason", reason).with("url", origin)
}
