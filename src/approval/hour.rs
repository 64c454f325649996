//! "Allow for an hour". These grants live in memory, so a restart of the gateway ends them.

use std::sync::Mutex;
use std::time::Duration;

use super::wording;
use crate::platform::sync::{arbitrary, epoch_millis, lock};
use crate::policy::{Effect, Query};
use crate::wire::ui::GrantNote;

#[derive(Default)]
pub struct HourGrants(Mutex<Vec<Grant>>);

struct Grant {
    id: String,
    query: Query,
    /// By the wall clock, which runs on while the machine sleeps.
    expires_at: u64,
}

const HOUR: Duration = Duration::from_secs(3600);

impl HourGrants {
    pub fn add(&self, query: &Query) {
        if !self.cover(query) {
            let id = format!("hour-{:x}", arbitrary());
            lock(&self.0).push(Grant { id, query: query.clone(), expires_at: epoch_millis(HOUR) });
        }
    }

    pub fn cover(&self, query: &Query) -> bool {
        self.live().iter().any(|grant| covers(&grant.query, query))
    }

    pub fn list(&self) -> Vec<GrantNote> {
        let note = |grant: &Grant| GrantNote {
            id: grant.id.clone(),
            covers: wording::hour(&grant.query),
            expires_at: Some(grant.expires_at),
        };
        self.live().iter().map(note).collect()
    }

    /// Whether there was such a grant.
    pub fn revoke(&self, id: &str) -> bool {
        self.live().extract_if(.., |grant| grant.id == id).count() > 0
    }

    fn live(&self) -> std::sync::MutexGuard<'_, Vec<Grant>> {
        let mut grants = lock(&self.0);
        let now = epoch_millis(Duration::ZERO);
        grants.retain(|grant| grant.expires_at > now);
        grants
    }
}

pub(super) fn covers(granted: &Query, asked: &Query) -> bool {
    let opening = asked.effect == Effect::Open;
    let effect = granted.effect == asked.effect
        || granted.effect.interacts() && (asked.effect.interacts() || opening);
    // Opening a site in a new tab, or from itself, involves no other page that could matter.
    let at_home = opening && (asked.top.is_none() || asked.top == asked.origin);
    (&granted.client, &granted.origin) == (&asked.client, &asked.origin)
        && effect
        && (granted.top == asked.top || at_home)
        && asked.carries.is_subset(&granted.carries)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::client::ClientName;

    fn query(effect: Effect, url: &str, top: &str) -> Query {
        let query = Query::new(ClientName::cli(), "click", effect).at(&url.parse().unwrap());
        Query { top: top.parse().ok(), ..query }
    }

    #[test]
    fn an_interaction_grants_interact_and_open_but_open_grants_only_itself() {
        let at = |effect| query(effect, "https://a.test", "https://a.test");
        for effect in [Effect::Type, Effect::Scroll, Effect::Open] {
            assert!(covers(&at(Effect::Click), &at(effect)));
        }
        assert!(!covers(&at(Effect::Click), &at(Effect::Capture)));
        assert!(!covers(&at(Effect::Open), &at(Effect::Click)));
    }

    #[test]
    fn a_grant_holds_for_its_client_origin_top_and_carried_hosts_alone() {
        let granted = query(Effect::Type, "https://a.test", "https://a.test");
        let others = [
            Query { client: ClientName::anonymous(), ..granted.clone() },
            Query { carries: ["mail.test".parse().unwrap()].into(), ..granted.clone() },
            query(Effect::Type, "https://www.a.test", "https://a.test"),
            query(Effect::Type, "https://a.test", "https://framer.test"),
            query(Effect::Open, "https://a.test", "https://linker.test"),
        ];
        for other in others {
            assert!(!covers(&granted, &other), "{other:?}");
        }
        assert!(covers(&granted, &query(Effect::Open, "https://a.test", "")));
    }

    #[test]
    fn a_grant_ends_when_its_hour_is_over() {
        let (grants, asked) = (HourGrants::default(), query(Effect::Open, "https://a.test", ""));
        grants.add(&asked);
        assert!(grants.cover(&asked));
        lock(&grants.0)[0].expires_at -= 3_600_000;
        assert!(!grants.cover(&asked));
    }
}
