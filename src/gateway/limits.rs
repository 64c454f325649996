//! How fast, and how many at once, each client may call.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::error::{Code, ToolError};
use crate::model::client::ClientName;
use crate::platform::sync::lock;

pub struct Limits {
    per_second: f64,
    clients: Mutex<HashMap<ClientName, Budget>>,
}

#[derive(Debug)]
pub struct Refusal {
    pub error: ToolError,
    /// No call of this client was refused in the second before.
    pub first_in_a_while: bool,
}

struct Budget {
    calls: f64,
    refilled: Instant,
    running: Arc<Semaphore>,
    reported: Option<Instant>,
}

const MAX_RUNNING: usize = 32;

impl Limits {
    pub fn new(per_second: NonZeroU32) -> Self {
        Self { per_second: per_second.get().into(), clients: Mutex::default() }
    }

    /// The call counts as running until the permit is dropped.
    pub fn admit(&self, client: &ClientName) -> Result<OwnedSemaphorePermit, Refusal> {
        let (now, burst) = (Instant::now(), 2.0 * self.per_second);
        let mut clients = lock(&self.clients);
        let budget = clients.entry(client.clone()).or_insert_with(|| Budget {
            calls: burst,
            refilled: now,
            running: Semaphore::new(MAX_RUNNING).into(),
            reported: None,
        });
        let earned = now.duration_since(budget.refilled).as_secs_f64() * self.per_second;
        (budget.calls, budget.refilled) = ((budget.calls + earned).min(burst), now);

        let message = match budget.running.clone().try_acquire_owned() {
            Ok(permit) if budget.calls >= 1.0 => {
                budget.calls -= 1.0;
                return Ok(permit);
            }
            Ok(_) => format!("More than {} calls a second. Slow down.", self.per_second),
            Err(_) => {
                format!("{MAX_RUNNING} of your calls are running already. Wait for one to end.")
            }
        };
        let first_in_a_while = budget.reported.is_none_or(|at| now - at >= Duration::from_secs(1));
        if first_in_a_while {
            budget.reported = Some(now);
        }
        Err(Refusal { error: Code::Busy.because(message), first_in_a_while })
    }
}
