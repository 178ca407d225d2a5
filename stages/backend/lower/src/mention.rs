//! Referring to symbols.
//!
//! Whether a block can run is known only when its function is finished. Until then a reference is just a *mention*, so
//! that what only dead code mentions is left out of the object file, along with whatever it refers to.

use rcc_diagnostics::Diagnostic;
use rcc_ir::{Address, BlockId, Function, SymbolId, SymbolKind, Value};
use rcc_tree::{Callee, GlobalId};

use crate::function::Lowerer;
use crate::mangle::Linked;

/// What counts only if its block can run.
#[derive(Default)]
pub struct Mentions {
    /// The definitions that nothing has needed yet.
    symbols: Vec<(BlockId, SymbolId)>,
    /// The mistakes in inline assembly.
    faults: Vec<(BlockId, Diagnostic)>,
}

impl Lowerer<'_> {
    pub fn settle_mentions(&mut self, function: &Function) -> Result<(), Diagnostic> {
        for (_, symbol) in self.mentions.symbols.drain(..).filter(|&(block, _)| function.can_run(block)) {
            self.symbols.need(symbol);
        }
        let fault = self.mentions.faults.drain(..).find(|&(block, _)| function.can_run(block));
        fault.map_or(Ok(()), |(_, error)| Err(error))
    }

    pub fn fail_if_reached(&mut self, error: Diagnostic) {
        self.mentions.faults.push((self.b.current_block(), error));
    }

    /// Notes that the current block refers to `symbol`.
    #[inline]
    pub fn mention(&mut self, symbol: SymbolId) -> SymbolId {
        if self.symbols.is_unneeded(symbol) {
            self.mentions.symbols.push((self.b.current_block(), symbol));
        }
        symbol
    }

    pub fn symbol_address(&mut self, symbol: SymbolId) -> Value {
        self.mention(symbol);
        self.b.symbol_address(self.symbols.module.reference(symbol))
    }

    #[inline]
    pub fn global_address(&mut self, global: GlobalId) -> Address {
        let symbol = self.symbols.of(global);
        self.symbol_address(symbol).into()
    }

    pub fn function_address(&mut self, callee: Callee) -> Value {
        let symbol = self.symbols.of_callee(callee);
        self.symbol_address(symbol)
    }

    pub fn linked_address(&mut self, linked: Linked) -> Value {
        let symbol = self.symbols.linked(linked);
        self.symbol_address(symbol)
    }

    /// The address of a library function that the program need not have declared, such as one of libgcc's.
    pub fn runtime_function(&mut self, name: &str) -> Value {
        let symbol = self.symbols.module.declare(name, SymbolKind::Function);
        self.symbol_address(symbol)
    }
}
