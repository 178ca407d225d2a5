//! Calling the function that has been chosen: its object, its arguments and its result ([expr.call]).

use rcc_diagnostics::limits;
use rcc_source::{List, Span};
use rcc_tree::*;
use smallvec::SmallVec;

use super::{Candidate, Chosen, Contest, Selected};
use crate::convert::Sequence;
use crate::initialize::{Destination, Manner};
use crate::{Checker, Purpose, kinds};

/// What the way in which a call is written adds to its meaning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CallStyle {
    Plain,
    /// `Base::f()`, which is never virtual.
    Qualified,
    /// `a = b` or `a += b`, where `b` comes first.
    Assignment,
}

#[derive(Clone, Copy)]
pub(super) struct Invocation<'a> {
    pub selected: Selected,
    pub object: Option<ExprId>,
    pub arguments: &'a [ExprId],
    /// Those that are already known, for the first arguments.
    pub sequences: &'a [Sequence],
    pub style: CallStyle,
    pub span: Span,
}

impl Candidate {
    pub(super) fn argument_sequences(&self) -> &[Sequence] {
        &self.sequences[usize::from(self.has_object)..]
    }
}

impl Checker<'_> {
    /// Checks access, uses the function, converts the arguments and adds the default ones.
    pub fn call_chosen(
        &mut self,
        chosen: Chosen,
        place: FoundIn,
        object: Option<ExprId>,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let selected = Selected { chosen, place };
        self.invoke(Invocation { selected, object, arguments, sequences: &[], style: CallStyle::Plain, span })
    }

    /// Calls the function at `index` among the viable ones, on the contest's own operands.
    pub(crate) fn invoke_winner(&mut self, contest: &Contest, index: usize, style: CallStyle) -> ExprId {
        let (winner, span) = (&contest.viable[index], contest.span);
        let Some(selected) = winner.selected() else { return self.error_node(span) };
        let (object, arguments) = contest.operands.split_at(winner.has_object.into());
        let (object, sequences) = (object.first().copied(), winner.argument_sequences());
        self.invoke(Invocation { selected, object, arguments, sequences, style, span })
    }

    pub(super) fn invoke(&mut self, invocation: Invocation) -> ExprId {
        let call = match self.tree[invocation.selected.chosen.function].function {
            Function { role: FunctionRole::Constructor, .. } => self.invoke_constructor(invocation),
            details if details.is(FunctionFlags::TAKES_THIS) => self.invoke_member(invocation),
            _ => self.invoke_free(invocation),
        };
        match call {
            Some(call) => self.through_reference(call),
            None => self.error_node(invocation.span),
        }
    }

    /// Checks that the function may be called, for an object of this class, and converts the arguments.
    fn prepare_call(&mut self, invocation: Invocation, class: Option<RecordId>) -> Option<(Type, List<ExprId>)> {
        let Invocation { selected: Selected { chosen, place }, arguments, sequences, span, .. } = invocation;
        let is_allowed = (!matches!(place, FoundIn::Class { .. })
            || self.check_access(place, chosen.found, class, span))
            && (self.is_done_inline(chosen.function) || self.use_function(chosen.function, span));
        let signature = self.tree.signature(self.tree[chosen.function].ty).filter(|_| is_allowed)?;
        Some((signature.result, self.passed_arguments(signature, Some(chosen.function), arguments, sequences, span)?))
    }

    /// A trivial special member is never really called.
    fn is_done_inline(&self, function: GlobalId) -> bool {
        let details = &self.tree[function].function;
        details.is(FunctionFlags::TRIVIAL) && !details.is(FunctionFlags::DELETED)
    }

    /// The value that a trivial copy reads through its reference parameter.
    fn copied_value(&mut self, reference: ExprId) -> ExprId {
        let Expr { kind, ty, span, .. } = self.tree[reference];
        let source = if let ExprKind::AddressOf(source) = kind { source } else { self.through_reference(reference) };
        self.rvalue(ExprKind::Convert(Conversion::Load, source), self.tree.without_reference(ty).unqualified(), span)
    }

    fn invoke_constructor(&mut self, mut invocation: Invocation) -> Option<ExprId> {
        let (FoundIn::Class { naming: class, .. }, span) = (invocation.selected.place, invocation.span) else {
            return None;
        };
        let constructor = self.constructor_for(class, invocation.selected.chosen.function);
        invocation.selected.chosen.function = constructor;
        // A constructor whose parameter is made from the class by value can need itself, for ever.
        if self.overloading.open_constructions >= limits::NESTING {
            let message = format!(
                "{} needs itself in order to pass its own argument",
                self.quoted_entity(Entity::Global(constructor))
            );
            self.report(kinds::CIRCULAR.at(span, message));
            return None;
        }
        self.overloading.open_constructions += 1;
        let prepared = self.prepare_call(invocation, Some(class));
        self.overloading.open_constructions -= 1;
        let (_, arguments) = prepared?;
        let kind = match self.tree[arguments].first() {
            _ if !self.is_done_inline(constructor) => ExprKind::Construct { constructor, arguments },
            Some(&reference) => return Some(self.copied_value(reference)),
            None => ExprKind::Uninitialized,
        };
        Some(self.rvalue(kind, self.tree[class].ty, span))
    }

    fn invoke_member(&mut self, invocation: Invocation) -> Option<ExprId> {
        let Invocation { selected, style, span, .. } = invocation;
        let function = selected.chosen.function;
        let Some(object) = invocation.object else {
            let message = format!(
                "{} is not static, so it needs an object to be called on",
                self.quoted_entity(Entity::Global(function))
            );
            self.report(kinds::BAD_CALL.at(span, message).note(self.tree[function].span, "declared here"));
            return None;
        };
        let class = self.tree.record_of(self.type_of(object))?;
        let (result, arguments) = self.prepare_call(invocation, Some(class))?;
        let object = self.receiver(object, class, selected, span)?;
        let is_virtual = self.tree[function].function.is(FunctionFlags::VIRTUAL) && style != CallStyle::Qualified;
        if self.is_done_inline(function) && !is_virtual {
            return Some(match self.tree[arguments].first() {
                Some(&reference) => {
                    let value = self.copied_value(reference);
                    self.lvalue(ExprKind::Assign { target: object, value }, self.type_of(object), span)
                }
                None => {
                    let address = self.address(object, span);
                    self.discard(address, span)
                }
            });
        }
        let method = if is_virtual { Method::Virtual(function) } else { Method::Direct(function) };
        let object = self.address(object, self.span_of(object));
        let call = self.call_node(ExprKind::MemberCall { object, method, arguments }, result, span);
        Some(self.in_order_of(style, call))
    }

    /// The part of `object` that the member function works on. The way there leads through the class that named it.
    fn receiver(&mut self, object: ExprId, class: RecordId, selected: Selected, span: Span) -> Option<ExprId> {
        let owner = self.tree[selected.chosen.function].owner.class()?;
        let (naming, declaring) = match selected.place {
            FoundIn::Class { naming, declaring } => (naming, declaring),
            _ => (class, class),
        };
        // [class.access.base]p6: only the first step needs an accessible base.
        if class != naming && self.tree.is_base_of(naming, class) && !self.check_base(class, naming, span) {
            return None;
        }
        let object = self.materialize(object);
        let object = [naming, declaring, owner]
            .into_iter()
            .fold(object, |object, base| self.subobject_on_the_way(object, base, span));
        if self.tree.record_of(self.type_of(object))? != owner {
            let (owner, class) = (self.quoted(self.tree[owner].ty), self.quoted(self.tree[class].ty));
            self.report(kinds::BAD_CALL.at(span, format!("a member of {owner} cannot be called on {class}")));
            return None;
        }
        Some(object)
    }

    /// Also a static member, whose object is evaluated and then ignored.
    fn invoke_free(&mut self, invocation: Invocation) -> Option<ExprId> {
        let (function, span) = (invocation.selected.chosen.function, invocation.span);
        let (result, arguments) = self.prepare_call(invocation, None)?;
        let callee = self.lvalue(ExprKind::Global(function), self.tree[function].ty, span);
        let callee = self.value(callee);
        let call = self.call_node(ExprKind::Call { callee, arguments }, result, span);
        let call = self.in_order_of(invocation.style, call);
        let effects = invocation.object.map(|object| self.discarded(object));
        Some(self.after(effects, call))
    }

    fn in_order_of(&mut self, style: CallStyle, call: ExprId) -> ExprId {
        let Expr { ty, span, .. } = self.tree[call];
        if style == CallStyle::Assignment && !self.is_faulty(call) {
            self.rvalue(ExprKind::RightToLeft(call), ty, span)
        } else {
            call
        }
    }

    /// [expr.call]p11: in `decltype`, the result's class may be incomplete, and is not instantiated.
    pub(super) fn call_node(&mut self, call: ExprKind, result: Type, span: Span) -> ExprId {
        if self.tree.record_of(result).is_none() {
            return self.rvalue(call, result.unqualified(), span);
        }
        if self.context.is_unevaluated || self.require_complete(result, span, "the result of this call") {
            self.rvalue(call, result, span)
        } else {
            self.error_node(span)
        }
    }

    /// One value for each parameter, and then those for `...`. `None` after an error.
    pub(super) fn passed_arguments(
        &mut self,
        signature: Signature,
        function: Option<GlobalId>,
        given: &[ExprId],
        sequences: &[Sequence],
        span: Span,
    ) -> Option<List<ExprId>> {
        let name = function.and_then(|function| self.name_for_messages(function));
        let mut passed: SmallVec<[ExprId; 8]> = SmallVec::new();
        for index in 0..given.len().max(signature.parameters.len()) {
            let (argument, parameter) =
                (given.get(index).copied(), self.tree.types.parameters(signature).get(index).copied());
            let span = argument.map_or(span, |argument| self.span_of(argument));
            if let Some(ty) = parameter.filter(|&ty| self.tree.record_of(ty).is_some()) {
                (self.require_object(ty, span, "the parameter") && self.require_complete(ty, span, "the parameter"))
                    .then_some(())?;
            }
            let purpose = Purpose::Argument { index, function: name };
            let value = match (argument, parameter, sequences.get(index)) {
                (None, ..) => self.default_argument(function?, index, span),
                (Some(argument), None, _) => self.variadic_argument(argument, purpose),
                (Some(argument), Some(ty), None) => self.initialize(ty, Initializer::Copy(argument), purpose, span),
                (Some(argument), Some(ty), Some(sequence)) => {
                    self.perform(sequence, argument, Destination { ty, manner: Manner::Copy, purpose, span })
                }
            };
            passed.push(Some(value).filter(|&value| !self.is_faulty(value))?);
        }
        Some(self.tree.expression_lists.add(passed))
    }

    fn name_for_messages(&self, function: GlobalId) -> Option<rcc_source::Name> {
        match &self.tree[function] {
            Global { function: Function { role: FunctionRole::Constructor, .. }, owner, .. } => {
                self.tree[owner.class()?].tag
            }
            global => global.name,
        }
    }

    /// [expr.call]p9: an argument for `...`. An object of a class is copied, as for a parameter of its type.
    fn variadic_argument(&mut self, argument: ExprId, purpose: Purpose) -> ExprId {
        let Expr { ty, span, .. } = self.tree[argument];
        if self.tree.record_of(ty).is_some() && !self.context.is_unevaluated {
            return match self.require_object(ty, span, "this argument") {
                true => self.initialize(ty.unqualified(), Initializer::Copy(argument), purpose, span),
                false => self.error_node(span),
            };
        }
        let value = self.value(argument);
        let passed_as = match self.tree.kind(self.type_of(value)) {
            TypeKind::Void => return self.bad_operand("...", "a value", value, span),
            TypeKind::NullPointer => self.tree.types.pointer(Type::VOID),
            TypeKind::Enum(id) => self.promoted_type(Type::integer(self.tree[id].base)),
            _ => self.default_argument_type(self.promoted_type_of(value)),
        };
        self.convert(value, passed_as, Cause::DefaultArgument)
    }
}
