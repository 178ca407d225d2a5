//! One line of a view.

use std::fmt::{Display, Write};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell<'a> {
    pub text: &'a str,
    pub style: Style,
    /// Whether the cell lines up with those of the rows around it. If not, it runs on from the cell before.
    pub starts_column: bool,
}

/// A cell as its row keeps it. A large view has millions, so they share their row's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stretch {
    bytes: u32,
    style: Style,
    starts_column: bool,
}

/// Most rows have no more than this, and so never grow.
const USUAL_BYTES: usize = 40;
const USUAL_CELLS: usize = 7;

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
    text: String,
    stretches: Vec<Stretch>,
    pub origin: Option<Origin>,
    /// Why the stage did this, in one line.
    pub reason: Option<String>,
    pub(crate) span: Span,
}

impl Row {
    pub fn new(depth: usize) -> Row {
        let (text, stretches) = (String::with_capacity(USUAL_BYTES), Vec::with_capacity(USUAL_CELLS));
        Row { depth: depth as u32, text, stretches, ..Row::default() }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> + Clone {
        let mut rest = self.text.as_str();
        self.stretches.iter().map(move |&Stretch { bytes, style, starts_column }| {
            let text;
            (text, rest) = rest.split_at(bytes as usize);
            Cell { text, style, starts_column }
        })
    }

    /// The text of the cells, with nothing between the columns.
    pub fn joined(&self) -> &str {
        &self.text
    }

    /// Adds text that runs on from the last cell, with no space between.
    pub fn text(self, style: Style, text: impl Display) -> Row {
        self.add(Stretch { bytes: 0, style, starts_column: false }, &text)
    }

    /// Adds text after one space.
    pub fn word(self, style: Style, text: impl Display) -> Row {
        if self.stretches.is_empty() { self } else { self.text(Style::Plain, ' ') }.text(style, text)
    }

    /// Adds text that starts a column of a table.
    pub fn column(self, style: Style, text: impl Display) -> Row {
        self.add(Stretch { bytes: 0, style, starts_column: true }, &text)
    }

    fn add(mut self, stretch: Stretch, text: &dyn Display) -> Row {
        let start = self.text.len();
        _ = write!(self.text, "{text}");
        self.stretches.push(Stretch { bytes: (self.text.len() - start) as u32, ..stretch });
        self
    }

    /// Adds text before all the rest.
    pub fn prefixed(mut self, style: Style, text: &str) -> Row {
        self.text.insert_str(0, text);
        self.stretches.insert(0, Stretch { bytes: text.len() as u32, style, starts_column: false });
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
