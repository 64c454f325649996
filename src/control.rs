//! The gateway's private socket, by which commands and other profiles' hosts reach it.
//!
//! It is in a folder that only the user can enter. A caller sends one line, a [`Purpose`];
//! what follows depends on it. Any two versions must understand each other here.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::model::client::ClientName;
use crate::platform::home::Home;
use crate::wire::ui::Problem;

pub const SOCKET: &str = "gateway.sock";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    /// Another profile's host: native-messaging frames follow, both ways.
    Relay,
    /// Answered with a [`Report`] on one line.
    Report,
    /// As `Report`; then every extension is told to reload, which restarts its host.
    Reload,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub version: String,
    pub pid: u32,
    /// The MCP endpoint's URL, while it is being served.
    pub endpoint: Option<String>,
    /// A foreign program on the port, a bad config or policy, a stale extension.
    pub problems: Vec<Problem>,
    pub paused: bool,
    pub policy_dir: String,
    pub browsers: Vec<BrowserReport>,
    /// When each client last reached the endpoint, in milliseconds since the Unix epoch.
    pub last_contact: BTreeMap<ClientName, u64>,
    /// When each last called a tool, which a start-up probe does not. Absent before 0.4.0.
    pub last_call: Option<BTreeMap<ClientName, u64>>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BrowserReport {
    pub profile: String,
    pub extension_id: String,
    pub extension_version: String,
}

/// Fails if no gateway runs from this home folder.
pub fn ask(home: &Home, purpose: Purpose) -> io::Result<Report> {
    let stream = connect(home, purpose)?;
    stream.set_read_timeout(Some(Duration::from_secs(10)))?;
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

pub fn connect(home: &Home, purpose: Purpose) -> io::Result<UnixStream> {
    let mut stream = at_socket(home, |path| UnixStream::connect(path))?;
    stream.write_all(format!("{}\n", serde_json::to_string(&purpose)?).as_bytes())?;
    Ok(stream)
}

/// Binds or connects to the socket. Its address must fit in about 100 bytes, so a deep home
/// folder is reached through a short-lived link.
pub fn at_socket<T>(home: &Home, open: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
    let path = home.run().join(SOCKET);
    if path.as_os_str().len() < 100 {
        return open(&path);
    }
    let shortcut = tempfile::tempdir_in("/tmp")?;
    let link = shortcut.path().join("run");
    std::os::unix::fs::symlink(home.run(), &link)?;
    open(&link.join(SOCKET))
}
