//! Registers the gateway in an MCP client's own configuration, and takes it out again.

pub(super) mod client;
mod config_file;
mod document;
mod json;
mod register;
mod toml;

pub use self::client::Client;
pub use self::register::{Request, connect, disconnect, is_connected, snippet};
