//! Loads and stores: their offsets, the contents of constants, and copies that fit a register.

use rcc_ir::{Access, BinaryOp, Op, Promise, Target, Type, Value};

use super::{Change, Rewrite, Simplifier, into, to};
use crate::analysis::places::{Place, constant_at};

/// A table with more addresses than this is not searched.
const MOST_RELOCATIONS: usize = 512;

impl Simplifier<'_> {
    pub(super) fn memory(&mut self, value: Value) -> Rewrite {
        let promise = self.f[value].promise;
        let moved = |op| Some((Change::Into(op, promise), "the access can add the constant itself"));
        match self.f[value].op {
            Op::Load { base, offset, access } => match self.with_offset_taken_in(base, offset) {
                Some((base, offset)) => moved(Op::Load { base, offset, access }),
                None if access == Access::Plain => self.read_constant(base, offset, self.f.type_of(value)),
                None => None,
            },
            Op::Store { base, offset, value, access } => {
                let (base, offset) = self.with_offset_taken_in(base, offset)?;
                moved(Op::Store { base, offset, value, access })
            }
            Op::Copy { to, from, size } if !self.is_in_slot(to) && !self.is_in_slot(from) => {
                let ty = self.word_of_size(size)?;
                let value = self.emit(Op::Load { base: from, offset: 0, access: Access::Plain }, ty, Promise::None);
                into(Op::Store { base: to, offset: 0, value, access: Access::Plain }, "it fits one register")
            }
            _ => None,
        }
    }

    /// `sroa` does better with those, as it knows their parts.
    fn is_in_slot(&self, pointer: Value) -> bool {
        matches!(self.f[Place::at(self.f, pointer, None).base].op, Op::SlotAddress(_))
    }

    fn word_of_size(&self, size: Value) -> Option<Type> {
        Type::integer(self.f.constant(size)? as u64).filter(|ty| ty.is_word())
    }

    fn with_offset_taken_in(&self, base: Value, offset: i32) -> Option<(Value, i32)> {
        let (inner, more) = self.as_with_constant(base, BinaryOp::Add)?;
        Some((inner, offset.checked_add(more.try_into().ok()?)?))
    }

    fn read_constant(&mut self, base: Value, offset: i32, ty: Type) -> Rewrite {
        let (data, start) = constant_at(self.f, self.cx, base, offset)?;
        let end = start + u64::from(ty.size());
        if ty.size() > 8 || end > data.size || data.relocations.len() > MOST_RELOCATIONS {
            return None;
        }
        let value = match data.relocations.iter().find(|it| it.offset < end && start < it.offset + 8) {
            None => {
                let byte = |at: u64| data.bytes.get(at as usize).copied().unwrap_or(0);
                self.constant(ty, (start..end).rev().fold(0, |bits, at| bits << 8 | i64::from(byte(at))))
            }
            Some(relocation) => {
                let Target::Symbol(symbol) = relocation.target else { return None };
                (relocation.offset == start && ty == Type::POINTER).then_some(())?;
                let address = self.f.add_inst(
                    Op::SymbolAddress(self.cx.facts.module.reference(symbol)),
                    Some(ty),
                    self.code.span,
                );
                let sum = self.with_constant(BinaryOp::Add, address, relocation.addend);
                self.emit(sum, ty, Promise::None)
            }
        };
        to(value, "the object is constant, so what it holds is known")
    }
}
