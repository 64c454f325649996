//! How the frames of a page fit together, as each of them reports it.

use serde::Deserialize;

/// Where a frame stands in its parent, and where its own children stand.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Layout {
    /// This window's index in `parent.frames`. Absent at the top and inside a shadow tree.
    pub place: Option<u32>,
    /// The frame elements, hidden ones too: all of them, or those up to where a read stopped.
    pub slots: Vec<Slot>,
    /// How many frame elements without a place the whole document has, if `slots` has a visible one.
    pub unplaced: u32,
    /// How long the reply kept the page busy.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<u32>", optional))]
    pub busy_ms: u32,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Slot {
    /// Its window's index in `frames`. Absent inside a shadow tree.
    pub place: Option<u32>,
    /// The absolute URL that the element asks for, `about:srcdoc` or `about:blank`.
    pub src: String,
    /// A person could see it, and no `@selector` rule hides it.
    pub visible: bool,
    /// Its offset in the text of a read; otherwise 0.
    pub at: u32,
    /// Its position in the viewport, if all of it lies outside.
    pub out_of_view: Option<Position>,
}

/// In CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Position {
    pub x: i64,
    pub y: i64,
}
