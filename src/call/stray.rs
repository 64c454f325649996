//! The tab of a child agent that is starting. It is closed again unless the start succeeds,
//! also when the call is cancelled.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::Call;
use crate::browser::Link;
use crate::model::tab::TabId;
use crate::platform::sync::lock;
use crate::policy::{Authorized, Spawning};

pub struct Stray(Option<Closing>);

struct Closing {
    link: Arc<Link>,
    leave: Authorized<Spawning>,
    tab: TabId,
}

impl Call<'_> {
    /// Opening the tab is not yet the action that was asked for, so the call has not acted.
    pub fn disregard_acts(&self) {
        lock(&self.trail).acted = None;
    }

    pub fn stray(&self, link: &Arc<Link>, leave: &Authorized<Spawning>, tab: TabId) -> Stray {
        Stray(Some(Closing { link: link.clone(), leave: leave.clone(), tab }))
    }
}

impl Stray {
    pub fn keep(mut self) {
        self.0 = None;
    }

    pub async fn close(mut self) {
        if let Some(closing) = self.0.take() {
            closing.run().await;
        }
    }
}

impl Drop for Stray {
    fn drop(&mut self) {
        if let (Some(closing), Ok(runtime)) = (self.0.take(), tokio::runtime::Handle::try_current())
        {
            runtime.spawn(closing.run());
        }
    }
}

impl Closing {
    async fn run(self) {
        let deadline = Instant::now() + Duration::from_secs(5);
        if let Ok(located) = self.link.locate(self.tab.key(), deadline).await {
            self.link.act::<()>(self.leave.abandon(self.tab, located.tab.url), deadline).await.ok();
        }
    }
}
