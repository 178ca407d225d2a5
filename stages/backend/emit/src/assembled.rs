//! Objects that the assembler makes: from an assembly file, or from the text of a unit that has inline assembly.
//!
//! An `asm` may define symbols, switch sections and use what another has defined, so only an assembler that sees
//! the whole unit can make sense of it.

use std::path::PathBuf;

use object::{Object, ObjectSection, SectionKind};
use rcc_assemble::{Assembled, Lines, Listing, Statement};
use rcc_codegen::Referent;
use rcc_diagnostics::{Diagnostic, Severity};
use rcc_ir::{Definition, Module};
use rcc_unit::Unit;
use rcc_view::Request;

use crate::elf::ObjectFile;
use crate::views::{self, Elf};
use crate::{Code, Jumps, Options, Origins, Output};

/// Assembles a file. `folders` are searched for those that it includes. `None` after an error.
pub fn assemble(
    statements: &[Statement],
    folders: &[PathBuf],
    options: &Options,
    unit: &mut Unit,
    request: &Request,
) -> Option<Output> {
    let (object, listing, files_read) =
        object_of(statements, folders, options, &mut |diagnostic| unit.report(diagnostic))?;
    let views = views::of_assembly_file(&object, &listing, unit, request);
    Some(Output { bytes: object.bytes, views, origins: object.origins, files_read, ..Output::default() })
}

pub(crate) fn has_inline_assembly(module: &Module, functions: &[Code]) -> bool {
    let is_text =
        |referent| matches!(referent, Referent::Symbol(id) if matches!(module[id].definition, Definition::Assembly(_)));
    !module.assembly.is_empty() || functions.iter().flat_map(|code| &code.relocations).any(|it| is_text(it.referent))
}

/// Assembles a compiled unit's `text`, and gives the assembler's warnings too.
pub(crate) fn whole_unit(
    text: &Lines,
    options: &Options,
) -> Result<(ObjectFile, Listing, Vec<Diagnostic>), Diagnostic> {
    let mut said = Vec::new();
    match object_of(&text.statements(), &[], options, &mut |diagnostic| said.push(diagnostic)) {
        Some((object, listing, _)) => Ok((object, listing, said)),
        None => {
            Err(said.into_iter().find(|it| it.severity == Severity::Error).expect("the assembler says why it failed"))
        }
    }
}

fn object_of(
    statements: &[Statement],
    folders: &[PathBuf],
    options: &Options,
    report: &mut dyn FnMut(Diagnostic),
) -> Option<(ObjectFile, Listing, Vec<PathBuf>)> {
    let has_only_long_jumps = options.jumps == Jumps::AlwaysLong;
    let options = rcc_assemble::Options { folders: folders.to_vec(), has_only_long_jumps };
    let Assembled { object: bytes, listing, files_read } = rcc_assemble::assemble(statements, &options, report)?;
    let file = Elf::parse(&bytes).expect("rcc has just written it");
    let indices: Vec<_> = listed_sections(&file).map(|section| section.index().0).collect();
    let mut origins = Origins { sections: vec![Vec::new(); indices.last().map_or(0, |last| last + 1)] };
    for listed in listing.iter().filter(|it| !it.bytes.is_empty()) {
        origins.sections[indices[listed.section]].push((listed.bytes.start, listed.statement.span));
    }
    Some((ObjectFile { bytes, origins }, listing, files_read))
}

/// The sections that a listing counts, in its order.
pub(crate) fn listed_sections<'f, 'a>(file: &'f Elf<'a>) -> impl Iterator<Item = impl ObjectSection<'a> + 'f> {
    file.sections().filter(|section| section.kind() != SectionKind::Metadata)
}
