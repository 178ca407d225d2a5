//! Preprocessing tokens (C17 6.4).

use rcc_source::{Name, Names, Span};
use serde::{Deserialize, Serialize};

use crate::Punct;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PpKind {
    /// Keywords too: only phase 7 tells them apart.
    Identifier,
    /// Anything that starts like a number. [`number::read`](crate::number::read) gives it a meaning.
    Number,
    /// A character constant, with its prefix, its quotes and any suffix.
    Character,
    /// A string literal, with its prefix, its quotes and any suffix.
    String,
    /// `<stdio.h>` or `"list.h"`, where a directive asks for one.
    HeaderName,
    Punct(Punct),
    /// A character that starts no token, or a literal that is not closed.
    Other,
    /// Phase 4 puts these two around the tokens of a pragma that it leaves to the parser.
    PragmaStart,
    PragmaEnd,
    /// The end of the input, or of a directive's line.
    End,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Flags: u8 {
        /// The first token of a logical line.
        const LINE_START = 1;
        /// Follows white space, a comment or a newline.
        const SPACE_BEFORE = 1 << 1;
        /// A punctuator in its other spelling, such as `<:` for `[` or C++'s `and` for `&&`.
        const ALTERNATIVE = 1 << 2;
        /// A name that phase 4 must never replace (C17 6.10.3.4p2).
        const NO_EXPAND = 1 << 3;
        /// Where the token stands, as opposed to what it is.
        const SPACING = Self::LINE_START.bits() | Self::SPACE_BEFORE.bits();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PpToken {
    pub kind: PpKind,
    pub flags: Flags,
    /// Means nothing for a punctuator or a marker, whose kind says it all. [`PpToken::text`] works for every kind.
    pub spelling: Name,
    pub span: Span,
}

const _: () = assert!(size_of::<PpToken>() == 16);

impl PpToken {
    pub(crate) const NO_SPELLING: Name = Name::at(0);

    #[inline]
    pub fn new(kind: PpKind, spelling: Name, span: Span) -> Self {
        PpToken { kind, flags: Flags::empty(), spelling, span }
    }

    /// A punctuator or a marker.
    #[inline]
    pub fn unspelled(kind: PpKind, span: Span) -> Self {
        PpToken::new(kind, PpToken::NO_SPELLING, span)
    }

    #[inline]
    pub fn is(self, punct: Punct) -> bool {
        self.kind == PpKind::Punct(punct)
    }

    #[inline]
    pub fn is_end(self) -> bool {
        self.kind == PpKind::End
    }

    #[inline]
    pub fn identifier(self) -> Option<Name> {
        (self.kind == PpKind::Identifier).then_some(self.spelling)
    }

    #[inline]
    pub fn has_space_before(self) -> bool {
        self.flags.contains(Flags::SPACE_BEFORE)
    }

    /// This token, standing as `spacing` says.
    #[inline]
    pub fn spaced(self, spacing: Flags) -> Self {
        PpToken { flags: (self.flags - Flags::SPACING) | (spacing & Flags::SPACING), ..self }
    }

    /// The token as it is written.
    pub fn text(self, names: &Names) -> &str {
        match self.kind {
            PpKind::Punct(punct) if self.flags.contains(Flags::ALTERNATIVE) => {
                punct.alternative().unwrap_or(punct.spelling())
            }
            PpKind::Punct(punct) => punct.spelling(),
            PpKind::PragmaStart => "#pragma",
            PpKind::PragmaEnd | PpKind::End => "",
            _ => &names[self.spelling],
        }
    }
}
