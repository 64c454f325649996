//! Which hosts each client has read lately. A file keeps it across restarts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use std::{fs, io};

use crate::model::client::ClientName;
use crate::model::web::Host;
use crate::platform::home::write_atomically;

pub struct HasRead {
    path: PathBuf,
    seconds: u64,
    /// When each host was last read, in Unix seconds. The time is set a little ahead, so that most
    /// reads need no write to disk and a restart forgets nothing early.
    last_read: BTreeMap<ClientName, BTreeMap<Host, u64>>,
    unsaved: bool,
}

impl HasRead {
    pub fn open(path: PathBuf, lasts: Duration) -> Self {
        let saved = fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
        let last_read = saved.unwrap_or_else(|error| {
            if error.kind() != io::ErrorKind::NotFound {
                tracing::warn!(
                    "{} is unreadable, so hasRead starts empty: {error}",
                    path.display()
                );
            }
            BTreeMap::new()
        });
        Self { path, seconds: lasts.as_secs(), last_read, unsaved: false }
    }

    pub fn note(&mut self, client: &ClientName, host: &Host, now: SystemTime) -> io::Result<()> {
        let now = unix(now);
        let known = self.last_read.get(client).and_then(|hosts| hosts.get(host));
        if self.seconds > 0 && known.is_none_or(|&last_read| last_read < now) {
            for hosts in self.last_read.values_mut() {
                hosts.retain(|_, last_read| now < last_read.saturating_add(self.seconds));
            }
            let hosts = self.last_read.entry(client.clone()).or_default();
            if hosts.len() >= MAX_HOSTS && !hosts.contains_key(host) {
                evict_one(hosts);
            }
            hosts.insert(host.clone(), now + (self.seconds / 60).min(60));
            self.unsaved = true;
        }
        if self.unsaved {
            write_atomically(&self.path, &serde_json::to_vec(&self.last_read)?)?;
            self.unsaved = false;
        }
        Ok(())
    }

    /// One client's hosts, or everyone's.
    pub fn hosts(&self, client: Option<&ClientName>, now: SystemTime) -> BTreeSet<Host> {
        let now = unix(now);
        let clients = self.last_read.iter().filter(|(name, _)| client.is_none_or(|c| c == *name));
        clients
            .flat_map(|(_, hosts)| hosts)
            .filter(|(_, last_read)| now < last_read.saturating_add(self.seconds))
            .map(|(host, _)| host.clone())
            .collect()
    }

    pub fn clear(&mut self) -> io::Result<()> {
        self.last_read.clear();
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            result => result,
        }
    }
}

const MAX_HOSTS: usize = 1024;

/// Drops the oldest host of the site that has the most, so that a page with endless subdomains
/// cannot push the mailbox out.
fn evict_one(hosts: &mut BTreeMap<Host, u64>) {
    let mut sites = BTreeMap::<_, Vec<_>>::new();
    for (host, last_read) in hosts.iter() {
        sites.entry(host.site()).or_default().push((*last_read, host.clone()));
    }
    let largest = sites.into_values().max_by_key(Vec::len);
    if let Some((_, oldest)) = largest.into_iter().flatten().min() {
        hosts.remove(&oldest);
    }
}

fn unix(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
}
