//! Phase 7, the grammar.
//!
//! Takes phase 6's tokens and gives the typed tree. It is recursive descent, with precedence climbing for the binary
//! operators. It decides only what shape the program has: the checker says what each construct means as soon as it is
//! recognised, and which names are types. After a syntax error it skips one statement or declaration and goes on.

mod annotation;
mod cursor;
mod fingerprint;
mod grammar;
mod kinds;
mod mistakes;
mod parser;
mod recovery;
mod slips;
mod token;
mod view;

use rcc_check::Hooks;
pub use rcc_check::{Checker, Instantiator, State};
use rcc_concat::Tokens;
use rcc_tree::view::{AST, DESUGARED, LAYOUT};
use rcc_unit::Unit;
use rcc_view::{Request, View, ViewInfo};

use crate::parser::Parser;

pub static VIEWS: &[&ViewInfo] =
    &[&AST, &view::TOKENS, &view::PARSE_TREE, &rcc_check::SCOPES, &LAYOUT, &rcc_check::OVERLOADS, &DESUGARED];

/// The checker for a unit whose start has led to `state`, or with none for a new unit.
pub fn checker<'unit>(
    unit: &'unit mut Unit,
    state: Option<State>,
    instantiator: &'static dyn Instantiator,
    request: &Request,
) -> Checker<'unit> {
    let hooks = Hooks { reader: &grammar::READER, instantiator };
    let state = state.unwrap_or_else(|| State::new(unit, hooks));
    Checker::new(unit, state, hooks, request)
}

/// Reads declarations until the tokens end. Gives the views of the grammar that were asked for.
pub fn parse(checker: &mut Checker, tokens: &mut Tokens, request: &Request) -> Vec<View> {
    let mut parser = Parser::new(checker, tokens, request);
    parser.translation_unit();
    let Parser { cursor, matches, .. } = parser;
    let (read, folding) = (&cursor.into_tokens(), request.folding);
    let tokens = request.wants(&view::TOKENS).then(|| view::tokens(read, checker.unit, folding));
    tokens.into_iter().chain(matches.map(|matches| view::parse_tree(matches, read, checker.unit, folding))).collect()
}
