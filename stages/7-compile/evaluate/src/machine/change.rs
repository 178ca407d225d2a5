//! Assignment, `++` and `--` ([expr.ass], [expr.pre.incr]), and the builtins that store a result.

use rcc_source::{List, Span};
use rcc_tree::*;

use super::place::bits_of;
use super::{Evaluated, Machine};
use crate::address::{Address, Hazard};
use crate::value::Value;
use crate::{Number, Reason, intrinsic};

impl Machine<'_> {
    /// The checker keeps values in unnamed variables, which no statement declares.
    fn provide_scratch(&mut self, target: ExprId) {
        if let ExprKind::Local(local) = self.tree()[target].kind
            && self.tree()[local].name.is_none()
            && self.world.frame.function.is_some()
            && self.world.storage.find(local, self.world.frame.start).is_none()
        {
            let size = self.tree().size(self.tree()[local].ty);
            let object = self.world.storage.allocate(size);
            self.world.storage.name(local, object);
        }
    }

    pub(super) fn change(&mut self, expr: ExprId) -> Evaluated {
        let Expr { kind, category, span, .. } = self.tree()[expr];
        let (target, operand) = match kind {
            ExprKind::Assign { target, value } | ExprKind::Update { target, value, .. } => (target, self.value(value)?),
            ExprKind::Step { target, .. } => (target, Value::Number(Number::int(1))),
            _ => return Err(Reason::SideEffect.at(span)),
        };
        self.provide_scratch(target);
        let place = self.value(target)?;
        let place = self.place(place, span)?;
        let (ty, bits) = (self.tree()[target].ty, bits_of(self.tree(), target));
        self.accessible_offset(place, ty, span)?;
        self.writable(place, span)?;
        if place.hazard == Some(Hazard::ReadOnly) {
            return Err(Reason::ReadOnly.at(span));
        }
        let is_postfix = matches!(kind, ExprKind::Step { yields: Yields::Old, .. });
        let old = is_postfix.then(|| self.read_at(place, ty, bits, span)).transpose()?;
        let new = match kind {
            ExprKind::Update { op, computed_in, .. } => self.updated(place, target, op, operand, computed_in, span)?,
            ExprKind::Step { direction, .. } => {
                let op = if direction == Direction::Up { BinaryOp::Add } else { BinaryOp::Subtract };
                // Narrow integers are promoted, and so wrap when they are stored.
                let is_narrow = self.tree().is_integer(ty) && self.tree().size(ty) < self.tree().size(Type::INT);
                let computed_in = if is_narrow { Type::INT } else { ty };
                let one = self.convert(operand, computed_in).map_err(|reason| reason.at(span))?;
                self.updated(place, target, op, one, computed_in, span)?
            }
            _ => operand,
        };
        self.write(place, ty, bits, &new, span)?;
        Ok(old.unwrap_or(if category == Category::Rvalue { new } else { Value::Address(place) }))
    }

    /// The value that `target op= operand` stores.
    fn updated(
        &mut self,
        place: Address,
        target: ExprId,
        op: BinaryOp,
        operand: Value,
        computed_in: Type,
        span: Span,
    ) -> Evaluated {
        let ty = self.tree()[target].ty;
        let old = self.read_at(place, ty, bits_of(self.tree(), target), span)?;
        let here = |reason: Reason| reason.at(span);
        if self.tree().vector(ty).is_some() {
            return Err(here(Reason::RunTime));
        }
        if self.tree().pointee(ty).is_some() {
            let count = operand.number().map_err(here)?.bits;
            return self.advanced(old, if op == BinaryOp::Subtract { -count } else { count }, target, span);
        }
        let old = self.convert(old, computed_in).map_err(here)?;
        let new = self.checked_binary(op, old, operand, computed_in, span)?;
        let new = self.convert(new, ty).map_err(here)?;
        self.if_defined(new, span)
    }

    /// `__builtin_add_overflow` and its kin.
    pub(super) fn checked_arithmetic(&mut self, op: BinaryOp, arguments: List<ExprId>, call: ExprId) -> Evaluated {
        let (tree, span) = (self.tree(), self.tree()[call].span);
        let &[a, b, result] = &tree[arguments] else { return self.plain_operand(call) };
        let Some(ty) = tree.pointee(tree[result].ty) else { return self.plain_operand(call) };
        let scalar = self.scalar(ty).map_err(|reason| reason.at(span))?;
        let (a, b, place) = (self.number(a)?, self.number(b)?, self.value(result)?);
        let wrapped = match op {
            BinaryOp::Add => a.bits.wrapping_add(b.bits),
            BinaryOp::Subtract => a.bits.wrapping_sub(b.bits),
            _ => a.bits.wrapping_mul(b.bits),
        };
        let place = self.place(place, span)?;
        self.accessible_offset(place, ty, span)?;
        self.write(place, ty, None, &Value::Number(Number::integer(scalar, wrapped)), span)?;
        Ok(Value::of_bool(!intrinsic::fits(op, a, b, scalar)))
    }
}
