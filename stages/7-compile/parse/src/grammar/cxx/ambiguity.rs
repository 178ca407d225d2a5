//! Where the same tokens could be a declaration or an expression, a trial read decides: whatever can be a declaration
//! is one ([stmt.ambig], [dcl.ambig.res]). A trial declares nothing, and stops as soon as it is sure.

use rcc_dialect::Keyword;
use rcc_lex::Punct;

use super::name::Object;
use crate::grammar::declarator::Naming;
use crate::grammar::specifier::{is_other_specifier, names_a_type};
use crate::parser::Parser;
use crate::token::Kind;

/// How some tokens begin.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Expression,
    Specifiers,
    /// A simple type and a `(`, which begin either a declarator or a conversion.
    Either,
}

impl Parser<'_, '_> {
    /// For `Either`, it stops at the `(`.
    fn classify_start(&mut self) -> Start {
        use Keyword::*;
        match self.token().kind {
            Kind::Identifier
            | Kind::Punct(Punct::ColonColon)
            | Kind::Keyword(Decltype | Typename | Typeof | UnderlyingType) => match self.simple_type() {
                Ok(Some(_)) => {}
                Ok(None) if self.at_mistaken_type(None) => return Start::Specifiers,
                _ => return Start::Expression,
            },
            Kind::Keyword(Class | Struct | Union | Enum | Friend | Virtual | Explicit | Mutable) => {
                return Start::Specifiers;
            }
            Kind::Keyword(keyword) if names_a_type(keyword) || keyword == Auto => drop(self.bump()),
            Kind::Keyword(keyword) if is_other_specifier(keyword) => return Start::Specifiers,
            _ => return if self.at_bracketed_attribute() { Start::Specifiers } else { Start::Expression },
        }
        match self.token().kind {
            Kind::Punct(Punct::LeftParen) => Start::Either,
            Kind::Punct(Punct::LeftBrace | Punct::Dot) => Start::Expression,
            _ => Start::Specifiers,
        }
    }

    /// Whether specifiers begin here and, where that is not enough to tell, `rest` finds a declarator after them.
    fn could_declare(&mut self, rest: impl FnOnce(&mut Self) -> bool) -> bool {
        self.look_ahead(|parser| match parser.classify_start() {
            Start::Either => rest(parser),
            start => start == Start::Specifiers,
        })
    }

    pub fn at_cxx_declaration(&mut self) -> bool {
        use Keyword::{Asm, Attribute, Namespace, StaticAssert, Template, Using};
        matches!(self.token().kind, Kind::Keyword(Using | Namespace | StaticAssert | Template))
            || self.could_declare(|parser| {
                while parser.skip_declarator(Naming::Named) {
                    if parser.at(Punct::LeftParen) {
                        parser.skip_brackets();
                    }
                    if !parser.eat(Punct::Comma) {
                        use Punct::{Colon, Equal, LeftBrace, Semicolon};
                        return matches!(
                            parser.token().kind,
                            Kind::Punct(Semicolon | Equal | LeftBrace | Colon) | Kind::Keyword(Asm | Attribute)
                        );
                    }
                }
                false
            })
    }

    /// In a condition, a declaration has an initializer.
    pub(super) fn at_condition_declaration(&mut self) -> bool {
        self.could_declare(|parser| {
            parser.skip_declarator(Naming::Named) && (parser.at(Punct::Equal) || parser.at(Punct::LeftBrace))
        })
    }

    pub fn at_type_id(&mut self) -> bool {
        use Punct::{Comma, Ellipsis, Greater, GreaterGreater, RightParen};
        self.could_declare(|parser| {
            parser.skip_declarator(Naming::Abstract)
                && matches!(
                    parser.token().kind,
                    Kind::Punct(RightParen | Comma | Greater | GreaterGreater | Ellipsis) | Kind::SecondAngle
                )
        })
    }

    /// The type must fill the parentheses: `(T(), p)` holds expressions.
    pub(super) fn at_parenthesized_type(&mut self) -> bool {
        self.at(Punct::LeftParen)
            && self.look_ahead(|parser| {
                parser.bump();
                parser.could_declare(|parser| {
                    parser.skip_declarator(Naming::Abstract)
                        && (parser.at(Punct::RightParen) || parser.at(Punct::Ellipsis))
                })
            })
    }

    /// At a `(`: whether a type follows. Nothing can be cast to a function, so `(T())` is no cast.
    pub(super) fn at_cast(&mut self) -> bool {
        self.look_ahead(|parser| {
            parser.bump();
            parser.could_declare(|parser| {
                !parser.could_be_parameters()
                    && parser.skip_declarator(Naming::Abstract)
                    && parser.at(Punct::RightParen)
            })
        })
    }

    /// At a `(`: whether it opens a list of parameters, and not an initializer or a nested declarator.
    pub(super) fn could_be_parameters(&mut self) -> bool {
        self.look_ahead(|parser| {
            parser.bump();
            while !parser.at(Punct::RightParen) && !parser.at(Punct::Ellipsis) {
                match parser.classify_start() {
                    Start::Either if parser.skip_declarator(Naming::Either) => {}
                    start => return start == Start::Specifiers,
                }
                if !parser.eat(Punct::Comma) {
                    return matches!(
                        parser.token().kind,
                        Kind::Punct(Punct::RightParen | Punct::Ellipsis | Punct::Equal)
                    );
                }
            }
            true
        })
    }

    fn skip_declarator(&mut self, naming: Naming) -> bool {
        if self.deepen().is_err() {
            return false;
        }
        while self.skip_pointer_operator() {}
        if naming == Naming::Either {
            self.eat(Punct::Ellipsis);
        }
        let has_core = match self.token().kind {
            Kind::Identifier if naming != Naming::Abstract => {
                !matches!(self.bump_and_look(), Kind::Punct(Punct::ColonColon | Punct::Less))
            }
            Kind::Punct(Punct::LeftParen) if naming == Naming::Named || !self.could_be_parameters() => {
                self.bump();
                self.skip_declarator(naming) && self.eat(Punct::RightParen)
            }
            _ => naming != Naming::Named,
        };
        while has_core && (self.at(Punct::LeftBracket) || (self.at(Punct::LeftParen) && self.could_be_parameters())) {
            self.skip_brackets();
            self.skip_function_qualifiers();
        }
        self.nesting -= 1;
        has_core
    }

    fn bump_and_look(&mut self) -> Kind {
        self.bump();
        self.token().kind
    }

    fn skip_pointer_operator(&mut self) -> bool {
        let start = self.mark();
        let is_pointer = match self.qualifier(Object::None) {
            Ok(None) => matches!(self.bump().kind, Kind::Punct(Punct::Star | Punct::Amp | Punct::AmpAmp)),
            Ok(Some(_)) => self.eat(Punct::Star),
            Err(_) => false,
        };
        if !is_pointer {
            self.cursor.rewind(start);
        }
        while is_pointer && (self.eat(Keyword::Const) || self.eat(Keyword::Volatile) || self.eat(Keyword::Restrict)) {}
        is_pointer
    }

    fn skip_function_qualifiers(&mut self) {
        while self.eat(Keyword::Const) || self.eat(Keyword::Volatile) {}
        let _ = self.eat(Punct::Amp) || self.eat(Punct::AmpAmp);
        if (self.eat(Keyword::Noexcept) || self.eat(Keyword::Throw)) && self.at(Punct::LeftParen) {
            self.skip_brackets();
        }
    }

    /// Moves past `< ... >` after a name that is not known, as well as can be done without knowing it.
    pub(super) fn skip_angles(&mut self) {
        let mut depth = 0usize;
        while !matches!(
            self.token().kind,
            Kind::End | Kind::Punct(Punct::Semicolon | Punct::LeftBrace | Punct::RightBrace)
        ) {
            match self.bump().kind {
                Kind::Punct(Punct::Less) => depth += 1,
                Kind::Punct(Punct::Greater | Punct::GreaterGreater) | Kind::SecondAngle => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
    }
}
