//! What evaluating an expression calls, and so whether it may throw ([except.spec]) or is trivial ([meta.unary.prop]).

use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use crate::Checker;

#[derive(Clone, Copy)]
enum Effect {
    Calls(GlobalId),
    /// Through a pointer, a function of this type.
    CallsUnknown(Type),
    Destroys(Type),
    Throws,
}

/// Which operands a walk goes into.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Possible,
    /// Only those that every evaluation comes to.
    Certain,
}

#[derive(Default)]
struct Walk {
    effects: SmallVec<[Effect; 8]>,
    unseen: SmallVec<[ExprId; 8]>,
}

impl Checker<'_> {
    /// [except.spec]: whether evaluating the typed expression may throw.
    pub fn may_throw(&mut self, expr: ExprId) -> bool {
        let span = self.span_of(expr);
        self.effects_of(expr, Reach::Possible).into_iter().any(|effect| self.effect_may_throw(effect, span))
    }

    fn effect_may_throw(&mut self, effect: Effect, span: Span) -> bool {
        match effect {
            Effect::Calls(function) => !self.is_noexcept(function, span),
            Effect::CallsUnknown(ty) => !self.promises_not_to_throw(ty),
            Effect::Destroys(ty) => {
                let class = self.tree.record_of(self.tree.innermost_element(ty));
                let destructor = class.filter(|_| self.tree.is_complete(ty)).and_then(|it| self.destructor_of(it));
                destructor.is_some_and(|destructor| !self.is_noexcept(destructor, span))
            }
            Effect::Throws => true,
        }
    }

    /// Whether it calls nothing but trivial special members.
    pub(crate) fn is_trivial_operation(&self, expr: ExprId) -> bool {
        self.effects_of(expr, Reach::Possible).into_iter().all(|effect| match effect {
            Effect::Calls(function) => self.tree[function].function.is(FunctionFlags::TRIVIAL),
            Effect::Destroys(ty) => {
                let class = self.tree.record_of(self.tree.innermost_element(ty));
                class.is_none_or(|class| !self.tree.class_is(class, ClassFlags::NEEDS_DESTRUCTION))
            }
            Effect::CallsUnknown(_) | Effect::Throws => false,
        })
    }

    /// The functions that it calls by name, whatever its conditions come to.
    pub(super) fn certain_callees(&self, expr: ExprId) -> impl Iterator<Item = GlobalId> + use<> {
        let callee = |effect| if let Effect::Calls(function) = effect { Some(function) } else { None };
        self.effects_of(expr, Reach::Certain).into_iter().filter_map(callee)
    }

    /// Of `expr` as a full-expression, whose result is then destroyed.
    fn effects_of(&self, expr: ExprId, reach: Reach) -> SmallVec<[Effect; 8]> {
        let mut walk = Walk::default();
        self.visit_owned(&[expr], &mut walk);
        while let Some(expr) = walk.unseen.pop() {
            self.visit_calls(expr, &mut walk);
            match (reach, self.tree[expr].kind) {
                (
                    Reach::Certain,
                    ExprKind::Logical(_, first, _)
                    | ExprKind::OrElse(first, _)
                    | ExprKind::Conditional { condition: first, .. },
                ) => walk.unseen.push(first),
                (Reach::Certain, ExprKind::Intrinsic(..) | ExprKind::Elements { rest: Some(_), .. }) => {}
                _ => self.visit_operands(expr, &mut walk.unseen),
            }
        }
        walk.effects
    }

    /// Operands whose objects end with the full-expression.
    fn visit_owned(&self, values: &[ExprId], walk: &mut Walk) {
        let prvalues = values.iter().map(|&it| &self.tree[it]).filter(|it| it.category == Category::Rvalue);
        walk.effects.extend(prvalues.map(|it| Effect::Destroys(it.ty)));
        walk.unseen.extend_from_slice(values);
    }

    fn visit_calls(&self, expr: ExprId, walk: &mut Walk) {
        let (effect, arguments) = match self.tree[expr].kind {
            ExprKind::Call { callee, arguments } => (self.effect_of_calling(callee), arguments),
            ExprKind::MemberCall {
                method: Method::Direct(function) | Method::Virtual(function), arguments, ..
            }
            | ExprKind::Construct { constructor: function, arguments } => (Effect::Calls(function), arguments),
            ExprKind::MemberCall { method: Method::Pointer(pointer), arguments, .. } => {
                walk.unseen.push(pointer);
                (self.effect_of_calling(pointer), arguments)
            }
            ExprKind::New(allocation) => {
                (Effect::Calls(self.tree[allocation].allocator), self.tree[allocation].placement)
            }
            ExprKind::Delete(Deallocation { pointer, deallocator, .. }) => {
                walk.effects.extend(self.tree.pointee(self.type_of(pointer)).map(Effect::Destroys));
                return walk.effects.push(Effect::Calls(deallocator));
            }
            ExprKind::Materialize(value, _) => return self.visit_owned(&[value], walk),
            ExprKind::DynamicCast(_) if self.tree[expr].category != Category::Rvalue => {
                return walk.effects.push(Effect::Throws);
            }
            ExprKind::DynamicTypeInfo(operand) if self.may_be_at_null(operand) => {
                return walk.effects.push(Effect::Throws);
            }
            ExprKind::Throw(_) | ExprKind::Statements { .. } => return walk.effects.push(Effect::Throws),
            _ => return,
        };
        walk.effects.push(effect);
        self.visit_owned(&self.tree[arguments], walk);
    }

    fn may_be_at_null(&self, lvalue: ExprId) -> bool {
        matches!(self.tree[lvalue].kind, ExprKind::Dereference(it) if self.tree.pointee(self.type_of(it)).is_some())
    }

    fn effect_of_calling(&self, callee: ExprId) -> Effect {
        match (self.tree[callee].kind, self.tree.kind(self.type_of(callee))) {
            (ExprKind::Convert(Conversion::FunctionDecay, named), _)
                if let ExprKind::Global(id) = self.tree[named].kind =>
            {
                Effect::Calls(id)
            }
            (_, TypeKind::Pointer(function) | TypeKind::MemberPointer { member: function, .. }) => {
                Effect::CallsUnknown(function)
            }
            _ => Effect::Throws,
        }
    }

    /// Those that `visit_calls` leaves.
    fn visit_operands(&self, expr: ExprId, unseen: &mut SmallVec<[ExprId; 8]>) {
        use ExprKind::*;
        match self.tree[expr].kind {
            Convert(_, only) | Unary(_, only) | ComplexPart(_, only) | AddressOf(only) | Dereference(only) => {
                unseen.push(only)
            }
            RightToLeft(only) | Zero(Some(only)) | DefaultMember(only) | DynamicCast(only) | DynamicTypeInfo(only) => {
                unseen.push(only);
            }
            Member { record: only, .. } | Step { target: only, .. } | CompoundLiteral { initializer: only, .. } => {
                unseen.push(only);
            }
            Call { callee: only, .. }
            | MemberCall { object: only, .. }
            | Delete(Deallocation { pointer: only, .. }) => {
                unseen.push(only);
            }
            Binary(_, a, b) | Distance(a, b) | Logical(_, a, b) | OrElse(a, b) | Comma(a, b) => unseen.extend([a, b]),
            Subscript { pointer, index } | Offset { pointer, index, .. } => unseen.extend([pointer, index]),
            Assign { target, value } | Update { target, value, .. } => unseen.extend([target, value]),
            Complex { real: a, imaginary: b } | CopyElements { source: a, element: b } => unseen.extend([a, b]),
            MemberThrough { object, pointer } => unseen.extend([object, pointer]),
            Conditional { condition, then, otherwise } => unseen.extend([condition, then, otherwise]),
            Intrinsic(_, operands) => unseen.extend_from_slice(&self.tree[operands]),
            Elements { parts, rest } => unseen.extend(self.tree[parts].iter().map(|part| part.value).chain(rest)),
            New(id) => unseen.extend(self.tree[id].length.into_iter().chain([self.tree[id].initializer])),
            Aggregate(parts) => unseen.extend(self.tree[parts].iter().filter_map(|part| match part.value {
                PartValue::Value(value) | PartValue::BitField(value, _) => Some(value),
                PartValue::String(_) | PartValue::Zero => None,
            })),
            _ => {}
        }
    }
}
