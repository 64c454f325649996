//! Generates `extension/shared/wire.ts`.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};

use ts_rs::{Config, TS, TypeVisitor};

use super::mark::Mark;
use super::{FromExtension, ToExtension, command, limits, page, pdf};

#[test]
fn the_extension_has_the_current_types() {
    let mut types = Declarations {
        config: Config::new().with_large_int("number"),
        seen: HashSet::new(),
        by_name: BTreeMap::new(),
    };
    types.visit::<ToExtension>();
    types.visit::<FromExtension>();
    types.visit::<command::Tabs>();
    types.visit::<command::Located>();
    types.visit::<command::Settled>();
    types.visit::<command::Picture>();
    types.visit::<page::Content>();
    types.visit::<page::Found>();
    types.visit::<page::Resolved>();
    types.visit::<page::AgentPage>();
    types.visit::<pdf::PdfChunk>();

    let mut generated = String::from(
        "// Generated from src/wire by `UPDATE_WIRE=1 cargo test wire`. Do not edit.\n",
    );
    for (comment, name, value) in limits::ALL {
        generated += &format!("\n/**{comment} */\nexport const {name} = {value};\n");
    }
    generated += "\n/** The marks that the page script writes into text, and the host spells. */\n";
    generated += "export const MARK = {\n";
    for (mark, character) in Mark::ALL {
        let mut name = format!("{mark:?}");
        name.get_mut(..1).unwrap().make_ascii_lowercase();
        generated += &format!("  {name}: \"\\u{:X}\",\n", u32::from(*character));
    }
    generated += "} as const;\n";
    generated.extend(types.by_name.into_values());
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/extension/shared/wire.ts");
    if std::env::var_os("UPDATE_WIRE").is_some() {
        std::fs::write(path, &generated).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == generated,
        "extension/shared/wire.ts is stale: run `UPDATE_WIRE=1 cargo test wire`"
    );
}

struct Declarations {
    config: Config,
    seen: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        if T::output_path().is_some() {
            let docs = T::docs().unwrap_or_default();
            let declaration = format!("\n{docs}export {}\n", T::decl(&self.config));
            self.by_name.insert(T::ident(&self.config), declaration);
        }
        T::visit_dependencies(self);
    }
}
