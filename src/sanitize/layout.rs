//! Gives an excerpt the layout that its text has in a read, since layout can label a secret.
//!
//! An element's name is one line. Where a read would start a line or a cell, the page script writes
//! [`LINE_BREAK`], or a `|` beside [`CELL_SPACE`]. Detectors see a read's layout in their plain view,
//! and the client sees a space.

use super::detect::columns::Column;

const LINE_BREAK: char = '\u{2028}';
const CELL_SPACE: char = '\u{2000}';

/// The text before an excerpt, with a header row above the excerpt's cell. `None` if the headings
/// label nothing.
pub fn under_headings(before: &str, headings: &[Vec<String>], text: &str) -> Option<String> {
    let column_of = |cells: &Vec<String>| cells.iter().filter_map(|cell| Column::of(cell)).min();
    let mut columns: Vec<_> = headings.iter().map(column_of).collect();
    let widest = columns.iter().flatten().min().copied()?;
    if !text.contains(CELL_SPACE) {
        columns = vec![Some(widest)];
    }
    let header: Vec<_> = columns.iter().map(|column| column.map_or("", Column::heading)).collect();
    // The cell to the left stays beside it, because that may be a label too.
    let (earlier, own) = before.rsplit_once("| ").unwrap_or(("", before));
    let left = earlier.rsplit(['|', '\n']).next().unwrap_or_default().trim();
    Some(format!("{earlier} |\n\n| | {} |\n| {left} | {own}", header.join(" | ")))
}

/// Turns the page script's breaks into single spaces.
pub fn flatten(text: String) -> String {
    if !text.contains([LINE_BREAK, CELL_SPACE]) {
        return text;
    }
    let pieces = text.split([LINE_BREAK, CELL_SPACE]);
    pieces.filter(|piece| !matches!(*piece, "" | "|")).collect::<Vec<_>>().join(" ")
}
