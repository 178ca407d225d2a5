//! The statements that choose, repeat and jump (C23 6.8.5 to 6.8.7).

use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_tree::{ExprId, StmtId, StmtKind};

use crate::parser::{Parse, Parser};
use crate::token::Kind;

impl Parser<'_, '_> {
    /// `( expression )`
    fn condition(&mut self) -> Parse<ExprId> {
        let value = self.parenthesized(Self::expression)?;
        Ok(self.checker.controlling_expression(value))
    }

    /// What stands in the parentheses of an `if` or a `switch`, with them.
    fn selection(&mut self) -> Parse<ExprId> {
        self.parenthesized(if self.is_cxx { Self::selection_head } else { Self::expression })
    }

    pub(super) fn at_constexpr_if(&mut self) -> bool {
        self.is_cxx && self.peek().is(Keyword::Constexpr)
    }

    /// `if ( expression ) statement [else statement]`
    ///
    /// A chain of `else if` is long and not deep, so it is read in a loop and put together from its end.
    pub(super) fn if_statement(&mut self) -> Parse<StmtId> {
        let mut arms = smallvec::SmallVec::<[_; 4]>::new();
        let mut otherwise = loop {
            let (start, keyword) = (self.mark(), self.bump());
            let block = (!arms.is_empty()).then(|| self.checker.open_block(keyword.span));
            let condition = self.selection().map(|it| self.checker.controlling_expression(it))?;
            arms.push((start, block, condition, self.substatement()?));
            if !self.eat(Keyword::Else) {
                break None;
            }
            if !self.at(Keyword::If) || self.at_constexpr_if() {
                break Some(self.substatement()?);
            }
        };
        loop {
            let (start, block, condition, then) = arms.pop().expect("only the first arm has no block");
            let span = self.matched("selection-statement", start);
            let statement = self.checker.statement(StmtKind::If { condition, then, otherwise }, span);
            let Some(block) = block else { return Ok(statement) };
            self.checker.append(statement);
            otherwise = Some(self.checker.close_implied_block(block, span));
        }
    }

    /// `switch ( expression ) statement`
    pub(super) fn switch_statement(&mut self) -> Parse<StmtId> {
        let start = self.mark();
        self.bump();
        let value = self.selection()?;
        let value = self.checker.begin_switch(value);
        let body = self.substatement()?;
        let span = self.matched("selection-statement", start);
        Ok(self.checker.end_switch(value, body, span))
    }

    pub(super) fn loop_body(&mut self) -> Parse<StmtId> {
        self.checker.enter_loop();
        let body = self.substatement()?;
        self.checker.leave_loop();
        Ok(body)
    }

    /// `while ( expression ) statement`
    pub(super) fn while_statement(&mut self) -> Parse<StmtId> {
        let start = self.mark();
        self.bump();
        let (condition, body) = (self.condition()?, self.loop_body()?);
        let span = self.matched("iteration-statement", start);
        Ok(self.checker.statement(StmtKind::While { condition, body }, span))
    }

    /// `do statement while ( expression ) ;`
    pub(super) fn do_statement(&mut self) -> Parse<StmtId> {
        let start = self.mark();
        self.bump();
        let body = self.loop_body()?;
        if !self.eat(Keyword::While) {
            return Err(self.expected("`while`"));
        }
        let condition = self.condition()?;
        self.expect(Punct::Semicolon)?;
        let span = self.matched("iteration-statement", start);
        Ok(self.checker.statement(StmtKind::DoWhile { body, condition }, span))
    }

    /// `for ( [expression] ; [expression] ; [expression] ) statement`, where a declaration may be the first clause.
    pub(super) fn for_statement(&mut self) -> Parse<StmtId> {
        let keyword = self.mark();
        self.bump();
        let opening = self.expect(Punct::LeftParen)?;
        let start = if self.at_block_declaration() {
            self.block_declaration()?;
            self.checker.check_loop_declaration(opening);
            None
        } else {
            self.expression_before(Punct::Semicolon)?.map(|start| self.checker.for_its_effects(start))
        };
        let condition = self.expression_before(Punct::Semicolon)?.map(|condition| self.checker.condition(condition));
        let step = self.expression_before(Punct::RightParen)?.map(|step| self.checker.for_its_effects(step));
        let body = self.loop_body()?;
        let span = self.matched("iteration-statement", keyword);
        Ok(self.checker.statement(StmtKind::For { start, condition, step, body }, span))
    }

    /// `goto name ;`, `goto * expression ;`, `continue ;`, `break ;` or `return [expression] ;`
    pub(super) fn jump_statement(&mut self) -> Parse<StmtId> {
        let (start, keyword) = (self.mark(), self.bump());
        let statement = match keyword.kind {
            Kind::Keyword(Keyword::Break) => self.checker.break_statement(keyword.span),
            Kind::Keyword(Keyword::Continue) => self.checker.continue_statement(keyword.span),
            Kind::Keyword(Keyword::Return) => {
                let rule = if self.is_cxx { Self::expression_or_braces } else { Self::expression };
                let value = if self.at(Punct::Semicolon) { None } else { Some(rule(self)?) };
                self.checker.return_statement(value, self.cursor.span_from(start))
            }
            _ if self.eat(Punct::Star) => {
                let address = self.expression()?;
                self.checker.computed_goto(address, self.cursor.span_from(start))
            }
            _ => {
                let label = self.identifier()?;
                self.checker.goto(label, self.cursor.span_from(start))
            }
        };
        self.expect(Punct::Semicolon)?;
        self.matched("jump-statement", start);
        Ok(statement)
    }
}
