//! GCC's `__atomic` and `__sync` builtins, of which `<stdatomic.h>` is made.
//!
//! Every operation is sequentially consistent, which satisfies any memory order, so the orders are only evaluated.

use rcc_dialect::{AtomicBuiltin, Orders, Passing};
use rcc_tree::{AtomicOp, Cause, ExprId, ExprKind, IntegerKind, Intrinsic, Qualifiers, Type, Yields};

use super::Call;
use crate::Checker;

/// The object of an atomic operation.
#[derive(Clone, Copy)]
struct Object {
    pointer: ExprId,
    /// Unqualified.
    ty: Type,
}

impl Checker<'_> {
    pub(super) fn atomic_builtin(&mut self, builtin: AtomicBuiltin, form: Orders, call: Call) -> Option<ExprId> {
        let span = call.span;
        let (result, orders) = match builtin {
            AtomicBuiltin::Fence => (self.intrinsic(Intrinsic::Fence, &[], Type::VOID, span), call.arguments),
            AtomicBuiltin::IsLockFree => return self.is_lock_free(call),
            AtomicBuiltin::Load(Passing::ByValue) => {
                let (object, [], orders) = self.atomic_arguments(call)?;
                (self.intrinsic(Intrinsic::AtomicLoad, &[object.pointer], object.ty, span), orders)
            }
            AtomicBuiltin::Load(Passing::ByPointer) => {
                let (object, [result], orders) = self.atomic_arguments(call)?;
                let value = self.intrinsic(Intrinsic::AtomicLoad, &[object.pointer], object.ty, span);
                (self.give_through(result, value, object, call)?, orders)
            }
            AtomicBuiltin::Store(passing) => {
                let (object, [value], orders) = self.atomic_arguments(call)?;
                (self.atomic_write(Intrinsic::AtomicStore, object, value, passing, call)?, orders)
            }
            AtomicBuiltin::Exchange(Passing::ByValue) => {
                let (object, [value], orders) = self.atomic_arguments(call)?;
                (self.atomic_write(Intrinsic::AtomicExchange, object, value, Passing::ByValue, call)?, orders)
            }
            AtomicBuiltin::Exchange(Passing::ByPointer) => {
                let (object, [value, result], orders) = self.atomic_arguments(call)?;
                let old = self.atomic_write(Intrinsic::AtomicExchange, object, value, Passing::ByPointer, call)?;
                (self.give_through(result, old, object, call)?, orders)
            }
            AtomicBuiltin::CompareExchange(passing) => {
                let (object, [expected, desired], orders) = self.atomic_arguments(call)?;
                let (expected, desired) =
                    (self.atomic_pointer(object, expected, call)?, self.atomic_value(object, desired, passing, call)?);
                (
                    self.intrinsic(
                        Intrinsic::AtomicCompareExchange,
                        &[object.pointer, expected, desired],
                        Type::BOOL,
                        span,
                    ),
                    orders,
                )
            }
            AtomicBuiltin::FetchThen(op) => self.atomic_update(op, Yields::Old, call)?,
            AtomicBuiltin::ThenFetch(op) => self.atomic_update(op, Yields::New, call)?,
            AtomicBuiltin::TestAndSet | AtomicBuiltin::Clear | AtomicBuiltin::Release => {
                self.atomic_flag(builtin, call)?
            }
            AtomicBuiltin::DidSwap | AtomicBuiltin::SwapOld => (self.compare_and_swap(builtin, call)?, &[][..]),
        };
        if form == Orders::Given {
            // A compare-exchange says whether it may fail spuriously, and has an order for each outcome.
            let count = if matches!(builtin, AtomicBuiltin::CompareExchange(_)) { 3 } else { 1 };
            self.takes(count..=count, Call { arguments: orders, ..call })?;
        }
        Some(self.after_evaluating(orders, result))
    }

    /// One instruction can reach an object of up to eight bytes that is aligned to its size.
    fn is_lock_free(&mut self, call: Call) -> Option<ExprId> {
        let [size, object] = self.exactly(call)?;
        let size = self.integer_constant(size, "the size of an atomic object")?;
        let is_aligned = || rcc_evaluate::integer(&self.tree, object).unwrap_or(0) % size == 0;
        Some(self.boolean(matches!(size, 1 | 2 | 4 | 8) && is_aligned(), call.span))
    }

    /// The object, the `N` arguments after it, and the rest.
    fn atomic_arguments<'a, const N: usize>(&mut self, call: Call<'a>) -> Option<(Object, [ExprId; N], &'a [ExprId])> {
        let ([pointer], rest) = self.at_least(call)?;
        let (operands, orders) = self.at_least(Call { arguments: rest, ..call })?;
        let is_object = |&ty: &Type| self.tree.is_complete(ty) && self.tree.size(ty) > 0 && !self.tree.is_array(ty);
        match self.tree.pointee(self.type_of(pointer)).filter(is_object) {
            Some(ty) => Some((Object { pointer, ty: ty.unqualified() }, operands, orders)),
            None => self.misuse(call, self.span_of(pointer), "needs a pointer to an object here"),
        }
    }

    /// `pointer` as a pointer to the type of `object`, which only its size must match.
    fn atomic_pointer(&mut self, object: Object, pointer: ExprId, call: Call) -> Option<ExprId> {
        let fits = |ty| self.tree.is_void(ty) || self.tree.size(ty) == self.tree.size(object.ty);
        if !self.tree.pointee(self.type_of(pointer)).is_some_and(fits) {
            return self.misuse(
                call,
                self.span_of(pointer),
                &format!("needs a pointer to {} here", self.quoted(object.ty)),
            );
        }
        let ty = self.tree.types.pointer(object.ty);
        Some(self.convert(pointer, ty, Cause::Assignment))
    }

    fn atomic_value(&mut self, object: Object, argument: ExprId, passing: Passing, call: Call) -> Option<ExprId> {
        if passing == Passing::ByValue {
            return Some(self.passed_as(argument, object.ty, 1, call));
        }
        let pointer = self.atomic_pointer(object, argument, call)?;
        let value = self.dereference(pointer, self.span_of(pointer));
        Some(self.value(value))
    }

    fn atomic_write(
        &mut self,
        intrinsic: Intrinsic,
        object: Object,
        value: ExprId,
        passing: Passing,
        call: Call,
    ) -> Option<ExprId> {
        let value = self.atomic_value(object, value, passing, call)?;
        let result = if intrinsic == Intrinsic::AtomicStore { Type::VOID } else { object.ty };
        Some(self.intrinsic(intrinsic, &[object.pointer, value], result, call.span))
    }

    /// `(void)(*result = value)`, even if the type has `const` members.
    fn give_through(&mut self, result: ExprId, value: ExprId, object: Object, call: Call) -> Option<ExprId> {
        let result = self.atomic_pointer(object, result, call)?;
        let target = self.dereference(result, call.span);
        let assignment = self.rvalue(ExprKind::Assign { target, value }, object.ty, call.span);
        Some(self.discard(assignment, call.span))
    }

    fn atomic_update<'a>(&mut self, op: AtomicOp, yields: Yields, call: Call<'a>) -> Option<(ExprId, &'a [ExprId])> {
        let (object, [operand], orders) = self.atomic_arguments(call)?;
        let is_word = |ty| {
            self.tree.integer_kind(ty).is_some_and(|it| it != IntegerKind::Bool) || self.tree.pointee(ty).is_some()
        };
        if !is_word(object.ty) || !self.tree.is_scalar(self.type_of(operand)) {
            return self.misuse(call, call.span, "works on an integer or a pointer");
        }
        let operand = self.cast(crate::TypeName::plain(object.ty, call.span), operand, self.span_of(operand));
        Some((
            self.intrinsic(Intrinsic::AtomicUpdate(op, yields), &[object.pointer, operand], object.ty, call.span),
            orders,
        ))
    }

    /// A flag is one byte, unless `__sync_lock_release` is given a wider integer to clear.
    fn atomic_flag<'a>(&mut self, builtin: AtomicBuiltin, call: Call<'a>) -> Option<(ExprId, &'a [ExprId])> {
        let ([pointer], orders) = self.at_least(call)?;
        let Some(pointee) = self.tree.pointee(self.type_of(pointer)) else {
            return self.misuse(call, self.span_of(pointer), "needs a pointer here");
        };
        let is_whole = builtin == AtomicBuiltin::Release && self.tree.is_scalar(pointee);
        let ty = if is_whole { pointee.unqualified() } else { Type::integer(IntegerKind::UnsignedChar) };
        let volatile = self.tree.types.qualify(ty, Qualifiers::VOLATILE);
        let pointer_type = self.tree.types.pointer(volatile);
        let object = Object { pointer: self.convert(pointer, pointer_type, Cause::Assignment), ty };
        let is_set = builtin == AtomicBuiltin::TestAndSet;
        let value = self.answer(is_set.into(), call.span);
        let intrinsic = if is_set { Intrinsic::AtomicExchange } else { Intrinsic::AtomicStore };
        let result = self.atomic_write(intrinsic, object, value, Passing::ByValue, call)?;
        Some((if is_set { self.convert(result, Type::BOOL, Cause::Assignment) } else { result }, orders))
    }

    /// The `__sync` form takes the expected value itself, so it is kept in a variable that receives the old one.
    fn compare_and_swap(&mut self, builtin: AtomicBuiltin, call: Call) -> Option<ExprId> {
        let (object, [expected, desired], _) = self.atomic_arguments(call)?;
        let [expected, desired] =
            [(expected, 1), (desired, 2)].map(|(value, index)| self.passed_as(value, object.ty, index, call));
        let (old, assignment) = self.save(expected);
        let variable = self.local(old, call.span);
        let address = self.address(variable, call.span);
        let swap = self.intrinsic(
            Intrinsic::AtomicCompareExchange,
            &[object.pointer, address, desired],
            Type::BOOL,
            call.span,
        );
        let swap = self.after(Some(assignment), swap);
        if builtin == AtomicBuiltin::DidSwap {
            return Some(swap);
        }
        let old = self.read_local(old, call.span);
        Some(self.after(Some(swap), old))
    }
}
