//! Blocks and labels, and which statement starts with which token (C23 6.8).

use rcc_check::{Attributes, TryKind};
use rcc_dialect::{Keyword, Standard};
use rcc_lex::Punct;
use rcc_source::Span;
use rcc_tree::{ExprId, StmtId, StmtKind};

use super::declaration::Place;
use crate::kinds;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

/// In C89, a block's declarations come before its statements.
#[derive(PartialEq, Eq)]
enum BlockPart {
    Declarations,
    Statements,
}

impl Parser<'_, '_> {
    /// `'{' {__label__ name {, name} ;} {block-item} '}'`, in a block that the caller has opened.
    pub fn block_items(&mut self) -> Parse<Span> {
        let start = self.mark();
        self.braced(|parser| {
            while parser.at(Keyword::Label) {
                parser.local_labels()?;
            }
            let mut part = BlockPart::Declarations;
            while parser.is_before_closing_brace() {
                parser.recovering(|parser| parser.block_item(&mut part));
            }
            Ok(())
        })?;
        Ok(self.matched("compound-statement", start))
    }

    /// `__label__ name {, name} ;`
    fn local_labels(&mut self) -> Parse<()> {
        self.bump();
        loop {
            let name = self.identifier()?;
            self.checker.local_label(name);
            if !self.eat(Punct::Comma) {
                return self.expect(Punct::Semicolon).map(drop);
            }
        }
    }

    /// `{label} [declaration | statement]`
    fn block_item(&mut self, part: &mut BlockPart) -> Parse<()> {
        let has_label = self.labels()?;
        let (here, is_last) = (self.token().span, self.at(Punct::RightBrace));
        let is_declaration = self.at_block_declaration();
        if has_label && is_last && self.is_cxx {
            self.checker.extension(here, "a label at the end of a block");
        } else if has_label && (is_last || is_declaration) {
            self.checker.since(
                Standard::C23,
                here,
                if is_last { "a label at the end of a block" } else { "a label on a declaration" },
            );
        }
        if is_declaration {
            if *part == BlockPart::Statements {
                self.checker.since(Standard::C99, here, "a declaration after a statement");
            }
            self.block_declaration()?;
        } else if !is_last {
            *part = BlockPart::Statements;
            let statement = self.statement()?;
            self.checker.append(statement);
        }
        Ok(())
    }

    /// `__extension__` and attributes may come before a statement or a declaration.
    #[inline]
    pub(super) fn at_block_declaration(&mut self) -> bool {
        let at_declaration = if self.is_cxx { Self::at_cxx_declaration } else { Self::at_declaration };
        if !self.at(Keyword::Extension) && !self.at_attribute() {
            return at_declaration(self);
        }
        self.look_ahead(|parser| {
            while parser.eat(Keyword::Extension) {}
            parser.skip_attributes();
            at_declaration(parser)
        })
    }

    pub(super) fn block_declaration(&mut self) -> Parse<()> {
        if self.is_cxx {
            self.cxx_declaration(&Default::default())
        } else if self.at(Keyword::Extension) {
            self.extended(Self::block_declaration)
        } else {
            self.declaration(Place::Block)
        }
    }

    /// `{ name : | case constant-range : | default : }`. Says whether there were any.
    #[inline]
    fn labels(&mut self) -> Parse<bool> {
        let first = self.mark();
        while self.at_label() {
            self.label()?;
        }
        Ok(self.mark() != first)
    }

    #[inline]
    fn at_label(&mut self) -> bool {
        match self.token().kind {
            Kind::Keyword(Keyword::Case | Keyword::Default) => true,
            Kind::Identifier => self.peek().is(Punct::Colon),
            _ => {
                self.at_bracketed_attribute()
                    && self.look_ahead(|parser| {
                        parser.skip_attributes();
                        parser.at_label()
                    })
            }
        }
    }

    fn label(&mut self) -> Parse<()> {
        self.attributes(&mut Attributes::default())?;
        let (start, token, word) = (self.mark(), self.token(), self.word());
        let range = if token.is(Keyword::Case) { Some(self.constant_range()?) } else { None };
        let span = self.cursor.span_from(start);
        self.expect(Punct::Colon)?;
        self.matched("label", start);
        let label = match range {
            Some((low, high)) => self.checker.case_label(low, high, span),
            None if token.is(Keyword::Default) => self.checker.default_label(span),
            None => self.checker.label(word),
        };
        self.checker.append(label);
        Ok(())
    }

    /// A statement with no label. All that hold other statements are blocks of their own (C17 6.8.4p3, 6.8.5p5).
    pub(super) fn statement(&mut self) -> Parse<StmtId> {
        self.attributes(&mut Attributes::default())?;
        let token = self.token();
        match token.kind {
            Kind::Punct(Punct::LeftBrace) => self.compound_statement(),
            Kind::Keyword(Keyword::If) if self.at_constexpr_if() => self.in_implied_block(Self::constexpr_if),
            Kind::Keyword(Keyword::While) if self.is_cxx => self.in_implied_block(Self::cxx_while),
            Kind::Keyword(Keyword::For) if self.is_cxx => self.in_implied_block(Self::cxx_for),
            Kind::Keyword(Keyword::Try) => {
                let start = self.mark();
                self.bump();
                self.try_block(TryKind::Statement, start, |_| Ok(()))
            }
            Kind::Keyword(Keyword::If) => self.in_implied_block(Self::if_statement),
            Kind::Keyword(Keyword::Switch) => self.in_implied_block(Self::switch_statement),
            Kind::Keyword(Keyword::While) => self.in_implied_block(Self::while_statement),
            Kind::Keyword(Keyword::Do) => self.in_implied_block(Self::do_statement),
            Kind::Keyword(Keyword::For) => self.in_implied_block(Self::for_statement),
            Kind::Keyword(Keyword::Goto | Keyword::Continue | Keyword::Break | Keyword::Return) => {
                self.jump_statement()
            }
            Kind::Keyword(Keyword::Asm) => self.assembly_statement(),
            Kind::Keyword(Keyword::Else) => Err(self.stray_else()),
            _ => self.expression_statement(),
        }
    }

    #[inline]
    fn in_implied_block(&mut self, rule: impl FnOnce(&mut Self) -> Parse<StmtId>) -> Parse<StmtId> {
        let (start, block) = (self.mark(), self.checker.open_block(self.token().span));
        let statement = rule(self)?;
        self.checker.append(statement);
        Ok(self.checker.close_implied_block(block, self.cursor.span_from(start)))
    }

    /// `{label} statement`, as part of another statement.
    pub(super) fn substatement(&mut self) -> Parse<StmtId> {
        if self.at(Punct::LeftBrace) {
            return if self.is_cxx { self.governed_block() } else { self.compound_statement() };
        }
        if self.is_cxx {
            let (start, block) = (self.mark(), self.checker.open_governed_block(self.token().span));
            if self.at(Punct::RightBrace) {
                return Err(self.expected("a statement"));
            }
            self.nested(|parser| parser.block_item(&mut BlockPart::Declarations))?;
            return Ok(self.checker.close_implied_block(block, self.cursor.span_from(start)));
        }
        self.in_implied_block(|parser| {
            parser.labels()?;
            if parser.at_block_declaration() {
                let misplaced =
                    kinds::SYNTAX.at(parser.token().span, "expected a statement, but this is a declaration");
                return Err(parser.syntax_error(misplaced.help("put it in braces")));
            }
            parser.nested(Self::statement)
        })
    }

    fn compound_statement(&mut self) -> Parse<StmtId> {
        let block = self.checker.open_block(self.token().span);
        let span = self.block_items()?;
        Ok(self.checker.close_block(block, span))
    }

    /// `[expression] ;`
    pub(super) fn expression_statement(&mut self) -> Parse<StmtId> {
        let start = self.mark();
        let value = self.expression_before(Punct::Semicolon)?;
        let span = self.matched("expression-statement", start);
        Ok(match value {
            Some(value) => self.checker.expression_statement(value, span),
            None => self.checker.statement(StmtKind::Empty, span),
        })
    }

    /// `[expression] end`
    #[inline]
    pub(super) fn expression_before(&mut self, end: Punct) -> Parse<Option<ExprId>> {
        let value = if self.at(end) { None } else { Some(self.expression()?) };
        self.expect(end)?;
        Ok(value)
    }
}
