//! Writes rows as lines. Rows whose fragments line up become a table, where each keeps its column.

use std::ops::Range;

use super::fragments::Fragment;

/// The fragments on one baseline, from left to right.
pub type Row<'a> = Vec<&'a Fragment>;

struct Line {
    cells: Vec<Cell>,
    baseline: f64,
    size: f64,
}

struct Cell {
    text: String,
    span: Range<f64>,
}

/// Distances between baselines, in ems: what starts a paragraph, and what ends a table.
const PARAGRAPH_GAP: f64 = 1.7;
const TABLE_GAP: f64 = 4.0;

pub fn write_rows(rows: &[Row<'_>]) -> String {
    let lines: Vec<Line> = rows.iter().filter_map(line).collect();
    let (mut text, mut rest, mut above) = (String::new(), lines.as_slice(), None);
    while let Some(first) = rest.first() {
        let (count, columns) = table_at(rest);
        let (block, later) = rest.split_at(count);
        if above.is_some_and(|above| first.distance_from(above) > PARAGRAPH_GAP) {
            text.push('\n');
        }
        for line in block {
            text += &line.write(&columns);
            text.push('\n');
        }
        (rest, above) = (later, block.last());
    }
    text.trim_end().to_owned()
}

fn line(row: &Row<'_>) -> Option<Line> {
    let mut cells: Vec<Cell> = Vec::new();
    for fragment in row {
        let is_first = cells.len() == 1;
        let gap = cells.last().map_or(0.0, |last| (fragment.left - last.span.end) / fragment.size);
        // A word can be drawn in pieces, and a list's marker apart from its item.
        let joins = |last: &&mut Cell| {
            gap < 0.2 || is_first && gap < 2.5 && row.len() == 2 && is_marker(&last.text)
        };
        match cells.last_mut().filter(joins) {
            Some(last) => {
                last.text += if gap.abs() < 0.1 { "" } else { " " };
                last.text += &fragment.text;
                last.span.end = last.span.end.max(fragment.right);
            }
            None => cells
                .push(Cell { text: fragment.text.clone(), span: fragment.left..fragment.right }),
        }
    }
    row.first().map(|first| Line { cells, baseline: first.baseline, size: first.size })
}

fn is_marker(text: &str) -> bool {
    match text.chars().count() {
        1 => !text.contains(char::is_alphanumeric),
        count => count <= 4 && text.ends_with(['.', ')']),
    }
}

/// How many of the lines form a table with the first, and its columns. Plain text is one line.
fn table_at(lines: &[Line]) -> (usize, Vec<Range<f64>>) {
    let Some(first) = lines.first().filter(|first| first.cells.len() > 1) else {
        return (1, Vec::new());
    };
    let mut columns: Vec<Range<f64>> = first.cells.iter().map(|cell| cell.span.clone()).collect();
    let (mut count, mut widened) = (1, columns.clone());
    for ((above, line), seen) in lines.iter().zip(lines.iter().skip(1)).zip(2..) {
        if line.distance_from(above) > TABLE_GAP || !line.fit_into(&mut widened) {
            break;
        }
        // Lines in the first column alone belong to the table only if it goes on below them.
        if line.cells.iter().any(|cell| column_of(cell, &widened) > 0) {
            (count, columns) = (seen, widened.clone());
        }
    }
    (count, join_headings(columns, lines.split_at(count).0))
}

/// A heading at the left of its column need not overlap the numbers at the right of it. So a column
/// with nothing but a heading is joined with a neighbour that lacks one.
fn join_headings(columns: Vec<Range<f64>>, lines: &[Line]) -> Vec<Range<f64>> {
    let Some((head, body)) = lines.split_first() else { return columns };
    let uses =
        |line: &Line, index| line.cells.iter().any(|cell| column_of(cell, &columns) == index);
    let mut joined: Vec<(Range<f64>, (bool, bool))> = Vec::new();
    for (index, column) in columns.iter().enumerate() {
        let used = (uses(head, index), body.iter().any(|line| uses(line, index)));
        match joined.last_mut() {
            Some((last, was @ (true, false))) if used == (false, true) => {
                (last.end, *was) = (column.end, (true, true));
            }
            _ => joined.push((column.clone(), used)),
        }
    }
    joined.into_iter().map(|(column, _)| column).collect()
}

/// The first column that the cell reaches into, or else where its own would go.
fn column_of(cell: &Cell, columns: &[Range<f64>]) -> usize {
    columns.partition_point(|column| column.end <= cell.span.start)
}

impl Line {
    fn distance_from(&self, above: &Self) -> f64 {
        (self.baseline - above.baseline) / self.size.min(above.size)
    }

    /// Widens or adds columns for the cells. False if the line has another shape than the table.
    fn fit_into(&self, columns: &mut Vec<Range<f64>>) -> bool {
        let mut taken = None;
        for cell in &self.cells {
            let index = column_of(cell, columns);
            let reached =
                columns.iter().skip(index).take_while(|each| each.start < cell.span.end).count();
            match (reached, columns.get_mut(index)) {
                _ if taken.replace(index) == Some(index) => return false,
                (0, _) => columns.insert(index, cell.span.clone()),
                (1, Some(column)) => {
                    *column = column.start.min(cell.span.start)..column.end.max(cell.span.end);
                }
                // A cell may span columns, but a line that is one such cell is prose.
                _ if self.cells.len() == 1 => return false,
                _ => {}
            }
        }
        true
    }

    fn write(&self, columns: &[Range<f64>]) -> String {
        if columns.is_empty() {
            return self.cells.iter().map(|cell| cell.text.as_str()).collect();
        }
        let mut text = String::from("|");
        for index in 0..columns.len() {
            for cell in self.cells.iter().filter(|cell| column_of(cell, columns) == index) {
                text.extend([" ", &cell.text.replace('|', "\\|")]);
            }
            text += " |";
        }
        text
    }
}
