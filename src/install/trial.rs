//! Tries new default rules against the user's own rules and tests, before they are installed.

use std::collections::{BTreeMap, BTreeSet};

use crate::platform::home::Home;
use crate::policy::check;

/// Takes the files out of `replaced` that would make the policy invalid or fail one of the user's
/// tests, and gives each with the reason.
pub fn withhold(
    home: &Home,
    replaced: &mut BTreeMap<String, String>,
    retired: &BTreeSet<String>,
) -> BTreeMap<String, String> {
    let faults = |names: &[&String]| -> BTreeSet<String> {
        let new =
            replaced.iter().filter(|(name, _)| !name.ends_with(".cedar") || names.contains(name));
        let new = new.map(|(name, text)| (name.clone(), Some(text.as_str())));
        let files = new.chain(retired.iter().map(|name| (name.clone(), None))).collect();
        check::trial(home, &home.policies(), &files).iter().map(ToString::to_string).collect()
    };
    let rules: Vec<&String> = replaced.keys().filter(|name| name.ends_with(".cedar")).collect();
    if rules.is_empty() {
        return BTreeMap::new();
    }
    // What is broken already is not the update's doing.
    let known = faults(&[]);
    if faults(&rules).is_subset(&known) {
        return BTreeMap::new();
    }
    let (mut taken, mut withheld) = (Vec::new(), BTreeMap::new());
    for name in rules {
        taken.push(name);
        if let Some(fault) = faults(&taken).difference(&known).next() {
            withheld.insert(name.clone(), fault.clone());
            taken.pop();
        }
    }
    replaced.retain(|name, _| !withheld.contains_key(name));
    withheld
}
