//! What the language guarantees and the program hints, passed on to the optimizer.

use rcc_ir::{Inlining, Promise, Purity};
use rcc_tree::{BinaryOp, Conversion, ExprId, ExprKind, Global, RecordKind, Scalar, Traits, Tree};

use crate::function::Lowerer;

/// What signed arithmetic does when its result does not fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overflow {
    #[default]
    Undefined,
    /// `-fwrapv`
    Wraps,
}

/// Which objects an lvalue may designate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aliasing {
    /// Only those of its own type, unless that is a character type (C17 6.5p7).
    #[default]
    Strict,
    /// `-fno-strict-aliasing`
    Any,
}

/// Who reads the IR next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reader {
    #[default]
    CodeGenerator,
    /// It also gets promises, and the inline definitions of functions that other units define.
    Optimizer,
}

impl Lowerer<'_> {
    /// A type narrower than `int` is promoted, so its arithmetic only seems to overflow.
    pub fn promise_of_arithmetic(&self, op: BinaryOp, scalar: Scalar) -> Promise {
        let options = self.symbols.options;
        let cannot_overflow = options.reader == Reader::Optimizer
            && options.overflow == Overflow::Undefined
            && self.tree.waivers.of_overflow.is_empty()
            && matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply)
            && matches!(scalar, Scalar::Signed { bytes: 4 | 8 });
        if cannot_overflow { Promise::NoOverflow } else { Promise::None }
    }

    pub fn promise_of_offset(&self) -> Promise {
        if self.symbols.options.reader == Reader::Optimizer { Promise::SameObject } else { Promise::None }
    }

    #[inline]
    pub fn promise_of_access(&self, lvalue: ExprId) -> Promise {
        let (tree, options) = (self.tree, self.symbols.options);
        if options.reader != Reader::Optimizer
            || options.aliasing == Aliasing::Any
            || !tree.waivers.of_aliasing.is_empty()
        {
            return Promise::None;
        }
        match tree.scalar(tree[lvalue].ty) {
            Some(_) if may_pun(tree, lvalue) => Promise::None,
            Some(Scalar::Pointer) => Promise::HoldsPointer,
            Some(scalar) if scalar.bytes() > 1 => Promise::HoldsNumber,
            _ => Promise::None,
        }
    }
}

/// Whether `lvalue` may be meant to reach an object of another type: through a union (C17 6.5.2.3p3), or, against
/// the rules but in plain sight, as `*(T *)p`.
fn may_pun(tree: &Tree, lvalue: ExprId) -> bool {
    let mut id = lvalue;
    loop {
        id = match tree[id].kind {
            ExprKind::Member { record, .. } => match tree.record_of(tree[record].ty) {
                Some(it) if tree[it].kind != RecordKind::Union => record,
                _ => return true,
            },
            ExprKind::Dereference(pointer) | ExprKind::Subscript { pointer, .. } => {
                match tree[without_offsets(tree, pointer)].kind {
                    ExprKind::Convert(Conversion::ArrayDecay, object) | ExprKind::AddressOf(object) => object,
                    ExprKind::Convert(Conversion::Value(_) | Conversion::Reinterpret, _) => return id == lvalue,
                    _ => return false,
                }
            }
            ExprKind::Convert(Conversion::Relabel, inner) if !tree.types.are_alike(tree[id].ty, tree[inner].ty) => {
                return true;
            }
            ExprKind::Convert(_, inner) => inner,
            ExprKind::Local(_) | ExprKind::Global(_) => return false,
            _ => return true,
        }
    }
}

fn without_offsets(tree: &Tree, mut id: ExprId) -> ExprId {
    while let ExprKind::Offset { pointer, .. } = tree[id].kind {
        id = pointer;
    }
    id
}

/// The condition inside the conversions and the `!= 0` that macros put around the argument of `__builtin_expect`.
pub fn expected_condition(tree: &Tree, argument: ExprId) -> ExprId {
    let ExprKind::Convert(Conversion::Value(_), inner) = tree[argument].kind else { return argument };
    match tree[inner].kind {
        ExprKind::Binary(BinaryOp::NotEqual, left, right) if matches!(tree[right].kind, ExprKind::Integer(0, _)) => {
            left
        }
        _ => argument,
    }
}

pub fn inlining(traits: Traits) -> Inlining {
    let wishes = [
        (Traits::NO_INLINE, Inlining::Never),
        (Traits::ALWAYS_INLINE, Inlining::Always),
        (Traits::INLINE, Inlining::Hinted),
    ];
    wishes.into_iter().find(|&(wish, _)| traits.contains(wish)).map_or(Inlining::Allowed, |(_, inlining)| inlining)
}

/// A result that is no scalar may come back through memory, and an argument that is no number may lead to some.
pub fn purity(tree: &Tree, function: &Global) -> Purity {
    let is_marked = function.traits.intersects(Traits::PURE | Traits::CONST);
    let Some(signature) = tree.signature(function.ty).filter(|it| is_marked && tree.scalar(it.result).is_some()) else {
        return Purity::Unknown;
    };
    let is_number = |&ty| tree.scalar(ty).is_some_and(|scalar| scalar != Scalar::Pointer);
    let takes_numbers = tree.types.parameters(signature).iter().all(is_number);
    if function.traits.contains(Traits::CONST) && takes_numbers { Purity::Constant } else { Purity::Pure }
}
