//! Imports point downwards: through the layers below, and never in a circle between files.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test may panic")]

mod imports;

use std::collections::BTreeSet;
use std::path::Path;

use self::imports::{Graph, import_graph};

/// A module may import only from those after it.
const LAYERS: &[&str] = &[
    "internals",
    "cli",
    "install",
    "relay",
    "host",
    "mcp",
    "gateway",
    "control",
    "tools",
    "pipeline",
    "browser",
    "authorize",
    "audit",
    "policy",
    "error",
    "flow",
    "pdf",
    "selector",
    "sanitize",
    "catalog",
    "platform",
    "model",
    "wire",
];

/// All that a tool may import. The browser and the authorizer are not among it.
const FOR_TOOLS: &[&str] = &["tools", "pipeline", "error", "sanitize", "catalog", "model", "wire"];

fn graph() -> Graph {
    import_graph(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/lib.rs"))
}

fn layer(module: &str) -> &str {
    module.split("::").next().unwrap()
}

fn upward_imports(graph: &Graph) -> Vec<String> {
    let rank = |module| LAYERS.iter().position(|name| *name == layer(module));
    let allowed = |from, to| match (rank(from), rank(to)) {
        (Some(upper), Some(lower)) => {
            upper <= lower && (layer(from) != "tools" || FOR_TOOLS.contains(&layer(to)))
        }
        _ => false,
    };
    let edges = graph.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to)));
    let refused = edges.filter(|(from, to)| !to.is_empty() && !allowed(from, to));
    refused.map(|(from, to)| format!("{from} -> {to}")).collect()
}

/// The imports that are part of a circle.
fn circular_imports(graph: &Graph) -> Vec<String> {
    let leads_to = |start: &String, goal: &String| {
        let (mut seen, mut stack) = (BTreeSet::new(), vec![start]);
        while let Some(module) = stack.pop() {
            stack.extend(graph[module].iter().filter(|next| seen.insert(*next)));
        }
        seen.contains(goal)
    };
    let edges = graph.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to)));
    edges
        .filter(|(from, to)| leads_to(to, from))
        .map(|(from, to)| format!("{from} -> {to}"))
        .collect()
}

#[test]
fn no_module_imports_from_a_layer_above_it() {
    assert_eq!(upward_imports(&graph()), [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(circular_imports(&graph()), [""; 0]);
}

#[test]
fn both_checks_see_through_re_exports_and_inline_paths() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("wire")).unwrap();
    for (name, text) in [
        ("lib.rs", "mod model; mod wire;"),
        ("model.rs", "use crate::wire::{Frame as F}; pub struct Tab(F);"),
        ("wire/mod.rs", "mod frame; pub use self::frame::Frame;"),
        ("wire/frame.rs", "pub struct Frame(Box<super::super::model::Tab>);"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let graph = import_graph(&folder.path().join("lib.rs"));
    assert_eq!(upward_imports(&graph), ["wire::frame -> model"]);
    assert_eq!(circular_imports(&graph), ["model -> wire::frame", "wire::frame -> model"]);
}
