//! Installs and removes the binary, the extension, the default policies and the host manifests.
//!
//! `setup` first lists every change that it will make, then applies them in order. Each change is
//! atomic, and the order makes it safe to stop after any of them.

pub mod browsers;
mod change;
pub mod clients;
pub mod damage;
mod error;
pub mod extension;
mod manifest;
mod paths;
mod policies;
mod receipt;
mod recognize;
mod remove;
mod setup;
#[cfg(test)]
mod tests;
mod trial;

pub use self::error::InstallError;
pub use self::paths::{binary, own_profile};
pub use self::policies::{KeptPolicy, PolicyUpdate};
pub use self::receipt::Receipt;
pub use self::recognize::own_home;
pub use self::remove::{remove_files, unregister};
pub use self::setup::{Installed, Plan, install};
