//! What a call's callee may be ([expr.call], [over.match.call]).

use rcc_dialect::Builtin;
use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use super::candidate::{Sequences, Terms};
use super::invoke::{CallStyle, Invocation};
use super::{Candidate, Contender, Contest, Subject};
use crate::convert::Latitude;
use crate::{Checker, Identifier, Purpose, Sought, kinds};

impl Checker<'_> {
    /// `callee(arguments)` for any callee: `Overloads` (with the lookup by arguments, builtins, and an implicit `this`),
    /// `BoundPointer`, `PseudoDestructor`, an object of a class, a function or a pointer to one.
    pub fn cxx_call(&mut self, callee: ExprId, arguments: &[ExprId], span: Span) -> ExprId {
        if self.is_faulty(callee) || arguments.iter().any(|&argument| self.is_faulty(argument)) {
            return self.error_node(span);
        }
        match (self.tree[callee].kind, self.tree.record_of(self.type_of(callee))) {
            (ExprKind::Overloads { name, object, usage }, _) => {
                self.call_by_name(self.tree[name], object, usage, arguments, span)
            }
            (ExprKind::BoundPointer { object, pointer }, _) => {
                self.call_through_member_pointer(object, pointer, arguments, span)
            }
            (ExprKind::PseudoDestructor(object), _) if arguments.is_empty() => {
                let effects = self.discarded(object);
                self.discard(effects, span)
            }
            (ExprKind::PseudoDestructor(_), _) => {
                self.fail(kinds::BAD_CALL.at(span, "a destructor takes no arguments"))
            }
            (_, Some(class)) => self.call_object(callee, class, arguments, span),
            _ => self.call_through_pointer(callee, arguments, span),
        }
    }

    /// [over.call.func]
    fn call_by_name(
        &mut self,
        name: WrittenName,
        object: Option<ExprId>,
        usage: OverloadUse,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        if let Some((builtin, identifier)) = self.builtin_named(&name) {
            return self.builtin_call(builtin, identifier, arguments, span);
        }
        let mut functions = self.functions_named(&name);
        if usage == OverloadUse::Plain && object.is_none() && self.invites_lookup_by_arguments(&name) {
            self.add_associated_functions(name.name, arguments, &mut functions);
        }
        if functions.is_empty() {
            self.require_found(&name, name.qualifier);
            return self.error_node(span);
        }
        let may_use_this = object.is_none() && matches!(usage, OverloadUse::Plain | OverloadUse::Parenthesized);
        let implied = may_use_this.then(|| self.implied_object(name.found.place, name.span)).flatten();
        let mut contest = Contest::of_call(object.or(implied), arguments, span);
        contest.template_arguments = name.arguments;
        contest.conversion = if let Unqualified::Conversion(ty) = name.name { Some(ty) } else { None };
        self.enter_functions(&mut contest, &functions, Terms::of_call(name.found.place, object.or(implied)));
        let winner = self.decide(&contest, Subject::Call(name.name)).map(|index| &contest.viable[index]);
        let Some((winner, selected)) = winner.and_then(|it| Some((it, it.selected()?))) else {
            return self.error_node(span);
        };
        let function = selected.chosen.function;
        if self.tree[function].function.role == FunctionRole::Constructor {
            return self.fail(kinds::BAD_CALL.at(span, "a constructor has no name by which it could be called"));
        }
        if self.tree[function].language == rcc_dialect::Language::C
            && let Some(builtin) = self.builtin_for(function)
        {
            return self.call_builtin_instead(builtin, function, arguments, span);
        }
        // Only now is it known whether a lambda has to capture `this`.
        let object = match self.context.this {
            Some(this) if implied.is_some() && self.tree[function].function.is(FunctionFlags::TAKES_THIS) => {
                let this = self.build(Form::This(this), name.span);
                Some(self.dereference(this, name.span))
            }
            _ => object,
        };
        let style = if name.qualifier.is_some() { CallStyle::Qualified } else { CallStyle::Plain };
        self.invoke(Invocation { selected, object, arguments, sequences: winner.argument_sequences(), style, span })
    }

    /// A builtin stands in for a function of the C library, whose parameters the arguments are first converted to.
    fn call_builtin_instead(
        &mut self,
        builtin: Builtin,
        function: GlobalId,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let Global { name, ty, .. } = self.tree[function];
        let passed =
            self.tree.signature(ty).and_then(|it| self.passed_arguments(it, Some(function), arguments, &[], span));
        match name.zip(passed.map(|passed| self.tree[passed].to_vec())) {
            Some((name, passed)) => self.builtin_call(builtin, Identifier { name, span }, &passed, span),
            None => self.error_node(span),
        }
    }

    /// What lookup has found, but for the conversion functions to other types, which it keeps under the same name.
    pub(super) fn functions_named(&self, name: &WrittenName) -> SmallVec<[Denotation; 8]> {
        let mut functions = SmallVec::from_slice(&self.tree[name.found.entities]);
        if let Unqualified::Conversion(target) = name.name {
            functions.retain(|it: &mut Denotation| self.may_convert_to(it.entity, target));
        }
        functions
    }

    pub(crate) fn builtin_named(&self, name: &WrittenName) -> Option<(Builtin, Identifier)> {
        let is_unclaimed =
            name.found.is_empty() && matches!(name.qualifier, None | Some(Qualifier::Namespace(NamespaceId::GLOBAL)));
        let (Unqualified::Identifier(identifier), true) = (name.name, is_unclaimed) else { return None };
        Some((Builtin::find(self.text(identifier))?, Identifier { name: identifier, span: name.span }))
    }

    /// [basic.lookup.argdep]p3: not if the name is qualified, is a member's, or is that of a function declared in a block.
    fn invites_lookup_by_arguments(&self, name: &WrittenName) -> bool {
        let is_declared_in_block = |found: &Denotation| match found.entity {
            Entity::Global(id) => self.tree[id].function.is(FunctionFlags::DECLARED_IN_BLOCK),
            _ => false,
        };
        name.qualifier.is_none()
            && match name.found.place {
                FoundIn::Namespace => true,
                FoundIn::Block => !self.tree[name.found.entities].iter().any(is_declared_in_block),
                FoundIn::Class { .. } => false,
            }
    }

    pub(super) fn add_associated_functions(
        &mut self,
        name: Unqualified,
        arguments: &[ExprId],
        functions: &mut SmallVec<[Denotation; 8]>,
    ) {
        let is_fundamental = |&argument: &ExprId| {
            matches!(self.tree.kind(self.type_of(argument)), TypeKind::Integer(_) | TypeKind::Float(_))
        };
        if arguments.iter().all(is_fundamental) {
            return;
        }
        let mut entities: Vec<Entity> = functions.iter().map(|found| found.entity).collect();
        self.look_up_by_arguments(name, arguments, &mut entities);
        let added = entities.into_iter().skip(functions.len());
        functions.extend(added.map(|entity| Denotation { entity, access: Access::Public, sequence: 0 }));
    }

    /// A stand-in for `*this`, if the members that were found in `place` can be called on that.
    fn implied_object(&mut self, place: FoundIn, span: Span) -> Option<ExprId> {
        let FoundIn::Class { naming, .. } = place else { return None };
        let object = self.tree.pointee(self.context.this?)?;
        self.is_kind_of(object, naming, span).then(|| self.lvalue(ExprKind::Uninitialized, object, span))
    }

    /// [over.call.object]
    fn call_object(&mut self, object: ExprId, class: RecordId, arguments: &[ExprId], span: Span) -> ExprId {
        let ty = self.type_of(object);
        if !self.tree.class_is(class, ClassFlags::BEING_DEFINED) && !self.require_complete(ty, span, "what is called") {
            return self.error_node(span);
        }
        let mut contest = Contest::of_call(Some(object), arguments, span);
        if !self.enter_member_operators(&mut contest, class, Operator::Call) {
            return self.error_node(span);
        }
        for target in self.implicit_conversion_targets(ty, span) {
            let surrogate = self.surrogate_candidate(&contest, target);
            contest.viable.extend(surrogate);
        }
        let Some(index) = self.decide(&contest, Subject::Object(ty)) else { return self.error_node(span) };
        let Contender::Surrogate(target) = contest.viable[index].contender else {
            return self.invoke_winner(&contest, index, CallStyle::Plain);
        };
        let function = self.initialize(target, Initializer::Copy(object), Purpose::Initializer, span);
        let function = self.through_reference(function);
        self.call_through_pointer(function, arguments, span)
    }

    /// Enters the class's own functions for `operator`. False after an error.
    pub(super) fn enter_member_operators(
        &mut self,
        contest: &mut Contest,
        class: RecordId,
        operator: Operator,
    ) -> bool {
        let name = Unqualified::Operator(operator);
        let found = self.look_up_member(class, name, Sought::Anything);
        if found.is_ambiguous {
            let written = WrittenName { qualifier: None, name, arguments: None, found, span: contest.span };
            return self.require_found(&written, Some(Qualifier::Type(self.tree[class].ty)));
        }
        self.enter_found(contest, found, Terms::of_call(found.place, Some(contest.operands[0])));
        true
    }

    fn surrogate_candidate(&mut self, contest: &Contest, target: Type) -> Option<Candidate> {
        let function = self.tree.without_reference(target);
        let signature = self.tree.signature(self.tree.pointee(function).unwrap_or(function))?;
        let (&object, arguments) = contest.operands.split_first()?;
        if !takes_count(signature, arguments.len()) {
            return None;
        }
        let mut sequences = Sequences::new();
        sequences.push(self.sequence(object, target, Latitude::Implicit)?);
        for (index, &argument) in arguments.iter().enumerate() {
            sequences.push(self.parameter_sequence(argument, signature, index, Latitude::Implicit).ok()?);
        }
        Some(Candidate { contender: Contender::Surrogate(target), has_object: true, sequences, result: None })
    }
}

fn takes_count(signature: Signature, count: usize) -> bool {
    count == signature.parameters.len()
        || (count > signature.parameters.len() && signature.prototype == Prototype::Variadic)
}
