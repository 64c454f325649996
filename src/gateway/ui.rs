//! What the user does in the approval window and the popup. No tool call can get here.

use std::fmt::Display;

use super::calls::Gateway;
use crate::authorize::Grant;
use crate::browser::{Link, Responder};
use crate::model::client::ClientName;
use crate::model::tab::ordinary;
use crate::model::web::Host;
use crate::platform::sync::lock;
use crate::policy::{Effect, Query, Verdict, edit, grants};
use crate::wire::ui::{Choice, GrantNote, Overview, SiteAccess, UiRequest};

/// Keeps the overview within one native message.
const MAX_LISTED: usize = 500;

impl Gateway {
    pub(super) fn serve_ui(&self, link: &Link, request: UiRequest, responder: Responder) {
        let services = &self.services;
        let (home, dir) = (&services.home, services.config.policy_dir(&services.home));
        let outcome = match request {
            UiRequest::Overview { url } => {
                return responder.overview(self.overview(link, url.as_deref()));
            }
            UiRequest::Decide { prompt, choice } => {
                let keep = |offered: &[Grant]| self.grant(choice, offered);
                services.authority.prompts.answer(link.run(), &prompt, choice, keep).map(|()| None)
            }
            UiRequest::Pause { paused } => {
                let stored = services.pause.set(paused);
                services.authority.prompts.withdraw_all();
                quietly(stored)
            }
            UiRequest::AllowSite { url } => {
                host(&url).and_then(|host| noted(edit::allow_site(home, &dir, &host)))
            }
            UiRequest::BlockSite { url } => {
                host(&url).and_then(|host| noted(edit::block_site(home, &dir, &host)))
            }
            UiRequest::Revoke { grant } => {
                services.authority.prompts.withdraw_approved();
                if services.authority.site_grants.revoke(&grant) {
                    Ok(None)
                } else {
                    quietly(grants::revoke(home, &grant))
                }
            }
            UiRequest::ForgetReads => quietly(services.authority.flows.forget()),
        };
        services.authority.policies.invalidate();
        services.authority.prompts.withdraw_settled(|query| {
            self.services.authority.preview(query).is_none_or(|verdict| verdict == Verdict::Ask)
        });
        services.status_changed.send_replace(());
        responder.finish(outcome);
    }

    fn grant(&self, choice: Choice, offered: &[Grant]) -> Result<(), String> {
        for grant in offered.iter().filter(|grant| grant.query().effect != Effect::Send) {
            match choice {
                Choice::Hour => self.services.authority.site_grants.add(grant),
                Choice::Always => grants::add(&self.services.home, grant.query())
                    .map_err(|error| format!("The grant could not be saved: {error}"))?,
                Choice::Once | Choice::Deny => {}
            }
        }
        self.services.authority.policies.invalidate();
        Ok(())
    }

    fn overview(&self, link: &Link, url: Option<&str>) -> Overview {
        let services = &self.services;
        let always = grants::list(&services.home).into_iter();
        let always =
            always.map(|grant| GrantNote { id: grant.id, covers: grant.covers, expires_at: None });
        Overview {
            site: url.and_then(|url| self.site(link, url)),
            recent: services.authority.recent(),
            grants: services
                .authority
                .list_site_grants()
                .into_iter()
                .chain(always)
                .take(MAX_LISTED)
                .collect(),
            has_read: services
                .authority
                .flows
                .all_read()
                .iter()
                .take(MAX_LISTED)
                .map(ToString::to_string)
                .collect(),
        }
    }

    fn site(&self, link: &Link, url: &str) -> Option<SiteAccess> {
        let url = ordinary(url)?;
        let host = url.origin().host();
        let latest = lock(&self.last_contact)
            .iter()
            .max_by_key(|(_, at)| **at)
            .map(|(client, _)| client.clone());
        let client = latest.unwrap_or_else(ClientName::cli);
        let verdict = |tool, effect| {
            self.services.authority.preview(&Query {
                profile: link.hello().profile,
                top: Some(url.origin().clone()),
                has_read: self.services.authority.flows.has_read(&client, Some(host)),
                ..Query::new(client.clone(), tool, effect).at(&url)
            })
        };
        let see = verdict("read_tab", Effect::See)?;
        let read = verdict("read_tab", Effect::Read)?.max(see);
        Some(SiteAccess {
            host: host.to_string(),
            read,
            interact: verdict("click", Effect::Click)?
                .max(verdict("type", Effect::Type)?)
                .max(read),
            open: verdict("navigate", Effect::Open)?,
            client: client.to_string(),
        })
    }
}

fn host(url: &str) -> Result<Host, String> {
    let url = ordinary(url).ok_or("This is not an ordinary web page.")?;
    Ok(url.origin().host().clone())
}

fn noted(result: Result<String, impl Display>) -> Result<Option<String>, String> {
    result.map(Some).map_err(|error| error.to_string())
}

fn quietly(result: std::io::Result<()>) -> Result<Option<String>, String> {
    result.map(|()| None).map_err(|error| error.to_string())
}
