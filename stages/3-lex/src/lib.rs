//! Phase 3: splits text into preprocessing tokens, and turns each comment into a space.
//!
//! Takes phase 2's logical lines and gives [`PpToken`]s one at a time. Phase 4 drives the [`Lexer`], because only it
//! knows where a header name may stand and which lines are skipped. Any text can be split: what fits no other kind
//! becomes [`PpKind::Other`], which is an error only if it is still there after preprocessing ([`stray::report`]).

mod characters;
mod kinds;
mod lexer;
pub mod number;
mod punctuator;
mod scan;
pub mod stray;
mod token;
mod view;

pub use lexer::{Lexer, Reach, single_token, tokenize};
pub use punctuator::Punct;
pub use scan::would_merge;
pub use token::{Flags, PpKind, PpToken};
pub use view::{Lexeme, PP_TOKENS, VIEWS, pp_tokens_view};
