//! The assembler: text in the language of GNU as, to an ELF relocatable object.
//!
//! Takes [`Statement`]s, which [`statements`] cuts from a file or from the text of a unit that has inline assembly.
//! Gives the object, and a [`Listing`] of where each statement went.
//!
//! It reads the text once. Macros and conditionals decide which statements run (`control`), and each of those adds to
//! a section (`directive`, `instruction`). What depends on addresses waits: first the jumps get their sizes
//! (`layout`), and then each unfinished field gets a value or a relocation (`fixup`).
//!
//! Promises that an instruction has its shortest encoding, and that a statement is either carried out or reported.

mod assembler;
mod control;
mod directive;
mod elf;
mod expression;
mod fixup;
mod instruction;
mod layout;
mod leb128;
mod listing;
mod macros;
mod section;
mod statement;
mod symbol;
mod syntax;
mod unwind;

use std::path::PathBuf;

use rcc_diagnostics::Diagnostic;

pub use listing::{Jump, Listed, Listing};
pub use statement::{Lines, Statement, statements};

rcc_diagnostics::kinds! { Backend:
    BAD_ASSEMBLY = Error "bad-assembly";
    ASSEMBLY_WARNING = Warning "assembly";
}

/// What is wrong with the present statement.
type Outcome<T = ()> = Result<T, String>;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Where `.include` and `.incbin` look, after the working directory.
    pub folders: Vec<PathBuf>,
    /// `-mrelax-all`
    pub has_only_long_jumps: bool,
}

pub struct Assembled {
    pub object: Vec<u8>,
    pub listing: Listing,
    /// What `.include` and `.incbin` have read.
    pub files_read: Vec<PathBuf>,
}

/// `None` after an error.
pub fn assemble(statements: &[Statement], options: &Options, report: &mut dyn FnMut(Diagnostic)) -> Option<Assembled> {
    let mut assembler = assembler::Assembler::new(options, report);
    assembler.run_file(statements);
    assembler.finish()
}
