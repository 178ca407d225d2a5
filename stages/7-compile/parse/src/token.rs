//! Tokens, as phase 7 makes them from preprocessing tokens (C17 5.1.1.2p1, 6.4p3).

pub use rcc_check::{Token, TokenKind as Kind};
use rcc_dialect::Keyword;
use rcc_lex::{PpKind, PpToken};
use rcc_source::{Name, Table};
use rcc_unit::Unit;

/// Which of a unit's names are keywords.
#[derive(Default)]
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
