//! Primary expressions, and the lists that initialize ([expr.prim], [dcl.init]).

use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_source::List;
use rcc_tree::*;
use smallvec::SmallVec;

use super::name::Object;
use crate::grammar::operator::operator;
use crate::grammar::specifier::names_a_type;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

impl Parser<'_, '_> {
    /// A literal, `this`, a name, a lambda, `( expression )`, or one of the forms that begin with a type or a keyword.
    pub(super) fn cxx_primary(&mut self) -> Parse<ExprId> {
        use Keyword::*;
        let (start, token) = (self.mark(), self.token());
        let form = match token.kind {
            Kind::Punct(Punct::LeftParen) if self.peek().is(Punct::LeftBrace) => {
                return self.parenthesized(Self::statement_expression);
            }
            Kind::Punct(Punct::LeftParen) => self.parenthesized(Self::parenthesized_or_fold)?,
            Kind::Punct(Punct::LeftBracket) => return self.nested(Self::lambda_expression),
            Kind::Identifier
            | Kind::Punct(Punct::ColonColon)
            | Kind::Keyword(Decltype | Typename | Typeof | UnderlyingType | Operator) => match self.simple_type()? {
                Some(ty) => self.conversion(ty)?,
                None => return self.name_expression(),
            },
            Kind::Keyword(keyword) if names_a_type(keyword) => {
                self.bump();
                let ty = self.checker.keyword_type(keyword, token.span);
                self.conversion(ty)?
            }
            Kind::Keyword(keyword) if let Some(form) = self.keyword_expression(keyword)? => form,
            _ => return self.literal(),
        };
        Ok(self.built(form, "primary-expression", start))
    }

    fn name_expression(&mut self) -> Parse<ExprId> {
        let name = self.id_expression(Object::None)?;
        // Instantiation may yet find a dependent name, and a call's arguments a function.
        let may_be_found = name.qualifier.map_or(self.at(Punct::LeftParen), |it| self.dependent(Some(it)).is_some());
        // A syntax error is about to follow, which the name may explain.
        let is_astray =
            name.found.is_empty() && matches!(self.token().kind, Kind::Number | Kind::Character | Kind::String);
        if (self.checker.is_in_template() || is_astray)
            && !may_be_found
            && !self.checker.require_found(&name, name.qualifier)
        {
            return Ok(self.checker.error_node(name.span));
        }
        let id = self.checker.tree.written_names.push(name);
        Ok(self.checker.build(Form::Name(id), name.span))
    }

    /// `( [expressions] )` or `braced-init-list`, after a type.
    fn conversion(&mut self, ty: Type) -> Parse<Form> {
        if !self.at(Punct::LeftParen) && !self.at(Punct::LeftBrace) {
            if self.checker.tree.is_error(ty) {
                return Err(crate::parser::Reported);
            }
            return Err(self.type_for_value(ty));
        }
        Ok(Form::Construct(ty, self.direct_initializer()?))
    }

    fn keyword_expression(&mut self, keyword: Keyword) -> Parse<Option<Form>> {
        use Keyword::*;
        let (start, span) = (self.mark(), self.bump().span);
        Ok(Some(match keyword {
            This => match self.checker.context().this {
                Some(ty) => Form::This(ty),
                None => {
                    return Err(self.mistake(span, "there is a `this` only in a member function that is not static"));
                }
            },
            FunctionName => Form::FunctionName,
            PrettyFunctionName => Form::FunctionSignature,
            StaticCast => self.named_cast(CastKind::Static)?,
            DynamicCast => self.named_cast(CastKind::Dynamic)?,
            ConstCast => self.named_cast(CastKind::Const)?,
            ReinterpretCast => self.named_cast(CastKind::Reinterpret)?,
            BitCast => self.parenthesized(|parser| {
                Ok(Form::Cast(CastKind::Bits, parser.type_id()?.ty, parser.after_comma(Self::assignment)?))
            })?,
            Typeid => Form::TypeId(self.parenthesized(|parser| match parser.at_type_id() {
                true => parser.type_id().map(|it| TypeOrExpression::Type(it.ty)),
                false => parser.expression().map(TypeOrExpression::Expression),
            })?),
            Trait(question) => {
                let types = self.parenthesized(|parser| parser.list_until(Punct::RightParen, Self::type_argument))?;
                Form::Trait(question, self.checker.tree.types.arguments(&types))
            }
            IntegerPack => Form::IntegerPack(self.parenthesized(Self::assignment)?),
            VaArg => self.parenthesized(Self::value_and_type).map(|(list, ty)| Form::VaArg(list, ty.ty))?,
            Offsetof => Form::OffsetOf(self.parenthesized(Self::offsetof_member)?),
            _ => {
                self.cursor.rewind(start);
                return Ok(None);
            }
        }))
    }

    /// `< type-id > ( expression )`
    fn named_cast(&mut self, kind: CastKind) -> Parse<Form> {
        Ok(Form::Cast(kind, self.type_in_angles()?, self.parenthesized(Self::expression)?))
    }

    /// `type-id , name { . name | '[' expression ']' }`, as a member of an object at address zero.
    fn offsetof_member(&mut self) -> Parse<ExprId> {
        let (start, record) = (self.mark(), self.type_id()?);
        self.expect(Punct::Comma)?;
        let (zero, pointer) = (self.checker.zero(record.span), self.checker.pointer_to(record.ty, record.span));
        let object = self.checker.build(Form::Cast(CastKind::CStyle, pointer, zero), record.span);
        let name = self.id_expression(Object::Of(None))?;
        let name = self.checker.tree.written_names.push(name);
        let member = self.checker.build(Form::Member(object, MemberAccess::Arrow, name), self.cursor.span_from(start));
        self.cxx_postfix(member, start)
    }

    /// `expression`, or a fold: `[cast-expression op] ... [op cast-expression]`
    fn parenthesized_or_fold(&mut self) -> Parse<Form> {
        let left = if self.at(Punct::Ellipsis) { None } else { Some(self.expression()?) };
        let first = match left {
            Some(inner) if !self.at_fold_operator() => return Ok(Form::Parenthesized(inner)),
            Some(_) => self.fold_operator(),
            None => None,
        };
        let ellipsis = self.bump().span;
        let second = self.fold_operator();
        let right = if second.is_some() { Some(self.cxx_cast()?) } else { None };
        match first.or(second).filter(|&it| second.is_none_or(|second| second == it)) {
            Some(operator) => Ok(Form::Fold(operator, left, right)),
            None => Err(self.mistake(ellipsis, "a fold has one operator, on either side of `...` or on both")),
        }
    }

    fn fold_operator(&mut self) -> Option<Operator> {
        operator(self.token().kind).inspect(|_| _ = self.bump_operator())
    }

    /// `[item {, item}]`, up to `end`, which is not read.
    pub fn list_until<T>(
        &mut self,
        end: Punct,
        mut item: impl FnMut(&mut Self) -> Parse<T>,
    ) -> Parse<SmallVec<[T; 4]>> {
        let mut items = SmallVec::new();
        while if items.is_empty() { !self.at(end) } else { self.eat(Punct::Comma) } {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// `assignment-expression` or `braced-init-list`
    pub fn initializer_clause(&mut self) -> Parse<ExprId> {
        if self.at(Punct::LeftBrace) { self.braced_list() } else { self.assignment() }
    }

    pub fn expression_or_braces(&mut self) -> Parse<ExprId> {
        if self.at(Punct::LeftBrace) { self.braced_list() } else { self.expression() }
    }

    /// `initializer-clause [...]`
    fn list_element(&mut self) -> Parse<ExprId> {
        let pattern = self.initializer_clause()?;
        Ok(self.perhaps_expanded_value(pattern))
    }

    pub fn perhaps_expanded_value(&mut self, pattern: ExprId) -> ExprId {
        if !self.at(Punct::Ellipsis) {
            return pattern;
        }
        let term = Argument::Expression(self.checker.term(pattern));
        if let Argument::Expression(expansion) = self.perhaps_expanded(term) { expansion.written } else { pattern }
    }

    /// `( [initializer-list] )`
    pub(super) fn expression_list(&mut self) -> Parse<List<ExprId>> {
        let values = self.parenthesized(|parser| parser.list_until(Punct::RightParen, Self::list_element))?;
        Ok(self.checker.tree.expression_lists.add(values))
    }

    /// `( [initializer-list] )` or `braced-init-list`
    pub(super) fn direct_initializer(&mut self) -> Parse<ExprId> {
        let start = self.mark();
        if self.at(Punct::LeftBrace) {
            return self.braced_list();
        }
        let values = self.expression_list()?;
        Ok(self.built(Form::Parentheses(values), "initializer", start))
    }

    /// `'{' [initializer-list [,]] '}'`
    pub(super) fn braced_list(&mut self) -> Parse<ExprId> {
        let (start, mut values) = (self.mark(), Vec::new());
        self.braced(|parser| {
            while !parser.at(Punct::RightBrace) {
                values.push(parser.designated_element()?);
                if !parser.eat(Punct::Comma) {
                    break;
                }
            }
            Ok(())
        })?;
        let values = self.checker.tree.expression_lists.add(values);
        Ok(self.built(Form::Braces(values), "braced-init-list", start))
    }

    /// GNU's `. name [=] initializer-clause` and `name : initializer-clause`, or a plain element.
    fn designated_element(&mut self) -> Parse<ExprId> {
        let start = self.mark();
        let is_designated = self.eat(Punct::Dot) || (self.at(Kind::Identifier) && self.peek().is(Punct::Colon));
        if !is_designated {
            return self.list_element();
        }
        let name = self.identifier()?;
        self.checker.extension(name.span, "a designator before C++20");
        if !self.eat(Punct::Colon) && !self.at(Punct::LeftBrace) {
            self.expect(Punct::Equal)?;
        }
        let value = self.initializer_clause()?;
        Ok(self.built(Form::Designated(name.name, value), "designated-initializer-clause", start))
    }
}
