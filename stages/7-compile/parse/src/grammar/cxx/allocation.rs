//! `new` and `delete` ([expr.new], [expr.delete]).

use rcc_check::Declarator;
use rcc_lex::Punct;
use rcc_source::List;
use rcc_tree::*;

use super::specifier::Specified;
use crate::grammar::declarator::Naming;
use crate::parser::{Parse, Parser};

impl Parser<'_, '_> {
    /// `new [( expressions )] new-type-id [new-initializer]`, where the type may also be `( type-id )`
    pub(super) fn new_expression(&mut self, allocator: Allocator) -> Parse<Form> {
        self.bump();
        let has_placement = self.at(Punct::LeftParen) && !self.at_parenthesized_type();
        let placement = if has_placement { self.expression_list()? } else { List::EMPTY };
        let (specifiers, mut declarator) = if self.at(Punct::LeftParen) {
            self.parenthesized(|parser| {
                let specifiers = parser.cxx_specifiers(Specified::Use)?;
                Ok((specifiers, parser.cxx_declarator(Naming::Abstract, &specifiers)?))
            })?
        } else {
            let (specifiers, mut declarator) = self.specifiers_and_pointers()?;
            self.new_array_bounds(&mut declarator)?;
            (specifiers, declarator)
        };
        let length = declarator.take_outermost_length();
        let ty = self.checker.type_name(specifiers, &declarator).ty;
        let initializer = if self.at(Punct::LeftParen) || self.at(Punct::LeftBrace) {
            Some(self.direct_initializer()?)
        } else {
            None
        };
        Ok(Form::New { allocator, placement, ty, length, initializer })
    }

    /// `{ '[' expression ']' }`
    fn new_array_bounds(&mut self, declarator: &mut Declarator) -> Parse<()> {
        let mut count = 0;
        while self.at(Punct::LeftBracket) {
            declarator.derivations.insert(count, self.array_bound()?);
            count += 1;
        }
        Ok(())
    }

    /// `delete ['[' ']'] cast-expression`
    pub(super) fn delete_expression(&mut self, allocator: Allocator) -> Parse<Form> {
        self.bump();
        let multiplicity = if self.eat(Punct::LeftBracket) { Multiplicity::Array } else { Multiplicity::One };
        if multiplicity == Multiplicity::Array {
            self.expect(Punct::RightBracket)?;
        }
        Ok(Form::Delete(allocator, multiplicity, self.nested(Self::cxx_cast)?))
    }
}
