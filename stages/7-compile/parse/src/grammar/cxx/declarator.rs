//! Declarators ([dcl.decl]).

use rcc_check::{ArraySuffix, Declarator, Derivation, Identifier, Sought, Specifiers, StorageClass, WrittenLength};
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_tree::*;

use super::name::Object;
use crate::grammar::declarator::Naming;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

/// What the rules inside a declarator need to know about it.
#[derive(Clone, Copy)]
struct Setting<'a> {
    naming: Naming,
    specifiers: &'a Specifiers,
    /// It is not in parentheses, so an initializer may follow it.
    is_outermost: bool,
}

impl Parser<'_, '_> {
    /// From its name on, a qualified declarator is read inside the scope that it names ([basic.lookup.unqual]).
    pub(super) fn cxx_declarator(&mut self, naming: Naming, specifiers: &Specifiers) -> Parse<Declarator> {
        let (start, nesting, outside) = (self.mark(), self.nesting, self.checker.scopes.region());
        let mut declarator = Declarator::default();
        self.attributes(&mut declarator.attributes)?;
        self.ptr_declarator(&mut declarator, Setting { naming, specifiers, is_outermost: true })?;
        self.checker.scopes.leave(outside);
        self.nesting = nesting;
        declarator.span = if self.mark() == start { self.cursor.previous() } else { self.matched("declarator", start) };
        Ok(declarator)
    }

    /// `ptr-operator declarator` or `noptr-declarator`
    fn ptr_declarator(&mut self, declarator: &mut Declarator, setting: Setting) -> Parse<()> {
        let Some(pointer) = self.pointer_operator(declarator)? else {
            return self.noptr_declarator(declarator, setting);
        };
        self.deepen()?;
        self.ptr_declarator(declarator, setting)?;
        declarator.derivations.push(pointer);
        Ok(())
    }

    /// `* {cv-qualifier}`, `&`, `&&` or `qualifier * {cv-qualifier}`, if there is one here.
    pub(super) fn pointer_operator(&mut self, declarator: &mut Declarator) -> Parse<Option<Derivation>> {
        let start = self.mark();
        let class = self.qualifier(Object::None)?;
        let (token, is_plain) = (self.token(), class.is_none());
        let reference = match token.kind {
            Kind::Punct(Punct::Star) => None,
            Kind::Punct(Punct::Amp) if is_plain => Some(ReferenceKind::Lvalue),
            Kind::Punct(Punct::AmpAmp) if is_plain => Some(ReferenceKind::Rvalue),
            _ => {
                self.cursor.rewind(start);
                return Ok(None);
            }
        };
        self.bump();
        let mut attributes = None;
        let qualifiers = self.qualifiers(&mut attributes)?;
        if let Some(it) = attributes {
            declarator.add_inner_attributes(*it);
        }
        Ok(Some(match (reference, class) {
            (Some(_), _) if !(qualifiers - Qualifiers::RESTRICT).is_empty() => {
                return Err(self.mistake(self.cursor.previous(), "a reference itself cannot be `const` or `volatile`"));
            }
            (Some(kind), _) => Derivation::Reference(kind, token.span),
            (_, Some(Qualifier::Type(class))) => Derivation::MemberPointer(class, qualifiers, token.span),
            (_, Some(_)) => return Err(self.mistake(token.span, "only a class can stand before `::*`")),
            (None, None) => Derivation::Pointer(qualifiers, token.span),
        }))
    }

    /// `[...] [declarator-id | ( declarator )] { '[' [constant-expression] ']' | parameters-and-qualifiers }`
    fn noptr_declarator(&mut self, declarator: &mut Declarator, setting: Setting) -> Parse<()> {
        let naming = setting.naming;
        if naming == Naming::Either && self.at(Punct::Ellipsis) {
            declarator.ellipsis = Some(self.bump().span);
        }
        match self.token().kind {
            Kind::Identifier if naming == Naming::Either => {
                let name = self.word();
                self.name_declarator(declarator, None, Unqualified::Identifier(name.name), None, name.span);
            }
            Kind::Punct(Punct::LeftParen) if naming == Naming::Named || self.at_nested_declarator(naming) => {
                self.parenthesized(|parser| {
                    parser.attributes(&mut declarator.attributes)?;
                    parser.ptr_declarator(declarator, Setting { is_outermost: false, ..setting })
                })?;
            }
            _ if naming == Naming::Named => self.declarator_id(declarator, setting.specifiers)?,
            _ => {}
        }
        self.declarator_suffixes(declarator, Self::array_bound, |parser, declarator| {
            if parser.at_initializer(declarator, setting) {
                return Ok(None);
            }
            let is_declared = declarator.derivations.is_empty()
                && naming == Naming::Named
                && !setting.specifiers.said.is(StorageClass::Typedef);
            declarator.declares_function |= is_declared;
            parser.parameters_and_qualifiers(declarator, is_declared.then_some(setting.specifiers)).map(Some)
        })
    }

    /// Where the name may be left out, `(` begins a list of parameters if it can.
    fn at_nested_declarator(&mut self, naming: Naming) -> bool {
        let is_plainly_one = self.look_ahead(|parser| {
            parser.bump();
            parser.skip_attributes();
            parser.at(Punct::Star) || (parser.eat(Punct::Ellipsis) && parser.at(Kind::Identifier))
        });
        let may_nest = match self.peek().kind {
            Kind::Identifier | Kind::Punct(Punct::ColonColon) | Kind::Keyword(Keyword::Decltype) => {
                naming == Naming::Either
                    || self.look_ahead(|parser| {
                        parser.bump();
                        parser.qualifier(Object::None).is_ok() && parser.at(Punct::Star)
                    })
            }
            _ => true,
        };
        is_plainly_one || (may_nest && !self.could_be_parameters())
    }

    /// Whether the `(` after a declarator holds values. It cannot in a class, nor after a name that only a function has.
    fn at_initializer(&mut self, declarator: &Declarator, setting: Setting) -> bool {
        let is_variable = declarator.name.is_some()
            && !setting.specifiers.lacks_type()
            && !setting.specifiers.said.is(StorageClass::Typedef);
        let is_in_class = self.checker.scopes.owner().class().is_some()
            && declarator.written_name.as_ref().is_some_and(|it| it.qualifier.is_none());
        setting.naming == Naming::Named
            && setting.is_outermost
            && is_variable
            && !is_in_class
            && !self.could_be_parameters()
            && !self.is_before_body()
    }

    /// Parentheses that a `{` follows were meant as parameters, even if a type in them is unknown.
    fn is_before_body(&mut self) -> bool {
        self.look_ahead(|parser| {
            parser.skip_brackets();
            parser.at(Punct::LeftBrace)
        })
    }

    /// `[qualifier] unqualified-id [< arguments >]`
    fn declarator_id(&mut self, declarator: &mut Declarator, specifiers: &Specifiers) -> Parse<()> {
        let qualifier = self.qualifier(Object::None)?;
        let start = self.mark();
        let qualifier = match qualifier {
            Some(qualifier) => Some(self.checker.enter_declared_scope(qualifier, specifiers, self.token().span)),
            None => None,
        };
        if qualifier.is_some() {
            self.eat(Keyword::Template);
        }
        let mut name = self.unqualified_name(qualifier, Object::None)?;
        let span = self.cursor.span_from(start);
        let mut arguments = if self.at(Punct::Less) { Some(self.template_arguments()?) } else { None };
        let class_name = match qualifier {
            Some(Qualifier::Type(class)) => self.class_name(class),
            _ => self.own_class_name().filter(|_| qualifier.is_none() && specifiers.said.friend.is_none()),
        };
        if class_name.map(Unqualified::Identifier) == Some(name)
            && (specifiers.lacks_type() || self.at(Punct::LeftParen))
        {
            (name, arguments) = (Unqualified::Constructor, arguments.filter(|_| qualifier.is_some()));
        }
        self.name_declarator(declarator, qualifier, name, arguments, span);
        if let Some(written) = declarator.written_name.as_mut().filter(|_| arguments.is_some() && qualifier.is_none()) {
            written.found = self.checker.look_up(name, Sought::Anything);
        }
        Ok(())
    }

    fn name_declarator(
        &self,
        declarator: &mut Declarator,
        qualifier: Option<Qualifier>,
        name: Unqualified,
        arguments: Option<Arguments>,
        span: rcc_source::Span,
    ) {
        declarator.name = if let Unqualified::Identifier(name) = name { Some(Identifier { name, span }) } else { None };
        declarator.written_name =
            Some(Box::new(WrittenName { qualifier, name, arguments, found: Found::default(), span }));
    }

    /// `'[' [constant-expression] ']'`
    pub(super) fn array_bound(&mut self) -> Parse<Derivation> {
        let start = self.mark();
        let length = self.bracketed(|parser| match parser.at(Punct::RightBracket) {
            true => Ok(WrittenLength::Missing),
            false => parser.assignment().map(WrittenLength::Given),
        })?;
        let span = self.cursor.span_from(start);
        Ok(Derivation::Array(ArraySuffix { length, qualifiers: Qualifiers::empty(), is_static: false, span }))
    }
}
