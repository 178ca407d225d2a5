//! Positions and the ranges between them.

use serde::{Deserialize, Serialize};

use crate::Id;

/// One offset into a space that covers a unit's files (the lower half) and its macro expansions (the upper half).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Pos(pub u32);

impl Pos {
    pub(crate) const FIRST_IN_EXPANSION: Pos = Pos(1 << 31);
    /// From here on no position lies in any text. See [`Span::in_copy`].
    pub(crate) const FIRST_COPY: Pos = Pos(u32::MAX << 26);

    #[inline]
    pub fn is_in_expansion(self) -> bool {
        self >= Pos::FIRST_IN_EXPANSION
    }

    /// The empty span at this position.
    pub fn span(self) -> Span {
        Span { start: self, end: self }
    }
}

impl std::ops::Add<u32> for Pos {
    type Output = Pos;

    #[inline]
    fn add(self, bytes: u32) -> Pos {
        Pos(self.0 + bytes)
    }
}

/// From the start of one token to the end of another. Each end may lie in a different expansion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: Pos,
    pub end: Pos,
}

impl Span {
    /// For what nobody wrote, such as a builtin declaration.
    pub const NONE: Span = Span { start: Pos(0), end: Pos(0) };

    /// Whether a macro has written either end.
    #[inline]
    pub fn is_from_macro(self) -> bool {
        self.start.is_in_expansion() || self.end.is_in_expansion()
    }

    #[inline]
    pub fn is_none(self) -> bool {
        self.start == Span::NONE.start
    }

    /// From the start of this span to the end of `last`.
    #[inline]
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        self.start <= pos && pos < self.end
    }

    /// Where its last byte is, if it has any.
    pub fn last(self) -> Pos {
        Pos(self.end.0.saturating_sub(1)).max(self.start)
    }

    /// The span of this code in one of its inlined copies. It gives up its end to say which, so no pass has more to carry.
    pub fn in_copy(self, copy: CopyId) -> Span {
        Span { end: Pos::FIRST_COPY + copy.index() as u32, ..self }
    }

    #[inline]
    pub fn copy(self) -> Option<CopyId> {
        self.end.0.checked_sub(Pos::FIRST_COPY.0).map(|index| CopyId::at(index as usize))
    }
}

crate::id! {
    /// One of the copies of other functions that inlining has put in a function.
    pub struct CopyId;
}

crate::id! {
    /// A translation unit's place on the command line, counting source files only.
    pub struct UnitId;
}

/// Where something comes from, among all the units of a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    pub unit: UnitId,
    pub span: Span,
}
