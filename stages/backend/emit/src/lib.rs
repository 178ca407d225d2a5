//! Turns the IR into an object file or assembly text.
//!
//! Works in two steps. A [`Generator`] takes one [`rcc_ir::Function`] at a time and gives its [`Code`]: machine code
//! with its jumps relaxed, and its relocations. That needs nothing else of the unit, so any number of generators may
//! run on other threads while lowering goes on. Then [`finish`] takes the module and all the code, and gives an ELF
//! relocatable object or the text that `-S` writes, with the back end's views.
//!
//! Promises that the result depends only on the module and the order of the code, never on which generator made
//! what, and that GNU as turns the text into instructions of the same lengths as the object's.

mod assembly;
mod code;
mod elf;
mod exception_table;
mod origins;
mod relax;
mod section;
mod unwind;
mod views;

use rcc_diagnostics::Diagnostic;
use rcc_ir::Module;
use rcc_unit::Unit;
use rcc_view::{Request, View};

pub use code::{Code, Generator};
pub use origins::Origins;
pub use rcc_x86::Syntax;
pub use relax::Jumps;
pub use views::VIEWS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// An ELF relocatable object.
    #[default]
    Object,
    /// `-S`
    Assembly,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub format: Format,
    /// `-masm=`, for the assembly text and the views.
    pub syntax: Syntax,
    /// `-mrelax-all`
    pub jumps: Jumps,
    /// `--registers=N`: how many registers of each class the allocator may hand out. Any number works.
    pub registers: Option<usize>,
}

pub struct Output {
    /// The file, in the [`Format`] that was asked for.
    pub bytes: Vec<u8>,
    /// Those requested, in the order of [`VIEWS`].
    pub views: Vec<View>,
    /// Empty for assembly text.
    pub origins: Origins,
}

/// Lays out a unit. `functions` come from generators with the same `options` and `request`, in the order that they
/// are to have in the file.
pub fn finish(
    module: &Module,
    functions: &[Code],
    options: &Options,
    unit: &Unit,
    request: &Request,
) -> Result<Output, Diagnostic> {
    let file_name = unit.sources.files().rows().iter().find(|file| !file.name.starts_with('<'));
    let file_name = file_name.map_or("-", |file| file.name.rsplit('/').next().unwrap_or_default());
    let sections = section::plan(module, functions)?;
    let needs_object = options.format == Format::Object || views::need_object(request);
    let used = functions.iter().flat_map(|code| &code.relocations).filter_map(|field| match field.referent {
        rcc_codegen::Referent::Symbol(id) if matches!(module[id].definition, rcc_ir::Definition::Assembly(_)) => {
            Some(field.span)
        }
        _ => None,
    });
    if needs_object && let Some(span) = used.chain(module.assembly.iter().map(|(_, span)| *span)).next() {
        return Err(section::SECTION_CONFLICT.at(span, "inline assembly without `-S` is not supported"));
    }
    let object = needs_object.then(|| elf::write(module, &sections, file_name));
    let subject = views::Subject { module, functions, sections: &sections, options, unit, request };
    let views = subject.views(object.as_ref());
    Ok(match (options.format, object) {
        (Format::Object, Some(object)) => Output { bytes: object.bytes, views, origins: object.origins },
        _ => {
            let text = assembly::write(module, &sections, options, file_name);
            Output { bytes: text.into_bytes(), views, origins: Origins::default() }
        }
    })
}
