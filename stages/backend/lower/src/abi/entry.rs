//! The callee's side of a call: receiving the arguments, and returning the result.

use rcc_ir::{self as ir, Access, Address, ArgumentRegisters};
use rcc_source::{List, Span};
use rcc_tree::{ExprId, Parameter, Type};
use smallvec::{SmallVec, smallvec};

use super::piece::Pieces;
use super::stack_align;
use crate::function::Lowerer;
use crate::operand::{Typed, machine_type};
use crate::place::Place;
use crate::scope::Depth;

/// How the current function hands back its result.
#[derive(Clone)]
pub enum Returning {
    Registers(Pieces),
    /// In the caller's memory, whose address came as a hidden first argument and is kept at `pointer`.
    Memory {
        pointer: Address,
    },
}

impl Default for Returning {
    fn default() -> Self {
        Returning::Registers(Pieces::new())
    }
}

impl Lowerer<'_> {
    pub fn receive_arguments(&mut self, result: Type, parameters: List<Parameter>) {
        let (tree, mut registers) = (self.tree, ArgumentRegisters::default());
        self.returning = self.classifier.result(result).map(Returning::Registers).unwrap_or_else(|| {
            registers.take(&[ir::Type::POINTER]);
            let hidden = self.b.parameter(ir::Type::POINTER);
            Returning::Memory { pointer: self.spill(hidden) }
        });
        for &parameter in &tree[parameters] {
            self.b.at(tree[parameter.local].span);
            self.receive(parameter, &mut registers);
        }
    }

    fn receive(&mut self, Parameter { local: id, passed_as }: Parameter, registers: &mut ArgumentRegisters) {
        let (tree, local) = (self.tree, &self.tree[id]);
        if let Some(scalar) = tree.scalar(passed_as) {
            registers.take(&[machine_type(scalar)]);
            let argument = Typed::scalar(self.b.parameter(machine_type(scalar)), passed_as);
            // A transparent union takes the bits of its first member.
            let ty = if tree.record_of(local.ty).is_some() { passed_as } else { local.ty };
            let (value, address) = (self.convert(argument, ty), self.local_address(id));
            self.store(Place::plain(address, ty), value);
        } else if let Some(pieces) = self.classifier.argument(passed_as, registers) {
            let address = self.local_address(id);
            for piece in pieces {
                let value = self.b.parameter(piece.ty);
                self.store_piece(address, piece, value);
            }
        } else {
            let (size, align) = (tree.size(passed_as), stack_align(tree, passed_as));
            let slot = self.b.memory_parameter(local.name, size, align);
            if local.align.unwrap_or(tree.align(local.ty)).bytes() <= align.into() {
                self.frame.adopt(id, slot);
            } else {
                let address = self.local_address(id);
                self.copy(address, self.b.slot_address(slot).into(), size);
            }
        }
    }

    /// The value is computed before the cleanups run. With none the function returns zeros, which is what reaching
    /// the end of `main` must do (C17 5.1.2.2.3), and keeps the x87's stack in step with the caller.
    pub fn return_statement(&mut self, value: Option<ExprId>, span: Span) {
        self.b.at(span);
        let registers: SmallVec<[_; 2]> = match (self.returning.clone(), value) {
            (Returning::Registers(pieces), Some(value)) => {
                let value = self.typed(value);
                self.b.at(span);
                self.take_apart(value, &pieces)
            }
            (Returning::Registers(pieces), None) => {
                pieces.iter().map(|piece| self.b.integer(piece.ty.max(ir::Type::I32), 0)).collect()
            }
            (Returning::Memory { pointer }, _) => {
                let destination = self.b.load(ir::Type::POINTER, pointer, Access::Plain);
                if let Some(value) = value {
                    self.initialize(destination.into(), self.tree[value].ty, value);
                }
                smallvec![destination]
            }
        };
        self.run_cleanups(Depth::OUTERMOST);
        self.b.at(span).ret(&registers);
    }
}
