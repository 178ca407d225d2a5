//! Initializers (C17 6.7.9).

use rcc_check::{Initialized, InitializerList};
use rcc_lex::Punct;
use rcc_tree::ExprId;

use crate::parser::{Parse, Parser};
use crate::token::Kind;

impl Parser<'_, '_> {
    /// `assignment-expression` or `braced-initializer`
    pub fn initializer(&mut self, object: Initialized) -> Parse<ExprId> {
        if self.at(Punct::LeftBrace) {
            return self.braced_initializer(object);
        }
        let value = self.assignment()?;
        Ok(self.checker.initializer(object, value))
    }

    pub fn braced_initializer(&mut self, object: Initialized) -> Parse<ExprId> {
        let (start, mut list) = (self.mark(), self.checker.begin_initializer(object));
        self.initializer_list(&mut list)?;
        Ok(self.checker.end_initializer(list, self.cursor.span_from(start)))
    }

    /// `'{' [element {, element} [,]] '}'`
    fn initializer_list(&mut self, list: &mut InitializerList) -> Parse<()> {
        let start = self.mark();
        self.braced(|parser| {
            if parser.at(Punct::RightBrace) {
                parser.checker.empty_braces(list, parser.cursor.previous().to(parser.token().span));
            }
            while !parser.at(Punct::RightBrace) {
                parser.initializer_element(list)?;
                if !parser.eat(Punct::Comma) {
                    break;
                }
            }
            Ok(())
        })?;
        self.matched("braced-initializer", start);
        Ok(())
    }

    /// `[designation] initializer`
    fn initializer_element(&mut self, list: &mut InitializerList) -> Parse<()> {
        let token = self.token();
        match token.kind {
            Kind::Punct(Punct::Dot | Punct::LeftBracket) => self.designation(list)?,
            Kind::Identifier if self.peek().is(Punct::Colon) => {
                self.checker.extension(token.span, "`member:` for `.member =`");
                self.checker.begin_designation(list, token.span);
                let member = self.word();
                self.checker.designate_member(list, member);
                self.bump();
            }
            _ => {}
        }
        if self.at(Punct::LeftBrace) {
            self.checker.open_brace(list, self.token().span);
            self.initializer_list(list)?;
            self.checker.close_brace(list);
        } else {
            let value = self.assignment()?;
            self.checker.initializer_element(list, value);
        }
        Ok(())
    }

    /// `designator {designator} =`. Old GNU C leaves out the `=` after an index.
    fn designation(&mut self, list: &mut InitializerList) -> Parse<()> {
        let (start, first) = (self.mark(), self.token());
        self.checker.begin_designation(list, first.span);
        self.designator(list)?;
        let mut may_omit_equal = first.is(Punct::LeftBracket);
        while self.at(Punct::Dot) || self.at(Punct::LeftBracket) {
            self.checker.enter_designated(list, self.token().span);
            self.designator(list)?;
            may_omit_equal = false;
        }
        if may_omit_equal && !self.at(Punct::Equal) {
            self.checker.extension(self.cursor.previous(), "a designator with no `=`");
        } else {
            self.expect(Punct::Equal)?;
        }
        self.matched("designation", start);
        Ok(())
    }

    /// `. name` or `'[' constant-range ']'`
    fn designator(&mut self, list: &mut InitializerList) -> Parse<()> {
        let start = self.mark();
        if self.eat(Punct::Dot) {
            let member = self.identifier()?;
            self.checker.designate_member(list, member);
        } else {
            let (first, last) = self.bracketed(Self::constant_range)?;
            self.checker.designate_element(list, first, last, self.cursor.span_from(start));
        }
        Ok(())
    }

    /// `constant-expression [... constant-expression]`
    pub fn constant_range(&mut self) -> Parse<(ExprId, Option<ExprId>)> {
        let first = self.conditional()?;
        Ok((first, if self.eat(Punct::Ellipsis) { Some(self.conditional()?) } else { None }))
    }
}
