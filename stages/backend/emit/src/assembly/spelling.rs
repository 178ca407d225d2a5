//! How names and strings are written, so that the assembler reads them as nothing else.

use std::fmt::{self, Display};

use rcc_codegen::Referent;
use rcc_ir::{Module, SymbolId};
use rcc_source::Id;
use rcc_x86::{Label, Names, Symbol};

use crate::Code;

/// Where a local label must be unique.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LabelScope {
    /// `.L3`, for the IR's block `b3`.
    Function,
    /// `.L3_17`, with the function's number.
    File,
}

impl LabelScope {
    pub fn label(self, function: SymbolId, label: Label) -> impl Display {
        self.local(function, "", label.index())
    }

    pub fn jump_table(self, function: SymbolId, table: usize) -> impl Display {
        self.local(function, "table", table)
    }

    pub fn exception_table(self, function: SymbolId) -> impl Display {
        self.local(function, "exceptions", 0)
    }

    /// Where the call site with this index starts, and the one before it ends.
    pub fn call_site(self, function: SymbolId, site: usize) -> impl Display {
        self.local(function, "site", site)
    }

    fn local(self, function: SymbolId, purpose: &'static str, number: usize) -> impl Display {
        fmt::from_fn(move |f| match self {
            LabelScope::Function => write!(f, ".L{purpose}{number}"),
            LabelScope::File => write!(f, ".L{purpose}{number}_{}", function.index()),
        })
    }
}

/// The names in one function.
pub(crate) struct Spelling<'a> {
    pub module: &'a Module,
    pub code: &'a Code,
    pub scope: LabelScope,
}

impl Names for Spelling<'_> {
    fn label(&self, label: Label) -> impl Display {
        self.scope.label(self.code.symbol, label)
    }

    fn symbol(&self, symbol: Symbol) -> impl Display {
        fmt::from_fn(move |f| match self.code.listing().machine.referents[symbol] {
            Referent::Symbol(id) => spell(self.module[id].name()).fmt(f),
            Referent::Routine(name) => f.write_str(name),
            Referent::JumpTable(table) => self.scope.jump_table(self.code.symbol, table).fmt(f),
        })
    }
}

/// An `asm` label or a section's name can hold any character, and `$x` would be a constant.
pub(super) fn spell(name: &str) -> impl Display {
    let is_ordinary =
        |character: char| !character.is_ascii() || character.is_ascii_alphanumeric() || "_.$".contains(character);
    let needs_quotes =
        !name.chars().all(is_ordinary) || name.starts_with(|first: char| first == '$' || first.is_ascii_digit());
    fmt::from_fn(move |f| match needs_quotes {
        true => write!(f, "\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")),
        false => f.write_str(name),
    })
}

pub(super) fn quoted(bytes: &[u8]) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_str("\"")?;
        for &byte in bytes {
            match byte {
                b'"' | b'\\' => write!(f, "\\{}", char::from(byte))?,
                b'\n' => f.write_str("\\n")?,
                b'\t' => f.write_str("\\t")?,
                b' '..=b'~' => write!(f, "{}", char::from(byte))?,
                _ => write!(f, "\\{byte:03o}")?,
            }
        }
        f.write_str("\"")
    })
}
