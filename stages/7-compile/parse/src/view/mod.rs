//! The parser's own views: the tokens that it read, and the rules that matched them.

mod parse_tree;
mod tokens;

pub use parse_tree::{Match, PARSE_TREE, parse_tree};
pub use tokens::{TOKENS, tokens};
