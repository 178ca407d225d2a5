//! Declarations ([dcl.dcl]).

use rcc_check::{Declarator, Derivation, Description, Identifier, Sequel, Specifiers, StorageClass};
use rcc_dialect::{Keyword, Standard};
use rcc_lex::Punct;
use rcc_tree::*;

use super::Heads;
use super::specifier::Specified;
use crate::cursor::Mark;
use crate::grammar::declarator::Naming;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

/// One declarator that has been declared, before its initializer or its body.
#[derive(Clone, Copy)]
struct Declared {
    description: Description,
    entity: Option<Entity>,
}

impl Parser<'_, '_> {
    /// Any declaration, in a namespace, a class or a block. `heads` is what `template` has said before it.
    pub fn cxx_declaration(&mut self, heads: &Heads) -> Parse<()> {
        use Keyword::*;
        match self.token().kind {
            Kind::Keyword(Extension) => self.extended(|parser| parser.cxx_declaration(heads)),
            Kind::Keyword(Template) => self.template_declaration(heads),
            Kind::Keyword(Using) => self.using(heads),
            _ if !heads.is_empty() => self.simple_declaration(heads),
            Kind::Keyword(Extern) if self.peek().is(Template) => self.template_declaration(heads),
            Kind::Keyword(Extern) if self.peek().is(Kind::String) => self.linkage_specification(),
            Kind::Keyword(Inline) if self.peek().is(Namespace) => self.namespace(),
            Kind::Keyword(Namespace) => self.namespace(),
            Kind::Keyword(StaticAssert) => self.static_assertion(),
            Kind::Keyword(Asm) => self.assembly_definition(),
            Kind::Keyword(Export) => Err(self.mistake(self.token().span, "`export` means nothing from C++11 to C++17")),
            Kind::Punct(Punct::Semicolon) => self.expect(Punct::Semicolon).map(drop),
            Kind::Identifier if self.mend_missing_hash() => Ok(()),
            _ => self.simple_declaration(heads),
        }
    }

    /// `[specifiers] [init-declarator {, init-declarator}] ;` or a function definition
    fn simple_declaration(&mut self, heads: &Heads) -> Parse<()> {
        let start = self.mark();
        // Until the declarator has been read, it is not known whose rights the names in the specifiers need.
        let own = self.checker.delay_access();
        let delayed = heads.accesses.unwrap_or(own);
        let head = self.specifiers_and_first(heads);
        match head {
            Ok((_, Some(Declared { entity: Some(entity), .. }))) if !heads.is_instantiation() => {
                self.checker.check_delayed_access(delayed, Some(entity))
            }
            Ok(_) if !heads.is_instantiation() => self.checker.check_delayed_access(delayed, None),
            _ => self.checker.waive_delayed_access(delayed),
        }
        let ((specifiers, mut next), mut deduced) = (head?, None);
        while let Some(declared) = next {
            if declared.description.sequel == Sequel::Body {
                return self.function_definition_body(declared, start);
            }
            self.finish_declarator(declared)?;
            self.checker.check_same_deduction(&declared.description, declared.entity, &mut deduced);
            next = if heads.is_empty() && self.eat(Punct::Comma) {
                self.forbid_test_as_declarator(start)?;
                Some(self.declared(&specifiers, heads)?)
            } else {
                None
            };
            if next.as_ref().is_some_and(|it| it.description.sequel == Sequel::Body) {
                return Err(self.expected("`;`"));
            }
        }
        self.expect(Punct::Semicolon)?;
        self.matched("simple-declaration", start);
        Ok(())
    }

    fn specifiers_and_first(&mut self, heads: &Heads) -> Parse<(Specifiers, Option<Declared>)> {
        let start = self.mark();
        self.has_defined_type = false;
        let mut specifiers = self.cxx_specifiers(Specified::Declaration(heads))?;
        let defines_type = self.has_defined_type;
        if let Some((StorageClass::Static, span)) = specifiers.said.storage.filter(|_| heads.is_extern) {
            self.mistake(span, "`extern` and a language already give this a storage class");
        }
        if heads.is_extern && specifiers.said.storage.is_none() {
            specifiers.said.storage = Some((StorageClass::Extern, specifiers.span));
        }
        if self.at(Punct::Semicolon) {
            if !heads.is_empty() && !specifiers.said.has_tag {
                return Err(self.expected("the name of what this template declares"));
            }
            self.checker.declaration_without_declarator(&specifiers);
            return Ok((specifiers, None));
        }
        if self.mark() == start && !self.at_declarator_id() {
            return Err(self.expected_declaration());
        }
        if self.at_bindings(&specifiers) {
            let (description, names) = self.binding_names(&specifiers)?;
            let initializer = self.initializer_after_declarator()?;
            self.checker.structured_binding(&description, &names, initializer);
            return Ok((specifiers, None));
        }
        let Declared { description, entity } = self.declared(&specifiers, heads)?;
        if defines_type
            && self.checker.tree.signature(description.ty).is_some()
            && !specifiers.said.is(StorageClass::Typedef)
        {
            self.mistake(
                description.span,
                "a type cannot be defined in a function's result; is a `;` missing after it?",
            );
        }
        Ok((specifiers, Some(Declared { description, entity })))
    }

    /// A constructor, a destructor or a conversion function may have no specifiers before its name.
    fn at_declarator_id(&self) -> bool {
        use Punct::{ColonColon, LeftParen, Tilde};
        matches!(
            self.token().kind,
            Kind::Identifier | Kind::Keyword(Keyword::Operator) | Kind::Punct(Tilde | ColonColon | LeftParen)
        )
    }

    /// `declarator [asm-label] {virt-specifier} [: width] [= 0 | = default | = delete]`, which is then declared.
    fn declared(&mut self, specifiers: &Specifiers, heads: &Heads) -> Parse<Declared> {
        let class = self.checker.scopes.owner().class();
        let mut declarator = match class.is_some() && self.at(Punct::Colon) {
            true => Declarator { span: self.token().span, ..Declarator::default() },
            false => self.cxx_declarator(Naming::Named, specifiers)?,
        };
        self.label_and_attributes(&mut declarator)?;
        let mut description =
            self.checker.describe_declared(specifiers, &declarator, &heads.lists, heads.instantiation);
        self.virt_specifiers(&mut description);
        self.attributes(&mut description.attributes)?;
        let is_function = self.checker.tree.signature(description.ty).is_some() || declarator.parameters().is_some();
        if class.is_some() && !is_function && self.eat(Punct::Colon) {
            description.width = Some(self.conditional()?);
            self.attributes(&mut description.attributes)?;
        }
        description.sequel = if is_function { self.function_sequel(&declarator)? } else { self.variable_sequel() };
        if let Some(class) = class.filter(|_| {
            description.sequel == Sequel::Initializer
                && description.said.storage.is_none_or(|it| it.0 == StorageClass::Mutable)
        }) {
            description.default = Some(self.default_member_initializer(class)?);
        }
        Ok(Declared { entity: self.checker.declare_described(&description), description })
    }

    /// `{override | final}`
    fn virt_specifiers(&mut self, description: &mut Description) {
        while self.at(Kind::Identifier) {
            let said = match self.text(self.token()) {
                "override" => &mut description.function.overrides,
                "final" | "__final" => &mut description.function.is_final,
                _ => return,
            };
            let word = self.bump().span;
            if said.replace(word).is_some() {
                self.mistake(word, "this word is repeated");
            }
        }
    }

    fn variable_sequel(&self) -> Sequel {
        let is_initialized =
            matches!(self.token().kind, Kind::Punct(Punct::Equal | Punct::LeftParen | Punct::LeftBrace));
        if is_initialized { Sequel::Initializer } else { Sequel::Nothing }
    }

    fn function_sequel(&mut self, declarator: &Declarator) -> Parse<Sequel> {
        if self.at_body().is_some() && declarator.parameters().is_some() {
            return Ok(Sequel::Body);
        }
        if !self.eat(Punct::Equal) {
            return Ok(Sequel::Nothing);
        }
        let sequel = match self.token().kind {
            Kind::Keyword(Keyword::Default) => Sequel::Default,
            Kind::Keyword(Keyword::Delete) => Sequel::Delete,
            Kind::Number if self.text(self.token()) == "0" => Sequel::Pure,
            _ => return Err(self.expected("`0`, `default` or `delete`, since a function has no initializer,")),
        };
        self.bump();
        Ok(sequel)
    }

    /// Reads in the scope that a qualified declarator names, if it has one.
    fn in_declared_scope<T>(
        &mut self,
        description: &Description,
        entity: Option<Entity>,
        rule: impl FnOnce(&mut Self) -> Parse<T>,
    ) -> Parse<T> {
        let outside = self.checker.scopes.region();
        self.checker.enter_scope_of(description, entity);
        let result = rule(self)?;
        self.checker.scopes.leave(outside);
        Ok(result)
    }

    /// `[initializer]`
    fn finish_declarator(&mut self, Declared { description, entity }: Declared) -> Parse<()> {
        self.in_declared_scope(&description, entity, |parser| {
            let (has_value, first) =
                (description.sequel == Sequel::Initializer && description.default.is_none(), parser.token().span);
            let initializer = if has_value { parser.initializer_after_declarator() } else { Ok(Initializer::Default) };
            let value =
                initializer.as_ref().copied().unwrap_or_else(|_| Initializer::Copy(parser.checker.error_node(first)));
            parser.checker.finish_declarator(&description, entity, value);
            initializer.map(drop)
        })
    }

    /// `= initializer-clause`, `( expressions )` or `braced-init-list`
    pub(super) fn initializer_after_declarator(&mut self) -> Parse<Initializer> {
        if self.eat(Punct::Equal) {
            self.initializer_clause().map(Initializer::Copy)
        } else {
            self.direct_initializer().map(Initializer::Direct)
        }
    }

    fn function_definition_body(&mut self, Declared { description, entity }: Declared, start: Mark) -> Parse<()> {
        if self.checker.scopes.is_in_block() {
            if self.mend_missing_closing_brace(start) {
                return Ok(());
            }
            return Err(self.mistake(description.span, "a function cannot be defined inside another"));
        }
        self.checker.finish_declarator(&description, entity, Initializer::Default);
        self.in_declared_scope(&description, entity, |parser| {
            let Some(function) = entity.and_then(|it| parser.checker.definition_of(it, &description)) else {
                parser.skip_body();
                return Ok(());
            };
            let is_wanted =
                !parser.checker.is_in_template() && !parser.checker.tree[function].traits.contains(Traits::INLINE);
            if parser.open_classes > 0 || (!is_wanted && parser.may_stay_unread()) {
                parser.defer_body(function);
                Ok(())
            } else {
                parser.function_body(function)
            }
        })?;
        self.matched("function-definition", start);
        Ok(())
    }

    /// After `auto`: `[& | &&] '['`
    pub(super) fn at_bindings(&mut self, specifiers: &Specifiers) -> bool {
        let is_reference = self.at(Punct::Amp) || self.at(Punct::AmpAmp);
        specifiers.ty.unqualified() == Type::AUTO
            && if is_reference { self.peek() } else { self.token() }.is(Punct::LeftBracket)
            && !self.at_bracketed_attribute()
    }

    /// `[& | &&] '[' identifier {, identifier} ']'`
    pub(super) fn binding_names(&mut self, specifiers: &Specifiers) -> Parse<(Description, Vec<Identifier>)> {
        let (start, mut declarator) = (self.mark(), Declarator::default());
        let reference: Option<Derivation> = self.pointer_operator(&mut declarator)?;
        declarator.derivations.extend(reference);
        let names = self.bracketed(|parser| parser.list_until(Punct::RightBracket, Self::identifier))?;
        declarator.span = self.matched("structured-binding", start);
        self.checker.since(Standard::Cxx17, declarator.span, "a structured binding");
        let said = specifiers.said;
        self.checker.forbid(
            &[said.constexpr, said.inline, said.storage.filter(|it| it.0 != StorageClass::Static).map(|it| it.1)],
            "a structured binding",
        );
        Ok((self.checker.describe_declared(specifiers, &declarator, &[], None), names.into_vec()))
    }
}
