//! Keeps a call that handles much text from holding up the others.
//!
//! The host runs every call on one thread, since handing a small call between threads costs more
//! than it saves. Once a call has taken in enough to keep a thread busy, the others move to a new one.

use std::cell::Cell;
use std::future::poll_fn;
use std::io;
use std::pin::pin;

use tokio::runtime::{Builder, Runtime};
use tokio::task::{block_in_place, yield_now};

/// In bytes. Sanitizing or searching this much can take a tenth of a second.
const LARGE: usize = 256 << 10;

tokio::task_local! {
    static BYTES_SEEN: Cell<usize>;
}

pub fn runtime() -> io::Result<Runtime> {
    Builder::new_multi_thread().worker_threads(1).enable_all().build()
}

/// Runs a call, in a task of [`runtime`].
pub async fn when_large<T>(call: impl Future<Output = T>) -> T {
    let mut call = pin!(call);
    let polling = poll_fn(|context| match BYTES_SEEN.with(Cell::get) {
        ..LARGE => call.as_mut().poll(context),
        _ => block_in_place(|| call.as_mut().poll(context)),
    });
    BYTES_SEEN.scope(Cell::new(0), polling).await
}

/// Notes that the present call, if there is one, is about to work on this many more bytes.
pub async fn count_bytes(bytes: usize) {
    let crossed = BYTES_SEEN.try_with(|seen| {
        let before = seen.replace(seen.get().saturating_add(bytes));
        before < LARGE && seen.get() >= LARGE
    });
    if crossed.unwrap_or(false) {
        yield_now().await;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    #[test]
    fn other_tasks_run_while_a_large_call_keeps_its_thread() {
        let runtime = runtime().unwrap();
        let large = runtime.spawn(when_large(async {
            count_bytes(LARGE / 2).await;
            count_bytes(LARGE / 2).await;
            let (sender, receiver) = mpsc::channel();
            tokio::spawn(async move { sender.send(()) });
            receiver.recv_timeout(Duration::from_secs(20))
        }));
        assert_eq!(runtime.block_on(large).unwrap(), Ok(()));
    }
}
