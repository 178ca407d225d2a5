//! GNU C's `asm`.

use rcc_check::Identifier;
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_tree::{AssemblyForm, AssemblyPart, ExprId, StmtId};

use crate::parser::{Parse, Parser};
use crate::token::Kind;

impl Parser<'_, '_> {
    /// `asm ( string-literal ) ;`
    pub fn assembly_definition(&mut self) -> Parse<()> {
        let start = self.mark();
        self.bump();
        let text = self.parenthesized(Self::string_literal)?;
        self.expect(Punct::Semicolon)?;
        let span = self.matched("asm-definition", start);
        self.checker.file_scope_assembly(text, span);
        Ok(())
    }

    /// `asm {volatile | inline | goto} ( string-literal [: outputs [: inputs [: clobbers [: labels]]]] ) ;`
    pub fn assembly_statement(&mut self) -> Parse<StmtId> {
        let start = self.mark();
        self.bump();
        while self.eat(Keyword::Volatile) || self.eat(Keyword::Inline) || self.eat(Keyword::Goto) {}
        let (mut parts, mut colons) = (Vec::new(), 0);
        let template = self.parenthesized(|parser| {
            let template = parser.string_literal()?;
            while !parser.at(Punct::RightParen) {
                match (parser.token().kind, colons) {
                    (Kind::Punct(Punct::Colon), ..4) | (Kind::Punct(Punct::ColonColon), ..3) => {
                        colons += if parser.bump().is(Punct::Colon) { 1 } else { 2 };
                    }
                    (_, 1..=4) => parser.assembly_list(colons, &mut parts)?,
                    _ => break,
                }
            }
            Ok(template)
        })?;
        self.expect(Punct::Semicolon)?;
        let span = self.matched("asm-statement", start);
        let form = if colons == 0 { AssemblyForm::Basic } else { AssemblyForm::Extended };
        Ok(self.checker.assembly_statement(template, form, &parts, span))
    }

    /// `item {, item}`, up to a `:` or the `)`. The number of `colons` before the list says what its items are.
    fn assembly_list(&mut self, colons: u8, parts: &mut Vec<AssemblyPart>) -> Parse<()> {
        loop {
            parts.push(match colons {
                1 => self.assembly_operand().map(|(name, rule, it)| self.checker.assembly_output(name, rule, it))?,
                2 => self.assembly_operand().map(|(name, rule, it)| self.checker.assembly_input(name, rule, it))?,
                3 => self.string_literal().map(|register| self.checker.assembly_clobber(register))?,
                _ => self.identifier().map(|label| self.checker.assembly_label(label))?,
            });
            match self.token().kind {
                Kind::Punct(Punct::Comma) => _ = self.bump(),
                Kind::Punct(Punct::Colon | Punct::ColonColon | Punct::RightParen) => return Ok(()),
                _ => return Err(self.expected("`:` or `)`")),
            }
        }
    }

    /// `['[' name ']'] string-literal ( expression )`
    fn assembly_operand(&mut self) -> Parse<(Option<Identifier>, ExprId, ExprId)> {
        let name = self.at(Punct::LeftBracket).then(|| self.bracketed(Self::identifier)).transpose()?;
        Ok((name, self.string_literal()?, self.parenthesized(Self::expression)?))
    }
}
