//! Lines up the cells and the reasons of rows that belong together.

use foldhash::HashMap;
use rcc_view::{Role, Row};

use super::line::{Line, width_of};
use super::{GAP, INDENT};
use crate::render::printable;

/// A wider cell sticks out, and does not push the rest of its column aside.
const WIDEST_COLUMN: usize = 44;
/// Reasons line up, unless that would put them further right than this.
const FURTHEST_REASON: usize = 56;

/// The measures that the rows of one table share.
#[derive(Default)]
struct Table {
    /// Of each column that another follows, with its gap. A column that is empty in every row takes no room.
    widths: Vec<usize>,
}

impl Table {
    fn widen_columns(&mut self, row: &Row) {
        let (mut column, mut start, mut end) = (0, 0, 0);
        for (index, cell) in row.cells().enumerate() {
            if cell.starts_column && index > 0 {
                self.widths.resize(self.widths.len().max(column + 1), 0);
                let own = width_of(&printable(&row.joined()[start..end]));
                if (1..=WIDEST_COLUMN).contains(&own) {
                    self.widths[column] = self.widths[column].max(own + GAP);
                }
                (column, start) = (column + 1, end);
            }
            end += cell.text.len();
        }
    }
}

/// Rows form one table when they stand at one depth under the same top-level heading.
pub(super) struct Columns {
    section_of_row: Vec<usize>,
    tables: HashMap<(usize, u32), Table>,
    /// For each section, the width of the widest row that has a reason, with its margin.
    before_reason: Vec<usize>,
}

impl Columns {
    pub(super) fn measure(rows: &[Row]) -> Columns {
        let mut section = 0;
        let section_of = |row: &Row| {
            section += usize::from(row.depth == 0 && matches!(row.role, Role::Heading | Role::Function(_)));
            section
        };
        let section_of_row: Vec<usize> = rows.iter().map(section_of).collect();
        let mut tables: HashMap<_, Table> = HashMap::default();
        let keyed_rows = || rows.iter().zip(&section_of_row).map(|(row, &section)| ((section, row.depth), row));
        for (key, row) in keyed_rows() {
            tables.entry(key).or_default().widen_columns(row);
        }
        let mut before_reason = vec![0; section + 1];
        for (key @ (section, depth), row) in keyed_rows().filter(|(_, row)| row.reason.is_some()) {
            let mut line = Line::default();
            line.width = INDENT * depth as usize;
            line.push_cells(row, &tables[&key].widths);
            if line.width <= FURTHEST_REASON {
                before_reason[section] = line.width.max(before_reason[section]);
            }
        }
        Columns { section_of_row, tables, before_reason }
    }

    pub(super) fn widths(&self, index: usize, row: &Row) -> &[usize] {
        &self.tables[&(self.section_of_row[index], row.depth)].widths
    }

    /// The width after which the reason of the row at `index` stands.
    pub(super) fn before_reason(&self, index: usize) -> usize {
        self.before_reason[self.section_of_row[index]]
    }
}
