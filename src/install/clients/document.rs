//! A client's list of servers, whatever the file's syntax.

use std::fmt::Display;

#[derive(Clone, Copy, Debug)]
pub enum Syntax {
    Json { comments: bool, trailing_commas: bool },
    Toml,
}

/// The parts of a server's entry that `connect` reads and writes. The rest is the user's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Server {
    pub name: String,
    /// Empty for a server that is reached by a URL.
    pub command: String,
    pub args: Vec<String>,
}

/// Why a text is not a list of servers.
#[derive(Debug)]
pub struct Invalid {
    /// In bytes from the start of the text.
    pub offset: usize,
    pub problem: String,
}

/// Prints as the text that it was parsed from, with only the edits changed.
pub trait Document: Display {
    fn servers(&self) -> Vec<Server>;
    /// Adds the entry, or changes whichever of its command and arguments differ.
    fn set(&mut self, server: &Server);
    fn remove(&mut self, name: &str);
}
