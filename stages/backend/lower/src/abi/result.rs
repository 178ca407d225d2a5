//! The ends of a function: returning the result.

use rcc_ir::{self as ir, Access, Address, ArgumentRegisters, BlockId, Value};
use rcc_source::Span;
use rcc_tree::{ExprId, LocalId, Type};
use smallvec::{SmallVec, smallvec};

use super::piece::Pieces;
use crate::function::Lowerer;
use crate::scope::{Depth, Exit};

/// How the current function hands back its result.
#[derive(Default)]
pub struct Returning {
    pieces: Pieces,
    /// For a result in the caller's memory, where its address is kept. That came as a hidden first argument.
    pointer: Option<Address>,
    after_cleanups: Option<SharedReturn>,
    /// The variable that is built in the caller's memory, and the flag that says that it has not been returned.
    pub named: Option<LocalId>,
    pub named_is_ours: Option<Address>,
    /// The flag of the result's own guard.
    pub is_complete: Option<Address>,
}

/// Where every `return` that passes a guard ends up, and where the result's registers wait meanwhile.
struct SharedReturn {
    block: BlockId,
    saved: SmallVec<[(ir::Type, Address); 2]>,
}

impl Lowerer<'_> {
    pub(super) fn prepare_return(&mut self, result: Type, named: Option<LocalId>, registers: &mut ArgumentRegisters) {
        let pieces = self.classifier.result(result);
        let hidden = pieces.is_none().then(|| {
            registers.take(&[ir::Type::POINTER]);
            self.b.parameter(ir::Type::POINTER)
        });
        let pointer = hidden.map(|hidden| self.spill(hidden));
        let is_complete = hidden.and_then(|hidden| self.guard_result(hidden.into(), result));
        named.into_iter().zip(pointer).for_each(|(variable, pointer)| self.frame.borrow(variable, pointer));
        let named = named.filter(|_| pointer.is_some());
        self.returning = Returning {
            pieces: pieces.unwrap_or_default(),
            pointer,
            after_cleanups: None,
            named,
            named_is_ours: None,
            is_complete,
        };
    }

    /// The value is computed before the cleanups run.
    pub fn return_statement(&mut self, value: Option<ExprId>, span: Span) {
        let registers = self.full_expression(|this| this.result_registers(value, span));
        self.b.at(span);
        if !self.scopes.delay_jumps() {
            return self.b.ret(&registers);
        }
        let shared = self.returning.after_cleanups.take().unwrap_or_else(|| {
            let types: SmallVec<[_; 2]> = registers.iter().map(|&value| self.b.type_of(value)).collect();
            let saved = types.into_iter().map(|ty| (ty, self.scratch(ty))).collect();
            SharedReturn { block: self.b.new_block("return"), saved }
        });
        for (&(_, address), value) in shared.saved.iter().zip(registers) {
            self.b.store(address, value, Access::Plain);
        }
        self.leave(Exit { block: shared.block, depth: Depth::OUTERMOST });
        self.returning.after_cleanups = Some(shared);
    }

    /// At the closing brace.
    pub fn end_function(&mut self, span: Span) {
        self.b.at(span);
        self.return_statement(None, span);
        self.close_scope(Depth::OUTERMOST);
        if let Some(SharedReturn { block, saved }) = self.returning.after_cleanups.take() {
            self.b.switch_to(block);
            let load = |(ty, address)| self.b.load(ty, address, Access::Plain);
            let registers: SmallVec<[_; 2]> = saved.into_iter().map(load).collect();
            self.b.ret(&registers);
        }
    }

    /// With no value they hold zeros, which is what reaching the end of `main` must give (C17 5.1.2.2.3), and which
    /// keeps the x87's stack in step with the caller.
    fn result_registers(&mut self, value: Option<ExprId>, span: Span) -> SmallVec<[Value; 2]> {
        if let Some(pointer) = self.returning.pointer {
            let destination = self.b.load(ir::Type::POINTER, pointer, Access::Plain);
            if let Some(value) = value.filter(|_| self.returning.named.is_none()) {
                self.initialize(destination.into(), self.tree[value].ty, value);
            }
            self.hand_over_result();
            return smallvec![destination];
        }
        let pieces = self.returning.pieces.clone();
        let Some(value) = value else {
            return pieces.iter().map(|piece| self.b.integer(piece.register_type(), 0)).collect();
        };
        let value = self.typed(value);
        self.b.at(span);
        self.take_apart(value, &pieces)
    }
}
