//! Addresses, which are known only as a distance into an object (C17 6.6p9).

use rcc_source::Span;
use rcc_tree::{BinaryOp, Definition, GlobalKind, LocalId, Scalar, Target, Traits, Tree};

use crate::machine::Transient;
use crate::number::holds;
use crate::value::Value;
use crate::{Number, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Static(Target),
    /// Good for reading a constant and for comparing, but not for storing in a static object.
    Automatic(LocalId),
    /// An object that a C++ constant expression has made for itself.
    Transient(Transient),
}

/// The offsets of the array or the member that a pointer may not leave ([expr.add]).
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub start: i64,
    pub end: i64,
}

/// Why C++ lets a constant expression name a subobject, but perhaps not use it ([expr.const]).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    InactiveMember,
    MutableMember,
    /// It is declared `const`, so it may be read but not changed.
    ReadOnly,
}

#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub base: Base,
    pub offset: i64,
    /// Where the object was named.
    pub span: Span,
    /// `None` for those of the complete object.
    pub bounds: Option<Bounds>,
    pub hazard: Option<Hazard>,
}

impl Address {
    #[inline]
    pub fn of(base: Base, span: Span) -> Address {
        Address { base, offset: 0, span, bounds: None, hazard: None }
    }

    /// The subobject that lies `offset` bytes into this object.
    pub fn part(self, offset: u64) -> Address {
        Address { offset: self.offset.wrapping_add(offset as i64), bounds: None, ..self }
    }

    pub fn why_no_number(self) -> Reason {
        match self.base {
            Base::Static(_) => Reason::Address,
            Base::Automatic(_) | Base::Transient(_) => Reason::AutomaticAddress,
        }
    }

    pub fn truth(self, tree: &Tree) -> Result<bool, Reason> {
        match self.base {
            Base::Static(Target::Global(id)) if tree[id].traits.contains(Traits::WEAK) => Err(Reason::WeakAddress),
            _ => Ok(true),
        }
    }

    /// What the linker must put in place of this address.
    pub fn target(self, tree: &Tree) -> Result<Target, Reason> {
        match self.base {
            Base::Static(Target::Global(id)) if tree[id].kind == GlobalKind::ThreadLocal => {
                Err(Reason::ThreadLocalAddress)
            }
            Base::Static(target) => Ok(target),
            Base::Automatic(_) | Base::Transient(_) => Err(Reason::AutomaticAddress),
        }
    }

    /// Whether no address with another base can equal this one. The end of an object may be the start of the next,
    /// two names may stand for one symbol, and string literals may overlap (C17 6.4.5p7).
    fn is_unique(self, tree: &Tree) -> bool {
        let ty = match self.base {
            Base::Automatic(id) => tree[id].ty,
            Base::Static(Target::Global(id)) => {
                let global = &tree[id];
                let may_be_shared = global.traits.contains(Traits::WEAK) || global.label.is_some();
                if may_be_shared || matches!(global.definition, Definition::Alias(_)) {
                    return false;
                }
                global.ty
            }
            Base::Static(_) => return false,
            Base::Transient(_) => return true,
        };
        u64::try_from(self.offset).is_ok_and(|offset| offset < tree.size(ty) || offset == 0 && !tree.is_complete(ty))
    }
}

/// `left - right` in bytes, for two pointers or 64-bit integers.
pub fn distance(left: &Value, right: &Value) -> Result<i64, Reason> {
    match (left, right) {
        (Value::Address(a), Value::Address(b)) => match (a.base, b.base) {
            _ if a.base == b.base => Ok(a.offset.wrapping_sub(b.offset)),
            (Base::Static(Target::Label(_)), Base::Static(Target::Label(_))) => Err(Reason::LabelDifference),
            _ => Err(a.why_no_number()),
        },
        _ => Ok(left.number()?.bits.wrapping_sub(right.number()?.bits) as i64),
    }
}

/// A binary operation that has an address for an operand, and a result of type `scalar`.
pub fn binary(tree: &Tree, op: BinaryOp, left: Value, right: Value, scalar: Scalar) -> Result<Value, Reason> {
    match (op, &left, &right) {
        (BinaryOp::Add, _, Value::Number(bytes)) => left.displaced(bytes.bits),
        (BinaryOp::Add, Value::Number(bytes), _) => right.displaced(bytes.bits),
        (BinaryOp::Subtract, _, Value::Number(bytes)) => left.displaced(-bytes.bits),
        (BinaryOp::Subtract, ..) => Ok(Value::Number(Number::integer(scalar, distance(&left, &right)?.into()))),
        (BinaryOp::Equal | BinaryOp::NotEqual, ..) if are_apart(tree, &left, &right)? => {
            Ok(Value::of_truth(op == BinaryOp::NotEqual))
        }
        _ if op.is_comparison() => Ok(Value::of_truth(holds(op, Some(distance(&left, &right)?.cmp(&0))))),
        _ => left.number().and(right.number()).map(Value::Number),
    }
}

/// Whether the operands surely differ because they point into different objects, or just one of them is null.
fn are_apart(tree: &Tree, left: &Value, right: &Value) -> Result<bool, Reason> {
    match (left, right) {
        (Value::Address(a), Value::Address(b)) => Ok(a.base != b.base && a.is_unique(tree) && b.is_unique(tree)),
        (Value::Address(address), Value::Number(number)) | (Value::Number(number), Value::Address(address)) => {
            Ok(number.bits == 0 && address.truth(tree)?)
        }
        _ => Ok(false),
    }
}
