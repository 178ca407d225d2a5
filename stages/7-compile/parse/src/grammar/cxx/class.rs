//! Classes ([class], [class.derived]).

use rcc_check::{Attributes, ClassHead, ClassKey, Preamble, Sought, SpecifierList, TagUse};
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_tree::*;

use super::Heads;
use super::name::Object;
use super::specifier::Specified;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

fn access(kind: Kind) -> Option<Access> {
    match kind {
        Kind::Keyword(Keyword::Public) => Some(Access::Public),
        Kind::Keyword(Keyword::Protected) => Some(Access::Protected),
        Kind::Keyword(Keyword::Private) => Some(Access::Private),
        _ => None,
    }
}

impl Parser<'_, '_> {
    /// `class-head [: base-list] '{' {member-declaration} '}'`, or `class-key name`
    pub(super) fn class_specifier(&mut self, list: &SpecifierList, specified: Specified) -> Parse<Type> {
        let heads = if let Specified::Declaration(heads) = specified { Some(heads) } else { None };
        let (start, is_friend) = (self.mark(), list.said.friend.is_some());
        let mut head = self.checked_class_head(heads)?;
        let usage = match self.token().kind {
            Kind::Punct(Punct::LeftBrace | Punct::Colon) if heads.is_some() => TagUse::Definition,
            _ if head.name.is_none() => {
                return Err(self.expected(if heads.is_some() {
                    "a name or `{`"
                } else {
                    "the name of a class, which cannot be defined here,"
                }));
            }
            Kind::Punct(Punct::Semicolon) if heads.is_some() => TagUse::Declaration,
            _ => TagUse::Reference,
        };
        if let Some(heads) = heads.filter(|_| usage != TagUse::Reference) {
            let qualifier = head.name.and_then(|it| it.qualifier);
            head.preamble =
                heads.instantiation.unwrap_or_else(|| self.checker.preamble(&heads.lists, qualifier, head.span));
        }
        let ty = match usage {
            TagUse::Definition if is_friend => {
                return Err(self.mistake(head.span, "a class cannot be defined where it is made a friend"));
            }
            TagUse::Definition => self.class_definition(&head)?,
            TagUse::Declaration if is_friend => {
                self.checker.befriend_class(&head);
                Type::VOID
            }
            _ => self.checker.declare_class(&head, usage).0,
        };
        self.matched("class-specifier", start);
        Ok(ty)
    }

    /// [temp.spec]: the head of a specialization may name what is private, and so may that of a member template.
    fn checked_class_head(&mut self, heads: Option<&Heads>) -> Parse<ClassHead> {
        let (delayed, head) = (self.checker.delay_access(), self.class_head());
        let is_declared = matches!(self.token().kind, Kind::Punct(Punct::LeftBrace | Punct::Colon | Punct::Semicolon));
        let is_qualified = head.as_ref().is_ok_and(|it| it.name.is_some_and(|name| name.qualifier.is_some()));
        match heads.filter(|it| !it.is_empty() && is_declared) {
            Some(Heads { accesses: Some(all), .. }) if is_qualified => self.checker.waive_delayed_access(*all),
            Some(_) => self.checker.waive_delayed_access(delayed),
            None => self.checker.check_delayed_access(delayed, None),
        }
        head
    }

    /// `class-key [attributes] [[qualifier] name [< arguments >]] [final]`
    fn class_head(&mut self) -> Parse<ClassHead> {
        let (start, mut attributes) = (self.mark(), Attributes::default());
        let key = match self.bump().kind {
            Kind::Keyword(Keyword::Class) => ClassKey::Class,
            Kind::Keyword(Keyword::Union) => ClassKey::Union,
            _ => ClassKey::Struct,
        };
        self.attributes(&mut attributes)?;
        let qualifier = self.qualifier(Object::None)?;
        let name = if qualifier.is_some() || self.at(Kind::Identifier) {
            Some(self.class_head_name(qualifier)?)
        } else {
            None
        };
        let span = self.cursor.span_from(start);
        let is_final = self.at(Kind::Identifier)
            && matches!(self.text(self.token()), "final" | "__final")
            && matches!(self.peek().kind, Kind::Punct(Punct::LeftBrace | Punct::Colon));
        if is_final {
            self.bump();
        }
        Ok(ClassHead { preamble: Preamble::None, key, name, attributes, is_final, span })
    }

    fn class_head_name(&mut self, qualifier: Option<Qualifier>) -> Parse<WrittenName> {
        if qualifier.is_some() {
            self.eat(Keyword::Template);
        }
        let word = self.identifier()?;
        let mut name = WrittenName {
            qualifier,
            name: Unqualified::Identifier(word.name),
            arguments: None,
            found: Found::default(),
            span: word.span,
        };
        if self.at(Punct::Less) {
            name.found = match self.dependent(qualifier).and_then(|it| self.checker.class_declared(it)) {
                Some(class) => self.checker.look_up_member(class, name.name, Sought::Type),
                None => self.find(qualifier, Object::None, name.name, Sought::Type, word.span),
            };
            name.arguments = Some(self.template_arguments()?);
        }
        Ok(name)
    }

    fn class_definition(&mut self, head: &ClassHead) -> Parse<Type> {
        let (ty, Some(class)) = self.checker.declare_class(head, TagUse::Definition) else {
            while !matches!(self.token().kind, Kind::Punct(Punct::LeftBrace | Punct::Semicolon) | Kind::End) {
                self.bump();
            }
            self.skip_brackets();
            return Ok(Type::ERROR);
        };
        let outer = *self.checker.context();
        *self.checker.context() =
            rcc_check::Context { this: None, is_unevaluated: false, linkage_language: None, ..outer };
        self.checker.begin_class(class, head);
        let bases = if self.eat(Punct::Colon) {
            self.list_until(Punct::LeftBrace, |parser| parser.base_specifier(head.key))?
        } else {
            Default::default()
        };
        self.checker.begin_members(&bases);
        self.open_classes += 1;
        let members = self.braced(|parser| {
            while parser.is_before_closing_brace() {
                parser.recovering(Self::cxx_member);
            }
            Ok(())
        });
        self.open_classes -= 1;
        let mut attributes = head.attributes;
        members.and_then(|()| self.gnu_attributes(&mut attributes))?;
        self.checker.end_class(&attributes, head.span);
        *self.checker.context() = outer;
        if self.open_classes == 0 {
            self.read_pending();
        }
        self.end_of_cxx_definition();
        Ok(ty)
    }

    /// Another declaration after the closing brace means that the `;` was forgotten.
    pub(super) fn end_of_cxx_definition(&mut self) {
        use Keyword::*;
        self.has_defined_type = true;
        let starts_another = match self.token().kind {
            Kind::Keyword(keyword) => {
                crate::grammar::specifier::names_a_type(keyword)
                    || matches!(keyword, Class | Template | Namespace | Using)
            }
            Kind::Identifier => self.peek().is(Kind::Identifier),
            kind => kind == Kind::End,
        };
        if starts_another {
            self.left_out(Punct::Semicolon, "after this definition");
        }
    }

    /// `[attributes] [virtual] [access-specifier] [virtual] class-or-decltype [...]`
    fn base_specifier(&mut self, key: ClassKey) -> Parse<Base> {
        let start = self.mark();
        self.attributes(&mut Attributes::default())?;
        let is_virtual = self.eat(Keyword::Virtual);
        let written = access(self.token().kind).inspect(|_| _ = self.bump());
        let is_virtual = is_virtual || self.eat(Keyword::Virtual);
        let ty = self.required_type_name(Sought::Type)?;
        let ty = if let Argument::Type(ty) = self.perhaps_expanded(Argument::Type(ty)) { ty } else { ty };
        let access = written.unwrap_or(if key == ClassKey::Class { Access::Private } else { Access::Public });
        Ok(Base { ty, access, is_virtual, span: self.matched("base-specifier", start) })
    }

    /// `access-specifier :` or `member-declaration`
    fn cxx_member(&mut self) -> Parse<()> {
        if let Some(access) = access(self.token().kind) {
            let keyword = self.bump().span;
            self.expect(Punct::Colon)?;
            self.checker.access_specifier(access, keyword);
            return Ok(());
        }
        if self.at_access_declaration() {
            self.using_declarator()?;
            return self.expect(Punct::Semicolon).map(drop);
        }
        self.cxx_declaration(&Heads::default())
    }

    /// `Base::name;`, which is how `using` was written before C++98.
    fn at_access_declaration(&mut self) -> bool {
        self.at(Kind::Identifier)
            && self.peek().is(Punct::ColonColon)
            && self.look_ahead(|parser| {
                matches!(parser.qualifier(Object::None), Ok(Some(_)))
                    && (parser.eat(Keyword::Operator) || parser.at(Kind::Identifier))
                    && parser.peek().is(Punct::Semicolon)
            })
    }
}
