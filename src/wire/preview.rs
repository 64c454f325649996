//! What an action would send or destroy. It is for the user's eyes, and never goes to a client.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Preview {
    pub rows: Vec<PreviewRow>,
    /// Of the rows' whole values, with running timers held still.
    pub digest: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct PreviewRow {
    pub kind: PreviewKind,
    /// A field's name. Empty for the other kinds.
    pub label: String,
    /// Absent for a secret field.
    pub text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PreviewKind {
    Dialog,
    Field,
    Row,
    Selected,
}
