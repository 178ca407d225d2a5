//! Phase 6: joins adjacent string literals.
//!
//! Takes the preprocessor's tokens and gives [`Tokens`], which is all that the parser sees of phases 1 to 6. Each run
//! of string literals is one token there, whose encoding and final bytes stay available for the rest of the compile.
//! Outside a pragma, no token is `Other` or a header name: stray characters are reported here.

mod strings;
mod tokens;
mod view;

pub use strings::StringLiteral;
pub use tokens::Tokens;
pub use view::VIEWS;
