//! The tree that the depths of a view's rows describe.

use std::ops::Range;

use rcc_view::Row;

/// The parent of each row. Trees can be as deep as their input is long, so nothing here recurses.
pub fn parents(rows: &[Row]) -> Vec<Option<usize>> {
    let mut open: Vec<usize> = Vec::new();
    let parent_of = |(index, row): (usize, &Row)| {
        while open.pop_if(|&mut above| rows[above].depth >= row.depth).is_some() {}
        let parent = open.last().copied();
        open.push(index);
        parent
    };
    rows.iter().enumerate().map(parent_of).collect()
}

/// The rows below `root`, at any depth.
pub fn descendants(rows: &[Row], root: usize) -> Range<usize> {
    let count = rows[root + 1..].iter().take_while(|row| row.depth > rows[root].depth).count();
    root + 1..root + 1 + count
}
