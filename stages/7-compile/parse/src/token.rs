//! Tokens, as phase 7 makes them from preprocessing tokens (C17 5.1.1.2p1, 6.4p3).

use rcc_dialect::Keyword;
use rcc_lex::{PpKind, PpToken, Punct};
use rcc_source::{Name, Span, Table};
use rcc_unit::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Keyword(Keyword),
    Identifier,
    Number,
    Character,
    String,
    Punct(Punct),
    End,
}

impl From<Keyword> for Kind {
    #[inline]
    fn from(keyword: Keyword) -> Kind {
        Kind::Keyword(keyword)
    }
}

impl From<Punct> for Kind {
    #[inline]
    fn from(punct: Punct) -> Kind {
        Kind::Punct(punct)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Means nothing for a punctuator.
    pub spelling: Name,
    pub span: Span,
}

impl Token {
    #[inline]
    pub fn is(self, kind: impl Into<Kind>) -> bool {
        self.kind == kind.into()
    }

    /// The preprocessing token that this literal was, which phases 5 and 6 can give a value.
    pub fn as_literal(self, kind: PpKind) -> PpToken {
        PpToken::new(kind, self.spelling, self.span)
    }

    pub fn text(self, unit: &Unit) -> &str {
        match self.kind {
            Kind::Punct(punct) => punct.spelling(),
            Kind::End => "",
            _ => &unit.names[self.spelling],
        }
    }
}

/// Which of a unit's names are keywords.
pub struct Keywords(Table<Name, Option<Keyword>>);

impl Keywords {
    pub fn new(unit: &mut Unit) -> Keywords {
        let mut table = Table::default();
        for (spelling, keyword) in Keyword::all(unit.dialect) {
            *table.entry(unit.names.intern(spelling)) = Some(keyword);
        }
        Keywords(table)
    }

    /// `None` for what belongs to a pragma, or has been reported as no token at all.
    #[inline]
    pub fn convert(&self, token: PpToken) -> Option<Token> {
        let kind = match token.kind {
            PpKind::Identifier => self.0.get(token.spelling).copied().flatten().map_or(Kind::Identifier, Kind::Keyword),
            PpKind::Punct(punct) => Kind::Punct(punct),
            PpKind::Number => Kind::Number,
            PpKind::Character => Kind::Character,
            PpKind::String => Kind::String,
            PpKind::End => Kind::End,
            PpKind::HeaderName | PpKind::Other | PpKind::PragmaStart | PpKind::PragmaEnd => return None,
        };
        Some(Token { kind, spelling: token.spelling, span: token.span })
    }
}
