//! Refs such as `@e12`, each bound to an element as one client was shown it.
//!
//! The host numbers them, and only for what it shows: were a page script to number what it
//! finds, the gaps would tell of matches that redaction had discarded.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use crate::model::client::ClientName;
use crate::model::tab::TabId;
use crate::platform::counter::Counter;
use crate::platform::home::Home;
use crate::platform::sync::lock;
use crate::wire::page::Handle;

pub struct Refs {
    numbers: Counter,
    table: Mutex<Table>,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Referent {
    pub client: ClientName,
    pub tab: TabId,
    pub document: String,
    pub handle: Handle,
}

#[derive(Default)]
struct Table {
    by_number: BTreeMap<u32, Arc<Referent>>,
    by_referent: HashMap<Arc<Referent>, u32>,
}

/// Past this many, the oldest are forgotten.
const MAX_REFS: usize = 10_000;

impl Refs {
    pub fn new(home: &Home) -> Self {
        Self { numbers: Counter::new(home.run().join("refs"), 500), table: Mutex::default() }
    }

    /// An element that has not changed keeps its ref.
    pub fn name(&self, referent: Referent) -> u32 {
        let mut table = lock(&self.table);
        let number = table.by_referent.get(&referent).copied().unwrap_or_else(|| {
            let (number, referent) = (self.numbers.next(), Arc::new(referent));
            table.by_number.insert(number, referent.clone());
            table.by_referent.insert(referent, number);
            number
        });
        if table.by_number.len() > MAX_REFS
            && let Some((_, oldest)) = table.by_number.pop_first()
        {
            table.by_referent.remove(&oldest);
        }
        number
    }

    pub fn get(&self, number: u32, client: &ClientName, tab: TabId) -> Option<Arc<Referent>> {
        let referent = lock(&self.table).by_number.get(&number).cloned()?;
        (&referent.client == client && referent.tab == tab).then_some(referent)
    }
}

/// The number, if the target is written as a ref.
pub fn number(target: &str) -> Option<u32> {
    target.trim().strip_prefix("@e")?.parse().ok()
}
