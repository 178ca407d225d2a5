//! The parser's place in the stream of tokens.
//!
//! Tokens are pulled through phases 3 to 6 one at a time, and kept until their declaration at file scope ends. Within
//! one declaration the parser can therefore look ahead, and go back.

use std::collections::VecDeque;

use rcc_concat::Tokens;
use rcc_dialect::Standard;
use rcc_lex::{PpKind, PpToken, Punct};
use rcc_source::Span;
use rcc_unit::Unit;

use crate::annotation::Annotations;
use crate::token::{Keywords, Kind, Token};

/// The number of a token among those that are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// `None` for tokens that were put aside, and are being read now.
    pub source: Option<&'a mut Tokens>,
    pub annotations: Annotations,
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
            source: Some(source),
            annotations: Annotations::default(),
            keywords: Keywords::new(unit),
            keep,
            kept: Vec::new(),
            index: 0,
            pragmas: VecDeque::new(),
        };
        cursor.read(unit);
        cursor
    }

    pub fn replaying(tokens: &[Token]) -> Self {
        let mut kept = Vec::with_capacity(tokens.len() + 4);
        kept.extend_from_slice(tokens);
        kept.extend(tokens.last().map(|last| Token { kind: Kind::End, span: last.span.end.span(), ..*last }));
        let (keywords, annotations, pragmas) = Default::default();
        Cursor { source: None, annotations, keywords, keep: Keep::Everything, kept, index: 0, pragmas }
    }

    /// Reads one more token.
    #[inline(never)]
    fn read(&mut self, unit: &mut Unit) {
        let Some(source) = &mut self.source else { return self.kept.push(self.kept[self.kept.len() - 1]) };
        loop {
            let token = source.next(unit);
            match self.keywords.convert(token) {
                Some(token) if token.is(Punct::GreaterGreater) && unit.dialect.has(Standard::Cxx11) => {
                    return self.kept.extend([token, Token { kind: Kind::SecondAngle, ..token }]);
                }
                Some(token) => return self.kept.push(token),
                None if token.kind == PpKind::PragmaStart => {
                    self.pragmas.push_back(read_pragma(source, token.span, Mark(self.kept.len()), unit))
                }
                None => {}
            }
        }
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
        self.annotations.clear();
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

    /// The last token that was consumed.
    #[inline]
    pub fn last(&self) -> Token {
        self.kept[self.index.saturating_sub(1)]
    }

    /// Its span.
    #[inline]
    pub fn previous(&self) -> Span {
        self.last().span
    }

    /// The token before the last one that was consumed, such as the name before a `::`.
    pub fn before_previous(&self) -> Token {
        self.kept[self.index.saturating_sub(2)]
    }

    /// The tokens that have been consumed since `start`, and what knows the values of their strings.
    pub fn since(&self, Mark(start): Mark) -> (&[Token], Option<&Tokens>) {
        (&self.kept[start..self.index], self.source.as_deref())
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
            self.annotations.clear();
        }
    }

    /// The tokens that have been consumed and kept.
    pub fn into_tokens(mut self) -> Vec<Token> {
        self.kept.truncate(self.index);
        self.kept
    }
}

#[cold]
fn read_pragma(source: &mut Tokens, start: Span, before: Mark, unit: &mut Unit) -> Pragma {
    let rest = std::iter::repeat_with(|| source.next(unit));
    let tokens: Vec<PpToken> =
        rest.take_while(|token| !matches!(token.kind, PpKind::PragmaEnd | PpKind::End)).collect();
    Pragma { span: tokens.last().map_or(start, |last| start.to(last.span)), tokens, before }
}
