//! A place in one file, and the ways to move on from it.

mod raw_string;
mod skip;
mod space;

use std::ops::Range;
use std::sync::Arc;

use rcc_charset::Decoding;
use rcc_source::{File, Name, Pos, SourceText, Span};
use rcc_unit::Unit;

use crate::scan::{Shape, raw_string_length, scan, suffix_end};
use crate::{Flags, Lexeme, PpKind, PpToken, stray};

/// How far the lexer may look for the next token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// In a directive. The newline gives `End`, and stays unread.
    Line,
    File,
}

/// Whether U+FFFD in the text stands for bytes that phase 1 could not decode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Integrity {
    Sound,
    HasInvalidBytes,
}

#[derive(Clone, Copy, Debug)]
enum Placement {
    /// The text is a file that starts at this position.
    File(Pos),
    /// The preprocessor made the text, and all of it stands for this span.
    Pinned(Span),
}

#[derive(Debug)]
pub struct Lexer {
    text: Arc<SourceText>,
    placement: Placement,
    integrity: Integrity,
    /// The physical offsets of the characters that replaced trigraphs.
    trigraphs: Vec<usize>,
    /// In assembly, `$` marks an immediate, and the name after it may be a macro.
    pub keeps_dollar_apart: bool,
    offset: usize,
    last_token_end: Pos,
    /// What has been passed since the last token.
    spacing: Flags,
    /// Two warnings that once a file is enough for.
    has_met_unicode_space: bool,
    has_met_line_comment: bool,
    record: Option<Vec<Lexeme>>,
}

impl Default for Lexer {
    /// A lexer with nothing to read.
    fn default() -> Self {
        Lexer::over(Arc::default(), Placement::Pinned(Span::NONE), Integrity::Sound)
    }
}

impl Lexer {
    pub fn new(file: &File, decoding: &Decoding) -> Self {
        let integrity = if decoding.has_invalid_bytes { Integrity::HasInvalidBytes } else { Integrity::Sound };
        let lexer = Lexer::over(Arc::clone(&file.text), Placement::File(file.start), integrity);
        Lexer { trigraphs: decoding.trigraphs.clone(), ..lexer }
    }

    fn over(text: Arc<SourceText>, placement: Placement, integrity: Integrity) -> Self {
        Lexer {
            text,
            placement,
            integrity,
            trigraphs: Vec::new(),
            keeps_dollar_apart: false,
            offset: 0,
            last_token_end: Pos::default(),
            spacing: Flags::LINE_START,
            has_met_unicode_space: false,
            has_met_line_comment: false,
            record: None,
        }
    }

    /// Keeps what the lexer reads from now on, for the `pp-tokens` view.
    pub fn start_recording(&mut self) {
        self.record = Some(Vec::new());
    }

    pub fn take_record(&mut self) -> Vec<Lexeme> {
        self.record.take().unwrap_or_default()
    }

    /// The place just after what has been read.
    pub fn pos(&self) -> Pos {
        self.span(self.offset..self.offset).start
    }

    pub fn last_token_end(&self) -> Pos {
        self.last_token_end
    }

    #[inline(always)]
    pub fn next(&mut self, reach: Reach, unit: &mut Unit) -> PpToken {
        if self.peek(reach, unit).is_none() {
            return PpToken::unspelled(PpKind::End, self.pos().span());
        }
        let text = self.text.logical();
        let (shape, end) = match self.keeps_dollar_apart && text[self.offset..].starts_with('$') {
            true => (Shape::Plain(PpKind::Other), self.offset + 1),
            false => scan(text, self.offset, unit.dialect),
        };
        let (spelling, end) = match shape {
            Shape::RawOpening => self.raw_string(end, unit),
            _ => (shape.spelling(text, self.offset..end, &mut unit.names), end),
        };
        let span = self.span(self.offset..end);
        if self.integrity != Integrity::Sound && matches!(shape.kind(), PpKind::String | PpKind::Character) {
            check_literal(spelling, span, unit);
        }
        self.accept(shape.token(spelling, span), end)
    }

    /// The `<name>` or `"name"` that comes next on this line, if one does. A backslash in it escapes nothing.
    pub fn header_name(&mut self, unit: &mut Unit) -> Option<PpToken> {
        let closing = match self.peek(Reach::Line, unit)? {
            b'<' => '>',
            b'"' => '"',
            _ => return None,
        };
        let rest = &self.text.logical()[self.offset..];
        let name = &rest[..rest[1..].find([closing, '\n'])? + 2];
        let end = self.offset + name.len();
        let spelling = name.ends_with(closing).then(|| unit.names.intern(name))?;
        Some(self.accept(PpToken::new(PpKind::HeaderName, spelling, self.span(self.offset..end)), end))
    }

    #[inline(always)]
    fn accept(&mut self, mut token: PpToken, end: usize) -> PpToken {
        token.flags |= std::mem::take(&mut self.spacing);
        (self.offset, self.last_token_end) = (end, token.span.end);
        self.note(Lexeme::Token(token));
        token
    }

    #[inline(always)]
    fn note(&mut self, lexeme: Lexeme) {
        if let Some(record) = &mut self.record {
            record.push(lexeme);
        }
    }

    #[inline(always)]
    fn span(&self, offsets: Range<usize>) -> Span {
        match self.placement {
            Placement::File(start) => Span { start: start + offsets.start as u32, end: start + offsets.end as u32 },
            Placement::Pinned(span) => span,
        }
    }
}

/// If a literal holds bytes that could not be decoded, what it should hold is lost.
#[cold]
fn check_literal(spelling: Name, span: Span, unit: &mut Unit) {
    if unit.names[spelling].contains(char::REPLACEMENT_CHARACTER) {
        unit.report(stray::invalid_bytes(span));
    }
}

/// The token that is all of `text`, if there is one. This is how `##` checks its result.
pub fn single_token(text: &str, span: Span, unit: &mut Unit) -> Option<PpToken> {
    let (shape, end) = scan(text, 0, unit.dialect);
    let end = match shape {
        Shape::RawOpening => suffix_end(text, end + raw_string_length(&text[end..])?, unit.dialect),
        _ => end,
    };
    (end == text.len() && shape != Shape::Plain(PpKind::Other))
        .then(|| shape.token(shape.spelling(text, 0..end, &mut unit.names), span))
}

/// Splits text that no file holds, such as the operand of `_Pragma`. Every token gets `span`.
pub fn tokenize(text: String, span: Span, unit: &mut Unit) -> Vec<PpToken> {
    let mut lexer = Lexer::over(Arc::new(SourceText::new(text)), Placement::Pinned(span), Integrity::Sound);
    std::iter::repeat_with(|| lexer.next(Reach::File, unit)).take_while(|token| !token.is_end()).collect()
}
