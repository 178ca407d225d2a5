//! The last part of a name, which may be an operator's, a conversion's or a destructor's ([expr.prim.id.unqual]).

use rcc_check::Sought;
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_tree::*;

use super::name::Object;
use crate::kinds;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

impl Parser<'_, '_> {
    /// `identifier`, `operator-function-id`, `conversion-function-id`, `literal-operator-id` or `~ type-name`
    pub(super) fn unqualified_name(&mut self, qualifier: Option<Qualifier>, object: Object) -> Parse<Unqualified> {
        match self.token().kind {
            Kind::Keyword(Keyword::Operator) => self.operator_name(qualifier),
            Kind::Punct(Punct::Tilde) => self.destructor_name(qualifier, object),
            _ => self.identifier().map(|it| Unqualified::Identifier(it.name)),
        }
    }

    fn operator_name(&mut self, qualifier: Option<Qualifier>) -> Parse<Unqualified> {
        self.bump();
        if self.greater_is_operator && self.at(Punct::LessEqual) && self.peek().is(Punct::Greater) {
            self.bump();
            return Err(self.expected("`(`"));
        }
        let is_array = self.peek().is(Punct::LeftBracket);
        let operator = match self.token().kind {
            Kind::String => return self.literal_operator_name(),
            Kind::Keyword(Keyword::New) if is_array => Operator::NewArray,
            Kind::Keyword(Keyword::New) => Operator::New,
            Kind::Keyword(Keyword::Delete) if is_array => Operator::DeleteArray,
            Kind::Keyword(Keyword::Delete) => Operator::Delete,
            Kind::Punct(Punct::LeftParen) => Operator::Call,
            Kind::Punct(Punct::LeftBracket) => Operator::Subscript,
            kind => match crate::grammar::operator::operator(kind).filter(|&it| it != Operator::DotStar) {
                Some(operator) => operator,
                None => return self.conversion_name(qualifier),
            },
        };
        self.bump_operator();
        let rest: &[Punct] = match operator {
            Operator::NewArray | Operator::DeleteArray => &[Punct::LeftBracket, Punct::RightBracket],
            Operator::Call => &[Punct::RightParen],
            Operator::Subscript => &[Punct::RightBracket],
            _ => &[],
        };
        for &bracket in rest {
            self.expect(bracket)?;
        }
        Ok(Unqualified::Operator(operator))
    }

    /// `"" suffix`, with or without the space.
    fn literal_operator_name(&mut self) -> Parse<Unqualified> {
        let token = self.bump();
        let (is_empty, suffix) = self.with_string(token, |_, string| (string.bytes == [0], string.suffix));
        if !is_empty {
            return Err(self.syntax_error(kinds::SYNTAX.at(token.span, "the string after `operator` must be `\"\"`")));
        }
        suffix.map_or_else(|| self.identifier().map(|it| it.name), Ok).map(Unqualified::Literal)
    }

    /// `type-specifiers {ptr-operator}`, which may use the names of the class before `::`.
    fn conversion_name(&mut self, qualifier: Option<Qualifier>) -> Parse<Unqualified> {
        let outside = self.checker.scopes.region();
        if let Some(Qualifier::Type(ty)) = qualifier
            && let Some(class) = self.checker.class_denoted(ty).or_else(|| self.checker.class_declared(ty))
        {
            self.checker.scopes.enter(Owner::Class(class));
        }
        let ty = self.pointer_type_name();
        self.checker.scopes.leave(outside);
        ty.map(Unqualified::Conversion)
    }

    fn destructor_name(&mut self, qualifier: Option<Qualifier>, object: Object) -> Parse<Unqualified> {
        let before = self.cursor.before_previous();
        self.bump();
        if self.at(Keyword::Decltype) {
            return self.decltype_specifier().map(Unqualified::Destructor);
        }
        let (start, name) = (self.mark(), self.identifier()?);
        let scope = if let Some(Qualifier::Type(ty)) = qualifier { Object::Of(Some(ty)) } else { object };
        if self.at(Punct::Less)
            && let Some(template) = self.type_template(None, scope, name, false)
        {
            self.cursor.rewind(start);
            return self.template_id(template).map(Unqualified::Destructor);
        }
        if let Some(Qualifier::Type(ty)) = qualifier
            && ((before.is(Kind::Identifier) && before.spelling == name.name) || self.class_name(ty) == Some(name.name))
        {
            return Ok(Unqualified::Destructor(ty));
        }
        let key = Unqualified::Identifier(name.name);
        let namespace = qualifier.filter(|it| matches!(it, Qualifier::Namespace(_)));
        let found = self.find(namespace, scope, key, Sought::Type, name.span);
        let written = WrittenName { qualifier: None, name: key, arguments: None, found, span: name.span };
        Ok(match (self.checker.tree.only(found).and_then(|it| self.checker.type_named(it)), object) {
            (Some(ty), _) => Unqualified::Destructor(ty),
            (None, Object::Of(_)) => Unqualified::DestructorNamed(name.name),
            (None, Object::None) => Unqualified::Destructor(self.checker.required_type(&written)),
        })
    }
}
