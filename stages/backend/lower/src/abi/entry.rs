//! The start of a function: receiving the arguments.

use rcc_ir::ArgumentRegisters;
use rcc_source::List;
use rcc_tree::{Parameter, Type};

use super::stack_align;
use crate::function::Lowerer;
use crate::operand::{Typed, machine_type};
use crate::place::Place;

impl Lowerer<'_> {
    pub fn receive_arguments(&mut self, result: Type, parameters: List<Parameter>) {
        let (tree, mut registers) = (self.tree, ArgumentRegisters::default());
        self.prepare_return(result, &mut registers);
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
}
