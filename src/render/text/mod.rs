//! Views as text for a terminal or a slide.

mod columns;
mod line;
mod margin;

use std::io::{self, Write};

use rcc_view::{Row, Style, View};

use super::{Colour, Units, printable};
use columns::Columns;
pub(crate) use line::{Line, Part};
use margin::Margin;

const GAP: usize = 2;
/// The width of each level of a [`Margin`].
const INDENT: usize = 2;

/// Writes a view under its title. `when_empty` stands for the rows if there are none.
pub fn write(out: &mut dyn Write, view: &View, when_empty: &str, units: &Units, colour: Colour) -> io::Result<()> {
    writeln!(out, "{}", Line::of_text(Style::Name, &format!("== {} ==", units.title(view))).painted(colour))?;
    if view.rows.is_empty() {
        return writeln!(out, "{}", printable(when_empty));
    }
    lines(view).try_for_each(|line| writeln!(out, "{}", line.painted(colour).trim_end_matches(' ')))
}

/// The same in memory, with no colour.
pub(crate) fn plain(view: &View, units: &Units) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes, view, view.info.when_empty, units, Colour::Plain).expect("writing to memory cannot fail");
    bytes
}

/// One line for each row, with its margin, and with its columns and its reason lined up with those around it.
pub(crate) fn lines(view: &View) -> impl Iterator<Item = Line> {
    let columns = Columns::measure(&view.rows);
    let mut margin = Margin::new(view);
    view.rows.iter().enumerate().map(move |(index, row)| {
        let mut line = Line::default();
        margin.push_before(index, row, &mut line);
        line.push_cells(row, columns.widths(index, row));
        line.push_reason(row, columns.before_reason(index));
        line
    })
}

/// One row's cells with its columns one gap apart, for formats that place rows by themselves.
pub(super) fn of_row(row: &Row) -> String {
    let (mut text, mut is_gap_due) = (String::with_capacity(row.joined().len()), false);
    for cell in row.cells() {
        is_gap_due |= cell.starts_column;
        if !cell.text.is_empty() {
            text.extend(std::iter::repeat_n(' ', if is_gap_due && !text.is_empty() { GAP } else { 0 }));
            text += cell.text;
            is_gap_due = false;
        }
    }
    text
}
