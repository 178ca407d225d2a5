//! Function definitions (C17 6.9.1).

use foldhash::HashSet;
use rcc_dialect::Standard;
use rcc_source::{Name, Span};
use rcc_tree::{
    Body, Declared, Definition, Entity, GlobalId, Local, LocalId, Parameter, Prototype, StmtKind, Traits, Type,
};

use super::declarator::Role;
use super::linkage::Defines;
use super::variable::Named;
use crate::statement::Function;
use crate::{Block, Checker, Declarator, Derivation, Identifier, ParameterList, ScopeKind, Specifiers, kinds};

/// A function between its declarator and its closing brace.
pub struct FunctionHead {
    global: Option<GlobalId>,
    name: Identifier,
    ty: Type,
    list: Box<ParameterList>,
    /// The names in an old-style list.
    listed: HashSet<Name>,
    parameters: Vec<Parameter>,
    start: Span,
}

impl Checker<'_> {
    /// Declares the function and enters its scope. `None` if the declarator declares no function.
    pub fn function_head(
        &mut self,
        mut specifiers: Specifiers,
        name: Identifier,
        mut declarator: Declarator,
    ) -> Option<FunctionHead> {
        let ty = self.derive(&mut specifiers, &declarator, Role::FunctionDefinition).ty;
        let attributes = specifiers.attributes.and(declarator.attributes);
        let Derivation::Function(list) = declarator.derivations.drain(..).next()? else { return None };
        let earlier = self.scopes.linked(name.name).map(|global| self.tree[global]);
        let global = self.declare_function(&Named { name, ty, specifiers: &specifiers, attributes }, Defines::Yes);
        if let (Some(global), Some(earlier)) = (global, earlier)
            && self.tree[global].is_defined()
            && !self.is_replaceable(earlier.traits)
        {
            self.redefined(global, name.span);
        }
        if let Some(star) = list.star {
            self.report(kinds::BAD_ARRAY.at(star, "`[*]` can stand only in a declaration, not in a definition"));
        }
        self.scopes.open(ScopeKind::Function(name.name), name.span);
        list.bindings.iter().for_each(|&binding| self.scopes.bind(binding));
        let ty = global.map_or(ty, |global| self.tree[global].ty);
        let mut listed = HashSet::default();
        for repeated in list.names.iter().filter(|name| !listed.insert(name.name)) {
            self.report(
                kinds::REDEFINITION.at(repeated.span, format!("`{}` is listed twice", self.text(repeated.name))),
            );
        }
        Some(FunctionHead { global, name, ty, list, listed, parameters: Vec::new(), start: specifiers.span })
    }

    /// GNU C's function inside a function. It is still declared, so that its calls are not reported too.
    pub fn nested_function(&mut self, specifiers: &mut Specifiers, name: Identifier, declarator: &Declarator) {
        self.report(self.missing_extension(name.span, "a nested function").help("is a `}` missing before it?"));
        let ty = self.derive(specifiers, declarator, Role::FunctionDefinition).ty;
        self.declare_implicitly(name, ty);
    }

    /// One declarator between an old-style definition's parentheses and its body.
    pub fn old_style_parameter(
        &mut self,
        head: &mut FunctionHead,
        specifiers: &mut Specifiers,
        declarator: &Declarator,
    ) {
        self.parameter_variable(&mut head.list, specifiers, declarator);
        if let Some(name) = declarator.name.filter(|it| !head.listed.contains(&it.name)) {
            let message = format!("`{}` is not in the list of parameters", self.text(name.name));
            self.report(kinds::BAD_PARAMETER.at(name.span, message));
        }
    }

    /// The opening brace. The parameters and the outermost block share one scope (C17 6.2.1p4).
    pub fn begin_body(&mut self, head: &mut FunctionHead) -> Block {
        let signature = self.tree.signature(head.ty);
        let mut result = signature.map_or(Type::ERROR, |signature| signature.result);
        if !self.tree.is_void(result) && !self.require_complete(result, head.name.span, "this function's result") {
            result = Type::ERROR;
        }
        head.parameters = match head.list.prototype {
            Prototype::Missing => self.old_style_parameters(head),
            _ => head
                .list
                .locals
                .iter()
                .map(|&local| Parameter { local, passed_as: self.tree[local].ty.unqualified() })
                .collect(),
        };
        for parameter in &head.parameters {
            self.check_parameter(parameter.local);
        }
        let is_variadic = signature.is_some_and(|signature| signature.prototype == Prototype::Variadic);
        self.function = Some(Function::new(head.name.name, head.global, result.unqualified(), is_variadic));
        let block = self.begin_statements();
        self.evaluate_lengths(head.list.lengths);
        block
    }

    fn check_parameter(&mut self, local: LocalId) {
        let Local { name, ty, span, .. } = self.tree[local];
        if name.is_none() {
            self.since(Standard::C23, span, "a definition's parameter to have no name");
        }
        if !self.require_complete(ty, span, "this parameter") {
            self.tree.locals[local].ty = Type::ERROR;
        }
    }

    /// The arguments arrive promoted (C17 6.9.1p10) unless, in GNU C, an earlier prototype says otherwise.
    fn old_style_parameters(&mut self, head: &FunctionHead) -> Vec<Parameter> {
        let prototype = self.tree.signature(head.ty).filter(|signature| signature.prototype != Prototype::Missing);
        let expected = prototype.map(|signature| self.tree.types.parameters(signature).to_vec());
        let mut agrees = expected.as_ref().is_none_or(|expected| expected.len() == head.list.names.len());
        let mut parameters: Vec<Parameter> = Vec::new();
        for (index, &name) in head.list.names.iter().enumerate() {
            let local = self.old_style_variable(name);
            let declared = self.tree[local].ty.unqualified();
            let mut passed_as = self.default_argument_type(declared);
            match expected.as_ref().and_then(|expected| expected.get(index)) {
                Some(&ty) if !self.are_compatible(ty, passed_as) && self.are_compatible(ty, declared) => {
                    self.extension(name.span, "an old-style parameter to match its prototype only before promotion");
                    passed_as = declared;
                }
                Some(&ty) => agrees &= self.are_compatible(ty, passed_as),
                None => {}
            }
            parameters.push(Parameter { local, passed_as });
        }
        if !agrees {
            let message = format!("these parameters conflict with the earlier declaration as {}", self.quoted(head.ty));
            let earlier = head.global.map_or(Span::NONE, |global| self.tree[global].span);
            self.report(kinds::CONFLICT.at(head.list.span, message).note(earlier, "declared here"));
        }
        parameters
    }

    /// The variable for a listed name, which is an `int` if nothing declared it.
    fn old_style_variable(&mut self, name: Identifier) -> LocalId {
        if let Some(Entity::Local(local)) = self.declared_here(name.name).map(|binding| binding.meaning) {
            return local;
        }
        if !self.predates(Standard::C99) {
            let message = format!("no type is given for `{}`, so it is taken to be `int`", self.text(name.name));
            self.report(kinds::IMPLICIT_INT.at(name.span, message));
        }
        let local = self.unnamed_local(Type::INT, name.span);
        self.tree.locals[local].name = Some(name.name);
        self.bind(name, Entity::Local(local), Type::INT);
        local
    }

    /// `braces` runs from the opening brace to the closing one, which is `end`.
    pub fn end_function(&mut self, head: FunctionHead, block: Block, braces: Span, end: Span) {
        // C17 5.1.2.2.3
        let result = self.current_function().result;
        if self.text(head.name.name) == "main" && self.tree.types.are_alike(result, Type::INT) {
            let zero = self.zero(end);
            let statement = self.statement(StmtKind::Return(Some(zero)), end);
            self.append(statement);
        }
        let block = self.close_block(block, braces);
        self.resolve_jumps();
        let (Some(function), Some(global)) = (self.function.take(), head.global) else { return };
        *self.file.first_static_in_body.entry(global) = function.first_static;
        let body = Body {
            parameters: self.tree.parameters.add(head.parameters),
            block,
            span: head.start.to(end),
            named_result: None,
        };
        self.set_definition(global, Definition::Function(body), head.name.span);
        self.tree.globals[global].traits.set(Traits::WRAPPER, function.is_wrapper);
        self.note(Declared::Definition(global), head.name.span);
    }
}
