//! Installs and removes the binary, the extension, the default policies and the host manifests.
//!
//! `setup` first lists every change that it will make, then applies them in order. Each change is
//! atomic, and the order makes it safe to stop after any of them.

pub mod browsers;
mod change;
mod error;
pub mod extension;
mod manifest;
mod paths;
mod policies;
mod receipt;
mod remove;
mod setup;
#[cfg(test)]
mod tests;
mod trial;

pub use self::paths::{binary, own_home, own_profile};
pub use self::policies::{
    is_unfinished, {KeptPolicy, PolicyUpdate},
};
pub use self::receipt::Receipt;
pub use self::remove::{remove_files, unregister};
pub use self::setup::{Installed, Plan, install, is_registered};
