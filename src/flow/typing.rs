//! The last text typed at each host, so that text sent in pieces can still be matched.
//! It stays in memory.

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use crate::model::client::ClientName;
use crate::model::web::Host;

#[derive(Default)]
pub struct Typing {
    /// Least recently used first.
    tails: VecDeque<Tail>,
}

impl Typing {
    pub fn add(&mut self, client: &ClientName, host: &Host, field: &str, text: &str, now: Instant) {
        self.tails.retain(|tail| tail.is_fresh(now));
        for field in [Some(field), None] {
            let index = self.tails.iter().position(|tail| tail.is_for(client, host, field));
            let earlier = index.and_then(|index| self.tails.remove(index));
            let text = earlier.map_or_else(String::new, |tail| tail.text) + text;
            let start = text.ceil_char_boundary(text.len().saturating_sub(TAIL_BYTES));
            self.tails.push_back(Tail {
                client: client.clone(),
                host: host.clone(),
                field: field.map(str::to_owned),
                text: text.get(start..).unwrap_or_default().to_owned(),
                typed: now,
            });
        }
        self.tails.drain(..self.tails.len().saturating_sub(MAX_TAILS));
    }

    /// The recent typing that new text would follow: in that field, and anywhere on the host.
    pub fn tails(
        &self,
        client: &ClientName,
        host: &Host,
        field: &str,
        now: Instant,
    ) -> BTreeSet<String> {
        let fresh = self.tails.iter().filter(|tail| tail.is_fresh(now));
        fresh
            .filter(|tail| {
                tail.is_for(client, host, Some(field)) || tail.is_for(client, host, None)
            })
            .map(|tail| tail.text.clone())
            .collect()
    }
}

/// A tail, followed by the start of the new text.
pub fn join(tail: &str, text: &str) -> String {
    format!("{tail}{}", text.get(..text.floor_char_boundary(TAIL_BYTES)).unwrap_or_default())
}

/// Room for the longest phrase, encoded twice over.
const TAIL_BYTES: usize = 256;
const MAX_TAILS: usize = 256;
const KEEP_FOR: Duration = Duration::from_secs(3600);

struct Tail {
    client: ClientName,
    host: Host,
    /// Absent for the host as a whole.
    field: Option<String>,
    text: String,
    typed: Instant,
}

impl Tail {
    fn is_for(&self, client: &ClientName, host: &Host, field: Option<&str>) -> bool {
        self.client == *client && self.host == *host && self.field.as_deref() == field
    }

    fn is_fresh(&self, now: Instant) -> bool {
        now.duration_since(self.typed) < KEEP_FOR
    }
}
