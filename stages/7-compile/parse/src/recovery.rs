//! Where to pick up again after a syntax error, so that one mistake gives one message.

use rcc_dialect::Keyword;
use rcc_lex::Punct;

use crate::cursor::Mark;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

/// Follows the tokens of one statement or declaration, knowing only enough to tell where it may end.
#[derive(Default)]
struct Outline {
    open_braces: usize,
    open_parentheses: usize,
    /// The next `{` would begin an initializer or a tag's members, after which a `;` is still to come.
    expects_data: bool,
    is_in_data: bool,
    /// The `;`s still to come between the parentheses of a `for`.
    header_semicolons: usize,
}

impl Outline {
    /// Takes the next token, and says whether the construct can end with it.
    fn ends_with(&mut self, kind: Kind) -> bool {
        let is_outermost = self.open_braces == 0;
        let expected_data = self.expects_data;
        self.expects_data = match kind {
            Kind::Punct(Punct::Equal)
            | Kind::Keyword(Keyword::Struct | Keyword::Class | Keyword::Union | Keyword::Enum) => true,
            _ => expected_data && kind == Kind::Identifier,
        };
        match kind {
            Kind::Keyword(Keyword::For) if is_outermost => self.header_semicolons = 2,
            Kind::Punct(Punct::LeftParen) => self.open_parentheses += 1,
            Kind::Punct(Punct::RightParen) => self.open_parentheses = self.open_parentheses.saturating_sub(1),
            Kind::Punct(Punct::Semicolon) if self.header_semicolons > 0 => self.header_semicolons -= 1,
            Kind::Punct(Punct::Semicolon) => return is_outermost,
            Kind::Punct(Punct::LeftBrace) => {
                if is_outermost {
                    (self.is_in_data, self.header_semicolons) = (expected_data, 0);
                }
                self.open_braces += 1;
            }
            Kind::Punct(Punct::RightBrace) => {
                self.open_braces -= 1;
                return self.open_braces == 0 && !self.is_in_data;
            }
            _ => {}
        }
        false
    }
}

impl Parser<'_, '_> {
    /// Parses one statement or declaration, or after a syntax error skips it.
    #[inline]
    pub fn recovering(&mut self, rule: impl FnOnce(&mut Self) -> Parse<()>) {
        let (start, depths, checkpoint) = (
            self.mark(),
            (self.nesting, self.open_arms, self.open_classes, self.greater_is_operator),
            self.checker.checkpoint(),
        );
        if rule(self).is_err() {
            (self.nesting, self.open_arms, self.open_classes, self.greater_is_operator) = depths;
            self.checker.restore(checkpoint);
            self.skip_construct(start);
        }
    }

    /// Whether a list in braces has more items.
    #[inline]
    pub fn is_before_closing_brace(&mut self) -> bool {
        !self.is_finished() && !self.at(Punct::RightBrace)
    }

    /// Whether there is nothing more to read, as after a fatal error. This is asked between items.
    #[inline]
    pub fn is_finished(&mut self) -> bool {
        self.obey_pragmas();
        self.at(Kind::End) || self.checker.unit.diagnostics.has_stopped()
    }

    /// Goes to the end of what began at `start`: the first `;` or block, after the error, that is not inside braces.
    #[cold]
    fn skip_construct(&mut self, start: Mark) {
        let (error, mut outline) = (self.mark(), Outline::default());
        self.cursor.rewind(start);
        while !self.is_finished() && (outline.open_braces > 0 || !self.at(Punct::RightBrace)) {
            let token = self.bump();
            if token.is(Kind::Identifier) {
                self.checker.excuse(token.spelling);
            }
            let may_end = outline.ends_with(token.kind);
            // A stray `;` in brackets, and the `}` of statements in an expression, end nothing.
            let is_in_parentheses = token.is(Punct::Semicolon) && outline.open_parentheses > 0 && !self.starts_a_line();
            let goes_on = is_in_parentheses
                || self.at(Keyword::Else)
                || self.at(Punct::RightParen)
                || self.at(Punct::RightBracket);
            if may_end && self.mark() > error && !goes_on && !self.at(Punct::Semicolon) {
                break;
            }
        }
        self.cursor.rewind(self.mark().max(error));
    }

    /// Skips from an opening bracket of any kind to the one that closes it.
    pub fn skip_brackets(&mut self) {
        let mut depth = 0usize;
        while !self.at(Kind::End) {
            match self.bump().kind {
                Kind::Punct(Punct::LeftParen | Punct::LeftBracket | Punct::LeftBrace) => depth += 1,
                Kind::Punct(Punct::RightParen | Punct::RightBracket | Punct::RightBrace) => {
                    depth = depth.saturating_sub(1)
                }
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
    }
}
