//! GNU C's `asm` statement.

use rcc_check::{Assembly, AssemblyOperand};
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_tree::StmtId;

use crate::parser::{Parse, Parser};
use crate::token::Kind;

impl Parser<'_> {
    /// `asm {volatile | inline | goto} ( string-literal [: outputs [: inputs [: clobbers [: labels]]]] ) ;`
    pub fn assembly_statement(&mut self) -> Parse<StmtId> {
        let start = self.mark();
        self.bump();
        while self.eat(Keyword::Volatile) || self.eat(Keyword::Inline) || self.eat(Keyword::Goto) {}
        let assembly = self.parenthesized(|parser| {
            let mut assembly = Assembly {
                template: parser.string_literal()?,
                outputs: Vec::new(),
                inputs: Vec::new(),
                labels: Vec::new(),
            };
            let mut colons = 0;
            while !parser.at(Punct::RightParen) {
                match (parser.token().kind, colons) {
                    (Kind::Punct(Punct::Colon), ..4) | (Kind::Punct(Punct::ColonColon), ..3) => {
                        colons += if parser.bump().is(Punct::Colon) { 1 } else { 2 };
                    }
                    (_, 1) => assembly.outputs = parser.assembly_list(Self::assembly_operand)?,
                    (_, 2) => assembly.inputs = parser.assembly_list(Self::assembly_operand)?,
                    (_, 3) => drop(parser.assembly_list(Self::string_literal)?),
                    (_, 4) => assembly.labels = parser.assembly_list(Self::identifier)?,
                    _ => break,
                }
            }
            Ok(assembly)
        })?;
        self.expect(Punct::Semicolon)?;
        let span = self.matched("asm-statement", start);
        Ok(self.checker.assembly_statement(&assembly, span))
    }

    /// `item {, item}`, up to a `:` or the `)`.
    fn assembly_list<T>(&mut self, item: fn(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(Punct::Comma) {
            items.push(item(self)?);
        }
        match self.token().kind {
            Kind::Punct(Punct::Colon | Punct::ColonColon | Punct::RightParen) => Ok(items),
            _ => Err(self.expected("`:` or `)`")),
        }
    }

    /// `['[' name ']'] string-literal ( expression )`
    fn assembly_operand(&mut self) -> Parse<AssemblyOperand> {
        if self.at(Punct::LeftBracket) {
            self.bracketed(Self::identifier)?;
        }
        Ok(AssemblyOperand { constraint: self.string_literal()?, expression: self.parenthesized(Self::expression)? })
    }
}
