//! Navigations or requests that were stopped after their call had ended, until the client hears of them.

use std::collections::VecDeque;
use std::sync::Mutex;

use crate::model::client::ClientName;
use crate::model::tab::TabId;
use crate::model::web::Origin;
use crate::platform::sync::lock;

/// Only the origin is kept, since a page that the client may not read can have made the URL.
#[derive(Default)]
pub struct LateStops(Mutex<VecDeque<(ClientName, TabId, Origin)>>);

const MAX_KEPT: usize = 64;

impl LateStops {
    pub fn add(&self, client: ClientName, tab: TabId, origin: Origin) {
        let mut stopped = lock(&self.0);
        stopped.truncate(MAX_KEPT - 1);
        stopped.push_front((client, tab, origin));
    }

    pub fn take(&self, client: &ClientName, tab: TabId) -> Option<Origin> {
        let mut stopped = lock(&self.0);
        let index = stopped.iter().position(|(c, t, _)| (c, *t) == (client, tab))?;
        stopped.remove(index).map(|(_, _, origin)| origin)
    }
}
