//! GNU C's vectors. The value of one is a temporary that nothing changes, and an operator is one operation for each
//! element.

use rcc_ir::BinaryOp::{Add, And, Mul};
use rcc_ir::{self as ir, Access, Address, Signedness, Value};
use rcc_tree::{BinaryOp, Scalar, Type, UnaryOp, Vector};

use crate::function::Lowerer;
use crate::operand::{Operand, Typed, machine_type};
use crate::place::Place;

impl Lowerer<'_> {
    pub fn load_vector(&mut self, address: Address, ty: Type) -> Operand {
        let value = self.temporary(ty);
        self.copy(value, address, self.tree.size(ty));
        Operand::Memory(value)
    }

    /// A cast to or from a vector, which keeps the bits.
    pub fn reinterpret(&mut self, value: Typed, to: Type) -> Operand {
        let address = self.in_memory(value);
        self.load(Place::plain(address, to))
    }

    pub fn splat(&mut self, number: Value, ty: Type) -> Operand {
        self.vector(ty, |_, _| number)
    }

    pub fn vector_unary(&mut self, op: UnaryOp, operand: Typed) -> Operand {
        let element = self.shape(operand.ty).element;
        self.vector(operand.ty, |this, index| {
            let lane = this.lane(operand, index);
            this.unary(op, Typed::scalar(lane, element)).scalar()
        })
    }

    pub fn vector_binary(&mut self, op: BinaryOp, left: Typed, right: Typed, ty: Type) -> Operand {
        let (scalar, result) = (self.lane_type(left.ty), machine_type(self.lane_type(ty)));
        self.vector(ty, |this, index| {
            let [a, b] = [left, right].map(|operand| this.lane(operand, index));
            let value = this.operate(op, scalar, a, b);
            if !op.is_comparison() {
                return value;
            }
            let truth = this.b.convert(result, value, Signedness::Unsigned);
            this.b.unary(ir::UnaryOp::Negate, truth)
        })
    }

    pub fn convert_vector(&mut self, operand: Typed, ty: Type) -> Operand {
        self.vector(ty, |this, index| {
            let lane = this.lane(operand, index);
            this.convert_real(lane, this.lane_type(operand.ty), this.lane_type(ty))
        })
    }

    /// The sources are laid end to end, and each element of the mask, the last argument, picks from them.
    pub fn shuffle(&mut self, arguments: &[Typed], ty: Type) -> Operand {
        let (&mask, sources) = arguments.split_last().expect("a shuffle has a mask");
        let (size, element) = (self.tree.size(sources[0].ty), machine_type(self.lane_type(ty)));
        let table = self.b.slot(None, size * sources.len() as u64, element.size());
        let table = self.b.slot_address(table);
        for (offset, source) in (0..).step_by(size as usize).zip(sources) {
            self.copy(Address::from(table).plus(offset), source.operand.address(), size);
        }
        let last = i64::from(self.shape(sources[0].ty).lanes) * sources.len() as i64 - 1;
        self.vector(ty, |this, index| {
            let choice = this.lane(mask, index);
            let choice = this.b.convert(ir::Type::I64, choice, Signedness::Unsigned);
            let choice = this.b.binary_with(And, choice, last);
            let offset = this.b.binary_with(Mul, choice, element.size().into());
            let address = this.b.binary(Add, table, offset);
            this.b.load(element, address, Access::Plain)
        })
    }

    /// The vector that has `lane(index)` at each index.
    fn vector(&mut self, ty: Type, lane: impl Fn(&mut Self, i64) -> Value) -> Operand {
        let (result, size) = (self.temporary(ty), i64::from(self.lane_type(ty).bytes()));
        for index in 0..self.shape(ty).lanes.into() {
            let value = lane(self, index);
            self.b.store(result.plus(index * size), value, Access::Plain);
        }
        Operand::Memory(result)
    }

    fn lane(&mut self, vector: Typed, index: i64) -> Value {
        let ty = machine_type(self.lane_type(vector.ty));
        self.b.load(ty, vector.operand.address().plus(index * i64::from(ty.size())), Access::Plain)
    }

    fn lane_type(&self, ty: Type) -> Scalar {
        self.scalar_of(self.shape(ty).element)
    }

    fn shape(&self, ty: Type) -> Vector {
        self.tree.vector(ty).expect("the checker allows only a vector")
    }
}
