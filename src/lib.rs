//! A security gateway between MCP clients and the tabs open in the user's own Chrome.
//!
//! The product is the `chrome-browser-mcp` command; this library is its body, and exports only
//! its entry point.

#![cfg_attr(not(feature = "host"), allow(dead_code, unused_imports, reason = "the host uses them"))]

mod catalog;
mod model;
mod sanitize;
mod selector;
mod wire;

#[cfg(feature = "host")]
mod audit;
#[cfg(feature = "host")]
mod authorize;
#[cfg(feature = "host")]
mod browser;
#[cfg(feature = "host")]
mod cli;
#[cfg(feature = "host")]
mod control;
#[cfg(feature = "host")]
mod error;
#[cfg(feature = "host")]
mod flow;
#[cfg(feature = "host")]
mod gateway;
#[cfg(feature = "host")]
mod host;
#[cfg(feature = "host")]
mod install;
#[cfg(feature = "host")]
mod mcp;
#[cfg(feature = "host")]
mod pdf;
#[cfg(feature = "host")]
mod pipeline;
#[cfg(feature = "host")]
mod platform;
#[cfg(feature = "host")]
mod policy;
#[cfg(feature = "host")]
mod relay;
#[cfg(feature = "host")]
mod tools;

#[cfg(any(test, feature = "internals"))]
#[doc(hidden)]
pub mod internals;

#[cfg(feature = "host")]
pub use self::cli::main;

/// The one version of host and extension.
#[cfg(feature = "host")]
const VERSION: &str = env!("CARGO_PKG_VERSION");
