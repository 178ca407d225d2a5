//! The stream that the parser reads.

use rcc_encode::{Encoded, LITERALS, Literal, literals_view};
use rcc_lex::{PpKind, PpToken, stray};
use rcc_preprocess::Feed;
use rcc_unit::Unit;
use rcc_view::{Request, View};

use crate::StringLiteral;
use crate::strings::Strings;
use crate::view::{Joined, STRINGS, strings_view};

pub struct Tokens {
    feed: Feed,
    /// Read from the preprocessor but not yet given, such as the token that ended a run of strings.
    ahead: Option<PpToken>,
    /// An unknown pragma may hold anything, so nothing in one is reported.
    is_in_pragma: bool,
    strings: Strings,
    parts: Vec<PpToken>,
    request: Request,
    literals: Option<Vec<Encoded>>,
    joins: Option<Vec<Joined>>,
}

impl Tokens {
    pub fn new(feed: impl Into<Feed>, request: &Request) -> Self {
        Tokens {
            feed: feed.into(),
            ahead: None,
            is_in_pragma: false,
            strings: Strings::default(),
            parts: Vec::new(),
            request: request.clone(),
            literals: request.wants(&LITERALS).then(Vec::new),
            joins: request.wants(&STRINGS).then(Vec::new),
        }
    }

    /// The next token. After the last one, or a fatal error, it is `End` for ever.
    #[inline(always)]
    pub fn next(&mut self, unit: &mut Unit) -> PpToken {
        if self.ahead.is_none() {
            let token = self.feed.next(unit);
            if matches!(token.kind, PpKind::Identifier | PpKind::Punct(_) | PpKind::Number) {
                return token;
            }
            self.ahead = Some(token);
        }
        self.next_uncommon(unit)
    }

    /// The value of a `String` token that [`Tokens::next`] gave, however long ago.
    pub fn string(&self, token: PpToken) -> StringLiteral<'_> {
        self.strings.get(token)
    }

    pub fn feed(&self) -> &Feed {
        &self.feed
    }

    /// The requested views of phases 1 to 6. They show the tokens that were read, so read up to `End` first.
    pub fn finish(self, unit: &Unit) -> Vec<View> {
        let folding = self.request.folding;
        let mut views = self.feed.finish(unit);
        views.extend(self.literals.map(|literals| literals_view(&literals, folding, unit)));
        views.extend(self.joins.map(|joins| strings_view(&joins, &self.strings, folding, unit)));
        views
    }

    #[inline(never)]
    fn next_uncommon(&mut self, unit: &mut Unit) -> PpToken {
        let token = self.sound_token(unit);
        match token.kind {
            PpKind::String => return self.join(token, unit),
            PpKind::PragmaStart => self.is_in_pragma = true,
            PpKind::PragmaEnd => self.is_in_pragma = false,
            PpKind::Character => {
                if let Some(literals) = &mut self.literals {
                    literals.push(Encoded { token, encoding: Literal::new(&unit.names[token.spelling]).encoding });
                }
            }
            _ => {}
        }
        token
    }

    /// The next token, with each stray one dropped or replaced by what its author meant.
    fn sound_token(&mut self, unit: &mut Unit) -> PpToken {
        loop {
            let token = self.ahead.take().unwrap_or_else(|| self.feed.next(unit));
            if token.kind != PpKind::Other || self.is_in_pragma {
                return token;
            }
            self.ahead = stray::report(token, unit);
        }
    }

    fn join(&mut self, first: PpToken, unit: &mut Unit) -> PpToken {
        self.parts.clear();
        let mut token = first;
        while token.kind == PpKind::String {
            self.parts.push(token);
            token = self.sound_token(unit);
        }
        self.ahead = Some(token);

        let (joined, faults) = self.strings.join(&self.parts, unit);
        if !self.is_in_pragma {
            faults.into_iter().for_each(|fault| unit.report(fault));
        }
        if let Some(literals) = &mut self.literals {
            let encoding = self.strings.get(joined).encoding;
            literals.extend(self.parts.iter().map(|&token| Encoded { token, encoding }));
        }
        if let Some(joins) = self.joins.as_mut().filter(|_| self.parts.len() > 1) {
            joins.push(Joined { parts: self.parts.clone(), result: joined });
        }
        joined
    }
}
