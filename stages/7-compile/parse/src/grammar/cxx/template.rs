//! Template parameters and arguments ([temp.param], [temp.arg]).

use rcc_check::{DelayedAccess, Preamble, TemplateHead};
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_source::{List, Name};
use rcc_tree::*;
use smallvec::SmallVec;

use super::name::Object;
use super::specifier::Specified;
use crate::grammar::declarator::Naming;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

/// What stands before a declaration's specifiers.
#[derive(Clone, Default)]
pub struct Heads {
    pub(super) lists: SmallVec<[TemplateHead; 2]>,
    /// `template` or `extern template`, with no list.
    pub(super) instantiation: Option<Preamble>,
    /// `extern "C"` with no braces, which also says `extern`.
    pub(super) is_extern: bool,
    /// The names in the lists have the rights of what is declared after them.
    pub(super) accesses: Option<DelayedAccess>,
}

impl Heads {
    pub(super) fn is_empty(&self) -> bool {
        self.lists.is_empty() && !self.is_instantiation()
    }

    pub(super) fn is_instantiation(&self) -> bool {
        self.instantiation.is_some()
    }
}

impl Parser<'_, '_> {
    /// `template < [parameters] > declaration` or `[extern] template declaration`
    pub(super) fn template_declaration(&mut self, outer: &Heads) -> Parse<()> {
        let (start, is_extern, mut heads) =
            (self.mark(), self.eat(Keyword::Extern), Heads { is_extern: false, ..outer.clone() });
        let (outside, context, keyword) = (self.checker.scopes.region(), *self.checker.context(), self.token().span);
        let rule = if is_extern || !self.peek().is(Punct::Less) {
            self.bump();
            self.require_namespace_scope("an explicit instantiation")?;
            heads.instantiation = Some(if is_extern { Preamble::ExternInstantiation } else { Preamble::Instantiation });
            "explicit-instantiation"
        } else {
            let (accesses, head) = (self.checker.delay_access(), self.template_head());
            self.checker.stop_delaying_access(accesses);
            heads.accesses.get_or_insert(accesses);
            heads.lists.push(head?);
            "template-declaration"
        };
        if self.checker.scopes.entered().any(|it| matches!(it, Owner::Function(_))) {
            return Err(self.mistake(keyword, "a template cannot be declared inside a function, nor in a class there"));
        }
        if context.linkage_language == Some(rcc_dialect::Language::C) && !heads.is_instantiation() {
            return Err(self.mistake(keyword, "a template cannot be `extern \"C\"`"));
        }
        self.nested(|parser| parser.cxx_declaration(&heads))?;
        if let Some(accesses) = heads.accesses {
            self.checker.check_delayed_access(accesses, None);
        }
        self.checker.scopes.leave(outside);
        *self.checker.context() = context;
        self.matched(rule, start);
        Ok(())
    }

    /// `template < [template-parameter {, template-parameter}] >`. The parameters stay in scope.
    fn template_head(&mut self) -> Parse<TemplateHead> {
        let (start, depth) = (self.mark(), self.checker.context().template_depth);
        self.bump();
        self.checker.context().template_depth += u16::from(!self.peek().is(Punct::Greater));
        let mut index = 0;
        let parameters = self.in_angles(|parser| {
            index += 1;
            parser.template_parameter(Position { depth, index: index - 1, is_pack: false })
        })?;
        let parameters = self.checker.tree.template_parameter_lists.add(parameters);
        Ok(TemplateHead { parameters, depth, span: self.matched("template-head", start) })
    }

    /// `< [item {, item}] >`, in which `>` is no operator.
    fn in_angles<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parse<T>) -> Parse<SmallVec<[T; 4]>> {
        let opening = self.expect(Punct::Less)?;
        let outer = std::mem::replace(&mut self.greater_is_operator, false);
        let items = self.nested(|parser| {
            let mut items = SmallVec::new();
            while !parser.at_closing_angle() && (items.is_empty() || parser.eat(Punct::Comma)) {
                items.push(item(parser)?);
            }
            Ok(items)
        });
        self.greater_is_operator = outer;
        let items = items?;
        if !self.at_closing_angle() {
            return Err(self.unclosed(opening, Punct::Greater));
        }
        self.bump();
        Ok(items)
    }

    /// `< item >`, as in a cast.
    pub(super) fn type_in_angles(&mut self) -> Parse<Type> {
        match self.in_angles(Self::type_id)?[..] {
            [only] => Ok(only.ty),
            _ => Err(self.mistake(self.cursor.previous(), "one type belongs between these angle brackets")),
        }
    }

    fn at_closing_angle(&self) -> bool {
        matches!(self.token().kind, Kind::Punct(Punct::Greater | Punct::GreaterGreater) | Kind::SecondAngle)
    }

    /// `[template-head] class [...] [name] [= default]` or `parameter-declaration`
    fn template_parameter(&mut self, mut position: Position) -> Parse<TemplateParameterId> {
        let start = self.mark();
        let (name, kind);
        if self.at(Keyword::Template) || self.at_type_parameter() {
            kind = if self.at(Keyword::Template) {
                ParameterKind::Template(self.inner_parameters()?)
            } else {
                ParameterKind::Type(Type::ERROR)
            };
            if !self.eat(Keyword::Class) && !self.eat(Keyword::Typename) {
                return Err(self.expected("`class`"));
            }
            position.is_pack = self.eat(Punct::Ellipsis);
            name = self.at(Kind::Identifier).then(|| self.word().name);
        } else {
            (name, kind, position.is_pack) = self.value_parameter()?;
        }
        let span = self.cursor.span_from(start);
        let default = match kind {
            _ if !self.eat(Punct::Equal) => None,
            ParameterKind::Type(_) => Some(Argument::Type(self.type_id()?.ty)),
            ParameterKind::Value(_) => Some(self.expression_argument()?),
            ParameterKind::Template(_) => Some(self.template_argument()?),
        };
        self.matched("template-parameter", start);
        Ok(self.checker.template_parameter(TemplateParameter { name, position, kind, default, span }))
    }

    /// `class` and `typename` may also begin the type of a value.
    fn at_type_parameter(&mut self) -> bool {
        (self.at(Keyword::Class) || self.at(Keyword::Typename))
            && self.look_ahead(|parser| {
                parser.bump();
                let is_pack = parser.eat(Punct::Ellipsis);
                parser.eat(Kind::Identifier);
                is_pack || parser.at(Punct::Comma) || parser.at(Punct::Equal) || parser.at_closing_angle()
            })
    }

    /// Those of a template template parameter, which nothing after them can name.
    fn inner_parameters(&mut self) -> Parse<List<TemplateParameterId>> {
        let (outside, depth) = (self.checker.scopes.region(), self.checker.context().template_depth);
        let head = self.template_head()?;
        self.checker.scopes.leave(outside);
        self.checker.context().template_depth = depth;
        if head.parameters.is_empty() {
            return Err(self.mistake(head.span, "a template that is a parameter needs parameters of its own"));
        }
        Ok(head.parameters)
    }

    fn value_parameter(&mut self) -> Parse<(Option<Name>, ParameterKind, bool)> {
        let specifiers = self.cxx_specifiers(Specified::Use)?;
        let declarator = self.cxx_declarator(Naming::Either, &specifiers)?;
        let declared = self.checker.declared_parameter_type(&specifiers, &declarator);
        let ty = self.checker.parameter_type(declared, specifiers.span).unqualified();
        Ok((declarator.name.map(|it| it.name), ParameterKind::Value(ty), declarator.ellipsis.is_some()))
    }

    /// `< [template-argument [...] {, template-argument [...]}] >`
    pub(super) fn template_arguments(&mut self) -> Parse<Arguments> {
        self.once(
            |it| &mut it.arguments,
            |parser| {
                let start = parser.mark();
                let arguments =
                    parser.in_angles(|parser| parser.template_argument().map(|it| parser.perhaps_expanded(it)))?;
                parser.matched("template-argument-list", start);
                Ok(parser.checker.tree.types.arguments(&arguments))
            },
        )
    }

    /// `[...]`, after a pattern.
    pub(super) fn perhaps_expanded(&mut self, pattern: Argument) -> Argument {
        if !self.at(Punct::Ellipsis) {
            return pattern;
        }
        let ellipsis = self.bump().span;
        self.checker.expansion(pattern, ellipsis)
    }

    /// `type-id [...]`
    pub(super) fn type_argument(&mut self) -> Parse<Argument> {
        self.type_id().map(|it| self.perhaps_expanded(Argument::Type(it.ty)))
    }

    /// A template's name, or else a type-id if it can be one, or else a constant expression.
    fn template_argument(&mut self) -> Parse<Argument> {
        if let Some(template) = self.template_name_alone()? {
            return Ok(Argument::Template(template));
        }
        if !self.at_type_id() {
            return self.expression_argument();
        }
        let ty = self.type_id()?;
        if self.checker.tree.has_placeholder(ty.ty) {
            return Err(self.mistake(ty.span, "a template argument has no initializer to deduce this type from"));
        }
        Ok(Argument::Type(ty.ty))
    }

    fn expression_argument(&mut self) -> Parse<Argument> {
        self.conditional().map(|it| Argument::Expression(self.checker.term(it)))
    }

    /// `[qualifier] [template] name`, if that is a template of classes and is the whole argument.
    fn template_name_alone(&mut self) -> Parse<Option<TemplateName>> {
        let (start, qualifier) = (self.mark(), self.qualifier(Object::None)?);
        let is_announced = qualifier.is_some() && self.eat(Keyword::Template);
        let name = self.at(Kind::Identifier).then(|| self.word());
        let is_whole = self.at(Punct::Comma) || self.at(Punct::Ellipsis) || self.at_closing_angle();
        let template = name.filter(|_| is_whole).and_then(|name| {
            let found = self.find(
                qualifier,
                Object::None,
                Unqualified::Identifier(name.name),
                rcc_check::Sought::Anything,
                name.span,
            );
            let is_type = self.checker.tree.only(found).is_some_and(|it| self.checker.type_named(it).is_some());
            match self.dependent(qualifier) {
                Some(ty) if is_announced => self.checker.member_template(ty, name.name, name.span),
                _ if is_type => None,
                _ => self.checker.type_template_found(found, name.span),
            }
        });
        if template.is_none() {
            self.cursor.rewind(start);
        }
        Ok(template)
    }
}
