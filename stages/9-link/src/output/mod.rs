//! Builds the executable out of the resolved program.

pub mod boundary;
pub mod constructors;
pub mod copies;
mod dynamic_section;
pub mod dynamic_symbols;
mod file;
pub mod indirection;
pub mod layout;
pub mod sections;
mod segments;
mod symbol_table;
pub mod thread_lookup;
pub mod unwind;
mod versions;

use std::os::unix::ffi::OsStrExt;

use object::write::elf::{Encoder, ProgramHeader};
use object::{LittleEndian as LE, elf};

use self::boundary::Boundary;
use self::dynamic_symbols::DynamicSymbols;
use self::indirection::Indirections;
use self::layout::Layout;
use self::sections::{Outputs, Standard};
use self::segments::Segments;
use self::unwind::Frame;
use crate::Options;
use crate::message::Fallible;
use crate::program::{Place, Program};
use crate::symbol::{Definition, SymbolId};

/// The size of an address.
pub const WORD: u64 = 8;

/// The program with every decision made.
pub struct Linked<'a> {
    pub options: &'a Options,
    pub program: &'a Program<'a>,
    pub outputs: Outputs<'a>,
    pub frames: Vec<Frame>,
    pub indirections: Indirections,
    pub dynamic: DynamicSymbols<'a>,
    pub layout: Layout,
    pub segments: Vec<ProgramHeader>,
}

impl<'a> Linked<'a> {
    /// The linker's own tables hold addresses, which depend on the tables' sizes. The sizes do not depend on the
    /// addresses, so each table is made once to be measured, and again when it is written.
    pub fn lay_out(
        program: &'a Program<'a>,
        outputs: Outputs<'a>,
        frames: Vec<Frame>,
        indirections: Indirections,
        options: &'a Options,
    ) -> Fallible<Self> {
        let dynamic = DynamicSymbols::choose(program, &outputs, &indirections, options);
        let layout = Layout::new(program, &outputs)?;
        let mut linked =
            Linked { options, program, outputs, frames, indirections, dynamic, layout, segments: Vec::new() };
        for &standard in Standard::ALL {
            linked.outputs[standard.id()].generated_size = linked.generate(standard).len() as u64;
        }
        linked.layout = Layout::new(program, &linked.outputs)?;
        linked.segments = Segments::new(&linked.layout, &linked.outputs).all(options);
        Ok(linked)
    }

    fn generate(&self, standard: Standard) -> Vec<u8> {
        match standard {
            Standard::BuildId if self.options.has_build_id => file::blank_build_id(),
            Standard::Interp if let Some(path) = self.options.loader_path() => {
                [path.as_os_str().as_bytes(), b"\0"].concat()
            }
            Standard::GnuHash
            | Standard::DynSym
            | Standard::DynStr
            | Standard::Versions
            | Standard::VersionDefs
            | Standard::Dynamic
                if !self.options.has_dynamic_section() =>
            {
                Vec::new()
            }
            Standard::VersionDefs => self.version_definitions(),
            Standard::GnuHash => self.hash_table(),
            Standard::DynSym => self.dynamic_symbol_table(),
            Standard::DynStr => self.dynamic.strings.bytes.clone(),
            Standard::Versions => self.version_table(),
            Standard::VersionNeeds => self.version_needs(),
            Standard::RelaDyn => self.loader_relocations(),
            Standard::RelaPlt => self.plt_relocations(),
            Standard::EhFrameHdr => self.unwind_index(),
            Standard::Plt => self.plt(),
            Standard::Dynamic => self.dynamic_section(),
            Standard::Got => self.got(),
            Standard::GotPlt => self.plt_slots(),
            _ => Vec::new(),
        }
    }

    pub fn start(&self, standard: Standard) -> u64 {
        self.layout.extents[standard.id()].address
    }

    /// The address that the program's code knows a symbol by; 0 if only the loader will know.
    pub fn address(&self, id: SymbolId) -> u64 {
        let symbol = &self.program.symbols[id];
        if symbol.is_indirect_function() || symbol.is_imported() {
            let stub = self.indirections.stub_of(id).filter(|&stub| self.indirections.stubs[stub].is_canonical);
            if let Some(stub) = stub {
                return self.address_of_stub(stub);
            }
        }
        self.address_of_definition(id)
    }

    fn address_of_definition(&self, id: SymbolId) -> u64 {
        match self.program.symbols[id].definition {
            Definition::Section { section, offset } => self.layout.address_of(Place { section, offset }),
            Definition::Shared { copy: Some(section), .. } => self.layout.address_of(Place { section, offset: 0 }),
            Definition::Absolute { value, .. } => value,
            Definition::Boundary(Boundary::Start(output)) => self.layout.extents[output].address,
            Definition::Boundary(Boundary::End(output)) => self.layout.extents[output].end(),
            Definition::Boundary(Boundary::Header) => self.layout.base,
            Definition::Shared { copy: None, .. } => 0,
            Definition::Undefined | Definition::Discarded | Definition::Common { .. } => 0,
        }
    }

    /// Where a thread-local variable lies within the program's block of them.
    pub fn offset_in_block(&self, id: SymbolId) -> u64 {
        self.address(id).wrapping_sub(self.start(Standard::ThreadData))
    }

    /// The same variable's distance from the thread pointer, which is negative.
    pub fn offset_from_thread_pointer(&self, id: SymbolId) -> u64 {
        self.address(id).wrapping_sub(self.layout.thread_pointer)
    }
}

fn encoder() -> Encoder<LE> {
    Encoder::new(LE, true, elf::EM_X86_64)
}

/// Names end to end, each known by its offset.
pub struct Strings {
    bytes: Vec<u8>,
}

impl Strings {
    fn new() -> Self {
        Strings { bytes: vec![0] }
    }

    fn add(&mut self, name: &[u8]) -> u32 {
        let offset = self.bytes.len() as u32;
        self.bytes.extend_from_slice(name);
        self.bytes.push(0);
        offset
    }
}
