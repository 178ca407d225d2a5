//! Turns the IR into an object file or assembly text.
//!
//! Works in two steps. A [`Generator`] takes one [`rcc_ir::Function`] at a time and gives its [`Code`]: machine code
//! with its jumps relaxed, and its relocations. That needs nothing else of the unit, so any number of generators may
//! run on other threads while lowering goes on. Then [`finish`] takes the module and all the code, and gives an ELF
//! relocatable object or the text that `-S` writes, with the back end's views. [`assemble`] gives the same for a
//! file of assembly.
//!
//! Promises that the result depends only on the module and the order of the code, never on which generator made
//! what, and that GNU as turns the text into instructions of the same lengths as the object's.

mod assembled;
mod assembly;
mod chart;
mod code;
mod elf;
mod exception_table;
mod origins;
mod relax;
mod section;
mod unwind;
mod views;

use rcc_assemble::Lines;
use rcc_diagnostics::Diagnostic;
use rcc_ir::Module;
use rcc_unit::Unit;
use rcc_view::{Request, View};

use crate::elf::ObjectFile;
use crate::section::Section;

pub use assembled::assemble;
pub use chart::{Chart, DebugField, DebugSection, DebugTarget, Describer, Stay};
pub use code::{Code, Generator};
pub use origins::Origins;
pub use rcc_codegen::{Allocation, FramePointer, Hardening};
pub use rcc_x86::Syntax;
pub use relax::Jumps;
pub use section::IR_SECTION;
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
    pub codegen: rcc_codegen::Options,
    pub own_sections: OwnSections,
    /// Whether the unit may have inline assembly, which makes its object out of its text.
    pub may_need_text: bool,
    /// Whether each function gets a [`Chart`].
    pub keeps_charts: bool,
}

/// What gets a section to itself, so that the linker can drop it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OwnSections {
    /// `-ffunction-sections`
    pub functions: bool,
    /// `-fdata-sections`
    pub data: bool,
}

#[derive(Default)]
pub struct Output {
    /// The file, in the [`Format`] that was asked for.
    pub bytes: Vec<u8>,
    /// Those requested, in the order of [`VIEWS`].
    pub views: Vec<View>,
    /// Empty for assembly text.
    pub origins: Origins,
    /// From the assembler, about inline assembly.
    pub warnings: Vec<Diagnostic>,
    /// The files that an assembly file has included or embedded.
    pub files_read: Vec<std::path::PathBuf>,
}

/// Lays out a unit. `functions` come from generators with the same `options` and `request`, in the order that they
/// are to have in the file.
pub fn finish(
    module: &Module,
    functions: &[Code],
    describer: Option<Describer>,
    options: &Options,
    unit: &Unit,
    request: &Request,
) -> Result<Output, Diagnostic> {
    let file_name = unit.name().rsplit('/').next().unwrap_or_default();
    let sections = &section::plan(module, functions, options.own_sections)?;
    let has_text = options.may_need_text && assembled::has_inline_assembly(module, functions);
    let route = if has_text { Route::ThroughText } else { Route::Direct };
    let writer = Writer { module, sections, options, file_name, route };
    let debug = describer.map(|describe| writer.debug_sections(functions, describe)).transpose()?.unwrap_or_default();

    let needs_object = options.format == Format::Object || views::need_object(request);
    let (object, listing, warnings) = match route {
        _ if !needs_object => (None, None, Vec::new()),
        Route::Direct => (Some(writer.object(&debug)), None, Vec::new()),
        Route::ThroughText => {
            let (object, listing, warnings) = assembled::whole_unit(&writer.text(&debug), options)?;
            (Some(object), Some(listing), warnings)
        }
    };
    let subject = views::Subject { module, functions, sections, options, unit, request };
    let output = Output { views: subject.views(object.as_ref(), listing.as_ref()), warnings, ..Output::default() };
    Ok(match (options.format, object) {
        (Format::Object, Some(ObjectFile { bytes, origins })) => Output { bytes, origins, ..output },
        _ => Output { bytes: writer.text(&debug).text.into_bytes(), ..output },
    })
}

/// How a unit's object is made.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Route {
    Direct,
    /// It has inline assembly, so it is printed and assembled.
    ThroughText,
}

/// A unit that has been laid out.
struct Writer<'a> {
    module: &'a Module,
    sections: &'a [Section<'a>],
    options: &'a Options,
    file_name: &'a str,
    route: Route,
}

impl Writer<'_> {
    fn text(&self, debug: &[DebugSection]) -> Lines {
        assembly::write(self.module, self.sections, debug, self.options, self.file_name)
    }

    fn object(&self, debug: &[DebugSection]) -> ObjectFile {
        elf::write(self.module, self.sections, debug, self.options.codegen.hardening, self.file_name)
    }

    fn debug_sections(&self, functions: &[Code], describe: Describer) -> Result<Vec<DebugSection>, Diagnostic> {
        let charts: Vec<_> = functions.iter().filter_map(|code| code.chart.as_deref()).collect();
        if self.route == Route::Direct {
            return Ok(describe(&charts));
        }
        let (trial, ..) = assembled::whole_unit(&self.text(&[]), self.options)?;
        Ok(describe(&chart::as_assembled(&charts, self.module, &trial).iter().collect::<Vec<_>>()))
    }
}
