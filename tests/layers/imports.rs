//! Finds which source files use items of which others. Code under `cfg(test)` does not count.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, ItemMod, ItemUse, UseTree, Visibility};

/// For each file's module path, the files that define what it uses. The crate's root is "".
pub type Graph = BTreeMap<String, BTreeSet<String>>;

type Segments = Vec<String>;

#[derive(Default)]
struct File {
    children: Vec<String>,
    /// What `use` brings into scope, by name.
    imported: BTreeMap<String, Segments>,
    /// The paths in private imports and in code. A re-export is no use.
    used: Vec<Segments>,
}

type Files = BTreeMap<Segments, File>;

pub fn import_graph(root: &Path) -> Graph {
    let mut files = Files::new();
    load(root, root.parent().unwrap(), Vec::new(), &mut files);
    let uses = |module: &Segments, file: &File| {
        let defining = file.used.iter().filter_map(|path| resolve(&files, module, path));
        defining.filter(|other| other != module).map(|other| other.join("::")).collect()
    };
    files.iter().map(|(module, file)| (module.join("::"), uses(module, file))).collect()
}

fn load(path: &Path, folder: &Path, module: Segments, files: &mut Files) {
    let mut file = File::default();
    file.visit_file(&syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap());
    for child in &file.children {
        let (inner, flat) = (folder.join(child), folder.join(format!("{child}.rs")));
        let path = if flat.exists() { flat } else { inner.join("mod.rs") };
        load(&path, &inner, module.iter().chain([child]).cloned().collect(), files);
    }
    files.insert(module, file);
}

/// The file that defines the item. `None` for another crate's item, and for a module as a whole.
fn resolve(files: &Files, module: &[String], path: &[String]) -> Option<Segments> {
    let ((first, rest), file) = (path.split_first()?, &files[module]);
    match first.as_str() {
        "crate" => resolve(files, &[], rest),
        "self" => resolve(files, module, rest),
        "super" => resolve(files, module.split_last()?.1, rest),
        _ if file.children.contains(first)
            && (!rest.is_empty() || !file.imported.contains_key(first)) =>
        {
            resolve(files, &[module, &path[..1]].concat(), rest)
        }
        _ => match file.imported.get(first) {
            Some(target) if ["crate", "self", "super"].contains(&target[0].as_str()) => {
                resolve(files, module, &[target, rest].concat())
            }
            Some(_) => None,
            None => Some(module.to_vec()),
        },
    }
}

impl File {
    fn import(&mut self, mut prefix: Segments, tree: &UseTree, is_use: bool) {
        let (item, name) = match tree {
            UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                return self.import(prefix, &path.tree, is_use);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.import(prefix.clone(), tree, is_use));
            }
            UseTree::Name(name) if name.ident == "self" => {
                ("self".into(), prefix.last().unwrap().clone())
            }
            UseTree::Name(name) => (name.ident.to_string(), name.ident.to_string()),
            UseTree::Rename(rename) => (rename.ident.to_string(), rename.rename.to_string()),
            UseTree::Glob(_) => ("*".to_owned(), "*".to_owned()),
        };
        prefix.push(item);
        self.used.extend(is_use.then(|| prefix.clone()));
        self.imported.insert(name, prefix);
    }
}

impl Visit<'_> for File {
    fn visit_item_mod(&mut self, item: &ItemMod) {
        match (is_for_tests(&item.attrs), &item.content) {
            (true, _) => {}
            (false, None) => self.children.push(item.ident.to_string()),
            (false, Some(_)) => visit::visit_item_mod(self, item),
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        if !is_for_tests(&item.attrs) {
            self.import(Vec::new(), &item.tree, matches!(item.vis, Visibility::Inherited));
        }
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.used.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().filter(|attribute| attribute.path().is_ident("cfg")).any(|attribute| {
        attribute.parse_args::<syn::Ident>().is_ok_and(|name| name == "test" || name == "bypass")
    })
}
