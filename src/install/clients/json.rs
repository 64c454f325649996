//! Edits `mcpServers` in a JSON file, keeping its comments and layout.

use std::fmt;

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::cst::{CstInputValue, CstObject, CstObjectProp, CstRootNode};
use jsonc_parser::errors::ParseError;
use jsonc_parser::{CollectOptions, ParseOptions};

use super::document::{Document, Invalid, Server};

const SERVERS: &str = "mcpServers";

pub struct Json(CstRootNode);

impl Json {
    pub fn parse(text: &str, comments: bool, trailing_commas: bool) -> Result<Self, Invalid> {
        let options = ParseOptions {
            allow_comments: comments,
            allow_trailing_commas: trailing_commas,
            allow_loose_object_property_names: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        let invalid = |error: ParseError| Invalid {
            offset: error.range().start,
            problem: error.kind().to_string(),
        };
        // Only this kind of tree knows where each value is.
        let tree = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options);
        if let Some(root) = &tree.map_err(invalid)?.value {
            let root = object(root, "the file")?;
            once(root, SERVERS)?;
            if let Some(servers) = root.get(SERVERS) {
                let servers = object(&servers.value, SERVERS)?;
                servers.properties.iter().try_for_each(|each| once(servers, each.name.as_str()))?;
            }
        }
        CstRootNode::parse(text, &options).map(Self).map_err(invalid)
    }

    fn list(&self) -> Option<CstObject> {
        self.0.object_value()?.object_value(SERVERS)
    }
}

impl Document for Json {
    fn servers(&self) -> Vec<Server> {
        self.list().iter().flat_map(CstObject::properties).filter_map(|it| read(&it)).collect()
    }

    fn set(&mut self, server: &Server) {
        let list = self.0.object_value_or_set().object_value_or_set(SERVERS);
        let old = list.get(&server.name).and_then(|it| read(&it)).unwrap_or_default();
        let entry = list.object_value_or_set(&server.name);
        let put = |key, value: CstInputValue| match entry.get(key) {
            Some(property) => property.set_value(value),
            None => drop(entry.append(key, value)),
        };
        if old.command != server.command {
            put("command", server.command.as_str().into());
        }
        if old.args != server.args {
            put("args", server.args.clone().into());
        }
    }

    fn remove(&mut self, name: &str) {
        if let Some(entry) = self.list().and_then(|list| list.get(name)) {
            entry.remove();
        }
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn read(property: &CstObjectProp) -> Option<Server> {
    let entry = property.value()?.to_serde_value()?;
    let field = |key| entry.get(key).cloned().unwrap_or_default();
    Some(Server {
        name: property.name()?.decoded_value().ok()?,
        command: serde_json::from_value(field("command")).unwrap_or_default(),
        args: serde_json::from_value(field("args")).unwrap_or_default(),
    })
}

fn object<'a>(value: &'a Value<'a>, what: &str) -> Result<&'a Object<'a>, Invalid> {
    let problem = format!("{what} must be an object, in braces");
    value.as_object().ok_or(Invalid { offset: value.start(), problem })
}

/// A client reads the last of two equal keys, and an edit would go to the first.
fn once(object: &Object<'_>, key: &str) -> Result<(), Invalid> {
    match object.properties.iter().filter(|each| each.name.as_str() == key).nth(1) {
        Some(again) => {
            Err(Invalid { offset: again.start(), problem: format!("{key:?} is set twice") })
        }
        None => Ok(()),
    }
}
