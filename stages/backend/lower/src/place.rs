//! Reading and writing objects of any type.

use rcc_ir::{self as ir, Access, Address, Promise, Value};
use rcc_tree::{Bits, ExprId, Qualifiers, Type, TypeKind};

use crate::function::Lowerer;
use crate::operand::{Operand, Typed, machine_type};

/// An object that an lvalue designates.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub address: Address,
    pub ty: Type,
    pub bits: Option<Bits>,
    pub access: Access,
    pub promise: Promise,
}

impl Place {
    /// An object that nothing else can see yet, whatever its qualifiers.
    pub fn plain(address: Address, ty: Type) -> Place {
        Place { address, ty, bits: None, access: Access::Plain, promise: Promise::None }
    }
}

impl Lowerer<'_> {
    /// The object of the expression `lvalue`, which came to `operand`.
    #[inline]
    pub fn place(&self, lvalue: ExprId, operand: Operand) -> Place {
        let (ty, bits) = (self.tree[lvalue].ty, self.tree.bit_field(lvalue));
        let access = match bits {
            None if ty.is(Qualifiers::ATOMIC) => Access::Atomic,
            _ if ty.is(Qualifiers::VOLATILE) => Access::Volatile,
            _ => Access::Plain,
        };
        Place { address: operand.address(), ty, bits, access, promise: self.promise_of_access(lvalue) }
    }

    pub fn load(&mut self, place: Place) -> Operand {
        let Place { address, ty, bits, access, promise } = place;
        if access == Access::Atomic {
            return self.atomic_load(address, ty);
        }
        match (self.tree.scalar(ty), bits) {
            (Some(scalar), None) => {
                Operand::Scalar(self.b.promising(promise, |b| b.load(machine_type(scalar), address, access)))
            }
            (Some(scalar), Some(bits)) => Operand::Scalar(self.load_bits(address, bits, scalar, access)),
            (None, _) => match self.tree.kind(ty) {
                TypeKind::Void => Operand::Void,
                TypeKind::Vector(_) => self.load_vector(address, ty),
                TypeKind::Complex(part) => {
                    let part = machine_type(self.scalar_of(part));
                    let real = self.b.load(part, address, access);
                    Operand::Complex(real, self.b.load(part, address.plus(part.size().into()), access))
                }
                _ => {
                    self.keep_in_order(access);
                    Operand::Memory(address)
                }
            },
        }
    }

    pub fn store(&mut self, place: Place, operand: Operand) {
        let Place { address, ty, bits, access, promise } = place;
        match (operand, bits) {
            _ if access == Access::Atomic => self.atomic_store(address, Typed { operand, ty }),
            (Operand::Scalar(value), None) => self.b.promising(promise, |b| b.store(address, value, access)),
            (Operand::Scalar(value), Some(bits)) => self.store_bits(address, bits, value, access),
            (Operand::Complex(real, imaginary), _) => {
                self.b.store(address, real, access);
                self.b.store(address.plus(self.b.type_of(real).size().into()), imaginary, access);
            }
            (Operand::Memory(from), _) => {
                self.copy(
                    address,
                    from,
                    self.tree.record_of(ty).map_or_else(|| self.tree.size(ty), |it| self.tree.data_size(it)),
                );
                self.keep_in_order(access);
            }
            (Operand::Void, _) => {}
        }
    }

    /// A copy of an aggregate cannot be marked as volatile, so a barrier keeps it where it is.
    fn keep_in_order(&mut self, access: Access) {
        if access == Access::Volatile {
            self.b.barrier();
        }
    }

    /// The address of memory that holds `value`: its own, if it has any.
    pub fn in_memory(&mut self, value: Typed) -> Address {
        if let Operand::Memory(address) = value.operand {
            return address;
        }
        let address = self.temporary(value.ty);
        self.store(Place::plain(address, value.ty), value.operand);
        address
    }

    /// Whether a value of this type is read where it lies, and not into registers.
    #[inline]
    pub fn is_aggregate(&self, ty: Type) -> bool {
        match self.tree.kind(ty) {
            TypeKind::MemberPointer { .. } => self.tree.scalar(ty).is_none(),
            kind => matches!(kind, TypeKind::Record(_)),
        }
    }

    /// Evaluates an rvalue to an operand that later side effects cannot change.
    pub fn detached(&mut self, id: ExprId) -> Operand {
        let ty = self.tree[id].ty;
        if !self.is_aggregate(ty) {
            return self.expression(id);
        }
        self.b.at(self.tree[id].span);
        let address = self.temporary(ty);
        self.initialize(address, ty, id);
        Operand::Memory(address)
    }

    pub fn copy(&mut self, to: Address, from: Address, size: u64) {
        if size > 0 {
            let size = self.size_constant(size);
            self.b.copy(to, from, size);
        }
    }

    pub fn zero(&mut self, to: Address, size: u64) {
        if size > 0 {
            let size = self.size_constant(size);
            self.b.zero(to, size);
        }
    }

    pub fn size_constant(&mut self, size: u64) -> Value {
        self.b.bits(ir::Type::I64, size.into())
    }
}
