//! Function calls (C17 6.5.2.2).

use rcc_dialect::{Builtin, LibraryFunction, Standard};
use rcc_source::{Name, Span};
use rcc_tree::{
    Cause, Conversion, Definition, Entity, ExprId, ExprKind, Global, GlobalId, Linkage, Prototype, Signature, Type,
};
use smallvec::SmallVec;

use crate::convert::Purpose;
use crate::lookup::Namespace;
use crate::{Checker, Identifier, kinds};

/// What stands before the parentheses of a call.
#[derive(Clone, Copy)]
pub enum Callee {
    Expression(ExprId),
    Builtin(Builtin, Identifier),
}

impl Checker<'_> {
    /// What `identifier` means just before a `(`, where even an undeclared name may stand.
    pub fn callee(&mut self, identifier: Identifier) -> Callee {
        let meaning = self.scopes.find(identifier.name, Namespace::Ordinary).map(|binding| binding.meaning);
        let builtin = meaning.is_none().then(|| Builtin::find(self.text(identifier.name))).flatten();
        match builtin {
            Some(builtin) => return Callee::Builtin(builtin, identifier),
            None if meaning.is_none() && self.predates(Standard::C23) => self.declare_by_call(identifier),
            None => {}
        }
        let function = self.name(identifier);
        let builtin =
            if let ExprKind::Global(global) = self.tree[function].kind { self.builtin_for(global) } else { None };
        builtin.map_or(Callee::Expression(function), |builtin| Callee::Builtin(builtin, identifier))
    }

    /// The builtin that stands in for one of the library's functions, if the program has declared it as that.
    pub(crate) fn builtin_for(&mut self, global: GlobalId) -> Option<Builtin> {
        let Global { name, ty, linkage: Linkage::External, definition: Definition::None, label: None, .. } =
            self.tree[global]
        else {
            return None;
        };
        let name = self.text(name?);
        let (builtin, library) = (Builtin::in_place_of(name, self.unit.dialect)?, LibraryFunction::find(name)?);
        let library = self.library_type(library);
        (self.are_compatible(ty, library) || (builtin == Builtin::Alloca && self.tree.signature(ty).is_some()))
            .then_some(builtin)
    }

    /// C90 6.3.2.2: calling an unknown name declares `int name()`. Like GCC, rcc knows the library's real types.
    fn declare_by_call(&mut self, identifier: Identifier) {
        let name = self.text(identifier.name);
        let library = LibraryFunction::reserved(name, self.unit.dialect);
        let is_first = self.scopes.linked(identifier.name).is_none_or(|it| !self.is_implicit(it));
        if is_first && self.has(Standard::C99) && self.unit.diagnostics.is_enabled(kinds::IMPLICIT_FUNCTION) {
            let implicit = kinds::IMPLICIT_FUNCTION.at(identifier.span, format!("`{name}` is called but not declared"));
            let implicit = self.with_cure(implicit, identifier, |meaning| matches!(meaning, Entity::Global(_)));
            self.report(implicit);
        }
        let ty = match library {
            Some(function) => self.library_type(function),
            None => self.tree.types.function(Type::INT, &[], Prototype::Missing),
        };
        self.declare_implicitly(identifier, ty);
    }

    pub fn call(&mut self, callee: Callee, arguments: &[ExprId], span: Span) -> ExprId {
        match callee {
            Callee::Expression(function) => self.function_call(function, arguments, span),
            Callee::Builtin(builtin, name) => self.builtin_call(builtin, name, arguments, span),
        }
    }

    pub(crate) fn function_call(&mut self, function: ExprId, arguments: &[ExprId], span: Span) -> ExprId {
        let callee = self.value(function);
        let pointee = self.tree.pointee(self.type_of(callee));
        let Some(signature) = pointee.and_then(|pointee| self.tree.signature(pointee)) else {
            return self.bad_operand("()", "a function or a pointer to one", callee, self.span_of(callee));
        };
        let function = match self.tree[callee].kind {
            ExprKind::Convert(Conversion::FunctionDecay, function) => self.tree[function].kind,
            other => other,
        };
        let global = if let ExprKind::Global(global) = function { Some(global) } else { None };
        let has_result = !self.tree.is_void(signature.result);
        if !self.check_argument_count(signature, global, arguments, span)
            || (has_result && !self.require_complete(signature.result, span, "the result of this call"))
        {
            return self.error_node(span);
        }
        let name = global.and_then(|global| self.tree[global].name);
        let converted: SmallVec<[ExprId; 8]> = arguments
            .iter()
            .enumerate()
            .map(|(index, &argument)| self.argument(signature, index, argument, name))
            .collect();
        let arguments = self.tree.expression_lists.add(converted);
        self.rvalue(ExprKind::Call { callee, arguments }, signature.result.unqualified(), span)
    }

    pub(crate) fn check_argument_count(
        &mut self,
        signature: Signature,
        global: Option<GlobalId>,
        given: &[ExprId],
        span: Span,
    ) -> bool {
        let needed = signature.parameters.len();
        let at_least = match signature.prototype {
            Prototype::Fixed if given.len() != needed => "",
            Prototype::Variadic if given.len() < needed => "at least ",
            _ => return true,
        };
        let global = global.map(|global| self.tree[global]);
        let name = global.and_then(|global| global.name);
        let function = name.map_or("this function".to_owned(), |name| format!("`{}`", self.text(name)));
        let message = format!(
            "{function} takes {at_least}{}, but is given {}",
            rcc_view::counted(needed, "argument"),
            given.len()
        );
        let span = given.get(needed).map_or(span, |&extra| self.span_of(extra));
        self.report(kinds::BAD_CALL.at(span, message).note(global.map_or(Span::NONE, |it| it.span), "declared here"));
        false
    }

    fn argument(&mut self, signature: Signature, index: usize, argument: ExprId, function: Option<Name>) -> ExprId {
        let value = self.value(argument);
        let parameter = self.tree.types.parameters(signature).get(index).copied();
        let ty = parameter.unwrap_or_else(|| self.default_argument_type(self.promoted_type_of(value)));
        let what = if parameter.is_some() { "the parameter" } else { "this argument" };
        if !self.require_complete(ty, self.span_of(value), what) {
            return self.error_node(self.span_of(value));
        }
        if parameter.is_none() {
            return self.convert(value, ty, Cause::DefaultArgument);
        }
        let member = self.transparent_members(ty).find(|&member| self.misfit(value, member).is_none());
        self.assigned(value, member.unwrap_or(ty), Purpose::Argument { index, function })
    }
}
