//! Parameters, what follows them, and function bodies ([dcl.fct], [dcl.fct.def]).

use rcc_check::{
    Declarator, Derivation, InitializerTarget, MemberInitializer, OpenLambda, ParameterList, Sought, Specifiers,
    StorageClass, TryKind,
};
use rcc_dialect::{Keyword, Standard};
use rcc_lex::Punct;
use rcc_source::Span;
use rcc_tree::*;

use super::deferred::Lazily;
use super::name::Object;
use super::specifier::Specified;
use crate::grammar::declarator::Naming;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

impl Parser<'_, '_> {
    /// `( parameters ) {cv-qualifier} [ref-qualifier] [noexcept-specifier] [attributes] [-> type-id]`
    ///
    /// `declared` has the specifiers if these are the parameters of the function that is being declared.
    pub(super) fn parameters_and_qualifiers(
        &mut self,
        declarator: &mut Declarator,
        declared: Option<&Specifiers>,
    ) -> Parse<Derivation> {
        let start = self.mark();
        let mut list = self.checker.begin_parameters(self.token().span);
        let is_in_class = declared.is_some() && self.open_classes > 0;
        let lazily = if is_in_class { Lazily::AfterClass } else { Lazily::Now };
        self.parenthesized(|parser| parser.parameter_clause(&mut list, lazily, None))?;
        list.span = self.cursor.span_from(start);
        let mut attributes = None;
        list.suffix.qualifiers = self.qualifiers(&mut attributes)? - Qualifiers::RESTRICT;
        if let Some(it) = attributes {
            declarator.add_inner_attributes(*it);
        }
        list.suffix.reference = match self.token().kind {
            Kind::Punct(Punct::Amp) => Some(ReferenceKind::Lvalue),
            Kind::Punct(Punct::AmpAmp) => Some(ReferenceKind::Rvalue),
            _ => None,
        };
        if list.suffix.reference.is_some() {
            self.bump();
        }
        let outer = self.checker.context().this;
        if let Some(class) = self
            .checker
            .scopes
            .owner()
            .class()
            .filter(|_| declared.is_some_and(|it| it.said.friend.is_none() && !it.said.is(StorageClass::Static)))
        {
            let types = &mut self.checker.tree.types;
            let object = types.qualify(self.checker.tree.records[class].ty, list.suffix.qualifiers);
            self.checker.context().this = Some(self.checker.tree.types.pointer(object));
        }
        self.function_tail(&mut list, declarator, lazily)?;
        self.checker.context().this = outer;
        self.checker.scopes.close();
        self.matched("parameters-and-qualifiers", start);
        Ok(Derivation::Function(list))
    }

    /// `[noexcept-specifier] [attributes] [-> type-id]`
    pub(super) fn function_tail(
        &mut self,
        list: &mut ParameterList,
        declarator: &mut Declarator,
        lazily: Lazily,
    ) -> Parse<()> {
        list.details.formals = self.checker.tree.formals.add(list.formals.iter().copied());
        self.exception_specification(list, lazily)?;
        self.attributes(&mut declarator.attributes)?;
        if self.eat(Punct::Arrow) {
            list.trailing = Some(self.type_id()?.ty);
        }
        Ok(())
    }

    /// `[parameter-declaration {, parameter-declaration}] [[,] ...]`. A lambda's may have `auto` in them.
    pub(super) fn parameter_clause(
        &mut self,
        list: &mut ParameterList,
        lazily: Lazily,
        mut lambda: Option<&mut OpenLambda>,
    ) -> Parse<()> {
        if self.at_void_parameter() {
            self.bump();
        }
        while !self.at(Punct::RightParen) && list.prototype() == Prototype::Fixed {
            if self.at(Punct::Ellipsis) {
                let ellipsis = self.bump().span;
                self.checker.variadic_parameters(list, ellipsis);
                break;
            }
            let start = self.mark();
            let mut specifiers = self.cxx_specifiers(Specified::Use)?;
            let mut declarator = self.cxx_declarator(Naming::Either, &specifiers)?;
            self.attributes(&mut declarator.attributes)?;
            if let Some(lambda) = lambda.as_deref_mut() {
                self.checker.invent_parameter(lambda, &mut specifiers, &declarator);
            }
            self.checker.cxx_parameter(list, &specifiers, &declarator);
            if self.at(Punct::Equal) {
                let default = self.default_argument(list, lazily)?;
                if let Some(formal) = list.formals.last_mut() {
                    formal.default = Some(default);
                }
            }
            self.matched("parameter-declaration", start);
            if !self.at(Punct::Ellipsis) && !self.eat(Punct::Comma) {
                break;
            }
            if self.at(Punct::RightParen) {
                return Err(self.expected("a parameter"));
            }
        }
        Ok(())
    }

    /// `(void)`, also by a typedef name, means no parameters.
    fn at_void_parameter(&mut self) -> bool {
        let names_void = |parser: &mut Self| {
            parser.simple_type().is_ok_and(|ty| ty.is_some_and(|ty| parser.checker.tree.are_same(ty, Type::VOID)))
        };
        self.peek().is(Punct::RightParen) && (self.at(Keyword::Void) || self.look_ahead(names_void))
    }

    /// `noexcept [( constant-expression )]` or `throw ( [type-id {, type-id}] )`
    fn exception_specification(&mut self, list: &mut ParameterList, lazily: Lazily) -> Parse<()> {
        let start = self.mark();
        if self.eat(Keyword::Throw) {
            let types = self.parenthesized(|parser| parser.list_until(Punct::RightParen, Self::type_argument))?;
            if !types.is_empty() && self.checker.has(Standard::Cxx17) {
                self.mistake(
                    self.cursor.span_from(start),
                    "C++17 has no list of exceptions after `throw`; leave it out",
                );
            }
            list.suffix.throws = if types.is_empty() { Throws::Never } else { Throws::Perhaps };
            list.details.throws = self.checker.tree.argument_lists.add(types);
        } else if !self.eat(Keyword::Noexcept) {
            return Ok(());
        } else if self.at(Punct::LeftParen) {
            list.details.noexcept = Some(self.noexcept_operand(list.details.formals, lazily)?);
        } else {
            list.suffix.throws = Throws::Never;
        }
        list.details.exceptions = Some(self.matched("noexcept-specifier", start));
        Ok(())
    }

    /// `[ctor-initializer] compound-statement` or `try [ctor-initializer] compound-statement {handler}`
    pub(super) fn function_body(&mut self, function: GlobalId) -> Parse<()> {
        let (start, first) = (self.mark(), self.token().span);
        let block = self.checker.begin_function(function, first);
        if self.eat(Keyword::Try) {
            let statement = self.try_block(TryKind::Function, start, |parser| parser.function_prologue(function))?;
            self.checker.append(statement);
        } else {
            self.function_prologue(function)?;
            self.block_items()?;
        }
        let span = self.matched("function-body", start);
        self.take_fingerprint(function, start);
        self.checker.finish_function(block, self.checker.tree[function].span.to(span));
        Ok(())
    }

    /// `[: mem-initializer {, mem-initializer}]`, and what else comes before the statements.
    fn function_prologue(&mut self, function: GlobalId) -> Parse<()> {
        let (start, span, mut written) = (self.mark(), self.token().span, Vec::new());
        let role = self.checker.tree[function].function.role;
        if self.eat(Punct::Colon) {
            if role != FunctionRole::Constructor {
                return Err(self.mistake(span, "only a constructor can initialize members and bases"));
            }
            written.push(self.member_initializer(function)?);
            while self.eat(Punct::Comma) {
                written.push(self.member_initializer(function)?);
            }
            self.matched("ctor-initializer", start);
        }
        match role {
            FunctionRole::Constructor => self.checker.member_initializers(&written, span),
            FunctionRole::Destructor if !self.checker.is_in_template() => self.checker.destroy_subobjects(span),
            _ => {}
        }
        Ok(())
    }

    /// `name ( [expressions] ) [...]` or `name braced-init-list [...]`
    fn member_initializer(&mut self, constructor: GlobalId) -> Parse<MemberInitializer> {
        let start = self.mark();
        let mut target = self.initializer_target(constructor)?;
        let value = self.direct_initializer()?;
        if let (InitializerTarget::Class(base), true) = (&mut target, self.at(Punct::Ellipsis)) {
            let ellipsis = self.bump().span;
            if let Argument::Type(bases) = self.checker.expansion(Argument::Type(*base), ellipsis) {
                *base = bases;
            }
        }
        Ok(MemberInitializer { target, value, span: self.matched("mem-initializer", start) })
    }

    /// [class.base.init]: a plain name is looked up in the class before the parameters.
    fn initializer_target(&mut self, constructor: GlobalId) -> Parse<InitializerTarget> {
        if self.at(Kind::Identifier) && matches!(self.peek().kind, Kind::Punct(Punct::LeftParen | Punct::LeftBrace)) {
            let (token, class) = (self.token(), self.checker.tree[constructor].owner.class());
            let object = Object::Of(class.map(|it| self.checker.tree[it].ty));
            let found = self.find(None, object, Unqualified::Identifier(token.spelling), Sought::Anything, token.span);
            if self.checker.tree.only(found).and_then(|it| self.checker.type_named(it)).is_none() {
                return Ok(InitializerTarget::Member(self.word().name));
            }
        }
        self.required_type_name(Sought::Type).map(InitializerTarget::Class)
    }

    /// The function's body follows here.
    pub(super) fn at_body(&self) -> Option<Span> {
        matches!(self.token().kind, Kind::Punct(Punct::LeftBrace | Punct::Colon) | Kind::Keyword(Keyword::Try))
            .then(|| self.token().span)
    }
}
