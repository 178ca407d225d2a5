//! The harness: one function of the form `void f(const void *input, void *output)`, and whatever it refers to.

use dynasmrt::ExecutableBuffer;
use dynasmrt::mmap::MutableBuffer;
use object::{Object, ObjectSection, ObjectSymbol, RelocationFlags, RelocationTarget, elf};
use rcc_diagnostics::{Diagnostic, Policy};
use rcc_emit::{Allocation, Generator, Options, Output};
use rcc_ir::{Access, Address, Arity, Builder, Definition, Function, Module, SymbolId, SymbolKind, Type, Value};
use rcc_source::{Span, UnitId};
use rcc_unit::Unit;
use rcc_view::Request;

/// Every input and output has a cell of 16 bytes, which any type fits.
const CELL: i64 = 16;
const OUTPUTS: usize = 64;

#[derive(Default)]
pub struct Source {
    pub module: Module,
    functions: Vec<Function>,
}

#[derive(Clone, Copy)]
pub struct Cells {
    input: Value,
    output: Value,
}

impl Cells {
    pub fn get(self, b: &mut Builder, ty: Type, index: usize) -> Value {
        b.load(ty, Address::from(self.input).plus(index as i64 * CELL), Access::Plain)
    }

    pub fn output(self, index: usize) -> Address {
        Address::from(self.output).plus(index as i64 * CELL)
    }

    pub fn set(self, b: &mut Builder, index: usize, value: Value) {
        b.store(self.output(index), value, Access::Plain);
    }
}

/// Each register allocator, with each of several numbers of registers.
pub fn allocators() -> impl Iterator<Item = Options> {
    let limits = [None, Some(0), Some(1), Some(2), Some(4)];
    let pairs = [Allocation::Local, Allocation::Global].into_iter().flat_map(move |it| limits.map(|limit| (it, limit)));
    pairs.map(|(allocation, registers)| Options {
        codegen: rcc_codegen::Options { allocation, registers, ..Default::default() },
        ..Options::default()
    })
}

impl Source {
    pub fn define(&mut self, name: &str, arity: Arity, body: impl FnOnce(&mut Builder, &mut Module)) -> SymbolId {
        let symbol = self.module.declare(name, SymbolKind::Function);
        self.module[symbol].definition = Definition::Code;
        let mut b = Builder::default();
        b.begin(symbol, name, arity, Span::NONE);
        body(&mut b, &mut self.module);
        self.functions.push(b.finish());
        symbol
    }

    pub fn main(mut self, body: impl FnOnce(&mut Builder, &mut Module, Cells)) -> Source {
        self.define("main", Arity::Fixed, |b, module| {
            let cells = Cells { input: b.parameter(Type::POINTER), output: b.parameter(Type::POINTER) };
            body(b, module, cells);
            b.ret(&[]);
        });
        self
    }

    pub fn compile(&self, options: Options) -> Result<Output, Diagnostic> {
        let (unit, request) = (Unit::new(UnitId::at(0), Default::default(), Policy::default()), Request::default());
        let mut generator = Generator::new(&options, &request, &Default::default());
        let code: Result<Vec<_>, _> =
            self.functions.iter().map(|function| generator.compile(function.clone())).collect();
        rcc_emit::finish(&self.module, &code?, None, &options, &unit, &request)
    }

    pub fn load(&self, options: Options) -> Program {
        Program::load(&self.compile(options).unwrap().bytes)
    }
}

pub fn program(body: impl FnOnce(&mut Builder, Cells)) -> Program {
    Source::default().main(|b, _, cells| body(b, cells)).load(Options::default())
}

pub struct Program {
    memory: ExecutableBuffer,
    main: usize,
}

impl Program {
    /// Keeps every section at its offset in the file. The object must refer to nothing outside itself.
    fn load(bytes: &[u8]) -> Program {
        let file = object::File::parse(bytes).unwrap();
        let mut memory = MutableBuffer::new(bytes.len()).unwrap();
        memory.set_len(bytes.len());
        memory.copy_from_slice(bytes);
        let base = memory.as_ptr() as i64;
        let start = |index| file.section_by_index(index).unwrap().file_range().unwrap().0 as i64;
        let offset_of = |symbol: object::Symbol| start(symbol.section_index().unwrap()) + symbol.address() as i64;
        for section in file.sections() {
            for (offset, relocation) in section.relocations() {
                let RelocationTarget::Symbol(index) = relocation.target() else { panic!("{relocation:?}") };
                let target = offset_of(file.symbol_by_index(index).unwrap()) + relocation.addend();
                let place = start(section.index()) + offset as i64;
                let (value, size) = match relocation.flags() {
                    RelocationFlags::Elf { r_type: elf::R_X86_64_64 } => (base + target, 8),
                    RelocationFlags::Elf { r_type: elf::R_X86_64_PC32 | elf::R_X86_64_PLT32 } => (target - place, 4),
                    flags => panic!("{flags:?}"),
                };
                memory[place as usize..][..size].copy_from_slice(&value.to_le_bytes()[..size]);
            }
        }
        Program { memory: memory.make_exec().unwrap(), main: offset_of(file.symbol_by_name("main").unwrap()) as usize }
    }

    #[expect(unsafe_code, reason = "running generated code is the point")]
    pub fn run(&self, input: &[u128]) -> [u128; OUTPUTS] {
        let mut output = [0; OUTPUTS];
        // SAFETY: `Source::main` gives the function this signature, and each test keeps to its cells.
        let main: extern "sysv64" fn(*const u128, *mut u128) =
            unsafe { std::mem::transmute(self.memory[self.main..].as_ptr()) };
        main(input.as_ptr(), output.as_mut_ptr());
        output
    }
}

/// The low bits that `ty` holds.
pub fn wrap(ty: Type, bits: u128) -> u128 {
    bits << (128 - ty.bits()) >> (128 - ty.bits())
}

pub fn signed(ty: Type, bits: u128) -> i128 {
    (bits as i128) << (128 - ty.bits()) >> (128 - ty.bits())
}
