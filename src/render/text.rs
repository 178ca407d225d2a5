//! Views as text for a terminal or a slide.

use std::collections::HashMap;
use std::io::{self, Write};

use anstyle::AnsiColor;
use rcc_view::{Cell, Role, Row, Shape, Style, View};
use unicode_width::UnicodeWidthStr;

use super::{Colour, Units, outline, printable};

/// Deeper rows state their depth as a number, so that the text grows in step with the tree.
const DEEPEST_INDENT: usize = 40;
/// A wider cell sticks out, and does not push the rest of its column aside.
const WIDEST_COLUMN: usize = 44;
/// Reasons line up, unless that would put them further right than this.
const FURTHEST_REASON: usize = 56;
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

/// One line for each row, with its margin, and with its columns and its reason lined up with those around it.
pub(crate) fn lines(view: &View) -> impl Iterator<Item = Line> {
    let columns = Columns::measure(&view.rows);
    let mut margin = Margin::new(view);
    view.rows.iter().enumerate().map(move |(index, row)| {
        let mut line = Line::default();
        line.push(Part::Margin, &margin.before(index, row));
        line.push_cells(row, columns.of(index, row));
        line.push_reason(row, columns.before_reason[columns.section_of_row[index]]);
        line
    })
}

/// One row's cells with its columns one gap apart, for formats that place rows by themselves.
pub(super) fn of_row(row: &Row) -> String {
    let columns = columns_of(row).map(|cells| cells.iter().map(|cell| cell.text.as_str()).collect::<String>());
    columns.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(&" ".repeat(GAP))
}

fn columns_of(row: &Row) -> impl Iterator<Item = &[Cell]> {
    row.cells.chunk_by(|_, next| !next.starts_column)
}

fn width_of(cells: &[Cell]) -> usize {
    cells.iter().map(|cell| printable(&cell.text).width()).sum()
}

fn look(style: Style) -> anstyle::Style {
    match style {
        Style::Plain => anstyle::Style::new(),
        Style::Keyword => AnsiColor::Magenta.on_default(),
        Style::Name => anstyle::Style::new().bold(),
        Style::Type => AnsiColor::Cyan.on_default(),
        Style::Value => AnsiColor::Yellow.on_default(),
        Style::Register => AnsiColor::Blue.on_default(),
        Style::Label => AnsiColor::Blue.on_default().bold(),
        Style::Faint => anstyle::Style::new().dimmed(),
        Style::Good => AnsiColor::Green.on_default(),
        Style::Bad => AnsiColor::Red.on_default(),
    }
}

/// The measures that the rows of one table share.
#[derive(Default)]
struct Table {
    /// Of each column that another follows, with its gap. A column that is empty in every row takes no room.
    widths: Vec<usize>,
}

impl Table {
    fn widen_columns(&mut self, row: &Row) {
        let followed = columns_of(row).count().saturating_sub(1);
        self.widths.resize(self.widths.len().max(followed), 0);
        for (width, own) in self.widths.iter_mut().zip(columns_of(row).take(followed).map(width_of)) {
            if (1..=WIDEST_COLUMN).contains(&own) {
                *width = (own + GAP).max(*width);
            }
        }
    }
}

/// Rows form one table when they stand at one depth under the same top-level heading.
struct Columns {
    section_of_row: Vec<usize>,
    tables: HashMap<(usize, u32), Table>,
    /// For each section, the width of the widest row that has a reason, with its margin.
    before_reason: Vec<usize>,
}

impl Columns {
    fn measure(rows: &[Row]) -> Columns {
        let mut section = 0;
        let section_of = |row: &Row| {
            section += usize::from(row.depth == 0 && matches!(row.role, Role::Heading | Role::Function(_)));
            section
        };
        let section_of_row: Vec<usize> = rows.iter().map(section_of).collect();
        let mut tables: HashMap<_, Table> = HashMap::new();
        let keyed_rows = || rows.iter().zip(&section_of_row).map(|(row, &section)| ((section, row.depth), row));
        for (key, row) in keyed_rows() {
            tables.entry(key).or_default().widen_columns(row);
        }
        let mut before_reason = vec![0; section + 1];
        for (key @ (section, depth), row) in keyed_rows().filter(|(_, row)| row.reason.is_some()) {
            let mut line = Line { width: INDENT * depth as usize, ..Line::default() };
            line.push_cells(row, &tables[&key]);
            if line.width <= FURTHEST_REASON {
                before_reason[section] = line.width.max(before_reason[section]);
            }
        }
        Columns { section_of_row, tables, before_reason }
    }

    fn of(&self, index: usize, row: &Row) -> &Table {
        &self.tables[&(self.section_of_row[index], row.depth)]
    }
}

/// What stands to the left of each row: spaces in a listing, and guides in a tree.
struct Margin {
    /// For each row of a tree, whether a sibling follows it. Empty for other shapes.
    is_followed: Vec<bool>,
    /// The guide at each level above the current row.
    guides: Vec<&'static str>,
}

impl Margin {
    fn new(view: &View) -> Margin {
        let rows = if view.info.shape == Shape::Tree { &view.rows[..] } else { &[] };
        let (mut is_followed, mut last_child) = (vec![false; rows.len()], vec![None; rows.len()]);
        for (index, parent) in outline::parents(rows).into_iter().enumerate() {
            if let Some(sibling) = parent.and_then(|parent| last_child[parent].replace(index)) {
                is_followed[sibling] = true;
            }
        }
        Margin { is_followed, guides: Vec::new() }
    }

    fn before(&mut self, index: usize, row: &Row) -> String {
        let depth = row.depth as usize;
        if depth > DEEPEST_INDENT {
            self.guides.resize(DEEPEST_INDENT, "  ");
            return format!("{}[{depth}] ", self.guides.concat());
        }
        let (branch, guide) = match self.is_followed.get(index) {
            _ if depth == 0 => return String::new(),
            None => ("  ", "  "),
            Some(true) => ("├ ", "│ "),
            Some(false) => ("└ ", "  "),
        };
        self.guides.resize(depth - 1, "  ");
        let margin = self.guides.concat() + branch;
        self.guides.push(guide);
        margin
    }
}

/// What a piece of a line is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Margin,
    Cell(Style),
    Reason,
}

impl Part {
    pub fn style(self) -> Style {
        if let Part::Cell(style) = self { style } else { Style::Faint }
    }
}

/// A line of printable text, and how many places it takes on the screen.
#[derive(Default)]
pub(crate) struct Line {
    pub pieces: Vec<(Part, String)>,
    pub width: usize,
}

impl Line {
    /// A row's cells alone, with its columns one gap apart.
    pub fn of(row: &Row) -> Line {
        let mut line = Line::default();
        line.push_cells(row, &Table::default());
        line
    }

    pub fn of_text(style: Style, text: &str) -> Line {
        let mut line = Line::default();
        line.push(Part::Cell(style), text);
        line
    }

    fn painted(&self, colour: Colour) -> String {
        let mut painted = String::new();
        for (part, text) in &self.pieces {
            let look = if *part == Part::Reason { look(part.style()).italic() } else { look(part.style()) };
            match colour {
                Colour::Ansi if !text.trim().is_empty() => painted += &format!("{look}{text}{look:#}"),
                _ => painted += text,
            }
        }
        painted
    }

    fn push(&mut self, part: Part, text: &str) {
        let text = printable(text);
        self.width += text.width();
        match self.pieces.last_mut() {
            _ if text.is_empty() => {}
            Some((last, before)) if *last == part => *before += &text,
            _ => self.pieces.push((part, text.into_owned())),
        }
    }

    fn pad_to(&mut self, width: usize) {
        self.push(Part::Cell(Style::Plain), &" ".repeat(width.saturating_sub(self.width)));
    }

    fn push_cells(&mut self, row: &Row, table: &Table) {
        let mut next_column = self.width;
        for (index, cells) in columns_of(row).enumerate() {
            self.pad_to(next_column);
            let start = self.width;
            cells.iter().for_each(|cell| self.push(Part::Cell(cell.style), &cell.text));
            let least = if self.width == start { start } else { self.width + GAP };
            next_column = table.widths.get(index).map_or(least, |width| least.max(start + width));
        }
    }

    fn push_reason(&mut self, row: &Row, after: usize) {
        if let Some(reason) = &row.reason {
            self.pad_to(self.width.max(after) + GAP);
            self.push(Part::Reason, &format!("← {reason}"));
        }
    }
}
