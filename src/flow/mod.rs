//! What each client has been shown, and where it is about to send it: Cedar's `context.hasRead`
//! and `context.carries`.

mod common;
mod decode;
mod extract;
mod fingerprint;
mod has_read;
mod memory;
mod stream;
#[cfg(test)]
mod tests;
mod typing;

use std::collections::BTreeSet;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use percent_encoding::percent_decode_str;
use url::Position;

use self::extract::Extract;
use self::fingerprint::Key;
use self::has_read::HasRead;
use self::memory::{Match, Memory};
use self::stream::Stream;
use self::typing::Typing;
use crate::model::client::ClientName;
use crate::model::web::{Host, WebUrl};
use crate::platform::home::Home;

pub struct Flows {
    key: Key,
    has_read: Mutex<HasRead>,
    memory: Mutex<Memory>,
    typing: Mutex<Typing>,
}

impl Flows {
    pub fn open(home: &Home, has_read_for: Duration) -> Self {
        Self {
            key: Key::random(),
            has_read: Mutex::new(HasRead::open(home.run().join("has-read.json"), has_read_for)),
            memory: Mutex::new(Memory::new(has_read_for)),
            typing: Mutex::default(),
        }
    }

    /// The client was shown a page, frame or element of this host. On an error the fact holds
    /// in memory, but would not survive a restart.
    pub fn saw_page(&self, client: &ClientName, host: &Host) -> io::Result<()> {
        lock(&self.has_read).note(client, host, SystemTime::now())
    }

    /// The client was shown this text.
    pub fn saw_text(&self, client: &ClientName, host: &Host, text: &str) {
        self.remember(client, host, &Extract::of_text(&self.key, text));
    }

    /// The client was shown this title. A title can match even if it is too short to be a phrase.
    pub fn saw_title(&self, client: &ClientName, host: &Host, title: &str) {
        self.remember(client, host, &Extract::of_title(&self.key, title));
    }

    /// The host gave the client this URL. Opening exactly this URL carries nothing, but its parts
    /// count as that host's text.
    pub fn saw_link(&self, client: &ClientName, host: &Host, url: &str) {
        let Ok(url) = url::Url::parse(url) else { return self.saw_text(client, host, url) };
        let parts = percent_decode_str(&url[Position::BeforePath..]).decode_utf8_lossy();
        let mut extract = Extract::of_text(&self.key, &parts);
        extract.phrases.push(self.key.exact(url.as_str()));
        self.remember(client, host, &extract);
    }

    /// The hosts whose text would be sent by typing this. That includes text that it completes,
    /// together with recent typing in the same field or elsewhere on the destination.
    pub fn typed(
        &self,
        client: &ClientName,
        destination: &Host,
        field: &str,
        text: &str,
    ) -> BTreeSet<Host> {
        let mut found = self.matches(client, destination, text);
        let tails = lock(&self.typing).tails(client, destination, field, Instant::now());
        for tail in tails {
            // A match that lies wholly in the earlier typing was decided then.
            let old = self.matches(client, destination, &tail);
            let joined = self.matches(client, destination, &typing::join(&tail, text));
            found.extend(joined.difference(&old).cloned());
        }
        found.into_iter().map(|found| found.source).collect()
    }

    /// Records that the text was typed.
    pub fn sent(&self, client: &ClientName, destination: &Host, field: &str, text: &str) {
        lock(&self.typing).add(client, destination, field, text, Instant::now());
    }

    /// The hosts whose text is in the URL's subdomain labels, path, query or fragment.
    pub fn carried_by_url(&self, client: &ClientName, url: &WebUrl) -> BTreeSet<Host> {
        let destination = url.origin().host();
        let labels = destination.as_str().strip_suffix(destination.site().as_str());
        let text =
            format!("{}{}", labels.unwrap_or_default(), &url.as_url()[Position::BeforePath..]);
        let mut found = self.matches(client, destination, &text);
        if !found.is_empty() {
            lock(&self.memory).exempt_link(client, self.key.exact(url.as_str()), &mut found);
        }
        found.into_iter().map(|found| found.source).collect()
    }

    pub fn has_read(&self, client: &ClientName, except: Option<&Host>) -> BTreeSet<Host> {
        let mut hosts = lock(&self.has_read).hosts(Some(client), SystemTime::now());
        hosts.retain(|host| Some(host) != except);
        hosts
    }

    /// What any client has read.
    pub fn all_read(&self) -> BTreeSet<Host> {
        lock(&self.has_read).hosts(None, SystemTime::now())
    }

    /// Clears everything, for every client.
    pub fn forget(&self) -> io::Result<()> {
        lock(&self.memory).clear();
        *lock(&self.typing) = Typing::default();
        lock(&self.has_read).clear()
    }

    fn remember(&self, client: &ClientName, host: &Host, extract: &Extract) {
        lock(&self.memory).add(client, host, extract, Instant::now());
    }

    fn matches(&self, client: &ClientName, destination: &Host, text: &str) -> BTreeSet<Match> {
        if !lock(&self.memory).has_sources(client, destination) {
            return BTreeSet::new();
        }
        let Some(decodings) = decode::decodings(text) else {
            return lock(&self.memory).every_source(client, destination);
        };
        let mut found = BTreeSet::new();
        for decoded in decodings {
            for fingerprints in Stream::new(&self.key, &decoded).every_window() {
                lock(&self.memory).find(client, destination, &fingerprints, &mut found);
            }
        }
        found
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
