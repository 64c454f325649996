//! The native host that Chrome starts, once for each profile.
//!
//! Whichever host holds the lock in the home folder is the gateway. The others relay their
//! browser's frames to it over the private socket, and try for the lock when it goes away.

mod log;
mod pipe;
mod serve;

use std::fs::{File, TryLockError};
use std::io;
use std::time::Duration;

use crate::browser::Pipe;
use crate::control::{self, Purpose};
use crate::platform::home::{self, Home};
use crate::platform::offload;

/// Runs until Chrome closes the port.
pub fn run(home: Home) -> io::Result<()> {
    home::create_private_dir(&home.run())?;
    // The socket's only protection is this folder's mode, whoever made the folder.
    std::fs::set_permissions(home.run(), std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    log::start(&home);
    let runtime = offload::runtime()?;
    let ended = runtime.block_on(async { tokio::spawn(serve_or_relay(home)).await? });
    // A read of stdin may still be blocking a thread.
    runtime.shutdown_background();
    ended.inspect_err(|error| tracing::error!(%error, "the host failed"))
}

async fn serve_or_relay(home: Home) -> io::Result<()> {
    let mut chrome = pipe::stdio();
    let lock = File::create(home.run().join("gateway.lock"))?;
    while !chrome.incoming.is_closed() {
        match lock.try_lock() {
            Ok(()) => {
                // Held until the process ends, which frees the port and the audit log with it.
                std::mem::forget(lock);
                return serve::run(home, chrome).await;
            }
            Err(TryLockError::WouldBlock) => relay(&home, &mut chrome).await.unwrap_or_default(),
            Err(TryLockError::Error(error)) => return Err(error),
        }
        tokio::time::sleep(Duration::from_millis(25)).await;
    }
    Ok(())
}

/// Relays frames until either side hangs up.
async fn relay(home: &Home, chrome: &mut Pipe) -> io::Result<()> {
    let stream = control::connect(home, Purpose::Relay)?;
    stream.set_nonblocking(true)?;
    let (reader, writer) = tokio::net::UnixStream::from_std(stream)?.into_split();
    let mut gateway = pipe::framed(reader, writer);
    tracing::info!("relaying to the host that serves");
    loop {
        let (frame, to) = tokio::select! {
            frame = chrome.incoming.recv() => (frame, &gateway.outgoing),
            frame = gateway.incoming.recv() => (frame, &chrome.outgoing),
        };
        if frame.is_none_or(|frame| to.send(frame).is_err()) {
            return Ok(());
        }
    }
}
