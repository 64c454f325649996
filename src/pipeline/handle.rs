//! The two views of a call: the gateway's, which starts and ends it, and the tool's.

use std::collections::BTreeMap;

use tokio::time::Instant;

use super::call::Call;
use super::services::Services;
use super::steps::Stage;
use crate::error::Result;
use crate::model::client::ClientName;
use crate::platform::sync::lock;
use crate::wire::command::Acted;

/// All that a tool is given. Its only methods are `read` and `act`.
pub struct Pipeline<'a> {
    pub(super) call: Call<'a>,
}

pub struct CallHandle<'a>(Pipeline<'a>);

impl<'a> CallHandle<'a> {
    /// `digest` stands for the tool and its arguments. A retry finds its prompt by it.
    pub fn start(services: &'a Services, client: ClientName, tool: &str, digest: [u8; 32]) -> Self {
        Self(Pipeline { call: Call::new(services, client, tool, digest) })
    }

    /// A call for one step of this one. It has its own record and approvals, and the same deadline.
    pub fn step(&self, tool: &str, digest: [u8; 32]) -> Self {
        let Call { services, deadline, .. } = self.0.call;
        Self(Pipeline {
            call: Call::within(services, self.client().clone(), tool, digest, deadline.for_step()),
        })
    }

    /// Counts a step's call as a step of this one, which is `unknown` until the function is called.
    pub fn begin_step(&self) -> impl FnOnce(Acted) {
        self.0.call.begin_step()
    }

    /// Fails while the policy is invalid.
    pub fn pipeline(&self) -> Result<&Pipeline<'a>> {
        self.0.call.authorizer.policies().map(|_| &self.0)
    }

    pub fn client(&self) -> &ClientName {
        self.0.call.client()
    }

    pub fn deadline(&self) -> Instant {
        self.0.call.deadline.at()
    }

    pub fn acted(&self) -> Acted {
        self.0.call.acted()
    }

    /// Closes the tab of a child agent that did not start, and writes the call's closing record.
    /// `outcome` is `ok` or an error code.
    pub async fn finish(&mut self, outcome: &str, redactions: BTreeMap<String, u32>) -> Result<()> {
        let unstarted = lock(&self.0.call.starting_agent).take();
        if let Some((spawning, tab)) = unstarted {
            self.0.call.deadline = self.0.call.deadline.for_cleanup();
            let closing = Box::pin(self.0.act_from(Stage::CloseAgent { spawning, tab }));
            tokio::time::timeout_at(self.deadline(), closing).await.ok();
        }
        self.0.call.authorizer.finish(outcome, redactions)
    }
}
