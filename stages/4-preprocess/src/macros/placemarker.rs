//! What stands for an empty operand while a macro's body is filled in (C17 6.10.3.3p2).
//!
//! A placemarker has no text, only spacing. It borrows the kind `End`, which no body or argument can hold, and it is
//! dropped before the replacement is rescanned, so no reader ever takes it for the end of anything.

use rcc_lex::{PpKind, PpToken};
use rcc_source::Span;

#[inline]
pub fn placemarker(span: Span) -> PpToken {
    PpToken::unspelled(PpKind::End, span)
}

#[inline]
pub fn is_placemarker(token: PpToken) -> bool {
    token.is_end()
}
