//! The parser's place in the stream of tokens.
//!
//! Tokens are pulled through phases 3 to 6 one at a time, and kept until their declaration at file scope ends. Within
//! one declaration the parser can therefore look ahead, and go back.

use rcc_check::Checker;
use rcc_concat::Tokens;
use rcc_lex::{PpKind, PpToken};
use rcc_source::Span;

use crate::token::{Keywords, Token};

/// The number of a token among those that are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(pub usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    CurrentDeclaration,
    /// For the views.
    Everything,
}

pub struct Cursor<'a> {
    pub source: &'a mut Tokens,
    keywords: Keywords,
    keep: Keep,
    kept: Vec<Token>,
    /// The current token, which has always been read.
    index: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a mut Tokens, keep: Keep, checker: &mut Checker) -> Self {
        let mut cursor = Cursor { source, keywords: Keywords::new(checker.unit), keep, kept: Vec::new(), index: 0 };
        cursor.read(checker);
        cursor
    }

    /// Reads one more token. A pragma takes effect as it goes by.
    #[inline(never)]
    fn read(&mut self, checker: &mut Checker) {
        loop {
            let token = self.source.next(checker.unit);
            match self.keywords.convert(token) {
                Some(token) => return self.kept.push(token),
                None if token.kind == PpKind::PragmaStart => self.read_pragma(token.span, checker),
                None => {}
            }
        }
    }

    #[cold]
    fn read_pragma(&mut self, start: Span, checker: &mut Checker) {
        let rest = std::iter::repeat_with(|| self.source.next(checker.unit));
        let tokens: Vec<PpToken> =
            rest.take_while(|token| !matches!(token.kind, PpKind::PragmaEnd | PpKind::End)).collect();
        checker.pragma(&tokens, tokens.last().map_or(start, |last| start.to(last.span)));
    }

    #[inline]
    pub fn current(&self) -> Token {
        self.kept[self.index]
    }

    /// The token after the current one.
    #[inline]
    pub fn peek(&mut self, checker: &mut Checker) -> Token {
        self.read_ahead(checker);
        self.kept[self.index + 1]
    }

    #[inline]
    fn read_ahead(&mut self, checker: &mut Checker) {
        if self.index + 1 == self.kept.len() {
            self.read(checker);
        }
    }

    #[inline]
    pub fn advance(&mut self, checker: &mut Checker) {
        self.read_ahead(checker);
        self.index += 1;
    }

    /// The span of the last token that was consumed.
    #[inline]
    pub fn previous(&self) -> Span {
        self.kept[self.index.saturating_sub(1)].span
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark(self.index)
    }

    pub fn rewind(&mut self, Mark(index): Mark) {
        self.index = index;
    }

    /// From the token at `start` to the last one that was consumed.
    #[inline]
    pub fn span_from(&self, Mark(start): Mark) -> Span {
        self.kept[start].span.to(self.kept[self.index.saturating_sub(1).max(start)].span)
    }

    /// Lets go of the tokens that have been consumed, but for the last. Earlier marks lose their meaning.
    pub fn release(&mut self) {
        if self.keep == Keep::CurrentDeclaration && self.index > 0 {
            self.kept.drain(..self.index - 1);
            self.index = 1;
        }
    }

    /// The tokens that have been consumed and kept.
    pub fn into_tokens(mut self) -> Vec<Token> {
        self.kept.truncate(self.index);
        self.kept
    }
}
