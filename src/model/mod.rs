//! The things that every layer speaks of: clients, tabs, frames and URLs.

pub mod client;
pub mod tab;
pub mod web;
