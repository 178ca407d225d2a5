//! The operators whose grammar is C++'s own: from casts to postfix expressions ([expr.post] to [expr.mptr.oper]).

use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_tree::*;

use super::name::Object;
use crate::cursor::Mark;
use crate::grammar::operator::operator;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

impl Parser<'_, '_> {
    /// Ends a rule that began at `start`, and gives the expression that it means.
    pub(super) fn built(&mut self, form: Form, rule: &'static str, start: Mark) -> ExprId {
        let span = self.matched(rule, start);
        self.checker.build(form, span)
    }

    /// Moves past an operator, with both halves of `>>`.
    #[inline]
    pub fn bump_operator(&mut self) -> rcc_source::Span {
        let token = self.bump();
        if self.at(Kind::SecondAngle) { token.span.to(self.bump().span) } else { token.span }
    }

    /// Whether the operator here joins two operands. It does not if it ends template arguments, or is part of a fold.
    pub fn is_binary_operator(&mut self) -> bool {
        let is_angle = self.at(Punct::Greater) || self.at(Punct::GreaterGreater);
        (self.greater_is_operator || !is_angle) && !self.at_fold_operator()
    }

    pub(super) fn at_fold_operator(&mut self) -> bool {
        matches!(self.peek().kind, Kind::Punct(Punct::Ellipsis) | Kind::SecondAngle)
            && operator(self.token().kind).is_some()
            && self.look_ahead(|parser| {
                parser.bump_operator();
                parser.at(Punct::Ellipsis)
            })
    }

    /// `left operator right`, where `kind` is the operator's token.
    pub fn cxx_binary(&mut self, kind: Kind, left: ExprId, right: ExprId, start: Mark) -> ExprId {
        let span = self.cursor.span_from(start);
        self.checker.build(Form::Binary(operator(kind).unwrap_or(Operator::Comma), left, right), span)
    }

    /// `assignment-operator initializer-clause`, after the target.
    pub fn cxx_assignment(&mut self, target: ExprId, start: Mark) -> Parse<ExprId> {
        if !self.is_binary_operator() {
            return Ok(target);
        }
        let (kind, value) = (self.bump().kind, self.nested(Self::initializer_clause)?);
        self.matched("assignment-expression", start);
        Ok(self.cxx_binary(kind, target, value, start))
    }

    /// `throw [assignment-expression]`
    pub fn throw_expression(&mut self) -> Parse<ExprId> {
        use Punct::{Colon, Comma, RightBrace, RightBracket, RightParen, Semicolon};
        let start = self.mark();
        self.bump();
        let is_bare = matches!(
            self.token().kind,
            Kind::Punct(Semicolon | RightParen | RightBracket | RightBrace | Colon | Comma)
        );
        let operand = if is_bare { None } else { Some(self.nested(Self::assignment)?) };
        Ok(self.built(Form::Throw(operand), "throw-expression", start))
    }

    /// `cast-expression {.* cast-expression | ->* cast-expression}`
    pub fn pm_expression(&mut self) -> Parse<ExprId> {
        let start = self.mark();
        let mut left = self.cxx_cast()?;
        while (self.at(Punct::DotStar) || self.at(Punct::ArrowStar)) && self.is_binary_operator() {
            let (kind, right) = (self.bump().kind, self.cxx_cast()?);
            self.matched("pm-expression", start);
            left = self.cxx_binary(kind, left, right, start);
        }
        Ok(left)
    }

    /// `( type-id ) cast-expression` or `unary-expression`
    pub(super) fn cxx_cast(&mut self) -> Parse<ExprId> {
        let start = self.mark();
        if !self.at(Punct::LeftParen) || !self.at_cast() {
            return self.cxx_unary();
        }
        let ty = self.parenthesized(Self::type_id)?.ty;
        if self.at(Punct::LeftBrace) {
            let values = self.braced_list()?;
            self.checker.extension(self.cursor.span_from(start), "a compound literal");
            let literal = self.built(Form::CompoundLiteral(ty, values), "compound-literal", start);
            return self.cxx_postfix(literal, start);
        }
        let operand = self.nested(Self::cxx_cast)?;
        Ok(self.built(Form::Cast(CastKind::CStyle, ty, operand), "cast-expression", start))
    }

    /// `unary-operator cast-expression`, `sizeof ...`, `noexcept ( expression )`, `new ...`, `delete ...` or a postfix one
    fn cxx_unary(&mut self) -> Parse<ExprId> {
        use Punct::{Amp, AmpAmp, Bang, ColonColon, Minus, MinusMinus, Plus, PlusPlus, Star, Tilde};
        let (start, token) = (self.mark(), self.token());
        let is_global =
            token.is(ColonColon) && matches!(self.peek().kind, Kind::Keyword(Keyword::New | Keyword::Delete));
        let allocator = if is_global && self.eat(ColonColon) { Allocator::Global } else { Allocator::ClassFirst };
        let form = match self.token().kind {
            Kind::Punct(Amp) if let Some(name) = self.qualified_address()? => Form::QualifiedAddress(name),
            kind @ Kind::Punct(Plus | Minus | Tilde | Bang | Star | Amp | PlusPlus | MinusMinus) => {
                self.bump();
                Form::Prefix(operator(kind).unwrap_or(Operator::Plus), self.nested(Self::cxx_cast)?)
            }
            Kind::Keyword(keyword @ (Keyword::Real | Keyword::Imag)) => {
                self.bump();
                Form::ComplexPart(
                    if keyword == Keyword::Real { ComplexPart::Real } else { ComplexPart::Imaginary },
                    self.nested(Self::cxx_cast)?,
                )
            }
            Kind::Keyword(Keyword::Sizeof) if self.peek().is(Punct::Ellipsis) => return self.pack_size(),
            Kind::Keyword(keyword @ (Keyword::Sizeof | Keyword::Alignof | Keyword::GnuAlignof)) => {
                let (word, operand) = (self.bump().span, self.unevaluated(Self::type_or_operand)?);
                if keyword == Keyword::Alignof && matches!(operand, TypeOrExpression::Expression(_)) {
                    self.checker.extension(word, "`alignof` on an expression");
                }
                Form::Measure(if keyword == Keyword::Sizeof { SizeQuery::Size } else { SizeQuery::Alignment }, operand)
            }
            Kind::Keyword(Keyword::Noexcept) => {
                self.bump();
                Form::Noexcept(self.unevaluated(|parser| parser.parenthesized(Self::expression))?)
            }
            Kind::Keyword(Keyword::New) => self.new_expression(allocator)?,
            Kind::Keyword(Keyword::Delete) => self.delete_expression(allocator)?,
            Kind::Keyword(Keyword::Extension) => return self.extended(Self::cxx_cast),
            Kind::Punct(AmpAmp) => return self.label_address(),
            _ => return self.cxx_primary().and_then(|operand| self.cxx_postfix(operand, start)),
        };
        Ok(self.built(form, "unary-expression", start))
    }

    /// `& qualified-id`, if that is all of the operand.
    fn qualified_address(&mut self) -> Parse<Option<WrittenNameId>> {
        let start = self.mark();
        self.bump();
        let after = self.mark();
        if matches!(self.qualifier(Object::None)?, Some(Qualifier::Type(_))) {
            self.cursor.rewind(after);
            if self.simple_type()?.is_none() {
                let name = self.id_expression(Object::None)?;
                if !self.at_postfix_operator() {
                    return Ok(Some(self.checker.tree.written_names.push(name)));
                }
            }
        }
        self.cursor.rewind(start);
        Ok(None)
    }

    /// `( type-id )` or `unary-expression`
    pub(super) fn type_or_operand(&mut self) -> Parse<TypeOrExpression> {
        match self.at_parenthesized_type() {
            true => self.parenthesized(Self::type_id).map(|it| TypeOrExpression::Type(it.ty)),
            false => self.nested(Self::cxx_unary).map(TypeOrExpression::Expression),
        }
    }

    /// `sizeof ... ( name )`
    fn pack_size(&mut self) -> Parse<ExprId> {
        let start = self.mark();
        self.bump();
        self.bump();
        let name = self.parenthesized(|parser| parser.qualified_identifier(rcc_check::Sought::Anything))?;
        let span = self.matched("unary-expression", start);
        Ok(if self.checker.require_found(&name, name.qualifier) {
            self.checker.pack_size(name, span)
        } else {
            self.checker.error_node(span)
        })
    }

    fn at_postfix_operator(&self) -> bool {
        use Punct::{Arrow, Dot, LeftBracket, LeftParen, MinusMinus, PlusPlus};
        matches!(self.token().kind, Kind::Punct(LeftBracket | LeftParen | Dot | Arrow | PlusPlus | MinusMinus))
    }

    /// `{ '[' expression ']' | ( [expressions] ) | . id-expression | -> id-expression | ++ | -- }`
    pub(super) fn cxx_postfix(&mut self, mut operand: ExprId, start: Mark) -> Parse<ExprId> {
        let nesting = self.nesting;
        while self.at_postfix_operator() {
            let form = match self.token().kind {
                Kind::Punct(Punct::LeftParen) => Form::Call(operand, self.expression_list()?),
                Kind::Punct(Punct::LeftBracket) => {
                    Form::Binary(Operator::Subscript, operand, self.bracketed(Self::expression_or_braces)?)
                }
                Kind::Punct(Punct::Dot) => self.member_access(operand, MemberAccess::Dot)?,
                Kind::Punct(Punct::Arrow) => self.member_access(operand, MemberAccess::Arrow)?,
                _ => Form::Postfix(operator(self.bump().kind).unwrap_or(Operator::Increment), operand),
            };
            operand = self.built(form, "postfix-expression", start);
            self.deepen()?;
        }
        self.nesting = nesting;
        Ok(operand)
    }

    fn member_access(&mut self, object: ExprId, access: MemberAccess) -> Parse<Form> {
        self.bump();
        let is_plain =
            self.at(Kind::Identifier) && !matches!(self.peek().kind, Kind::Punct(Punct::Less | Punct::ColonColon));
        let class = if is_plain { None } else { self.checker.object_class(object, access) };
        let name = self.id_expression(Object::Of(class))?;
        Ok(Form::Member(object, access, self.checker.tree.written_names.push(name)))
    }
}
