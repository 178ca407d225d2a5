//! The start of a function: receiving the arguments.

use rcc_ir::{self as ir, Access, Argument, ArgumentRegisters, Value};
use rcc_tree::{Adjustment, Body, Callee, Parameter, Signature, Type};

use super::stack_align;
use crate::function::Lowerer;
use crate::operand::{Typed, machine_type};
use crate::place::Place;

impl Lowerer<'_> {
    /// A member function's `this` is first moved by `adjustment`.
    pub fn receive_arguments(&mut self, callee: Callee, adjustment: Adjustment, result: Type, body: &Body) {
        let (tree, mut registers) = (self.tree, ArgumentRegisters::default());
        self.prepare_return(result, body.named_result, &mut registers);
        self.receive_this(callee, adjustment, &mut registers);
        for &parameter in &tree[body.parameters] {
            self.b.at(tree[parameter.local].span);
            self.receive(parameter, &mut registers);
        }
    }

    /// Receives a member function's arguments only to pass them on, with `this` changed by `adjust`. Gives them, and
    /// the types of the result's registers.
    pub fn forwarded(
        &mut self,
        signature: Signature,
        adjust: impl FnOnce(&mut Self, Value) -> Value,
    ) -> (Vec<Argument>, Vec<ir::Type>) {
        let (tree, mut registers, mut arguments) = (self.tree, ArgumentRegisters::default(), Vec::new());
        let results = self.classifier.result(signature.result);
        let hidden = 1 + usize::from(results.is_none());
        for ty in std::iter::repeat_n(Type::SIZE, hidden).chain(tree.types.parameters(signature).iter().copied()) {
            let ty = if self.classifier.is_passed_by_address(ty) { Type::SIZE } else { ty };
            if let Some(scalar) = tree.scalar(ty) {
                registers.take(&[machine_type(scalar)]);
                arguments.push(Argument::Value(self.b.parameter(machine_type(scalar).max(ir::Type::I32))));
            } else if let Some(pieces) = self.classifier.argument(ty, &mut registers) {
                arguments.extend(pieces.iter().map(|piece| Argument::Value(self.b.parameter(piece.register_type()))));
            } else {
                let (size, align) = (tree.size(ty), stack_align(tree, ty));
                let slot = self.b.memory_parameter(None, size, align);
                arguments.push(Argument::Memory { address: self.b.slot_address(slot), size, align });
            }
        }
        if let Argument::Value(this) = &mut arguments[hidden - 1] {
            *this = adjust(self, *this);
        }
        (
            arguments,
            results.map_or(vec![ir::Type::POINTER], |pieces| pieces.iter().map(|it| it.register_type()).collect()),
        )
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
        } else if self.classifier.is_passed_by_address(passed_as) {
            registers.take(&[ir::Type::POINTER]);
            let (object, pointer) = (self.b.parameter(ir::Type::POINTER), self.pointer_slot(local.name));
            self.b.store(pointer, object, Access::Plain);
            self.frame.borrow(id, pointer);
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
}
