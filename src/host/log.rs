//! Diagnostics, in a file of bounded size. Stdout is Chrome's, and stderr goes nowhere.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

use crate::platform::home::Home;

/// Opens the file for each line, so the hosts of several profiles can share it.
struct LogFile(PathBuf);

/// At this size the file is renamed to `host.log.old`, and a new one starts.
const MAX_BYTES: u64 = 1024 * 1024;

pub fn start(home: &Home) {
    let path = home.log();
    // Libraries stay silent: rmcp would log whole requests, typed text and the user's location too.
    let own = Targets::new().with_target(env!("CARGO_CRATE_NAME"), Level::INFO);
    let lines = tracing_subscriber::fmt::layer()
        .with_target(false)
        .with_writer(move || LogFile(path.clone()));
    tracing_subscriber::registry().with(lines).with(own).try_init().ok();
    // A panic's message can quote the text that it happened on.
    std::panic::set_hook(Box::new(|panic| tracing::error!(at = ?panic.location(), "panicked")));
}

impl Write for LogFile {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if fs::metadata(&self.0).is_ok_and(|file| file.len() >= MAX_BYTES) {
            fs::rename(&self.0, self.0.with_extension("log.old"))?;
        }
        OpenOptions::new().create(true).append(true).mode(0o600).open(&self.0)?.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_stays_bounded() {
        let folder = tempfile::tempdir().unwrap();
        let mut log = LogFile(folder.path().join("host.log"));
        for _ in 0..500 {
            log.write_all(&[b'x'; 10_000]).unwrap();
        }
        let sizes = fs::read_dir(folder.path())
            .unwrap()
            .map(|file| file.unwrap().metadata().unwrap().len());
        assert!(sizes.sum::<u64>() <= 2 * (MAX_BYTES + 10_000));
    }
}
