//! Lowers the typed tree to the intermediate representation.
//!
//! Takes a [`Tree`] with no errors in it. Gives one [`Function`] at a time, and then a [`Module`] with the unit's
//! symbols and data. It is the only stage that knows both the tree and the IR, and it decides nothing about the
//! language: the checker has recorded every conversion and cleanup.
//!
//! Promises:
//! - Calls follow the System V ABI and classes the Itanium C++ ABI, so
//!   the code mixes with other compilers' in both directions.
//! - A definition that may be left out is emitted only if code that can run, or data, refers to it.
//! - Operations on constants give constants, and code behind a constant condition is dropped.
//! - The only diagnostics are those in `kinds.rs`. After one, the output must not be used.
//!
//! Start reading at `statement.rs` and `expression.rs`. What C++ adds starts at `cxx.rs`, and its symbols at
//! `symbols/linkage.rs`.

mod abi;
mod arithmetic;
mod assembly;
mod assignment;
mod atomic;
mod bit_field;
mod class;
mod complex;
mod condition;
mod constant;
mod cxx;
mod expression;
mod frame;
mod function;
mod initializer;
mod intrinsic;
mod kinds;
mod label;
mod ledger;
mod mangle;
mod mention;
mod object;
mod operand;
mod place;
mod pointer;
mod promise;
mod scope;
mod statement;
mod symbols;
mod vector;
mod wrapper;

use rcc_ir::{CodeModel, Function, Module};
use rcc_source::Names;
use rcc_tree::{GlobalId, Tree};
use rcc_unit::Unit;

use crate::function::Lowerer;
pub use crate::ledger::{Fixed, Ledger, Lowered, Outline, Scope, Whereabouts};
use crate::mangle::{Linked, Mangler};
pub use crate::promise::{Aliasing, Overflow, Reader};
use crate::symbols::Symbols;

/// Where an external object with no initializer goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tentative {
    /// `-fno-common`: it is defined here, and a second definition in another unit is an error.
    #[default]
    Defined,
    /// `-fcommon`: the linker merges it with other units' objects of the same name.
    Common,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub code_model: CodeModel,
    pub tentative: Tentative,
    pub protector: rcc_ir::Protector,
    pub reader: Reader,
    pub overflow: Overflow,
    pub aliasing: Aliasing,
    /// `-fvisibility`: that of the definitions which state none.
    pub visibility: rcc_tree::Visibility,
    /// `-masm`: that of inline assembly.
    pub syntax: rcc_x86::Syntax,
}

/// Hands each function that the object file needs to `emit`, and gives the unit's symbols and data. A `ledger` is
/// filled in on the way.
pub fn lower(
    tree: &Tree,
    unit: &mut Unit,
    options: Options,
    ledger: Option<&mut Ledger>,
    emit: &mut dyn FnMut(Function),
) -> Module {
    let mut errors = Vec::new();
    let module = {
        let mut lowerer = Lowerer::new(tree, Symbols::new(tree, &unit.names, unit.dialect, options, ledger));
        while let Some((symbol, job)) = lowerer.symbols.next_function() {
            let (started, lowered) = (unit.timeline.start(), lowerer.function(symbol, job));
            unit.timeline.end(started, "lower a function", || lowerer.symbols.module[symbol].name().into());
            match lowered {
                Ok(function) => emit(function),
                Err(error) => errors.push(error),
            }
        }
        lowerer.symbols.finish(&mut errors)
    };
    errors.into_iter().for_each(|error| unit.report(error));
    module
}

/// Whether the symbol of a C++ function can mean the same function in another unit.
pub fn has_public_name(tree: &Tree, names: &Names, function: GlobalId) -> bool {
    PublicNames::new(tree, names).of_function(function).is_some()
}

/// The symbols of a C++ unit that can mean the same in another unit. Others are `None`.
pub struct PublicNames<'a>(Mangler<'a>);

impl<'a> PublicNames<'a> {
    pub fn new(tree: &'a Tree, names: &'a Names) -> Self {
        PublicNames(Mangler::new(tree, names))
    }

    pub fn of_function(&mut self, function: GlobalId) -> Option<&str> {
        self.of(Linked::Global(function.into()))
    }

    pub fn of_vtable(&mut self, class: rcc_tree::RecordId) -> Option<&str> {
        self.of(Linked::Vtable(class))
    }

    fn of(&mut self, linked: Linked) -> Option<&str> {
        self.0.mangle(linked);
        (!self.0.is_internal).then_some(&self.0.text)
    }
}
