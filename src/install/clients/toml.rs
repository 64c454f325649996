//! Edits `mcp_servers` in a TOML file, keeping its comments and layout.

use std::fmt;

use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{Array, DocumentMut, Item, RawString, Table, Value};

use super::document::{Document, Invalid, Server};

const SERVERS: &str = "mcp_servers";

pub struct Toml(DocumentMut);

impl Toml {
    pub fn parse(text: &str) -> Result<Self, Invalid> {
        let document = toml_edit::Document::parse(text).map_err(|error| Invalid {
            offset: error.span().map_or(0, |span| span.start),
            problem: error.message().to_owned(),
        })?;
        match document.get(SERVERS).filter(|list| !list.is_table_like()) {
            Some(list) => Err(Invalid {
                offset: list.span().map_or(0, |span| span.start),
                problem: format!("{SERVERS} must be a table"),
            }),
            None => Ok(Self(document.into_mut())),
        }
    }

    /// A table for the very end of the file, so that it comes between no comment and its subject.
    fn last_table(&mut self) -> Table {
        let is_blank = self.0.to_string().trim().is_empty();
        let closing = text(Some(self.0.trailing())).to_owned();
        let gap = if is_blank { "" } else { "\n" };
        let mut table = Table::new();
        table.set_position(Some(isize::MAX));
        table.decor_mut().set_prefix(format!("{closing}{gap}"));
        self.0.set_trailing("");
        table
    }

    /// The comments above a table belong to it in the tree, but are often about something else.
    fn keep_comments_above(&mut self, removed: &Table) {
        let above = text(removed.decor().prefix());
        if !above.contains('#') {
            return;
        }
        let comments = format!("{}\n", above.trim_end());
        let mut positions = Vec::new();
        EachHeader(|table| positions.extend(table.position())).visit_document_mut(&mut self.0);
        match positions.into_iter().filter(|&at| Some(at) > removed.position()).min() {
            Some(next) => EachHeader(|table| {
                if table.position() == Some(next) {
                    let prefix = format!("{comments}{}", text(table.decor().prefix()));
                    table.decor_mut().set_prefix(prefix);
                }
            })
            .visit_document_mut(&mut self.0),
            None => self.0.set_trailing(format!("{comments}{}", text(Some(self.0.trailing())))),
        }
    }
}

impl Document for Toml {
    fn servers(&self) -> Vec<Server> {
        let list = self.0.get(SERVERS).and_then(Item::as_table_like);
        list.iter().flat_map(|list| list.iter()).map(|(name, entry)| read(name, entry)).collect()
    }

    fn set(&mut self, server: &Server) {
        let old = self.servers().into_iter().find(|old| old.name == server.name);
        let is_inline = self.0.get(SERVERS).is_some_and(Item::is_inline_table);
        let new = if old.is_none() && !is_inline { self.last_table() } else { Table::new() };
        let old = old.unwrap_or_default();

        let mut unwritten = Table::new();
        unwritten.set_implicit(true);
        let Some(list) = self.0.entry(SERVERS).or_insert(unwritten.into()).as_table_like_mut()
        else {
            return;
        };
        let new = if is_inline { new.into_inline_table().into() } else { new.into() };
        let Some(entry) = list.entry(&server.name).or_insert(new).as_table_like_mut() else {
            return;
        };
        let mut put = |key, mut value: Value| match entry.get_mut(key).and_then(Item::as_value_mut)
        {
            Some(present) => {
                *value.decor_mut() = present.decor().clone();
                *present = value;
            }
            None => drop(entry.insert(key, value.into())),
        };
        if old.command != server.command {
            put("command", server.command.as_str().into());
        }
        if old.args != server.args {
            put("args", server.args.iter().collect::<Array>().into());
        }
    }

    fn remove(&mut self, name: &str) {
        let list = self.0.get_mut(SERVERS).and_then(Item::as_table_like_mut);
        if let Some(Item::Table(removed)) = list.and_then(|list| list.remove(name)) {
            self.keep_comments_above(&removed);
        }
    }
}

impl fmt::Display for Toml {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Visits each table that is written with a header.
struct EachHeader<F: FnMut(&mut Table)>(F);

impl<F: FnMut(&mut Table)> VisitMut for EachHeader<F> {
    fn visit_table_mut(&mut self, table: &mut Table) {
        if !table.is_implicit() && !table.is_dotted() {
            self.0(table);
        }
        visit_mut::visit_table_mut(self, table);
    }
}

fn read(name: &str, entry: &Item) -> Server {
    let args = entry.get("args").and_then(Item::as_array).into_iter().flatten();
    Server {
        name: name.to_owned(),
        command: entry.get("command").and_then(Item::as_str).unwrap_or_default().to_owned(),
        args: args.filter_map(Value::as_str).map(str::to_owned).collect(),
    }
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}
