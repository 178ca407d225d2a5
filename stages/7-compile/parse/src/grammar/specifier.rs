//! Declaration specifiers and type names (C17 6.7.1 to 6.7.5, 6.7.7).

use rcc_check::{SpecifierList, Specifiers, TypeName};
use rcc_dialect::{Keyword, Standard};
use rcc_lex::Punct;
use rcc_tree::{RecordKind, SizeQuery, Type};

use super::declarator::Naming;
use crate::parser::{Parse, Parser};
use crate::token::{Kind, Token};

/// Whether a keyword is, or begins, a type specifier.
pub fn names_a_type(keyword: Keyword) -> bool {
    use Keyword::*;
    matches!(
        keyword,
        Void | Bool
            | Char
            | Wchar
            | Char16
            | Char32
            | Short
            | Int
            | Long
            | Int128
            | Signed
            | Unsigned
            | Float
            | Double
            | Float16
            | Float32
            | Float32x
            | Float64
            | Float64x
            | Float128
            | Decimal
            | BitInt
            | Complex
            | Imaginary
            | Struct
            | Union
            | Enum
            | Typeof
            | TypeofUnqual
            | AutoType
    )
}

pub(super) fn is_other_specifier(keyword: Keyword) -> bool {
    use Keyword::*;
    matches!(
        keyword,
        Typedef
            | Extern
            | Static
            | Auto
            | Register
            | ThreadLocal
            | Constexpr
            | Inline
            | Noreturn
            | Const
            | Volatile
            | Restrict
            | Atomic
            | Alignas
            | Attribute
    )
}

impl Parser<'_, '_> {
    #[inline]
    pub fn starts_specifiers(&self, token: Token) -> bool {
        match token.kind {
            Kind::Keyword(keyword) => names_a_type(keyword) || is_other_specifier(keyword),
            Kind::Identifier => self.checker.typedef_named(token.spelling).is_some(),
            _ => false,
        }
    }

    /// Whether the current token is an undeclared name that can only be meant as a type, as in `Node *next`.
    pub fn at_unknown_type(&mut self) -> bool {
        self.at(Kind::Identifier)
            && !self.checker.is_declared(self.token().spelling)
            && matches!(self.peek().kind, Kind::Identifier | Kind::Punct(Punct::Star))
    }

    /// Whether specifiers begin here, or are meant to.
    #[inline]
    pub fn at_specifiers(&mut self) -> bool {
        self.starts_specifiers(self.token()) || self.at_unknown_type() || self.at_bracketed_attribute()
    }

    /// `{ storage-class | type-specifier | type-qualifier | function-specifier | alignment-specifier | attributes }`
    pub fn specifiers(&mut self) -> Parse<Specifiers> {
        let start = self.mark();
        let mut list = SpecifierList::default();
        while self.specifier(&mut list)? {}
        let span = if self.mark() == start { self.token().span } else { self.matched("declaration-specifiers", start) };
        Ok(self.checker.finish_specifiers(list, span))
    }

    /// Reads one specifier, if there is one.
    fn specifier(&mut self, list: &mut SpecifierList) -> Parse<bool> {
        let (start, token) = (self.mark(), self.token());
        let ty = match token.kind {
            Kind::Identifier if list.has_type() => return Ok(false),
            Kind::Identifier => match self.checker.typedef_named(token.spelling) {
                Some(ty) => {
                    self.checker.use_typedef(token.spelling, token.span);
                    TypeName::plain(ty, self.bump().span)
                }
                None if self.at_unknown_type() => self.unknown_type(),
                None => return Ok(false),
            },
            Kind::Keyword(Keyword::Struct) => self.record_specifier(RecordKind::Struct)?,
            Kind::Keyword(Keyword::Union) => self.record_specifier(RecordKind::Union)?,
            Kind::Keyword(Keyword::Enum) => self.enum_specifier()?,
            Kind::Keyword(Keyword::Typeof | Keyword::TypeofUnqual) => self.typeof_specifier()?,
            Kind::Keyword(Keyword::Float16 | Keyword::Decimal | Keyword::BitInt | Keyword::Imaginary) => {
                self.missing_type()
            }
            Kind::Keyword(Keyword::Atomic) if self.peek().is(Punct::LeftParen) => {
                self.bump();
                let operand = self.parenthesized(Self::type_name)?;
                self.matched("atomic-type-specifier", start);
                self.checker.atomic_type(operand)
            }
            _ => return self.other_specifier(list),
        };
        self.checker.type_specifier(list, ty);
        Ok(true)
    }

    /// A specifier that is not a whole type.
    fn other_specifier(&mut self, list: &mut SpecifierList) -> Parse<bool> {
        let token = self.token();
        match token.kind {
            _ if self.at_attribute() => self.attribute_specifier(&mut list.attributes)?,
            Kind::Keyword(Keyword::Alignas) => self.alignment_specifier(list)?,
            Kind::Keyword(Keyword::Auto) if self.is_inferring_auto(list) => {
                self.bump();
                self.checker.infer_type(list, token.span);
            }
            Kind::Keyword(keyword) if self.checker.keyword_specifier(list, keyword, token.span) => {
                self.bump();
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// C23 6.7.10: `auto` stands for the type when no other specifier gives one.
    fn is_inferring_auto(&mut self, list: &SpecifierList) -> bool {
        self.checker.unit.dialect.has(Standard::C23) && !list.has_type() && !self.is_before_type()
    }

    /// Whether a type follows, after any other specifiers. A typedef name is one only if a declarator can come next.
    pub fn is_before_type(&mut self) -> bool {
        self.look_ahead(|parser| {
            loop {
                parser.skip_attributes();
                let token = parser.bump();
                match token.kind {
                    Kind::Keyword(Keyword::Alignas) => parser.skip_brackets(),
                    Kind::Keyword(keyword) if is_other_specifier(keyword) => {}
                    Kind::Identifier if !matches!(parser.token().kind, Kind::Identifier | Kind::Punct(Punct::Star)) => {
                        return false;
                    }
                    _ => return parser.starts_specifiers(token),
                }
            }
        })
    }

    pub fn unknown_type(&mut self) -> TypeName {
        let name = self.word();
        TypeName::plain(self.checker.unknown_type(name), name.span)
    }

    /// One of GCC's types that rcc lacks.
    fn missing_type(&mut self) -> TypeName {
        let token = self.bump();
        self.checker.refuse(token.span, &format!("the type `{}`", token.text(self.checker.unit)));
        if token.is(Keyword::BitInt) && self.at(Punct::LeftParen) {
            self.skip_brackets();
        }
        TypeName::plain(Type::ERROR, token.span)
    }

    /// `typeof ( type-name )` or `typeof ( expression )`, and the same for `typeof_unqual`
    fn typeof_specifier(&mut self) -> Parse<TypeName> {
        let (start, keyword) = (self.mark(), self.bump());
        let ty = match self.parenthesized_type()? {
            Some(ty) => ty,
            None => {
                let operand = self.unevaluated(|parser| parser.parenthesized(Self::expression))?;
                self.checker.type_of_expression(operand, self.cursor.span_from(start))
            }
        };
        self.matched("typeof-specifier", start);
        Ok(if keyword.is(Keyword::TypeofUnqual) { self.checker.without_qualifiers(ty) } else { ty })
    }

    /// `_Alignas ( type-name )` or `_Alignas ( constant-expression )`
    fn alignment_specifier(&mut self, list: &mut SpecifierList) -> Parse<()> {
        let (start, keyword) = (self.mark(), self.bump());
        self.checker.since(Standard::C11, keyword.span, "`_Alignas`");
        let alignment = match self.parenthesized_type()? {
            Some(ty) => self.checker.measure_type(SizeQuery::Alignment, ty, ty.span),
            None => self.parenthesized(Self::conditional)?,
        };
        let span = self.matched("alignment-specifier", start);
        self.checker.alignas(list, alignment, span);
        Ok(())
    }

    /// Specifiers where there must be some, so that any name must be a type's.
    pub fn required_specifiers(&mut self, what: &str) -> Parse<Specifiers> {
        if self.at_specifiers() {
            return self.specifiers();
        }
        if !self.at(Kind::Identifier) {
            return Err(self.expected(what));
        }
        let (mut list, ty) = (SpecifierList::default(), self.unknown_type());
        self.checker.type_specifier(&mut list, ty);
        Ok(self.checker.finish_specifiers(list, ty.span))
    }

    /// `specifiers [abstract-declarator]`
    pub fn type_name(&mut self) -> Parse<TypeName> {
        if self.is_cxx {
            return self.type_id();
        }
        let start = self.mark();
        let specifiers = self.required_specifiers("a type")?;
        let declarator = self.declarator(Naming::Abstract)?;
        let span = self.matched("type-name", start);
        if !(self.at(Punct::RightParen) && self.peek().is(Punct::LeftBrace)) {
            self.checker.forbid_alignas(&specifiers);
        }
        Ok(TypeName { span, ..self.checker.type_name(specifiers, &declarator) })
    }
}
