//! The parser's place in the stream of tokens.
//!
//! Tokens are pulled through phases 3 to 6 one at a time, and kept until their declaration at file scope ends. Within
//! one declaration the parser can therefore look ahead, and go back.

use std::collections::VecDeque;

use rcc_concat::Tokens;
use rcc_lex::{PpKind, PpToken, Punct};
use rcc_source::Span;
use rcc_unit::Unit;

use crate::token::{Keywords, Kind, Token};

/// The number of a token among those that are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(pub usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    CurrentDeclaration,
    /// For the views.
    Everything,
}

/// The tokens after `#pragma`.
pub struct Pragma {
    pub tokens: Vec<PpToken>,
    pub span: Span,
    /// The token that follows it.
    before: Mark,
}

pub struct Cursor<'a> {
    pub source: &'a mut Tokens,
    keywords: Keywords,
    keep: Keep,
    kept: Vec<Token>,
    /// The current token, which has always been read.
    index: usize,
    /// Those that have been read and not yet obeyed.
    pragmas: VecDeque<Pragma>,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a mut Tokens, keep: Keep, unit: &mut Unit) -> Self {
        let mut cursor = Cursor {
            source,
            keywords: Keywords::new(unit),
            keep,
            kept: Vec::new(),
            index: 0,
            pragmas: VecDeque::new(),
        };
        cursor.read(unit);
        cursor
    }

    /// Reads one more token.
    #[inline(never)]
    fn read(&mut self, unit: &mut Unit) {
        loop {
            let token = self.source.next(unit);
            match self.keywords.convert(token) {
                Some(token) => return self.kept.push(token),
                None if token.kind == PpKind::PragmaStart => self.read_pragma(token.span, unit),
                None => {}
            }
        }
    }

    #[cold]
    fn read_pragma(&mut self, start: Span, unit: &mut Unit) {
        let rest = std::iter::repeat_with(|| self.source.next(unit));
        let tokens: Vec<PpToken> =
            rest.take_while(|token| !matches!(token.kind, PpKind::PragmaEnd | PpKind::End)).collect();
        let span = tokens.last().map_or(start, |last| start.to(last.span));
        self.pragmas.push_back(Pragma { tokens, span, before: Mark(self.kept.len()) });
    }

    /// The next pragma that stands before the current token.
    #[inline]
    pub fn take_pragma(&mut self) -> Option<Pragma> {
        self.pragmas.pop_front_if(|pragma| pragma.before.0 <= self.index)
    }

    /// Makes the current token one that the author left out, so that what follows is read as it was meant.
    pub fn insert(&mut self, punct: Punct) {
        let token = Token { kind: Kind::Punct(punct), span: self.previous().end.span(), ..self.current() };
        self.kept.insert(self.index, token);
    }

    #[inline]
    pub fn current(&self) -> Token {
        self.kept[self.index]
    }

    /// The token after the current one.
    #[inline]
    pub fn peek(&mut self, unit: &mut Unit) -> Token {
        self.read_ahead(unit);
        self.kept[self.index + 1]
    }

    #[inline]
    fn read_ahead(&mut self, unit: &mut Unit) {
        if self.index + 1 == self.kept.len() {
            self.read(unit);
        }
    }

    #[inline]
    pub fn advance(&mut self, unit: &mut Unit) {
        self.read_ahead(unit);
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
            self.pragmas.iter_mut().for_each(|pragma| pragma.before.0 = pragma.before.0.saturating_sub(self.index - 1));
            self.index = 1;
        }
    }

    /// The tokens that have been consumed and kept.
    pub fn into_tokens(mut self) -> Vec<Token> {
        self.kept.truncate(self.index);
        self.kept
    }
}
