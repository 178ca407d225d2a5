//! Putting tokens aside, and reading them later.

use rcc_check::{Checker, Lazy, LazyState, ParameterList, Reader, Token, Unread};
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_source::List;
use rcc_tree::*;

use crate::cursor::Mark;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

pub static READER: Reader = Reader { body: read_body, initializer: read_initializer };

fn read_body(checker: &mut Checker, tokens: List<Token>, function: GlobalId) {
    Parser::replaying(checker, tokens).recovering(|parser| parser.function_body(function));
}

fn read_initializer(checker: &mut Checker, tokens: List<Token>) -> Initializer {
    let mut parser = Parser::replaying(checker, tokens);
    let mut initializer = Initializer::Copy(parser.checker.error_node(parser.token().span));
    parser.recovering(|parser| {
        let value = parser.lazy_value()?;
        if !parser.at(Kind::End) {
            return Err(parser.expected("the end of this initializer"));
        }
        initializer = value;
        Ok(())
    });
    initializer
}

/// When a default value is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lazily {
    Now,
    AfterClass,
}

/// What waits for the closing brace of the outermost class.
#[derive(Clone, Copy)]
pub enum Pending {
    Lazy(LazyId),

    Body(GlobalId),
}

impl Parser<'_, '_> {
    /// `= initializer-clause`, `braced-init-list`, or the `( constant-expression )` of `noexcept`
    fn lazy_value(&mut self) -> Parse<Initializer> {
        match self.token().kind {
            Kind::Punct(Punct::LeftParen) => self.parenthesized(Self::conditional).map(Initializer::Copy),
            _ => self.initializer_after_declarator(),
        }
    }

    fn lazy(&mut self, formals: List<Formal>, lazily: Lazily, skip: fn(&mut Self)) -> Parse<LazyId> {
        let start = self.mark();
        let state = match lazily {
            Lazily::Now => LazyState::Read(self.lazy_value()?),
            Lazily::AfterClass => {
                skip(self);
                LazyState::Unread(self.save_tokens(start))
            }
        };
        let lazy =
            Lazy { state, surroundings: self.checker.surroundings(), formals, span: self.cursor.span_from(start) };
        let lazy = self.checker.deferred.lazies.push(lazy);
        self.pending.extend((lazily == Lazily::AfterClass).then_some(Pending::Lazy(lazy)));
        Ok(lazy)
    }

    pub(super) fn default_argument(&mut self, list: &ParameterList, lazily: Lazily) -> Parse<LazyId> {
        let formals = self.checker.tree.formals.add(list.formals.iter().copied());
        self.in_context(
            |it| (it.this, it.is_default_argument) = (None, true),
            |parser| parser.lazy(formals, lazily, Self::skip_value),
        )
    }

    pub(super) fn noexcept_operand(&mut self, formals: List<Formal>, lazily: Lazily) -> Parse<LazyId> {
        self.lazy(formals, lazily, Self::skip_brackets)
    }

    pub(super) fn default_member_initializer(&mut self, class: RecordId) -> Parse<LazyId> {
        let this = self.checker.tree.types.pointer(self.checker.tree[class].ty);
        self.in_context(
            |context| context.this = Some(this),
            |parser| parser.lazy(List::EMPTY, Lazily::AfterClass, Self::skip_value),
        )
    }

    /// Moves to the `,`, `;` or closing bracket that ends a value.
    fn skip_value(&mut self) {
        let mut open_angles = 0usize;
        loop {
            match self.token().kind {
                Kind::Punct(Punct::LeftParen | Punct::LeftBracket | Punct::LeftBrace) => {
                    self.skip_brackets();
                    continue;
                }
                Kind::Punct(Punct::RightParen | Punct::RightBracket | Punct::RightBrace | Punct::Semicolon)
                | Kind::End => return,
                Kind::Punct(Punct::Comma) if open_angles == 0 || !self.look_ahead(Self::closes_an_angle) => return,
                Kind::Punct(Punct::Less) => open_angles += 1,
                Kind::Punct(Punct::Greater | Punct::GreaterGreater) | Kind::SecondAngle => {
                    open_angles = open_angles.saturating_sub(1)
                }
                _ => {}
            }
            self.bump();
        }
    }

    /// The names in a value may not be declared yet. So a comma after `<` is taken to be between template arguments if a
    /// `>` closes those before any `=` begins another value.
    fn closes_an_angle(&mut self) -> bool {
        let mut inner = 0usize;
        loop {
            match self.token().kind {
                Kind::Punct(Punct::LeftParen | Punct::LeftBracket | Punct::LeftBrace) => {
                    self.skip_brackets();
                    continue;
                }
                Kind::Punct(Punct::Equal | Punct::RightParen | Punct::RightBrace | Punct::Semicolon) | Kind::End => {
                    return false;
                }
                Kind::Punct(Punct::Less) => inner += 1,
                Kind::Punct(Punct::Greater | Punct::GreaterGreater) | Kind::SecondAngle if inner == 0 => return true,
                Kind::Punct(Punct::Greater | Punct::GreaterGreater) | Kind::SecondAngle => inner -= 1,
                _ => {}
            }
            self.bump();
        }
    }

    /// Keeps the tokens of a body, for the end of its class or for its first use.
    pub(super) fn defer_body(&mut self, function: GlobalId) {
        let start = self.mark();
        self.skip_body();
        let unread = Unread { tokens: self.save_tokens(start), surroundings: self.checker.surroundings() };
        *self.checker.deferred.bodies.entry(function) = Some(unread);
        self.pending.extend((self.open_classes > 0).then_some(Pending::Body(function)));
    }

    pub(super) fn skip_body(&mut self) {
        let has_handlers = self.eat(Keyword::Try);
        // In a constructor's initializers, a `{` after a name holds values.
        let mut is_after_name = self.at(Punct::Colon);
        while !matches!(self.token().kind, Kind::End | Kind::Punct(Punct::Semicolon | Punct::RightBrace))
            && (is_after_name || !self.at(Punct::LeftBrace))
        {
            if self.at(Keyword::Decltype) {
                self.bump();
                self.skip_brackets();
                is_after_name = true;
            } else if self.at(Punct::LeftParen) || self.at(Punct::LeftBrace) {
                self.skip_brackets();
                is_after_name = false;
            } else {
                is_after_name = !self.bump().is(Punct::Ellipsis);
            }
        }
        if self.at(Punct::LeftBrace) {
            self.skip_brackets();
        }
        while has_handlers && self.eat(Keyword::Catch) {
            self.skip_brackets();
            self.skip_brackets();
        }
    }

    /// Copies the tokens from `start` up to here, with the values of their strings.
    fn save_tokens(&mut self, start: Mark) -> List<Token> {
        let (tokens, source) = self.cursor.since(start);
        for (token, source) in tokens.iter().filter(|it| it.is(Kind::String)).filter_map(|it| Some((it, source?))) {
            self.checker.deferred.keep_string(token.spelling, source.string(token.as_literal(rcc_lex::PpKind::String)));
        }
        self.checker.deferred.tokens.add(tokens.iter().copied())
    }

    /// Whether what is put aside here may stay so until something needs it.
    pub(super) fn may_stay_unread(&self) -> bool {
        let is_local = self.checker.scopes.entered().any(|it| matches!(it, Owner::Function(_)));
        self.checker.unit.sources.is_system(self.cursor.previous().start) && !is_local
    }

    /// At the closing brace of the outermost class: the default values, and then the bodies.
    pub(super) fn read_pending(&mut self) {
        let pending = std::mem::take(&mut self.pending);
        if self.may_stay_unread() {
            return;
        }
        for &item in &pending {
            if let Pending::Lazy(lazy) = item {
                self.checker.read_lazy(lazy);
            }
        }
        self.checker.run_waiting_checks();
        for item in pending {
            if let Pending::Body(function) = item {
                self.checker.read_body(function);
            }
        }
    }
}
