//! One line of a view.

use std::fmt::Display;

use rcc_source::{Origin, Span, UnitId};

/// What a piece of text is. Each renderer chooses how that looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    /// A keyword, a node's kind, an opcode.
    Keyword,
    /// An identifier, a symbol, a file.
    Name,
    Type,
    /// A number, a literal, bytes.
    Value,
    /// A register or a temporary.
    Register,
    /// A block, a label, a section.
    Label,
    /// Line numbers, offsets and other things to look past.
    Faint,
    /// Found, taken, added.
    Good,
    /// Missing, skipped, removed.
    Bad,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub text: String,
    pub style: Style,
    /// Whether the cell lines up with those of the rows around it. If not, it runs on from the cell before.
    pub starts_column: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Item,
    /// The title of the rows below it.
    Heading,
    /// The heading of all that belongs to the named function, which `--dump-function` selects.
    Function(String),
    /// One step in a sequence, such as a rescan or a round of relaxation.
    Step,
    /// Column titles or a key, which stay as long as any row beside them does.
    Legend,
    /// Stands for folded work in a system header or library.
    Fold,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// A row's children are the deeper rows that follow it.
    pub depth: u32,
    pub role: Role,
    pub cells: Vec<Cell>,
    pub origin: Option<Origin>,
    /// Why the stage did this, in one line.
    pub reason: Option<String>,
    pub(crate) span: Span,
}

impl Row {
    pub fn new(depth: usize) -> Row {
        Row { depth: depth as u32, ..Row::default() }
    }

    /// Adds text that runs on from the last cell, with no space between.
    pub fn text(self, style: Style, text: impl Display) -> Row {
        self.cell(Cell { text: text.to_string(), style, starts_column: false })
    }

    /// Adds text after one space.
    pub fn word(self, style: Style, text: impl Display) -> Row {
        if self.cells.is_empty() { self } else { self.text(Style::Plain, ' ') }.text(style, text)
    }

    /// Adds text that starts a column of a table.
    pub fn column(self, style: Style, text: impl Display) -> Row {
        self.cell(Cell { text: text.to_string(), style, starts_column: true })
    }

    fn cell(mut self, cell: Cell) -> Row {
        self.cells.push(cell);
        self
    }

    pub fn role(self, role: Role) -> Row {
        Row { role, ..self }
    }

    /// Says where in the view's own unit the row comes from.
    pub fn at(self, span: Span) -> Row {
        Row { span, ..self }
    }

    /// Says where the row comes from, in a view of the whole program.
    pub fn origin(self, origin: Option<Origin>) -> Row {
        Row { origin, ..self }
    }

    pub fn because(self, reason: impl Display) -> Row {
        Row { reason: Some(reason.to_string()), ..self }
    }

    pub(crate) fn in_unit(self, unit: UnitId) -> Row {
        if self.span.is_none() { self } else { Row { origin: Some(Origin { unit, span: self.span }), ..self } }
    }
}

/// `1 byte` or `2 bytes`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
