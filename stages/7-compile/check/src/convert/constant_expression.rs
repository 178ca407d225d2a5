//! The places where C++ needs a value at compile time ([expr.const]), and the evaluator's way back to the checker.

use rcc_diagnostics::limits::Limits;
use rcc_evaluate::{Accuracy, Constants, MethodEntry, NotConstant, Number, Program, Reason, ScalarValue, Strictness};
use rcc_source::{Name, Span};
use rcc_tree::*;

use crate::{Checker, Purpose, kinds};

impl Program for Checker<'_> {
    #[inline]
    fn tree(&self) -> &Tree {
        &self.tree
    }

    fn tree_mut(&mut self) -> &mut Tree {
        &mut self.tree
    }

    fn text(&self, name: Name) -> &str {
        &self.unit.names[name]
    }

    fn limits(&self) -> Limits {
        self.unit.limits
    }

    fn require_definition(&mut self, global: GlobalId, span: Span) {
        // [class.mem]: a body that is written inside a class comes after the class's closing brace.
        let Global { owner, identity, function, kind, .. } = self.tree[global];
        let is_written = kind == GlobalKind::Function
            && identity.provenance == Provenance::Written
            && !function.is(FunctionFlags::DEFAULTED);
        if !(is_written && owner.class().is_some_and(|class| self.tree.class_is(class, ClassFlags::BEING_DEFINED))) {
            Checker::require_definition(self, global, span);
        }
    }

    fn constants(&self) -> &Constants {
        &self.constants
    }

    fn constants_mut(&mut self) -> &mut Constants {
        &mut self.constants
    }
}

impl Checker<'_> {
    /// The value of `value`, which serves as `what`. It reports one that is no constant.
    fn required_scalar(&mut self, value: ExprId, what: &str) -> Option<ScalarValue> {
        rcc_evaluate::scalar_value(self, value).map_err(|why| self.not_constant(why, self.span_of(value), what)).ok()
    }

    fn required_number(&mut self, value: ExprId, what: &str) -> Option<Number> {
        if let ScalarValue::Number(number) = self.required_scalar(value, what)? {
            return Some(number);
        }
        let span = self.span_of(value);
        self.not_constant(NotConstant { span, reason: Reason::Address }, span, what);
        None
    }

    /// Does `work` on the typed form of `expr`, outside any template. `None` if `expr` is dependent.
    fn with_settled<T>(&mut self, expr: ExprId, work: impl FnOnce(&mut Self, ExprId) -> Option<T>) -> Option<T> {
        let expr = self.settled(expr).filter(|&expr| !self.is_faulty(expr))?;
        self.in_context(|context| context.is_in_template = false, |checker| work(checker, expr))
    }

    /// [expr.const]p3, p7: an integer or an enumeration, or a class that converts to one.
    pub(crate) fn integral_constant(&mut self, expr: ExprId, what: &str) -> Option<i128> {
        self.with_settled(expr, |checker, expr| {
            let value = checker.contextual_value(expr, Tree::is_integer);
            let value = checker.integer_operand(value, what)?;
            checker.required_number(value, what).map(|number| number.bits)
        })
    }

    /// The value of a condition that must be a constant, which serves as `what`.
    pub fn constant_condition(&mut self, expr: ExprId, what: &str) -> Option<bool> {
        self.with_settled(expr, |checker, expr| {
            let condition = checker.contextual_bool(expr);
            checker.required_number(condition, what).map(Number::is_true)
        })
    }

    /// [expr.const]: the value of a converted constant expression of type `ty`, which serves as `what`.
    pub fn converted_constant(&mut self, expr: ExprId, ty: Type, what: &str) -> Option<ArgumentValue> {
        self.with_settled(expr, |checker, expr| {
            let span = checker.span_of(expr);
            let value = checker.initialize(ty, Initializer::Copy(expr), Purpose::Initializer, span);
            match checker.tree[value].kind {
                _ if checker.is_faulty(value) => None,
                ExprKind::Convert(Conversion::Value(cause), from)
                    if cause != Cause::Cast
                        && !checker.tree.is_integer(ty)
                        && checker.tree.is_integer(checker.type_of(from)) =>
                {
                    let message = format!("{what} cannot be an integer that stands for a null pointer");
                    checker.report(kinds::NOT_CONSTANT.at(span, message).help("write `nullptr`"));
                    None
                }
                _ if checker.tree.is_integer(ty) => {
                    checker.unnarrowed_constant(value, what).map(ArgumentValue::Integer)
                }
                _ if checker.tree.is_integer(checker.type_of(expr)) && checker.tree.referee(ty).is_none() => {
                    let message = format!("{what} must be {}, and so cannot be an integer", checker.quoted(ty));
                    checker.report(kinds::NOT_CONSTANT.at(span, message).help("a null pointer is written `nullptr`"));
                    None
                }
                // Neither a class's offsets nor its vtable need exist yet for these.
                ExprKind::FieldPointer(field) => Some(ArgumentValue::Field(field)),
                ExprKind::MethodPointer(function) => Some(ArgumentValue::Global(function)),
                _ => checker.designated_constant(value, ty, what),
            }
        })
    }

    /// [expr.const]p4: of the conversions between numbers, only one that keeps an integer's value is allowed.
    fn unnarrowed_constant(&mut self, value: ExprId, what: &str) -> Option<i128> {
        let Expr { kind, ty, span, .. } = self.tree[value];
        let ExprKind::Convert(Conversion::Value(cause), operand) = kind else {
            return self.required_number(value, what).map(|number| number.bits);
        };
        let from = self.type_of(operand);
        let outcome = match cause {
            Cause::Cast => return self.required_number(value, what).map(|number| number.bits),
            _ if self.tree.is_integer(from) => {
                Some(self.required_number(operand, what)?.convert(self.tree.scalar(ty)?))
            }
            _ => None,
        };
        let exact = outcome.filter(|outcome| outcome.accuracy == Accuracy::Exact);
        if exact.is_none() {
            let (ty, from) = (self.quoted(ty.unqualified()), self.quoted(from));
            let message = format!("{what} must be {ty}, and converting this {from} to that would narrow it");
            self.report(kinds::NOT_CONSTANT.at(span, message));
        }
        exact.map(|outcome| outcome.number.bits)
    }

    /// [temp.arg.nontype]: a null pointer, or what stands for a whole variable, a function or a member.
    fn designated_constant(&mut self, value: ExprId, ty: Type, what: &str) -> Option<ArgumentValue> {
        let designated = match (self.required_scalar(value, what)?, self.tree.kind(ty)) {
            (ScalarValue::Number(offset), TypeKind::MemberPointer { .. }) if offset.bits == -1 => {
                Some(ArgumentValue::Null)
            }
            (ScalarValue::Number(offset), TypeKind::MemberPointer { class, member }) => {
                let is_it = |field: &Field| {
                    i128::from(field.offset) == offset.bits && self.tree.types.are_alike(field.ty, member)
                };
                let fields = self.tree.record_of(class).map_or(&[][..], |class| &self.tree[self.tree[class].fields]);
                fields.iter().find(|&&field| is_it(&self.tree[field])).map(|&field| ArgumentValue::Field(field))
            }
            (ScalarValue::Number(_) | ScalarValue::Method(MethodEntry::Null, _), _) => Some(ArgumentValue::Null),
            (ScalarValue::Method(MethodEntry::Direct(function), 0), _) => Some(ArgumentValue::Global(function)),
            (ScalarValue::Method(MethodEntry::Slot(slot), 0), TypeKind::MemberPointer { class, .. }) => {
                let functions = &self.tree[self.tree[self.tree.record_of(class)?].class.virtual_functions];
                let is_it = |&&function: &&GlobalId| {
                    self.tree.slot_of(Callee { function, entry: EntryPoint::Complete }) == slot
                };
                functions.iter().find(is_it).map(|&function| ArgumentValue::Global(function))
            }
            (ScalarValue::Address(Target::Global(global), 0), TypeKind::Pointer(to) | TypeKind::Reference(to, _)) => {
                self.is_whole_variable(global, to).then_some(ArgumentValue::Global(global))
            }
            _ => None,
        };
        if designated.is_none() {
            let message =
                format!("{what} must stand for a whole variable, a function or a member, and for nothing else");
            self.report(kinds::NOT_CONSTANT.at(self.span_of(value), message));
        }
        designated
    }

    /// Whether a pointer to `ty` at the start of `global` points to all of it, or to the first element of an array.
    fn is_whole_variable(&mut self, global: GlobalId, ty: Type) -> bool {
        let Global { name, ty: whole, kind, .. } = self.tree[global];
        let [whole, ty] = [whole, ty].map(|ty| self.tree.innermost_element(ty));
        name.is_some() && (kind == GlobalKind::Function || self.tree.is_void(ty) || self.are_similar_types(whole, ty))
    }

    /// The expression for a template's argument: what the name of its parameter means in the instance.
    pub fn argument_expression(&mut self, ty: Type, value: ArgumentValue, span: Span) -> ExprId {
        let (operand, plain) = match (value, self.tree.kind(ty)) {
            (ArgumentValue::Integer(bits), _) => return self.integer_node(bits, ty.unqualified(), span),
            (ArgumentValue::Field(field), _) => {
                return self.rvalue(ExprKind::FieldPointer(field), ty.unqualified(), span);
            }
            (ArgumentValue::Null, _) => (self.null_pointer(span), ty.unqualified()),
            (ArgumentValue::Global(global), kind) => {
                self.mark_used(global, span);
                if matches!(kind, TypeKind::MemberPointer { .. }) {
                    return self.rvalue(ExprKind::MethodPointer(global), ty.unqualified(), span);
                }
                let object = self.lvalue(ExprKind::Global(global), self.tree[global].ty, span);
                if let TypeKind::Reference(referee, _) = kind {
                    let object = self.lvalue(ExprKind::Convert(Conversion::Relabel, object), referee, span);
                    return self.declared_as(object, ty, span);
                }
                let decays = self.tree.is_array(self.tree[global].ty) || self.tree[global].kind == GlobalKind::Function;
                (if decays { self.value(object) } else { self.address(object, span) }, ty.unqualified())
            }
        };
        self.convert(operand, plain, Cause::Assignment)
    }

    /// A node for a value of an integer type or an enumeration.
    fn integer_node(&mut self, bits: i128, ty: Type, span: Span) -> ExprId {
        let word = |checker: &mut Self, bits: i128, ty| {
            checker.rvalue(ExprKind::Integer(bits as u64, IntegerSource::Constant), ty, span)
        };
        if self.tree.size(ty) <= self.tree.size(Type::SIZE) {
            return word(self, bits, ty);
        }
        let wide = Type::integer(IntegerKind::UnsignedInt128);
        let [high, low, width] = [bits >> 64, bits, 64].map(|bits| {
            let part = word(self, bits, Type::SIZE);
            self.convert(part, wide, Cause::CommonType)
        });
        let high = self.rvalue(ExprKind::Binary(BinaryOp::ShiftLeft, high, width), wide, span);
        let whole = self.rvalue(ExprKind::Binary(BinaryOp::Or, high, low), wide, span);
        self.rvalue(ExprKind::Convert(Conversion::Value(Cause::Cast), whole), ty, span)
    }

    /// [basic.def.odr]: the value that `read` takes from `glvalue`, if that is a constant or a member of one.
    pub(crate) fn constant_in_place_of(&mut self, read: ExprId, glvalue: ExprId) -> Option<ExprId> {
        let Expr { ty, span, .. } = self.tree[read];
        if !self.type_of(glvalue).is(Qualifiers::CONST) || self.context.is_unevaluated {
            return None;
        }
        let mut whole = glvalue;
        while let ExprKind::Member { record, .. } = self.tree[whole].kind {
            whole = record;
        }
        let initializer = |checker: &Self| match checker.tree[whole].kind {
            ExprKind::Local(local) => checker.tree[local].constant,
            ExprKind::Global(global) => checker.tree[global].constant,
            _ => None,
        };
        // The initializer of a template's variable may be waiting still.
        let is_instance = |id: GlobalId| self.tree[id].identity.provenance != Provenance::Written;
        let may_wait = matches!(self.tree[whole].kind, ExprKind::Global(id) if is_instance(id));
        (may_wait || initializer(self).is_some()).then_some(())?;
        match rcc_evaluate::scalar_value(self, read).ok()? {
            ScalarValue::Number(number) if self.tree.is_integer(ty) => Some(self.integer_node(number.bits, ty, span)),
            ScalarValue::Number(number) if let TypeKind::Float(kind) = self.tree.kind(ty) => {
                Some(self.float_constant(number.bits as u128, kind, span))
            }
            _ => {
                let value = initializer(self).filter(|_| whole == glvalue)?.value;
                Some(self.rvalue(ExprKind::Convert(Conversion::Value(Cause::Assignment), value), ty, span))
            }
        }
    }

    /// The value of an arithmetic prvalue if it is a constant. It reports nothing.
    pub fn known_number(&mut self, value: ExprId) -> Option<Number> {
        if let Ok(ScalarValue::Number(number)) = rcc_evaluate::scalar_value(self, value) { Some(number) } else { None }
    }

    /// [basic.start.static]: the contents of `variable` if `initializer` is a constant initializer for it.
    pub fn constant_image(&mut self, variable: GlobalId, initializer: ExprId) -> Result<Image, NotConstant> {
        let is_constexpr = self.tree[variable].traits.contains(Traits::CONSTEXPR);
        let strictness = if is_constexpr { Strictness::Standard } else { Strictness::Lenient };
        rcc_evaluate::static_image(self, variable, initializer, strictness)
    }

    /// Whether `initializer` is a constant expression for the automatic variable.
    pub fn constant_local(&mut self, variable: LocalId, initializer: ExprId) -> Result<(), NotConstant> {
        rcc_evaluate::initialize_local(self, variable, initializer)
    }

    /// The fault may lie in a function that the expression calls, so the message leads with the expression.
    pub(crate) fn not_a_constant_expression(&mut self, why: NotConstant, whole: Span, what: &str) {
        let function = match why.reason {
            Reason::NotConstexpr(function) | Reason::Undefined(function) => Some(function),
            _ => None,
        };
        let is_inside = (whole.start..whole.end).contains(&why.span.start);
        let message = format!("{what} must be a constant, but {}", why.reason);
        let mut error = kinds::NOT_CONSTANT.at(if is_inside { why.span } else { whole }, message);
        if !is_inside && !why.span.is_none() {
            error = error.note(why.span, "that happens here");
        }
        if let Some(function) = function {
            let note = format!("{} is declared here", self.quoted_entity(Entity::Global(function)));
            error = error.note(self.tree[function].span, note);
        }
        self.report(error);
    }
}
