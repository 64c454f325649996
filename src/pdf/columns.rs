//! Puts a page's fragments in reading order: from the top down, and columns of prose one by one.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::fragments::Fragment;
use super::table::{Row, write_rows};

/// A line of prose is at least this many ems wide.
const MIN_PROSE_WIDTH: f64 = 9.0;
const MIN_PROSE_LINES: usize = 3;

/// Rows that have one column of prose to the left of `x`, and more to the right.
struct Gutter {
    x: f64,
    rows: RangeInclusive<usize>,
}

pub fn page_text(directions: Vec<Vec<Fragment>>) -> String {
    let mut blocks = Vec::new();
    for fragments in &directions {
        add_blocks(fragments.iter().collect(), &mut blocks);
    }
    blocks.join("\n\n")
}

fn add_blocks(fragments: Vec<&Fragment>, blocks: &mut Vec<String>) {
    let rows = rows(fragments);
    let Some(gutter) = longest_gutter(&rows) else {
        return blocks.extend((!rows.is_empty()).then(|| write_rows(&rows)));
    };
    let [mut above, mut left, mut right, mut below] = [const { Vec::new() }; 4];
    for (index, row) in rows.into_iter().enumerate() {
        for fragment in row {
            match index {
                _ if index < *gutter.rows.start() => above.push(fragment),
                _ if index > *gutter.rows.end() => below.push(fragment),
                _ if fragment.left < gutter.x => left.push(fragment),
                _ => right.push(fragment),
            }
        }
    }
    // A script that runs from right to left draws the right column first.
    let first_drawn = |side: &[&Fragment]| side.iter().map(|fragment| fragment.order).min();
    if first_drawn(&right) < first_drawn(&left) {
        std::mem::swap(&mut left, &mut right);
    }
    [above, left, right, below].into_iter().for_each(|part| add_blocks(part, blocks));
}

fn rows(mut fragments: Vec<&Fragment>) -> Vec<Row<'_>> {
    fragments.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut rows: Vec<Row<'_>> = Vec::new();
    for fragment in fragments {
        let is_level = |first: &&Fragment| {
            fragment.baseline - first.baseline < 0.45 * fragment.size.min(first.size)
        };
        match rows.last_mut().filter(|row| row.first().is_some_and(is_level)) {
            Some(row) => row.push(fragment),
            None => rows.push(vec![fragment]),
        }
    }
    rows.iter_mut().for_each(|row| row.sort_by(|a, b| a.left.total_cmp(&b.left)));
    rows
}

fn longest_gutter(rows: &[Row<'_>]) -> Option<Gutter> {
    // A gutter lies just before where lines of prose start, or just after where they end.
    let mut edges: BTreeMap<i64, usize> = BTreeMap::new();
    for fragment in rows.iter().flatten().filter(|fragment| is_prose(fragment)) {
        for edge in [fragment.left - 3.0, fragment.right + 3.0] {
            *edges.entry(edge.round() as i64).or_default() += 1;
        }
    }
    let indexed: Vec<(usize, &Row<'_>)> = rows.iter().enumerate().collect();
    let mut gutters = Vec::new();
    for x in edges.into_iter().filter(|(_, count)| *count >= 2).map(|(x, _)| x as f64) {
        let crosses = |row: &Row<'_>| row.iter().any(|each| (each.left..each.right).contains(&x));
        gutters.extend(indexed.split(|(_, row)| crosses(row)).filter_map(|run| gutter(run, x)));
    }
    gutters.into_iter().max_by_key(|gutter| gutter.rows.end() - gutter.rows.start())
}

/// A table has gutters too. But it is drawn row by row, and prose is drawn column by column.
fn gutter(run: &[(usize, &Row<'_>)], x: f64) -> Option<Gutter> {
    let mut drawn: Vec<(usize, &Fragment)> =
        run.iter().flat_map(|(index, row)| row.iter().map(|&each| (*index, each))).collect();
    drawn.sort_by_key(|(_, fragment)| fragment.order);
    let column = |is_left: bool| {
        let on_side = |(_, fragment): &(usize, &Fragment)| (fragment.left < x) == is_left;
        let streak = drawn.split(|each| !on_side(each)).max_by_key(|streak| streak.len())?;
        let (first, last) = (streak.iter().map(|e| e.0).min()?, streak.iter().map(|e| e.0).max()?);
        let prose = streak.iter().filter(|(_, fragment)| is_prose(fragment)).count();
        let side = drawn.iter().filter(|each| on_side(each)).count();
        (prose >= MIN_PROSE_LINES && streak.len() * 5 >= side * 3).then_some((first, last))
    };
    let (left, right) = (column(true)?, column(false)?);
    let side_by_side = left.0.max(right.0) < left.1.min(right.1);
    side_by_side.then(|| Gutter { x, rows: left.0.min(right.0)..=left.1.max(right.1) })
}

fn is_prose(fragment: &Fragment) -> bool {
    fragment.right - fragment.left >= MIN_PROSE_WIDTH * fragment.size
}
