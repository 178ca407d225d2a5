//! The symbols that the linker defines, for those who ask: the edges of sections, which no object can know.

use object::elf;

use super::sections::{OutputId, Outputs, Rank, Standard};
use crate::Options;
use crate::program::Program;
use crate::resolve::history::{Event, History};
use crate::symbol::{Definition, Demand};

#[derive(Clone, Copy)]
pub enum Boundary {
    /// The ELF header, which is loaded at the program's lowest address.
    Header,
    Start(OutputId),
    End(OutputId),
}

pub fn define<'a>(program: &mut Program<'a>, outputs: &Outputs<'a>, options: &Options, history: &mut History<'a>) {
    for id in program.symbols.ids() {
        let symbol = &mut program.symbols[id];
        let is_asked_for = match symbol.definition {
            Definition::Undefined => true,
            // Old libraries export their own `_end`, which is not the one that the program means.
            Definition::Shared { .. } => symbol.demand > Demand::None,
            _ => false,
        };
        if !is_asked_for {
            continue;
        }
        let private = private(symbol.name, options);
        if let Some(boundary) = private.or_else(|| public(symbol.name, outputs)) {
            (symbol.definition, symbol.kind, symbol.size) = (Definition::Boundary(boundary), elf::STT_NOTYPE, 0);
            symbol.is_left_open = false;
            if private.is_some() {
                symbol.visibility = elf::STV_HIDDEN;
            }
            history.record(Event::Defines(id, symbol.definition));
        }
    }
}

fn private(name: &[u8], options: &Options) -> Option<Boundary> {
    use Boundary::{End, Header, Start};
    Some(match name {
        b"__ehdr_start" => Header,
        b"_GLOBAL_OFFSET_TABLE_" => Start(Standard::GotPlt.id()),
        b"_DYNAMIC" if options.has_dynamic_section() => Start(Standard::Dynamic.id()),
        // With no `.dynamic` to list them, the C library's start-up code runs the resolvers between these two.
        b"__rela_iplt_end" if !options.has_dynamic_section() => End(Standard::RelaPlt.id()),
        b"__rela_iplt_start" | b"__rela_iplt_end" => Start(Standard::RelaPlt.id()),
        b"_TLS_MODULE_BASE_" => Start(Standard::ThreadData.id()),
        b"__GNU_EH_FRAME_HDR" => Start(Standard::EhFrameHdr.id()),
        b"__preinit_array_start" => Start(Standard::PreinitArray.id()),
        b"__preinit_array_end" => End(Standard::PreinitArray.id()),
        b"__init_array_start" => Start(Standard::InitArray.id()),
        b"__init_array_end" => End(Standard::InitArray.id()),
        b"__fini_array_start" => Start(Standard::FiniArray.id()),
        b"__fini_array_end" => End(Standard::FiniArray.id()),
        _ => return None,
    })
}

/// Those of end(3), and `__start_NAME` and `__stop_NAME` for a section whose name is a C identifier.
fn public<'a>(name: &'a [u8], outputs: &Outputs<'a>) -> Option<Boundary> {
    let end_of = |rank: Rank| outputs.in_order().into_iter().rfind(|&id| outputs[id].rank <= rank).map(Boundary::End);
    let named = |prefix: &[u8]| outputs.loaded_custom(name.strip_prefix(prefix)?);
    match name {
        b"__executable_start" => Some(Boundary::Header),
        b"etext" | b"_etext" | b"__etext" => end_of(Rank::Code),
        b"edata" | b"_edata" | b"__bss_start" => end_of(Rank::Data),
        b"end" | b"_end" => end_of(Rank::Zeros),
        _ => named(b"__start_").map(Boundary::Start).or_else(|| named(b"__stop_").map(Boundary::End)),
    }
}
