//! Handles `notifications/cancelled`, which arrives on a different connection from its call.

use std::sync::Mutex;

use rmcp::model::RequestId;
use tokio_util::sync::CancellationToken;

use crate::model::client::ClientName;
use crate::platform::sync::{OnDrop, lock};

#[derive(Default)]
pub struct Cancellations(Mutex<Vec<(ClientName, RequestId, CancellationToken)>>);

impl Cancellations {
    /// Resolves when the client cancels the request, or hangs up on it.
    pub async fn watch(&self, client: &ClientName, id: &RequestId, hung_up: &CancellationToken) {
        let token = hung_up.child_token();
        lock(&self.0).push((client.clone(), id.clone(), token.clone()));
        let _forget = OnDrop(|| {
            token.cancel();
            lock(&self.0).retain(|(_, _, token)| !token.is_cancelled());
        });
        token.cancelled().await;
    }

    /// Clients reuse ids. If two running calls have the same id, it is safer to stop both.
    pub fn cancel(&self, client: &ClientName, id: &RequestId) {
        for (_, _, token) in lock(&self.0).iter().filter(|(c, i, _)| (c, i) == (client, id)) {
            token.cancel();
        }
    }
}
