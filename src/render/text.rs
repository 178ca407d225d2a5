//! Views as text for a terminal or a slide.

use std::borrow::Cow;
use std::io::{self, Write};

use anstyle::AnsiColor;
use foldhash::HashMap;
use rcc_view::{Role, Row, Shape, Style, View};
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
        margin.push_before(index, row, &mut line);
        line.push_cells(row, columns.of(index, row));
        line.push_reason(row, columns.before_reason[columns.section_of_row[index]]);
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

/// The places that printable text takes on the screen.
fn width_of(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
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
        let mut tables: HashMap<_, Table> = HashMap::default();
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

    fn push_before(&mut self, index: usize, row: &Row, line: &mut Line) {
        let depth = row.depth as usize;
        if depth == 0 {
            return;
        }
        self.guides.resize((depth - 1).min(DEEPEST_INDENT), "  ");
        let (branch, guide) = match self.is_followed.get(index) {
            None => ("  ", "  "),
            Some(true) => ("├ ", "│ "),
            Some(false) => ("└ ", "  "),
        };
        line.text.extend(self.guides.iter().copied());
        line.width = INDENT * self.guides.len();
        line.push(
            Part::Margin,
            &if depth > DEEPEST_INDENT { Cow::Owned(format!("[{depth}] ")) } else { branch.into() },
        );
        self.guides.push(guide);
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
pub(crate) struct Line {
    text: String,
    /// Each piece, and where in the text it ends.
    ends: Vec<(Part, usize)>,
    pub width: usize,
}

impl Default for Line {
    fn default() -> Line {
        Line { text: String::with_capacity(128), ends: Vec::with_capacity(16), width: 0 }
    }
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

    pub fn pieces(&self) -> impl Iterator<Item = (Part, &str)> {
        let mut start = 0;
        self.ends.iter().map(move |&(part, end)| (part, &self.text[std::mem::replace(&mut start, end)..end]))
    }

    fn painted(&self, colour: Colour) -> Cow<'_, str> {
        let paint = |(part, text): (Part, &str)| {
            let look = if part == Part::Reason { look(part.style()).italic() } else { look(part.style()) };
            if text.trim().is_empty() { text.to_owned() } else { format!("{look}{text}{look:#}") }
        };
        match colour {
            Colour::Plain => Cow::Borrowed(&self.text),
            Colour::Ansi => self.pieces().map(paint).collect(),
        }
    }

    fn push(&mut self, part: Part, text: &str) {
        if !text.is_empty() {
            let text = printable(text);
            self.text += &text;
            self.close(part, width_of(&text));
        }
    }

    fn pad_to(&mut self, width: usize) {
        if width > self.width {
            self.text.extend(std::iter::repeat_n(' ', width - self.width));
            self.close(Part::Cell(Style::Plain), width - self.width);
        }
    }

    /// Says what the text that has just been added is.
    fn close(&mut self, part: Part, width: usize) {
        self.width += width;
        self.ends.pop_if(|(last, _)| *last == part);
        self.ends.push((part, self.text.len()));
    }

    fn push_cells(&mut self, row: &Row, table: &Table) {
        let (mut widths, mut start) = (table.widths.iter(), self.width);
        for (index, cell) in row.cells().enumerate() {
            if cell.starts_column && index > 0 {
                let least = if self.width == start { start } else { self.width + GAP };
                start = widths.next().map_or(least, |width| least.max(start + width));
                self.pad_to(start);
            }
            self.push(Part::Cell(cell.style), cell.text);
        }
    }

    fn push_reason(&mut self, row: &Row, after: usize) {
        if let Some(reason) = &row.reason {
            self.pad_to(self.width.max(after) + GAP);
            self.push(Part::Reason, &format!("← {reason}"));
        }
    }
}
