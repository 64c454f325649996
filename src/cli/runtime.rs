//! Runs a command's asynchronous part.

use miette::{IntoDiagnostic, Result};

pub fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_all().build().into_diagnostic()?;
    let outcome = runtime.block_on(work);
    // A read of standard input cannot be cancelled, and must not keep the process alive.
    runtime.shutdown_background();
    outcome
}
