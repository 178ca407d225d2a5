//! The intermediate representation: typed three-address code in basic blocks.
//!
//! Takes calls to a [`Builder`], one function at a time, and gives [`Function`]s. A [`Module`] holds the unit's
//! symbols and data. A function is self-contained: its code can be generated on another thread, with no sight of
//! the module or the front end.
//!
//! The IR can be [written](write()) as text and [read] back, and several units can be [merged](merge()) into one.
//!
//! Promises, which [`verify`] checks: every operand has the type that its instruction needs, every value is
//! defined once and on all paths to its uses, and every block ends in one terminator. Those paths leave out indirect
//! jumps: one that skips a definition, as `goto *` into a statement expression can, has undefined behaviour.
//!
//! ```
//! use rcc_ir::{Access, Arity, BinaryOp, Builder, Definition, Module, SymbolKind, Type};
//! use rcc_source::Span;
//!
//! // int twice(int x) { return x + x; }
//! let mut module = Module::default();
//! let twice = module.declare("twice", SymbolKind::Function);
//! module[twice].definition = Definition::Code;
//!
//! let mut b = Builder::default();
//! b.begin(twice, "twice", Arity::Fixed, Span::NONE);
//! let argument = b.parameter(Type::I32);
//! let slot = b.slot(None, 4, 4);
//! let x = b.slot_address(slot);
//! b.store(x, argument, Access::Plain);
//! let left = b.load(Type::I32, x, Access::Plain);
//! let right = b.load(Type::I32, x, Access::Plain);
//! let sum = b.binary(BinaryOp::Add, left, right);
//! b.ret(&[sum]);
//! assert_eq!(rcc_ir::verify(&b.finish()), Ok(()));
//! ```
//!
//! # Calls
//!
//! The System V ABI is split in two. Whoever builds the IR takes each aggregate apart into scalar eightbytes or
//! passes it [in memory](Argument::Memory), asking [`ArgumentRegisters`] whether all the eightbytes fit; passes a
//! hidden result pointer as an ordinary first argument and returns it; widens arguments and results narrower than
//! [`Type::I32`]; and does `va_arg` with loads and stores. The code generator assigns registers and stack
//! positions in order, and does the variadic prologue and `va_start`.
//!
//! A call that may throw into its own function ends its block, with a [`Terminator::Unwind`].

mod builder;
mod convention;
mod dominance;
mod edit;
mod fold;
mod forecast;
mod function;
mod graph;
mod instruction;
mod merge;
mod module;
mod operation;
mod text;
mod types;
mod unwind;
mod verify;
pub mod views;

pub use builder::{Address, Bookmark, Builder};
pub use convention::{ArgumentRegisters, Arity};
pub use dominance::{Dominance, Edges};
pub use forecast::{Forecast, Heuristic};
pub use function::{Block, BlockId, BlockNumber, Function, InlinedCall, Parameter, Protector, Slot, SlotId, SlotKind};
pub use instruction::{Access, Argument, AtomicOp, Call, CallId, Case, Inst, Op, Promise, Terminator, Value, WideId};
pub use merge::{Whole, merge};
pub use module::{
    Binding, CodeModel, Data, Definition, Hook, Inlining, Module, Mutability, Purity, Reach, Relocation, Symbol,
    SymbolId, SymbolKind, SymbolRef, Target, UNIQUE_NUMBER, Visibility,
};
pub use operation::{BinaryOp, Condition, UnaryOp};
pub use text::{Numbering, Printer, read, slot_names, write};
pub use types::{Signedness, Type};
pub use unwind::{Clause, Unwinding};
pub use verify::{Flaw, verify};
