//! Namespaces, `using` and `extern "C"` ([basic.namespace], [dcl.link]).

use rcc_check::{Attributes, Declarator, Identifier, NamespaceHead, Sought, StorageClass};
use rcc_dialect::{Keyword, Language};
use rcc_lex::Punct;
use rcc_tree::*;

use super::Heads;
use super::name::Object;
use super::specifier::Specified;
use crate::cursor::Mark;
use crate::grammar::declarator::Naming;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

impl Parser<'_, '_> {
    /// `[inline] namespace [attributes] [name {:: name}] '{' {declaration} '}'` or `namespace name = qualified-name ;`
    pub(super) fn namespace(&mut self) -> Parse<()> {
        let (start, outside, is_inline) = (self.mark(), self.checker.scopes.region(), self.eat(Keyword::Inline));
        let (keyword, nesting, mut attributes) = (self.bump().span, self.nesting, Attributes::default());
        self.attributes(&mut attributes)?;
        let mut name = self.at(Kind::Identifier).then(|| self.word());
        if let Some(alias) = name.filter(|_| self.at(Punct::Equal)) {
            return self.namespace_alias(alias, start);
        }
        self.require_namespace_scope("a namespace")?;
        while let Some(outer) = name.filter(|_| self.eat(Punct::ColonColon)) {
            self.checker.enter_namespace(&NamespaceHead {
                name,
                is_inline: false,
                attributes: Attributes::default(),
                span: outer.span,
            });
            name = Some(self.identifier()?);
            self.deepen()?;
        }
        self.attributes(&mut attributes)?;
        self.checker.enter_namespace(&NamespaceHead {
            name,
            is_inline,
            attributes,
            span: name.map_or(keyword, |it| it.span),
        });
        self.declarations_in_braces("namespace-definition", start)?;
        self.nesting = nesting;
        self.checker.scopes.leave(outside);
        Ok(())
    }

    /// One declaration in a namespace.
    pub fn namespace_member(&mut self) {
        self.recovering(|parser| parser.cxx_declaration(&Heads::default()));
        self.checker.run_waiting_checks();
    }

    pub(super) fn require_namespace_scope(&mut self, what: &str) -> Parse<()> {
        if matches!(self.checker.scopes.owner(), Owner::Namespace(_)) {
            return Ok(());
        }
        Err(self.mistake(self.cursor.previous(), &format!("{what} cannot be declared in a class or a function")))
    }

    /// `'{' {declaration} '}'`. A whole library may stand here, so each declaration's tokens are let go.
    fn declarations_in_braces(&mut self, rule: &'static str, start: Mark) -> Parse<()> {
        let opening = self.expect(Punct::LeftBrace)?;
        self.deepen()?;
        while self.is_before_closing_brace() {
            self.cursor.release();
            self.namespace_member();
        }
        self.nesting -= 1;
        if !self.eat(Punct::RightBrace) {
            self.unclosed(opening, Punct::RightBrace);
        }
        if self.matches.is_some() {
            self.matched(rule, start);
        }
        Ok(())
    }

    fn namespace_alias(&mut self, alias: Identifier, start: Mark) -> Parse<()> {
        self.bump();
        let target = self.qualified_identifier(Sought::Namespace)?;
        self.expect(Punct::Semicolon)?;
        if self.checker.scopes.owner().class().is_some() {
            return Err(self.mistake(alias.span, "a namespace cannot be named in a class"));
        }
        if let Some(namespace) = self.checker.namespace_named(&target) {
            self.checker.declare_name(alias, Entity::Namespace(namespace));
        }
        self.matched("namespace-alias-definition", start);
        Ok(())
    }

    /// `extern string-literal '{' {declaration} '}'` or `extern string-literal declaration`
    pub(super) fn linkage_specification(&mut self) -> Parse<()> {
        let start = self.mark();
        self.bump();
        let token = self.bump();
        self.require_namespace_scope("a language's linkage")?;
        let language = match self.text(token) {
            "\"C\"" => Language::C,
            "\"C++\"" => Language::Cxx,
            _ => return Err(self.mistake(token.span, "the language after `extern` is \"C\" or \"C++\"")),
        };
        self.in_context(
            |context| context.linkage_language = Some(language),
            |parser| match parser.token().kind {
                Kind::Punct(Punct::LeftBrace) => parser.declarations_in_braces("linkage-specification", start),
                _ => parser.nested(|parser| parser.cxx_declaration(&Heads { is_extern: true, ..Heads::default() })),
            },
        )
    }

    /// `using namespace name ;`, `using name = type-id ;` or `using using-declarator {, using-declarator} ;`
    pub(super) fn using(&mut self, heads: &Heads) -> Parse<()> {
        let (start, keyword) = (self.mark(), self.bump());
        let is_alias = self.at(Kind::Identifier)
            && self.look_ahead(|parser| {
                parser.bump();
                parser.skip_attributes();
                parser.at(Punct::Equal)
            });
        let rule = if is_alias {
            self.alias_declaration(heads, keyword.span)?;
            "alias-declaration"
        } else if !heads.is_empty() {
            return Err(self.expected("a name and `=`"));
        } else if self.eat(Keyword::Namespace) {
            let name = self.qualified_identifier(Sought::Namespace)?;
            if let Some(it) = self.checker.namespace_named(&name) {
                self.checker.using_directive(it, name.span);
            }
            "using-directive"
        } else {
            self.list_until(Punct::Semicolon, Self::using_declarator)?;
            "using-declaration"
        };
        self.attributes(&mut Attributes::default())?;
        self.expect(Punct::Semicolon)?;
        self.matched(rule, start);
        Ok(())
    }

    /// `name [attributes] = type-id`, which is a typedef declaration in another order.
    fn alias_declaration(&mut self, heads: &Heads, keyword: rcc_source::Span) -> Parse<()> {
        let (name, mut attributes) = (self.word(), Attributes::default());
        self.attributes(&mut attributes)?;
        self.bump();
        let mut specifiers = self.cxx_specifiers(Specified::Declaration(&Heads::default()))?;
        self.checker.forbid(&[specifiers.said.storage.map(|it| it.1), specifiers.said.friend], "the type in an alias");
        specifiers.said.storage = Some((StorageClass::Typedef, keyword));
        let written = WrittenName {
            qualifier: None,
            name: Unqualified::Identifier(name.name),
            arguments: None,
            found: Found::default(),
            span: name.span,
        };
        let mut declarator = Declarator {
            name: Some(name),
            written_name: Some(Box::new(written)),
            ..self.cxx_declarator(Naming::Abstract, &specifiers)?
        };
        declarator.attributes = declarator.attributes.and(attributes);
        let description = self.checker.describe_declared(&specifiers, &declarator, &heads.lists, None);
        let entity = self.checker.declare_described(&description);
        self.checker.finish_declarator(&description, entity, Initializer::Default);
        Ok(())
    }

    /// `[typename] qualifier unqualified-id [...]`. A name that repeats the last in the qualifier means the constructors.
    pub(super) fn using_declarator(&mut self) -> Parse<()> {
        let (is_type, start) = (self.eat(Keyword::Typename), self.mark());
        let mut qualifier = self.qualifier(Object::None)?;
        let last = last_scope_name(self.cursor.since(start).0);
        let mut name = self.unqualified_name(qualifier, Object::None)?;
        if let (Some(Qualifier::Type(base)), Unqualified::Identifier(word)) = (qualifier, name)
            && !is_type
            && (last == Some(word) || self.class_name(base) == Some(word))
        {
            name = Unqualified::Constructor;
        }
        let span = self.cursor.span_from(start);
        if let (Some(Qualifier::Type(bases)), true) = (&mut qualifier, self.at(Punct::Ellipsis)) {
            let ellipsis = self.bump().span;
            if let Argument::Type(expansion) = self.checker.expansion(Argument::Type(*bases), ellipsis) {
                *bases = expansion;
            }
        }
        let written = WrittenName { qualifier, name, arguments: None, found: Found::default(), span };
        if is_type && self.dependent(qualifier).is_some() {
            self.checker.using_typename(written)
        } else {
            self.checker.using_declaration(written);
        }
        Ok(())
    }
}

/// The last name in the tokens of a qualifier, outside any template arguments.
fn last_scope_name(qualifier: &[rcc_check::Token]) -> Option<rcc_source::Name> {
    let (mut angles, mut parentheses) = (0, 0);
    for token in qualifier.iter().rev() {
        match token.kind {
            Kind::Punct(Punct::RightParen) => parentheses += 1,
            Kind::Punct(Punct::LeftParen) => parentheses -= 1,
            _ if parentheses > 0 => {}
            Kind::Punct(Punct::Greater | Punct::GreaterGreater) | Kind::SecondAngle => angles += 1,
            Kind::Punct(Punct::Less) => angles -= 1,
            Kind::Identifier if angles == 0 => return Some(token.spelling),
            _ => {}
        }
    }
    None
}
